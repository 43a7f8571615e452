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
	width, depth := 0, 0
	for i, floor := range floors {
		floor.allow("plan")
		floor.require("plan")
		plans[i] = planLines(floor)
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
	}
	return layout
}

// planLines returns a floor's lines, noting what is wrong with them.
func planLines(floor table) []string {
	plan := strings.TrimRight(floor.text("plan"), " \t\n")
	if _, given := floor.values["plan"].(string); given && plan == "" {
		floor.fault("plan", "the plan is empty")
	}
	first := floor.doc.lines[floor.pathTo("plan")+textStart]
	lines := strings.Split(plan, "\n")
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
