package scene

import (
	"math"

	"maschinenraum/engine/world"
)

// Hit is what lies under a pixel.
type Hit struct {
	Tile   world.Tile // where there is no ground, the one at the level of the floor in view
	Ground bool
	Object world.ID // or 0
}

// Pick finds the ground under a pixel, and the nearest object before it that
// is wanted, on the floor in view or through a gap in it.
func (r *Room) Pick(lens *Lens, x, y float32, focus Vec, wanted func(world.Object) bool) Hit {
	for floor := r.floor; r.ShowsFloor(floor) && floor >= 0; floor-- {
		if hit := r.PickOn(floor, lens, x, y, focus, wanted); hit.Ground || hit.Object != 0 {
			return hit
		}
	}
	return Hit{}
}

// PickOn is Pick for one floor. Walls that have dropped for someone at focus are as low as they look.
func (r *Room) PickOn(floor int, lens *Lens, x, y float32, focus Vec, wanted func(world.Object) bool) Hit {
	const stride = 0.02 // of height; about a pixel
	under := func(z float32) (Vec, world.Tile) {
		p := lens.At(x, y, z)
		return p, world.Tile{X: int(math.Floor(float64(p.X))), Y: int(math.Floor(float64(p.Y))), Floor: floor}
	}
	var hit Hit
	_, hit.Tile = under(level(floor, 0))
	top := level(floor+1, 0)
	if floor == r.floor {
		top = max(top, r.Bounds.Max.Z)
	}
	for z := top; z >= level(floor, world.LowestHeight)-stride; z -= stride {
		p, at := under(z)
		cell := r.layout.Cell(at)
		if cell.Ground && !cell.Well && z <= Ground(r.layout, at).Z {
			if z < min(level(floor, cell.Height), level(floor, 0))-footing && !r.layout.Cell(at.Add(1, 1)).Ground {
				continue // beneath the floor's edge
			}
			hit.Tile, hit.Ground = at, true
			if top, exists := r.layout.Top(at); exists && hit.Object == 0 && wanted(top) {
				hit.Object = top.ID
			}
			break
		}
		if hit.Object != 0 || cell.Thing == 0 || z < level(floor, cell.Height)-stride {
			continue
		}
		if o, _ := r.layout.Object(cell.Thing); wanted(o) && r.encloses(onFloor(o, floor), p, lens, focus) {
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
	if o.Kind.Is(world.Climbs) { // its steps are ground, and this is its well
		return offset.Z >= StoreyHeight-0.05 && offset.Z <= StoreyHeight && o.At.Floor < r.floor
	}
	if o.Kind.Is(world.InWall) {
		if !o.Kind.Is(world.Opens | world.Leads) {
			height = r.wallHeight(o.At)
		}
		if !o.Kind.Is(world.Leads) {
			height = mix(height, stubHeight, dropped(p, focus, lens))
		}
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
	return ramp(-0.9, 0, min(offset.X, offset.Y)) * ramp(0, 0.7, ahead) * (1 - ramp(4.5, 6, ahead)) * (1 - ramp(1.8, 4.6, aside))
}

func ramp(from, to, x float32) float32 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
