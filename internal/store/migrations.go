package store

import (
	"fmt"
	"strconv"
)

// migrations lead from an empty file to the present schema. A released one is
// never changed: add the next, and a fixture of the version before it.
var migrations = []string{
	`CREATE TABLE events (
		room    VARCHAR NOT NULL,
		seq     BIGINT  NOT NULL,
		ts_us   BIGINT  NOT NULL,
		nick    VARCHAR NOT NULL,
		actor   VARCHAR NOT NULL,
		kind    VARCHAR NOT NULL,
		payload VARCHAR NOT NULL,
		PRIMARY KEY (room, seq)
	);
	CREATE TABLE snapshots (
		room    VARCHAR NOT NULL,
		seq     BIGINT  NOT NULL,
		payload VARCHAR NOT NULL,
		PRIMARY KEY (room, seq)
	);
	CREATE TABLE room_state (
		room    VARCHAR NOT NULL,
		key     VARCHAR NOT NULL,
		payload VARCHAR NOT NULL,
		PRIMARY KEY (room, key)
	);`,
	`CREATE TABLE archives ( -- a row for each room and kind in each Parquet file
		file      VARCHAR NOT NULL,
		room      VARCHAR NOT NULL,
		kind      VARCHAR NOT NULL,
		row_count BIGINT  NOT NULL,
		oldest_us BIGINT  NOT NULL,
		newest_us BIGINT  NOT NULL,
		last_seq  BIGINT  NOT NULL
	);
	CREATE TABLE archived_seqs ( -- the highest number that has left events, even if it has since expired
		room VARCHAR PRIMARY KEY,
		seq  BIGINT  NOT NULL
	);
	CREATE TABLE litter ( -- Parquet files that are not finished, or no longer needed
		file VARCHAR NOT NULL
	);
	CREATE TABLE erasures ( -- those that are not finished
		actor VARCHAR NOT NULL,
		room  VARCHAR NOT NULL,
		seq   BIGINT  NOT NULL
	);`,
}

// migrate runs each step that the file has not had, in a transaction of its own.
func (db *database) migrate(steps []string) error {
	if err := db.exec("CREATE TABLE IF NOT EXISTS meta (key VARCHAR PRIMARY KEY, value VARCHAR NOT NULL)"); err != nil {
		return err
	}
	var version int
	if err := db.scan("SELECT value::INTEGER FROM meta WHERE key = 'schema_version'", nil, &version); err != nil {
		return err
	}
	if version > len(steps) {
		return fmt.Errorf("a newer maschinenraum wrote it (schema %d, and this one knows %d); upgrade", version, len(steps))
	}
	for ; version < len(steps); version++ {
		err := db.transact(func() error {
			if err := db.exec(steps[version]); err != nil {
				return err
			}
			return db.exec("INSERT OR REPLACE INTO meta VALUES ('schema_version', ?)", strconv.Itoa(version+1))
		})
		if err != nil {
			return fmt.Errorf("migrating to schema %d: %w", version+1, err)
		}
	}
	return nil
}
