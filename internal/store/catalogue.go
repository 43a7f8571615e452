package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"maschinenraum/internal/datafolder"
)

// A Parquet file counts only while the archives table lists it. It is written as litter, and one
// transaction both lists it and takes its rows from where they were. So a crash leaves each row
// in exactly one place, and at worst some litter to sweep. Files that neither table names are left alone.

const (
	// Newest first, so that a search can skip the rest of a file once it has its page.
	newestFirst   = "ORDER BY ts_us DESC, room DESC, seq DESC"
	parquetFormat = "(FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 16384, USE_TMP_FILE false)"
	allColumns    = "room, " + eventColumns
)

// archiveFile describes those rows of a Parquet file that were asked about.
type archiveFile struct {
	name           string
	rows           int64
	oldest, newest int64 // microseconds
	lastSeq        int64
}

var everything = where("true")

// catalogue lists the files that have matching rows, newest first. A file that was
// taken out of the folder is passed over, and counts again if it is put back.
func (s *Store) catalogue(c session, wanted condition) ([]archiveFile, error) {
	files, err := listed(c, wanted)
	return slices.DeleteFunc(files, s.missing), err
}

func listed(c session, wanted condition) ([]archiveFile, error) {
	return collect(c, `SELECT file, sum(row_count)::BIGINT, min(oldest_us), max(newest_us), max(last_seq)
		FROM archives WHERE `+wanted.text+` GROUP BY file ORDER BY 4 DESC, 1`, wanted.args,
		func(f *archiveFile) []any { return []any{&f.name, &f.rows, &f.oldest, &f.newest, &f.lastSeq} })
}

func (s *Store) archiveFiles(ctx context.Context, wanted condition) (files []archiveFile, err error) {
	err = s.beside(ctx, func(c session) (err error) {
		files, err = s.catalogue(c, wanted)
		return err
	})
	return files, err
}

func (s *Store) pathOf(name string) string { return s.folder.Path(datafolder.Archive, name) }

func (s *Store) missing(file archiveFile) bool {
	_, err := os.Stat(s.pathOf(file.name))
	return errors.Is(err, fs.ErrNotExist)
}

// source names files as a table.
func (s *Store) source(files ...archiveFile) string {
	var paths []string
	for _, file := range files {
		paths = append(paths, literal(s.pathOf(file.name)))
	}
	return "read_parquet([" + strings.Join(paths, ", ") + "], hive_partitioning = false)"
}

// draft is a Parquet file that is on disk, but not listed yet.
type draft struct {
	archiveFile
	shares []share
}

// share is a row of the archives table.
type share struct {
	room, kind                    string
	rows, oldest, newest, lastSeq int64
}

// writeDraft writes what a query gives, on the engine that runs it, and reads the file back.
func (s *Store) writeDraft(ctx context.Context, engine func(context.Context, func(session) error) error, query string, args ...any) (d draft, err error) {
	d.name = "history-" + time.Now().UTC().Format("20060102") + "-" + strings.ToLower(rand.Text()[:12]) + ".parquet"
	if err := os.MkdirAll(s.pathOf(""), 0o700); err != nil {
		return d, err
	}
	if err := s.change(func(c session) error { return c.exec("INSERT INTO litter VALUES (?)", d.name) }); err != nil {
		return d, err
	}
	s.reached("file announced")
	err = engine(ctx, func(c session) error {
		return c.exec("COPY ("+query+") TO "+literal(s.pathOf(d.name))+" "+parquetFormat, args...)
	})
	if err != nil {
		return d, err
	}
	if err := datafolder.Sync(s.pathOf(d.name), s.pathOf(""), s.folder.Path()); err != nil {
		return d, err
	}
	s.reached("file written")
	err = s.parquet.use(ctx, func(c session) (err error) {
		d.shares, err = collect(c, "SELECT room, kind, count(*), min(ts_us), max(ts_us), max(seq) FROM "+s.source(d.archiveFile)+" GROUP BY ALL", nil,
			func(s *share) []any { return []any{&s.room, &s.kind, &s.rows, &s.oldest, &s.newest, &s.lastSeq} })
		return err
	})
	for _, share := range d.shares {
		d.rows += share.rows
	}
	return d, err
}

// list makes a draft count. One without rows stays litter.
func (d draft) list(c session) error {
	if d.rows == 0 {
		return nil
	}
	var args []any
	for _, s := range d.shares {
		args = append(args, d.name, s.room, s.kind, s.rows, s.oldest, s.newest, s.lastSeq)
	}
	values := strings.Repeat(", (?, ?, ?, ?, ?, ?, ?)", len(d.shares))[1:]
	if err := c.exec("INSERT INTO archives VALUES"+values, args...); err != nil {
		return err
	}
	return c.exec("DELETE FROM litter WHERE file = ?", d.name)
}

// replace puts one file in place of others. It has their wanted rows, each with a payload that is given in SQL.
func (s *Store) replace(ctx context.Context, old []archiveFile, wanted condition, payload condition) error {
	query := "SELECT room, seq, ts_us, nick, actor, kind, " + payload.text + " AS payload FROM " + s.source(old...) +
		" WHERE " + wanted.text + " " + newestFirst
	d, err := s.writeDraft(ctx, s.parquet.use, query, slices.Concat(payload.args, wanted.args)...)
	if err != nil {
		return err
	}
	return s.supersede(old, d)
}

var samePayload = where("payload")

func (s *Store) supersede(old []archiveFile, d draft) error {
	var names []string
	for _, file := range old {
		names = append(names, file.name)
	}
	defer s.reached("files superseded")
	return s.change(func(c session) error {
		if err := c.exec("INSERT INTO litter SELECT unnest(?::VARCHAR[])", names); err != nil {
			return err
		}
		if err := c.exec("DELETE FROM archives WHERE list_contains(?, file)", names); err != nil {
			return err
		}
		s.reached("files unlisted")
		return d.list(c)
	})
}

// sweep deletes the litter, once no search that began earlier can still be reading it.
func (s *Store) sweep(ctx context.Context) error {
	var names []string
	err := s.beside(ctx, func(c session) (err error) {
		names, err = collect(c, "SELECT file FROM litter", nil, itself[string])
		return err
	})
	if err != nil || len(names) == 0 {
		return err
	}
	if err := s.holding(ctx, s.reads, mostLongReads, func(context.Context) error { return nil }); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.Remove(s.pathOf(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := datafolder.Sync(s.pathOf("")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	s.reached("litter deleted")
	return s.change(func(c session) error { return c.exec("DELETE FROM litter") })
}
