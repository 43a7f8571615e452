package interest

import "slices"

// Window is how many states each side can still be asked to compare with.
const Window = 32

// Packet turns one state of a view into another.
type Packet struct {
	Seq           uint32 // of the new state; they count from 1
	Base          uint32 // of the state that it is a change to, or 0 for a full baseline
	Entered, Left []Key
	Digest        uint32 // of the new state
}

// set is the keys in a view, with the changes that led to each of the last few
// states. A key's changes alternate between entering and leaving, so the
// difference between two states is the keys that changed an odd number of times.
type set struct {
	bySlot []Key
	digest uint32

	changes []Key
	states  []state // oldest first
	scratch []Key
}

type state struct {
	seq     uint32
	changes int // how many of them it includes
}

// scramble makes a sum of keys a digest, whatever their order.
func scramble(k Key) uint32 {
	x := uint32(k) * 0x9e3779b1
	x = (x ^ x>>16) * 0x7feb352d
	return (x ^ x>>15) * 0x846ca68b
}

// Has reports whether a key is in view.
func (s *set) Has(k Key) bool { return s.In(k.Slot()) == k }

// In returns the key in view that has a slot, or 0.
func (s *set) In(slot uint16) Key {
	if int(slot) < len(s.bySlot) {
		return s.bySlot[slot]
	}
	return 0
}

// enter takes a key whose slot is free.
func (s *set) enter(k Key) {
	for int(k.Slot()) >= len(s.bySlot) {
		s.bySlot = append(s.bySlot, 0)
	}
	s.bySlot[k.Slot()] = k
	s.digest += scramble(k)
	s.changes = append(s.changes, k)
}

func (s *set) leave(k Key) {
	s.bySlot[k.Slot()] = 0
	s.digest -= scramble(k)
	s.changes = append(s.changes, k)
}

func (s *set) find(seq uint32) int {
	return slices.IndexFunc(s.states, func(st state) bool { return st.seq == seq })
}

// forget drops the states before one, or with none left, all the changes.
func (s *set) forget(first int) {
	dropped := len(s.changes)
	if first < len(s.states) {
		dropped = s.states[first].changes
	}
	s.states, s.changes = slices.Delete(s.states, 0, first), slices.Delete(s.changes, 0, dropped)
	for i := range s.states {
		s.states[i].changes -= dropped
	}
}

// close makes the present keys a state.
func (s *set) close(seq uint32) {
	s.states = append(s.states, state{seq, len(s.changes)})
	s.forget(max(len(s.states)-Window, 0))
}

// odd returns the keys that occur an odd number of times in the scratch list, in order.
func (s *set) odd() []Key {
	slices.Sort(s.scratch)
	odd := s.scratch[:0]
	for _, k := range s.scratch {
		if last := len(odd) - 1; last >= 0 && odd[last] == k {
			odd = odd[:last]
		} else {
			odd = append(odd, k)
		}
	}
	return odd
}

// since puts what has changed after a state in the scratch list, or for none of them, all the keys.
func (s *set) since(at int) {
	if s.scratch = s.scratch[:0]; at >= 0 {
		s.scratch = append(s.scratch, s.changes[s.states[at].changes:]...)
		return
	}
	for _, k := range s.bySlot {
		if k != 0 {
			s.scratch = append(s.scratch, k)
		}
	}
}
