package room

import (
	"slices"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// trail is what one person can undo and redo. Each step is the edits that do so.
type trail struct {
	undo, redo [][]world.Edit
}

// pushed leaves the old stack as it was, since a pending edit may need it back.
func pushed(stack [][]world.Edit, step []world.Edit) [][]world.Edit {
	return append(slices.Clip(stack[max(len(stack)-undoSteps+1, 0):]), step)
}

// trails keeps the trails of the latest builders by identity, so that one outlasts a reconnect.
type trails struct {
	byActor map[string]*trail
	actors  []string // the least recent first
}

func (t *trails) of(actor string) *trail {
	if at := slices.Index(t.actors, actor); at >= 0 {
		t.actors = append(slices.Delete(t.actors, at, at+1), actor)
		return t.byActor[actor]
	}
	if len(t.actors) == undoBuilders {
		delete(t.byActor, t.actors[0])
		t.actors = t.actors[1:]
	}
	t.actors = append(t.actors, actor)
	t.byActor[actor] = &trail{}
	return t.byActor[actor]
}

// undo appends the edits that take a step back. A step that others have built
// over is given up, so that the ones before it can still be reached.
func (r *Room) undo(m *Member, c *wire.Undo) {
	steps := r.ledger.steps.of(m.guest.Actor)
	from, to, verb := &steps.undo, &steps.redo, "undo"
	if c.Redo {
		from, to, verb = to, from, "redo"
	}
	last := len(*from) - 1
	if last < 0 {
		r.outbox.refuse(m, c.Req, wire.CauseRule, "You have nothing to "+verb+".")
		return
	}
	back, err := r.queue(m, c.Req, slices.Clone((*from)[last]))
	*from = (*from)[:last]
	if err != nil {
		r.outbox.refuse(m, c.Req, wire.CauseRule, "Cannot "+verb+" that step, so it was skipped. "+err.Error())
		return
	}
	*to = pushed(*to, back)
}
