package room

import (
	"reflect"
	"slices"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// Neighbour is what a room shows to those beside it.
type Neighbour struct {
	Title string
	Seams []world.Seam
}

// ways runs a room's doors to other rooms, and its portals.
type ways struct {
	idle
	r       *Room
	own     []world.Seam
	unshown bool // own has changed since the house last took it
	told    wire.Adjoined
}

func (w *ways) greet(m *Member) {
	if len(w.told.Seams) > 0 {
		w.r.outbox.tell(m, &w.told)
	}
	// Neighbours are loaded only for a room that has someone to see them.
	w.unshown = w.unshown || w.r.People() == 1
}

func (w *ways) edited() {
	if own := w.r.layout.Seams(w.r.config.Name); !reflect.DeepEqual(own, w.own) {
		w.own, w.unshown = own, true
	}
}

func (w *ways) use(m *Member, o world.Object, e errand) bool {
	r := w.r
	switch {
	case !o.Kind.Is(world.Leads):
		return false
	case o.To != r.config.Name:
		r.outbox.tell(m, &wire.Referred{Req: e.req, Room: o.To, Via: r.layout.Passage(r.config.Name, o)})
		return true
	}
	// Ways into their own room form a ring.
	next := r.layout.Passage(r.config.Name, o)
	next.Nth++
	partner, _ := r.layout.Partner(next)
	r.begin(m, r.now, r.emerge(partner), errand{})
	r.outbox.confirm(m, e.req, o.ID)
	return true
}

// emerge returns the walk of someone who comes out of a door or a portal.
func (r *Room) emerge(way world.Object) *walk.Walk {
	if dx, dy, open := r.layout.Inward(way); open {
		return walk.OneStep(way.At, r.now, walk.Toward(dx, dy))
	}
	return &walk.Walk{From: r.arrivalTile(), Start: r.now}
}

// Seams returns the room's own seams if the house has yet to hear of them.
func (r *Room) Seams() ([]world.Seam, bool) {
	changed := r.ways.unshown
	r.ways.unshown = false
	return r.ways.own, changed
}

// Adjoin shows people what lies beyond each door, where the two rooms' walls face each other.
func (r *Room) Adjoin(neighbour func(room string) Neighbour) {
	var seams []wire.Seam
	for _, own := range r.ways.own {
		other := neighbour(own.To)
		at := slices.IndexFunc(other.Seams, func(s world.Seam) bool {
			return s.To == own.Room && s.Nth == own.Nth && s.InX == -own.InX && s.InY == -own.InY
		})
		if door, _ := r.layout.Partner(world.Passage{Room: own.To, Door: true, Nth: own.Nth}); at >= 0 {
			seams = append(seams, wire.Seam{Door: door.ID, Title: other.Title, First: int8(other.Seams[at].First), Kinds: other.Seams[at].Kinds})
		}
	}
	if !reflect.DeepEqual(seams, r.ways.told.Seams) {
		r.ways.told.Seams = seams
		r.outbox.tellAll(r.members, &r.ways.told)
	}
}
