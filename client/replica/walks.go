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
	if r.Me.Berth.Shaft != 0 {
		return tick, nil // the walk starts when the cabin gets there
	}
	planned, err := r.planner.To(&r.Me.Walk, tick, goal)
	if err == nil {
		r.follow(planned, tick)
	}
	return tick, err
}

func (r *Replica) follow(planned *walk.Walk, tick walk.Tick) {
	r.Me.SetOff(planned)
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
	r.record(p).SetOff(&e.Walk)
	r.adopt(p)
	return p
}

// expect readies someone else's playout for their next walk.
func (p *Person) expect(next *walk.Walk, now float64) {
	if p.Berth.Shaft != 0 { // out of a cabin, which is never shown late
		p.lag = 0
	} else if p.fresh && now-float64(next.Start) > longestLag/2 {
		p.lag = lagMargin
	} else if _, end := p.Walk.End(); now-p.lag >= float64(end) {
		p.lag = min(max(now-float64(next.Start), 0)+lagMargin, longestLag)
	}
	if now-p.lag >= float64(p.Walk.Start) {
		p.previous.Set(&p.Walk)
	}
	p.Sighted, p.fresh = p.fresh, false
	p.Revision++
}

// restate changes what is known of someone, and returns them or nil.
func (r *Replica) restate(who wire.Who, change func(*wire.Person)) *Person {
	p := r.Find(who)
	if p != nil {
		change(r.record(p))
		r.adopt(p)
	}
	return p
}

func (r *Replica) dressed(e *wire.Dressed) *Person {
	p := r.restate(e.Who, func(p *wire.Person) { p.Style = e.Style })
	if p == r.Me {
		p.Style, r.Style = e.Style, e.Style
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
