package room

import (
	"testing"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func TestUndoingAColourKeepsAHeightThatSomeoneElseHasGivenSince(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.send(&wire.Paint{From: at(6, 5), To: at(7, 5), Brush: world.Brush{Tint: 3}})
	bo.send(&wire.Paint{From: at(6, 5), To: at(6, 5), Brush: world.Brush{Stroke: world.Levelling, Height: 2}})
	bo.send(&wire.Paint{From: at(7, 5), To: at(7, 5), Brush: world.Brush{Stroke: world.Erasing}})
	ada.send(&wire.Undo{Req: 1})
	r.commit(nil)
	ada.expect(1, "done")
	if raised, erased := r.layout.Ground(at(6, 5)), r.layout.Ground(at(7, 5)); raised != (world.Ground{Present: true, Height: 2}) || erased.Present {
		t.Errorf("Bo's tiles are %+v and %+v", raised, erased)
	}
}

func TestWaysOutAndShaftsAreLimitedSinceEachEditVisitsThem(t *testing.T) {
	r := newRig(t, &world.Blueprint{Capacity: 1, Spawns: []world.Tile{at(0, 9)}, Layout: world.NewLayout(100, 10, 2)})
	ada := r.join("Ada")
	ada.send(&wire.Paint{From: at(0, 0), To: at(99, 1)})
	ada.send(&wire.Lay{Req: 1, Object: plans.Object(0, "doorway", 0, 0), To: at(world.MaxWays, 0)})
	ada.expect(1, "This room has as many doors to rooms and portals")
	for i := range world.MaxShafts + 1 {
		r.wait(60)
		ada.send(place(wire.Req(2+i), "paternoster", 2*i, 1))
	}
	r.commit(nil)
	ada.expect(1+world.MaxShafts, "done")
	ada.expect(2+world.MaxShafts, "This room has as many lifts and paternosters")
}

// BenchmarkSwingAndEdit should take about as long among many objects as among few.
func BenchmarkSwingAndEdit(b *testing.B) {
	for _, size := range []struct {
		name    string
		objects int
	}{{"100", 100}, {"10000", world.MaxObjects - 1}} {
		b.Run(size.name, func(b *testing.B) {
			layout := plans.Furnish(plans.Open(128, 128), plans.Object(door, "door", 1, 0))
			for i := range size.objects - 1 {
				plans.Furnish(layout, plans.Object(world.ID(2+i), "crate", i%128, 4+i/128))
			}
			blueprint := &world.Blueprint{Capacity: 1, Spawns: []world.Tile{at(0, 0)}, Layout: layout}
			r, _ := New(Config{Blueprint: blueprint, Epoch: time.Unix(1e9, 0), Note: func(Note) {}})
			m, _ := r.Join(guest("Ada"), &wire.Hello{}, &discard{})
			frame := wire.Encode(&wire.Use{Object: door}, &wire.Rotate{Object: 2})
			for b.Loop() {
				r.Advance(r.now + 60)
				r.Handle(m, frame)
				r.NextBatch()
				r.Committed(nil)
				r.Flush()
			}
		})
	}
}
