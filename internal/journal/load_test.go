package journal

import (
	"log/slog"
	"testing"
	"time"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

// logged returns a store whose one room has 500 objects, placed and then recoloured by so many edits in all.
func logged(b *testing.B, edits int) *store.Store {
	const objects, perBatch = 500, 50
	s, err := store.Open(b.TempDir(), slog.New(slog.DiscardHandler))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = s.Close() })
	_, journal, err := Loader(s)("hall")
	for i := 0; i < edits && err == nil; {
		var batch room.Batch
		for range perBatch {
			o := plans.Object(world.FirstPlaced+world.ID(i%objects), "chair", i%objects%25, i%objects/25)
			e := world.Edit{Op: world.Place, Object: o}
			if i >= objects {
				e = world.Edit{Op: world.Change, Object: o, Was: o}
				e.Object.Colour, e.Was.Colour = world.Colour(i/objects%2), world.Colour(1-i/objects%2)
			}
			batch.Changes = append(batch.Changes, room.Change{Edit: e})
			i++
		}
		err = journal.Commit(batch)
	}
	if err != nil {
		b.Fatal(err)
	}
	return s
}

// BenchmarkLoadWithALongLog loads the two rooms in turn, so that noise falls on both alike.
func BenchmarkLoadWithALongLog(b *testing.B) {
	stores := [2]*store.Store{logged(b, 1000), logged(b, 100_000)}
	blueprint := &world.Blueprint{Layout: plans.Open(32, 32)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, s := range stores {
			start := time.Now()
			saved, _, err := Loader(s)("hall")
			r, misfits := room.New(room.Config{Blueprint: blueprint, Saved: saved})
			spent[i] += time.Since(start)
			if err != nil || len(misfits) > 0 || len(r.Layout().Objects()) != 500 {
				b.Fatal(err, misfits)
			}
		}
	}
	b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "ms/1k")
	b.ReportMetric(spent[1].Seconds()*1000/float64(b.N), "ms/100k")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "ratio")
}
