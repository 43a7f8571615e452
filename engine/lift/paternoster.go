package lift

import (
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// CabinPlaces is how many people each cabin of a paternoster holds.
const CabinPlaces = 2

// The sides of a paternoster, as places across its footprint.
const (
	Rising  = 0
	Sinking = 1
)

const (
	// StationTicks is the time from one cabin to the next.
	StationTicks = 180

	// One can step on or off from this long before a cabin is level until this long after.
	earliestStep = 24
	latestStep   = 9

	// turnHeight is how far a cabin goes beyond the last floor before it crosses over.
	turnHeight = Whole * 3 / 4
)

// Chain is a paternoster's loop of cabins. Its stations are each floor on the
// rising side, the top, each floor on the sinking side, and the bottom.
type Chain struct {
	Lowest, Floors int
}

// ChainOf returns the chain of a paternoster.
func ChainOf(layout *world.Layout, shaft world.Object) Chain {
	return Chain{shaft.At.Floor, layout.Floors - shaft.At.Floor}
}

// Cabins returns the number of cabins, which is also that of the stations.
func (c Chain) Cabins() int { return 2*c.Floors + 2 }

// Lap returns the time of a whole round.
func (c Chain) Lap() walk.Tick { return walk.Tick(c.Cabins()) * StationTicks }

// At returns where a cabin's floor is: how far across from the rising side, and how high above floor 0.
func (c Chain) At(cabin int, tick walk.Tick) (across, height int) {
	// Half a lap goes from level with the lowest floor, over the top, to level with the highest.
	half := (c.Floors + 1) * Whole
	way := int((tick+walk.Tick(cabin)*StationTicks)%c.Lap()) * Whole / StationTicks
	top := (c.Floors - 1) * Whole
	height = way % half
	if beyond := min(height-top, half-height); beyond > 0 {
		across = min(max(height-top-turnHeight, 0)*Whole/(2*(Whole-turnHeight)), Whole)
		height = top + min(beyond, turnHeight)
	}
	if way >= half {
		across, height = Whole-across, top-height
	}
	return across, c.Lowest*Whole + height
}

// Passing reports whether the cabins are near enough to the floors to step on and off.
func Passing(tick walk.Tick) bool {
	return (tick+earliestStep)%StationTicks <= earliestStep+latestStep
}

// NextPassing returns when that is next the case, after the present time.
func NextPassing(tick walk.Tick) walk.Tick {
	return tick + StationTicks - (tick+earliestStep)%StationTicks
}

func (c Chain) station(cabin int, tick walk.Tick) int {
	return (cabin + int((tick+earliestStep)%c.Lap()/StationTicks)) % c.Cabins()
}

// Stop returns the side and floor that a cabin is passing, unless it is at the top or the bottom.
func (c Chain) Stop(cabin int, tick walk.Tick) (side, floor int, level bool) {
	station := c.station(cabin, tick)
	side, along := station/(c.Floors+1), station%(c.Floors+1)
	if side == Sinking {
		return side, c.Lowest + c.Floors - 1 - along, along < c.Floors
	}
	return side, c.Lowest + along, along < c.Floors
}

// Cabin returns the cabin that is passing a side of a floor.
func (c Chain) Cabin(side, floor int, tick walk.Tick) int {
	station := floor - c.Lowest
	if side == Sinking {
		station = 2*c.Floors - station
	}
	return (station - c.station(0, tick) + c.Cabins()) % c.Cabins()
}
