package interest

// Viewer is the server's record of what one client can see, and of what it knows.
type Viewer struct {
	set
	keys  []Key
	round uint8
	found []uint8 // by slot, the round of looking in which it was last in view

	seq, acked uint32
	unsent     bool
}

// Look brings the view up to date, and tells entered of what is new in it. A
// thing comes into view within a radius, and stays until it is a margin beyond.
func (v *Viewer) Look(g *Grid, from Point, radius, margin int32, entered func(Key)) {
	v.round++
	reach := radius + margin
	near, far := int64(radius)*int64(radius), int64(reach)*int64(reach)
	firstColumn, firstRow := g.place(Point{from.X - reach, from.Y - reach})
	lastColumn, lastRow := g.place(Point{from.X + reach, from.Y + reach})
	changes := len(v.changes)
	for row := firstRow; row <= lastRow; row++ {
		for _, t := range g.row(row, firstColumn, lastColumn) {
			apart := from.Apart(t.At)
			if apart > far {
				continue
			}
			if v.Has(t.Key) {
				v.found[t.Key.Slot()] = v.round
			} else if apart <= near {
				v.admit(t.Key)
				entered(t.Key)
			}
		}
	}
	kept := v.keys[:0]
	for _, k := range v.keys {
		switch {
		case !v.Has(k): // another has taken its slot
		case v.found[k.Slot()] == v.round:
			kept = append(kept, k)
		default:
			v.leave(k)
		}
	}
	v.keys, v.unsent = kept, v.unsent || len(v.changes) > changes
	// While nothing is sent, the changes would pile up. A full baseline is then the shorter.
	if len(v.changes) > Window*(len(v.bySlot)+1) {
		v.Resync()
	}
}

func (v *Viewer) admit(k Key) {
	if former := v.In(k.Slot()); former != 0 {
		v.leave(former)
	}
	v.enter(k)
	v.keys = append(v.keys, k)
	for len(v.found) < len(v.bySlot) {
		v.found = append(v.found, 0)
	}
	v.found[k.Slot()] = v.round
}

// Keys returns what is in view. The slice holds until the next Look.
func (v *Viewer) Keys() []Key { return v.keys }

// Unsent reports whether the view has changed since the last packet, or the client needs it all again.
func (v *Viewer) Unsent() bool { return v.unsent || v.seq == 0 }

// Unacknowledged returns how many packets have been sent after the newest acknowledged one.
func (v *Viewer) Unacknowledged() int { return int(v.seq - v.acked) }

// Next makes the packet for the present view, reusing p's memory. It is a
// change to the newest state that the client has acknowledged, whatever was
// lost before that, or a full baseline if there is none in the window.
func (v *Viewer) Next(p *Packet) {
	v.seq++
	*p = Packet{Seq: v.seq, Entered: p.Entered[:0], Left: p.Left[:0], Digest: v.digest}
	base := v.find(v.acked)
	if v.since(base); base >= 0 {
		p.Base = v.acked
	}
	for _, k := range v.odd() {
		if v.Has(k) {
			p.Entered = append(p.Entered, k)
		} else {
			p.Left = append(p.Left, k)
		}
	}
	v.close(v.seq)
	v.unsent = false
}

// Acknowledge says that the client holds a state. One that is unknown, or older than the last, changes nothing.
func (v *Viewer) Acknowledge(seq uint32) {
	if at := v.find(seq); at >= 0 {
		v.acked = seq
		v.forget(at)
	}
}

// Resync makes the next packet a full baseline.
func (v *Viewer) Resync() {
	v.forget(len(v.states))
	v.acked, v.unsent = v.seq, true
}

// Resume goes on from the state that a client has kept through a lost connection, if that is still in the window.
func (v *Viewer) Resume(seq uint32) {
	if v.Acknowledge(seq); v.acked != seq {
		v.Resync()
	}
	v.unsent = true
}
