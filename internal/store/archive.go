package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"
)

const (
	// The writer takes a move's rows out of the live table, and edits wait meanwhile.
	mostRowsPerMove = 8192

	// Files below this size are merged, once there are this many.
	fullFileRows   = 250_000
	mostSmallFiles = 8
)

// archive moves history from before a time to Parquet, and returns how many rows that was.
func (s *Store) archive(ctx context.Context, before, now time.Time) (moved int64, err error) {
	old := where("ts_us < ?", before.UnixMicro()).and(inARoom).andKinds(historyKinds)
	var due int64
	err = s.beside(ctx, func(c session) error {
		return c.scan("SELECT count(*) FROM events WHERE "+old.text, old.args, &due)
	})
	for err == nil && moved < due {
		var d draft
		oldest := "SELECT " + allColumns + " FROM events WHERE " + old.text + " ORDER BY ts_us, room, seq" + limit(mostRowsPerMove)
		if d, err = s.writeDraft(ctx, s.beside, "FROM ("+oldest+") "+newestFirst, old.args...); err != nil || d.rows == 0 {
			break
		}
		if err = s.change(func(c session) error { return s.move(c, d, now) }); err == nil {
			moved += d.rows
			s.reached("rows moved")
		}
	}
	return moved, err
}

// move deletes just those rows that can be read back from the file.
func (s *Store) move(c session, d draft, now time.Time) error {
	deleted, err := c.affect("DELETE FROM events USING " + s.source(d.archiveFile) + " AS moved WHERE events.room = moved.room AND events.seq = moved.seq")
	if err != nil {
		return err
	}
	if deleted != d.rows {
		return fmt.Errorf("%s has %d rows, and the live table %d of them", d.name, d.rows, deleted)
	}
	s.reached("rows deleted")
	if err := d.list(c); err != nil {
		return err
	}
	err = c.exec(`INSERT INTO archived_seqs SELECT room, max(last_seq) FROM archives WHERE file = ? GROUP BY room
		ON CONFLICT DO UPDATE SET seq = greatest(seq, excluded.seq)`, d.name)
	if err != nil {
		return err
	}
	return c.exec("INSERT OR IGNORE INTO meta VALUES (?, ?)", staleSinceKey, strconv.FormatInt(now.UnixMicro(), 10))
}

// compact merges small files, oldest first, so that each covers its own stretch of time.
func (s *Store) compact(ctx context.Context) error {
	for {
		files, err := s.archiveFiles(ctx, everything)
		files = slices.DeleteFunc(files, func(f archiveFile) bool { return f.rows >= fullFileRows })
		if err != nil || len(files) <= mostSmallFiles {
			return err
		}
		slices.Reverse(files)
		var count int
		for rows := int64(0); rows < fullFileRows && count < len(files); count++ {
			rows += files[count].rows
		}
		if err := s.replace(ctx, files[:count], everything, samePayload); err != nil {
			return err
		}
	}
}

// expire deletes archived history from before a time.
func (s *Store) expire(ctx context.Context, before time.Time) error {
	var files []archiveFile
	err := s.beside(ctx, func(c session) (err error) {
		files, err = listed(c, everything)
		return err
	})
	for _, file := range slices.Backward(files) {
		switch {
		case err != nil:
			return err
		case file.newest < before.UnixMicro():
			err = s.supersede([]archiveFile{file}, draft{})
		case file.oldest < before.UnixMicro() && !s.missing(file):
			err = s.replace(ctx, []archiveFile{file}, where("ts_us >= ?", before.UnixMicro()), samePayload)
		}
	}
	return err
}
