package scene

const (
	bookcaseHeight  = 2
	pianoHeight     = 0.9
	aquariumHeight  = 1.5
	barrelHeight    = 0.85
	workbenchHeight = 0.8
)

var bookInks = [...]Ink{InkAccent, InkFurniture, inkWarm, InkStructure, InkFurniture}

func drawBookcase(b *builder, p piece) {
	const back, front, plinth, shelves = -0.48, -0.05, 0.12, 4
	const pitch = (bookcaseHeight - plinth) / shelves
	style := edged(p.ink).glowing(0.7)
	b.box(style.fine().shaded(0.35), Vec{-0.5, back, 0}, Vec{0.5, front - 0.08, bookcaseHeight - 0.01})
	for _, right := range [2]int{-1, 1} {
		if x := float32(right) * 0.48; !p.inRow(right) {
			b.box(style.shaded(0.7), Vec{x - 0.025, back, 0}, Vec{x + 0.025, front, bookcaseHeight})
		}
	}
	style.flags |= beamCurve // a run of tiles is one line
	b.line(style, Vec{-0.5, back, bookcaseHeight}, Vec{0.5, back, bookcaseHeight})
	for shelf := range shelves + 1 {
		z := plinth + pitch*float32(shelf)
		b.quad(style, upward, Vec{-0.5, back, z}, Vec{0.5, back, z}, Vec{0.5, front, z}, Vec{-0.5, front, z})
		b.line(style, Vec{-0.5, front, z}, Vec{0.5, front, z})
		if p.seenFrom() < 0 {
			b.line(style.fine(), Vec{-0.5, back, z}, Vec{0.5, back, z})
		}
		if shelf < shelves {
			drawBooks(b, p.seed()+uint32(shelf)*31, Vec{0, front - 0.03, z + 0.04})
		}
	}
	b.shadow(Vec{0, -0.25, 0}, 0.72, 0.5, 0.6)
}

// drawBooks gives each spine one broad stroke. Books come in sets, and one leans into a gap.
func drawBooks(b *builder, seed uint32, middle Vec) {
	const places = 7
	gap := int(chance(seed, places) * (places + 3))
	for place := range places {
		if place == gap {
			continue
		}
		set := chance(seed, place/3+20)
		foot, lean := middle.Add(Vec{X: (float32(place) - 3) * 0.125}), float32(0)
		if place == gap-1 && gap < places {
			lean = 0.13
		}
		spine := edged(bookInks[int(set*97)%len(bookInks)]).glowing(0.3 + 0.45*chance(seed, place)).weighing(1.7)
		spine.flags = beamCurve | beamDetail
		head, half := foot.Add(Vec{lean, 0, 0.17 + 0.1*set + 0.05*chance(seed, place+9)}), Vec{X: 0.05}
		b.line(spine, foot, head)
		b.quad(spine, Vec{0, 1, 0}, foot.Sub(half), foot.Add(half), head.Add(half), head.Sub(half)) // for the looks without lines
	}
}

// pianoCase is a grand piano from above, going round from the left of its keys.
var pianoCase = [...]Vec{
	{-0.75, 0.55, 0}, {-0.75, -0.62, 0}, {-0.67, -0.84, 0}, {-0.45, -0.95, 0}, {-0.2, -0.9, 0}, {-0.02, -0.7, 0},
	{0.08, -0.4, 0}, {0.25, -0.16, 0}, {0.52, -0.03, 0}, {0.7, 0.12, 0}, {0.75, 0.3, 0}, {0.75, 0.55, 0},
}

func drawPiano(b *builder, p piece) {
	const belly, keys, slope = 0.58, 0.7, 0.85
	style := edged(p.ink).shaded(0.35)
	var lower, upper, lid ring
	lower.sides, upper.sides, lid.sides = len(pianoCase), len(pianoCase), len(pianoCase)
	sinLid, cosLid := sincos(slope)
	for i, corner := range pianoCase {
		lower.points[i], upper.points[i] = corner.up(belly), corner.up(pianoHeight)
		fromHinge := corner.X - pianoCase[0].X
		lid.points[i] = Vec{pianoCase[0].X + fromHinge*cosLid, min(corner.Y, 0.35), pianoHeight + 0.02 + fromHinge*sinLid}
	}
	b.skin(style.glowing(0), &lower, &upper)
	b.cap(style, Vec{}, &upper)
	b.hoop(style.glowing(0.6), lower)
	b.hoop(style, upper)
	b.cap(style.on(surfaceSheet), Vec{}, &lid)
	b.hoop(style, lid)
	b.rod(style.glowing(0.7), upper.points[10], lid.points[10].Mix(lid.points[0], 0.15), 0.012)
	for i := 3; i < 10; i++ {
		end := upper.points[i].Mix(Vec{-0.3, 0.3, pianoHeight}, 0.1).up(0.005)
		b.line(edged(inkWarm).glowing(1.4).fine(), Vec{end.X, 0.42, end.Z}, end)
	}
	for _, leg := range [3]Vec{{-0.66, 0.5, 0}, {0.66, 0.5, 0}, {-0.4, -0.74, 0}} {
		b.loft(style.glowing(0.55).weighing(0.8), rect(leg, 0.025, 0.025), rect(leg.up(belly), 0.06, 0.06))
	}
	b.box(style, Vec{-0.75, 0.55, belly}, Vec{0.75, 0.88, keys})
	ivory := rect(Vec{0, 0.72, keys + 0.01}, 0.68, 0.14)
	b.cap(edged(inkPale).shining(0.45), Vec{}, &ivory)
	for key := range 14 {
		if key%7 != 2 && key%7 != 6 {
			ebony := rect(Vec{-0.57 + 0.095*float32(key), 0.66, keys + 0.02}, 0.028, 0.085)
			b.cap(style.shaded(0), Vec{}, &ebony)
		}
		b.line(edged(inkPale).fine(), Vec{-0.62 + 0.095*float32(key), 0.78, keys + 0.01}, Vec{-0.62 + 0.095*float32(key), 0.86, keys + 0.01})
	}
	b.path(edged(inkWarm).glowing(0.6), Vec{-0.08, 0.56, 0.06}, Vec{-0.08, 0.42, 0.08}, Vec{0, 0.42, belly}, Vec{0.08, 0.42, 0.08}, Vec{0.08, 0.56, 0.06})
	b.shadow(Vec{}, 1.1, 1.2, 0.6)
}

const tankFloor = 0.5

func drawAquarium(b *builder, p piece) {
	const halfX, halfY = 0.94, 0.36
	style := edged(p.ink)
	b.box(style.glowing(0.55).shaded(0.12), Vec{-halfX, -halfY, 0}, Vec{halfX, halfY, tankFloor})
	bed, brim := rect(Vec{0, 0, tankFloor}, halfX, halfY), rect(Vec{0, 0, aquariumHeight}, halfX, halfY)
	for i, side := range sides {
		next := (i + 1) % 4
		b.pane(style.shaded(0).shining(0.12), Vec{float32(side[0]), float32(side[1]), 0}, bed.points[i], bed.points[next], brim.points[next], brim.points[i])
		b.line(style.glowing(0.7), bed.points[i], brim.points[i])
	}
	b.hoop(tube(p.ink, 1.8, 1.1), brim)
	b.hoop(style.fine(), rect(Vec{0, 0, aquariumHeight - 0.13}, halfX, halfY))
	for weed := range 7 {
		root := Vec{float32(weed-3)*0.25 + 0.1*chance(p.seed(), weed), 0.4*chance(p.seed(), weed+7) - 0.2, tankFloor}
		rise := 0.07 + 0.09*chance(p.seed(), weed+14)
		b.path(tube(inkLeaf, 0.9, 1), root, root.Add(Vec{0.04, 0, rise}), root.Add(Vec{-0.03, 0, 2 * rise}), root.Add(Vec{0.04, 0, 3 * rise}), root.up(4*rise))
	}
	b.light(Vec{0, 0, 1.5}, p.ink, 1.2, 4.5)
	b.shadow(Vec{}, 1.25, 0.65, 0.6)
}

func drawFish(b *builder, p piece, m motion) {
	for fish, ink := range [4]Ink{inkWarm, InkAccent, inkWarm, inkPale} {
		sin, cos := sincos(m.seconds*(0.16+0.04*float32(fish)) + float32(fish)*2.1 + chance(p.seed(), 0)*fullTurn)
		middle := Vec{0.62 * sin, 0.18 * cos, tankFloor + 0.25 + 0.16*float32(fish)}
		ahead := Vec{cos, -0.3 * sin, 0}.Unit()
		at := func(along, z float32) Vec { return middle.Add(ahead.Scale(along)).up(z) }
		b.loop(tube(ink, 1.5, 0.95), at(0.2, 0), at(0.05, 0.09), at(-0.24, -0.08), at(-0.24, 0.08), at(0.05, -0.09))
	}
	for bubble := range 3 {
		at := Vec{0.76, -0.1, tankFloor + 0.85*fraction(m.seconds*0.1+float32(bubble)/3)}
		b.line(tube(inkPale, 1, 1.3), at, at.up(0.01))
	}
}

func drawBarrel(b *builder, p piece) {
	style := edged(p.ink).glowing(0.7)
	b.column(style, Vec{}, 12, 0.29, 0, 0.37, 0.24, 0.37, barrelHeight-0.24, 0.29, barrelHeight)
	for _, y := range [2]float32{-0.09, 0.09} {
		b.line(style.fine(), Vec{-0.26, y, barrelHeight}, Vec{0.26, y, barrelHeight})
	}
	b.path(edged(inkPale).glowing(0.8), Vec{0, 0.37, 0.36}, Vec{0, 0.47, 0.36}, Vec{0, 0.47, 0.28})
	b.shadow(Vec{}, 0.58, 0.58, 0.65)
}

func drawWorkbench(b *builder, p piece) {
	style := edged(p.ink).glowing(0.8)
	b.box(style.shaded(1.15), Vec{-0.96, -0.42, workbenchHeight - 0.1}, Vec{0.96, 0.4, workbenchHeight})
	b.box(style.fine().shaded(0.6), Vec{-0.84, -0.34, 0.18}, Vec{0.84, 0.32, 0.22})
	for _, x := range [2]float32{-0.84, 0.84} {
		b.box(style.glowing(0.6), Vec{x - 0.05, 0.25, 0}, Vec{x + 0.05, 0.35, workbenchHeight - 0.1})
		b.rod(style, Vec{x, -0.38, 0}, Vec{x, -0.38, 1.55}, 0.04)
	}
	b.box(edged(InkAccent).glowing(0.6), Vec{-0.5, 0, 0.22}, Vec{0.05, 0.28, 0.42})
	steel := edged(inkPale).glowing(0.8).weighing(0.85)
	for _, y := range [2]float32{0.22, 0.38} {
		b.box(steel.glowing(0.55), Vec{0.52, y, workbenchHeight}, Vec{0.76, y + 0.06, workbenchHeight + 0.16})
	}
	b.path(steel, Vec{0.64, 0.44, 0.86}, Vec{0.64, 0.5, 0.86}, Vec{0.7, 0.5, 0.66})

	// A saw, a hammer and a set square hang from the rail.
	b.line(tube(inkWarm, 1.8, 1.1), Vec{-0.84, -0.38, 1.55}, Vec{0.84, -0.38, 1.55})
	rack := panel{Vec{0, -0.38, 1.22}, Vec{1, 0, 0}, 0.8, 0.28}
	b.loop(steel, rack.at(-0.8, 0.5), rack.at(-0.8, -1), rack.at(-0.68, -1), rack.at(-0.5, 0.5))
	b.path(style, rack.at(-0.8, 0.5), rack.at(-0.78, 1), rack.at(-0.56, 1), rack.at(-0.5, 0.5))
	b.line(style.weighing(1.3), rack.at(-0.1, 0.7), rack.at(-0.1, -0.8))
	b.line(steel.weighing(2.4), rack.at(-0.23, 0.7), rack.at(0.03, 0.75))
	b.loop(steel, rack.at(0.35, 0.9), rack.at(0.35, -0.6), rack.at(0.8, -0.6))
	b.light(Vec{0, 0.1, 1.4}, inkWarm, 0.9, 3.5)
	b.shadow(Vec{}, 1.25, 0.66, 0.55)
}

func drawPostbox(b *builder, p piece) {
	style := edged(p.ink).shining(0.05)
	b.column(style, Vec{}, 10, 0.31, 0, 0.31, 0.14, 0.26, 0.18, 0.26, 1.1)
	b.column(style, Vec{}, 10, 0.33, 1.1, 0.33, 1.17, 0.22, 1.3, 0.04, 1.36)
	// It has a slot on both sides, so one is always in view.
	for _, y := range [2]float32{-0.275, 0.275} {
		b.line(tube(inkWarm, 2.6, 1.6), Vec{-0.12, y, 0.94}, Vec{0.12, y, 0.94})
		letter, mark := panel{Vec{0, y, 0.62}, Vec{1, 0, 0}, 0.15, 0.11}, tube(inkPale, 1.5, 0.85)
		b.border(mark, letter)
		b.path(mark, letter.at(-1, 1), letter.at(0, -0.2), letter.at(1, 1))
	}
	b.light(Vec{0, 0.3, 0.9}, p.ink, 0.6, 2.6)
	b.shadow(Vec{}, 0.52, 0.52, 0.6)
}
