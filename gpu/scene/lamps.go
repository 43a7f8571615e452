package scene

func drawLamp(b *builder, p piece) {
	stand := edged(p.ink).glowing(0.55)
	for leg := range 3 {
		b.rod(stand, flat.point(Vec{}, 0.26, float32(leg)*fullTurn/3+0.3), Vec{0, 0, 0.6}, 0.018)
	}
	b.rod(stand, Vec{0, 0, 0.6}, Vec{0, 0, 1.36}, 0.018)
	b.column(edged(p.ink).glowing(2.6).shining(0.9), Vec{}, 10, 0.3, 1.34, 0.17, 1.74)
	b.light(Vec{0, 0, 1.25}, p.ink, 3.2, 5.5)
	b.shadow(Vec{}, 0.35, 0.35, 0.3)
}

func drawNeon(b *builder, p piece) {
	foot := Vec{0, -0.15, 0}
	b.box(edged(InkStructure).glowing(0.6), foot.Add(Vec{-0.2, -0.12, 0}), foot.Add(Vec{0.2, 0.12, 0.12}))
	glass := tube(p.ink, 4, 2.1)
	const half, top = 0.1, 1.85
	previous := foot.Add(Vec{half, 0, 0.12})
	for i := range 7 {
		next := frontOn.point(foot.up(top), half, float32(i)*fullTurn/12)
		b.line(glass, previous, next)
		previous = next
	}
	b.line(glass, previous, foot.Add(Vec{-half, 0, 0.12}))
	b.light(Vec{0, 0, 1}, p.ink, 2.4, 5)
}

func drawStreetLamp(b *builder, p piece) {
	iron := edged(InkStructure).glowing(0.8)
	b.column(iron, Vec{}, 6, 0.19, 0, 0.17, 0.14, 0.08, 0.26, 0.06, 0.7)
	b.rod(iron.weighing(1.3), Vec{0, 0, 0.7}, Vec{0, 0, 2.1}, 0.035)
	b.path(iron, Vec{-0.22, 0, 1.98}, Vec{-0.2, 0, 1.9}, Vec{0.2, 0, 1.9}, Vec{0.22, 0, 1.98})
	b.column(edged(p.ink).glowing(2.6).shining(1.1), Vec{}, 4, 0.12, 2.1, 0.24, 2.52)
	b.column(iron.glowing(1), Vec{}, 4, 0.3, 2.52, 0.06, 2.7, 0.01, 2.84)
	b.light(Vec{0, 0, 1.7}, p.ink, 4.2, 6)
	b.shadow(Vec{}, 0.4, 0.4, 0.4)
}

const festoonHeight = 2.45

// drawFestoon hangs its part of a swag. The swags are spaced by the room's own
// grid, so that a tile need know only its neighbours.
func drawFestoon(b *builder, p piece) {
	const tilesPerSwag, sag, bulbs = 3, 0.42, 2
	cable := edged(InkStructure).glowing(0.6).weighing(0.8)
	cable.flags = beamCurve
	at := func(x float32) Vec {
		there := b.placed(Vec{X: x})
		part := fraction([2]float32{there.X, there.Y}[p.Rot%2] / tilesPerSwag)
		if !p.inRoom() {
			part = x + 0.5 // a specimen shows a whole swag
		}
		return Vec{x, 0, festoonHeight - sag*4*part*(1-part)}
	}
	b.line(cable.glowing(0.16), Vec{-0.5, 0, festoonHeight}, Vec{0.5, 0, festoonHeight})
	for i := range bulbs {
		x := (float32(i)+0.5)/bulbs - 0.5
		b.path(cable, at(x-0.5/bulbs), at(x), at(x+0.5/bulbs))
		b.line(cable, at(x), at(x).up(-0.08))
		b.hoop(tube(p.ink, 4, 1.6), frontOn.circle(at(x).up(-0.12), 0.04, 5))
	}
	for _, right := range [2]int{-1, 1} {
		if other, joined := p.twin(right, 0); !joined || other.Rot%2 != p.Rot%2 {
			pole := Vec{X: float32(right) * 0.5}
			b.rod(cable.weighing(1), pole, pole.up(festoonHeight+0.08), 0.022)
			b.hoop(cable, flat.circle(pole, 0.09, 6))
		}
	}
	b.light(Vec{0, 0, 1.6}, p.ink, 0.7, 3.6)
}

func drawSpotlight(b *builder, p piece) {
	const sides = 10
	stand := edged(InkStructure).glowing(0.8)
	head, pool := Vec{0, -0.05, 2}, Vec{0, 1.45, 0.03}
	for leg := range 3 {
		b.rod(stand, flat.point(Vec{}, 0.34, float32(leg)*fullTurn/3+0.5), Vec{0, -0.05, 0.5}, 0.02)
	}
	b.rod(stand, Vec{0, -0.05, 0.5}, head.up(-0.3), 0.025)
	b.path(stand, head.Add(Vec{-0.22, 0, 0}), head.Add(Vec{-0.22, 0, -0.3}), head.Add(Vec{0.22, 0, -0.3}), head.Add(Vec{0.22, 0, 0}))
	aim := pool.Sub(head).Unit()
	across := plane{Vec{1, 0, 0}, Vec{0, -aim.Z, aim.Y}}
	section := func(along, radius float32) ring { return across.circle(head.Add(aim.Scale(along)), radius, sides) }
	b.loft(edged(p.ink), section(-0.26, 0.09), section(-0.16, 0.17), section(0.24, 0.19))
	lens := section(0.25, 0.18)
	b.hoop(tube(p.ink, 4, 1.6), lens)
	b.shadow(Vec{}, 0.45, 0.45, 0.35)
	if p.room.layout.Opaque(p.beside(0, 1)) || !p.room.layout.Cell(p.beside(0, 1)).Ground {
		b.light(Vec{0, 0.3, 1.5}, p.ink, 2.4, 4) // there is no floor for it to fall on
		return
	}
	pool.Z += level(0, p.room.layout.Cell(p.beside(0, 1)).Height-p.room.layout.Cell(p.At).Height)
	lit := flat.circle(pool, 0.62, sides)
	for i := range sides {
		next := (i + 1) % sides
		b.pane(edged(p.ink).shaded(0).shining(0.16).on(surfaceSheet), upward, lens.points[i], lens.points[next], lit.points[next], lit.points[i])
		b.line(tube(p.ink, 0.4, 0.8), lens.points[i], lens.points[i].Mix(lit.points[i], 0.25))
	}
	b.hoop(tube(p.ink, 0.5, 0.9), flat.circle(pool, 0.62, 2*sides))
	b.light(pool.up(0.7), p.ink, 3.6, 3.6)
}
