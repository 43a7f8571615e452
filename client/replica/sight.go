package replica

import (
	"maschinenraum/engine/interest"
	"maschinenraum/engine/wire"
)

// mostUnacknowledged is how many states may wait for a command to carry their acknowledgement.
const mostUnacknowledged = 8

// SightCounts is what has gone less than smoothly with the view.
type SightCounts struct {
	Baselines  int // full ones, the first of each room included
	Skipped    int // frames of movement, in this room
	Mismatches int // of the digest
}

// sight is this client's copy of whom it can see.
type sight struct {
	mirror interest.Mirror
	acked  uint32
	// welcomed says that the next packet names the people whose state came with the Welcome.
	welcomed    bool
	watch, told wire.Watch
}

// Sees reports whether someone is in view, and their walk has come. Of anyone else, only who they are is up to date.
func (r *Replica) Sees(p *Person) bool {
	return p == r.Me || !p.fresh && r.sight.mirror.In(uint16(p.Who)) != 0
}

// Watch says what this client looks at. It holds through crossings and lost connections.
func (r *Replica) Watch(watch wire.Watch) {
	if r.sight.watch = watch; watch != r.sight.told && r.live && r.crossing.req == 0 {
		r.sight.told = watch
		r.command(&r.sight.told)
	}
}

// Seek walks up to someone, who may be out of view.
func (r *Replica) Seek(p *Person, answer Answer) {
	if r.allowed(answer, nil) {
		r.unconfirmed = r.number(answer)
		r.command(&wire.Seek{Req: r.unconfirmed, Who: p.Who})
	}
}

// command sends a command, with any acknowledgement that is waiting.
func (r *Replica) command(messages ...wire.Message) {
	if seq := r.sight.mirror.Seq(); seq != r.sight.acked && seq != 0 && r.live {
		r.sight.acked, messages = seq, append(messages, &wire.Ack{Seq: seq})
	}
	r.send(wire.Encode(messages...))
}

func (r *Replica) sighted(e *wire.Sighted) {
	s := &r.sight
	if r.Sight.Skipped = int(e.Skipped); e.Packet.Base == 0 {
		r.Sight.Baselines++
	}
	err := s.mirror.Apply(&e.Packet, func(k interest.Key, in bool) {
		if p := r.Find(wire.Who(k.Slot())); p != nil && p != r.Me && !s.welcomed {
			if p.fresh = in; !in {
				p.forget()
			}
		}
	})
	if s.welcomed {
		s.welcomed = false
		for _, p := range r.People {
			if !r.Sees(p) {
				p.forget()
			}
		}
	}
	switch {
	case r.crossing.req != 0: // anything sent now would reach the next room
	case err != nil:
		r.Sight.Mismatches++
		r.send(wire.Encode(&wire.Ack{}))
	case e.Packet.Base == 0 || s.mirror.Seq()-s.acked >= mostUnacknowledged:
		s.acked = 0
		r.command()
	}
}

// forget drops what would otherwise hold a seat or a place in a cabin for someone out of view.
func (p *Person) forget() { p.Seat, p.Gesture, p.Berth = 0, wire.NoGesture, wire.Berth{} }

// catchUp says what had to wait while a crossing was unanswered, once it has been refused.
func (r *Replica) catchUp() {
	if r.sight.mirror.Seq() == 0 {
		r.send(wire.Encode(&wire.Ack{}))
	}
	r.Watch(r.sight.watch)
}
