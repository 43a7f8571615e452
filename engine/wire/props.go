package wire

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/props"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Deed is something to do with a prop.
type Deed uint8

// The deeds. The first two are done on getting to a prop, and the rest at once to the one in hand.
const (
	Take Deed = iota
	Kick
	Drop
	Throw
	Sip
	deedCount
)

// Handle asks to do a deed. At is where the prop was seen, or where to throw it.
type Handle struct {
	Req  Req
	Tick walk.Tick
	Deed Deed
	Prop world.ID
	At   world.Tile
}

func (*Handle) variant() uint32 { return 19 }
func (m *Handle) fields(c *codec) {
	unsigned(c, &m.Req)
	signed(c, &m.Tick)
	below(c, &m.Deed, deedCount)
	unsigned(c, &m.Prop)
	tile(c, &m.At)
}

// Stirred is what a client cannot work out about the props by itself.
type Stirred struct {
	News props.News
}

func (*Stirred) variant() uint32 { return 19 }
func (m *Stirred) fields(c *codec) {
	signed(c, &m.News.Tick)
	flag(c, &m.News.Whole)
	list(c, &m.News.Bodies, body)
	list(c, &m.News.Removed, unsigned[world.ID])
}

func body(c *codec, b *props.Body) {
	unsigned(c, &b.ID)
	unsigned(c, &b.Kind)
	raw(c, &b.Colour)
	below(c, &b.State, props.Shattered+1)
	unsigned(c, &b.Holder)
	vector(c, &b.At)
	vector(c, &b.Velocity)
	unsigned(c, &b.Heading)
	unsigned(c, &b.Tilt)
	raw(c, &b.Fill)
	unsigned(c, &b.Timer)
	raw(c, &b.Deed)
	raw(c, &b.Deeds)
}

func vector(c *codec, v *fix.Vec) {
	signed(c, &v.X)
	signed(c, &v.Y)
	signed(c, &v.Z)
}
