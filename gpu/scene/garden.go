package scene

const (
	basinRadius = 1.42
	waterLevel  = 0.3
	upperBowl   = 1.3
	fountainTop = 2.1
	waterJets   = 10
)

func drawFountain(b *builder, p piece) {
	const sides, brim = 20, 0.38
	stone := edged(InkStructure).glowing(0.8).shaded(0.45)
	foot, outer := flat.circle(Vec{}, basinRadius+0.05, sides), flat.circle(Vec{0, 0, brim}, basinRadius, sides)
	inner, water := flat.circle(Vec{0, 0, brim}, basinRadius-0.17, sides), flat.circle(Vec{0, 0, waterLevel}, basinRadius-0.1, sides)
	b.skin(stone, &foot, &outer)
	for i := range sides {
		next := (i + 1) % sides
		b.quad(stone, upward, inner.points[i], inner.points[next], outer.points[next], outer.points[i])
	}
	b.cap(edged(p.ink).shaded(0.08).shining(0.025), Vec{}, &water)
	b.hoop(stone.glowing(0.5), foot)
	b.hoop(stone.glowing(1.2), outer)
	b.hoop(tube(p.ink, 2, 1.2), inner)
	b.column(stone, Vec{}, 8, 0.3, waterLevel, 0.13, 0.55, 0.13, upperBowl-0.3)
	b.column(stone, Vec{}, 12, 0.13, upperBowl-0.3, 0.48, upperBowl-0.14, 0.6, upperBowl)
	b.hoop(tube(p.ink, 2, 1.1), flat.circle(Vec{0, 0, upperBowl + 0.01}, 0.55, 12))
	b.column(stone, Vec{}, 6, 0.12, upperBowl, 0.04, upperBowl+0.35)
	for jet := range 2 * waterJets {
		const steps = 6
		for step := range steps {
			b.line(tube(p.ink, 0.35, 0.8), waterAt(jet, float32(step)/steps), waterAt(jet, float32(step+1)/steps))
		}
	}
	b.light(Vec{0, 0, 1.5}, p.ink, 3, 6)
	b.shadow(Vec{}, 1.9, 1.9, 0.5)
}

// waterAt returns a point some part of the way along a jet. Even jets rise from
// the spout, and odd ones spill from the bowl.
func waterAt(jet int, part float32) Vec {
	angle := float32(jet) * fullTurn / (2 * waterJets)
	if jet%2 == 0 {
		return flat.point(Vec{0, 0, mix(upperBowl+0.35, upperBowl, part) + 2.7*part*(1-part)}, 0.46*part, angle)
	}
	return flat.point(Vec{0, 0, mix(upperBowl, waterLevel, part*part)}, 0.6+0.42*part, angle)
}

func drawFountainWater(b *builder, p piece, m motion) {
	for jet := range 2 * waterJets {
		part := 0.88 * fraction(m.seconds*0.28+chance(5, jet))
		b.line(tube(p.ink, 2.4, 1.15), waterAt(jet, part), waterAt(jet, part+0.12))
	}
	for ripple := range 2 {
		age := fraction(m.seconds*0.1 + float32(ripple)/2)
		b.hoop(tube(p.ink, 0.02+2.4*age*(1-age), 0.8), flat.circle(Vec{0, 0, waterLevel + 0.01}, mix(0.4, 1.2, age), 16))
	}
}

func drawParasol(b *builder, p piece) {
	const panels, eaves, peak = 8, 2.05, 2.5
	style := edged(p.ink).on(surfaceSheet)
	stand := edged(InkFurniture).glowing(0.8)
	b.column(stand.glowing(0.5), Vec{}, 8, 0.22, 0, 0.05, 0.1)
	b.column(stand.shaded(1.15), Vec{}, 14, 0.42, tableHeight-0.05, 0.44, tableHeight)
	b.rod(stand, Vec{0, 0, 0.1}, Vec{0, 0, peak + 0.14}, 0.025)
	rim, top := flat.circle(Vec{0, 0, eaves}, 0.95, panels), Vec{0, 0, peak}
	for i := range panels {
		from, to := rim.points[i], rim.points[(i+1)%panels]
		cloth := style.shining(0.01 + 0.1*float32(i%2))
		b.facet(cloth, Vec{}, from, to, top, top)
		b.line(style.glowing(0.7), from, top)
		b.line(style, from, to)
		b.path(style.glowing(0.6).weighing(0.8), from, from.Mix(to, 0.25).up(-0.11), from.Mix(to, 0.75).up(-0.11), to)
	}
	b.light(Vec{0, 0, 1.5}, inkWarm, 1.1, 3.5)
	b.shadow(Vec{}, 1, 1, 0.4)
}

func drawTelescope(b *builder, p piece) {
	style := edged(p.ink)
	pivot := Vec{0, 0, 1.05}
	for leg := range 3 {
		foot := flat.point(Vec{}, 0.42, float32(leg)*fullTurn/3+0.3)
		b.rod(style.glowing(0.7), foot, pivot.up(-0.15), 0.025)
		b.line(style.fine(), foot.Mix(pivot, 0.35), Vec{0, 0, 0.4})
	}
	b.column(style.glowing(0.7), pivot, 6, 0.1, -0.18, 0.06, 0)
	aim := Vec{0, 0.8, 0.6}
	across := plane{Vec{1, 0, 0}, Vec{0, -aim.Z, aim.Y}}
	section := func(along, radius float32) ring { return across.circle(pivot.up(0.1).Add(aim.Scale(along)), radius, 8) }
	b.loft(style, section(-0.62, 0.035), section(-0.38, 0.045))
	b.loft(style.glowing(1.3), section(-0.38, 0.1), section(0.5, 0.14))
	b.loft(style.glowing(1.3), section(0.5, 0.175), section(0.75, 0.185))
	b.hoop(tube(InkFurniture, 2.4, 1.2), section(0.76, 0.14))
	b.line(style.weighing(1.5), pivot.up(0.34).Add(aim.Scale(-0.3)), pivot.up(0.36).Add(aim.Scale(0.05)))
	b.shadow(Vec{}, 0.55, 0.55, 0.4)
}
