package walk

import (
	"slices"

	"maschinenraum/engine/world"
)

// longestSteer is how many steps a held key plans ahead.
const longestSteer = 32

// ErrNoWay is the answer to a goal that cannot be reached.
const ErrNoWay world.Refusal = "There is no way there."

// Goal is where a walk should end: on a tile, or squarely beside it.
type Goal struct {
	Tile   world.Tile
	Beside bool
}

// Approach returns where to go in order to use an object.
func Approach(o world.Object) Goal {
	return Goal{Tile: o.At, Beside: !o.Kind.Is(world.Seat)}
}

func (goal Goal) metAt(g *Grid, t world.Tile) bool {
	if !goal.Beside {
		return t == goal.Tile
	}
	dx, dy := t.X-goal.Tile.X, t.Y-goal.Tile.Y
	return dx*dx+dy*dy == 1 && g.level(t, goal.Tile)
}

// Planner makes walks over a grid. Each result is valid until the next call.
type Planner struct {
	grid     *Grid
	searcher searcher
	planned  Walk
	trail    []Dir
	visited  int
}

// NewPlanner returns a planner for a grid.
func NewPlanner(grid *Grid) *Planner {
	return &Planner{grid: grid}
}

// Visited returns how many tiles the last plan looked at.
func (p *Planner) Visited() int { return p.visited }

// branch starts a new walk with the rest of the step under way, since nobody
// turns between tiles. It returns the tile where that step ends.
func (p *Planner) branch(current *Walk, now Tick) world.Tile {
	step := current.At(now)
	p.visited = 0
	p.planned = Walk{From: step.From, Start: now, Runs: p.planned.Runs[:0]}
	if step.Dir == Still {
		return step.From
	}
	p.planned.Start = step.Start
	p.planned.push(step.Dir)
	return step.To()
}

// To plans the shortest way to a goal for someone who is on the current walk.
func (p *Planner) To(current *Walk, now Tick, goal Goal) (*Walk, error) {
	from := p.branch(current, now)
	if goal.metAt(p.grid, from) && from.Floor == goal.Tile.Floor {
		return &p.planned, nil
	}
	layout := p.grid.layout
	if !layout.Contains(from) || !layout.Cell(goal.Tile).Ground || from.Floor != goal.Tile.Floor {
		return nil, ErrNoWay
	}
	if !goal.Beside && !p.grid.Walkable(goal.Tile) {
		return nil, ErrNoWay
	}
	index, visited := p.searcher.search(p.grid, from, goal)
	p.visited = visited
	if index < 0 {
		return nil, ErrNoWay
	}
	p.trail = p.trail[:0]
	for came := p.searcher.nodes[index].came; came != Still; came = p.searcher.nodes[index].came {
		p.trail = append(p.trail, came)
		index -= p.grid.offsets[came]
	}
	for _, d := range slices.Backward(p.trail) {
		p.planned.push(d)
	}
	return &p.planned, nil
}

// Steer plans what holding a direction does: on until blocked, sliding along
// walls and turning into gaps. Still stops at the end of the step under way.
func (p *Planner) Steer(current *Walk, now Tick, held Dir) *Walk {
	at := p.branch(current, now)
	if held >= Still {
		return &p.planned
	}
	last := current.At(now).Dir
	for range longestSteer {
		last = p.slide(at, held, last)
		if last == Still {
			break
		}
		p.planned.push(last)
		at = last.from(at, 1)
	}
	return &p.planned
}

func (p *Planner) slide(at world.Tile, held, last Dir) Dir {
	if p.grid.open(at, held) {
		return held
	}
	if !held.diagonal() {
		return Still
	}
	first, second := held-1, (held+1)%8
	if first == last {
		first, second = second, first
	}
	switch {
	case p.grid.open(at, first):
		return first
	case p.grid.open(at, second):
		return second
	}
	return Still
}

// Nearest returns the closest walkable tile that accept takes, among those that
// can be reached from a tile. With throughDoors, shut doors count as open.
func (p *Planner) Nearest(from world.Tile, throughDoors bool, accept func(world.Tile) bool) (world.Tile, bool) {
	s, g := &p.searcher, p.grid
	s.begin(g)
	s.queue = append(s.queue, lead{index: g.index(from)})
	s.nodes[g.index(from)].generation = s.generation
	for next := 0; next < len(s.queue) && next < MaxSearchTiles; next++ {
		at := g.layout.TileAt(int(s.queue[next].index))
		if g.Walkable(at) && accept(at) {
			return at, true
		}
		for d := Dir(0); d < Still; d += 2 {
			to := d.from(at, 1)
			passes := g.open(at, d) || throughDoors && g.layout.Traits(to)&world.Opens != 0 && g.level(at, to)
			if passes && s.nodes[g.index(to)].generation != s.generation {
				s.nodes[g.index(to)].generation = s.generation
				s.queue = append(s.queue, lead{index: g.index(to)})
			}
		}
	}
	return from, false
}
