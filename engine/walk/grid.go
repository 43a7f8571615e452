package walk

import "maschinenraum/engine/world"

// highestStep is the most a step may rise or drop, in quarters of a tile.
const highestStep = 2

// Grid knows which steps can be taken from each tile of a layout.
type Grid struct {
	layout  *world.Layout
	exits   []uint8 // for each tile, a bit for each direction that is open
	offsets [8]int32
}

// NewGrid works out the steps of a layout. Call Update after changing the layout.
func NewGrid(layout *world.Layout) *Grid {
	g := &Grid{layout: layout, exits: make([]uint8, layout.TileCount())}
	for d := range Still {
		dx, dy := d.Delta()
		g.offsets[d] = int32(dy*layout.Width + dx)
	}
	for i := range g.exits {
		g.exits[i] = g.exitsOf(layout.TileAt(i))
	}
	return g
}

// Update brings the steps around an object up to date after it was placed,
// turned, removed, opened or shut.
func (g *Grid) Update(o world.Object) {
	// The square covers the footprint both before and after a turn.
	side := max(o.Size())
	for dy := -1; dy <= side; dy++ {
		for dx := -1; dx <= side; dx++ {
			if t := o.At.Add(dx, dy); g.layout.Contains(t) {
				g.exits[g.index(t)] = g.exitsOf(t)
			}
		}
	}
}

// Walkable reports whether someone may step onto a tile.
func (g *Grid) Walkable(t world.Tile) bool {
	return g.layout.Cell(t).Ground && g.layout.Traits(t)&world.Blocks == 0
}

func (g *Grid) index(t world.Tile) int32 {
	return int32((t.Floor*g.layout.Depth+t.Y)*g.layout.Width + t.X)
}

func (g *Grid) open(t world.Tile, d Dir) bool {
	return g.layout.Contains(t) && g.exits[g.index(t)]>>d&1 == 1
}

func (g *Grid) level(a, b world.Tile) bool {
	rise := g.layout.Cell(a).Height - g.layout.Cell(b).Height
	return rise >= -highestStep && rise <= highestStep
}

// exitsOf never asks whether t itself is blocked, so that someone who has been
// built over can still step off.
func (g *Grid) exitsOf(t world.Tile) uint8 {
	if !g.layout.Cell(t).Ground {
		return 0
	}
	var exits uint8
	for d := Dir(0); d < Still; d += 2 {
		if to := d.from(t, 1); g.Walkable(to) && g.level(t, to) {
			exits |= 1 << d
		}
	}
	for d := Dir(1); d < Still; d += 2 {
		left, right := d-1, (d+1)%8
		if exits>>left&1 == 0 || exits>>right&1 == 0 {
			continue
		}
		to := d.from(t, 1)
		if g.Walkable(to) && g.level(t, to) && g.level(left.from(t, 1), to) && g.level(right.from(t, 1), to) {
			exits |= 1 << d
		}
	}
	return exits
}

// Cuts reports whether a step of the walk that is yet to begin has become impossible.
func (g *Grid) Cuts(w *Walk, now Tick) bool {
	at, start := w.From, w.Start
	for _, run := range w.Runs {
		for range run.Steps() {
			if start > now && !g.open(at, run.Dir()) {
				return true
			}
			at = run.Dir().from(at, 1)
			start += run.Dir().Ticks()
		}
	}
	return false
}
