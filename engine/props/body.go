// Package props owns the things in a room that move by themselves: balls,
// glasses and whatever else can be carried and thrown.
//
// The server runs a Host, which alone knows of people and their deeds. Each
// client runs a Mirror. Both step the same integer physics over the same
// layout, so News is needed only when something from outside changes a body.
package props

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/world"
)

// Limits of a room's props.
const (
	MaxDrinks = 64 // glasses from the bar; the oldest that nobody holds is cleared first
	MaxBodies = world.MaxLoose + MaxDrinks

	// FullGlass is the number of sips in a drink.
	FullGlass = 4

	// FirstDrink is the lowest id of a drink. No object's id is that high, but for the plan's walls.
	FirstDrink world.ID = 1 << 30
)

// State is what a body is doing. Its number travels on the wire.
type State uint8

// The states.
const (
	Resting State = iota
	Moving
	Held
	Shattered
)

// Body is the whole state of one prop. Every field must travel on the wire.
type Body struct {
	ID       world.ID // of its home, or from FirstDrink up for a drink, which has none
	Kind     world.Kind
	Colour   world.Colour // in a glass, of the drink
	State    State
	Holder   uint16    // the person, while Held
	At       fix.Vec   // of its lowest point, in tiles; Z counts from floor 0
	Velocity fix.Vec   // in tiles a second
	Heading  fix.Angle // the way that it points, or has tipped
	Tilt     fix.Angle // of a glass: 0 is upright, and a quarter turn is on its side
	Fill     uint8     // sips left in a glass
	Timer    uint16    // ticks since it was set moving, or shattered
	Deed     Cause     // the last thing that a person did to it
	Deeds    uint8     // counts those, so that a second kick is told from the first
}

// IsDrink reports whether the body came from a bar.
func (b *Body) IsDrink() bool { return b.ID >= FirstDrink }

// free reports whether the body is in the room for things to bump into.
func (b *Body) free() bool { return b.State == Resting || b.State == Moving }

func (b *Body) awake() bool { return b.State == Moving || b.State == Shattered }

func (b *Body) did(deed Cause) {
	b.Deed = deed
	b.Deeds++
}

func (b *Body) launch(velocity fix.Vec) {
	b.State, b.Holder, b.Velocity, b.Timer = Moving, 0, velocity, 0
}

func (b *Body) rest() {
	b.State, b.Holder, b.Velocity, b.Timer = Resting, 0, fix.Vec{}, 0
}

// goHome makes the body as new. It reports false if it has no home to go to.
func (b *Body) goHome(layout *world.Layout) bool {
	home, exists := layout.Object(b.ID)
	if !exists {
		return false
	}
	*b = Body{
		ID: b.ID, Kind: home.Kind, Colour: home.Colour, Deed: b.Deed, Deeds: b.Deeds,
		At: middle(layout, home.At), Heading: fix.Angle(home.Rot+1) * fix.QuarterTurn,
	}
	if b.Kind.Is(world.Breaks) {
		b.Fill = FullGlass
	}
	return true
}

// Cause is a reason for a knock. Its number travels on the wire.
type Cause uint8

// The causes. All but the first two are deeds.
const (
	Bounced Cause = iota
	Broke
	Kicked
	Thrown
	Taken
	Dropped
	Poured
	Sipped
)

// Knock is something that happened to a prop, for a sound or a gesture to go with.
type Knock struct {
	Cause    Cause
	ID       world.ID
	Kind     world.Kind
	Holder   uint16 // who has it after being Taken, Poured or Sipped
	At       fix.Vec
	Strength fix.Num // from 0 to 1
}
