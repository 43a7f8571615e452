package scene

import "maschinenraum/engine/world"

// transitModels is the ways to another floor or room.
var transitModels = map[string]model{
	"stairs":      {ink: InkFurniture, height: StoreyHeight, draw: drawStairs},
	"lift":        {ink: InkAccent, height: shaftHeight, draw: drawLiftShaft, move: drawLiftCabin},
	"paternoster": {ink: inkWarm, height: shaftHeight, draw: drawPaternosterShaft, move: drawPaternosterCabins},
	"doorway":     {ink: InkAccent, height: doorHeight, draw: drawWayOut},
}

func drawStairs(b *builder, p piece) {
	const steps, going, rise = 2 * world.StairTiles, 0.5, StoreyHeight / (2 * world.StairTiles)
	const foot, rail = -world.StairTiles / 2, 0.8
	style, origin := edged(p.ink), b.origin
	var open [2]bool
	edges := [2]float32{-0.5, 0.5}
	for i, right := range [2]int{-1, 1} {
		other, exists := p.room.layout.Top(p.Part(right, 0, p.At.Floor))
		if open[i] = !exists || other.Kind != p.Kind || other.Rot != p.Rot || other.Part(0, 0, p.At.Floor) != p.Part(right, 0, p.At.Floor); open[i] {
			edges[i] *= 0.92
		}
	}
	for step := range steps {
		// Each step is its own ground, so that the flight fades evenly from one floor to the next.
		y := foot + float32(step)*going
		b.stand(origin.up(float32(step)*rise), p.Rot)
		b.rig.Drop = dropAloft
		const tread = rise / 2
		left, right := Vec{edges[0], y, tread}, Vec{edges[1], y, tread}
		ahead := Vec{0, going, 0}
		b.quad(style.shaded(1.1), upward, left, right, right.Add(ahead), left.Add(ahead))
		b.quad(style.shaded(0.6).on(surfaceSheet), Vec{0, -1, 0}, left, right, right.up(-min(rise, tread+float32(step))), left.up(-min(rise, tread+float32(step))))
		b.line(tube(p.ink, 1.3, 1), left, right)
		for i, corner := range [2]Vec{left, right} {
			if !open[i] {
				continue
			}
			under := corner.up(-min(0.4, tread+float32(step)*rise))
			beyond := corner.Add(ahead).up(-min(0.4-rise, tread+float32(step)*rise))
			b.quad(style.shaded(0.7).on(surfaceSheet), Vec{1, 0, 0}, corner, corner.Add(ahead), beyond, under)
			b.path(style.glowing(0.6), corner.up(-tread), corner, corner.Add(ahead), corner.Add(ahead).up(tread))
			b.line(style.glowing(0.5), under, beyond)
			post := corner.Add(ahead.Scale(0.5))
			if step < steps-1 {
				b.line(tube(InkAccent, 1.6, 1.1), post.up(rail), post.Add(ahead).up(rail+rise))
			}
			if step%3 == 0 || step == steps-1 {
				b.rod(style.glowing(0.5), post, post.up(rail), 0.018)
			}
		}
	}
	b.stand(origin, p.Rot)
	for i, x := range edges {
		if open[i] {
			b.rod(edged(InkStructure).glowing(0.6), Vec{x, 0.5, 0}, Vec{x, 0.5, 1.5}, 0.04)
			b.rod(edged(InkStructure).glowing(0.6), Vec{x, 2.9, 0}, Vec{x, 2.9, 2.7}, 0.04)
		}
	}
	b.light(Vec{0, -2, 1.3}, p.ink, 0.9, 3.5)
	b.light(Vec{0, 1, 2.6}, p.ink, 0.9, 3.5)
	b.shadow(Vec{}, 0.7, 3.2, 0.5)
}

// drawWayOut draws a door to another room: an open frame with a veil of light, and where it leads.
func drawWayOut(b *builder, p piece) {
	drawDoorway(b, p)
	if p.To == "" {
		return
	}
	b.rig.Drop = dropNever
	b.pane(edged(p.ink).shining(2.5), Vec{0, 1, 0}, Vec{-doorHalf, 0, 0}, Vec{doorHalf, 0, 0}, Vec{doorHalf, 0, doorHeight}, Vec{-doorHalf, 0, doorHeight})
	b.path(tube(p.ink, 3, 1.5), Vec{-doorHalf, 0.11, 0}, Vec{-doorHalf, 0.11, doorHeight}, Vec{doorHalf, 0.11, doorHeight}, Vec{doorHalf, 0.11, 0})
	dx, dy, open := p.room.layout.Inward(p.Object)
	if !open {
		return
	}
	// Chevrons on the floor point out through it.
	b.stand(b.origin, 0)
	in, across := Vec{float32(dx), float32(dy), 0}, Vec{float32(dy), float32(dx), 0}.Scale(0.22)
	for i := range 3 {
		tip := in.Scale(0.3 + 0.28*float32(i)).up(0.03)
		back := tip.Add(in.Scale(0.2))
		b.path(tube(p.ink, 1.8-0.55*float32(i), 1.1), back.Add(across), tip, back.Sub(across))
	}
	b.light(in.Scale(0.7).up(1), p.ink, 1.5, 3.5)
}

// DrawSeam adds the wall of the next room, as faint lines a tile beyond one of
// this room's doors, as far as the two walls run side by side.
func (r *Room) DrawSeam(mesh *Mesh, door world.Object, title string, first int, kinds []world.Kind) {
	dx, dy, open := r.layout.Inward(door)
	if !open || !r.ShowsFloor(door.At.Floor) || r.layout.Cell(door.At.Add(-dx, -dy)).Ground {
		return
	}
	b := &builder{mesh: mesh}
	b.stand(r.Foot(door).Sub(Vec{float32(dx), float32(dy), 0}), 0)
	way := alongX
	if dx != 0 {
		way = alongY
	}
	sense := r.faceAlong(b, way)
	shared := func(along int) bool {
		return along >= first && along < first+len(kinds) && r.terrainAt(door.At.Add(along*way.dx, along*way.dy)) == terrainWall
	}
	from, to := 0, 0
	for shared(from - 1) {
		from--
	}
	for shared(to + 1) {
		to++
	}

	const letter = 0.3
	height, sill, head := float32(backWallHeight), float32(0.5), float32(backWallHeight-0.25)
	name, upright := Vec{-textWidth(title) * letter / 2, 0, height + 0.15}, Vec{0, 0, letter}
	// At the front it is as low as our own wall, and its name lies on the ground, so that neither covers this room.
	if dx*r.side.X+dy*r.side.Y < 0 {
		height, sill, head = stubHeight, stubHeight, 1
		name.Y, name.Z, upright = 0.8, 0, Vec{0, -1.5 * letter, 0}
	}
	faint := edged(InkStructure).glowing(0.3).weighing(0.8)
	faint.flags = beamCurve
	left, right := sense*(float32(from)-0.5), sense*(float32(to)+0.5)
	b.loop(faint, Vec{left, 0, 0}, Vec{left, 0, height}, Vec{right, 0, height}, Vec{right, 0, 0})
	for along := from; along <= to && shared(along); along++ {
		switch x, kind := sense*float32(along), kinds[along-first]; {
		case kind.Is(world.Opens | world.Leads):
			b.path(edged(InkAccent).glowing(0.5), Vec{x - doorHalf, 0, 0}, Vec{x - doorHalf, 0, doorHeight}, Vec{x + doorHalf, 0, doorHeight}, Vec{x + doorHalf, 0, 0})
		case !kind.Is(world.Opaque):
			b.loop(faint, Vec{x - 0.42, 0, sill}, Vec{x - 0.42, 0, head}, Vec{x + 0.42, 0, head}, Vec{x + 0.42, 0, sill})
		}
	}
	b.write(tube(InkAccent, 1.2, 1), title, name, Vec{letter, 0, 0}, upright)
}
