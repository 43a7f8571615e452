package replica

import (
	"cmp"
	"slices"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

const (
	errOffline world.Refusal = "You are not connected to the room just now."
	errDropped world.Refusal = "The connection was lost before the room answered."
)

// Answer hears how a command ended, exactly once. It may be called at once.
// The server's refusals are *wire.Refused.
type Answer func(object world.ID, err error)

type request struct {
	req    wire.Req
	answer Answer
}

// allowed fails a command that need not, or cannot, be sent.
func (r *Replica) allowed(answer Answer, check func() error) bool {
	var err error = errOffline
	if r.live {
		err = nil
		if check != nil {
			err = check()
		}
	}
	if err != nil {
		answer(0, err)
	}
	return err == nil
}

func (r *Replica) number(answer Answer) wire.Req {
	r.lastReq++
	r.waiting = append(r.waiting, request{r.lastReq, answer})
	return r.lastReq
}

func (r *Replica) settle(req wire.Req, object world.ID, err error) {
	at, found := slices.BinarySearchFunc(r.waiting, req, func(w request, req wire.Req) int { return cmp.Compare(w.req, req) })
	if found {
		answer := r.waiting[at].answer
		r.waiting = slices.Delete(r.waiting, at, at+1)
		answer(object, err)
	}
}

// Ping measures the round trip and sets the clock.
func (r *Replica) Ping() {
	if r.live {
		r.send(wire.Encode(&wire.Ping{Stamp: r.Clock.stamp()}))
	}
}

// Walk goes to a tile, and answers on arrival.
func (r *Replica) Walk(to world.Tile, answer Answer) {
	var tick walk.Tick
	if r.allowed(answer, func() (err error) { tick, err = r.predict(walk.Goal{Tile: to}); return err }) {
		r.unconfirmed = r.number(answer)
		r.send(wire.Encode(&wire.Walk{Req: r.unconfirmed, Tick: tick, To: to}))
	}
}

// Use walks to an object, and then sits on it, opens it or shuts it.
func (r *Replica) Use(id world.ID, answer Answer) {
	var tick walk.Tick
	check := func() (err error) {
		object, exists := r.Layout.Object(id)
		if !exists {
			return world.ErrGone
		}
		sitter := r.Sitter(id)
		if err := object.Usable(sitter != nil && sitter != r.Me); err != nil {
			return err
		}
		tick, err = r.predict(walk.Approach(object))
		return err
	}
	if r.allowed(answer, check) {
		r.unconfirmed = r.number(answer)
		r.send(wire.Encode(&wire.Use{Req: r.unconfirmed, Tick: tick, Object: id}))
	}
}

// Sitter returns who sits on a seat, or nil.
func (r *Replica) Sitter(seat world.ID) *Person {
	for _, p := range r.People {
		if p.Seat == seat {
			return p
		}
	}
	return nil
}

// Steer holds a direction, or with walk.Still lets go. It sends nothing if
// that would not change where this client is going.
func (r *Replica) Steer(dir walk.Dir) {
	if !r.live {
		return
	}
	tick := r.moveTick()
	planned := r.planner.Steer(&r.Me.Walk, tick, dir)
	goal, due := planned.End()
	if current, currentDue := r.Me.Walk.End(); goal == current && (due == currentDue || currentDue <= tick) {
		return
	}
	r.follow(planned, tick)
	r.unconfirmed = r.number(func(world.ID, error) {})
	r.send(wire.Encode(&wire.Steer{Req: r.unconfirmed, Tick: tick, Dir: dir}))
}

// Say sends a chat line.
func (r *Replica) Say(text string, answer Answer) {
	if r.allowed(answer, func() (err error) { text, err = world.ChatLine(text); return err }) {
		r.send(wire.Encode(&wire.Say{Req: r.number(answer), Text: text}))
	}
}

// Emote makes a gesture.
func (r *Replica) Emote(gesture wire.Gesture, answer Answer) {
	if r.allowed(answer, nil) {
		r.send(wire.Encode(&wire.Emote{Req: r.number(answer), Gesture: gesture}))
	}
}

// Place asks for a new object, and answers with its id.
func (r *Replica) Place(o world.Object, answer Answer) {
	check := func() error {
		if !r.Layout.Contains(o.At) {
			return world.ErrNoGround
		}
		return o.Check()
	}
	if r.allowed(answer, check) {
		r.send(wire.Encode(&wire.Place{Req: r.number(answer), Object: o}))
	}
}

// Rotate turns an object by a quarter.
func (r *Replica) Rotate(id world.ID, answer Answer) {
	if r.allowed(answer, nil) {
		r.send(wire.Encode(&wire.Rotate{Req: r.number(answer), Object: id}))
	}
}

// Remove takes an object away.
func (r *Replica) Remove(id world.ID, answer Answer) {
	if r.allowed(answer, nil) {
		r.send(wire.Encode(&wire.Remove{Req: r.number(answer), Object: id}))
	}
}

// Undo takes back this person's latest edit, or with redo their latest undo.
func (r *Replica) Undo(redo bool, answer Answer) {
	if r.allowed(answer, nil) {
		r.send(wire.Encode(&wire.Undo{Req: r.number(answer), Redo: redo}))
	}
}
