package scene

import (
	"math"

	"maschinenraum/engine/world"
)

// Hit is what lies under a pixel.
type Hit struct {
	Tile   world.Tile
	Ground bool     // whether Tile is set
	Object world.ID // or 0
}

// Pick finds the ground under a pixel, and the nearest object before it that
// is wanted. Walls that have dropped for someone at focus are as low as they look.
func (r *Room) Pick(lens *Lens, x, y float32, focus Vec, wanted func(world.Object) bool) Hit {
	const stride = 0.02 // of height; about a pixel
	var hit Hit
	for z := r.Bounds.Max.Z; z >= r.Bounds.Min.Z-stride; z -= stride {
		p := lens.At(x, y, z)
		at := world.Tile{X: int(math.Floor(float64(p.X))), Y: int(math.Floor(float64(p.Y))), Floor: r.floor}
		cell := r.layout.Cell(at)
		if !cell.Ground {
			continue
		}
		if z <= level(cell.Height) {
			hit.Tile, hit.Ground = at, true
			if top, exists := r.layout.Top(at); exists && hit.Object == 0 && wanted(top) {
				hit.Object = top.ID
			}
			break
		}
		if hit.Object != 0 || cell.Thing == 0 {
			continue
		}
		if o, _ := r.layout.Object(cell.Thing); wanted(o) && r.encloses(o, p, lens, focus) {
			hit.Object = o.ID
		}
	}
	return hit
}

func (r *Room) encloses(o world.Object, p Vec, lens *Lens, focus Vec) bool {
	const margin = 0.16 // between a tile's edge and the thing on it
	offset := p.Sub(r.Foot(o))
	width, depth := o.Size()
	halfX, halfY := float32(width)/2-margin, float32(depth)/2-margin
	height := modelOf(o.Kind).height
	if o.Kind.Is(world.InWall) {
		if !o.Kind.Is(world.Opens) {
			height = r.wallHeight(o.At)
		}
		height = mix(height, stubHeight, dropped(p, focus, lens))
		inX := r.terrainAt(o.At.Add(1, 0)) == terrainWall || r.terrainAt(o.At.Add(-1, 0)) == terrainWall
		inY := r.terrainAt(o.At.Add(0, 1)) == terrainWall || r.terrainAt(o.At.Add(0, -1)) == terrainWall
		switch {
		case inX && !inY:
			halfX, halfY = 0.5, margin
		case inY && !inX:
			halfX, halfY = margin, 0.5
		}
	}
	return abs(offset.X) <= halfX && abs(offset.Y) <= halfY && offset.Z <= height
}

// dropped is how far a wall at p has sunk, from 0 to 1. It is the twin of the
// function of that name in world.wgsl.
func dropped(p, focus Vec, lens *Lens) float32 {
	offset := p.Sub(focus)
	ahead := offset.Dot(Vec{-lens.Right.Y, lens.Right.X, 0})
	aside := abs(offset.Dot(lens.Right))
	return ramp(0, 0.7, ahead) * (1 - ramp(4.5, 6, ahead)) * (1 - ramp(1.8, 4.6, aside))
}

func ramp(from, to, x float32) float32 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
