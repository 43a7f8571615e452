package scene

import "maschinenraum/engine/world"

const (
	railingHeight = 0.8
	pillarHeight  = 2.8
	portalHeight  = 2.1
)

// drawRailing runs an arm from the middle of its tile to each neighbour. The
// end of a run carries straight on to the tile's edge, or to a wall.
func drawRailing(b *builder, p piece) {
	style := edged(p.ink).glowing(0.55)
	var joined [4]bool
	count := 0
	for i, side := range sides {
		if joined[i] = p.joins(side[0], side[1]); joined[i] {
			count++
		}
	}
	b.rod(style, Vec{}, Vec{0, 0, railingHeight}, 0.025)
	for i, side := range sides {
		ends := count == 1 && joined[(i+2)%4] || count == 0 && side[1] == 0
		if !joined[i] && !ends {
			continue
		}
		end := Vec{float32(side[0]), float32(side[1]), 0}.Scale(0.5)
		if ends && p.room.layout.Traits(p.beside(side[0], side[1]))&world.InWall != 0 {
			end = end.Scale(2 * (1 - wallHalf))
		} else if ends {
			b.rod(style, end, end.up(railingHeight), 0.025)
		}
		rail := style.glowing(1.1).weighing(1.1)
		rail.flags = beamCurve // a run of tiles is one line
		b.rod(rail, Vec{0, 0, railingHeight}, end.up(railingHeight), 0.028)
		// Two arms make one saltire between their posts.
		low, high := Vec{0, 0, 0.12}, Vec{0, 0, railingHeight - 0.14}
		brace := style.glowing(0.75).fine()
		b.line(brace, low, low.Add(end))
		b.line(brace, high, high.Add(end))
		b.path(brace, low, low.Mix(high, 0.5).Add(end), high)
	}
}

func drawPillar(b *builder, p piece) {
	style := edged(p.ink).glowing(0.7)
	b.cushion(style, Vec{-0.34, -0.34, 0}, Vec{0.34, 0.34, 0.26}, 0.06)
	b.column(style, Vec{}, 8, 0.27, 0.26, 0.2, 0.42, 0.17, pillarHeight-0.45, 0.31, pillarHeight-0.12)
	b.box(style, Vec{-0.34, -0.34, pillarHeight - 0.12}, Vec{0.34, 0.34, pillarHeight})
	for _, z := range [2]float32{1.72, 1.86} {
		b.hoop(tube(p.ink, 2.4, 1.3), flat.circle(Vec{0, 0, z}, 0.22, 12))
	}
	b.shadow(Vec{}, 0.6, 0.6, 0.6)
}

// portalRing returns the portal's oval, or a smaller one, at some y.
func portalRing(scale, y float32, sides int) ring {
	oval := plane{Vec{0.68, 0, 0}, Vec{0, 0, portalHeight/2 - 0.03}}
	return oval.circle(Vec{0, y, portalHeight / 2}, scale, sides)
}

// inRoom reports whether the piece is part of a room, and not a specimen or a ghost.
func (p piece) inRoom() bool { return p.ID != 0 }

func drawPortal(b *builder, p piece) {
	const sides, half = 24, 0.07
	style := edged(p.ink).glowing(0.7)
	rim := style.glowing(0.35)
	if p.To != "" || !p.inRoom() {
		rim, style = tube(p.ink, 3.4, 1.7), style.shaded(0.3).shining(0.05)
	} else {
		style = style.glowing(0.3).shaded(0.3)
	}
	b.column(style.shaded(0.15).shining(0), Vec{}, 16, 0.5, 0, 0.46, 0.04)
	way := p.seenFrom()
	inner, outer, behind := portalRing(0.87, way*half, sides), portalRing(1, way*half, sides), portalRing(1, -way*half, sides)
	b.skin(style.glowing(0), &behind, &outer)
	for i := range sides {
		next := (i + 1) % sides
		b.quad(style.on(surfaceSheet), Vec{0, way, 0}, inner.points[i], inner.points[next], outer.points[next], outer.points[i])
		if i%2 == 0 {
			b.line(style.fine(), inner.points[i], outer.points[i])
		}
	}
	b.hoop(style, outer)
	b.hoop(style.glowing(style.glow*0.6), behind)
	b.hoop(rim, inner)
	if p.To == "" {
		return
	}
	veil := portalRing(0.93, -way*0.02, sides/2)
	b.cap(style.shaded(0.03).shining(0.03), Vec{0, -way, portalHeight / 2}, &veil)
	const letterHeight, margin = 0.26, 0.1
	name := shortened(p.To, longestWord)
	plate := faceOf(p, 0, min(textWidth(name)*letterHeight/2, 1.1)+margin, portalHeight+0.04, portalHeight+0.04+letterHeight+2*margin)
	backing(b, style.glowing(0.35).shining(0), plate)
	b.letter(plate.inset(margin), name, letterHeight, p.ink, p.ink)
	b.light(Vec{0, 0, 1.1}, p.ink, 2.4, 5)
}

// drawPortalSwirl winds a few arms in towards the middle.
func drawPortalSwirl(b *builder, p piece, m motion) {
	if p.To == "" && p.inRoom() {
		return
	}
	const arms, steps = 4, 10
	oval, centre := plane{Vec{0.57, 0, 0}, Vec{0, 0, 0.87}}, Vec{0, 0, portalHeight / 2}
	for arm := range arms {
		start := float32(arm)*fullTurn/arms - m.seconds*0.4
		from := oval.point(centre, 1, start)
		for step := range steps {
			part := float32(step+1) / steps
			to := oval.point(centre, 1-0.94*part, start+part*3.8)
			b.line(tube(p.ink, 0.6+1.8*part*part, 1), from, to)
			from = to
		}
	}
	b.line(tube(inkPale, 3, 2.4), centre, centre.up(0.01))
}
