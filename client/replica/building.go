package replica

import (
	"cmp"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// within fails tiles that the wire could not carry.
func (r *Replica) within(tiles ...world.Tile) error {
	for _, t := range tiles {
		if !r.Layout.Contains(t) {
			return world.ErrNoGround
		}
	}
	return nil
}

// Place asks for a new object, and answers with its id.
func (r *Replica) Place(o world.Object, answer Answer) {
	if r.allowed(answer, func() error { return cmp.Or(r.within(o.At), o.Check()) }) {
		r.command(&wire.Place{Req: r.number(answer), Object: o})
	}
}

// Lay asks for copies of an object from its tile to another, and answers with the last one's id.
func (r *Replica) Lay(o world.Object, to world.Tile, answer Answer) {
	if r.allowed(answer, func() error { return cmp.Or(r.within(o.At, to), o.Check()) }) {
		r.command(&wire.Lay{Req: r.number(answer), Object: o, To: to})
	}
}

// Alter gives an object some aspects of a wish that has its id, and answers with the id that it then has.
func (r *Replica) Alter(wish world.Object, aspects world.Aspect, answer Answer) {
	if r.allowed(answer, func() error { return r.within(wish.At) }) {
		r.command(&wire.Alter{Req: r.number(answer), Seen: r.seen, Aspects: aspects, Wish: wish})
	}
}

// Paint brushes over the rectangle between two tiles.
func (r *Replica) Paint(from, to world.Tile, brush world.Brush, answer Answer) {
	if r.allowed(answer, func() error { return r.within(from, to) }) {
		r.command(&wire.Paint{Req: r.number(answer), Seen: r.seen, From: from, To: to, Brush: brush})
	}
}

// Rotate turns an object by a quarter.
func (r *Replica) Rotate(id world.ID, answer Answer) {
	if r.allowed(answer, nil) {
		r.command(&wire.Rotate{Req: r.number(answer), Object: id})
	}
}

// Remove takes an object away.
func (r *Replica) Remove(id world.ID, answer Answer) {
	if r.allowed(answer, nil) {
		r.command(&wire.Remove{Req: r.number(answer), Object: id})
	}
}

// Undo takes back this person's latest edit, or with redo their latest undo.
func (r *Replica) Undo(redo bool, answer Answer) {
	if r.allowed(answer, nil) {
		r.command(&wire.Undo{Req: r.number(answer), Redo: redo})
	}
}
