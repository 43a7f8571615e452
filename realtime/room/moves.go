package room

import (
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// errand is why a member is walking, kept in order to plan again and to finish.
type errand struct {
	req     wire.Req
	goal    walk.Goal
	use     world.ID // what to use on arrival
	open    bool     // whether that, if a door, should end up open
	steered bool
	dir     walk.Dir
	due     walk.Tick
	halted  bool // waiting for a detour to be planned
}

// awaited reports whether something happens on arrival. A plain walk that
// nobody waits for does not wake the room.
func (e errand) awaited() bool { return !e.halted && (e.req != 0 || e.use != 0) }

func (e errand) held() bool { return e.steered && e.dir != walk.Still }

// date returns the tick to plan a move from: the mover's own, within limits.
func (r *Room) date(m *Member, asked walk.Tick) walk.Tick {
	if asked == 0 {
		asked = r.now
	}
	return max(m.decided, r.now-furthestBackdate, min(asked, r.now+furthestPostdate))
}

func (r *Room) setOff(m *Member, asked walk.Tick, e errand) {
	tick := r.date(m, asked)
	planned, err := r.planner.To(&m.person.Walk, tick, e.goal)
	m.commands.chargeSearch(r.planner.Visited())
	if err != nil {
		r.outbox.refuse(m, e.req, wire.CauseRule, err.Error())
		return
	}
	r.supersede(m, e.req)
	r.begin(m, tick, planned, e)
	r.Advance(r.now)
}

func (r *Room) steer(m *Member, c *wire.Steer) {
	tick := r.date(m, c.Tick)
	r.supersede(m, c.Req)
	r.begin(m, tick, r.planner.Steer(&m.person.Walk, tick, c.Dir), errand{steered: true, dir: c.Dir})
	r.outbox.confirm(m, c.Req, 0)
}

// usable finds an object that a member may use, or refuses.
func (r *Room) usable(m *Member, req wire.Req, id world.ID) (world.Object, bool) {
	var err error = world.ErrGone
	object, exists := r.layout.Object(id)
	if exists {
		sitter := r.sitter(id)
		err = object.Usable(sitter != nil && sitter != m)
	}
	if err != nil {
		r.outbox.refuse(m, req, wire.CauseRule, err.Error())
	}
	return object, err == nil
}

func (r *Room) use(m *Member, c *wire.Use) {
	if object, ok := r.usable(m, c.Req, c.Object); ok {
		r.setOff(m, c.Tick, errand{req: c.Req, goal: walk.Approach(object), use: object.ID, open: !object.Open})
	}
}

// supersede ends the errand under way, and says which command the next walk answers.
func (r *Room) supersede(m *Member, req wire.Req) {
	if m.errand.req != 0 {
		r.outbox.refuse(m, m.errand.req, wire.CauseSuperseded, "Another move came first.")
	}
	if req != 0 {
		r.outbox.underway = wire.Underway{Req: req}
		r.outbox.tell(m, &r.outbox.underway)
	}
}

func (r *Room) begin(m *Member, tick walk.Tick, planned *walk.Walk, e errand) {
	m.person.Walk.Set(planned)
	m.person.Seat = 0
	m.person.Gesture = wire.NoGesture
	m.decided = tick
	_, e.due = planned.End()
	m.errand = e
	if e.awaited() && (r.wake == 0 || e.due < r.wake) {
		r.wake = e.due
	}
	r.outbox.walked = wire.Walked{Who: m.person.Who, Walk: m.person.Walk}
	r.outbox.tellAll(r.members, &r.outbox.walked)
}

func (r *Room) arrive(m *Member) {
	e := m.errand
	m.errand = errand{}
	if e.use == 0 {
		r.outbox.confirm(m, e.req, 0)
		return
	}
	switch object, ok := r.usable(m, e.req, e.use); {
	case !ok:
	case object.Kind.Is(world.Opens):
		r.swing(m, e.req, object, e.open)
	default:
		r.pose(m, object.ID, wire.NoGesture)
		r.outbox.confirm(m, e.req, object.ID)
	}
}

func (r *Room) sitter(seat world.ID) *Member {
	for _, m := range r.members {
		if m.person.Seat == seat {
			return m
		}
	}
	return nil
}

func (r *Room) pose(m *Member, seat world.ID, gesture wire.Gesture) {
	r.outbox.posed = wire.Posed{Who: m.person.Who, Seat: seat, Gesture: gesture}
	r.outbox.tellAll(r.members, &r.outbox.posed)
	m.person.Seat = seat
	m.person.Gesture = gesture
	if gesture == wire.Wave {
		m.person.Gesture = wire.NoGesture // over before a newcomer could see it
	}
}

func (r *Room) emote(m *Member, c *wire.Emote) {
	seat := m.person.Seat
	if c.Gesture == wire.Dance {
		seat = 0
	}
	r.pose(m, seat, c.Gesture)
	r.outbox.confirm(m, c.Req, 0)
}
