package room

import (
	"slices"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
)

// detours spreads the searches that one edit can cause over as many ticks as they need.
type detours struct {
	waiting  []*Member
	searched int // tiles, in this tick
}

// replan finds another way for everyone whose walk has been cut. Whoever cut
// them pays for the searches that are made at once.
func (r *Room) replan(cutter *Member) {
	before := r.detours.searched
	for _, m := range r.members {
		tick := max(r.now, m.decided)
		switch {
		case !r.grid.Cuts(&m.person.Walk, tick):
		case m.errand.steered:
			r.begin(m, tick, r.planner.Steer(&m.person.Walk, tick, m.errand.dir), m.errand)
		case r.detours.searched < detourTilesPerTick:
			r.detour(m)
		default:
			m.errand.halted = true
			r.begin(m, tick, r.planner.Steer(&m.person.Walk, tick, walk.Still), m.errand)
			if !slices.Contains(r.detours.waiting, m) {
				r.detours.waiting = append(r.detours.waiting, m)
			}
		}
	}
	cutter.commands.chargeSearch(r.detours.searched - before)
}

func (r *Room) resumeDetours() {
	d := &r.detours
	for ; len(d.waiting) > 0 && d.searched < detourTilesPerTick; d.waiting = d.waiting[1:] {
		if m := d.waiting[0]; m.errand.halted && !m.gone {
			r.detour(m)
		}
	}
}

func (r *Room) detour(m *Member) {
	tick, e := max(r.now, m.decided), m.errand
	e.halted = false
	planned, err := r.planner.To(&m.person.Walk, tick, e.goal)
	r.detours.searched += r.planner.Visited()
	if err != nil {
		r.outbox.refuse(m, e.req, wire.CauseRule, "The way there has been blocked.")
		planned, e = r.planner.Steer(&m.person.Walk, tick, walk.Still), errand{}
	}
	r.begin(m, tick, planned, e)
}
