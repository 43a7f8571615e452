// Package walk owns how people get about: the grid of possible steps, the
// search for a way, and walks as functions of the world tick. The server and
// the browser's prediction both plan with it, so they arrive at the same walk.
package walk

import "maschinenraum/engine/world"

// Tick counts sixtieths of a second since a room was loaded.
type Tick int64

// The pace of the world.
const (
	TicksPerSecond = 60
	straightTicks  = 15
	diagonalTicks  = 21
)

// Dir is one of eight directions, clockwise on the plan from +x. The odd ones are diagonal.
type Dir uint8

// Still is the absence of a direction.
const Still Dir = 8

var deltas = [9][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {0, 0}}

// Delta returns the change in x and y of one step.
func (d Dir) Delta() (dx, dy int) {
	return deltas[d][0], deltas[d][1]
}

// Toward returns the direction with the signs of dx and dy.
func Toward(dx, dy int) Dir {
	signs := [2]int{min(max(dx, -1), 1), min(max(dy, -1), 1)}
	for d := range Still {
		if deltas[d] == signs {
			return d
		}
	}
	return Still
}

func (d Dir) diagonal() bool { return d&1 == 1 }

// Ticks returns how long one step takes.
func (d Dir) Ticks() Tick {
	if d.diagonal() {
		return diagonalTicks
	}
	return straightTicks
}

func (d Dir) from(t world.Tile, steps int) world.Tile {
	return t.Add(deltas[d][0]*steps, deltas[d][1]*steps)
}

// Run is 1 to 30 steps in one direction: the direction in the low three bits,
// and the count less one above them. The two highest counts stand for one step
// onto the floor above, and one onto the floor below.
type Run uint8

const (
	longestRun     = 30
	stepUp     Run = longestRun << 3
	stepDown   Run = stepUp + 1<<3
)

// Dir returns the run's direction.
func (r Run) Dir() Dir { return Dir(r & 7) }

// Steps returns the run's length.
func (r Run) Steps() int {
	if r >= stepUp {
		return 1
	}
	return int(r>>3) + 1
}

// climb returns the change of floor.
func (r Run) climb() int {
	switch {
	case r >= stepDown:
		return -1
	case r >= stepUp:
		return 1
	}
	return 0
}

// first returns the run's first step as a run of its own.
func (r Run) first() Run {
	if r >= stepUp {
		return r
	}
	return r & 7
}

// after returns where some of the run's steps lead.
func (r Run) after(t world.Tile, steps int) world.Tile {
	t.Floor += r.climb() * steps
	return r.Dir().from(t, steps)
}

// Walk says where someone is at any tick. With no runs they stand at From.
type Walk struct {
	From  world.Tile
	Start Tick
	Runs  []Run
}

// Set makes w a copy of other, reusing its own memory.
func (w *Walk) Set(other *Walk) {
	w.From = other.From
	w.Start = other.Start
	w.Runs = append(w.Runs[:0], other.Runs...)
}

// push adds a run of one step.
func (w *Walk) push(step Run) {
	if last := len(w.Runs) - 1; last >= 0 && step < stepUp && w.Runs[last].first() == step && w.Runs[last].Steps() < longestRun {
		w.Runs[last] += 1 << 3
		return
	}
	w.Runs = append(w.Runs, step)
}

// OneStep returns the walk out of a door or a cabin.
func OneStep(from world.Tile, start Tick, d Dir) *Walk {
	return &Walk{from, start, []Run{Run(d)}}
}

// End returns where and when the walk is over.
func (w *Walk) End() (world.Tile, Tick) {
	at, tick := w.From, w.Start
	for _, run := range w.Runs {
		at = run.after(at, run.Steps())
		tick += run.Dir().Ticks() * Tick(run.Steps())
	}
	return at, tick
}

// Step is one stride of a walk. Dir is Still before the walk and after it.
type Step struct {
	From  world.Tile
	Dir   Dir
	Start Tick
	run   Run // of this one step
}

// To returns the tile that the step leads to.
func (s Step) To() world.Tile {
	if s.Dir == Still {
		return s.From
	}
	return s.run.after(s.From, 1)
}

// At returns the step under way at a tick.
func (w *Walk) At(tick Tick) Step {
	at, start := w.From, w.Start
	if tick < start {
		return Step{From: at, Dir: Still, Start: start}
	}
	for _, run := range w.Runs {
		dir := run.Dir()
		taken := min(int((tick-start)/dir.Ticks()), run.Steps())
		at = run.after(at, taken)
		start += dir.Ticks() * Tick(taken)
		if taken < run.Steps() {
			return Step{at, dir, start, run.first()}
		}
	}
	return Step{From: at, Dir: Still, Start: start}
}

// TileAt returns the tile that the walker is nearest to at a tick.
func (w *Walk) TileAt(tick Tick) world.Tile {
	step := w.At(tick)
	if 2*(tick-step.Start) >= step.Dir.Ticks() {
		return step.To()
	}
	return step.From
}

// Tiles lists every tile of the walk, both ends included.
func (w *Walk) Tiles() []world.Tile {
	tiles := []world.Tile{w.From}
	for _, run := range w.Runs {
		for range run.Steps() {
			tiles = append(tiles, run.after(tiles[len(tiles)-1], 1))
		}
	}
	return tiles
}
