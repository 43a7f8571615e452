package store

import (
	"bufio"
	"context"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// ExportCSV writes all that a query finds, from its cursor on and whatever its limit.
// It searches a page at a time, so a slow download holds nothing up. If the first page fails, nothing is written.
func (s *Store) ExportCSV(ctx context.Context, w io.Writer, q Query) error {
	q.Limit = largestPage
	out := bufio.NewWriter(w)
	_, _ = out.WriteString("\ufeff") // without it, Excel misreads UTF-8; Flush reports any failure
	writeRow(out, "time", "room", "seq", "nick", "actor", "kind", "text", "payload")
	for {
		page, err := s.Search(ctx, q)
		if err != nil {
			return err
		}
		for _, hit := range page.Hits {
			text, _ := hit.Text()
			when := time.UnixMicro(hit.Micros).UTC().Format("2006-01-02T15:04:05.000000Z")
			writeRow(out, when, hit.Room, strconv.FormatInt(hit.Seq, 10), hit.Nick, hit.Actor, hit.Kind, text, hit.Payload)
		}
		if err := out.Flush(); err != nil || page.Next == "" {
			return err
		}
		q.Cursor = page.Next
	}
}

// writeRow quotes every cell, which encoding/csv cannot be made to do.
func writeRow(out *bufio.Writer, cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(defuse(cell), `"`, `""`)
	}
	_, _ = out.WriteString(`"` + strings.Join(cells, `","`) + "\"\r\n")
}

// defuse puts an apostrophe before whatever a spreadsheet might run as a formula. That is not only at a
// cell's start: where the separator is a semicolon or a tab, a spreadsheet starts a cell at each of those.
func defuse(cell string) string {
	var safe strings.Builder
	atStart := true
	for _, r := range cell {
		switch {
		case atStart && strings.ContainsRune("=+-@＝＋－＠", r):
			safe.WriteByte('\'')
			atStart = false
		case strings.ContainsRune(";\t\r\n", r):
			atStart = true
		case r != '"' && !unicode.IsSpace(r) && unicode.IsGraphic(r):
			atStart = false
		}
		safe.WriteRune(r)
	}
	return safe.String()
}
