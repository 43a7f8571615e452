// Package plans makes layouts and edits for tests and benchmarks.
package plans

import (
	"strings"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
)

// Layout returns one floor from the lines of a plan.
func Layout(lines ...string) *world.Layout {
	l := world.NewLayout(len(lines[0]), len(lines), 1)
	for y, line := range lines {
		for x := range len(line) {
			l.SetMark(world.Tile{X: x, Y: y}, line[x])
		}
	}
	return l
}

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
		for _, edit := range edits {
			if err := l.Apply(edit); err != nil {
				panic(err)
			}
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

// Edit draws a random edit, makes it if it fits, and returns what was made.
// A new object gets the id given.
func Edit(t *rapid.T, l *world.Layout, id world.ID) []world.Edit {
	at := world.Tile{X: rapid.IntRange(0, l.Width-1).Draw(t, "x"), Y: rapid.IntRange(0, l.Depth-1).Draw(t, "y")}
	there, _ := l.Top(at)
	edits := make([]world.Edit, 1)
	var err error
	switch rapid.IntRange(0, 3).Draw(t, "op") {
	case 0:
		edits[0], err = l.Removing(there.ID)
	case 1:
		edits[0], err = l.Rotating(there.ID)
	default:
		o := world.Object{
			ID:     id,
			At:     at,
			Kind:   world.Kind(rapid.IntRange(0, int(world.KindCount)-1).Draw(t, "kind")),
			Rot:    rapid.Uint8Max(3).Draw(t, "rot"),
			Colour: world.Colour(rapid.IntRange(0, int(world.ColourCount)-1).Draw(t, "colour")),
		}
		if o.Kind.Is(world.Lettered) {
			o.Text = `Grüße "<b>"`
		}
		edits, err = l.Placing(o)
	}
	if err != nil {
		return nil
	}
	for _, edit := range edits {
		if err := l.Apply(edit); err != nil {
			t.Fatalf("an edit that was offered does not fit: %v", err)
		}
	}
	return edits
}
