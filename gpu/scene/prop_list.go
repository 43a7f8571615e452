package scene

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/props"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Props follows a room's props from frame to frame. It keeps what only drawing
// cares about: how far each ball has turned, and how a balloon trails.
type Props struct {
	List  []Prop // in order of id
	spare []Prop
}

// Carriers finds the figure of a person by number, or returns nil.
type Carriers func(who uint16) *Figure

func tiles(n fix.Num) float32 { return float32(n) / float32(fix.One) }

func radians(a fix.Angle) float32 { return float32(a) * (fullTurn / 2) / float32(fix.HalfTurn) }

// PointOf returns a point of the physics as one to draw at.
func PointOf(v fix.Vec) Vec { return Vec{tiles(v.X), tiles(v.Y), tiles(v.Z)} }

// Update takes what a Mirror shows in a frame, some seconds after the last. Call
// it once the figures have moved. What is held by someone with no figure is left out.
func (l *Props) Update(shown []props.Shown, carriers Carriers, seconds, elapsed float32) {
	before := l.List
	l.List, l.spare = l.spare[:0], before
	for i := range shown {
		s := &shown[i]
		p := Prop{
			ID: s.ID, Kind: s.Kind, Colour: s.Colour, At: PointOf(s.At), Floor: s.Floor, Ground: tiles(s.Ground),
			Yaw: radians(s.Heading - fix.QuarterTurn), Tilt: radians(s.Tilt), Fill: float32(s.Fill) / props.FullGlass,
			Seconds: seconds, Shattered: s.State == props.Shattered, Age: float32(s.Timer) / walk.TicksPerSecond,
		}
		if s.State == props.Held {
			figure := carriers(s.Holder)
			if figure == nil {
				continue
			}
			p.Holder = s.Holder
			p.CarryBy(figure)
		}
		for len(before) > 0 && before[0].ID < p.ID {
			before = before[1:]
		}
		if len(before) > 0 && before[0].ID == p.ID {
			p.follow(&before[0], elapsed)
		}
		l.List = append(l.List, p)
	}
}

// CarryBy puts the prop in a figure's hand.
func (p *Prop) CarryBy(f *Figure) {
	const storey = world.StoreyQuarters / world.QuartersPerTile
	p.Held, p.Yaw, p.Tilt, p.Ground = true, f.Yaw, 0, f.Foot.Z
	p.Floor = max(int(f.Foot.Z+0.01)/storey, 0)
	p.At = f.Hand().up(-looseModelOf(p.Kind).grip)
	if p.Kind.Is(world.Breaks) && f.Sipping > 0 {
		p.Yaw, p.Tilt = f.Yaw+fullTurn/2, 0.9*f.Sipping
		p.At = p.At.up(-0.06 * f.Sipping)
	}
}

// follow carries over from the last frame.
func (p *Prop) follow(was *Prop, elapsed float32) {
	const longestStride, driftRate, pourRate = 3, 5, 1.5
	p.rolled, p.drift = was.rolled, was.drift
	if p.Held && was.Held {
		p.Fill = was.Fill + min(max(p.Fill-was.Fill, -pourRate*elapsed/3), pourRate*elapsed)
	}
	way := Vec{X: p.At.X - was.At.X, Y: p.At.Y - was.At.Y}
	length := way.Length()
	if elapsed <= 0 || length > longestStride {
		return
	}
	p.drift = p.drift.Mix(way.Scale(1/elapsed), min(driftRate*elapsed, 1))
	if p.Kind.Is(world.Rolls) && !p.Held && length > 0 {
		if p.rolled == (attitude{}) {
			p.rolled = unturned
		}
		// Any faster, and the stripes would seem to flicker or to turn backwards.
		const fastestSpin = 22 // radians a second
		p.rolled = p.rolled.about(upward.Cross(way).Unit(), min(length/ballRadius, fastestSpin*elapsed))
	}
}

// Pick returns the nearest prop under a pixel, of those that nobody holds and
// that are on a floor or below it, or nil.
func (l *Props) Pick(lens *Lens, x, y float32, floor int) *Prop {
	var nearest *Prop
	for i := range l.List {
		p := &l.List[i]
		if !p.Held && p.Floor <= floor && p.Covers(lens, x, y) && (nearest == nil || p.At.Sub(nearest.At).Dot(lens.ToEye) > 0) {
			nearest = p
		}
	}
	return nearest
}
