package walk

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/internal/outside"
	"maschinenraum/internal/plans"
)

func at(x, y int) world.Tile { return world.Tile{X: x, Y: y} }

// length returns the length of the way between two tiles, or -1.
func length(p *Planner, from, to world.Tile) float64 {
	w, err := p.To(&Walk{From: from}, 0, Goal{Tile: to})
	if err != nil {
		return -1
	}
	var sum float64
	for _, run := range w.Runs {
		dx, dy := run.Dir().Delta()
		sum += math.Hypot(float64(dx), float64(dy)) * float64(run.Steps())
	}
	if end, _ := w.End(); end != to {
		return -2
	}
	return sum
}

func TestArenaSearchesGiveThePublishedLengths(t *testing.T) {
	lines := strings.Fields(string(outside.Read(t, "movingai/arena.map")))[7:]
	for i, line := range lines {
		lines[i] = strings.NewReplacer("T", "#", "@", "#").Replace(line)
	}
	planner := NewPlanner(NewGrid(plans.Layout(lines...)))
	searches := strings.Split(strings.TrimSpace(string(outside.Read(t, "movingai/arena.map.scen"))), "\n")[1:]
	if len(searches) != 160 {
		t.Fatalf("%d searches", len(searches))
	}
	for _, search := range searches {
		var from, to world.Tile
		var want float64
		if _, err := fmt.Sscan(strings.Join(strings.Fields(search)[4:], " "), &from.X, &from.Y, &to.X, &to.Y, &want); err != nil {
			t.Fatal(err)
		}
		if got := length(planner, from, to); math.Abs(got-want) > 0.01 {
			t.Errorf("%v to %v: %.4f, want %.4f", from, to, got, want)
		}
	}
}

func TestWhatCanBeWalked(t *testing.T) {
	with := func(kind string, x int) *world.Layout {
		return plans.Furnish(plans.Layout("..."), plans.Object(1, kind, x, 0))
	}
	opened := with("door", 1)
	opened.SetOpen(1, true)
	for name, c := range map[string]struct {
		layout *world.Layout
		want   float64
	}{
		"over a seat":               {with("sofa", 1), 2},
		"over a plant":              {with("plant", 1), 2},
		"over a rug":                {with("rug", 1), 2},
		"through an open door":      {opened, 2},
		"through a shut door":       {with("door", 1), -1},
		"through a window":          {with("window", 1), -1},
		"through a table":           {with("table", 1), -1},
		"onto a crate":              {with("crate", 2), -1},
		"off a blocked tile":        {with("crate", 0), 2},
		"over nothing":              {plans.Layout(". ."), -1},
		"up two steps of a half":    {plans.Layout(".24"), 2},
		"up three quarters":         {plans.Layout(".33"), -1},
		"down three quarters":       {plans.Layout(".cc"), -1},
		"round a corner, uncut":     {plans.Layout(".#.", "..."), 4},
		"between diagonal walls":    {plans.Layout(".#.", "#.."), -1},
		"round a high block, uncut": {plans.Layout(".9.", "..."), 4},
	} {
		if got := length(NewPlanner(NewGrid(c.layout)), at(0, 0), at(2, 0)); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestAGridUpdatedInPlaceEqualsOneBuiltAfresh(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		layout := plans.Either(t)()
		grid := NewGrid(layout)
		for i := range 40 {
			for _, edit := range plans.Edit(t, layout, i) {
				layout.SetOpen(edit.Object.ID, i%2 == 0)
				for _, area := range layout.Touched(edit) {
					grid.Update(area)
				}
			}
			if fresh := NewGrid(layout); !slices.Equal(grid.exits, fresh.exits) || !slices.Equal(grid.links, fresh.links) {
				t.Fatal("the grids differ")
			}
		}
	})
}

func TestOneSearchFindsTheWayUpAndDownTheStairs(t *testing.T) {
	layout := plans.Tower()
	grid := NewGrid(layout)
	planner := NewPlanner(grid)
	bottom, top := at(8, 8), world.Tile{X: 8, Y: 8, Floor: 2}
	for _, ends := range [][2]world.Tile{{bottom, top}, {top, bottom}} {
		w, err := planner.To(&Walk{From: ends[0]}, 0, Goal{Tile: ends[1]})
		if err != nil {
			t.Fatal(err)
		}
		tiles, stairs := w.Tiles(), 0
		for i, tile := range tiles[1:] {
			if !grid.Level(tiles[i], tile) {
				t.Errorf("a leap from %v to %v", tiles[i], tile)
			}
			if layout.Cell(tile).Rise > 0 {
				stairs++
			}
		}
		end, due := w.End()
		if end != ends[1] || w.TileAt(due) != end || stairs != 2*world.StairTiles || grid.Cuts(w, -1) {
			t.Errorf("ended at %v after %d stairs", end, stairs)
		}
	}
}

func TestStairsAreClimbedByHeldKeysButNotEnteredFromTheSide(t *testing.T) {
	planner := NewPlanner(NewGrid(plans.Tower()))
	if end, _ := planner.Steer(&Walk{From: at(0, 0)}, 0, Toward(0, 1)).End(); end != (world.Tile{Y: 9, Floor: 1}) {
		t.Errorf("held ahead, it ended at %v", end)
	}
	if end, _ := planner.Steer(&Walk{From: at(3, 4)}, 0, Toward(-1, 0)).End(); end != at(1, 4) {
		t.Errorf("held sideways, it ended at %v", end)
	}
	if end, _ := planner.Steer(&Walk{From: world.Tile{X: 1, Y: 3, Floor: 1}}, 0, Toward(-1, 0)).End(); end.X != 1 {
		t.Errorf("it walked into the well, to %v", end)
	}
}

func TestASearchStopsAtItsLimit(t *testing.T) {
	// No floor of a room is this large, but the limit must hold for any grid.
	layout := plans.Open(500, 500)
	for _, wall := range []world.Tile{at(498, 499), at(499, 498)} {
		plans.Furnish(layout, plans.Object(world.ID(wall.X), "crate", wall.X, wall.Y))
	}
	planner := NewPlanner(NewGrid(layout))
	if length(planner, at(0, 0), at(499, 499)) != -1 || planner.Visited() != MaxSearchTiles {
		t.Errorf("visited %d tiles", planner.Visited())
	}
}

func TestSearchesReuseTheirMemoryAcrossGenerations(t *testing.T) {
	planner := NewPlanner(NewGrid(plans.Serpentine(16)))
	want := length(planner, at(0, 0), at(15, 15))
	planner.searcher.generation = math.MaxUint16 - 5
	allocations := testing.AllocsPerRun(20, func() {
		if got := length(planner, at(0, 0), at(15, 15)); got != want {
			t.Errorf("generation %d: %v, want %v", planner.searcher.generation, got, want)
		}
	})
	if allocations != 0 {
		t.Errorf("a search allocated %v times", allocations)
	}
}

func TestANewWalkFinishesTheStepUnderWay(t *testing.T) {
	planner := NewPlanner(NewGrid(plans.Open(9, 1)))
	var first Walk
	planned, _ := planner.To(&Walk{From: at(0, 0)}, 100, Goal{Tile: at(8, 0)})
	first.Set(planned)
	back, _ := planner.To(&first, 100+2*straightTicks+1, Goal{Tile: at(1, 0)})
	if want := []world.Tile{at(2, 0), at(3, 0), at(2, 0), at(1, 0)}; !slices.Equal(back.Tiles(), want) || back.Start != 100+2*straightTicks {
		t.Errorf("%v from tick %d", back.Tiles(), back.Start)
	}
}

func TestSteeringSlidesAlongAWallAndTurnsIntoItsGap(t *testing.T) {
	planner := NewPlanner(NewGrid(plans.Layout(
		".....",
		"###.#",
		"###.#",
	)))
	if end, _ := planner.Steer(&Walk{From: at(0, 0)}, 0, Toward(1, 1)).End(); end != at(3, 2) {
		t.Errorf("ended at %v", end)
	}
}

func BenchmarkSerpentineMaze(b *testing.B) {
	const side = 128
	planner := NewPlanner(NewGrid(plans.Serpentine(side)))
	for b.Loop() {
		if _, err := planner.To(&Walk{}, 0, Goal{Tile: at(side-1, side-1)}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(planner.Visited()), "tiles")
}
