package store

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
)

// Reader reads the log. While it is in use nothing is written.
type Reader struct {
	db *database
}

// Read runs work once everything accepted so far is written.
func (s *Store) Read(work func(Reader) error) error {
	return s.ask(request{work: func(db *database) error { return work(Reader{db}) }})
}

// Snapshot returns a room's newest snapshot and the last event it covers, or "" and 0.
func (r Reader) Snapshot(room string) (payload string, seq int64, err error) {
	err = r.db.scan("SELECT payload, seq FROM snapshots WHERE room = ? ORDER BY seq DESC LIMIT 1", []any{room}, &payload, &seq)
	return payload, seq, err
}

// State returns an entry of room_state, or "".
func (r Reader) State(room, key string) (payload string, err error) {
	err = r.db.scan("SELECT payload FROM room_state WHERE room = ? AND key = ?", []any{room, key}, &payload)
	return payload, err
}

// After returns a room's events of these kinds that follow seq, in order.
func (r Reader) After(room string, seq int64, kinds []string) ([]Event, error) {
	return r.events("room = ? AND seq > ? AND list_contains(?, kind) ORDER BY seq", room, seq, kinds)
}

// Latest returns a room's last events of a kind, in order.
func (r Reader) Latest(room, kind string, count int) ([]Event, error) {
	events, err := r.events("room = ? AND kind = ? ORDER BY seq DESC LIMIT ?", room, kind, count)
	slices.Reverse(events)
	return events, err
}

func (r Reader) events(where string, args ...any) (events []Event, err error) {
	rows, err := r.db.conn.QueryContext(context.Background(),
		"SELECT seq, ts_us, nick, actor, kind, payload FROM events WHERE "+where, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var e Event
		if err := rows.Scan(&e.Seq, &e.Micros, &e.Nick, &e.Actor, &e.Kind, &e.Payload); err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	return events, rows.Err()
}

// Secret returns a random text that is made on first use and then kept.
func (s *Store) Secret(name string) (secret string, err error) {
	err = s.ask(request{work: func(db *database) error {
		if err := db.exec("INSERT OR IGNORE INTO meta VALUES (?, ?)", name, rand.Text()+rand.Text()); err != nil {
			return err
		}
		return db.scan("SELECT value FROM meta WHERE key = ?", []any{name}, &secret)
	}})
	return secret, err
}
