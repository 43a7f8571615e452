package world

import (
	"cmp"
	"slices"
)

// Net is the net effect of a room's edits, which is what a snapshot holds. It
// is folded from the edits alone, so it can be laid over a changed room file.
type Net struct {
	Removed []ID     // objects and walls of the file, in order of id
	Turned  []Object // objects of the file, in order of id; only Rot counts
	Placed  []Object // in order of id
	LastID  ID       // the highest id ever placed, even if removed since
}

// Clone returns a copy that shares nothing.
func (n Net) Clone() Net {
	return Net{slices.Clone(n.Removed), slices.Clone(n.Turned), slices.Clone(n.Placed), n.LastID}
}

// Add folds in the next edit.
func (n *Net) Add(e Edit) {
	o := e.Object
	o.Open = false
	fromFile := o.ID < FirstPlaced || o.ID.IsPlanWall()
	list := &n.Placed
	if fromFile {
		list = &n.Turned
	} else {
		n.LastID = max(n.LastID, o.ID)
	}
	at, listed := slices.BinarySearchFunc(*list, o.ID, func(have Object, id ID) int {
		return cmp.Compare(have.ID, id)
	})
	switch {
	case e.Op == Remove && listed:
		*list = slices.Delete(*list, at, at+1)
	case e.Op != Remove && listed:
		(*list)[at] = o
	case e.Op != Remove && !o.ID.IsPlanWall():
		*list = slices.Insert(*list, at, o)
	}
	switch at, removed := slices.BinarySearch(n.Removed, o.ID); {
	case fromFile && e.Op == Remove && !removed:
		n.Removed = slices.Insert(n.Removed, at, o.ID)
	case e.Op == Place && removed:
		n.Removed = slices.Delete(n.Removed, at, at+1)
	}
}

// Misfit is a logged object for which the room file no longer leaves room.
type Misfit struct {
	Object Object
	Cause  error
}

// Over returns the base layout with the edits made, and what did not fit.
func (n Net) Over(base *Layout) (*Layout, []Misfit) {
	l := base.Clone()
	for _, id := range n.Removed {
		if o, ok := l.Object(id); ok {
			l.take(o)
		}
	}
	// Long objects may each have turned into space that another left, so all
	// are lifted before any is put back.
	var lifted []Object
	for _, turn := range n.Turned {
		if o, ok := l.Object(turn.ID); ok {
			l.take(o)
			o.Rot = turn.Rot
			lifted = append(lifted, o)
		}
	}
	var misfits []Misfit
	for _, o := range lifted {
		if err := l.Apply(Edit{Place, o}); err != nil {
			misfits = append(misfits, Misfit{o, err})
			if unturned, _ := base.Object(o.ID); l.fits(unturned, 0) == nil {
				l.put(unturned)
			}
		}
	}
	// Newest first: what builders last saw wins over an old misfit beneath it.
	for _, o := range slices.Backward(n.Placed) {
		if err := l.Apply(Edit{Place, o}); err != nil {
			misfits = append(misfits, Misfit{o, err})
		}
	}
	return l, misfits
}
