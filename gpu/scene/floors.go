package scene

import "maschinenraum/engine/world"

// nudge makes a floor's corner look up its light half a cell away, so that the
// floor at the foot of a thin wall takes none from the wall's other side.
func nudge(dx, dy int) uint8 { return uint8(dx&3 | dy&3<<2) }

func floorPenOf(ground world.Ground) pen {
	style := edged(InkStructure).on(surfaceFloor)
	if ground.Tint != 0 {
		style.ink, style.shine = InkOf(ground.Tint), 1.0/unitStrength
	}
	if ground.Height != 0 { // so that levels can be told apart in looks without lines
		style.shade = 0.68
	}
	return style
}

// floored reports whether a tile has open floor, and no well or wall.
func (r *Room) floored(at world.Tile) bool {
	return r.terrainAt(at) == terrainOpen && !r.layout.Cell(at).Well
}

// drawFloorLine draws the floor of tiles from..to of one line, with runs of level floor merged.
func (r *Room) drawFloorLine(b *builder, from world.Tile, count int) {
	for x := 0; x < count; {
		at := from.Add(x, 0)
		ground := r.layout.Ground(at)
		run := 1
		switch {
		case r.terrainAt(at) == terrainWall:
			r.drawFloorUnderWall(b, at)
		case r.floored(at):
			for x+run < count && r.floored(at.Add(run, 0)) && r.layout.Ground(at.Add(run, 0)) == ground {
				run++
			}
			b.stand(Vec{float32(at.X), float32(at.Y), level(at.Floor, ground.Height)}, 0)
			b.quad(floorPenOf(ground), upward, Vec{}, Vec{float32(run), 0, 0}, Vec{float32(run), 1, 0}, Vec{0, 1, 0})
			for i := range run {
				r.drawLedges(b, at.Add(i, 0))
				if ground.Tint != 0 {
					r.drawPaintEdges(b, at.Add(i, 0), ground)
				}
			}
		}
		x += run
	}
}

// drawPaintEdges lines paint where it ends on level floor, since a dark face alone shows little of its colour.
func (r *Room) drawPaintEdges(b *builder, at world.Tile, ground world.Ground) {
	const inner = 0.44 // from the tile's middle, so that two colours' lines lie side by side
	ends := func(dx, dy int) bool {
		other := r.layout.Ground(at.Add(dx, dy))
		return r.floored(at.Add(dx, dy)) && other.Height == ground.Height && other.Tint != ground.Tint
	}
	style := edged(InkOf(ground.Tint)).glowing(0.55).weighing(0.85)
	style.flags = beamCurve | beamDetail
	b.stand(Vec{float32(at.X) + 0.5, float32(at.Y) + 0.5, level(at.Floor, ground.Height)}, 0)
	for _, side := range sides {
		if !ends(side[0], side[1]) {
			continue
		}
		var points [2]Vec
		for i, end := range [2]int{-1, 1} {
			dx, dy, reach := side[1]*end, -side[0]*end, float32(0.5)
			if ends(dx, dy) {
				reach = inner
			} else if !ends(dx+side[0], dy+side[1]) && r.floored(at.Add(dx+side[0], dy+side[1])) {
				reach = 1 - inner // round an inside corner
			}
			points[i] = Vec{float32(side[0])*inner + float32(dx)*reach, float32(side[1])*inner + float32(dy)*reach, 0.01}
		}
		b.line(style, points[0], points[1])
	}
}

// drawFloorUnderWall floors those quarters of a wall's tile that open floor adjoins.
func (r *Room) drawFloorUnderWall(b *builder, at world.Tile) {
	b.stand(Ground(r.layout, at), 0)
	open := func(dx, dy int) bool { return r.terrainAt(at.Add(dx, dy)) == terrainOpen }
	walled := func(dx, dy int) bool { return r.terrainAt(at.Add(dx, dy)) == terrainWall }
	runsX, runsY := walled(-1, 0) && walled(1, 0), walled(0, -1) && walled(0, 1)
	for _, side := range [2]int{-1, 1} {
		switch {
		case runsX && !runsY && open(0, side):
			r.patch(b, at, Vec{-0.5, 0, 0}, Vec{0.5, float32(side) / 2, 0}, 0, side)
		case runsY && !runsX && open(side, 0):
			r.patch(b, at, Vec{0, -0.5, 0}, Vec{float32(side) / 2, 0.5, 0}, side, 0)
		case runsY && !runsX:
			r.drawQuarters(b, at, [2][2]int{{side, -1}, {side, 1}})
		default:
			r.drawQuarters(b, at, [2][2]int{{-1, side}, {1, side}})
		}
	}
}

func (r *Room) drawQuarters(b *builder, at world.Tile, quarters [2][2]int) {
	for _, q := range quarters {
		around := r.terrainAt(at.Add(q[0], 0)) | r.terrainAt(at.Add(0, q[1])) | r.terrainAt(at.Add(q[0], q[1]))
		if around&terrainOpen != 0 || around&terrainVoid == 0 {
			r.patch(b, at, Vec{}, Vec{float32(q[0]) / 2, float32(q[1]) / 2, 0}, q[0], q[1])
		}
	}
}

// patch floors from a wall's middle outwards, nudging the corners at the wall by dx and dy.
// It takes the colour of the floor on that side.
func (r *Room) patch(b *builder, at world.Tile, inner, outer Vec, dx, dy int) {
	b.quad(floorPenOf(world.Ground{Tint: r.layout.Cell(at.Add(dx, dy)).Tint}), upward, inner, Vec{outer.X, inner.Y, 0}, outer, Vec{inner.X, outer.Y, 0})
	corners := b.mesh.Faces[len(b.mesh.Faces)-4:]
	corners[0].Rig.Extra = nudge(dx, dy)
	corners[1].Rig.Extra = nudge(0, dy)
	corners[2].Rig.Extra = nudge(dx, 0)
}

// drawLedges draws the steps between a tile and its neighbours. Each step
// belongs to its upper tile, unless that holds a wall.
func (r *Room) drawLedges(b *builder, at world.Tile) {
	height := r.layout.Cell(at).Height
	for _, side := range sides {
		beyond := at.Add(side[0], side[1])
		other := r.layout.Cell(beyond)
		other.Ground = other.Ground && !other.Well
		if other.Ground && (other.Height == height || other.Height > height && r.terrainAt(beyond) == terrainOpen) {
			continue
		}
		out := Vec{float32(side[0]), float32(side[1]), 0}
		edge := Vec{float32(at.X) + 0.5, float32(at.Y) + 0.5, level(at.Floor, height)}.Add(out.Scale(0.5))
		top, bottom := edge.Z, level(at.Floor, other.Height)
		lip := edged(InkFurniture).glowing(0.9)
		if !other.Ground {
			bottom, lip = min(top, level(at.Floor, 0))-footing, edged(InkStructure)
		}
		if bottom > top {
			top, bottom, out = bottom, top, out.Scale(-1)
		}
		base := bottom
		if !other.Ground {
			base = top
		}
		b.stand(Vec{edge.X, edge.Y, base}, 0)
		along := Vec{out.Y, -out.X, 0}.Scale(0.5)
		left, right := along.up(top-base), along.Scale(-1).up(top-base)
		riser := edged(InkStructure).on(surfaceWall)
		b.quad(riser, out, left, right, right.up(bottom-top), left.up(bottom-top))
		lip.flags, riser.flags = beamCurve, beamCurve
		for _, end := range [2]int{-1, 1} {
			// An upright edge stands where the step turns a corner.
			if next := r.layout.Cell(at.Add(side[1]*end, -side[0]*end)); !next.Ground || next.Well || next.Height < height {
				corner := Vec{float32(side[1] * end), float32(-side[0] * end), 0}.Scale(0.5)
				b.line(riser.glowing(0.6), corner.up(top-base), corner.up(bottom-base))
			}
		}
		b.line(riser.glowing(0.3), left.up(bottom-top), right.up(bottom-top))
		b.stand(Vec{edge.X, edge.Y, top}, 0) // level with its own floor, it has no reflection
		b.line(lip, along, along.Scale(-1))
	}
}
