// Package lift owns the motion of lifts and paternosters. Both are functions of
// the world tick, so everyone sees the same without being told each position.
package lift

import (
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Whole is a floor's height, a cabin's way across its shaft, or a door's full opening.
const Whole = 1 << 12

// Places is how many people a lift's cabin holds.
const Places = 4

const (
	doorTicks     = 36
	startTicks    = 48 // for gathering speed and losing it
	ticksPerFloor = 66
)

// Trip is a lift's latest journey. It waits where that ended, with its doors open.
type Trip struct {
	From, To int       // floors; the same if it has never moved
	Shut     walk.Tick // when the doors began to close
}

func (t Trip) travel() walk.Tick {
	return startTicks + ticksPerFloor*walk.Tick(max(t.To-t.From, t.From-t.To))
}

// Arrives returns when the cabin stops.
func (t Trip) Arrives() walk.Tick { return t.Shut + doorTicks + t.travel() }

// Over returns when the doors stand open again.
func (t Trip) Over() walk.Tick {
	if t.From == t.To {
		return 0
	}
	return t.Arrives() + doorTicks
}

// eased returns how far through a span a tick is, starting and ending gently.
func eased(tick, start, span walk.Tick) int {
	x := int64(min(max(tick-start, 0), span)) * Whole / int64(span)
	return int(x * x * (3*Whole - 2*x) / (Whole * Whole))
}

// Height returns how high the cabin's floor is above floor 0.
func (t Trip) Height(tick walk.Tick) int {
	return t.From*Whole + (t.To-t.From)*eased(tick, t.Shut+doorTicks, t.travel())
}

// Doors returns how far the doors on a floor are open.
func (t Trip) Doors(tick walk.Tick, floor int) int {
	switch {
	case t.From == t.To && floor == t.To:
		return Whole
	case floor == t.To:
		return eased(tick, t.Arrives(), doorTicks)
	case floor == t.From:
		return Whole - eased(tick, t.Shut, doorTicks)
	}
	return 0
}

// Floor returns the floor that a height is nearest to, among those of a shaft.
func Floor(layout *world.Layout, shaft world.Object, height int) int {
	return min(max((height+Whole/2)/Whole, shaft.At.Floor), layout.Floors-1)
}

// Exit returns the step out of one side of a shaft onto a floor, and whether it can be taken.
func Exit(layout *world.Layout, shaft world.Object, side, floor int) (inside world.Tile, out walk.Dir, open bool) {
	depth := shaft.Kind.Info().Size[1]
	open = floor >= shaft.At.Floor && layout.Walkable(shaft.Part(side, depth, floor))
	return shaft.Part(side, depth-1, floor), walk.Toward(shaft.Facing()), open
}

// Serves reports whether a shaft can be left on a floor.
func Serves(layout *world.Layout, shaft world.Object, floor int) bool {
	_, _, left := Exit(layout, shaft, 0, floor)
	_, _, right := Exit(layout, shaft, 1, floor)
	return left || right
}

// Height returns how high a cabin of either sort of shaft is. The trip counts only for a lift.
func Height(layout *world.Layout, shaft world.Object, trip Trip, cabin int, tick walk.Tick) int {
	if shaft.Kind.Is(world.Lifts) {
		return trip.Height(tick)
	}
	_, height := ChainOf(layout, shaft).At(cabin, tick)
	return height
}
