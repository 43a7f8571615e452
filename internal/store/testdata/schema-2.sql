-- A data folder as schema 2 wrote it, with its archive in schema-2/. Neither ever changes.
CREATE TABLE meta (key VARCHAR PRIMARY KEY, value VARCHAR NOT NULL);
CREATE TABLE events (room VARCHAR NOT NULL, seq BIGINT NOT NULL, ts_us BIGINT NOT NULL, nick VARCHAR NOT NULL,
  actor VARCHAR NOT NULL, kind VARCHAR NOT NULL, payload VARCHAR NOT NULL, PRIMARY KEY (room, seq));
CREATE TABLE snapshots (room VARCHAR NOT NULL, seq BIGINT NOT NULL, payload VARCHAR NOT NULL, PRIMARY KEY (room, seq));
CREATE TABLE room_state (room VARCHAR NOT NULL, key VARCHAR NOT NULL, payload VARCHAR NOT NULL, PRIMARY KEY (room, key));
CREATE TABLE archives (file VARCHAR NOT NULL, room VARCHAR NOT NULL, kind VARCHAR NOT NULL, row_count BIGINT NOT NULL,
  oldest_us BIGINT NOT NULL, newest_us BIGINT NOT NULL, last_seq BIGINT NOT NULL);
CREATE TABLE archived_seqs (room VARCHAR PRIMARY KEY, seq BIGINT NOT NULL);
CREATE TABLE litter (file VARCHAR NOT NULL);
CREATE TABLE erasures (actor VARCHAR NOT NULL, room VARCHAR NOT NULL, seq BIGINT NOT NULL);

INSERT INTO meta VALUES ('schema_version', '2'), ('cookie_secret', 'FIXTURE');
INSERT INTO events VALUES
  ('hall', 2, 2000, 'one', 'A', 'place', '{"id":1048576,"kind":"sign","x":3,"y":1,"floor":0,"rot":0,"colour":"teal","text":"Hi"}'),
  ('hall', 3, 3000, 'one', 'A', 'remove', '{"id":2147483649,"kind":"wall","x":1,"y":0,"floor":0,"rot":0}'),
  ('hall', 4, 4000, 'one', 'A', 'rotate', '{"id":2,"kind":"chair","x":2,"y":1,"floor":0,"rot":1}'),
  ('hall', 6, 6000, 'one', 'A', 'place', '{"id":1048577,"kind":"crate","x":4,"y":1,"floor":0,"rot":0}'),
  ('hall', 7, 7000, 'one', 'A', 'remove', '{"id":1048577,"kind":"crate","x":4,"y":1,"floor":0,"rot":0}');
INSERT INTO snapshots VALUES ('hall', 4, '{"removed":[2147483649],"turned":[{"id":2,"kind":"chair","x":2,"y":1,"floor":0,"rot":1}],
  "placed":[{"id":1048576,"kind":"sign","x":3,"y":1,"floor":0,"rot":0,"colour":"teal","text":"Hi"}],"last_id":1048576}');
INSERT INTO room_state VALUES ('hall', 'doors', '{"open":[1]}');
INSERT INTO archives VALUES
  ('history-fixture.parquet', 'hall', 'join', 1, 1000, 1000, 1),
  ('history-fixture.parquet', 'hall', 'chat', 2, 5000, 9000, 9),
  ('history-fixture.parquet', 'hall', 'leave', 1, 8000, 8000, 8);
INSERT INTO archived_seqs VALUES ('hall', 9);
