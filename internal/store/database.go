package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

const settings = "?memory_limit=256MB&threads=2&autoinstall_known_extensions=false&autoload_known_extensions=false"

// database is one connection to the file.
type database struct {
	pool    *sql.DB
	conn    *sql.Conn
	lastSeq map[string]int64 // by room, as far as it has been needed
}

func openDatabase(path string) (*database, error) {
	// The driver reads its argument as a URL, which '%' or '#' in a
	// folder's name would break, so the file is attached instead.
	connector, err := duckdb.NewConnector(settings, nil)
	if err != nil {
		return nil, err
	}
	db := &database{pool: sql.OpenDB(connector), lastSeq: map[string]int64{}}
	if db.conn, err = db.pool.Conn(context.Background()); err == nil {
		quoted := strings.ReplaceAll(path, "'", "''")
		err = db.exec("ATTACH '" + quoted + "' AS house; USE house; SET temp_directory = '" + quoted + ".tmp'")
	}
	if err == nil {
		err = db.migrate(migrations)
	}
	if err != nil {
		_ = db.close() // the first error says more
		return nil, err
	}
	return db, nil
}

func (db *database) close() error {
	if db == nil {
		return nil
	}
	var err error
	if db.conn != nil {
		err = db.conn.Close()
	}
	return errors.Join(err, db.pool.Close())
}

func (db *database) exec(query string, args ...any) error {
	_, err := db.conn.ExecContext(context.Background(), query, args...)
	return err
}

// scan reads one row. With none, it leaves the targets as they are.
func (db *database) scan(query string, args []any, targets ...any) error {
	err := db.conn.QueryRowContext(context.Background(), query, args...).Scan(targets...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}

// transact uses plain statements, since an appender needs the bare connection.
func (db *database) transact(work func() error) error {
	if err := db.exec("BEGIN"); err != nil {
		return err
	}
	if err := work(); err != nil {
		return errors.Join(err, db.exec("ROLLBACK"))
	}
	return db.exec("COMMIT")
}

func (db *database) commit(commits []Commit) error {
	return db.transact(func() error {
		for _, c := range commits {
			if err := db.number(c); err != nil {
				return err
			}
		}
		return db.conn.Raw(func(conn any) error { return appendEvents(conn.(driver.Conn), commits) })
	})
}

// number gives a commit's events their places in the log, and writes what goes beside them.
func (db *database) number(c Commit) error {
	seq, known := db.lastSeq[c.Room]
	if !known {
		if err := db.scan("SELECT coalesce(max(seq), 0) FROM events WHERE room = ?", []any{c.Room}, &seq); err != nil {
			return err
		}
	}
	for i := range c.Events {
		seq++
		c.Events[i].Seq = seq
	}
	db.lastSeq[c.Room] = seq
	for key, value := range c.State {
		if err := db.exec("INSERT OR REPLACE INTO room_state VALUES (?, ?, ?)", c.Room, key, value); err != nil {
			return err
		}
	}
	if c.Snapshot == "" {
		return nil
	}
	// The log can rebuild any older snapshot, so only the newest is kept.
	if err := db.exec("DELETE FROM snapshots WHERE room = ?", c.Room); err != nil {
		return err
	}
	return db.exec("INSERT INTO snapshots VALUES (?, ?, ?)", c.Room, seq, c.Snapshot)
}

// appendEvents makes a new appender each time, as one that has failed keeps failing.
func appendEvents(conn driver.Conn, commits []Commit) error {
	appender, err := duckdb.NewAppender(conn, "house", "main", "events")
	if err != nil {
		return err
	}
	for _, c := range commits {
		for _, e := range c.Events {
			if err := appender.AppendRow(valid(c.Room), e.Seq, e.Micros, valid(e.Nick), valid(e.Actor), e.Kind, valid(e.Payload)); err != nil {
				return errors.Join(err, appender.Close())
			}
		}
	}
	return appender.Close()
}

// valid keeps one bad string from failing everybody's batch.
func valid(text string) string {
	return strings.ToValidUTF8(text, "\ufffd")
}

// probe shows that the disk takes writes again.
func (db *database) probe() error {
	now := strconv.FormatInt(time.Now().UnixMicro(), 10)
	if err := db.exec("INSERT OR REPLACE INTO meta VALUES ('recovered_us', ?)", now); err != nil {
		return fmt.Errorf("trial write: %w", err)
	}
	return nil
}
