package room

import (
	"slices"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// Change is an edit with its author.
type Change struct {
	Author
	Edit world.Edit
}

// Batch is what a room needs on disk before it goes on: all of it or none.
type Batch struct {
	Changes   []Change
	SaveDoors bool
	OpenDoors []world.ID
}

// pending is a command that waits for the disk: edits, or a door's swing.
type pending struct {
	member  *Member
	req     wire.Req
	object  world.ID
	changes []Change
	before  trail // the member's, to go back to if the changes are discarded
}

// ledger keeps edits back until they are on disk. One batch is out at a time,
// so when it fails, nothing built on top of it has been written.
type ledger struct {
	draft   *world.Layout // the layout with the unconfirmed edits made
	nextID  world.ID
	waiting []pending
	out     []pending

	writing bool

	doorsMoved bool      // since their positions were last sent off
	doorsOut   bool      // whether the batch being written holds them
	retryAt    walk.Tick // when to send them again after a failure

	steps   trails
	misfits []world.Misfit // logged objects that the room file leaves no space for
}

func (r *Room) mayEdit(m *Member, req wire.Req) bool {
	switch {
	case !r.afford(m, &m.commands, req):
	case !m.guest.MayBuild:
		r.outbox.refuse(m, req, wire.CauseForbidden, "Building here needs the builder key.")
	case len(r.ledger.waiting) >= mostWaitingEdits:
		r.outbox.refuse(m, req, wire.CauseStore, "The server is behind with saving. Try again in a moment.")
	default:
		return true
	}
	return false
}

func (r *Room) place(m *Member, c *wire.Place) {
	object := c.Object
	object.ID = r.ledger.nextID
	if err := object.Check(); err != nil {
		r.outbox.refuse(m, c.Req, wire.CauseRule, err.Error())
		return
	}
	edits, err := r.ledger.draft.Placing(object)
	if err == nil {
		r.ledger.nextID++
	}
	r.propose(m, c.Req, err, edits...)
}

// propose queues a builder's new edits, or refuses with the err that planning them gave.
func (r *Room) propose(m *Member, req wire.Req, err error, edits ...world.Edit) {
	var back []world.Edit
	if err == nil {
		back, err = r.queue(m, req, edits)
	}
	if err != nil {
		r.outbox.refuse(m, req, wire.CauseRule, err.Error())
		return
	}
	steps := r.ledger.steps.of(m.guest.Actor)
	*steps = trail{undo: pushed(steps.undo, back)}
}

// queue makes edits in the draft and lines them up for the disk. It returns
// the edits that would take them back.
func (r *Room) queue(m *Member, req wire.Req, edits []world.Edit) ([]world.Edit, error) {
	l := &r.ledger
	back, err := l.draft.Do(edits)
	if err != nil {
		return nil, err
	}
	p := pending{member: m, req: req, object: edits[len(edits)-1].Object.ID, before: *l.steps.of(m.guest.Actor)}
	// A misfit comes back as soon as there is space, as it would at the next load.
	for _, misfit := range l.misfits {
		edit := world.Edit{Op: world.Place, Object: misfit.Object}
		if edit.Object.ID >= world.FirstPlaced && l.draft.Apply(edit) == nil {
			edits = append(edits, edit)
			back = slices.Insert(back, 0, world.Edit{Op: world.Remove, Object: misfit.Object})
		}
	}
	for _, edit := range edits {
		p.changes = append(p.changes, Change{Author: r.author(m), Edit: edit})
	}
	l.waiting = append(l.waiting, p)
	return back, nil
}

// mustApply makes an edit that has been checked. A failure is a bug, and the
// panic makes the house load the room again from its log.
func mustApply(layout *world.Layout, edit world.Edit) {
	if err := layout.Apply(edit); err != nil {
		panic("a checked edit does not fit: " + err.Error())
	}
}

// swing moves a door for all to see at once, since doors must work while the
// disk does not. Only the confirmation waits for the save.
func (r *Room) swing(m *Member, req wire.Req, door world.Object, open bool) {
	if door.Open == open {
		r.outbox.confirm(m, req, door.ID)
		return
	}
	r.layout.SetOpen(door.ID, open)
	r.reflect(door)
	r.outbox.tellAll(r.members, &wire.Swung{Door: door.ID, Open: open})
	r.replan(m)
	r.ledger.doorsMoved = true
	if len(r.ledger.waiting) >= mostWaitingEdits {
		r.outbox.confirm(m, req, door.ID)
		return
	}
	r.ledger.waiting = append(r.ledger.waiting, pending{member: m, req: req, object: door.ID})
}

// NextBatch returns what should be written now, if anything. Committed must
// answer it before another is given.
func (r *Room) NextBatch() (Batch, bool) {
	l := &r.ledger
	if retryDoors := l.doorsMoved && r.now >= l.retryAt; l.writing || len(l.waiting) == 0 && !retryDoors {
		return Batch{}, false
	}
	l.out, l.waiting = l.waiting, nil
	batch := Batch{SaveDoors: l.doorsMoved}
	l.writing, l.doorsOut, l.doorsMoved = true, l.doorsMoved, false
	for _, p := range l.out {
		batch.Changes = append(batch.Changes, p.changes...)
	}
	if batch.SaveDoors {
		for _, o := range r.layout.Objects() {
			if o.Open {
				batch.OpenDoors = append(batch.OpenDoors, o.ID)
			}
		}
	}
	return batch, true
}

// Committed takes the outcome of the last batch. Its edits are now shown, or
// else they and all that were planned on top of them are discarded.
func (r *Room) Committed(err error) {
	l := &r.ledger
	settled := l.out
	l.out, l.writing = nil, false
	if err != nil {
		settled = append(settled, l.waiting...)
		l.waiting = nil
		r.rewind(settled)
		l.doorsMoved = l.doorsMoved || l.doorsOut
		l.retryAt = r.now + walk.TicksPerSecond
	}
	for _, p := range settled {
		if err != nil && len(p.changes) > 0 {
			r.outbox.refuse(p.member, p.req, wire.CauseStore,
				"The server cannot save just now, so building is paused. Walking and talking still work.")
			continue
		}
		for _, change := range p.changes {
			r.show(change.Edit)
		}
		r.outbox.confirm(p.member, p.req, p.object)
		if len(p.changes) > 0 {
			r.replan(p.member)
		}
	}
}

// rewind takes discarded edits out of the draft and out of their authors' undo steps.
func (r *Room) rewind(discarded []pending) {
	edited := false
	for _, p := range slices.Backward(discarded) {
		if len(p.changes) > 0 {
			edited = true
			*r.ledger.steps.of(p.member.guest.Actor) = p.before
		}
	}
	if edited {
		r.ledger.draft = r.layout.Clone()
	}
}

// reflect brings what is derived from the layout up to date with a change to an object.
func (r *Room) reflect(o world.Object) {
	r.grid.Update(o)
	r.encoded = nil
}

func (r *Room) show(edit world.Edit) {
	if old, _ := r.layout.Object(edit.Object.ID); old.Open && edit.Op == world.Remove {
		r.ledger.doorsMoved = true // or it would be open at the next load, were it put back
	}
	mustApply(r.layout, edit)
	r.reflect(edit.Object)
	r.ledger.misfits = slices.DeleteFunc(r.ledger.misfits, func(m world.Misfit) bool { return m.Object.ID == edit.Object.ID })
	if sitter := r.sitter(edit.Object.ID); sitter != nil && edit.Op == world.Remove {
		r.pose(sitter, 0, wire.NoGesture)
	}
	r.outbox.tellAll(r.members, &wire.Edited{Edit: edit})
}
