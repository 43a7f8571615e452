package scene

import (
	"cmp"

	"maschinenraum/engine/world"
)

const (
	wallHalf = 0.07 // half a wall's thickness
	postHalf = 0.12

	backWallHeight  = 2.8
	innerWallHeight = 2.1
	stubHeight      = 0.3 // of walls at the front, and of those that have dropped
	footing         = 0.4 // how far the building reaches below its floor

	doorHeight = 1.7
	doorHalf   = 0.4
)

// axis is the way a wall runs: along x or along y.
type axis struct{ dx, dy int }

var (
	alongX = axis{1, 0}
	alongY = axis{0, 1}
)

// span is the stretch of wall between two neighbouring tiles.
type span struct {
	height float32 // 0 where there is none
	front  bool    // nothing lies between it and the camera
}

// spanBetween classes a stretch by what lies before and behind it: outer walls
// at the front stay low, so that the room is seen as a model is.
func (r *Room) spanBetween(a, b world.Tile) span {
	if r.terrainAt(b) != terrainWall {
		return span{}
	}
	nearX, nearY := 0, r.side.Y
	if a.X == b.X {
		nearX, nearY = r.side.X, 0
	}
	near := r.terrainAt(a.Add(nearX, nearY)) | r.terrainAt(b.Add(nearX, nearY))
	far := r.terrainAt(a.Add(-nearX, -nearY)) | r.terrainAt(b.Add(-nearX, -nearY))
	outside := func(t terrain) bool { return t&terrainVoid != 0 && t&terrainOpen == 0 }
	switch {
	case near|far == terrainWall:
		return span{}
	case outside(near):
		return span{height: stubHeight, front: true}
	case outside(far):
		return span{height: backWallHeight}
	}
	return span{height: innerWallHeight}
}

func (r *Room) spans(t world.Tile, way axis) (before, after span) {
	return r.spanBetween(t, t.Add(-way.dx, -way.dy)), r.spanBetween(t, t.Add(way.dx, way.dy))
}

// wallHeight returns the height of the tallest wall that meets on a tile.
func (r *Room) wallHeight(t world.Tile) float32 {
	west, east := r.spans(t, alongX)
	north, south := r.spans(t, alongY)
	if tallest := max(west.height, east.height, north.height, south.height); tallest > 0 {
		return tallest
	}
	return innerWallHeight
}

// faceAlong turns the builder so that a wall runs along its x, with +y towards the camera.
// It returns -1 if that x is against the axis.
func (r *Room) faceAlong(b *builder, way axis) float32 {
	if way == alongX {
		b.cos, b.sin = float32(r.side.Y), 0
		return b.cos
	}
	b.cos, b.sin = 0, -float32(r.side.X)
	return b.sin
}

func drawWall(b *builder, p piece) {
	r := p.room
	b.rig.Drop = dropToStub
	style := edged(p.ink)
	if p.Colour == 0 {
		style = style.on(surfaceWall)
	}
	west, east := r.spans(p.At, alongX)
	north, south := r.spans(p.At, alongY)
	runsX, runsY := west.height+east.height > 0, north.height+south.height > 0
	switch {
	case runsX && !runsY && straight(west, east):
		drawRun(b, style, r.faceAlong(b, alongX), west, east)
	case runsY && !runsX && straight(north, south):
		drawRun(b, style, r.faceAlong(b, alongY), north, south)
	case runsX || runsY:
		drawArms(b, style, r.faceAlong(b, alongX), west, east)
		drawArms(b, style, r.faceAlong(b, alongY), north, south)
		base := float32(0)
		if west.front || east.front || north.front || south.front {
			base = -footing
		}
		b.box(style, Vec{-postHalf, -postHalf, base}, Vec{postHalf, postHalf, r.wallHeight(p.At) + 0.08})
	case r.terrainAt(p.At.Add(1, 0)) != terrainWall:
		b.column(style, Vec{}, 4, 0.46, 0, 0.46, 0.16, 0.32, 0.26, 0.32, innerWallHeight-0.2, 0.46, innerWallHeight)
	}
}

func straight(before, after span) bool {
	return before == after || before.height == 0 || after.height == 0
}

// drawRun draws a wall right across its tile, capped where it ends.
func drawRun(b *builder, style pen, way float32, before, after span) {
	s := before
	if s.height == 0 {
		s = after
	}
	drawSlab(b, style, s, -0.5, 0.5, 0)
	if before == after {
		return
	}
	if before.height == 0 {
		way = -way
	}
	x := way * 0.5
	end := [4]Vec{{x, -wallHalf, 0}, {x, wallHalf, 0}, {x, wallHalf, s.height}, {x, -wallHalf, s.height}}
	b.quad(style, Vec{way, 0, 0}, end[0], end[1], end[2], end[3])
	b.loop(style, end[:]...)
}

func drawArms(b *builder, style pen, way float32, before, after span) {
	if before.height > 0 {
		drawSlab(b, style, before, -way*0.5, -way*postHalf, 0)
	}
	if after.height > 0 {
		drawSlab(b, style, after, way*postHalf, way*0.5, 0)
	}
}

// drawSlab draws the two faces of a wall that can be seen, from a height up to its top.
func drawSlab(b *builder, style pen, s span, left, right, bottom float32) {
	if s.front && bottom == 0 {
		bottom = -footing
	}
	nearLeft, nearRight := Vec{left, wallHalf, s.height}, Vec{right, wallHalf, s.height}
	farLeft, farRight := Vec{left, -wallHalf, s.height}, Vec{right, -wallHalf, s.height}
	footLeft, footRight := Vec{left, wallHalf, bottom}, Vec{right, wallHalf, bottom}
	b.quad(style, Vec{0, 1, 0}, footLeft, footRight, nearRight, nearLeft)
	b.quad(style, upward, nearLeft, nearRight, farRight, farLeft)
	style.flags |= beamCurve // a run of tiles is one line
	b.line(style.glowing(1.1), nearLeft, nearRight)
	b.line(style.glowing(0.45), farLeft, farRight)
	b.line(style.glowing(0.45), footLeft, footRight)
}

// alignOpening turns the builder along the wall that a door or window is set
// in, or as the piece is turned if there is none, and returns that wall if any.
func alignOpening(b *builder, p piece) span {
	r := p.room
	west, east := r.spans(p.At, alongX)
	north, south := r.spans(p.At, alongY)
	way, before, after := alongX, west, east
	count := func(a, b span) float32 { return min(a.height, 0.1) + min(b.height, 0.1) }
	if inX, inY := count(west, east), count(north, south); inY > inX || inY == inX && p.Rot%2 == 1 {
		way, before, after = alongY, north, south
	}
	r.faceAlong(b, way)
	if after.height > before.height {
		return after
	}
	return before
}

func drawWindow(b *builder, p piece) {
	s := alignOpening(b, p)
	s.height = cmp.Or(s.height, innerWallHeight)
	b.rig.Drop = dropToStub
	wall := edged(InkStructure).on(surfaceWall)
	sill, head := float32(0.5), s.height-0.2
	if s.front {
		sill, head = s.height, 1
	} else {
		drawSlab(b, wall, s, -0.5, 0.5, head)
	}
	drawSlab(b, wall, span{sill, s.front}, -0.5, 0.5, 0)
	corners := [4]Vec{{-0.5, 0, sill}, {0.5, 0, sill}, {0.5, 0, head}, {-0.5, 0, head}}
	frame := edged(p.ink).glowing(0.8)
	b.pane(frame, Vec{0, 1, 0}, corners[0], corners[1], corners[2], corners[3])
	for _, x := range [2]float32{-0.48, 0.48} {
		b.box(frame.glowing(0), Vec{x - 0.02, -wallHalf, sill}, Vec{x + 0.02, wallHalf, head})
	}
	b.path(frame, Vec{-0.5, wallHalf, sill}, Vec{-0.5, wallHalf, head}, Vec{0.5, wallHalf, head}, Vec{0.5, wallHalf, sill})
	if !s.front {
		transom := mix(sill, head, 0.72)
		b.line(frame.fine(), Vec{-0.5, 0, transom}, Vec{0.5, 0, transom})
		b.line(frame.fine(), Vec{0, 0, transom}, Vec{0, 0, head})
	}
}

func drawDoorway(b *builder, p piece) {
	s := alignOpening(b, p)
	frame := edged(p.ink).glowing(1.2)
	posts, lintel := uint8(dropToStub), uint8(dropToFloor)
	if p.Kind.Is(world.Leads) { // it has no leaf to hide anyone, and must be seen to be found
		posts, lintel = dropNever, dropNever
	}
	b.rig.Drop = posts
	for _, x := range [2]float32{-0.45, 0.45} {
		b.box(frame, Vec{x - 0.05, -0.1, 0}, Vec{x + 0.05, 0.1, doorHeight})
	}
	b.rig.Drop = lintel
	b.box(frame, Vec{-0.5, -0.1, doorHeight}, Vec{0.5, 0.1, doorHeight + 0.08})
	b.rig.Drop = dropToFloor
	if s.height > doorHeight {
		drawSlab(b, edged(InkStructure).on(surfaceWall), s, -0.5, 0.5, doorHeight+0.08)
	}
	if s.front {
		drawSlab(b, edged(InkStructure).on(surfaceWall), span{0.01, true}, -0.5, 0.5, 0)
	}
}

// drawDoorLeaf takes the hinge and the way of the swing from the door's turn.
func drawDoorLeaf(b *builder, p piece, m motion) {
	alignOpening(b, p)
	b.rig.Drop = dropToStub
	hinge, swing := float32(p.Rot%2)*2-1, float32(p.Rot/2)*2-1
	sin, cos := sincos(m.open * m.open * (3 - 2*m.open) * 1.65)
	pivot := Vec{hinge * doorHalf, 0, 0.02}
	along := Vec{-hinge * cos, swing * sin, 0}
	out := Vec{-along.Y, along.X, 0}
	at := func(x, z, face float32) Vec { return pivot.Add(along.Scale(x)).Add(out.Scale(face * 0.03)).up(z) }
	section := func(z float32) ring {
		return ring{sides: 4, points: [mostSides]Vec{at(0, z, -1), at(2*doorHalf, z, -1), at(2*doorHalf, z, 1), at(0, z, 1)}}
	}
	style := edged(p.ink).shining(0.04)
	b.loft(style, section(0), section(doorHeight-0.04))
	for _, face := range [2]float32{-1.2, 1.2} {
		b.hoop(style.glowing(1.3), plane{along, upward}.circle(at(doorHalf, 1.18, face), 0.17, 12))
		b.line(tube(inkPale, 1.5, 1.2), at(0.68, 0.66, face), at(0.68, 0.88, face))
	}
}
