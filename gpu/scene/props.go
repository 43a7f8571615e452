package scene

import "maschinenraum/engine/world"

// looseModel is how a prop looks. It is drawn upright about its lowest point, with its front towards +y.
type looseModel struct {
	ink    Ink
	height float32
	girth  float32                  // from its middle to its side, for its shadow and for picking
	grip   float32                  // the height at which a hand holds it
	draw   func(builder, Ink, Prop) // by value, or each call would allocate one
	floats bool                     // on a string, above where the physics has it
	shines bool
}

const (
	ballRadius    = 0.22
	tumblerHeight = 0.3
	tumblerFoot   = 0.08 // the radius there
	tumblerRim    = 0.115
	balloonString = 0.95
)

var looseModelsByName = map[string]looseModel{
	"ball":    {ink: InkAccent, height: 2 * ballRadius, girth: ballRadius, grip: 0.1, draw: drawBeachBall},
	"glass":   {ink: inkWarm, height: tumblerHeight, girth: tumblerRim, grip: 0.08, draw: drawTumbler},
	"lantern": {ink: inkWarm, height: 0.56, girth: 0.15, grip: 0.54, draw: drawLantern, shines: true},
	"balloon": {ink: inkNamed("red"), height: balloonString + 0.56, girth: 0.2, grip: 0.04, draw: drawBalloon, floats: true},
	"duck":    {ink: inkNamed("yellow"), height: 0.42, girth: 0.2, draw: drawDuck},
	"spanner": {ink: inkNamed("cyan"), height: 0.06, girth: 0.24, draw: drawSpanner},
}

// looseModels shows each prop at rest, for the palette and the ghost.
var looseModels = func() map[string]model {
	atRest := map[string]model{}
	for name, m := range looseModelsByName {
		atRest[name] = model{ink: m.ink, height: m.height, draw: func(b *builder, p piece) {
			m.draw(*b, p.ink, Prop{Fill: 1})
		}}
	}
	return atRest
}()

var looseModelsByKind = func() (table [world.KindCount]looseModel) {
	for kind := range world.KindCount {
		table[kind] = looseModelsByName[kind.String()]
	}
	return table
}()

// A prop that is newer than this program is drawn as a parcel.
var parcelModel = looseModel{ink: inkWarm, height: 0.3, girth: 0.15, draw: func(b builder, ink Ink, _ Prop) {
	b.box(edged(ink), Vec{-0.15, -0.15, 0}, Vec{0.15, 0.15, 0.3})
}}

func looseModelOf(kind world.Kind) *looseModel {
	if kind >= world.KindCount || looseModelsByKind[kind].draw == nil {
		return &parcelModel
	}
	return &looseModelsByKind[kind]
}

// drawBeachBall has stripes from pole to pole, so that any way of rolling shows.
func drawBeachBall(b builder, ink Ink, _ Prop) {
	const sides, bands = 12, 8
	centre := Vec{0, 0, ballRadius}
	// Its axis leans, as that of a ball left lying does.
	axis := Vec{0.6, -0.2, 0.77}.Unit()
	u := axis.Cross(upward).Unit()
	across := plane{u, axis.Cross(u)}
	stripes := [2]pen{edged(ink).shining(0.4), edged(ink).shining(0.08)}
	seam := edged(ink).glowing(1.7).weighing(0.7)
	seam.flags |= beamCurve
	previous := across.circle(centre.Add(axis.Scale(ballRadius)), 0, sides)
	for band := 1; band <= bands; band++ {
		out, along := sincos(float32(band) * fullTurn / 2 / bands)
		next := across.circle(centre.Add(axis.Scale(along*ballRadius)), out*ballRadius, sides)
		for i := range sides {
			j := (i + 1) % sides
			b.facet(stripes[i/2%2], centre, previous.points[i], previous.points[j], next.points[j], next.points[i])
			if i%2 == 0 {
				b.line(seam, previous.points[i], next.points[i])
			}
		}
		previous = next
	}
}

func drawTumbler(b builder, ink Ink, p Prop) {
	const sides, base, brim = 8, 0.025, 0.82
	crystal := edged(inkPale).glowing(0.9).weighing(0.6).shining(0.5)
	foot, rim := flat.circle(Vec{0, 0, 0.005}, tumblerFoot, sides), flat.circle(Vec{0, 0, tumblerHeight}, tumblerRim, sides)
	b.hoop(crystal.glowing(0.6), foot)
	b.hoop(crystal, rim)
	for i := range sides {
		j := (i + 1) % sides
		b.pane(crystal, foot.points[i].Add(foot.points[j]).Unit(), foot.points[i], foot.points[j], rim.points[j], rim.points[i])
		b.line(crystal.glowing(0.25), foot.points[i], rim.points[i])
	}
	if p.Fill <= 0 {
		return
	}
	part := mix(0.15, brim, p.Fill)
	radius := mix(tumblerFoot, tumblerRim, part) - 0.008
	b.column(edged(ink).glowing(0).shining(0.7), Vec{}, sides, tumblerFoot-0.008, base, radius, part*tumblerHeight)
	b.hoop(tube(ink, 1.6, 0.7), flat.circle(Vec{0, 0, part * tumblerHeight}, radius, sides))
	b.path(tube(ink, 1.3, 0.6), Vec{-0.02, 0, base}, Vec{0.08, -0.03, 0.39}, Vec{0.15, -0.06, 0.42})
}

func drawLantern(b builder, ink Ink, p Prop) {
	const sides = 6
	frame := edged(ink).glowing(0.7).weighing(0.7)
	flicker := 1 + 0.07*sin(p.Seconds*5.3) + 0.05*sin(p.Seconds*8.9)
	b.column(frame, Vec{}, sides, 0.13, 0, 0.11, 0.06)
	b.column(frame, Vec{}, sides, 0.14, 0.33, 0.04, 0.42)
	foot, head := flat.circle(Vec{0, 0, 0.06}, 0.1, sides), flat.circle(Vec{0, 0, 0.33}, 0.125, sides)
	for i := range sides {
		j := (i + 1) % sides
		b.line(frame, foot.points[i], head.points[i])
		b.pane(edged(ink).shining(4*flicker), foot.points[i].Add(foot.points[j]).Unit(), foot.points[i], foot.points[j], head.points[j], head.points[i])
	}
	b.line(tube(ink, 6.5*flicker, 3), Vec{0, 0, 0.13}, Vec{0, 0, 0.13 + 0.08*flicker})
	b.path(frame, Vec{-0.1, 0, 0.36}, Vec{-0.1, 0, 0.48}, Vec{-0.04, 0, 0.55}, Vec{0.04, 0, 0.55}, Vec{0.1, 0, 0.48}, Vec{0.1, 0, 0.36})
}

// balloonKnot returns where the string ends: it sways, and trails behind a prop that moves.
func balloonKnot(p Prop) Vec {
	phase := p.Seconds + float32(p.ID%16)
	sway := Vec{0.07 * sin(phase*0.9), 0.07 * sin(phase*0.7+1), 1}
	return sway.Sub(Vec{p.drift.X, p.drift.Y, 0}.Scale(0.13)).Unit().Scale(balloonString)
}

func drawBalloon(b builder, ink Ink, p Prop) {
	const bends, sides = 6, 10
	knot := balloonKnot(p)
	b.column(edged(ink).weighing(0.6), Vec{}, 4, 0.06, 0, 0.03, 0.06)
	from := Vec{0, 0, 0.06}
	for i := 1; i <= bends; i++ {
		part := float32(i) / bends
		ripple := 0.06 * part * (1 - part) * sin(part*7-p.Seconds*2)
		to := Vec{knot.X*part*part + ripple, knot.Y*part*part - ripple, knot.Z * part}
		b.line(tube(inkPale, 0.55, 0.5), from, to)
		from = to
	}
	rubber := edged(ink).glowing(2.6).shining(0.2)
	previous := flat.circle(knot.up(-0.04), 0.035, sides)
	for _, at := range [...][2]float32{{0.012, 0}, {0.11, 0.09}, {0.2, 0.22}, {0.225, 0.34}, {0.19, 0.46}, {0.11, 0.535}, {0.001, 0.56}} {
		next := flat.circle(knot.up(at[1]), at[0], sides)
		b.skin(rubber, &previous, &next)
		previous = next
	}
}

func drawDuck(b builder, ink Ink, _ Prop) {
	rubber := edged(ink).glowing(1.1).weighing(0.65).shining(0.22)
	b.loft(rubber,
		frontOn.circle(Vec{0, -0.25, 0.25}, 0.01, 6), frontOn.circle(Vec{0, -0.13, 0.135}, 0.11, 6),
		frontOn.circle(Vec{0, 0.07, 0.13}, 0.14, 6), frontOn.circle(Vec{0, 0.19, 0.13}, 0.07, 6))
	b.column(rubber, Vec{0, 0.1, 0}, 6, 0.06, 0.23, 0.105, 0.33, 0.055, 0.42)
	bill := edged(inkNamed("orange")).weighing(0.7).shining(0.9)
	b.loft(bill, frontOn.circle(Vec{0, 0.18, 0.31}, 0.05, 4), frontOn.circle(Vec{0, 0.3, 0.3}, 0.02, 4))
	for _, x := range [2]float32{-1, 1} {
		b.line(tube(inkPale, 3, 1.1), Vec{x * 0.065, 0.175, 0.355}, Vec{x * 0.065, 0.172, 0.365})
	}
}

// spannerHalf goes along one side, from the bottom of one jaw to that of the other.
var spannerHalf = [...][2]float32{{0, 0.22}, {0.045, 0.24}, {0.045, 0.35}, {0.1, 0.3}, {0.1, 0.2}, {0.035, 0.13}, {0.035, -0.16}, {0.08, -0.21}, {0.08, -0.29}, {0.035, -0.33}, {0.035, -0.25}, {0, -0.235}}

func drawSpanner(b builder, ink Ink, _ Prop) {
	const thickness = 0.045
	steel := edged(ink).glowing(1.4).weighing(0.7).shining(0.4)
	for _, side := range [2]float32{-1, 1} {
		var edge [len(spannerHalf)]Vec
		for i, point := range spannerHalf {
			edge[i] = Vec{side * point[0], point[1], thickness}
		}
		b.path(steel, edge[:]...)
		for _, q := range [...][4]int{{1, 2, 3, 4}, {0, 1, 4, 5}, {0, 5, 6, 11}, {6, 7, 10, 11}, {7, 8, 9, 10}} {
			b.quad(steel, upward, edge[q[0]], edge[q[1]], edge[q[2]], edge[q[3]])
		}
	}
}
