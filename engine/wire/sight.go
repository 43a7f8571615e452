package wire

import "maschinenraum/engine/interest"

// Watch says what a client is looking at, and holds until the next.
type Watch struct {
	Radius uint8 // in tiles; the room keeps it within its own limits
	Hidden bool  // nobody is looking, so movements may come seldom
	Map    bool  // it wants Mapped
	Gauges bool  // it wants Gauged
}

func (*Watch) variant() uint32 { return 21 }
func (m *Watch) fields(c *codec) {
	raw(c, &m.Radius)
	flag(c, &m.Hidden)
	flag(c, &m.Map)
	flag(c, &m.Gauges)
}

// Ack names the newest state of its view that a client holds. With 0 it asks for a full baseline.
type Ack struct {
	Seq uint32
}

func (*Ack) variant() uint32   { return 22 }
func (m *Ack) fields(c *codec) { unsigned(c, &m.Seq) }

// Seek asks to walk up to someone, who may be out of view.
type Seek struct {
	Req Req
	Who Who
}

func (*Seek) variant() uint32 { return 23 }
func (m *Seek) fields(c *codec) {
	unsigned(c, &m.Req)
	unsigned(c, &m.Who)
}

// Sighted says who has come into view or left it. A key's slot is the person's
// Who. Walked, Posed and Boarded come only for those in view, and for each as they enter.
type Sighted struct {
	Packet  interest.Packet
	Skipped uint32 // frames of movement since joining
}

func (*Sighted) variant() uint32 { return 23 }
func (m *Sighted) fields(c *codec) {
	p := &m.Packet
	unsigned(c, &p.Seq)
	unsigned(c, &p.Base)
	list(c, &p.Entered, unsigned[interest.Key])
	list(c, &p.Left, unsigned[interest.Key])
	unsigned(c, &p.Digest)
	unsigned(c, &m.Skipped)
}

// Group is some people about a tile, on any floor.
type Group struct {
	X, Y   uint8
	People uint16
}

// Mapped is the whole crowd: single people nearby, and larger groups farther off.
type Mapped struct {
	Groups []Group
}

func (*Mapped) variant() uint32 { return 24 }
func (m *Mapped) fields(c *codec) {
	list(c, &m.Groups, func(c *codec, g *Group) {
		raw(c, &g.X)
		raw(c, &g.Y)
		unsigned(c, &g.People)
	})
}

// Hop is a stage that a command or its outcome passes on the server.
type Hop int

// The hops, in order.
const (
	HopInbox  Hop = iota // from the socket's reader to the room
	HopHandle            // a turn of the room
	HopGap               // waiting for the next flush
	HopWrite             // a flush, to everyone
	HopCommit            // to disk, for edits
	HopCount
)

// Timing is the mean and the longest of some times, in microseconds. Both are 0 if there were none.
type Timing struct {
	Mean, Longest uint32
}

// Gauged is the last second's times at each hop, and the round trips that people last reported, in milliseconds.
type Gauged struct {
	Hops                [HopCount]Timing
	Median, Slow, Worst uint16 // Slow is the 95th percentile
}

func (*Gauged) variant() uint32 { return 25 }
func (m *Gauged) fields(c *codec) {
	for i := range m.Hops {
		unsigned(c, &m.Hops[i].Mean)
		unsigned(c, &m.Hops[i].Longest)
	}
	unsigned(c, &m.Median)
	unsigned(c, &m.Slow)
	unsigned(c, &m.Worst)
}
