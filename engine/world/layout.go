package world

import (
	"cmp"
	"maps"
	"slices"
)

// Object is one thing in a room.
type Object struct {
	ID     ID
	Kind   Kind
	At     Tile  // the corner of its footprint with the least x and y
	Rot    uint8 // quarter turns; see Facing
	Colour Colour
	Text   string
	Open   bool
}

// Size returns the footprint in tiles along x and y, as turned.
func (o Object) Size() (width, depth int) {
	size := o.Kind.Info().Size
	if o.Rot%2 == 1 {
		return size[1], size[0]
	}
	return size[0], size[1]
}

// Facing returns the way the object's front points: +y, then -x, -y and +x.
func (o Object) Facing() (dx, dy int) {
	turn := o.Rot % 4
	return [4]int{0, -1, 0, 1}[turn], [4]int{1, 0, -1, 0}[turn]
}

// Usable returns why the object cannot be used, given whether someone else sits on it.
func (o Object) Usable(taken bool) error {
	switch {
	case !o.Kind.Is(Seat | Opens):
		return Refusal("There is nothing to do with that.")
	case taken:
		return Refusal("Someone is sitting there.")
	}
	return nil
}

// Blueprint is a room as its file describes it.
type Blueprint struct {
	Title    string
	Capacity int
	Spawns   []Tile
	Palette  Palette
	Layout   *Layout
}

// Layout is a room's ground and everything on it.
type Layout struct {
	Width, Depth, Floors int

	cells   []Cell
	objects map[ID]Object // only looked up, never ranged over
}

// NewLayout returns a layout with no ground anywhere.
func NewLayout(width, depth, floors int) *Layout {
	return &Layout{
		Width:   width,
		Depth:   depth,
		Floors:  floors,
		cells:   make([]Cell, width*depth*floors),
		objects: map[ID]Object{},
	}
}

// Clone returns a copy that shares nothing.
func (l *Layout) Clone() *Layout {
	clone := *l
	clone.cells = slices.Clone(l.cells)
	clone.objects = maps.Clone(l.objects)
	return &clone
}

// Equal reports whether two layouts hold the same ground and objects.
func (l *Layout) Equal(other *Layout) bool {
	return l.Width == other.Width && l.Depth == other.Depth &&
		slices.Equal(l.cells, other.cells) && maps.Equal(l.objects, other.objects)
}

// Contains reports whether the tile lies within the layout's bounds.
func (l *Layout) Contains(t Tile) bool {
	return uint(t.X) < uint(l.Width) && uint(t.Y) < uint(l.Depth) && uint(t.Floor) < uint(l.Floors)
}

func (l *Layout) cell(t Tile) *Cell {
	return &l.cells[(t.Floor*l.Depth+t.Y)*l.Width+t.X]
}

// Cell returns what a tile holds. Beyond the bounds there is nothing.
func (l *Layout) Cell(t Tile) Cell {
	if !l.Contains(t) {
		return Cell{}
	}
	return *l.cell(t)
}

// Object finds an object, or one of the plan's walls, by id.
func (l *Layout) Object(id ID) (Object, bool) {
	if id.IsPlanWall() {
		at := id.planWallTile()
		return Object{ID: id, Kind: Wall, At: at}, l.Cell(at).Thing == id
	}
	object, ok := l.objects[id]
	return object, ok
}

// Top returns what stands on a tile, or else what lies there.
func (l *Layout) Top(t Tile) (Object, bool) {
	cell := l.Cell(t)
	return l.Object(cmp.Or(cell.Thing, cell.Cover))
}

// Objects lists everything but the plan's walls, in order of id.
func (l *Layout) Objects() []Object {
	return slices.SortedFunc(maps.Values(l.objects), func(a, b Object) int {
		return cmp.Compare(a.ID, b.ID)
	})
}

// Traits returns how the thing on a tile behaves just now.
func (l *Layout) Traits(t Tile) Trait {
	id := l.Cell(t).Thing
	if id == 0 {
		return 0
	}
	if id.IsPlanWall() {
		return kinds[Wall].Traits
	}
	object := l.objects[id]
	traits := object.Kind.Info().Traits
	if object.Open {
		traits &^= Blocks | Opaque
	}
	return traits
}

// SetOpen opens or shuts a door, and reports whether the id names one.
func (l *Layout) SetOpen(id ID, open bool) bool {
	object, ok := l.objects[id]
	if !ok || !object.Kind.Is(Opens) {
		return false
	}
	object.Open = open
	l.objects[id] = object
	return true
}
