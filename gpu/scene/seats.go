package scene

const highTableHeight = 0.95

func drawArmchair(b *builder, p piece) {
	style := edged(p.ink)
	b.box(style.fine().shaded(0.7), Vec{-0.27, -0.34, 0.14}, Vec{0.27, 0.3, 0.27})
	b.cushion(style.shaded(1.2), Vec{-0.26, -0.2, 0.27}, Vec{0.26, 0.35, 0.42}, 0.05)
	b.loft(style, rect(Vec{0, -0.28, 0.27}, 0.27, 0.09), rect(Vec{0, -0.37, 1}, 0.33, 0.06), rect(Vec{0, -0.39, 1.12}, 0.2, 0.04))
	for _, x := range [2]float32{-1, 1} {
		b.cushion(style, Vec{x*0.35 - 0.08, -0.36, 0.14}, Vec{x*0.35 + 0.08, 0.32, 0.58}, 0.05)
		wing := [4]Vec{{x * 0.34, -0.32, 0.58}, {x * 0.36, -0.16, 0.58}, {x * 0.39, -0.1, 0.92}, {x * 0.33, -0.32, 1}}
		b.facet(style.on(surfaceSheet), Vec{}, wing[0], wing[1], wing[2], wing[3])
		b.path(style, wing[1:]...)
		b.line(style.fine(), Vec{x * 0.09, -0.205, 0.44}, Vec{x * 0.11, -0.3, 0.98})
		for _, y := range [2]float32{-1, 1} {
			b.rod(style.glowing(0.6), Vec{x * 0.38, y * 0.33, 0}, Vec{x * 0.34, y * 0.27, 0.14}, 0.025)
		}
	}
	b.shadow(Vec{}, 0.62, 0.6, 0.6)
}

func drawBench(b *builder, p piece) {
	style := edged(p.ink).glowing(0.8).weighing(0.85).on(surfaceSheet)
	iron := edged(p.ink).glowing(0.7)
	ends := [2]float32{-0.5, 0.5}
	for i, right := range [2]int{-1, 1} {
		x := ends[i]
		if !p.inRow(right) {
			x *= 0.9
			ends[i] = x
			b.path(iron.glowing(1), Vec{x, 0.25, 0.4}, Vec{x, 0.29, 0.55}, Vec{x, 0.2, 0.62}, Vec{x, -0.28, 0.62})
		} else if right < 0 {
			continue // the neighbour has this frame
		}
		b.rod(iron, Vec{x, 0.3, 0}, Vec{x, 0.23, 0.4}, 0.022)
		b.rod(iron, Vec{x, -0.33, 0}, Vec{x, -0.22, 0.4}, 0.022)
		b.path(iron, Vec{x, 0.25, 0.4}, Vec{x, -0.22, 0.4}, Vec{x, -0.35, 0.88})
	}
	style.flags |= beamCurve
	for _, slat := range [4][2]Vec{
		{{0, 0.26, 0.41}, {0, 0.08, 0.41}}, {{0, 0, 0.41}, {0, -0.18, 0.41}},
		{{0, -0.25, 0.54}, {0, -0.28, 0.66}}, {{0, -0.31, 0.76}, {0, -0.34, 0.88}},
	} {
		left, right := Vec{X: ends[0]}, Vec{X: ends[1]}
		b.facet(style, Vec{0, -1, -1}, slat[0].Add(left), slat[0].Add(right), slat[1].Add(right), slat[1].Add(left))
		b.line(style, slat[0].Add(left), slat[0].Add(right))
		b.line(style.glowing(0.5), slat[1].Add(left), slat[1].Add(right))
	}
	b.shadow(Vec{}, 0.7, 0.5, 0.45)
}

func drawDeckchair(b *builder, p piece) {
	const half, stripes = 0.27, 5
	frame := edged(inkWarm).glowing(0.55)
	sling := [...]Vec{{0, 0.36, 0.33}, {0, 0.12, 0.22}, {0, -0.12, 0.25}, {0, -0.3, 0.52}, {0, -0.47, 0.98}}
	for _, x := range [2]float32{-half - 0.04, half + 0.04} {
		b.rod(frame, Vec{x, 0.42, 0}, Vec{x, -0.47, 0.98}, 0.018)
		b.rod(frame, Vec{x, -0.47, 0}, Vec{x, 0.36, 0.33}, 0.018)
		b.rod(frame, Vec{x, -0.42, 0.02}, Vec{x, -0.2, 0.68}, 0.018)
	}
	style := edged(p.ink).on(surfaceSheet)
	for i := 1; i < len(sling); i++ {
		for stripe := range stripes {
			left, right := Vec{X: mix(-half, half, float32(stripe)/stripes)}, Vec{X: mix(-half, half, float32(stripe+1)/stripes)}
			cloth := style.shining(0.22)
			if stripe%2 == 1 {
				cloth = edged(inkPale).on(surfaceSheet).shining(0.08)
			}
			b.facet(cloth, Vec{0, -1, -1}, sling[i-1].Add(left), sling[i-1].Add(right), sling[i].Add(right), sling[i].Add(left))
		}
		for _, x := range [2]Vec{{X: -half}, {X: half}} {
			b.line(style, sling[i-1].Add(x), sling[i].Add(x))
		}
	}
	for _, bar := range [2]Vec{sling[0], sling[len(sling)-1]} {
		b.line(style, bar.Add(Vec{X: -half - 0.04}), bar.Add(Vec{X: half + 0.04}))
	}
	b.shadow(Vec{}, 0.5, 0.6, 0.45)
}

func drawHighTable(b *builder, p piece) {
	style := edged(p.ink)
	b.column(style.glowing(0.6), Vec{}, 10, 0.25, 0, 0.04, 0.1)
	b.rod(style, Vec{0, 0, 0.1}, Vec{0, 0, highTableHeight - 0.06}, 0.035)
	b.hoop(tube(InkAccent, 1.2, 0.9), flat.circle(Vec{0, 0, 0.3}, 0.16, 10))
	b.column(style.shaded(1.15), Vec{}, 16, 0.34, highTableHeight-0.06, 0.38, highTableHeight)
	b.column(tube(inkWarm, 1.4, 0.8).shining(2), Vec{0, 0, highTableHeight}, 5, 0.04, 0, 0.05, 0.1)
	b.light(Vec{0, 0, highTableHeight + 0.4}, inkWarm, 0.4, 2.4)
	b.shadow(Vec{}, 0.5, 0.5, 0.45)
}

func drawDesk(b *builder, p piece) {
	style := edged(p.ink)
	b.box(style.shaded(1.15), Vec{-0.49, -0.36, tableHeight - 0.05}, Vec{0.49, 0.36, tableHeight})
	b.box(style.glowing(0.6).shaded(0.7), Vec{0.14, -0.32, 0}, Vec{0.46, 0.32, tableHeight - 0.05})
	for _, z := range [3]float32{0.12, 0.32, 0.52} {
		b.line(style.weighing(0.8), Vec{0.25, 0.325, z}, Vec{0.35, 0.325, z})
	}
	for _, y := range [2]float32{-0.31, 0.31} {
		b.rod(style.glowing(0.7), Vec{-0.44, y, 0}, Vec{-0.44, y, tableHeight - 0.05}, 0.025)
	}
	// A terminal, and its keys.
	b.loft(style.glowing(0.8), rect(Vec{0, -0.14, tableHeight + 0.03}, 0.26, 0.16), rect(Vec{0, -0.08, 1.16}, 0.25, 0.1))
	text := panel{Vec{0, 0.035, 0.94}, Vec{1, 0, 0}, 0.18, 0.13}
	for row := range 3 {
		z := 1 - float32(row)
		b.line(tube(inkLeaf, 1.6, 0.85), text.at(-1, z), text.at(1.4*chance(p.seed(), row)-0.4, z))
	}
	b.hoop(style.glowing(1.6).fine(), rect(Vec{-0.02, 0.21, tableHeight + 0.02}, 0.22, 0.07))
	b.light(Vec{0, 0.4, 1}, inkLeaf, 0.35, 2.2)
	b.shadow(Vec{}, 0.7, 0.56, 0.55)
}
