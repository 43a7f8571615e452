package scene

// goldenAngle spreads leaves so that none hides another.
const goldenAngle = 2.39996

func drawPlant(b *builder, p piece) {
	const leaves = 9
	b.column(edged(InkFurniture).glowing(0.6), Vec{}, 6, 0.15, 0, 0.22, 0.34)
	root := Vec{0, 0, 0.34}
	for i := range leaves {
		angle := float32(i)*goldenAngle + chance(p.seed(), 0)*fullTurn
		rise := float32(i) / (leaves - 1)
		reach := mix(0.56, 0.16, rise) * (0.85 + 0.3*chance(p.seed(), i))
		middle := flat.point(root.up(mix(0.26, 0.52, rise)), reach*0.55, angle)
		tip := flat.point(root.up(mix(0.2, 0.86, rise)), reach, angle)
		b.leaf(edged(p.ink).glowing(0.35+0.3*rise).weighing(0.85), root, middle, tip, 0.085)
	}
	b.shadow(Vec{}, 0.45, 0.45, 0.5)
}

func drawPalm(b *builder, p piece) {
	const joints, fronds = 5, 9
	b.column(edged(InkFurniture).glowing(0.6), Vec{}, 8, 0.22, 0, 0.3, 0.4)
	lean := chance(p.seed(), 1) * fullTurn
	crown := Vec{0, 0, 0.4}
	for i := range joints {
		part := float32(i+1) / joints
		next := flat.point(Vec{0, 0, 0.4 + 1.5*part}, 0.2*part*part, lean)
		b.loft(edged(inkWarm).glowing(0.35).weighing(0.75), flat.circle(crown, 0.04, 4), flat.circle(next, 0.065, 4))
		crown = next
	}
	for i := range fronds {
		angle := float32(i)*goldenAngle + lean
		rise := float32(i) / (fronds - 1)
		reach := mix(1, 0.6, rise)
		middle := flat.point(crown.up(mix(0.14, 0.4, rise)), reach*0.5, angle)
		tip := flat.point(crown.up(mix(-0.32, 0.34, rise)), reach, angle)
		frond := edged(p.ink).glowing(0.35 + 0.3*rise).weighing(0.85)
		b.leaf(frond, crown, middle, tip, 0.13)
		b.path(frond.fine(), crown, middle, tip)
	}
	b.shadow(Vec{}, 0.55, 0.55, 0.55)
}

func drawTree(b *builder, p piece) {
	const boughs = 5
	bark := edged(inkWarm).glowing(0.35).weighing(0.8).shaded(0.6)
	fork := Vec{0, 0, 1.25}
	b.column(bark, Vec{}, 5, 0.22, 0, 0.11, 0.22, 0.08, fork.Z)
	turn := chance(p.seed(), 0) * fullTurn
	for i := range boughs {
		end := flat.point(Vec{0, 0, 1.85 + 0.3*chance(p.seed(), i+1)}, 0.56, turn+float32(i)*fullTurn/boughs)
		b.rod(bark.glowing(0.55), fork, end, 0.035)
		drawFoliage(b, edged(p.ink).glowing(0.4), end, 0.4+0.08*chance(p.seed(), i+9), turn+float32(i))
	}
	drawFoliage(b, edged(p.ink).glowing(0.65), Vec{0, 0, 2.5}, 0.56, turn)
	for i := range 9 {
		fruit := flat.point(Vec{0, 0, 1.75 + 0.11*float32(i)}, 1.04-0.055*float32(i), turn+float32(i)*goldenAngle)
		b.line(tube(inkWarm, 2.6, 1.7), fruit, fruit.up(0.01))
	}
	b.light(Vec{0, 0, 1.3}, p.ink, 0.6, 3.5)
	b.shadow(Vec{}, 1.1, 1.1, 0.5)
}

// drawFoliage is a ball of twenty triangles.
func drawFoliage(b *builder, style pen, centre Vec, radius, turn float32) {
	style = style.weighing(0.85).shaded(0.55).shining(0.015)
	style.flags |= beamCurve
	corner := func(i int) Vec {
		return flat.point(centre.up(radius*0.42*float32(i%2*2-1)), radius*0.92, turn+float32(i)*fullTurn/10)
	}
	for i := range 10 {
		here, next, beyond := corner(i), corner(i+1), corner(i+2)
		pole := centre.up(radius * 0.88 * float32(i%2*2-1))
		b.facet(style, centre, here, next, beyond, beyond)
		b.facet(style, centre, here, beyond, pole, pole)
		b.path(style, next, here, beyond)
		b.line(style, here, pole)
	}
}

const hedgeHeight = 0.7

func drawHedge(b *builder, p piece) {
	const tufts = 3
	style := edged(p.ink).glowing(0.7).weighing(0.85).shining(0.014)
	top := spread(p, 0.4, 0.4, hedgeHeight-0.04)
	slab(b, p, style.glowing(0), top, hedgeHeight-0.04)
	style.flags |= beamCurve
	sprig := func(at, along Vec) {
		b.path(style.glowing(0.7).fine(), at.Sub(along.Scale(0.06)).up(0.08), at, at.Add(along.Scale(0.06)).up(0.1))
	}
	for i, side := range sides {
		if p.joins(side[0], side[1]) {
			continue
		}
		from, to := top[i], top[(i+1)%4]
		out := Vec{float32(side[0]), float32(side[1]), 0}
		for tuft := range tufts {
			at := func(part float32) Vec { return from.Mix(to, (float32(tuft)+part)/tufts) }
			roll := chance(p.seed(), i*tufts+tuft)
			b.path(style, at(0), at(0.25).up(0.05+0.04*roll), at(0.7).up(0.09-0.04*roll), at(1))
			sprig(at(0.5).Add(out.Scale(0.01)).up(-0.22-0.3*roll), to.Sub(from).Unit())
		}
		b.line(style.glowing(0.25), from.up(-from.Z), to.up(-to.Z))
		if next := sides[(i+1)%4]; !p.joins(next[0], next[1]) {
			b.line(style.glowing(0.3), to, to.up(-to.Z))
		}
	}
	for i := range 2 {
		sprig(flat.point(Vec{0, 0, top[0].Z}, 0.24, float32(i)*goldenAngle+chance(p.seed(), 20)*fullTurn), Vec{0.7, -0.7, 0})
	}
	b.shadow(Vec{}, 0.72, 0.72, 0.5)
}

func drawFlowers(b *builder, p piece) {
	const blooms, petals = 5, 5
	green := edged(inkLeaf).glowing(0.4).weighing(0.8)
	for i := range blooms {
		angle := float32(i)*goldenAngle + chance(p.seed(), 0)*fullTurn
		out := 0.12 + 0.06*float32(i)
		root, head := flat.point(Vec{}, out*0.7, angle), flat.point(Vec{0, 0, 0.62 - 0.07*float32(i)}, out, angle)
		b.path(green, root, root.Mix(head, 0.3).up(0.12), head)
		b.leaf(green, root, flat.point(root.up(0.13), 0.1, angle+1), flat.point(root.up(0.16), 0.22, angle+1), 0.04)
		for petal := range petals {
			at := angle + float32(petal)*fullTurn/petals
			b.line(tube(p.ink, 1.1, 1.4), flat.point(head, 0.05, at), flat.point(head.up(0.03), 0.1, at))
		}
		b.line(tube(inkWarm, 2, 1.2), head.up(0.02), head.up(0.03))
	}
	b.shadow(Vec{}, 0.45, 0.45, 0.3)
}

func drawGrass(b *builder, p piece) {
	const lift, tufts = 0.012, 2
	style := edged(p.ink).on(surfaceRug).shaded(0.55).shining(0.012)
	edge := spread(p, 0.47, 0.47, lift)
	b.quad(style, upward, edge[0], edge[1], edge[2], edge[3])
	for i, side := range sides {
		if !p.joins(side[0], side[1]) {
			b.line(style.glowing(0.3), edge[i], edge[(i+1)%4])
		}
	}
	for i := range tufts {
		root := flat.point(Vec{0, 0, lift}, 0.16+0.22*chance(p.seed(), i+1), float32(i)*fullTurn/tufts+chance(p.seed(), 0)*fullTurn)
		blade := style.glowing(0.25 + 0.4*chance(p.seed(), i+5)).fine()
		for lean := range 3 {
			b.line(blade, root, flat.point(root.up(0.11+0.03*float32(lean)), 0.07, float32(lean+i)*goldenAngle))
		}
	}
}
