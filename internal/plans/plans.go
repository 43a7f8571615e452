// Package plans makes layouts and edits for tests and benchmarks.
package plans

import (
	"slices"
	"strings"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
)

// Layout returns one floor from the lines of a plan.
func Layout(lines ...string) *world.Layout { return Storeys(1, lines...) }

// Open returns a bare floor.
func Open(width, depth int) *world.Layout {
	lines := make([]string, depth)
	for y := range lines {
		lines[y] = strings.Repeat(".", width)
	}
	return Layout(lines...)
}

// Serpentine returns a square maze whose one corridor winds from [0, 0] to the last line.
func Serpentine(side int) *world.Layout {
	l := Open(side, side)
	for y := 1; y < side-1; y += 2 {
		for x := range side - 1 {
			l.SetMark(world.Tile{X: x + y/2%2, Y: y}, '#')
		}
	}
	return l
}

// Object returns an object of a kind that must exist.
func Object(id world.ID, kind string, x, y int) world.Object {
	k, known := world.KindNamed(kind)
	if !known {
		panic("no kind is called " + kind)
	}
	return world.Object{ID: id, Kind: k, At: world.Tile{X: x, Y: y}}
}

// Furnish places objects that must fit, and returns the layout.
func Furnish(l *world.Layout, objects ...world.Object) *world.Layout {
	for _, o := range objects {
		edits, err := l.Placing(o)
		if err != nil {
			panic(err)
		}
		if err := l.Do(edits); err != nil {
			panic(err)
		}
	}
	return l
}

// Workshop returns a small room with walls, levels, a gap and objects of its own.
func Workshop() *world.Layout {
	return Furnish(Layout(
		"##########",
		"#....#...#",
		"#....#.11#",
		"#........#",
		"#......3.#",
		"#..... aa#",
		"#........#",
		"##########",
	), Object(1, "door", 5, 2), Object(2, "chair", 2, 1), Object(3, "engine", 1, 3), Object(4, "rug", 2, 1))
}

// Storeys returns a layout with the same plan on several floors.
func Storeys(floors int, lines ...string) *world.Layout {
	l := world.NewLayout(len(lines[0]), len(lines), floors)
	for i := range l.TileCount() {
		at := l.TileAt(i)
		l.SetMark(at, lines[at.Y][at.X])
	}
	return l
}

// On returns an object on another floor, turned some quarters.
func On(floor int, rot uint8, o world.Object) world.Object {
	o.At.Floor, o.Rot = floor, rot
	return o
}

// The ways up in Tower.
const (
	LowerStairs world.ID = iota + 1
	UpperStairs
	Lift
	Paternoster
)

// Tower returns three open floors of 12 by 10, joined by stairs, a lift and a paternoster.
func Tower() *world.Layout {
	return Furnish(Storeys(3, slices.Repeat([]string{"............"}, 10)...),
		Object(LowerStairs, "stairs", 0, 1), On(1, 2, Object(UpperStairs, "stairs", 2, 1)),
		Object(Lift, "lift", 5, 0), Object(Paternoster, "paternoster", 9, 0))
}

// Either draws a Workshop or a Tower, and returns the way to make another.
func Either(t *rapid.T) func() *world.Layout {
	if rapid.Bool().Draw(t, "tower") {
		return Tower
	}
	return Workshop
}

// idsPerEdit is the most ids that Edit uses.
const idsPerEdit = 16

// Edit draws a random step of building, makes it if it fits, and returns what was made.
// New objects get the ids that the step's number stands for.
func Edit(t *rapid.T, l *world.Layout, step int) []world.Edit {
	tile := func(label string) world.Tile { return l.TileAt(rapid.IntRange(0, l.TileCount()-1).Draw(t, label)) }
	at, id := tile("at"), world.FirstPlaced+world.ID(step*idsPerEdit)
	near := at.Add(rapid.IntRange(-3, 3).Draw(t, "dx"), rapid.IntRange(-3, 3).Draw(t, "dy"))
	there, _ := l.Top(at)
	o := world.Object{ID: id, At: at, Rot: rapid.Uint8Max(3).Draw(t, "rot"), Colour: world.Colour(rapid.IntRange(0, int(world.ColourCount)-1).Draw(t, "colour"))}
	var edits []world.Edit
	var err error
	switch op := rapid.IntRange(0, 8).Draw(t, "op"); op {
	case 0:
		edits, err = l.Removing(there.ID)
	case 1:
		edits, err = l.Rotating(there.ID)
	case 2, 3:
		o.ID, o.At = there.ID, tile("to")
		edits, err = l.Changing(o, world.Aspect(rapid.IntRange(1, int(world.AllAspects)).Draw(t, "aspects")), id)
	case 4:
		stroke, height := rapid.IntRange(0, int(world.StrokeCount)-1).Draw(t, "stroke"), rapid.Int8Range(-2, 4).Draw(t, "height")
		edits, err = l.Painting(world.Spanning(at, near), world.Brush{Stroke: world.Stroke(stroke), Tint: o.Colour, Height: height})
	default:
		o.Kind = world.Kind(rapid.IntRange(0, int(world.KindCount)-1).Draw(t, "kind"))
		if o.Kind.Info().Text > 0 {
			o.Text = `Grüße "<b>"`
		} else if o.Kind.Is(world.Leads) {
			o.To = "attic"
		}
		if op > 5 {
			near = at
		}
		edits, err = l.Laying(o, near)
	}
	if err != nil {
		return nil
	}
	if err := l.Do(edits); err != nil {
		t.Fatalf("an edit that was offered does not fit: %v", err)
	}
	return edits
}
