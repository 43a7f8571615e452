package world

// Spot is a point on a floor, in SpotsPerTile parts of a tile.
type Spot struct {
	X, Y int
}

// SpotsPerTile is how finely a Spot divides a tile.
const SpotsPerTile = 64

// Centre returns the spot in the middle of a tile.
func (t Tile) Centre() Spot {
	return Spot{t.X*SpotsPerTile + SpotsPerTile/2, t.Y*SpotsPerTile + SpotsPerTile/2}
}

// Sees is the one rule for sight and light: a straight line between two spots
// is clear unless it crosses an opaque tile. The tiles at its ends do not
// count, and a line through a corner is stopped only by both tiles beside it.
func (l *Layout) Sees(floor int, from, to Spot) bool {
	at := Tile{from.X / SpotsPerTile, from.Y / SpotsPerTile, floor}
	end := Tile{to.X / SpotsPerTile, to.Y / SpotsPerTile, floor}
	stepX, spanX, nextX := crossings(from.X, to.X)
	stepY, spanY, nextY := crossings(from.Y, to.Y)
	for at != end {
		// Cross-multiplied, this compares when the line meets each next border.
		lead := nextX*spanY - nextY*spanX
		alongX := at.X != end.X && (lead <= 0 || at.Y == end.Y)
		alongY := at.Y != end.Y && (lead >= 0 || at.X == end.X)
		if alongX && alongY && l.Opaque(at.Add(stepX, 0)) && l.Opaque(at.Add(0, stepY)) {
			return false
		}
		if alongX {
			at.X += stepX
			nextX += SpotsPerTile
		}
		if alongY {
			at.Y += stepY
			nextY += SpotsPerTile
		}
		if at != end && l.Opaque(at) {
			return false
		}
	}
	return true
}

// Opaque reports whether a tile stops sight and light just now.
func (l *Layout) Opaque(t Tile) bool {
	return l.Traits(t)&Opaque != 0
}

// crossings gives, for one axis, the way to go, how far, and the distance to
// the first tile border.
func crossings(from, to int) (step, span, first int) {
	if to >= from {
		return 1, to - from, SpotsPerTile - from%SpotsPerTile
	}
	return -1, from - to, from % SpotsPerTile
}
