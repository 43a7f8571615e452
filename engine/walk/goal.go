package walk

import "maschinenraum/engine/world"

// Goal is where a walk should end: on any tile of a rectangle, or squarely beside it.
type Goal struct {
	Tile   world.Tile // the rectangle's least corner
	More   [2]int     // tiles along x and y, beyond that one
	Beside bool
}

func spanning(a, b world.Tile) Goal {
	area := world.Spanning(a, b)
	return Goal{Tile: area.Min, More: [2]int{area.Max.X - area.Min.X, area.Max.Y - area.Min.Y}}
}

func (goal Goal) area() world.Area {
	return world.Area{Min: goal.Tile, Max: goal.Tile.Add(goal.More[0], goal.More[1])}
}

// Approach returns where someone on a floor goes in order to use an object.
// Using stairs is walking to their other end.
func Approach(o world.Object, floor int) Goal {
	size := o.Kind.Info().Size
	switch {
	case o.Kind.Is(world.Seat | world.Leads):
		return Goal{Tile: o.At}
	case o.Kind.Is(world.Shaft):
		floor = max(floor, o.At.Floor)
		return spanning(o.Part(0, size[1], floor), o.Part(size[0]-1, size[1], floor))
	case o.Kind.Is(world.Climbs) && floor > o.At.Floor:
		return Goal{Tile: o.Part(0, -1, o.At.Floor)}
	case o.Kind.Is(world.Climbs):
		return Goal{Tile: o.Part(0, size[1], o.At.Floor+1)}
	}
	width, depth := o.Size()
	return Goal{Tile: o.At, More: [2]int{width - 1, depth - 1}, Beside: true}
}

func (goal Goal) metAt(g *Grid, t world.Tile) bool {
	area := goal.area()
	nearest := world.Tile{X: min(max(t.X, area.Min.X), area.Max.X), Y: min(max(t.Y, area.Min.Y), area.Max.Y), Floor: area.Min.Floor}
	if !goal.Beside {
		return t == nearest
	}
	dx, dy := t.X-nearest.X, t.Y-nearest.Y
	return dx*dx+dy*dy == 1 && t.Floor == nearest.Floor && g.Level(t, nearest)
}

// hopeless spares a search of the whole room for a goal that nobody could stand on.
func (goal Goal) hopeless(layout *world.Layout) bool {
	area := goal.area()
	for i := range area.Count() {
		if t := area.Tile(i); layout.Walkable(t) || goal.Beside && layout.Cell(t).Ground {
			return false
		}
	}
	return true
}
