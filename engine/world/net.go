package world

import (
	"cmp"
	"slices"
	"strconv"
)

// Override is what builders have made of an object or a wall of the room file.
type Override struct {
	Object  Object
	Aspects Aspect // those in which the file no longer has a say
	Removed bool
}

// Patch is a tile's ground as it was last painted, and as it was before the first time.
type Patch struct {
	At          Tile
	Ground, Was Ground
}

// Net is the net effect of a room's edits, which is what a snapshot holds. It
// is folded from the edits alone, so it can be laid over a changed room file.
type Net struct {
	Overrides []Override // in order of id
	Placed    []Object   // in order of id
	Patches   []Patch    // in order of floor, line and place
	LastID    ID         // the highest id ever placed, even if removed since
}

// Clone returns a copy that shares nothing.
func (n Net) Clone() Net {
	return Net{slices.Clone(n.Overrides), slices.Clone(n.Placed), slices.Clone(n.Patches), n.LastID}
}

// set puts an item at its place in a sorted list, or takes out the one that is there.
func set[T any](list []T, at int, listed bool, item T, keep bool) []T {
	switch {
	case listed && keep:
		list[at] = item
	case listed:
		return slices.Delete(list, at, at+1)
	case keep:
		return slices.Insert(list, at, item)
	}
	return list
}

// Add folds in the next edit.
func (n *Net) Add(e Edit) {
	e.Object.Open = false
	switch id := e.Object.ID; {
	case e.Op == Paint:
		n.patch(e)
	case id < FirstPlaced || id.IsPlanWall():
		n.override(e)
	default:
		n.LastID = max(n.LastID, id)
		at, listed := slices.BinarySearchFunc(n.Placed, id, func(o Object, id ID) int { return cmp.Compare(o.ID, id) })
		n.Placed = set(n.Placed, at, listed, e.Object, e.Op != Remove)
	}
}

// NetOf folds a whole history. Edits of different things do not bear on each
// other, so it takes them thing by thing, and never has to make space in a list.
func NetOf(edits []*Edit) (n Net) {
	order := make([]uint64, len(edits))
	for i, e := range edits {
		id := e.Object.ID
		if e.Op == Paint {
			id = planWallID(e.Object.At)
		}
		order[i] = uint64(id)<<32 | uint64(i)
	}
	slices.Sort(order)
	for _, key := range order {
		n.Add(*edits[uint32(key)])
	}
	return n
}

func (n *Net) patch(e Edit) {
	p := Patch{e.Object.At, e.Ground, e.WasGround}
	at, listed := slices.BinarySearchFunc(n.Patches, planWallID(p.At), func(p Patch, id ID) int { return cmp.Compare(planWallID(p.At), id) })
	if listed {
		p.Was = n.Patches[at].Was
	}
	n.Patches = set(n.Patches, at, listed, p, p.Ground != p.Was)
}

func (n *Net) override(e Edit) {
	at, listed := slices.BinarySearchFunc(n.Overrides, e.Object.ID, func(o Override, id ID) int { return cmp.Compare(o.Object.ID, id) })
	last := Override{Object: e.Object}
	if listed {
		last = n.Overrides[at]
	}
	next := Override{Object: e.Object, Aspects: last.Aspects, Removed: e.Op == Remove}
	switch e.Op {
	case Change:
		next.Aspects |= e.Was.Differs(e.Object)
	case Place:
		next.Aspects |= last.Object.Differs(e.Object)
	default:
	}
	n.Overrides = set(n.Overrides, at, listed, next, next.Removed || next.Aspects != 0)
}

// Misfit is a logged edit for which the room file no longer leaves room.
type Misfit struct {
	Edit  Edit // a Place or a Paint
	Cause error
}

// String names what did not fit, and where.
func (m Misfit) String() string {
	what, at := "the floor", m.Edit.Object.At
	if m.Edit.Op != Paint {
		what = "the " + m.Edit.Object.Noun()
	}
	return what + " at [" + strconv.Itoa(at.X) + ", " + strconv.Itoa(at.Y) + "] on floor " + strconv.Itoa(at.Floor)
}

// Over returns the base layout with the edits made, and what did not fit.
func (n Net) Over(base *Layout) (*Layout, []Misfit) {
	l := base.Clone()
	var misfits []Misfit
	apply := func(e Edit) bool {
		err := l.Apply(e)
		if err != nil {
			misfits = append(misfits, Misfit{e, err})
		}
		return err == nil
	}
	// Objects may each have moved into space that another left, and ground may
	// have changed beneath them, so all are lifted before any is put back.
	var lifted []Object
	lift := func(id ID, override Override) {
		if o, exists := l.Object(id); exists {
			if l.take(o); !override.Removed {
				lifted = append(lifted, o.With(override.Aspects, override.Object))
			}
		}
	}
	for _, override := range n.Overrides {
		lift(override.Object.ID, override)
	}
	for _, p := range n.Patches {
		if cell := l.Cell(p.At); p.Ground.Present && cell.Height != p.Ground.Height && !cell.Thing.IsPlanWall() {
			lift(cell.Thing, Override{})
		}
		apply(Edit{Op: Paint, Object: Object{At: p.At}, Ground: p.Ground})
	}
	for _, o := range lifted {
		if original, _ := base.Object(o.ID); !apply(Edit{Op: Place, Object: o}) && l.fits(original, 0) == nil {
			l.put(original)
		}
	}
	// Newest first: what builders last saw wins over an old misfit beneath it.
	for _, o := range slices.Backward(n.Placed) {
		apply(Edit{Op: Place, Object: o})
	}
	return l, misfits
}
