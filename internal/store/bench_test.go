package store

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"
)

// million returns a store with 1,000,000 history rows over 300 days, from 1,000 people in
// 10 rooms, and 100,000 edits in one. Four in five history rows are chat of about 45 bytes.
func million(b *testing.B) *Store {
	s, err := Open(b.TempDir(), slog.New(slog.DiscardHandler))
	must(b, err)
	b.Cleanup(func() { must(b, s.Close()) })
	for step := range int64(11) {
		must(b, s.change(func(c session) error {
			return c.exec(`INSERT INTO events SELECT
				CASE WHEN i < 1000000 THEN 'room' || i % 10 ELSE 'room0' END, CASE WHEN i < 1000000 THEN i // 10 + 1 ELSE i END,
				$1::BIGINT + (i % 1000000) * 25920000, 'Guest ' || hash(i) % 1000, upper(md5((hash(i) % 1000)::VARCHAR))[:26],
				CASE WHEN i >= 1000000 THEN 'place' WHEN i // 10 % 10 = 0 THEN 'join' WHEN i // 10 % 10 = 1 THEN 'leave' ELSE 'chat' END,
				CASE WHEN i >= 1000000 THEN '{"id":' || i || ',"kind":"chair","x":3,"y":1,"floor":0,"rot":0}' WHEN i // 10 % 10 < 2 THEN '{}'
				ELSE '{"text":"' || ['Shall we meet by the engine', 'That lamp looks great here', 'Schöne Grüße aus der Halle'][i % 3 + 1] || ' ' || md5(i::VARCHAR)[:16] || '"}' END
				FROM range($2::BIGINT, $2::BIGINT + 100000) AS numbers(i)`, today.Add(-300*day).UnixMicro(), step*100_000)
		}))
	}
	return s
}

func BenchmarkAMillionRows(b *testing.B) {
	s := million(b)
	rare := Query{Text: "nobody said this"}
	search := func(q Query) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := s.Search(ctx, q)
			return err
		}
	}
	timed := func(name string, work func(context.Context) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(b, work(b.Context()))
			}
		})
	}
	searches := func(place string) {
		timed(place+"/newest", search(Query{}))
		timed(place+"/room, person and month", search(Query{Room: "room3", Nick: "guest 7", From: today.Add(-200 * day), Until: today.Add(-170 * day)}))
		timed(place+"/nick that is absent", search(Query{Nick: "nobody"}))
		timed(place+"/text that is common", search(Query{Text: "LAMP"}))
		timed(place+"/text that is absent", search(rare))
	}
	searches("live")
	b.Run("commits/while archiving all", func(b *testing.B) {
		commitsDuring(b, s, func(ctx context.Context) error { return s.Upkeep(ctx, today) })
	})
	must(b, s.Upkeep(b.Context(), today))
	b.Logf("%+v", s.Stats().Archive)
	searches("archived")
	timed("scrollback", func(context.Context) error {
		return s.Read(func(r Reader) error {
			_, err := r.Latest("room3", "chat", 500)
			return err
		})
	})
	timed("100,000 edits", func(ctx context.Context) error {
		_, err := s.After(ctx, "room0", 0, []string{"place"})
		return err
	})
	for _, c := range []struct {
		name string
		work func(context.Context) error
	}{
		{"alone", func(context.Context) error { time.Sleep(time.Second); return nil }},
		{"while searching", search(rare)},
		{"while copying for a backup", func(ctx context.Context) error { return s.Freeze(ctx, func(string) error { return nil }) }},
		{"while erasing", func(ctx context.Context) error {
			_, err := s.EraseActor(ctx, find(b, s, Query{Text: "lamp"})[0].Actor)
			return err
		}},
	} {
		b.Run("commits/"+c.name, func(b *testing.B) { commitsDuring(b, s, c.work) })
	}
}

// commitsDuring times work, and reports how long an edit every 5 ms took to commit meanwhile.
func commitsDuring(b *testing.B, s *Store, work func(context.Context) error) {
	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	var waits []time.Duration
	var editor sync.WaitGroup
	editor.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			began := time.Now()
			if err := s.Commit(Commit{Room: "busy", Events: []Event{fact("place", 0)}}); err != nil {
				b.Error(err)
			}
			waits = append(waits, time.Since(began))
		}
	})
	for b.Loop() {
		must(b, work(ctx))
	}
	stop()
	editor.Wait()
	slices.Sort(waits)
	for name, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "worst-ms": 100} {
		b.ReportMetric(waits[(len(waits)-1)*percent/100].Seconds()*1000, name)
	}
}
