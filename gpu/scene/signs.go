package scene

import "maschinenraum/engine/world"

// hungAt is where along its own y a thing lies when it hangs on the wall behind it.
const hungAt = wallHalf - 0.9

// seenFrom returns 1 if the camera sees a piece's front, and -1 if its back.
func (p piece) seenFrom() float32 {
	dx, dy := p.Facing()
	return float32(dx*p.room.side.X + dy*p.room.side.Y)
}

// dropWithWall makes what is drawn next go when the wall behind the piece does.
func dropWithWall(b *builder, p piece) {
	wall := p.beside(0, -1)
	b.rig.Drop, b.rig.Extra, b.rig.Bone = dropWhole, uint8(wall.X), uint8(wall.Y)
}

// faceOf returns whichever face the camera sees of a slab that stands at some y.
func faceOf(p piece, y, halfX, bottom, top float32) panel {
	way := p.seenFrom()
	return panel{Vec{0, y + way*0.045, (bottom + top) / 2}, Vec{way, 0, 0}, halfX, (top - bottom) / 2}
}

// backing draws the slab behind a face.
func backing(b *builder, style pen, f panel) {
	y := f.centre.Y - f.along.X*0.045
	b.box(style.shaded(0.04), Vec{-f.halfX, y - 0.025, f.centre.Z - f.halfZ}, Vec{f.halfX, y + 0.025, f.centre.Z + f.halfZ})
}

// mount returns the face of a board or a screen. One that a wall would hide stands free of it.
func mount(b *builder, p piece, halfX, bottom, top float32) (f panel, hung bool) {
	if !p.wallBehind() || p.seenFrom() < 0 {
		return faceOf(p, 0, halfX, bottom, top), false
	}
	dropWithWall(b, p)
	return faceOf(p, hungAt-0.045, halfX, bottom, top), true
}

func drawSign(b *builder, p piece) {
	const tallest, middle = 0.4, 2.08
	text := p.wording("Hello", false)
	width := max(textWidth(text), 0.5)
	size := tallest * min(1, lettersWidth(world.MaxSignText)/width)
	half := width * size / 2
	frame, y := edged(InkStructure).glowing(0.6), float32(0)
	if p.wallBehind() {
		y = hungAt
		dropWithWall(b, p)
	} else {
		for _, x := range [2]float32{-1, 1} {
			post := Vec{x * min(half, 0.4), -0.05, 0}
			b.rod(frame, post, post.up(middle-0.34), 0.022)
		}
	}
	f := faceOf(p, y-0.045, half+0.18, middle-0.35, middle+0.35)
	backing(b, frame, f)
	start := f.centre.Sub(f.along.Scale(half)).up(-size / 2)
	b.write(tube(p.ink, 2.8, 1.3), text, start, f.along.Scale(size), upward.Scale(size))
	b.light(Vec{0, 0, 1.7}, p.ink, 1.2, 4)
}

func drawBoard(b *builder, p piece) {
	const bottom, top = 0.55, 2.02
	style := edged(p.ink).glowing(0.75)
	f, hung := mount(b, p, 0.97, bottom, top)
	backing(b, style, f)
	if !hung {
		for _, x := range [2]float32{-0.8, 0.8} {
			for _, y := range [2]float32{-0.3, 0.3} {
				b.rod(style, Vec{x, y, 0}, Vec{x, 0, bottom}, 0.022)
			}
			b.line(style.fine(), Vec{x, -0.18, 0.22}, Vec{x, 0.18, 0.22})
		}
		b.shadow(Vec{}, 1.1, 0.45, 0.4)
	}
	b.letter(f.inset(0.11), p.wording("Notice\nboard", false), 0.3, p.ink, inkPale)
	b.light(Vec{0, f.along.X * 0.4, 1.2}, p.ink, 0.6, 3)
}

func drawBillboard(b *builder, p piece) {
	const bottom, top = 1, 2.66
	steel := edged(InkStructure).glowing(0.7)
	f := faceOf(p, 0, 1.96, bottom, top)
	backing(b, steel, f)
	b.border(tube(p.ink, 1.3, 1), f.inset(0.07))
	for _, x := range [2]float32{-1.4, 1.4} {
		b.box(steel, Vec{x - 0.26, -0.3, 0}, Vec{x + 0.26, 0.3, 0.1})
		left, right := Vec{x - 0.16, 0, 0.1}, Vec{x + 0.16, 0, 0.1}
		b.rod(steel, left, left.up(bottom-0.1), 0.03)
		b.rod(steel, right, right.up(bottom-0.1), 0.03)
		b.path(steel.glowing(1.2).fine(), left, right.up(0.22), left.up(0.45), right.up(0.68), left.up(0.9))
		b.shadow(Vec{x, 0, 0}, 0.55, 0.55, 0.5)
	}
	for _, x := range [3]float32{-0.66, 0, 0.66} {
		hood := f.at(x, 1).Add(Vec{0, f.along.X * 0.3, 0.22})
		b.path(steel, f.at(x, 1), f.at(x, 1).up(0.2), hood.up(0.08))
		b.column(tube(inkWarm, 1.4, 0.8).shining(1.2), hood, 5, 0.1, 0, 0.04, 0.08)
	}
	b.letter(f.inset(0.24), p.wording("Your words\nup here", false), 0.62, p.ink, inkPale)
	b.light(Vec{0, f.along.X * 0.9, 1.6}, p.ink, 2, 5)
}

const screenBottom, screenTop = 0.55, 2.08

func drawScreen(b *builder, p piece) {
	style := edged(p.ink).glowing(0.6)
	f, hung := mount(b, p, 1.44, screenBottom, screenTop)
	backing(b, style, f)
	if !hung {
		b.loft(style, rect(Vec{}, 0.6, 0.3), rect(Vec{0, 0, 0.07}, 0.52, 0.22))
		b.loft(style, rect(Vec{0, 0, 0.07}, 0.14, 0.07), rect(Vec{0, 0, screenBottom}, 0.22, 0.025))
		b.shadow(Vec{}, 1.1, 0.5, 0.5)
	}
	glass := f.inset(0.07)
	glass.centre.Y -= f.along.X * 0.012
	b.quad(edged(p.ink).shaded(0.05).shining(0.015), Vec{0, f.along.X, 0}, glass.at(-1, -1), glass.at(1, -1), glass.at(1, 1), glass.at(-1, 1))
	b.border(tube(p.ink, 1.5, 1), f.inset(0.07))
	ink := p.ink
	if programmeOf(p.Text) != nil {
		ink = inkPale // to stand out from the picture
	}
	b.letter(f.inset(0.22), p.wording("", true), 0.5, ink, inkPale)
	b.light(Vec{0, f.along.X * 0.45, 1.2}, p.ink, 1.6, 4.5)
}

func drawScreenPicture(b *builder, p piece, m motion) {
	show := programmeOf(p.Text)
	if show == nil {
		return
	}
	beam := tube(p.ink, 1.7, 1)
	if _, tag, _ := cutTag(p.Text); p.Text != tag {
		beam = tube(p.ink, 0.7, 0.85) // there are words in front of it
	}
	f, _ := mount(b, p, 1.44, screenBottom, screenTop)
	show(b, beam, f.inset(0.17), m)
}
