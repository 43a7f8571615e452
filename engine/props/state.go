package props

import (
	"slices"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// state is all of a room's props at one tick. It holds no pointers, so
// assigning it makes a copy.
type state struct {
	tick  walk.Tick
	count int
	slots [MaxBodies]Body // in order of id, which is the order that they act in
}

func (s *state) bodies() []Body { return s.slots[:s.count] }

// search returns where a body is, or where it would go.
func (s *state) search(id world.ID) (int, bool) {
	low, high := 0, s.count
	for low < high {
		if mid := (low + high) / 2; s.slots[mid].ID < id {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low, low < s.count && s.slots[low].ID == id
}

// find returns a body, or nil. The pointer holds until one is added or removed.
func (s *state) find(id world.ID) *Body {
	if i, found := s.search(id); found {
		return &s.slots[i]
	}
	return nil
}

// put adds or replaces a body, and reports whether there was room.
func (s *state) put(b Body) bool {
	i, found := s.search(b.ID)
	if !found {
		if s.count == MaxBodies {
			return false
		}
		copy(s.slots[i+1:], s.slots[i:s.count])
		s.count++
	}
	s.slots[i] = b
	return true
}

func (s *state) remove(id world.ID) {
	if i, found := s.search(id); found {
		s.count = len(slices.Delete(s.bodies(), i, i+1))
	}
}

func (s *state) awake() bool {
	for i := range s.count {
		if s.slots[i].awake() {
			return true
		}
	}
	return false
}

// ear is told of each blow that can be heard. It may be nil.
type ear func(tick walk.Tick, b *Body, blow fix.Num)

// advance goes forward to a tick, and reports whether anything was awake on the
// way. Once all is asleep, the rest of the way costs nothing.
func (s *state) advance(layout *world.Layout, tick walk.Tick, hear ear) (stirred bool) {
	for s.tick < tick && s.awake() {
		s.step(layout, hear)
		stirred = true
	}
	s.tick = max(s.tick, tick)
	return stirred
}

func (s *state) step(layout *world.Layout, hear ear) {
	s.tick++
	for i := 0; i < s.count; i++ {
		b := &s.slots[i]
		over := false
		switch b.State {
		case Moving:
			blow := b.move(layout)
			b.suffer(blow)
			s.sound(hear, b, blow)
			over = b.At.Z < abyss
		case Shattered:
			b.Timer++
			over = b.Timer >= mendTicks || b.IsDrink() && b.Timer >= ShardTicks
		}
		if over && !b.goHome(layout) {
			s.remove(b.ID)
			i--
		}
	}
	s.collide(hear)
}

func (s *state) collide(hear ear) {
	const near = fix.Half // more than any two radii
	bodies := s.bodies()
	for i := range bodies {
		a := &bodies[i]
		if a.State != Moving || a.Timer >= longestRun {
			continue
		}
		for j := range bodies {
			b := &bodies[j]
			if (a.At.X-b.At.X).Abs() >= near || (a.At.Y-b.At.Y).Abs() >= near {
				continue
			}
			// Two that both move meet once, in the turn of the first.
			if a.State == Moving && (b.State == Resting || b.State == Moving && j > i) {
				s.sound(hear, b, bump(a, b))
			}
		}
	}
}

func (s *state) sound(hear ear, b *Body, blow fix.Num) {
	if hear != nil && blow > settlingBlow && b.State != Shattered {
		hear(s.tick, b, blow)
	}
}
