package scene

// gearPitch is the radius that a wheel has for each of its teeth.
const gearPitch = 0.042

// gearTrain lists wheels that each mesh with the one before, and lie at a bearing from it.
var gearTrain = [...]struct {
	teeth   int
	bearing float32
}{{14, 0}, {8, -0.3}, {9, 1.5}}

func gearHubs() (hubs [len(gearTrain)]Vec) {
	hubs[0] = Vec{-0.36, 0, 1}
	for i := 1; i < len(hubs); i++ {
		hubs[i] = frontOn.point(hubs[i-1], gearPitch*float32(gearTrain[i-1].teeth+gearTrain[i].teeth), gearTrain[i].bearing)
	}
	return hubs
}

func drawGearFrame(b *builder, p piece) {
	steel := edged(InkStructure).glowing(0.7)
	b.cushion(steel, Vec{-0.96, -0.36, 0}, Vec{0.96, 0.36, 0.18}, 0.06)
	behind := Vec{Y: -0.16 * p.seenFrom()}
	for _, hub := range gearHubs() {
		for _, x := range [2]float32{-0.22, 0.22} {
			b.rod(steel.glowing(0.45), Vec{hub.X + x, behind.Y, 0.18}, hub.Add(behind), 0.03)
		}
		b.loft(edged(p.ink).shining(0.3), frontOn.circle(hub.Add(behind), 0.08, 7), frontOn.circle(hub.Sub(behind.Scale(0.5)), 0.08, 7))
	}
	b.light(Vec{0, 0, 1}, p.ink, 0.8, 3.5)
	b.shadow(Vec{}, 1.25, 0.6, 0.6)
}

func drawGears(b *builder, p piece, m motion) {
	const spokes, depth = 5, 0.055
	angle, way := m.seconds*0.16, p.seenFrom()
	for i, hub := range gearHubs() {
		wheel := gearTrain[i]
		tooth, radius := fullTurn/float32(wheel.teeth), gearPitch*float32(wheel.teeth)
		if i > 0 { // where they touch, a gap meets the tooth of the wheel before
			angle = wheel.bearing + fullTurn/2 + tooth/2 - (angle-wheel.bearing)*float32(gearTrain[i-1].teeth)/float32(wheel.teeth)
		}
		style := edged([2]Ink{p.ink, InkAccent}[i%2]).glowing(1.2).shining(0.06).on(surfaceSheet)
		style.flags |= beamCurve
		for t := range wheel.teeth {
			at := func(out, part float32) Vec { return frontOn.point(hub, radius+out, angle+(float32(t)+part)*tooth) }
			rise, fall := at(-depth, -0.3), at(-depth, 0.3)
			tipA, tipB, next := at(depth, -0.14), at(depth, 0.14), at(-depth, 0.7)
			innerA, innerB := at(-3*depth, -0.3), at(-3*depth, 0.7)
			b.quad(style, Vec{0, way, 0}, rise, tipA, tipB, fall)
			b.quad(style, Vec{0, way, 0}, innerA, rise, next, innerB)
			b.path(style, rise, tipA, tipB, fall, next)
			b.line(style.glowing(0.5), innerA, innerB)
		}
		for spoke := range spokes {
			b.rod(style.glowing(0.7).weighing(1.2), hub, frontOn.point(hub, radius-3*depth, angle+float32(spoke)*fullTurn/spokes), 0.03)
		}
	}
}

const coilHeight = 2

func drawCoil(b *builder, p piece) {
	const windings = 8
	b.column(edged(InkStructure).glowing(0.7), Vec{}, 6, 0.42, 0, 0.42, 0.18, 0.24, 0.36)
	copper := edged(inkWarm).glowing(0.8).weighing(0.85)
	b.column(copper.glowing(0), Vec{}, 8, 0.15, 0.36, 0.1, 1.65)
	for i := range windings {
		part := float32(i) / windings
		b.hoop(copper, flat.circle(Vec{0, 0, mix(0.45, 1.65, part)}, mix(0.18, 0.12, part), 8))
	}
	b.column(edged(p.ink).glowing(1.1).shining(0.1), Vec{}, 12, 0.22, 1.64, 0.38, 1.72, 0.38, 1.86, 0.22, 1.94)
	b.hoop(tube(p.ink, 3, 1.4), flat.circle(Vec{0, 0, 1.79}, 0.41, 16))
	b.light(Vec{0, 0, 1.6}, p.ink, 2.6, 5)
	b.shadow(Vec{}, 0.62, 0.62, 0.55)
}

// drawSparks lets the arcs writhe at a steady brightness, so that nothing flashes.
func drawSparks(b *builder, p piece, m motion) {
	const arcs, kinks = 5, 6
	for arc := range arcs {
		own := chance(p.seed(), arc) * fullTurn
		bearing, climb := float32(arc)*fullTurn/arcs+0.5*sin(m.seconds*0.3+own), 0.3+0.55*sin(m.seconds*0.23+2*own)
		from := flat.point(Vec{0, 0, 1.82}, 0.38, bearing)
		for kink := range kinks {
			part, jag := float32(kink+1)/kinks, float32(kink%2*2-1)*(0.06+0.05*sin(m.seconds*1.9+own*float32(kink+1)))
			to := flat.point(Vec{0, 0, 1.82 + climb*part + jag}, 0.38+0.6*part, bearing+1.4*jag)
			b.line(tube(p.ink, 3.4-2.9*part, 1.15-0.4*part), from, to)
			from = to
		}
	}
}

const sunHeight = 1.6

var planets = [...]struct {
	orbit, radius, rate float32
	ink                 Ink
}{{0.54, 0.08, 0.3, inkPale}, {0.8, 0.13, 0.19, InkFurniture}, {1.06, 0.11, 0.12, InkAccent}, {1.32, 0.17, 0.07, InkStructure}}

// drawOrb is a small globe with its parallels drawn.
func drawOrb(b *builder, style pen, centre Vec, radius float32, sides int) {
	b.column(style, centre, sides, 0.2*radius, -radius, 0.75*radius, -0.66*radius, radius, 0, 0.75*radius, 0.66*radius, 0.2*radius, radius)
}

func drawOrrery(b *builder, p piece) {
	const hours = 24
	style := edged(p.ink).glowing(0.7)
	b.column(edged(InkStructure).glowing(0.8).shaded(0.25), Vec{}, hours, 1.46, 0, 1.38, 0.2)
	dial := Vec{0, 0, 0.21}
	b.hoop(style.glowing(0.5), flat.circle(dial, 1.08, hours))
	for hour := range hours {
		angle := float32(hour) * fullTurn / hours
		b.line(style.glowing(1.4).fine(), flat.point(dial, 1.08, angle), flat.point(dial, 1.2+0.1*float32(hour%2), angle))
	}
	b.column(style, Vec{}, 8, 0.45, 0.2, 0.16, 0.42, 0.1, 0.62)
	b.rod(style.weighing(1.4), Vec{0, 0, 0.62}, Vec{0, 0, sunHeight}, 0.04)
	sun := Vec{0, 0, sunHeight}
	drawOrb(b, tube(p.ink, 2.6, 0.9).shining(0.9), sun, 0.32, 10)
	for _, planet := range planets {
		b.hoop(tube(planet.ink, 0.3, 0.8), flat.circle(sun, planet.orbit, mostSides))
	}
	b.light(sun, p.ink, 3.6, 6)
	b.shadow(Vec{}, 1.85, 1.85, 0.55)
}

func drawPlanets(b *builder, p piece, m motion) {
	arm := edged(p.ink).glowing(0.7)
	for i, planet := range planets {
		angle := m.seconds*planet.rate + float32(i)*goldenAngle
		root, centre := Vec{0, 0, 1.15 - 0.15*float32(i)}, flat.point(Vec{0, 0, sunHeight}, planet.orbit, angle)
		b.path(arm, root, flat.point(root, planet.orbit, angle), centre)
		drawOrb(b, tube(planet.ink, 1.3, 0.75).shining(0.6), centre, planet.radius, 6)
		switch i {
		case 1:
			moon := flat.point(centre, 0.21, angle*4)
			b.line(tube(inkPale, 2.4, 1.8), moon, moon.up(0.01))
		case len(planets) - 1:
			b.hoop(tube(p.ink, 1.5, 0.9), plane{Vec{0.95, 0, 0.3}, Vec{0, 1, 0}}.circle(centre, 0.31, 12))
		}
	}
}
