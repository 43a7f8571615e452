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

func drawSign(b *builder, p piece) {
	const letterHeight, baseline = 0.4, 1.88
	text := p.Text
	if text == "" {
		text = "Hello"
	}
	half := textWidth(text) * letterHeight / 2
	y := float32(0)
	frame := edged(InkStructure).glowing(0.6).shaded(0.04)
	if p.wallBehind() {
		y = wallHalf - 0.9
		wall := p.beside(0, -1)
		b.rig.Drop, b.rig.Extra, b.rig.Bone = dropWhole, uint8(wall.X), uint8(wall.Y)
	} else {
		for _, x := range [2]float32{-1, 1} {
			post := Vec{x * min(half, 0.4), -0.05, 0}
			b.rod(frame, post, post.up(baseline-0.14), 0.022)
		}
	}
	b.box(frame, Vec{-half - 0.18, y - 0.07, baseline - 0.15}, Vec{half + 0.18, y - 0.02, baseline + letterHeight + 0.15})
	// The lettering goes on whichever face the camera sees.
	along := Vec{letterHeight, 0, 0}
	if dx, dy := p.Facing(); dx*p.room.side.X+dy*p.room.side.Y < 0 {
		along.X = -along.X
		y -= 0.09
	}
	start := Vec{-along.X * textWidth(text) / 2, y, baseline}
	b.write(tube(p.ink, 2.8, 1.3), text, start, along, Vec{0, 0, letterHeight})
	b.light(Vec{0, 0, 1.7}, p.ink, 1.2, 4)
}
