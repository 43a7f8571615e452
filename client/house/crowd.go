package house

import (
	"math"
	"slices"

	"maschinenraum/client/replica"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

const (
	waveMillis = 2200

	// Rates of easing, in parts of the remainder a second.
	correctionRate = 8
	poseRate       = 12
	turnRate       = 14

	// A correction of more than this many tiles is a jump, not a slip.
	longestSlip = 3
)

// figure is a person as drawn: eased towards what the replica says of them.
type figure struct {
	scene.Figure
	person    *replica.Person
	revision  int
	slip      scene.Vec // what is left of a correction
	heading   float32
	waveUntil float64
}

type crowd struct {
	figures []*figure
	me      *figure
	avatars []scene.Avatar
	tags    []float32
}

func (c *crowd) reset(r *replica.Replica) {
	c.figures = nil
	for _, person := range r.People {
		c.add(person, r)
	}
}

func (c *crowd) add(person *replica.Person, r *replica.Replica) {
	const towardsCamera = -math.Pi / 4
	f := &figure{person: person, revision: person.Revision, heading: towardsCamera}
	f.Ink, f.Shape, f.Yaw = scene.InkOf(person.Colour), person.Shape, towardsCamera
	f.Foot = scene.Ground(r.Layout, r.TileOf(person))
	c.figures = append(c.figures, f)
	if person == r.Me {
		c.me = f
	}
}

func (c *crowd) remove(person *replica.Person) {
	c.figures = slices.DeleteFunc(c.figures, func(f *figure) bool { return f.person == person })
}

func (c *crowd) wave(person *replica.Person, millis float64) {
	for _, f := range c.figures {
		if f.person == person {
			f.waveUntil = millis + waveMillis
		}
	}
}

// moment is the time of a frame.
type moment struct {
	millis  float64
	tick    float64
	elapsed float32 // seconds since the last frame
	ambient float32 // seconds, for what moves all the time

	// The parts of the way that easing covers in this frame.
	correction, pose, turn float32
}

func (m *moment) setElapsed(seconds float32) {
	m.elapsed = seconds
	m.correction, m.pose, m.turn = approach(correctionRate, seconds), approach(poseRate, seconds), approach(turnRate, seconds)
}

// headings is the yaw that faces each direction of walking.
var headings = func() (yaws [walk.Still]float32) {
	for dir := range walk.Still {
		dx, dy := dir.Delta()
		yaws[dir] = float32(math.Atan2(float64(-dx), float64(dy)))
	}
	return yaws
}()

// place returns where a person's walk has them, and the step that they are on.
func place(layout *world.Layout, person *replica.Person, tick float64) (scene.Vec, walk.Dir, bool) {
	step, part, ended := person.Shown(tick)
	from, to := scene.Ground(layout, step.From), scene.Ground(layout, step.To())
	at := from.Mix(to, float32(part))
	// Height changes at the edge between the tiles, where the step is.
	at.Z = from.Z + (to.Z-from.Z)*clamp(float32(part)*2.5-0.75, 0, 1)
	return at, step.Dir, ended
}

// advance moves a figure on. It reports whether that changed its place or pose,
// and whether it is making a gesture.
func (f *figure) advance(layout *world.Layout, now, before moment) (moving, gesturing bool) {
	at, dir, ended := place(layout, f.person, now.tick)
	if f.revision != f.person.Revision {
		f.revision = f.person.Revision
		was, _, _ := place(layout, f.person, before.tick)
		if f.slip = f.Foot.Sub(was); f.slip.Length() > longestSlip {
			f.slip = scene.Vec{}
		}
	}
	if f.slip = f.slip.Scale(1 - now.correction); f.slip.Length() < 0.005 {
		f.slip = scene.Vec{}
	}
	at = at.Add(f.slip)
	moving = at != f.Foot || !ended
	f.Distance += min(at.Sub(f.Foot).Length(), 1)
	f.Foot = at
	f.Seconds = now.ambient + float32(f.person.Who)*0.37

	seat, seated := layout.Object(f.person.Seat)
	seated = seated && ended
	if dir != walk.Still {
		f.heading = headings[dir]
	} else if seated {
		f.heading, f.SeatHeight = float32(seat.Rot)*math.Pi/2, scene.SeatHeight(seat.Kind)
	}
	turn := f.heading - f.Yaw
	turn -= 2 * math.Pi * float32(math.Floor(float64(turn)/(2*math.Pi)+0.5)) // the shorter way round
	if max(turn, -turn) > 0.01 {
		f.Yaw += turn * now.turn
		moving = true
	}
	waving, dancing := now.millis < f.waveUntil, f.person.Gesture == wire.Dance && ended
	moving = ease(&f.Walking, dir != walk.Still, now.pose) || moving
	moving = ease(&f.Sitting, seated, now.pose) || moving
	moving = ease(&f.Waving, waving, now.pose) || moving
	moving = ease(&f.Dancing, dancing, now.pose) || moving
	return moving, waving || dancing
}

// ease moves an amount towards 0 or 1, and reports whether it was not there yet.
func ease(amount *float32, on bool, part float32) bool {
	var goal float32
	if on {
		goal = 1
	}
	if *amount == goal {
		return false
	}
	if *amount += (goal - *amount) * part; max(goal-*amount, *amount-goal) < 0.01 {
		*amount = goal
	}
	return true
}

func (f *figure) inView(lens *scene.Lens) bool {
	reach := scene.Vec{X: 1, Y: 1, Z: 2}
	return lens.Shows(scene.Box{Min: f.Foot.Sub(reach), Max: f.Foot.Add(reach)})
}

// gather lists the avatars and name tags in view, and adds their shadows.
func (c *crowd) gather(floor int, lens *scene.Lens, overlay *scene.Mesh) {
	c.avatars, c.tags = c.avatars[:0], c.tags[:0]
	for _, f := range c.figures {
		if f.person.Walk.From.Floor != floor || !f.inView(lens) {
			continue
		}
		c.avatars = append(c.avatars, f.Avatar())
		f.DrawShadow(overlay)
		x, y := lens.Project(f.Crown())
		c.tags = append(c.tags, float32(f.person.Who), x, y)
	}
}
