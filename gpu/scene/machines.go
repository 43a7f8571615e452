package scene

func drawPipes(b *builder, p piece) {
	style := edged(p.ink).glowing(0.7)
	for i, x := range [2]float32{-0.22, 0.2} {
		radius, height := 0.15-0.04*float32(i), 2.3-0.5*float32(i)
		foot := Vec{x, -0.2, 0}
		b.column(style, foot, 7, radius, 0, radius, height)
		for _, z := range [2]float32{0, height - 0.1} {
			b.column(style, foot.up(z), 7, radius+0.05, 0, radius+0.05, 0.1)
		}
	}
	hub := Vec{-0.22, 0.12, 1}
	valve := edged(InkAccent).glowing(1.2)
	b.rod(style, Vec{-0.22, -0.1, 1}, hub, 0.03)
	b.hoop(valve, frontOn.circle(hub, 0.2, 12))
	for spoke := range 3 {
		b.line(valve.fine(), hub, frontOn.point(hub, 0.2, float32(spoke)*fullTurn/3))
	}
	dial := Vec{0.2, -0.05, 1.3}
	b.loft(edged(inkWarm).shining(0.5), frontOn.circle(dial.Add(Vec{0, -0.06, 0}), 0.12, 10), frontOn.circle(dial, 0.12, 10))
	b.line(edged(inkPale), dial, frontOn.point(dial, 0.1, 0.8))
	b.shadow(Vec{0, -0.2, 0}, 0.6, 0.4, 0.6)
}

// The engine's boiler lies along the back of its bed, and its works along the front.
var (
	flywheelHub = Vec{0.85, 0.62, 1.3}
	governorTop = Vec{-0.25, -0.35, 2.55}
)

const (
	flywheelRadius = 1.08
	crankRadius    = 0.4
	conrodLength   = 1.25
	engineTurnRate = 0.35 // radians a second; slow enough to be smooth at an idle frame rate
)

func drawEngine(b *builder, p piece) {
	style := edged(p.ink)
	b.cushion(edged(InkStructure), Vec{-1.96, -0.96, 0}, Vec{1.96, 0.96, 0.2}, 0.08)
	drawBoiler(b, style)

	// The cylinder, and the bearing that holds the wheel.
	axis := Vec{0, 0.8, flywheelHub.Z}
	b.loft(style.glowing(0.6), rect(Vec{-1.45, 0.66, 0.2}, 0.34, 0.22), rect(Vec{-1.45, 0.76, 1.05}, 0.22, 0.12))
	b.loft(style, sideways.circle(axis.Add(Vec{-1.85, 0, 0}), 0.26, 10), sideways.circle(axis.Add(Vec{-1.05, 0, 0}), 0.26, 10))
	b.hoop(tube(inkWarm, 2, 1.2), sideways.circle(axis.Add(Vec{-1.45, 0, 0}), 0.275, 10))
	b.loft(style.glowing(0.6), rect(Vec{flywheelHub.X, 0.4, 0.2}, 0.5, 0.07), rect(Vec{flywheelHub.X, 0.4, 1.4}, 0.12, 0.07))

	inner, outer := frontOn.circle(flywheelHub, flywheelRadius-0.14, 28), frontOn.circle(flywheelHub, flywheelRadius, 28)
	behind := frontOn.circle(flywheelHub.Add(Vec{0, -0.14, 0}), flywheelRadius, 28)
	rim := edged(InkAccent).glowing(0).shining(0.15)
	b.skin(rim, &behind, &outer)
	for i := range outer.sides {
		next := (i + 1) % outer.sides
		b.quad(rim.on(surfaceSheet), Vec{0, 1, 0}, inner.points[i], inner.points[next], outer.points[next], outer.points[i])
	}
	b.hoop(tube(InkAccent, 3.2, 1.6), outer)
	b.hoop(edged(InkAccent), inner)
	b.hoop(edged(InkAccent).glowing(0.7), behind)

	b.light(flywheelHub.Add(Vec{0, 0.9, -0.2}), InkAccent, 3, 6)
	b.light(Vec{-1, -0.9, 1.4}, p.ink, 1.6, 5.5)
	b.light(Vec{2.4, -0.35, 0.8}, inkWarm, 2.2, 4.5)
	b.shadow(Vec{}, 2.6, 1.5, 0.7)
}

func drawBoiler(b *builder, style pen) {
	const radius, sides = 0.58, 14
	section := func(x, radius float32) ring { return sideways.circle(Vec{x, -0.35, 1.05}, radius, sides) }
	b.loft(style, section(-1.85, 0.35), section(-1.65, radius), section(1.65, radius), section(1.82, 0.44))
	for _, x := range [3]float32{-0.85, 0, 0.85} {
		b.hoop(tube(style.ink, 2.2, 1.3), section(x, radius+0.02))
	}
	for _, x := range [2]float32{-1.2, 1.2} {
		b.loft(style.glowing(0.6), rect(Vec{x, -0.35, 0.2}, 0.2, 0.52), rect(Vec{x, -0.35, 0.62}, 0.14, 0.36))
	}
	fire := section(1.83, 0.3)
	b.cap(edged(inkWarm).shining(2.5), Vec{0, -0.35, 1.05}, &fire)
	b.hoop(tube(inkWarm, 3, 1.3), fire)

	chimney := Vec{-1.3, -0.35, 1.55}
	b.column(style, chimney, 10, 0.27, 0, 0.19, 0.2, 0.19, 1.25, 0.33, 1.55)
	b.hoop(tube(inkWarm, 2.6, 1.3), flat.circle(chimney.up(1.56), 0.33, 10))
	foot := Vec{governorTop.X, governorTop.Y, 1.6}
	b.column(style, foot, 8, 0.22, 0, 0.2, 0.16, 0.08, 0.28)
	b.rod(style, foot.up(0.28), governorTop, 0.025)
}

func drawEngineMotion(b *builder, p piece, m motion) {
	const spokes = 6
	style := edged(p.ink)
	angle := -m.seconds * engineTurnRate
	for spoke := range spokes {
		at := angle + float32(spoke)*fullTurn/spokes
		b.rod(edged(InkAccent).glowing(1.2), flywheelHub, frontOn.point(flywheelHub, flywheelRadius-0.14, at), 0.03)
	}
	axle := Vec{flywheelHub.X, 0.8, flywheelHub.Z}
	b.loft(edged(InkAccent), frontOn.circle(flywheelHub, 0.16, 8), frontOn.circle(axle.Add(Vec{0, -0.08, 0}), 0.13, 8))

	pin := frontOn.point(axle, crankRadius, angle)
	rise := (pin.Z - axle.Z) / conrodLength
	crosshead := Vec{pin.X - conrodLength*(1-rise*rise/2), axle.Y, axle.Z}
	steel := edged(inkPale).glowing(1.3).weighing(1.4)
	b.rod(steel, axle, pin, 0.04)
	b.rod(steel, pin, crosshead, 0.035)
	b.rod(steel, crosshead, Vec{-1.05, axle.Y, axle.Z}, 0.03)
	b.box(style, crosshead.Add(Vec{-0.09, -0.06, -0.08}), crosshead.Add(Vec{0.09, 0.06, 0.08}))

	for arm := range 2 {
		ball := flat.point(governorTop.up(-0.38), 0.36, angle*1.5+float32(arm)*fullTurn/2)
		b.path(style, governorTop, ball, governorTop.up(-0.6))
		b.column(tube(inkWarm, 1.6, 0.9).shining(1), ball, 5, 0.01, -0.1, 0.1, 0, 0.01, 0.1)
	}

	// Rings of steam rise from the chimney and fade.
	const puffs = 4
	for puff := range puffs {
		age := m.seconds*0.06 + float32(puff)/puffs
		age -= float32(int(age))
		if 3.15+1.2*age > p.headroom() {
			continue
		}
		glow := 1.3 * (1 - age) * (1 - age) * min(age*10, 1)
		b.hoop(tube(p.ink, glow+0.02, 1), flat.circle(Vec{-1.3, -0.35, 3.15 + 1.2*age}, 0.3+0.4*age, 16))
	}
}
