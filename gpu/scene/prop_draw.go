package scene

import (
	"math"

	"maschinenraum/engine/props"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Prop is one loose thing as it is drawn.
type Prop struct {
	ID      world.ID
	Kind    world.Kind
	Colour  world.Colour
	At      Vec     // its lowest point; Z counts from floor 0
	Floor   int     // that it is on or over
	Ground  float32 // the height that its shadow falls at
	Yaw     float32 // as a Figure's
	Tilt    float32 // forwards, in radians
	Fill    float32 // of a glass, from 0 to 1
	Seconds float32 // for what moves all the time

	Held   bool
	Holder uint16

	Shattered bool
	Age       float32 // seconds since then

	rolled attitude // of a ball; zero until it has moved
	drift  Vec      // its velocity, smoothed
}

// attitude is where a model's three axes point.
type attitude struct{ x, y, z Vec }

var unturned = attitude{Vec{X: 1}, Vec{Y: 1}, Vec{Z: 1}}

func (a *attitude) of(v Vec) Vec { return a.x.Scale(v.X).Add(a.y.Scale(v.Y)).Add(a.z.Scale(v.Z)) }

// about turns the axes about a direction of length one.
func (a attitude) about(axis Vec, angle float32) attitude {
	sin, cos := sincos(angle)
	turn := func(v Vec) Vec {
		return v.Scale(cos).Add(axis.Cross(v).Scale(sin)).Add(axis.Scale(axis.Dot(v) * (1 - cos)))
	}
	// Squaring up each time keeps rounding from piling up.
	x := turn(a.x).Unit()
	z := x.Cross(turn(a.y)).Unit()
	return attitude{x, z.Cross(x), z}
}

// frame returns how the prop's model is turned, and where its origin goes.
func (p *Prop) frame() (attitude, Vec) {
	switch {
	case p.Kind.Is(world.Rolls) && p.rolled != attitude{}:
		return p.rolled, p.At.up(ballRadius).Sub(p.rolled.z.Scale(ballRadius))
	case p.Kind.Is(world.Rolls) || looseModelOf(p.Kind).floats:
		return unturned, p.At // a balloon goes by the air, whichever way its weight points
	}
	yawed := unturned.about(upward, p.Yaw)
	// It tips about its middle, and comes to lie on its side.
	m, tipped := looseModelOf(p.Kind), sin(p.Tilt)
	return yawed.about(yawed.x, -p.Tilt), p.At.up(m.girth * tipped).Sub(yawed.y.Scale(m.height / 2 * tipped))
}

func (p *Prop) ink() Ink {
	if p.Colour != 0 {
		return InkOf(p.Colour)
	}
	return looseModelOf(p.Kind).ink
}

// standOn readies a builder for the ground under the prop, and reports whether there is any.
func (p *Prop) standOn(b *builder) bool {
	const deepest = float32(world.LowestHeight) / world.QuartersPerTile
	b.stand(Vec{p.At.X, p.At.Y, max(p.Ground, deepest)}, 0)
	return p.Ground >= deepest
}

// DrawProp adds a prop and its shadow.
func DrawProp(mesh *Mesh, p Prop) {
	b := &builder{mesh: mesh}
	grounded := p.standOn(b)
	if p.Shattered {
		drawShards(b, p)
		return
	}
	m, lift := looseModelOf(p.Kind), max(p.At.Z-p.Ground, 0)
	switch {
	case grounded && m.shines:
		drawLightPool(b, p.ink(), lift)
	case grounded:
		spread := m.girth * (1.3 + 0.25*lift)
		b.shadow(Vec{}, spread, spread, 0.7/(1+lift))
	}
	p.drawModel(b)
}

// drawLightPool paints a glow on the ground, since only what stands still lights the room.
func drawLightPool(b *builder, ink Ink, lift float32) {
	const bands, sides = 10, 16
	radius := 0.55 + 0.6*min(lift, 1)
	inner := flat.circle(Vec{0, 0, 0.02}, 0, sides)
	for band := range bands {
		outer := flat.circle(Vec{0, 0, 0.02}, radius*float32(band+1)/bands, sides)
		dim := 1 - float32(band)/bands
		glow := edged(ink).shaded(0).shining(3 * dim * dim * dim / (1 + 2*lift))
		for i := range sides {
			j := (i + 1) % sides
			b.pane(glow, upward, inner.points[i], inner.points[j], outer.points[j], outer.points[i])
		}
		inner = outer
	}
}

// DrawPropOutline adds a prop's edges in one ink.
func DrawPropOutline(mesh *Mesh, p Prop, ink Ink) {
	if !p.Shattered {
		b := &builder{mesh: mesh, outline: true, outlineInk: ink}
		p.standOn(b)
		p.drawModel(b)
	}
}

// drawModel draws at the origin and then moves the vertices, since a builder turns only about the upright.
func (p *Prop) drawModel(b *builder) {
	mesh := b.mesh
	faces, glass, beams := len(mesh.Faces), len(mesh.Glass), len(mesh.Beams)
	b.origin = Vec{}
	looseModelOf(p.Kind).draw(*b, p.ink(), *p)
	turn, origin := p.frame()
	for _, list := range [2][]FaceVertex{mesh.Faces[faces:], mesh.Glass[glass:]} {
		for quad := 0; quad < len(list); quad += 4 {
			n := list[quad].Normal
			normal := turn.of(Vec{float32(n[0]), float32(n[1]), float32(n[2])})
			for i := quad; i < quad+4; i++ {
				list[i].Position = turn.of(list[i].Position).Add(origin)
				list[i].Normal = [4]int8{int8(normal.X), int8(normal.Y), int8(normal.Z)}
			}
		}
	}
	for i := beams; i < len(mesh.Beams); i += 4 {
		v := mesh.Beams[i]
		v.From, v.To = turn.of(v.From).Add(origin), turn.of(v.To).Add(origin)
		mesh.Beams[i], mesh.Beams[i+1], mesh.Beams[i+2], mesh.Beams[i+3] = v, v, v, v
	}
}

// drawShards bursts a glass. Each piece is a function of the age, so all see the same.
func drawShards(b *builder, p Prop) {
	const shards, drops, fall = 14, 9, 12
	const lifetime = float32(props.ShardTicks) / walk.TicksPerSecond
	fade := 1 - ramp(lifetime*0.45, lifetime, p.Age)
	if fade <= 0 {
		return
	}
	seed, height := uint32(p.ID)+uint32(p.At.X*31+p.At.Y*57), p.At.Z-b.origin.Z
	flown := func(i int, age float32) (Vec, float32) {
		rise := 1 + 2.6*chance(seed, 3*i)
		landing := (rise + float32(math.Sqrt(float64(rise*rise+2*fall*max(height+0.1, 0))))) / fall
		t := min(max(age, 0), landing)
		at := flat.point(Vec{}, 0.05+(0.3+1.3*chance(seed, 3*i+1))*min(t, 0.6), (float32(i)*0.38+0.1*chance(seed, 3*i+2))*fullTurn)
		return at.up(max(height+0.1+rise*t-fall*t*t/2, 0) + 0.03), t
	}
	for i := range shards {
		at, t := flown(i, p.Age)
		size, angle := 0.035+0.05*chance(seed, 100+i), float32(i)+t*14
		spin := plane{Vec{X: 1}, Vec{0, 1, min(at.Z-0.03, 0.25) * -5}.Unit()}
		b.loop(tube(inkPale, fade*(0.9+2*(1-ramp(0, 0.4, p.Age))), 0.6), spin.point(at, size*1.5, angle), spin.point(at, size, angle+2.3), spin.point(at, size*0.7, angle+4))
	}
	if p.Fill <= 0 {
		return
	}
	for i := shards; i < shards+drops; i++ {
		from, _ := flown(i, p.Age-0.04)
		to, _ := flown(i, p.Age)
		b.line(tube(p.ink(), 2.5*fade, 1.2), from, to.up(0.005))
	}
	if height < 0.2 {
		puddle := flat.circle(Vec{0, 0, 0.02}, 0.36*ramp(-0.1, 0.45, p.Age), 14)
		for i := range puddle.sides {
			puddle.points[i] = Vec{0, 0, 0.02}.Mix(puddle.points[i], 0.7+0.45*chance(seed, 200+i))
		}
		b.hoop(tube(p.ink(), 1.2*fade, 0.8), puddle)
	}
}

// Covers reports whether the prop is at or near a pixel. Small things get a margin for fingers.
func (p *Prop) Covers(lens *Lens, x, y float32) bool {
	const leastPixels = 12
	m := looseModelOf(p.Kind)
	top := p.At.up(m.height - m.girth)
	if m.floats {
		top = p.At.Add(balloonKnot(*p)).up(0.33)
	}
	footX, footY := lens.Project(p.At.up(min(m.girth, m.height/2)))
	topX, topY := lens.Project(Vec{top.X, top.Y, max(top.Z, p.At.Z)})
	spine, offset := Vec{X: topX - footX, Y: topY - footY}, Vec{X: x - footX, Y: y - footY}
	nearest := spine.Scale(min(max(offset.Dot(spine)/max(spine.Dot(spine), 1e-6), 0), 1))
	return !p.Shattered && offset.Sub(nearest).Length() <= max(m.girth*1.2*lens.Scale, leastPixels)
}
