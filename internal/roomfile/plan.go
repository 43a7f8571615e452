package roomfile

import (
	"strings"

	"maschinenraum/engine/world"
)

// readFloors returns nil if the plans give nothing to put objects on.
func readFloors(top table) *world.Layout {
	before := len(top.doc.faults)
	floors := top.tables("floor")
	if len(floors) > world.MaxFloors {
		floors[world.MaxFloors].fault("", "a room has at most %d floors, and this one has %d", world.MaxFloors, len(floors))
	}
	if list, isList := top.values["floor"].([]any); isList && len(list) == 0 {
		top.fault("floor", "a room needs at least one [[floor]]")
	}
	plans := make([][]string, len(floors))
	width, depth := readSize(top)
	for i, floor := range floors {
		floor.allow("plan", "paint")
		floor.require("plan")
		plans[i] = planLines(floor)
		if _, given := floor.values["plan"].(string); given && i == 0 && strings.Join(plans[i], "") == "" {
			floor.fault("plan", "the plan is empty")
		}
		depth = max(depth, len(plans[i]))
		for _, line := range plans[i] {
			width = max(width, len(line))
		}
	}
	if len(floors) == 0 || len(top.doc.faults) > before {
		return nil
	}
	layout := world.NewLayout(width, depth, len(floors))
	for i, lines := range plans {
		for y, line := range lines {
			for x := range len(line) {
				layout.SetMark(world.Tile{X: x, Y: y, Floor: i}, line[x])
			}
		}
		readPaint(floors[i], layout, i)
	}
	return layout
}

// readSize returns the least bounds that the file asks for.
func readSize(top table) (width, depth int) {
	value, given := top.values["size"]
	if !given {
		return 0, 0
	}
	size := top.tile("size", value)
	if min(size.X, size.Y) < 0 || max(size.X, size.Y) > world.MaxSide {
		top.fault("size", "size is at most [%d, %d]", world.MaxSide, world.MaxSide)
	}
	return size.X, size.Y
}

// grid returns the lines of a floor's key, and the line of the file that they start on.
func grid(floor table, key string) (lines []string, first int) {
	return strings.Split(strings.TrimRight(floor.text(key), " \t\n"), "\n"), floor.doc.lines[floor.pathTo(key)+textStart]
}

// planLines returns a floor's lines, noting what is wrong with them.
func planLines(floor table) []string {
	lines, first := grid(floor, "plan")
	if len(lines) > world.MaxSide {
		floor.doc.faultAt(first+world.MaxSide, "a plan has at most %d lines, and this one has %d", world.MaxSide, len(lines))
	}
	trial := world.NewLayout(1, 1, 1)
	for y, line := range lines {
		marks := []rune(line)
		if len(marks) > world.MaxSide {
			floor.doc.faultAt(first+y, "a plan's line has at most %d tiles, and this one has %d", world.MaxSide, len(marks))
		}
		for x, mark := range marks {
			if mark > '~' || !trial.SetMark(world.Tile{}, byte(mark)) {
				floor.doc.faultAt(first+y, "unknown plan character %q at [%d, %d]; use '#', '.', a space, 1-9 or a-d", mark, x, y)
				break
			}
		}
	}
	return lines
}

// tintMarks has the character of each colour in a paint grid, in the order of their table.
const tintMarks = ".ctglyaorpvbw"

func readPaint(floor table, layout *world.Layout, number int) {
	lines, first := grid(floor, "paint")
	for y, line := range lines {
		for x, mark := range []rune(line) {
			tint := strings.IndexRune(tintMarks, mark)
			if mark == ' ' || mark == '#' {
				continue
			}
			if tint < 0 {
				floor.doc.faultAt(first+y, "unknown paint character %q at [%d, %d]; use '.' or a colour's first letter, one of %s", mark, x, y, tintMarks[1:])
				break
			}
			if !layout.SetTint(world.Tile{X: x, Y: y, Floor: number}, world.Colour(tint)) {
				floor.doc.faultAt(first+y, "there is paint at [%d, %d], and no floor", x, y)
				break
			}
		}
	}
}
