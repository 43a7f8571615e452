package world

// SetMark lays the ground of one tile from a plan's character: '#' is wall,
// '.' floor, a space nothing, '1' to '9' raised and 'a' to 'd' sunk floor.
// It reports whether the character is one of those.
func (l *Layout) SetMark(t Tile, mark byte) bool {
	cell := Cell{Ground: true}
	switch {
	case mark == ' ':
		cell.Ground = false
	case mark == '#':
		cell.Thing = planWallID(t)
	case mark >= '1' && mark <= '9':
		cell.Height = int8(mark - '0')
	case mark >= 'a' && mark <= 'd':
		cell.Height = -int8(mark-'a') - 1
	case mark != '.':
		return false
	}
	*l.cell(t) = cell
	return true
}

// SetTint colours a tile's ground, and reports whether there is such ground and such a colour.
func (l *Layout) SetTint(t Tile, tint Colour) bool {
	if tint >= ColourCount || tint != 0 && !l.Cell(t).Ground {
		return false
	}
	if l.Contains(t) {
		l.cell(t).Tint = tint
	}
	return true
}

// Mark returns the character that stands for a tile in a plan.
func (l *Layout) Mark(t Tile) byte {
	cell := l.Cell(t)
	switch {
	case !cell.Ground:
		return ' '
	case cell.Thing.IsPlanWall():
		return '#'
	case cell.Height > 0:
		return '0' + byte(cell.Height)
	case cell.Height < 0:
		return 'a' + byte(-cell.Height-1)
	}
	return '.'
}

// TileCount returns the number of tiles within the bounds, on all floors.
func (l *Layout) TileCount() int {
	return len(l.cells)
}

// Index returns the number of a tile that lies within the bounds. It is the reverse of TileAt.
func (l *Layout) Index(t Tile) int { return (t.Floor*l.Depth+t.Y)*l.Width + t.X }

// TileAt returns the tile with this index, counting along lines, then down
// them, then up through the floors.
func (l *Layout) TileAt(index int) Tile {
	line := index / l.Width
	return Tile{X: index % l.Width, Y: line % l.Depth, Floor: line / l.Depth}
}
