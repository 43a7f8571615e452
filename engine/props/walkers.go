package props

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

const (
	// footReach is from a walker's middle to a prop's side. It is generous, since
	// people see their own walks early and the props late.
	footReach = 42 * cent
	kneeHigh  = 40 * cent // a foot passes under what lies on a seat

	pace     = 4 * fix.One // of walking, in tiles a second
	kickRest = 12          // ticks between one walker's kicks
	lookGap  = 2           // ticks between looks at walkers' feet, while props move
)

type walker struct {
	who      uint16
	walk     walk.Walk
	end      walk.Tick
	faced    walk.Dir  // before this walk
	fetching world.ID  // which they take care not to kick
	rested   walk.Tick // when they may next kick
	due      walk.Tick // when they meet a prop if all lie still, or 0
}

type crowd struct {
	walkers []walker
	index   map[uint16]int // only looked up
	lastEnd walk.Tick      // nobody walks from then on
	due     walk.Tick      // none of the walkers is due earlier
	stale   bool           // props have moved since the dues were worked out
}

func (c *crowd) find(who uint16) *walker {
	if i, present := c.index[who]; present {
		return &c.walkers[i]
	}
	return nil
}

func (c *crowd) remove(who uint16) {
	if i, present := c.index[who]; present {
		last := len(c.walkers) - 1
		c.walkers[i] = c.walkers[last]
		c.index[c.walkers[i].who] = i
		c.walkers = c.walkers[:last]
		delete(c.index, who)
	}
}

func (c *crowd) expect(due walk.Tick) {
	if due != 0 && (c.due == 0 || due < c.due) {
		c.due = due
	}
}

// Walking says where someone is from now on. Call it when they arrive, and for
// each new walk, which it copies. If they are on their way to a prop, name it,
// and they will not kick it as they come; otherwise pass 0.
func (h *Host) Walking(who uint16, route *walk.Walk, fetching world.ID) {
	c := &h.crowd
	if c.find(who) == nil {
		c.index[who] = len(c.walkers)
		c.walkers = append(c.walkers, walker{who: who, faced: walk.Toward(1, 1)})
	}
	w := c.find(who)
	wasFirst := w.due != 0 && w.due == c.due
	w.faced, w.fetching = w.facing(h.now.tick), fetching
	w.walk.Set(route)
	_, w.end = route.End()
	c.lastEnd = max(c.lastEnd, w.end)
	if c.stale {
		return
	}
	w.due = h.meeting(w)
	c.expect(w.due)
	if wasFirst {
		c.gather()
	}
}

func (c *crowd) gather() {
	c.due = 0
	for i := range c.walkers {
		c.expect(c.walkers[i].due)
	}
}

// Wake returns the next tick at which a walker may kick something, or 0. Props
// that move with nobody walking need no waking, as Advance catches up.
func (h *Host) Wake() walk.Tick {
	c, now := &h.crowd, h.now.tick
	if now+1 >= c.lastEnd {
		return 0
	}
	if h.now.awake() {
		return now + lookGap - now%lookGap
	}
	if c.stale {
		for i := range c.walkers {
			c.walkers[i].due = h.meeting(&c.walkers[i])
		}
		c.gather()
		c.stale = false
	}
	if c.due == 0 {
		return 0
	}
	return h.nextLook(c.due)
}

// nextLook returns the first tick from some tick on at which feet are looked at.
// They are the same ticks whether or not props move, so it does not matter when
// the host notices that they have stopped.
func (h *Host) nextLook(from walk.Tick) walk.Tick {
	from = max(from, h.now.tick+1)
	return from + from%lookGap
}

func (w *walker) facing(tick walk.Tick) walk.Dir {
	if dir := w.walk.At(min(tick, w.end-1)).Dir; dir != walk.Still {
		return dir
	}
	return w.faced
}

func direction(dir walk.Dir) fix.Vec {
	return fix.Vec{X: fix.One}.Turned(fix.Angle(dir) * (fix.QuarterTurn / 2))
}

// foot returns where someone on a step is at a tick.
func (h *Host) foot(step walk.Step, tick walk.Tick) fix.Vec {
	from := middle(h.layout, step.From)
	if step.Dir == walk.Still {
		return from
	}
	return from.Mix(middle(h.layout, step.To()), fix.Ratio(int(tick-step.Start), int(step.Dir.Ticks())))
}

// near reports whether a walker could kick a body at some time during a step.
func (w *walker) near(step walk.Step, b *Body) bool {
	const reach = 2 * fix.One
	from := centre(step.From)
	return (b.At.X-from.X).Abs() < reach+fix.Half && (b.At.Y-from.Y).Abs() < reach+fix.Half &&
		b.free() && b.ID != w.fetching && b.Kind.Is(world.Rolls|world.Breaks)
}

// touches reports whether a foot that is going some way runs into a body.
func touches(foot, way fix.Vec, b *Body) bool {
	apart := b.At.Sub(foot)
	return apart.Z.Abs() < kneeHigh && apart.Flat().Within(footReach+b.material().radius) &&
		apart.Dot(way) > 0 && b.Velocity.Dot(way) < pace
}

// meeting returns when a walker next kicks a prop if all stay where they are, or 0.
func (h *Host) meeting(w *walker) walk.Tick {
	for tick := h.nextLook(max(w.rested, w.walk.Start)); tick < w.end && h.now.count > 0; {
		step := w.walk.At(tick)
		over := max(step.Start+step.Dir.Ticks(), tick+1)
		first := over
		for i := range h.now.count {
			if b := &h.now.slots[i]; step.Dir != walk.Still && w.near(step, b) {
				for at := tick; at < first; at += lookGap {
					if touches(h.foot(step, at), direction(step.Dir), b) {
						first = at
					}
				}
			}
		}
		if first < over {
			return first
		}
		tick = h.nextLook(over)
	}
	return 0
}

func (h *Host) kickByWalkers() {
	now := h.now.tick
	h.crowd.stale = true
	for i := range h.crowd.walkers {
		w := &h.crowd.walkers[i]
		if now >= w.end || now < w.rested {
			continue
		}
		step := w.walk.At(now)
		if step.Dir == walk.Still {
			continue
		}
		foot, way := h.foot(step, now), direction(step.Dir)
		for j := range h.now.count {
			if b := &h.now.slots[j]; w.near(step, b) && touches(foot, way, b) {
				h.nudge(b, way, b.At.Sub(foot).Flat())
				w.rested = now + kickRest
			}
		}
	}
}

// nudge is the kick of someone walking. A ball that is met squarely is steered
// back towards their line, so that it can be dribbled. Anything else glances off.
func (h *Host) nudge(b *Body, way, apart fix.Vec) {
	const square, lead = 45 * cent, 4 * fix.One
	const dribble, hop, skitter = 620 * cent, 170 * cent, 440 * cent
	h.change()
	if b.Kind.Is(world.Rolls) {
		aim := way.Add(apart.Sized(fix.One))
		if apart.Dot(way.Turned(fix.QuarterTurn)).Abs() < square {
			aim = way.Scale(lead).Sub(apart)
		}
		velocity := aim.Sized(dribble).Turned(h.rand.Spread(fix.QuarterTurn / 30))
		velocity.Z = hop
		b.launch(velocity)
	} else {
		b.launch(apart.Sized(skitter).Turned(h.rand.Spread(fix.QuarterTurn / 2)))
		b.tip()
	}
	b.did(Kicked)
}
