package room

import (
	"slices"

	"maschinenraum/engine/interest"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// sight is what one member sees of the others, and is owed about them.
type sight struct {
	interest.Viewer
	backlog interest.Backlog
	walked  []bool // by slot: the news is of a new walk, and not only of a pose

	watch                wire.Watch
	served               walk.Tick // when they were last sent movements
	skipped, toldSkipped uint32
	owed                 bool // they are on the list of those whose turn is yet to come
}

// news is how a member moves, encoded once for all who see them.
type news struct {
	key interest.Key
	at  interest.Point

	bytes          []byte // Walked, then Posed, then Boarded if they ride
	poseAt, needed int    // after a Walked, the rest is needed only if it is not the default
}

// keptSight is the view of someone who has lost their connection.
type keptSight struct {
	actor, nickKey string
	viewer         interest.Viewer
	until          walk.Tick
}

// sights sends each member the movements of those whom they can see.
type sights struct {
	idle
	r           *Room
	grid        *interest.Grid
	things      []interest.Thing
	bySlot      []*Member
	generations []uint8
	whole       bool // the room is small enough for everyone to see all of it

	swept  walk.Tick
	stale  bool      // someone has come, gone or jumped since then
	moving walk.Tick // until when someone walks

	owed    []*Member
	owedAt  walk.Tick
	kept    []keptSight
	viewer  *Member // who is being served
	enter   func(interest.Key)
	sighted wire.Sighted
}

func (s *sights) start(r *Room) {
	l := r.layout
	*s = sights{r: r, whole: l.Width*l.Width+l.Depth*l.Depth <= smallRoom*smallRoom}
	s.grid = interest.NewGrid(interest.Point{X: int32(l.Width), Y: int32(l.Depth)}, usualSight)
	s.enter = func(k interest.Key) { s.owe(s.viewer, k.Slot(), true) }
}

// admit gives a member their key, and the view that they had if they have come straight back.
func (s *sights) admit(m, former *Member) {
	slot := int(m.person.Who)
	for len(s.bySlot) <= slot {
		s.bySlot, s.generations = append(s.bySlot, nil), append(s.generations, 0)
	}
	if former == nil {
		s.generations[slot] = s.generations[slot]%255 + 1
	} else {
		s.keep(former)
	}
	s.bySlot[slot], m.news.key = m, interest.NewKey(uint16(slot), s.generations[slot])
	s.kept = slices.DeleteFunc(s.kept, func(k keptSight) bool {
		theirs := k.actor == m.guest.Actor && k.nickKey == m.guest.NickKey
		if theirs && m.hello.Acked != 0 {
			m.sight.Viewer = k.viewer
			m.sight.Resume(m.hello.Acked)
		}
		return theirs || k.until < s.r.now
	})
	s.encode(m)
	s.place()
	s.look(m)
	m.sight.backlog, m.sight.walked = interest.Backlog{}, nil // the Welcome has it all
	s.stale = true
}

func (s *sights) keep(m *Member) {
	s.kept = append(s.kept[max(len(s.kept)-s.r.config.Blueprint.Capacity+1, 0):], keptSight{m.guest.Actor, m.guest.NickKey, m.sight.Viewer, s.r.now + resumeTicks})
	m.sight.Viewer = interest.Viewer{}
}

func (s *sights) left(m *Member) {
	if !m.wanders {
		s.keep(m)
	}
	s.bySlot[m.person.Who], s.stale = nil, true
}

// introduce returns what one member's Welcome says of another.
func (s *sights) introduce(m, other *Member) wire.Person {
	if p := other.person; other != m && !m.sight.Has(other.news.key) {
		return wire.Person{Who: p.Who, Nick: p.Nick, Style: p.Style, Badge: p.Badge}
	}
	return other.person
}

func (s *sights) encode(m *Member) {
	o, p, n := &s.r.outbox, &m.person, &m.news
	o.walked, o.posed = wire.Walked{Who: p.Who, Walk: p.Walk}, wire.Posed{Who: p.Who, Seat: p.Seat, Gesture: p.Gesture}
	n.bytes = o.encoder.Append(n.bytes[:0], &o.walked)
	n.poseAt, n.needed = len(n.bytes), len(n.bytes)
	n.bytes = o.encoder.Append(n.bytes, &o.posed)
	if p.Berth.Shaft != 0 {
		n.bytes = o.encoder.Append(n.bytes, &wire.Boarded{Who: p.Who, Berth: p.Berth})
	}
	if p.Seat != 0 || p.Gesture != wire.NoGesture || p.Berth.Shaft != 0 {
		n.needed = len(n.bytes)
	}
}

// moved notes a member's new walk, or pose, for those who see them. The member is not told.
func (s *sights) moved(m *Member, walked bool) {
	s.encode(m)
	if end, due := m.person.Walk.End(); walked && !s.whole {
		s.moving = max(s.moving, due)
		s.stale = s.stale || len(m.person.Walk.Runs) == 0 && m.news.at.Apart(pointOf(end)) > sightMargin*sightMargin
	}
	for _, other := range s.r.members {
		if other != m && other.sight.Has(m.news.key) {
			s.owe(other, uint16(m.person.Who), walked)
		}
	}
}

// gestured sends a gesture that plays once straight to those who are watching, since no later state shows it.
func (s *sights) gestured(m *Member, posed *wire.Posed) {
	s.r.outbox.tell(m, posed)
	for _, other := range s.r.members {
		if other != m && other.sight.Has(m.news.key) && !other.sight.watch.Hidden {
			s.r.outbox.queue(other)
		}
	}
}

func (s *sights) owe(m *Member, slot uint16, walked bool) {
	if slot == uint16(m.person.Who) {
		return
	}
	v := &m.sight
	for len(v.walked) <= int(slot) {
		v.walked = append(v.walked, false)
	}
	v.walked[slot] = v.walked[slot] || walked
	v.backlog.Add(slot)
	if !v.owed {
		s.r.outbox.list(m)
	}
}

func pointOf(t world.Tile) interest.Point { return interest.Point{X: int32(t.X), Y: int32(t.Y)} }

func (s *sights) place() {
	s.things = s.things[:0]
	for _, m := range s.r.members {
		m.news.at = pointOf(m.person.Walk.TileAt(s.r.now))
		s.things = append(s.things, interest.Thing{Key: m.news.key, At: m.news.at})
	}
	s.grid.Fill(s.things)
}

func (s *sights) look(m *Member) {
	radius := min(max(int32(m.sight.watch.Radius), usualSight), longestSight)
	if s.whole {
		radius = smallRoom
	}
	if s.viewer = m; m.wanders {
		return
	}
	if m.sight.Look(s.grid, m.news.at, radius, sightMargin, s.enter); m.sight.Unsent() && !m.sight.owed {
		s.r.outbox.list(m)
	}
}

// due reports whether views may have changed enough to be looked at again.
func (s *sights) due() bool { return s.stale || s.moving > s.swept && s.r.now >= s.swept+sweepTicks }

func (s *sights) sweep() {
	s.swept, s.stale = s.r.now, false
	s.place()
	for _, m := range s.r.members {
		s.look(m)
	}
}

// wake leaves time for a sweep to ride on a flush that is made anyway.
func (s *sights) wake() (due walk.Tick) {
	if s.moving > s.swept {
		due = s.swept + 2*sweepTicks
	}
	if due = sooner(due, s.owedAt); due != 0 {
		return max(due, s.r.now+1)
	}
	return 0
}

func (s *sights) advance() {
	if s.moving > s.swept && s.r.now >= s.swept+2*sweepTicks {
		s.sweep()
	}
	if s.owedAt == 0 || s.r.now < s.owedAt {
		return
	}
	for _, m := range s.owed {
		m.sight.owed = false
		s.r.outbox.list(m)
	}
	clear(s.owed)
	s.owed, s.owedAt = s.owed[:0], 0
}

// serve ends a member's frame with what they are owed, as far as their budget
// goes. A hidden tab, or one that has fallen behind, is skipped but for once a second.
func (s *sights) serve(m *Member) {
	v := &m.sight
	if m.gone || m.waiting || v.backlog.Len() == 0 && !v.Unsent() {
		return
	}
	again := s.r.now + budgetTicks
	if behind := v.watch.Hidden || v.Unacknowledged() >= mostUnacknowledged || m.conn.Behind(); behind && s.r.now < v.served+skippedTicks {
		v.skipped++
		again = v.served + skippedTicks
	} else {
		if v.served = s.r.now; v.Unsent() || v.skipped != v.toldSkipped {
			v.Next(&s.sighted.Packet)
			s.sighted.Skipped, v.toldSkipped = v.skipped, v.skipped
			m.frame = s.r.outbox.encoder.Append(m.frame, &s.sighted)
		}
		s.viewer = m
		m.frame = v.backlog.Spend(m.frame, movementBudget, s)
	}
	if (v.backlog.Len() > 0 || v.Unsent()) && !v.owed {
		v.owed, s.owed = true, append(s.owed, m)
	}
	if v.owed {
		s.owedAt = sooner(s.owedAt, again)
	}
}

// News implements interest.Source.
func (s *sights) News(slot uint16) []byte {
	switch m := s.bySlot[slot]; {
	case m == nil || !s.viewer.sight.Has(m.news.key):
		return nil
	case s.viewer.sight.walked[slot]:
		return m.news.bytes[:m.news.needed]
	default:
		return m.news.bytes[m.news.poseAt:]
	}
}

// Sent implements interest.Source.
func (s *sights) Sent(slot uint16) { s.viewer.sight.walked[slot] = false }

// Weight implements interest.Source. Someone at arm's length counts for about thirty at the edge of the usual view.
func (s *sights) Weight(slot uint16) int32 {
	if m := s.bySlot[slot]; m != nil {
		return 1 + int32(512/(16+m.news.at.Apart(s.viewer.news.at)))
	}
	return 1
}

func (s *sights) command(m *Member, command wire.Message) bool {
	switch c := command.(type) {
	case *wire.Ack:
		if c.Seq != 0 {
			m.sight.Acknowledge(c.Seq)
		} else if s.r.afford(m, &m.signals, 0) {
			m.sight.Resync()
			for _, k := range m.sight.Keys() {
				s.owe(m, k.Slot(), true)
			}
			s.r.outbox.list(m)
		}
	case *wire.Watch:
		if s.r.afford(m, &m.signals, 0) {
			m.sight.watch = *c
			s.look(m)
			s.r.outbox.list(m)
			s.r.gauges.watched()
		}
	case *wire.Seek:
		if s.r.afford(m, &m.commands, c.Req) {
			s.seek(m, c)
		}
	default:
		return false
	}
	return true
}

func (s *sights) seek(m *Member, c *wire.Seek) {
	if int(c.Who) >= len(s.bySlot) || s.bySlot[c.Who] == nil {
		s.r.outbox.refuse(m, c.Req, wire.CauseRule, "They are no longer in this room.")
		return
	}
	at, _ := s.r.layout.Footing(s.r.tileOf(s.bySlot[c.Who]), 2)
	s.r.setOff(m, 0, errand{req: c.Req, goal: walk.Goal{Tile: at, Beside: true}})
}
