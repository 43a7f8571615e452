package house

import (
	"maschinenraum/client/replica"
	"maschinenraum/engine/props"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

const sipMillis = 900

// things is the props as they are drawn.
type things struct {
	scene.Props
	carriers scene.Carriers
	aiming   bool // the next click throws what is held
}

// advanceThings moves the props on, and reports whether any is moving.
func (h *House) advanceThings(now moment) bool {
	mirror := h.replica.Props
	h.things.Update(h.replica.Things(now.tick), h.things.carriers, now.ambient, now.elapsed)
	for _, knock := range mirror.Knocks() {
		h.knocked(knock, now)
	}
	for _, f := range h.crowd.figures {
		f.holds = false
	}
	for i := range h.things.List {
		if p := &h.things.List[i]; p.Held {
			h.crowd.find(p.Holder).holds = true
		}
	}
	h.pointer.stale = h.pointer.stale || mirror.Awake()
	return mirror.Awake()
}

func (h *House) knocked(k props.Knock, now moment) {
	strength, at := float32(k.Strength)/(1<<16), scene.PointOf(k.At)
	switch {
	case k.Cause == props.Sipped:
		if f := h.crowd.find(k.Holder); f != nil {
			f.sipUntil = now.millis + sipMillis
		}
	case k.Cause == props.Broke:
		h.sound("shatter", 1, at)
	case k.Cause == props.Poured:
		h.sound("pour", 1, at)
	case k.Cause == props.Kicked:
		h.sound("kick", 1, at)
	case k.Cause != props.Bounced:
	case k.Kind.Is(world.Breaks):
		h.sound("clink", strength, at)
	default:
		h.sound("bounce", strength, at)
	}
}

func (h *House) drawThings() {
	for _, p := range h.things.List {
		shown := h.view.past == nil && h.room.ShowsFloor(p.Floor)
		if p.Held {
			shown = h.crowd.find(p.Holder).shownOn(h.room)
		}
		if shown {
			scene.DrawProp(&h.overlay, p)
		}
		if shown && p.ID == h.pointer.prop {
			scene.DrawPropOutline(&h.overlay, p, scene.InkPointer)
		}
	}
}

func (h *House) prop(id world.ID) *scene.Prop {
	for i := range h.things.List {
		if h.things.List[i].ID == id {
			return &h.things.List[i]
		}
	}
	return nil
}

// clickDeed is what a click on a prop does: a ball is kicked, and anything else picked up.
func clickDeed(kind world.Kind) wire.Deed {
	if kind.Is(world.Rolls) {
		return wire.Kick
	}
	return wire.Take
}

func (h *House) fetch(id world.ID, deed wire.Deed) {
	if p := h.prop(id); p != nil {
		h.replica.Fetch(id, deed, h.explainAt(p.At))
	}
}

// throwAhead throws what is held some way in the direction that the person faces.
func (h *House) throwAhead() {
	const reach = 5
	me := h.crowd.me
	here := h.replica.TileOf(me.person)
	dx, dy := me.facing.Delta()
	h.throw(here.Add(dx*reach, dy*reach))
}

func (h *House) throw(at world.Tile) {
	h.things.aiming, h.pointer.stale = false, true
	h.replica.Handle(wire.Throw, at, h.explain())
}

// Things lists the props.
func (h *House) Things() []any {
	list := []any{}
	for _, p := range h.replica.Things(h.replica.Clock.Now()) {
		at := replica.TileUnder(&p)
		fields := Fields{
			"id": uint32(p.ID), "kind": p.Kind.String(), "x": at.X, "y": at.Y, "floor": at.Floor, "holder": nil,
			"state": [...]string{props.Resting: "resting", props.Moving: "moving", props.Held: "held", props.Shattered: "shattered"}[p.State],
		}
		if holder := h.replica.Find(wire.Who(p.Holder)); p.State == props.Held && holder != nil {
			at = h.replica.TileOf(holder)
			fields["holder"], fields["x"], fields["y"], fields["floor"] = holder.Nick, at.X, at.Y, at.Floor
		}
		list = append(list, fields)
	}
	return list
}
