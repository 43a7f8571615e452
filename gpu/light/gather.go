package light

import (
	"math"
	"slices"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

// cellSum is one cell's light in each slab.
type cellSum [Slabs]RGB

func resized[T any](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}

// gather adds up the direct light of a range, and packs it into the patch.
func (v *Volume) gather(r Rect) {
	width := r.X1 - r.X0
	columns := width * (r.Y1 - r.Y0)
	v.sums = resized(v.sums, columns*v.Layers)
	for _, lights := range v.lights {
		for _, l := range lights {
			lit := v.reach(l).Within(r)
			for y := lit.Y0; y < lit.Y1; y++ {
				for x := lit.X0; x < lit.X1; x++ {
					column := ((y-r.Y0)*width + x - r.X0) * v.Layers
					v.shine(l, x, y, v.sums[column:column+v.Layers])
				}
			}
		}
	}
	v.patch.Light = resized(v.patch.Light, columns*v.Layers*Slabs)
	const one = 0x3c00 // nothing occludes until the GI pass says so
	for i := range v.sums {
		column, layer := i/v.Layers, i%v.Layers
		for slab, rgb := range &v.sums[i] {
			v.patch.Light[(slab*v.Layers+layer)*columns+column] = [4]uint16{half(rgb[0]), half(rgb[1]), half(rgb[2]), one}
		}
	}
}

// shine adds one light to one column of cells.
func (v *Volume) shine(l scene.Light, x, y int, column []cellSum) {
	size := 1 / float32(v.CellsPerTile)
	dx, dy := l.At.X-(float32(x)+0.5)*size, l.At.Y-(float32(y)+0.5)*size
	flatSquared, radiusSquared := dx*dx+dy*dy, l.Radius*l.Radius
	if flatSquared >= radiusSquared {
		return
	}
	visible := v.visibility(l, x, y)
	if visible == 0 {
		return
	}
	colour := v.palette.Light[l.Ink]
	for layer := range column {
		dz := l.At.Z - v.Base - (float32(layer)+0.5)*LayerHeight
		squared := flatSquared + dz*dz
		window := max(0, 1-squared/radiusSquared)
		amount := visible * l.Power * window * window / (1 + 0.6*squared)
		// A light has some size, so close by it comes from all round.
		toward := amount / float32(math.Sqrt(float64(squared+0.1)))
		sum := &column[layer]
		for c, part := range colour {
			sum[0][c] += part * amount
			sum[1][c] += part * toward * dx
			sum[2][c] += part * toward * dy
			sum[3][c] += part * toward * dz
		}
	}
}

// visibility is the part of a column that sees a light, by the rule of sight.
// Two points are tried, which softens the steps of a shadow's edge.
func (v *Volume) visibility(l scene.Light, x, y int) float32 {
	layout, floor := v.room.Layout(), v.room.Floor()
	size := world.SpotsPerTile / v.CellsPerTile
	at := world.Spot{X: x*size + size/2, Y: y*size + size/2}
	at, open := v.outOfWall(at, x, y)
	if !open {
		return 0
	}
	from := world.Spot{X: max(0, int(l.At.X*world.SpotsPerTile)), Y: max(0, int(l.At.Y*world.SpotsPerTile))}
	if layout.Opaque(world.Tile{X: from.X / world.SpotsPerTile, Y: from.Y / world.SpotsPerTile, Floor: floor}) {
		return 0
	}
	// The two points lie across the line of sight.
	dx, dy := size/4, size/4
	if (at.X > from.X) == (at.Y > from.Y) {
		dy = -dy
	}
	var visible float32
	if layout.Sees(floor, from, world.Spot{X: at.X + dx, Y: at.Y + dy}) {
		visible += 0.5
	}
	if layout.Sees(floor, from, world.Spot{X: at.X - dx, Y: at.Y - dy}) {
		visible += 0.5
	}
	return visible
}

// outOfWall moves a cell in a wall's tile into the open on its own side, since
// a wall fills its tile for sight but is drawn thin.
func (v *Volume) outOfWall(at world.Spot, x, y int) (world.Spot, bool) {
	tile := world.Tile{X: x / v.CellsPerTile, Y: y / v.CellsPerTile, Floor: v.room.Floor()}
	layout := v.room.Layout()
	if !layout.Opaque(tile) {
		return at, true
	}
	if v.CellsPerTile == 1 {
		return at, false
	}
	sideX, sideY := x%2*2-1, y%2*2-1
	for _, step := range [3][2]int{{sideX, 0}, {0, sideY}, {sideX, sideY}} {
		if beside := tile.Add(step[0], step[1]); layout.Contains(beside) && !layout.Opaque(beside) {
			return world.Spot{X: at.X + step[0]*world.SpotsPerTile/2, Y: at.Y + step[1]*world.SpotsPerTile/2}, true
		}
	}
	return at, false
}

// fillMatter says what the GI pass's rays meet in each cell.
func (v *Volume) fillMatter(r Rect) {
	width := r.X1 - r.X0
	columns := width * (r.Y1 - r.Y0)
	v.patch.Matter = resized(v.patch.Matter, columns*v.Layers*MatterSlabs)
	for column := range columns {
		tile := world.Tile{X: (r.X0 + column%width) / v.CellsPerTile, Y: (r.Y0 + column/width) / v.CellsPerTile, Floor: v.room.Floor()}
		ground, matter := scene.Ground(v.room.Layout(), tile).Z, v.room.MatterAt(tile)
		for layer := range v.Layers {
			switch middle := v.Base + (float32(layer)+0.5)*LayerHeight; {
			case middle < ground:
				v.patch.Matter[layer*columns+column] = bytes(v.palette.Floor, 1)
			case middle < matter.Top:
				v.patch.Matter[layer*columns+column] = bytes(v.palette.Surface[matter.Ink], matter.Opacity)
			}
		}
	}
	emitted := v.patch.Matter[v.Layers*columns:]
	for _, lights := range v.lights {
		for _, l := range lights {
			x, y := int(l.At.X*float32(v.CellsPerTile)), int(l.At.Y*float32(v.CellsPerTile))
			layer := min(max(int((l.At.Z-v.Base)/LayerHeight), 0), v.Layers-1)
			if x >= r.X0 && x < r.X1 && y >= r.Y0 && y < r.Y1 {
				emitted[layer*columns+(y-r.Y0)*width+x-r.X0] = bytes(v.palette.Light[l.Ink], l.Power/4)
			}
		}
	}
}

func bytes(rgb RGB, alpha float32) [4]uint8 {
	scale := func(x float32) uint8 { return uint8(min(x, 1)*255 + 0.5) }
	return [4]uint8{scale(rgb[0]), scale(rgb[1]), scale(rgb[2]), scale(alpha)}
}

// half converts to a 16-bit float. Values too small for it become zero.
func half(x float32) uint16 {
	const largest, bias = 0x7bff, (127 - 15) << 10
	bits := math.Float32bits(x)
	sign := uint16(bits >> 16 & 0x8000)
	magnitude := int32((bits&0x7fffffff+0x1000)>>13) - bias
	if magnitude < 1<<10 {
		return 0
	}
	return sign | uint16(min(magnitude, largest))
}
