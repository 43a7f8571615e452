package store

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func said(hits []Hit) string {
	var words []string
	for _, hit := range hits {
		text, _ := hit.Text()
		if text == "" {
			text = hit.Kind
		}
		words = append(words, text)
	}
	return strings.Join(words, "|")
}

func TestSearchFiltersLiveAndArchivedRowsAlike(t *testing.T) {
	s := open(t, t.TempDir())
	put(t, s, "hall", line("A", "GRÜN <b>", 5*day), fact("place", 4*day), line("B", `100% "so"`, 3*day))
	put(t, s, "yard", line("A", "grüner", 2*day), line("B", "today", time.Hour), Event{Kind: "odd", Payload: "grün, but no JSON"})
	put(t, s, "@letters", line("A", "private grün", 0))
	for _, place := range []string{"live", "archived"} {
		for want, q := range map[string]Query{
			`today|grüner|100% "so"|place|GRÜN <b>|odd`: {},
			"today|grüner|odd":                          {Room: "yard"},
			`today|100% "so"`:                           {Nick: "NICK b"},
			"grüner|place|GRÜN <b>":                     {Actor: "A"},
			"place|odd":                                 {Kinds: []string{"place", "odd"}},
			`100% "so"|place`:                           {From: today.Add(-4 * day), Until: today.Add(-2 * day)},
			"grüner|GRÜN <b>":                           {Text: "Grün"},
			"GRÜN <b>":                                  {Text: "n <B"},
			`100% "so"`:                                 {Text: `"`},
			"grüner":                                    {Room: "yard", Actor: "A", Text: "ü"},
			"private grün":                              {Room: "@letters"},
		} {
			if got := said(find(t, s, q)); got != want {
				t.Errorf("%s, %+v: %s, want %s", place, q, got, want)
			}
		}
		for _, text := range []string{"text", "u003c", "g%n", "_", "' OR true --", "\xff", "\x00"} {
			if got := find(t, s, Query{Text: text}); len(got) != 0 {
				t.Errorf("%s: %q found %s", place, text, said(got))
			}
		}
		must(t, s.Upkeep(t.Context(), today))
	}
}

func TestPagesMissAndRepeatNothingWhileRowsMove(t *testing.T) {
	s := open(t, t.TempDir())
	for round := range 3 { // the files overlap in time, and many rows share a moment
		for _, room := range []string{"a_b", "c"} {
			put(t, s, room, line("A", "x", 5*day), line("A", "y", 5*day), fact("place", 5*day), line("A", "z", time.Duration(round+2)*day))
		}
		if round < 2 {
			archiveOnly(t, s)
		}
	}
	want := find(t, s, Query{})
	var got []Hit
	for q := (Query{Limit: 3}); len(got) == 0 || q.Cursor != ""; archiveOnly(t, s) {
		page, err := s.Search(t.Context(), q)
		if err != nil || len(page.Hits) != 3 {
			t.Fatalf("%+v, %v", page, err)
		}
		got, q.Cursor = append(got, page.Hits...), page.Next
	}
	if len(got) != 24 || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
	if _, err := s.Search(t.Context(), Query{Cursor: "1_x_a"}); !errors.Is(err, ErrBadCursor) {
		t.Errorf("a made-up cursor gave %v", err)
	}
}

func TestSearchesHoldUpNoCommitAndAreBoundedAndKeepTheirFiles(t *testing.T) {
	s := open(t, t.TempDir())
	put(t, s, "hall", line("A", "old", 3*day))
	archiveOnly(t, s)
	midway, resume, superseded := make(chan struct{}), make(chan struct{}), make(chan struct{})
	s.reached = func(point string) {
		switch point {
		case "live table read":
			midway <- struct{}{}
			<-resume
		case "files superseded":
			close(superseded)
		}
	}
	results := make(chan string, mostLongReads)
	for range mostLongReads {
		go func() {
			page, err := s.Search(t.Context(), Query{})
			if err != nil {
				t.Error(err)
			}
			results <- said(page.Hits)
		}()
		<-midway
	}
	put(t, s, "hall", fact("place", 0))
	brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := s.Search(brief, Query{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("one search too many gave %v", err)
	}

	must(t, s.SetRetentionDays(1))
	tended := make(chan error)
	go func() { tended <- s.Upkeep(t.Context(), today) }()
	<-superseded
	time.Sleep(50 * time.Millisecond) // time for a sweep that did not wait to do its harm
	close(resume)
	for range mostLongReads {
		if got := <-results; got != "old" {
			t.Errorf("a search that began before the expiry found %q", got)
		}
	}
	must(t, <-tended)
}

func TestALongReadEndsWithItsContextOrTheStore(t *testing.T) {
	s := open(t, t.TempDir())
	endless := func(ctx context.Context, interrupt func()) error {
		return s.longRead(ctx, everything, func(c session) error {
			time.AfterFunc(20*time.Millisecond, interrupt)
			return c.exec("SELECT sum(hash(range)) FROM range(1000000000000)")
		}, nil)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := endless(ctx, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	put(t, s, "hall", fact("place", 0))
	if err := endless(t.Context(), func() { _ = s.Close() }); !errors.Is(err, errClosed) {
		t.Errorf("closed: %v", err)
	}
}

func TestAnExportHoldsNoFormula(t *testing.T) {
	s := open(t, t.TempDir())
	cases := [][2]string{
		{"=1+1", "'=1+1"}, {"+1", "'+1"}, {"-1", "'-1"}, {"@SUM(A1)", "'@SUM(A1)"}, {"＝1", "'＝1"}, {" \u200b=1", " \u200b'=1"},
		{"\t=1", "\t'=1"}, {"a;=1", "a;'=1"}, {"a\n=1", "a\n'=1"}, {`";"=1`, `";"'=1`}, {`a","=1`, `a","=1`}, {"<b>1-1=0</b>", "<b>1-1=0</b>"},
	}
	for i, c := range cases {
		e := line("A", c[0], time.Duration(i)*time.Second)
		e.Nick = c[0]
		put(t, s, "hall", e)
	}
	put(t, s, "hall", slices.Repeat([]Event{fact("join", day)}, largestPage)...)
	var out strings.Builder
	must(t, s.ExportCSV(t.Context(), &out, Query{Limit: 1}))
	body, marked := strings.CutPrefix(out.String(), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	if err != nil || !marked || len(rows) != 1+len(cases)+largestPage {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	if want := []string{"2030-06-15T12:00:00.000000Z", "hall", "1", "'=1+1", "A", "chat", "'=1+1", `{"text":"=1+1"}`}; !slices.Equal(rows[1], want) {
		t.Errorf("%q", rows[1])
	}
	for i, c := range cases {
		if row := rows[i+1]; row[3] != c[1] || row[6] != c[1] {
			t.Errorf("%q became %q and %q", c[0], row[3], row[6])
		}
	}
}

func TestStatsShowAWriterThatIsHeldUp(t *testing.T) {
	s := open(t, t.TempDir())
	put(t, s, "hall", fact("place", 0), fact("place", 0))
	if got := s.Stats(); got.Commits != 1 || got.Rows != 2 || got.LastCommit <= 0 || got.Lag < got.LastCommit || !got.Healthy {
		t.Errorf("%+v", got)
	}
	must(t, s.Read(func(Reader) error {
		for range historyQueue + 3 {
			s.Note("hall", fact("join", 0))
		}
		time.Sleep(30 * time.Millisecond)
		if got := s.Stats(); got.WaitingHistory != historyQueue || got.DroppedHistory != 3 || got.Lag < 30*time.Millisecond {
			t.Errorf("%+v", got)
		}
		return nil
	}))
}

func TestEveryRowIsFoundOnceWhileAllChoresRunAtOnce(t *testing.T) {
	s := open(t, t.TempDir())
	var committed atomic.Int64
	var workers sync.WaitGroup
	busy, stop := context.WithCancel(t.Context())
	repeat := func(work func() error) {
		workers.Go(func() {
			for busy.Err() == nil {
				if err := work(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	repeat(func() error {
		defer committed.Add(2)
		return s.Commit(Commit{Room: "hall", Events: []Event{line("A", "x", 2*day), fact("place", 2*day)}})
	})
	repeat(func() error {
		least := committed.Load()
		events, err := s.After(t.Context(), "hall", 0, []string{"chat", "place"})
		for i, e := range events {
			if e.Seq != int64(i+1) {
				return fmt.Errorf("event %d has the number %d", i+1, e.Seq)
			}
		}
		if err == nil && int64(len(events)) < least {
			return fmt.Errorf("%d of %d events", len(events), least)
		}
		return err
	})
	repeat(func() error { return s.Upkeep(t.Context(), today) })
	repeat(func() error { return s.Freeze(t.Context(), func(string) error { return nil }) })
	for range 4 {
		if _, err := s.EraseActor(t.Context(), "A"); err != nil {
			t.Error(err)
		}
	}
	stop()
	workers.Wait()
	if rows := s.Stats().Archive.Rows; rows == 0 || rows+int64(liveRows(t, s)) != committed.Load() {
		t.Errorf("of %d rows, %d are archived and %d live", committed.Load(), rows, liveRows(t, s))
	}
}
