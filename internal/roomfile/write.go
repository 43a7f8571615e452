package roomfile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"maschinenraum/engine/world"
)

// Write returns a room file that Parse reads back as the same room, or why
// there is none. Which doors stand open is not a file's to keep.
func Write(room *world.Blueprint) ([]byte, error) {
	var file bytes.Buffer
	if err := writeHead(&file, room); err != nil {
		return nil, err
	}
	for floor := range room.Layout.Floors {
		fmt.Fprintf(&file, "\n[[floor]]\nplan = '''\n%s\n'''\n", gridOf(room.Layout, floor, room.Layout.Mark))
		paint := gridOf(room.Layout, floor, func(t world.Tile) byte { return tintMarks[room.Layout.Cell(t).Tint] })
		if strings.ContainsAny(paint, tintMarks[1:]) {
			fmt.Fprintf(&file, "paint = '''\n%s\n'''\n", paint)
		}
	}
	for _, object := range inPlacingOrder(room.Layout) {
		if err := writeObject(&file, object); err != nil {
			return nil, err
		}
	}
	// The reader alone knows the format's rules, so it has the last word.
	if _, err := Parse("room file", file.Bytes()); err != nil {
		return nil, fmt.Errorf("the room does not make a valid file: %w", err)
	}
	return file.Bytes(), nil
}

func writeHead(file *bytes.Buffer, room *world.Blueprint) error {
	fmt.Fprintf(file, "format = %d\n", format)
	if err := writeText(file, "name", room.Title); err != nil {
		return err
	}
	if capacity := cmp.Or(room.Capacity, defaultCapacity); capacity != defaultCapacity {
		fmt.Fprintf(file, "capacity = %d\n", capacity)
	}
	if hues := room.Palette; hues != world.DefaultPalette && hues != (world.Palette{}) {
		fmt.Fprintf(file, "palette = [%q, %q, %q]\n", hues[0], hues[1], hues[2])
	}
	if l := room.Layout; !fillsBounds(l) {
		fmt.Fprintf(file, "size = [%d, %d]\n", l.Width, l.Depth)
	}
	pairs := make([]string, len(room.Spawns))
	for i, at := range room.Spawns {
		if at.Floor != 0 {
			return fmt.Errorf("spawn [%d, %d] is on floor %d, and a room file's spawns are on floor 0", at.X, at.Y, at.Floor)
		}
		pairs[i] = fmt.Sprintf("[%d, %d]", at.X, at.Y)
	}
	fmt.Fprintf(file, "spawn = [%s]\n", strings.Join(pairs, ", "))
	return nil
}

func writeText(file *bytes.Buffer, key, text string) error {
	return toml.NewEncoder(file).Encode(map[string]string{key: text})
}

// fillsBounds reports whether the plans alone give the layout's size.
func fillsBounds(l *world.Layout) bool {
	var right, bottom bool
	for i := range l.TileCount() {
		if at := l.TileAt(i); l.Cell(at).Ground {
			right, bottom = right || at.X == l.Width-1, bottom || at.Y == l.Depth-1
		}
	}
	return right && bottom
}

func gridOf(layout *world.Layout, floor int, mark func(world.Tile) byte) string {
	lines := make([]string, layout.Depth)
	marks := make([]byte, layout.Width)
	for y := range lines {
		for x := range marks {
			marks[x] = mark(world.Tile{X: x, Y: y, Floor: floor})
		}
		lines[y] = strings.TrimRight(string(marks), " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// inPlacingOrder puts flat things first, since a wall can be built on a rug but
// a rug cannot be pushed under a wall.
func inPlacingOrder(layout *world.Layout) []world.Object {
	var flat, standing []world.Object
	for _, object := range layout.Objects() {
		if object.Kind.Is(world.Flat) {
			flat = append(flat, object)
		} else {
			standing = append(standing, object)
		}
	}
	return slices.Concat(flat, standing)
}

func writeObject(file *bytes.Buffer, object world.Object) error {
	at := object.At
	if object.ID >= world.FirstPlaced {
		return fmt.Errorf("the %s at [%d, %d] has id %d; give it an id below %d", object.Kind, at.X, at.Y, object.ID, world.FirstPlaced)
	}
	fmt.Fprintf(file, "\n[[object]]\nid = %d\nkind = %q\nat = [%d, %d]\n", object.ID, object.Kind, at.X, at.Y)
	if at.Floor != 0 {
		fmt.Fprintf(file, "floor = %d\n", at.Floor)
	}
	if object.Rot != 0 {
		fmt.Fprintf(file, "rot = %d\n", object.Rot)
	}
	if object.Colour != 0 {
		fmt.Fprintf(file, "colour = %q\n", object.Colour)
	}
	if object.To != "" {
		return writeText(file, "to", object.To)
	}
	if object.Text == "" {
		return nil
	}
	return writeText(file, "text", object.Text)
}
