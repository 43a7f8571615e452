package wire

import (
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// AvatarShapes is the number of shapes that an avatar can have.
const AvatarShapes = 6

// Person is everything that others know of someone in a room.
type Person struct {
	Who     Who
	Nick    string
	Colour  world.Colour
	Shape   uint8
	Walk    walk.Walk
	Seat    world.ID
	Gesture Gesture
}

func person(c *codec, p *Person) {
	unsigned(c, &p.Who)
	text(c, &p.Nick)
	raw(c, &p.Colour)
	raw(c, &p.Shape)
	route(c, &p.Walk)
	unsigned(c, &p.Seat)
	raw(c, &p.Gesture)
}

// tile takes one byte for each part, so a sender checks Layout.Contains first.
func tile(c *codec, t *world.Tile) {
	raw(c, &t.X)
	raw(c, &t.Y)
	raw(c, &t.Floor)
}

func route(c *codec, w *walk.Walk) {
	tile(c, &w.From)
	signed(c, &w.Start)
	list(c, &w.Runs, raw[walk.Run])
}

// design is the part of an object that a builder chooses.
func design(c *codec, o *world.Object) {
	unsigned(c, &o.Kind)
	tile(c, &o.At)
	raw(c, &o.Rot)
	raw(c, &o.Colour)
	text(c, &o.Text)
}

func object(c *codec, o *world.Object) {
	unsigned(c, &o.ID)
	design(c, o)
	flag(c, &o.Open)
}

// stretch is a run of tiles with the same plan character.
type stretch struct {
	mark  uint8
	tiles uint32
}

func planStretch(c *codec, s *stretch) {
	raw(c, &s.mark)
	unsigned(c, &s.tiles)
}

// parcel is a layout as it travels: its bounds, its plan and its objects.
type parcel struct {
	width, depth uint16
	floors       uint8
	plan         []stretch
	objects      []world.Object
}

// EncodeLayout returns a layout's bytes, so that many Welcomes can share the work.
func EncodeLayout(l *world.Layout) []byte {
	var c codec
	layout(&c, &l)
	return c.buf
}

func layout(c *codec, l **world.Layout) {
	var p parcel
	if !c.reading {
		p = pack(*l)
	}
	unsigned(c, &p.width)
	unsigned(c, &p.depth)
	raw(c, &p.floors)
	list(c, &p.plan, planStretch)
	list(c, &p.objects, object)
	if c.reading && c.err == nil {
		if *l = p.unpack(); *l == nil {
			c.fail(errRange)
		}
	}
}

func pack(l *world.Layout) parcel {
	p := parcel{width: uint16(l.Width), depth: uint16(l.Depth), floors: uint8(l.Floors), objects: l.Objects()}
	for i := range l.TileCount() {
		mark := l.Mark(l.TileAt(i))
		if len(p.plan) == 0 || p.plan[len(p.plan)-1].mark != mark {
			p.plan = append(p.plan, stretch{mark: mark})
		}
		p.plan[len(p.plan)-1].tiles++
	}
	return p
}

// unpack returns nil if the parcel does not describe a layout.
func (p parcel) unpack() *world.Layout {
	if p.width > world.MaxSide || p.depth > world.MaxSide || p.floors > world.MaxFloors {
		return nil
	}
	l := world.NewLayout(int(p.width), int(p.depth), int(p.floors))
	index := 0
	for _, s := range p.plan {
		for range s.tiles {
			if index == l.TileCount() || !l.SetMark(l.TileAt(index), s.mark) {
				return nil
			}
			index++
		}
	}
	if index == 0 || index != l.TileCount() {
		return nil
	}
	for _, o := range p.objects {
		if l.Apply(world.Edit{Op: world.Place, Object: o}) != nil {
			return nil
		}
	}
	return l
}
