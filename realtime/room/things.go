package room

import (
	"errors"

	"maschinenraum/engine/props"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// mostChases is how often someone goes after a prop that has moved on meanwhile.
const mostChases = 4

// fetch is the part of an errand that is about a prop.
type fetch struct {
	prop   world.ID
	deed   wire.Deed
	chases uint8
}

// things runs a room's props and its bar.
type things struct {
	r    *Room
	host *props.Host
	news wire.Stirred
}

// tell follows everything that may have changed a prop, so that the news keeps its order with edits.
func (t *things) tell() {
	var changed bool
	if t.news.News, changed = t.host.News(); changed {
		t.r.outbox.tellAll(t.r.members, &t.news)
	}
}

func (t *things) greet(m *Member) {
	t.news.News = t.host.All()
	t.r.outbox.tell(m, &t.news)
}

// hand gives a newcomer the drink that they have brought, if it is one.
func (t *things) hand(m *Member, drink props.Drink) {
	if t.host.Give(uint16(m.person.Who), drink) == nil {
		t.tell()
	}
}

func (t *things) walking(m *Member) {
	t.host.Walking(uint16(m.person.Who), &m.person.Walk, m.errand.prop)
}

func (t *things) left(m *Member) {
	t.host.Gone(uint16(m.person.Who))
	t.tell()
}

func (t *things) edited() {
	t.host.Edited()
	t.tell()
}

func (t *things) wake() walk.Tick { return t.host.Wake() }

func (t *things) advance() {
	t.host.Advance(t.r.now)
	t.tell()
}

func (t *things) finish(m *Member, req wire.Req, prop world.ID, err error) {
	t.tell()
	if err != nil {
		t.r.outbox.refuse(m, req, wire.CauseRule, err.Error())
	} else {
		t.r.outbox.confirm(m, req, prop)
	}
}

func (t *things) command(m *Member, command wire.Message) bool {
	c, mine := command.(*wire.Handle)
	if !mine || !t.r.afford(m, &m.commands, c.Req) {
		return mine
	}
	switch who := uint16(m.person.Who); {
	case c.Deed == wire.Sip:
		t.finish(m, c.Req, 0, t.host.Sip(who))
	case c.Deed <= wire.Kick:
		t.setOff(m, c.Tick, c.At, errand{req: c.Req, fetch: fetch{prop: c.Prop, deed: c.Deed}})
	case m.person.Berth.Shaft != 0:
		t.finish(m, c.Req, 0, world.Refusal("Hold on to it until you have stepped out."))
	case c.Deed == wire.Drop:
		t.finish(m, c.Req, 0, t.host.Drop(who))
	default:
		t.finish(m, c.Req, 0, t.host.Throw(who, c.At))
	}
	return true
}

// setOff goes to where a prop was seen. One that lies where nobody can get at it is sent home.
func (t *things) setOff(m *Member, tick walk.Tick, seen world.Tile, e errand) {
	at, err := t.host.TileOf(e.prop)
	if err != nil {
		t.finish(m, e.req, 0, err)
		return
	}
	e.goal = walk.Goal{Tile: seen, Beside: true}
	if t.r.tryOff(m, tick, e) == nil {
		return
	}
	err = walk.ErrNoWay
	if _, reachable := t.r.planner.Nearest(m.person.Walk.TileAt(t.r.now), true, func(tile world.Tile) bool {
		return world.Spanning(at, at).Grown(1, 0).Holds(tile) && t.r.grid.Level(tile, at)
	}); !reachable && t.host.Recall(e.prop) == nil {
		err = world.Refusal("Nobody could get at that, so it has gone back to its place.")
	}
	m.commands.chargeSearch(t.r.planner.Visited())
	t.finish(m, e.req, 0, err)
}

func (t *things) arrive(m *Member, e errand) {
	do := t.host.Take
	if e.deed == wire.Kick {
		do = t.host.Kick
	}
	err := do(uint16(m.person.Who), e.prop)
	if at, gone := t.host.TileOf(e.prop); errors.Is(err, props.ErrOutOfReach) && gone == nil && e.chases < mostChases {
		e.chases++
		t.setOff(m, 0, at, e)
		return
	}
	t.finish(m, e.req, e.prop, err)
}

func (t *things) use(m *Member, o world.Object, e errand) bool {
	if !o.Kind.Is(world.Serves) {
		return false
	}
	drink, err := t.host.Serve(uint16(m.person.Who), o.ID)
	if err == nil {
		t.r.config.Note(Note{Author: t.r.author(m.guest), Kind: NoteServed, Text: drink.Name()})
	}
	t.finish(m, e.req, o.ID, err)
	return true
}
