package history

import (
	"cmp"
	"maps"
	"slices"

	"maschinenraum/engine/world"
)

// fate is what would have become of an object without one builder.
type fate struct {
	object world.Object
	exists bool
	theirs bool // they made it, so it would never have been there
}

// Reversal is how the things and tiles that one builder touched would be without them.
type Reversal struct {
	objects map[world.ID]*fate
	ground  map[world.Tile]*world.Ground
}

// Without replays the edits of everyone else on whatever a builder touched after a moment.
func (t Timeline) Without(actor string, after int) Reversal {
	r := Reversal{map[world.ID]*fate{}, map[world.Tile]*world.Ground{}}
	placed := map[world.ID]bool{}
	for i, step := range t.Steps {
		for _, e := range step.Edits {
			id := e.Object.ID
			if step.Actor == actor && i >= after {
				r.skip(e, id >= world.FirstPlaced && !id.IsPlanWall() && !placed[id])
			} else {
				r.keep(e)
			}
			placed[id] = true
		}
	}
	return r
}

// skip notes how something was before the builder first touched it.
func (r Reversal) skip(e world.Edit, isNew bool) {
	switch id := e.Object.ID; {
	case e.Op == world.Paint:
		if r.ground[e.Object.At] == nil {
			r.ground[e.Object.At] = &e.WasGround
		}
	case r.objects[id] != nil:
	case e.Op == world.Change:
		r.objects[id] = &fate{object: e.Was, exists: true}
	default:
		r.objects[id] = &fate{object: e.Object, exists: e.Op == world.Remove, theirs: isNew}
	}
}

func (r Reversal) keep(e world.Edit) {
	if ground := r.ground[e.Object.At]; e.Op == world.Paint && ground != nil {
		if !ground.Present { // they laid it, but someone else has made it their own
			*ground = e.Ground
		}
		*ground = ground.Repainted(e.WasGround, e.Ground)
	}
	switch f := r.objects[e.Object.ID]; {
	case f == nil || f.theirs || e.Op == world.Paint:
	case e.Op == world.Change:
		f.object = f.object.With(e.Was.Differs(e.Object), e.Object)
	default:
		f.object, f.exists = e.Object, e.Op == world.Place
	}
}

// Plan returns the edits that make a layout so, and counts what stays as it is
// because someone else has built in its way.
func (r Reversal) Plan(now *world.Layout) (edits []world.Edit, blocked int) {
	trial := now.Clone()
	do := func(op world.Op, o world.Object) bool { return trial.Do([]world.Edit{{Op: op, Object: o}}) == nil }
	ids := slices.Sorted(maps.Keys(r.objects))
	for _, id := range ids {
		do(world.Remove, world.Object{ID: id})
	}
	for _, at := range slices.SortedFunc(maps.Keys(r.ground), func(a, b world.Tile) int { return cmp.Compare(now.Index(a), now.Index(b)) }) {
		if trial.Apply(world.Edit{Op: world.Paint, Object: world.Object{At: at}, Ground: *r.ground[at]}) != nil {
			blocked++
		}
	}
	var stuck []world.ID
	for _, id := range ids {
		if f := r.objects[id]; f.exists && !do(world.Place, f.object) {
			stuck = append(stuck, id)
		}
	}
	for _, id := range stuck {
		if o, exists := now.Object(id); exists {
			do(world.Place, o)
		}
	}
	return world.Diff(now, trial), blocked + len(stuck)
}
