package replica

import (
	"slices"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
)

const (
	// A walk is shown this many ticks later than it need be, to absorb jitter.
	lagMargin  = 2
	longestLag = 40
)

func (r *Replica) moveTick() walk.Tick { return max(r.Clock.Tick(), r.decided) }

// predict starts this client on the walk that the server will plan.
func (r *Replica) predict(goal walk.Goal) (walk.Tick, error) {
	tick := r.moveTick()
	planned, err := r.planner.To(&r.Me.Walk, tick, goal)
	if err == nil {
		r.follow(planned, tick)
	}
	return tick, err
}

func (r *Replica) follow(planned *walk.Walk, tick walk.Tick) {
	r.Me.Walk.Set(planned)
	r.Me.Seat, r.Me.Gesture = 0, wire.NoGesture
	r.Me.Revision++
	r.decided = tick
}

// answered reports whether req is the last move that was predicted.
func (r *Replica) answered(req wire.Req) bool {
	if req == 0 || req != r.unconfirmed {
		return false
	}
	r.unconfirmed = 0
	return true
}

// adopt takes the server's word if the person is this client, unless a newer prediction is out.
func (r *Replica) adopt(p *Person) {
	if p != r.Me || r.unconfirmed != 0 {
		return
	}
	mine, theirs := &r.Me.Walk, &r.confirmed.Walk
	if mine.From != theirs.From || mine.Start != theirs.Start || !slices.Equal(mine.Runs, theirs.Runs) {
		r.Me.Revision++
	}
	copyPerson(&r.Me.Person, &r.confirmed)
	r.decided = max(r.decided, r.Me.Walk.Start)
}

// record returns the state that the server's news of a person goes into.
func (r *Replica) record(p *Person) *wire.Person {
	if p == r.Me {
		return &r.confirmed
	}
	return &p.Person
}

func (r *Replica) walked(e *wire.Walked) *Person {
	p := r.Find(e.Who)
	if p == nil {
		return nil
	}
	if p != r.Me {
		p.expect(&e.Walk, r.Clock.Now())
	}
	state := r.record(p)
	state.Walk.Set(&e.Walk)
	state.Seat, state.Gesture = 0, wire.NoGesture
	r.adopt(p)
	return p
}

// expect readies someone else's playout for their next walk.
func (p *Person) expect(next *walk.Walk, now float64) {
	if _, end := p.Walk.End(); now-p.lag >= float64(end) {
		p.lag = min(max(now-float64(next.Start), 0)+lagMargin, longestLag)
	}
	if now-p.lag >= float64(p.Walk.Start) {
		p.previous.Set(&p.Walk)
	}
	p.Revision++
}

func (r *Replica) posed(e *wire.Posed) *Person {
	p := r.Find(e.Who)
	if p != nil {
		state := r.record(p)
		state.Seat, state.Gesture = e.Seat, e.Gesture
		r.adopt(p)
	}
	return p
}

// Shown returns the step to draw someone on at a time of the room's clock, and
// how far through it they are. ended says that they have no further to go.
func (p *Person) Shown(now float64) (step walk.Step, part float64, ended bool) {
	now -= p.lag
	w := &p.Walk
	if p.lag > 0 && now < float64(w.Start) {
		w = &p.previous
	}
	step = w.At(walk.Tick(now))
	if step.Dir == walk.Still {
		_, end := p.Walk.End()
		return step, 0, now >= float64(end)
	}
	return step, (now - float64(step.Start)) / float64(step.Dir.Ticks()), false
}
