package scene

const (
	tableHeight   = 0.68
	counterHeight = 0.88
)

// sides lists the four neighbours in a piece's own frame, going round.
var sides = [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// spread returns a rectangle that runs on into the pieces that it joins. Its
// edge from point i to the next lies towards sides[i].
func spread(p piece, halfX, halfY, z float32) [4]Vec {
	left, right := -p.reach(-1, 0, halfX), p.reach(1, 0, halfX)
	back, front := -p.reach(0, -1, halfY), p.reach(0, 1, halfY)
	return [4]Vec{{left, back, z}, {right, back, z}, {right, front, z}, {left, front, z}}
}

// slab draws a spread with thickness, open where it joins a neighbour.
func slab(b *builder, p piece, style pen, top [4]Vec, thickness float32) {
	b.quad(style, upward, top[0], top[1], top[2], top[3])
	for i, side := range sides {
		if p.joins(side[0], side[1]) {
			continue
		}
		from, to := top[i], top[(i+1)%4]
		b.quad(style, Vec{float32(side[0]), float32(side[1]), 0}, from, to, to.up(-thickness), from.up(-thickness))
		b.line(style, from, to)
		b.line(style.glowing(style.glow*0.45), from.up(-thickness), to.up(-thickness))
		if next := sides[(i+1)%4]; !p.joins(next[0], next[1]) {
			b.line(style, to, to.up(-thickness))
		}
	}
}

func drawTable(b *builder, p piece) {
	style := edged(p.ink)
	top := spread(p, 0.42, 0.42, tableHeight)
	slab(b, p, style.shaded(1.15), top, 0.07)
	for i, side := range sides {
		if before := sides[(i+3)%4]; !p.joins(side[0], side[1]) && !p.joins(before[0], before[1]) {
			corner := Vec{top[i].X, top[i].Y, 0}
			b.rod(style.glowing(0.8), corner.Scale(0.92), corner.Scale(0.72).up(tableHeight-0.07), 0.03)
		}
	}
	b.column(tube(inkWarm, 1.4, 0.8).shining(2), Vec{0, 0, tableHeight}, 5, 0.045, 0, 0.06, 0.13)
	b.light(Vec{0, 0, tableHeight + 0.45}, inkWarm, 0.45, 2.4)
	b.shadow(Vec{}, 0.62, 0.62, 0.55)
}

func drawChair(b *builder, p piece) {
	style := edged(p.ink)
	b.cushion(style, Vec{-0.24, -0.22, 0.34}, Vec{0.24, 0.25, 0.42}, 0.025)
	for _, x := range [2]float32{-1, 1} {
		b.rod(style.glowing(0.7), Vec{x * 0.24, 0.25, 0}, Vec{x * 0.2, 0.2, 0.34}, 0.022)
		b.rod(style.glowing(0.7), Vec{x * 0.24, -0.29, 0}, Vec{x * 0.21, -0.2, 0.36}, 0.022)
		b.rod(style, Vec{x * 0.21, -0.2, 0.36}, Vec{x * 0.22, -0.27, 0.68}, 0.022)
	}
	b.loft(style, rect(Vec{0, -0.27, 0.66}, 0.24, 0.018), rect(Vec{0, -0.33, 0.95}, 0.22, 0.018))
	b.shadow(Vec{}, 0.42, 0.42, 0.45)
}

func drawStool(b *builder, p piece) {
	style := edged(p.ink)
	b.column(style.shining(0.06), Vec{}, 10, 0.2, 0.5, 0.23, 0.58)
	for leg := range 4 {
		angle := (float32(leg) + 0.25) * fullTurn / 4
		b.rod(style.glowing(0.65), flat.point(Vec{}, 0.25, angle), flat.point(Vec{0, 0, 0.5}, 0.12, angle), 0.02)
	}
	b.hoop(style.fine(), flat.circle(Vec{0, 0, 0.19}, 0.2, 10))
	b.shadow(Vec{}, 0.38, 0.38, 0.45)
}

func drawSofa(b *builder, p piece) {
	style := edged(p.ink)
	ends := [2]float32{-0.5, 0.5}
	for i, right := range [2]int{-1, 1} {
		if p.inRow(right) {
			continue
		}
		x := float32(right)
		ends[i] = x * 0.34
		b.cushion(style, Vec{x*0.42 - 0.08, -0.42, 0.1}, Vec{x*0.42 + 0.08, 0.38, 0.6}, 0.04)
		b.rod(style.glowing(0.6), Vec{x * 0.42, 0.32, 0}, Vec{x * 0.42, 0.3, 0.1}, 0.03)
		b.rod(style.glowing(0.6), Vec{x * 0.42, -0.36, 0}, Vec{x * 0.42, -0.34, 0.1}, 0.03)
	}
	middle, half := (ends[0]+ends[1])/2, (ends[1]-ends[0])/2
	b.box(style.fine().shaded(0.7), Vec{ends[0], -0.42, 0.1}, Vec{ends[1], 0.36, 0.24})
	b.cushion(style.shaded(1.2), Vec{ends[0] + 0.01, -0.2, 0.24}, Vec{ends[1] - 0.01, 0.39, 0.42}, 0.05)
	b.loft(style, rect(Vec{middle, -0.29, 0.24}, half-0.01, 0.13), rect(Vec{middle, -0.38, 0.86}, half-0.05, 0.07))
	b.shadow(Vec{}, 0.75, 0.66, 0.6)
}

func drawRug(b *builder, p piece) {
	const lift = 0.012
	style := edged(p.ink).on(surfaceRug).shaded(0.8)
	outer := spread(p, 0.46, 0.46, lift)
	inner := spread(p, 0.34, 0.34, lift)
	b.quad(style, upward, outer[0], outer[1], outer[2], outer[3])
	for i, side := range sides {
		if !p.joins(side[0], side[1]) {
			b.line(style.glowing(0.4), outer[i], outer[(i+1)%4])
			b.line(style.glowing(0.45).fine(), inner[i], inner[(i+1)%4])
		}
	}
	b.hoop(style.glowing(0.25).fine(), ring{sides: 4, points: [mostSides]Vec{{0.2, 0, lift}, {0, 0.2, lift}, {-0.2, 0, lift}, {0, -0.2, lift}}})
}

func drawCrate(b *builder, p piece) {
	const half, height, inset = 0.4, 0.8, 0.09
	style := edged(p.ink).glowing(0.8)
	b.box(style, Vec{-half, -half, 0}, Vec{half, half, height})
	for _, side := range sides {
		out := Vec{float32(side[0]), float32(side[1]), 0}
		along := Vec{out.Y, -out.X, 0}.Scale(half - inset)
		left, right := out.Scale(half).Sub(along), out.Scale(half).Add(along)
		b.loop(style.fine(), left.up(inset), right.up(inset), right.up(height-inset), left.up(height-inset))
		b.line(style.fine(), left.up(inset), right.up(height-inset))
	}
	for _, y := range [2]float32{-0.13, 0.13} {
		b.line(style.fine(), Vec{-half, y, height}, Vec{half, y, height})
	}
	b.shadow(Vec{}, 0.68, 0.68, 0.7)
}

func drawCounter(b *builder, p piece) {
	drawCounterBody(b, p)
	if chance(p.seed(), 0) < 0.6 {
		glass := edged(inkPale).fine().glowing(0.8).shining(0.3)
		b.column(glass, Vec{chance(p.seed(), 1)*0.4 - 0.2, 0.1, counterHeight}, 4, 0.04, 0, 0.008, 0.02, 0.008, 0.1, 0.09, 0.2)
	}
}

func drawCounterBody(b *builder, p piece) {
	style := edged(p.ink)
	body := spread(p, 0.36, 0.28, counterHeight-0.08)
	slab(b, p, style.glowing(0.5).shaded(0.7), body, counterHeight-0.08)
	slab(b, p, style.shaded(1.2), spread(p, 0.46, 0.4, counterHeight), 0.08)
	if !p.joins(0, 1) {
		left, right := body[3], body[2]
		for slat := range 4 {
			at := left.Mix(right, (float32(slat)+0.5)/4)
			b.line(style.glowing(0.5).fine(), at.up(-0.08), at.up(-0.6))
		}
		b.line(tube(InkAccent, 2.2, 1.2), Vec{left.X, 0.3, 0.1}, Vec{right.X, 0.3, 0.1})
		b.light(Vec{0, 0.6, 0.3}, InkAccent, 0.4, 2.4)
	}
	b.shadow(Vec{}, 0.72, 0.6, 0.6)
}

var bottleInks = [...]Ink{inkWarm, InkAccent, inkWarm, InkStructure, InkFurniture}

func drawShelf(b *builder, p piece) {
	style := edged(p.ink).glowing(0.7)
	b.box(style.shaded(0.7), Vec{-0.5, -0.48, 0}, Vec{0.5, 0.05, 0.7})
	b.line(style.fine(), Vec{0, 0.05, 0.1}, Vec{0, 0.05, 0.6})
	b.box(style.fine().shaded(0.5), Vec{-0.5, -0.48, 0.7}, Vec{0.5, -0.45, 1.9})
	for row, z := range [2]float32{0.72, 1.34} {
		if row > 0 {
			b.box(style, Vec{-0.5, -0.45, z - 0.04}, Vec{0.5, -0.12, z})
		}
		for place := range 3 {
			roll := chance(p.seed(), row*3+place)
			ink := bottleInks[int(roll*97)%len(bottleInks)]
			foot := Vec{float32(place-1) * 0.32, -0.27, z}
			drawBottle(b, ink, foot, 0.3+roll*0.16)
		}
	}
	b.line(tube(inkWarm, 1.6, 1.1), Vec{-0.5, -0.43, 1.9}, Vec{0.5, -0.43, 1.9})
	b.light(Vec{0, 0.15, 1.5}, inkWarm, 0.5, 3)
	b.shadow(Vec{0, -0.2, 0}, 0.7, 0.5, 0.6)
}

// drawBottle gives a bottle one outline, as its facets would run together.
func drawBottle(b *builder, ink Ink, foot Vec, height float32) {
	const belly, neck = 0.065, 0.022
	b.column(edged(ink).glowing(0).shining(0.25), foot, 5, belly, 0, belly, height*0.55, neck, height*0.72, neck, height)
	at := func(x, part float32) Vec { return foot.Add(Vec{x, 0.03, height * part}) }
	outline := edged(ink).weighing(0.7)
	outline.flags = beamCurve | beamDetail
	b.loop(outline, at(-belly, 0), at(-belly, 0.55), at(-neck, 0.72), at(0, 1), at(neck, 0.72), at(belly, 0.55), at(belly, 0))
}

func drawSpeaker(b *builder, p piece) {
	style := edged(p.ink).glowing(0.8).shaded(0.6)
	b.loft(style, rect(Vec{}, 0.36, 0.32), rect(Vec{0, 0.05, 1.45}, 0.31, 0.27))
	cone := tube(InkAccent, 1.3, 1)
	for _, driver := range [2]Vec{{0.26, 0.325, 0.42}, {0.16, 0.325, 1.04}} {
		centre := Vec{0, driver.Y, driver.Z}
		b.hoop(cone, frontOn.circle(centre, driver.X, 14))
		b.hoop(cone.fine(), frontOn.circle(centre, driver.X*0.4, 8))
	}
	b.shadow(Vec{}, 0.62, 0.58, 0.7)
}
