package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	usualPage   = 100
	largestPage = 10_000
)

// ErrBadCursor is why a Query whose Cursor came from no Page is refused.
var ErrBadCursor = errors.New("that is not a place in the results; start the search again")

// Query says what to search for. A field that is left out matches everything.
type Query struct {
	Room  string // streams whose names start with '@' are searched only when named
	Nick  string // the whole nick, in any case
	Actor string
	Kinds []string
	Text  string // part of the payload's "text", in any case

	From, Until time.Time // From is included, and Until is not

	Cursor string // the Next of the page before
	Limit  int    // 100 if 0, and at most 10,000
}

// Hit is an event with its room.
type Hit struct {
	Room string
	Event
}

// Page is some hits, newest first.
type Page struct {
	Hits []Hit
	Next string // empty on the last page
}

// Text returns what was said or written, and whether it has been erased.
func (e Event) Text() (text string, erased bool) {
	var payload struct {
		Text   string `json:"text"`
		Erased bool   `json:"erased"`
	}
	_ = json.Unmarshal([]byte(e.Payload), &payload) // a payload of another shape has no text
	return payload.Text, payload.Erased
}

// Search looks through the live table and the archive. It sees everything accepted before it, and nothing waits for it.
func (s *Store) Search(ctx context.Context, q Query) (Page, error) {
	rows, inFiles, err := q.conditions()
	if err != nil {
		return Page{}, err
	}
	size := min(cmp.Or(max(q.Limit, 0), usualPage), largestPage)
	var hits []Hit // up to one more than the page, to tell whether another follows
	gather := func(c session, source string) error {
		more, err := collect(c, "SELECT "+allColumns+" FROM "+source+" WHERE "+rows.text+" "+newestFirst+limit(size+1), rows.args,
			func(h *Hit) []any { return append([]any{&h.Room}, h.fields()...) })
		hits = append(hits, more...)
		slices.SortFunc(hits, func(a, b Hit) int {
			return cmp.Or(cmp.Compare(b.Micros, a.Micros), cmp.Compare(b.Room, a.Room), cmp.Compare(b.Seq, a.Seq))
		})
		hits = hits[:min(len(hits), size+1)]
		return err
	}
	err = s.longRead(ctx, inFiles, func(live session) error { return gather(live, "events") }, func(archive session, files []archiveFile) error {
		// A page is often full after one file. If not, more are taken at a time, to spare queries.
		for take := 1; len(files) > 0 && (len(hits) <= size || hits[size].Micros <= files[0].newest); take *= 4 {
			take = min(take, len(files))
			if err := gather(archive, s.source(files[:take]...)); err != nil {
				return err
			}
			files = files[take:]
		}
		return nil
	})
	if err != nil {
		return Page{}, err
	}
	if len(hits) <= size {
		return Page{Hits: hits}, nil
	}
	last := hits[size-1]
	return Page{hits[:size], strconv.FormatInt(last.Micros, 10) + "_" + strconv.FormatInt(last.Seq, 10) + "_" + last.Room}, nil
}

// conditions returns which rows match, and which rows of the archives table may stand for some.
func (q Query) conditions() (rows, inFiles condition, err error) {
	rows = where(inARoom)
	if q.Room != "" {
		rows = where("room = ?", valid(q.Room))
	}
	if len(q.Kinds) > 0 {
		rows = rows.andKinds(q.Kinds)
	}
	inFiles = rows
	if !q.From.IsZero() {
		rows, inFiles = rows.and("ts_us >= ?", q.From.UnixMicro()), inFiles.and("newest_us >= ?", q.From.UnixMicro())
	}
	if !q.Until.IsZero() {
		rows, inFiles = rows.and("ts_us < ?", q.Until.UnixMicro()), inFiles.and("oldest_us < ?", q.Until.UnixMicro())
	}
	if q.Cursor != "" {
		last, err := readCursor(q.Cursor)
		if err != nil {
			return rows, inFiles, err
		}
		rows = rows.and("ts_us <= ?", last.Micros).and("ts_us < ? OR room < ? OR (room = ? AND seq < ?)", last.Micros, last.Room, last.Room, last.Seq)
		inFiles = inFiles.and("oldest_us <= ?", last.Micros)
	}
	if q.Actor != "" {
		rows = rows.and("actor = ?", valid(q.Actor))
	}
	if q.Nick != "" {
		rows = rows.and("lower(nick) = lower(?)", valid(q.Nick))
	}
	if text := valid(q.Text); text != "" {
		// Parsing JSON is slow, so the bare payload is tried first.
		rows = rows.and(`CASE WHEN contains(lower(payload), lower(?)) THEN
			CASE WHEN json_valid(payload) THEN contains(lower(payload ->> '$.text'), lower(?)) END END`, unescapedPart(text), text)
	}
	return rows, inFiles, nil
}

func readCursor(cursor string) (last Hit, err error) {
	parts := strings.SplitN(valid(cursor), "_", 3)
	if len(parts) != 3 {
		return last, ErrBadCursor
	}
	micros, microsErr := strconv.ParseInt(parts[0], 10, 64)
	seq, seqErr := strconv.ParseInt(parts[1], 10, 64)
	if microsErr != nil || seqErr != nil {
		return last, ErrBadCursor
	}
	return Hit{parts[2], Event{Micros: micros, Seq: seq}}, nil
}

// unescapedPart returns the longest part of a text that encoding/json writes as it is.
func unescapedPart(text string) (longest string) {
	escaped := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune("\"\\<>&\u2028\u2029\ufffd", r) }
	for part := range strings.FieldsFuncSeq(text, escaped) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}
