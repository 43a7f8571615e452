package history

import (
	"testing"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

// BenchmarkAMomentAfter100000Edits has the worst order: tiles painted from the
// last to the first, and objects removed from the oldest to the newest.
func BenchmarkAMomentAfter100000Edits(b *testing.B) {
	base := plans.Open(world.MaxSide, world.MaxSide)
	var edits []world.Edit
	for i := range 60_000 {
		at := base.TileAt(base.TileCount() - 1 - i)
		edits = append(edits, world.Edit{Op: world.Paint, Object: world.Object{At: at}, Ground: world.Ground{Present: true, Tint: 1}, WasGround: base.Ground(at)})
	}
	for i := range 4 * world.MaxObjects {
		round, nth := i/world.MaxObjects, i%world.MaxObjects
		crate := plans.Object(world.FirstPlaced+world.ID(nth), "crate", nth%world.MaxSide, nth/world.MaxSide)
		edits = append(edits, world.Edit{Op: [...]world.Op{world.Place, world.Remove}[round%2], Object: crate})
	}
	timeline := Timeline{Steps: []Step{{Edits: edits}}}
	for b.Loop() {
		timeline.At(base, 1)
	}
}
