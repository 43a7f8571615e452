package interest

import "errors"

// ErrMismatch says that a packet did not lead to the state that its digest names. The client must ask for a full baseline.
var ErrMismatch = errors.New("the view does not match its digest")

// Mirror is a client's copy of its view.
type Mirror struct {
	set
	seq uint32
}

// Seq returns the state to acknowledge, or 0 if the mirror holds none that it can vouch for.
func (m *Mirror) Seq() uint32 { return m.seq }

// Apply takes a packet, and tells changed of what has left the view and then of
// what has entered it. A change that is no newer than the present state is skipped.
func (m *Mirror) Apply(p *Packet, changed func(k Key, in bool)) error {
	base := m.find(p.Base)
	switch {
	case p.Base != 0 && p.Seq <= m.seq:
		return nil
	case p.Base != 0 && base < 0:
		return m.fail()
	}
	// Going back to the base and on by the packet, what changes twice stays as it is.
	m.since(base)
	m.scratch = append(append(m.scratch, p.Entered...), p.Left...)
	odd := m.odd()
	entering := odd[:0]
	for _, k := range odd {
		if m.Has(k) {
			m.leave(k)
			changed(k, false)
		} else {
			entering = append(entering, k)
		}
	}
	for _, k := range entering {
		if k.Generation() == 0 || m.In(k.Slot()) != 0 {
			return m.fail()
		}
		m.enter(k)
		changed(k, true)
	}
	if m.digest != p.Digest {
		return m.fail()
	}
	// Numbers that do not rise are those of another viewer, as after a restart.
	if p.Seq <= m.seq {
		m.forget(len(m.states))
	}
	m.seq = p.Seq
	m.close(p.Seq)
	return nil
}

func (m *Mirror) fail() error {
	m.forget(len(m.states))
	m.seq = 0
	return ErrMismatch
}
