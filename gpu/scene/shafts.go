package scene

import (
	"math"

	"maschinenraum/engine/lift"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Each floor draws its own length of a shaft, with what there is of the cabins in that length.
const (
	shaftHeight = StoreyHeight - 0.02
	cabinHeight = 2.0
	liftHalf    = 0.94
)

// smoothly samples a function of the tick between two ticks, as a part of lift.Whole.
func smoothly(tick float64, at func(walk.Tick) int) float32 {
	whole, part := math.Modf(max(tick, 0))
	return mix(float32(at(walk.Tick(whole))), float32(at(walk.Tick(whole)+1)), float32(part)) / lift.Whole
}

// whole returns the shaft that a piece is one floor of. A ghost is its own.
func (r *Room) whole(part world.Object) world.Object {
	if o, exists := r.layout.Object(part.ID); exists && o.At.X == part.At.X && o.At.Y == part.At.Y {
		return o
	}
	return part
}

func (r *Room) trip(shaft world.Object) (lift.Trip, uint8) {
	if r.Live.Lift == nil {
		return lift.Trip{From: shaft.At.Floor, To: shaft.At.Floor}, 0
	}
	return r.Live.Lift(shaft)
}

func (r *Room) travelling(o world.Object) bool {
	if !o.Kind.Is(world.Lifts) {
		return o.Kind.Is(world.Circles)
	}
	trip, _ := r.trip(r.whole(o))
	return r.Live.Tick < float64(trip.Over())
}

// cabin returns the middle of a cabin's floor: across the unturned shaft, and above floor 0.
func (r *Room) cabin(shaft world.Object, number int) (x, z float32) {
	if shaft.Kind.Is(world.Lifts) {
		trip, _ := r.trip(shaft)
		return 0, smoothly(r.Live.Tick, trip.Height) * StoreyHeight
	}
	chain := lift.ChainOf(r.layout, shaft)
	x = smoothly(r.Live.Tick, func(t walk.Tick) int { across, _ := chain.At(number, t); return across })
	z = smoothly(r.Live.Tick, func(t walk.Tick) int { _, height := chain.At(number, t); return height })
	return x - 0.5, z * StoreyHeight
}

// Berth returns where a rider stands.
func (r *Room) Berth(shaft world.Object, cabin, place int) Vec {
	x, z := r.cabin(shaft, cabin)
	offset := Vec{x + float32(place%2*2-1)*0.2, float32(place%2)*0.2 - 0.1, 0}
	if shaft.Kind.Is(world.Lifts) {
		offset = Vec{float32(place%2*2-1) * 0.42, float32(place/2*2-1) * 0.38, 0}
	}
	var b builder
	b.stand(r.Foot(shaft), shaft.Rot)
	at := b.placed(offset)
	at.Z = z
	return at
}

// slice draws the part of something upright that lies within one floor's length of shaft.
type slice struct {
	*builder
	floor float32 // of the cabin, above this floor
}

func (s slice) holds(z float32) bool { return s.floor+z >= -0.05 && s.floor+z <= shaftHeight }

func (s slice) clip(z float32) float32 { return min(max(s.floor+z, 0), shaftHeight) }

func (s slice) post(p pen, x, y float32) {
	s.line(p, Vec{x, y, s.clip(0)}, Vec{x, y, s.clip(cabinHeight)})
}

func (s slice) panel(p pen, normal, from, to Vec) {
	low, high := s.clip(from.Z), s.clip(to.Z)
	if low < high {
		s.quad(p.on(surfaceSheet), normal, Vec{from.X, from.Y, low}, Vec{to.X, to.Y, low}, Vec{to.X, to.Y, high}, Vec{from.X, from.Y, high})
	}
}

// cage draws a cabin with an open front. It has no ceiling but a rim, so that its riders show.
func (s slice) cage(ink Ink, x, halfX, halfY float32) {
	if s.floor > shaftHeight || s.floor+cabinHeight < 0 {
		return
	}
	style := edged(ink)
	if s.holds(0) {
		plate := rect(Vec{x, 0, s.floor + 0.02}, halfX, halfY)
		s.quad(style.shining(0.25), upward, plate.points[0], plate.points[1], plate.points[2], plate.points[3])
		s.hoop(tube(ink, 2, 1.2), plate)
	}
	if s.holds(cabinHeight) {
		s.hoop(tube(inkPale, 1.3, 1), rect(Vec{x, 0, s.floor + cabinHeight}, halfX, halfY))
	}
	if z := s.floor + 0.8; s.holds(0.8) {
		s.path(style.glowing(0.7), Vec{x - halfX, halfY, z}, Vec{x - halfX, -halfY, z}, Vec{x + halfX, -halfY, z}, Vec{x + halfX, halfY, z})
	}
	for corner := range 4 {
		s.post(style, x+float32(corner&1*2-1)*halfX, float32(corner>>1*2-1)*halfY)
	}
}

// drawFrame draws a shaft's posts, its lintel and the floor's number.
func drawFrame(b *builder, p piece, halfX, halfY float32) {
	frame := edged(InkStructure).glowing(0.9)
	for corner := range 4 {
		post := Vec{float32(corner&1*2-1) * halfX, float32(corner>>1*2-1) * halfY, 0}
		b.box(frame, post.Sub(Vec{0.04, 0.04, 0}), post.Add(Vec{0.04, 0.04, shaftHeight}))
	}
	b.hoop(frame, rect(Vec{0, 0, shaftHeight}, halfX, halfY))
	b.box(frame.shaded(0.3), Vec{-halfX, halfY - 0.04, cabinHeight + 0.2}, Vec{halfX, halfY + 0.04, cabinHeight + 0.7})
	const letter = 0.3
	along, y := Vec{letter, 0, 0}, halfY+0.06
	if dx, dy := p.Facing(); dx*p.room.side.X+dy*p.room.side.Y < 0 {
		along.X, y = -letter, halfY-0.06
	}
	const digits = "01234567"
	number := digits[p.At.Floor%len(digits):][:1]
	b.write(tube(p.ink, 3, 1.4), number, Vec{-along.X * textWidth(number) / 2, y, cabinHeight + 0.3}, along, Vec{0, 0, letter})
	b.light(Vec{0, halfY + 0.3, 1.6}, p.ink, 1.4, 4)
}

// arrow draws a chevron on a shaft's lintel, pointing up for a way of 1 and down for -1.
func arrow(b *builder, p pen, x, y, way float32) {
	const z = cabinHeight + 0.45
	b.path(p, Vec{x - 0.13, y, z - way*0.08}, Vec{x, y, z + way*0.1}, Vec{x + 0.13, y, z - way*0.08})
}

func drawLiftShaft(b *builder, p piece) {
	drawFrame(b, p, liftHalf, liftHalf)
	glass, lattice := edged(InkStructure), edged(InkStructure).fine()
	corners := rect(Vec{}, liftHalf, liftHalf).points
	for _, i := range [3]int{3, 0, 1} {
		from, to := corners[i], corners[(i+1)%4]
		out := from.Add(to).Unit()
		for _, normal := range [2]Vec{out, out.Scale(-1)} {
			b.pane(glass, normal, from, to, to.up(shaftHeight), from.up(shaftHeight))
		}
		b.line(lattice, from.up(cabinHeight+0.2), to.up(cabinHeight+0.2))
		b.path(lattice, from.up(cabinHeight+0.2), from.Mix(to, 0.5).up(shaftHeight), to.up(cabinHeight+0.2))
	}
	b.box(edged(InkStructure), Vec{liftHalf - 0.12, liftHalf + 0.04, 0.85}, Vec{liftHalf + 0.1, liftHalf + 0.08, 1.25})
}

func drawLiftCabin(b *builder, p piece, _ motion) {
	r, floor := p.room, p.At.Floor
	shaft := r.whole(p.Object)
	trip, calls := r.trip(shaft)
	_, z := r.cabin(shaft, 0)
	s := slice{b, z - b.origin.Z}
	s.cage(p.ink, 0, liftHalf-0.1, liftHalf-0.1)
	if top := s.clip(cabinHeight); top < shaftHeight {
		for _, x := range [2]float32{-0.08, 0.08} {
			b.line(edged(inkPale).fine(), Vec{x, 0, top}, Vec{x, 0, shaftHeight})
		}
	}
	if s.holds(cabinHeight) {
		b.line(edged(inkPale).glowing(0.6), Vec{0.1 - liftHalf, 0, s.floor + cabinHeight}, Vec{liftHalf - 0.1, 0, s.floor + cabinHeight})
	}

	// The doors are lattices that fold up to the sides.
	const bars = 4
	open := smoothly(r.Live.Tick, func(t walk.Tick) int { return trip.Doors(t, floor) })
	gate := edged(p.ink).glowing(0.7).weighing(0.8)
	for _, side := range [2]float32{-1, 1} {
		x := func(bar int) float32 { return side * (liftHalf - liftHalf*(1-0.85*open)*float32(bar)/bars) }
		for bar := 1; bar <= bars; bar++ {
			b.line(gate, Vec{x(bar), liftHalf, 0}, Vec{x(bar), liftHalf, cabinHeight + 0.2})
			for _, z := range [2]float32{0.3, 1.2} {
				b.path(gate.fine(), Vec{x(bar - 1), liftHalf, z + 0.3}, Vec{x(bar), liftHalf, z}, Vec{x(bar), liftHalf, z + 0.6}, Vec{x(bar - 1), liftHalf, z + 0.3})
			}
		}
	}
	button := edged(p.ink).glowing(0.7)
	if calls>>floor&1 == 1 {
		button = tube(inkPale, 4, 2.2)
	}
	b.hoop(button, frontOn.circle(Vec{liftHalf - 0.01, liftHalf + 0.09, 1.05}, 0.06, 8))
	for _, way := range [2]int{-1, 1} {
		lamp := edged(p.ink).fine()
		if r.Live.Tick < float64(trip.Arrives()) && (trip.To-trip.From)*way > 0 {
			lamp = tube(inkPale, 3, 1.4)
		}
		arrow(b, lamp, float32(-way)*0.55, liftHalf+0.06, float32(way))
	}
}

func drawPaternosterShaft(b *builder, p piece) {
	const halfX, halfY = 0.98, 0.46
	drawFrame(b, p, halfX, halfY)
	frame := edged(InkStructure)
	b.box(frame, Vec{-0.03, halfY - 0.04, 0}, Vec{0.03, halfY + 0.04, cabinHeight + 0.2})
	for _, way := range [2]float32{-1, 1} {
		arrow(b, tube(p.ink, 2.6, 1.3), -way*0.55, halfY+0.06, way)
		b.line(tube(inkPale, 1.2, 1.2), Vec{way * 0.9, halfY + 0.07, 0.7}, Vec{way * 0.9, halfY + 0.07, 1.3})
	}
}

func drawPaternosterCabins(b *builder, p piece, _ motion) {
	r := p.room
	shaft := r.whole(p.Object)
	dx, dy := p.Facing()
	for number := range lift.ChainOf(r.layout, shaft).Cabins() {
		x, z := r.cabin(shaft, number)
		s := slice{b, z - b.origin.Z}
		s.cage(p.ink, x, 0.42, 0.38)
		if dx*r.side.X+dy*r.side.Y > 0 { // from behind, the back would hide the riders
			s.panel(edged(p.ink).shining(0.12), Vec{0, 1, 0}, Vec{x - 0.42, -0.38, 0}, Vec{x + 0.42, -0.38, cabinHeight})
		}
	}
}
