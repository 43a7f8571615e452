package scene

import "strings"

// programme is a moving picture for a screen.
type programme func(*builder, pen, panel, motion)

var programmes = [...]struct {
	tag  string
	show programme
}{{"#scope", showScope}, {"#bars", showBars}, {"#stars", showStars}, {"#cube", showCube}}

func programmeTagged(tag string) programme {
	for _, p := range programmes {
		if strings.EqualFold(p.tag, tag) {
			return p.show
		}
	}
	return nil
}

// programmeOf returns the first that a text names. A screen with no text is not left dark.
func programmeOf(text string) programme {
	if text == "" {
		return showScope
	}
	for text != "" {
		var tag string
		_, tag, text = cutTag(text)
		if show := programmeTagged(tag); show != nil {
			return show
		}
	}
	return nil
}

// fraction returns what a positive number has beyond a whole one.
func fraction(x float32) float32 { return x - float32(int(x)) }

// showScope draws a Lissajous figure whose phase drifts.
func showScope(b *builder, beam pen, f panel, m motion) {
	const steps = 96
	b.line(beam.glowing(0.12), f.at(-1, 0), f.at(1, 0))
	b.line(beam.glowing(0.12), f.at(0, -1), f.at(0, 1))
	point := func(step int) Vec {
		angle := float32(step) * fullTurn / steps
		return f.at(0.92*sin(3*angle), 0.9*sin(4*angle+m.seconds*0.3-0.7))
	}
	from := point(0)
	for step := range steps {
		to := point(step + 1)
		b.line(beam, from, to)
		from = to
	}
}

// loudness is how far one of a row of meters has risen, from 0 to 1.
func loudness(band int, m motion) float32 {
	if !m.playing {
		return 0.36 + 0.22*sin(float32(band)*0.65-m.seconds*0.6)
	}
	peak := 0.45 + 0.55*chance(uint32(m.beat), band)
	return peak * (1 - 0.5*fraction(m.beat))
}

func showBars(b *builder, beam pen, f panel, m motion) {
	const bands, rungs = 11, 10
	for band := range bands {
		x := (float32(band)+0.5)/bands*2 - 1
		lit := int(loudness(band, m)*rungs + 0.5)
		for rung := range lit {
			style := beam.weighing(1.5 * beam.weight)
			if rung == lit-1 {
				style.ink = InkAccent
			}
			z := (float32(rung)+0.5)/rungs*2 - 1
			b.line(style, f.at(x-0.055, z), f.at(x+0.055, z))
		}
	}
}

func showStars(b *builder, beam pen, f panel, m motion) {
	const stars = 44
	for star := range stars {
		age := fraction(m.seconds*0.05 + chance(1, star))
		y, x := sincos(float32(star) * goldenAngle)
		toEdge := 1 / max(abs(x), abs(y))
		far := toEdge * (0.12 + 0.88*age*(0.75+0.25*age))
		near := far * (1 - 0.16*age)
		style := beam.glowing(beam.glow*min(0.2+1.5*age, (1-age)*12) + 0.02).weighing(beam.weight * (0.8 + 0.6*age))
		if star%3 == 0 {
			style.ink = inkPale
		}
		b.line(style, f.at(x*near, y*near), f.at(x*far, y*far))
	}
}

func showCube(b *builder, beam pen, f panel, m motion) {
	sinYaw, cosYaw := sincos(m.seconds * 0.25)
	sinTilt, cosTilt := sincos(0.5 + m.seconds*0.11)
	var corners [8]Vec
	var nearness [8]float32
	for i := range corners {
		c := Box{Vec{-1, -1, -1}, Vec{1, 1, 1}}.Corner(i)
		c.X, c.Y = c.X*cosYaw-c.Y*sinYaw, c.X*sinYaw+c.Y*cosYaw
		c.Y, c.Z = c.Y*cosTilt-c.Z*sinTilt, c.Y*sinTilt+c.Z*cosTilt
		scale := 5.2 / (9 - c.Y)
		// It is widened by as much as the view of a screen narrows it.
		corners[i], nearness[i] = f.at(1.25*c.X*scale*f.halfZ/f.halfX, c.Z*scale), c.Y
	}
	for i := range corners {
		for _, bit := range [3]int{1, 2, 4} {
			if i&bit == 0 {
				b.line(beam.glowing(beam.glow*(0.8+0.22*(nearness[i]+nearness[i|bit]))), corners[i], corners[i|bit])
			}
		}
	}
}
