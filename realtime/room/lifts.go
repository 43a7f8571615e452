package room

import (
	"slices"

	"maschinenraum/engine/lift"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
)

const (
	// The doors stay open this long after anyone has gone through them.
	dwellTicks walk.Tick = 80
	// Someone who has not chosen a floor holds the doors for this long, and steps out after that long.
	choosingTicks walk.Tick = 240
	patienceTicks walk.Tick = 720
)

// serveLift lets people out and in where the cabin stands, and sends it on.
func (s *shafts) serveLift(sh *shaft) {
	r, state := s.r, sh.told
	if over := state.Trip.Over(); r.now < over {
		sh.due = over
	} else {
		s.exchange(sh)
		next, wanted := s.nextStop(sh)
		switch {
		case wanted && r.now >= sh.hold:
			state.Trip = lift.Trip{From: state.Trip.To, To: next, Shut: r.now}
			sh.due = state.Trip.Over()
		case len(s.passengers) > 0:
			sh.due = max(sh.hold, r.now+dwellTicks/2)
		}
	}
	state.Calls = 0
	for _, m := range s.passengers {
		if floor, known := s.stopOf(m); known {
			state.Calls |= 1 << floor
		}
	}
	if state != sh.told {
		sh.told = state
		sh.tell(r, r.members...)
	}
}

// stopOf returns the floor that a passenger needs the cabin at.
func (s *shafts) stopOf(m *Member) (int, bool) {
	if m.person.Berth.Shaft == 0 {
		return waitsOn(m), true
	}
	return m.fare.floor, m.fare.floor != undecided && m.fare.floor != wire.NextFloor
}

func (s *shafts) exchange(sh *shaft) {
	r, floor := s.r, sh.told.Trip.To
	for _, m := range s.passengers {
		berth, fare := m.person.Berth, m.fare
		if berth.Shaft == 0 || fare.floor != floor && fare.floor != wire.NextFloor && (fare.floor != undecided || r.now < fare.boarded+patienceTicks) {
			continue
		}
		if side := int(berth.Place % 2); !s.alight(m, sh, side, floor) && !s.alight(m, sh, 1-side, floor) {
			s.evict(m, sh, "The way out of the lift is blocked.")
		}
		sh.hold = max(sh.hold, r.now+dwellTicks)
	}
	s.passengers = slices.DeleteFunc(s.passengers, func(m *Member) bool { return m.fare.shaft == 0 })

	// Places are kept for those who called earlier from other floors, so that nobody waits for ever.
	free, choosing := lift.Places-s.riders(), false
	for _, m := range s.passengers {
		if m.person.Berth.Shaft == 0 {
			if free--; free >= 0 && waitsOn(m) == floor && s.board(m, sh, 0, lift.Places) {
				sh.hold = max(sh.hold, r.now+dwellTicks)
			}
		}
		choosing = choosing || m.person.Berth.Shaft != 0 && m.fare.floor == undecided && r.now < m.fare.boarded+choosingTicks
	}
	if choosing {
		sh.hold = max(sh.hold, r.now+1)
	}
}

func (s *shafts) riders() (count int) {
	for _, m := range s.passengers {
		if m.person.Berth.Shaft != 0 {
			count++
		}
	}
	return count
}

// nextStop heads for the oldest request that can be met, and stops for others on the way.
func (s *shafts) nextStop(sh *shaft) (next int, wanted bool) {
	here, free := sh.told.Trip.To, lift.Places-s.riders()
	for _, m := range s.passengers {
		if m.person.Berth.Shaft == 0 {
			if free--; free < 0 {
				continue
			}
		}
		floor, known := s.stopOf(m)
		if known && floor != here && (!wanted || (floor-here)*(next-floor) > 0) {
			next, wanted = floor, true
		}
	}
	return next, wanted
}
