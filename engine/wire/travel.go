package wire

import (
	"maschinenraum/engine/lift"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Cross asks to go on to another room on the same socket. It must be alone in
// its frame. That room's Welcome answers it, or a Refused that changes nothing.
type Cross struct {
	Req   Req
	Hello Hello
}

func (*Cross) variant() uint32 { return 11 }
func (m *Cross) fields(c *codec) {
	unsigned(c, &m.Req)
	m.Hello.fields(c)
}

// Crosses reports whether a frame starts with a Cross.
func Crosses(frame []byte) bool {
	return len(frame) > 0 && uint32(frame[0]) == (*Cross)(nil).variant()
}

// Referred answers a walk that has ended in a door or portal, with the Cross to send next.
type Referred struct {
	Req  Req
	Room string
	Via  world.Passage
}

func (*Referred) variant() uint32 { return 13 }
func (m *Referred) fields(c *codec) {
	unsigned(c, &m.Req)
	text(c, &m.Room)
	passage(c, &m.Via)
}

func passage(c *codec, p *world.Passage) {
	text(c, &p.Room)
	flag(c, &p.Door)
	raw(c, &p.Nth)
}

// Seam is what can be seen of a neighbour, just beyond a door.
type Seam struct {
	Door  world.ID
	Title string
	First int8 // where the run starts, in tiles from the door along x or y
	Kinds []world.Kind
}

// Adjoined replaces the list of seams.
type Adjoined struct {
	Seams []Seam
}

func (*Adjoined) variant() uint32 { return 14 }
func (m *Adjoined) fields(c *codec) {
	list(c, &m.Seams, func(c *codec, s *Seam) {
		unsigned(c, &s.Door)
		text(c, &s.Title)
		raw(c, &s.First)
		list(c, &s.Kinds, unsigned[world.Kind])
	})
}

// NextFloor stands for the first floor at which a rider can step off.
const NextFloor = 255

// Ride asks to take a lift or a paternoster to a floor, and is answered on stepping out there.
type Ride struct {
	Req   Req
	Tick  walk.Tick
	Shaft world.ID
	Floor int
}

func (*Ride) variant() uint32 { return 12 }
func (m *Ride) fields(c *codec) {
	unsigned(c, &m.Req)
	signed(c, &m.Tick)
	unsigned(c, &m.Shaft)
	raw(c, &m.Floor)
}

// Home asks to be put back at the room's entrance, from wherever one is stuck.
type Home struct {
	Req Req
}

func (*Home) variant() uint32   { return 13 }
func (m *Home) fields(c *codec) { unsigned(c, &m.Req) }

// Berth is a place in a lift or a paternoster.
type Berth struct {
	Shaft        world.ID // 0 for none
	Cabin, Place uint8
}

func berth(c *codec, b *Berth) {
	if unsigned(c, &b.Shaft); b.Shaft != 0 {
		raw(c, &b.Cabin)
		raw(c, &b.Place)
	} else if c.reading {
		*b = Berth{}
	}
}

// Boarded says that someone is carried by a cabin, until their next Walked.
type Boarded struct {
	Who   Who
	Berth Berth
}

func (*Boarded) variant() uint32 { return 15 }
func (m *Boarded) fields(c *codec) {
	unsigned(c, &m.Who)
	berth(c, &m.Berth)
}

// Lifted is a lift's state. One of which nothing has been said waits on its lowest floor.
type Lifted struct {
	Shaft world.ID
	Trip  lift.Trip
	Calls uint8 // a bit for each floor whose button is lit
}

func (*Lifted) variant() uint32 { return 16 }
func (m *Lifted) fields(c *codec) {
	unsigned(c, &m.Shaft)
	raw(c, &m.Trip.From)
	raw(c, &m.Trip.To)
	signed(c, &m.Trip.Shut)
	raw(c, &m.Calls)
}
