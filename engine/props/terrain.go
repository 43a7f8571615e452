package props

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/world"
)

// Heights, in tiles.
const (
	quarter = fix.One / world.QuartersPerTile
	storey  = world.StoreyQuarters * quarter
	slab    = quarter   // the thickness of an upper floor
	seatTop = 42 * cent // seats do not block people, but they do block props

	// kerb is the highest edge that a body gets over. It is lower than the lowest
	// ledge, and higher than stairs rise in one tick at top speed.
	kerb = 22 * cent

	sky   = 1000 * fix.One
	abyss = -6 * fix.One // what falls this low is lost

	// stairSlope is the rise of stairs over their length.
	stairSlope = storey / world.StairTiles
)

// column is the free space at one point of the plan, around some height.
type column struct {
	top      fix.Num // of what is underneath, or in the way
	ceiling  fix.Num
	floor    int
	downhill fix.Vec // on stairs, of length one
	slim     bool    // what stands here is drawn well within its tile
	raised   bool    // top is that of furniture
}

// columnAt finds the space around a body of some height whose lowest point is at.
func columnAt(layout *world.Layout, at fix.Vec, height fix.Num) column {
	c := column{top: abyss - sky, ceiling: sky}
	for floor := layout.Floors - 1; floor >= 0; floor-- {
		cell := layout.Cell(tileAt(at, floor))
		if !cell.Ground && !cell.Well {
			continue
		}
		var thing world.Object
		if cell.Thing != 0 {
			thing, _ = layout.Object(cell.Thing)
		}
		if cell.Well && thing.Kind.Is(world.Climbs) {
			continue
		}
		base := fix.Num(floor) * storey
		ground := base + fix.Num(cell.Height)*quarter
		if underside := min(base, ground) - slab; floor > 0 && at.Z+height <= underside {
			c.ceiling = underside
			continue
		}
		c.top, c.floor = ground, floor
		if cell.Thing != 0 {
			c.furnish(&thing, cell.Rise, at)
		}
		break
	}
	return c
}

// furnish raises the column by what stands on its ground.
func (c *column) furnish(thing *world.Object, rise int8, at fix.Vec) {
	info := thing.Kind.Info()
	c.slim = info.Traits&(world.InWall|world.Seat) != 0
	switch top := fix.Ratio(info.Top, 100); {
	case thing.Open:
	case info.Traits&world.Climbs != 0:
		dx, dy := thing.Facing()
		c.downhill = fix.Vec{X: fix.Int(-dx), Y: fix.Int(-dy)}
		fromMiddle := at.Sub(centre(tileAt(at, 0)))
		c.top += fix.Num(rise)*quarter - fromMiddle.Dot(c.downhill).Mul(stairSlope)
	case info.Traits&world.Seat != 0:
		c.top, c.raised = c.top+seatTop, true
	case info.Traits&(world.Blocks|world.InWall) == 0:
	case top >= storey:
		c.top = sky // nothing may come to lie on a wall
	default:
		c.top, c.raised = c.top+top, true
	}
}

// stops reports whether a body at height z finds no room in the column.
func (c *column) stops(z, height fix.Num) bool {
	return c.top > z+kerb || c.top+height > c.ceiling
}

func (c *column) sloped() bool { return c.downhill != fix.Vec{} }

// normal returns the direction straight out of the surface.
func (c *column) normal() fix.Vec {
	up := fix.Vec{Z: fix.One}
	if !c.sloped() {
		return up
	}
	return up.Add(c.downhill.Scale(stairSlope)).Sized(fix.One)
}

// blocked reports whether a body that is going along an axis cannot be at a
// point. Its middle never enters a tile that stops it, and it goes less than a
// tile at a time and one axis at a time, so it cannot pass a wall or a corner.
func blocked(layout *world.Layout, m *material, at, way fix.Vec) bool {
	if c := columnAt(layout, at, m.height()); c.stops(at.Z, m.height()) {
		return true
	}
	// Furniture nearly fills its tile, so the body's side meets it first.
	side := at.Add(way.Scale(m.radius * 3 / 4))
	if tileAt(side, 0) == tileAt(at, 0) {
		return false
	}
	c := columnAt(layout, side, m.height())
	return !c.slim && c.stops(at.Z, m.height())
}

func tileAt(at fix.Vec, floor int) world.Tile {
	return world.Tile{X: at.X.Floor(), Y: at.Y.Floor(), Floor: floor}
}

func centre(t world.Tile) fix.Vec {
	return fix.Vec{X: fix.Int(t.X) + fix.Half, Y: fix.Int(t.Y) + fix.Half}
}

// middle returns where someone stands on a tile.
func middle(layout *world.Layout, t world.Tile) fix.Vec {
	at := centre(t)
	at.Z = fix.Num(layout.Surface(t)) * quarter
	return at
}

func (b *Body) column(layout *world.Layout) column {
	return columnAt(layout, b.At, b.material().height())
}
