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
		layout := plans.Workshop()
		grid := NewGrid(layout)
		for i := range 40 {
			for _, edit := range plans.Edit(t, layout, world.FirstPlaced+world.ID(i)) {
				layout.SetOpen(edit.Object.ID, i%2 == 0)
				grid.Update(edit.Object)
			}
			if !slices.Equal(grid.exits, NewGrid(layout).exits) {
				t.Fatal("the grids differ")
			}
		}
	})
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
