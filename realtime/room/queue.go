package room

import (
	"slices"

	"maschinenraum/engine/wire"
)

// full reports whether someone must wait. Moderators never do.
func (r *Room) full(rights Rights) bool {
	// Numbers run out a little above the largest capacity.
	return len(r.members) >= mostMembers || rights.Role < wire.Moderator && r.People() >= r.config.Blueprint.Capacity
}

// enqueue makes someone wait for a place, in the place that they had if they are waiting already.
func (r *Room) enqueue(m *Member) error {
	at := slices.IndexFunc(r.queued, func(other *Member) bool { return other.guest.NickKey == m.guest.NickKey })
	switch {
	case at >= 0 && r.queued[at].guest.Actor != m.guest.Actor:
		return errNickTaken
	case at >= 0:
		r.sendOff(r.queued[at], wire.PartReplaced, "You joined this room from another window.")
		r.queued[at] = m
	case !m.hello.Wait || len(r.queued) >= longestQueue:
		return &wire.Bye{Parting: wire.PartDenied, Text: r.config.Blueprint.Title + " is full. Try again in a little while."}
	default:
		at, r.queued = len(r.queued), append(r.queued, m)
	}
	m.waiting = true
	r.outbox.tell(m, &wire.Queued{Place: uint16(at + 1)})
	return nil
}

// callNext lets in those for whom there is a place, and tells the rest how far they have moved up.
func (r *Room) callNext() {
	var kept []*Member
	for i, m := range r.queued {
		switch {
		case m.gone:
		case r.namesake(m.guest) != nil:
			r.sendOff(m, errNickTaken.Parting, errNickTaken.Text)
		case !r.full(m.rights):
			m.waiting = false
			r.seat(m, nil)
		default:
			if kept = append(kept, m); len(kept) <= i {
				r.outbox.tell(m, &wire.Queued{Place: uint16(len(kept))})
			}
		}
	}
	r.queued = kept
}
