// Package interest owns who is told about whom: a grid that finds what is in
// view, deltas of each view against what its client has acknowledged, a budget
// for updates, and a tree that sums up what is far away.
package interest

// Point is a place, in any unit that keeps coordinates within 30 bits.
type Point struct {
	X, Y int32
}

// Apart returns the square of the distance to another point.
func (p Point) Apart(q Point) int64 {
	dx, dy := int64(p.X-q.X), int64(p.Y-q.Y)
	return dx*dx + dy*dy
}

// Key names a thing: its slot, which is used again once it has gone, and which user of that slot it is.
type Key uint32

// NewKey returns a key. Generations count from 1, so no key is 0.
func NewKey(slot uint16, generation uint8) Key { return Key(slot)<<8 | Key(generation) }

// Slot returns the key's slot.
func (k Key) Slot() uint16 { return uint16(k >> 8) }

// Generation returns which user of its slot the key names.
func (k Key) Generation() uint8 { return uint8(k) }

// Thing is something that can be seen.
type Thing struct {
	Key Key
	At  Point
}

// cellsPerRadius trades cells visited against things tested in vain.
const cellsPerRadius = 3

// Grid is a flat table of cells over a bounded world. Things beyond its edge count as in the outermost cells.
type Grid struct {
	cell, columns, rows int32
	starts              []int32 // where each cell's things begin, and then their end
	things              []Thing // by cell, row after row
}

// NewGrid returns a grid from the origin to a corner, for views of about a radius.
func NewGrid(corner Point, radius int32) *Grid {
	cell := max(radius/cellsPerRadius, 1)
	g := &Grid{cell: cell, columns: corner.X/cell + 1, rows: corner.Y/cell + 1}
	g.starts = make([]int32, g.columns*g.rows+1)
	return g
}

func (g *Grid) place(p Point) (column, row int32) {
	return min(max(p.X/g.cell, 0), g.columns-1), min(max(p.Y/g.cell, 0), g.rows-1)
}

func (g *Grid) index(p Point) int32 {
	column, row := g.place(p)
	return row*g.columns + column
}

// Fill replaces what the grid holds. Sorting afresh costs less than following each move, when most things move.
func (g *Grid) Fill(things []Thing) {
	clear(g.starts)
	for _, t := range things {
		g.starts[g.index(t.At)]++
	}
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.things = append(g.things[:0], things...)
	for _, t := range things {
		start := &g.starts[g.index(t.At)]
		*start--
		g.things[*start] = t
	}
}

// row returns the things in one row of cells, from one column to another.
func (g *Grid) row(row, first, last int32) []Thing {
	return g.things[g.starts[row*g.columns+first]:g.starts[row*g.columns+last+1]]
}
