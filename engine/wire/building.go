package wire

import "maschinenraum/engine/world"

// Place asks for a new object. The room chooses its id, and doors start shut.
type Place struct {
	Req    Req
	Object world.Object
}

func (*Place) variant() uint32 { return 6 }
func (m *Place) fields(c *codec) {
	unsigned(c, &m.Req)
	design(c, &m.Object)
}

// Rotate asks to turn an object by a quarter.
type Rotate struct {
	Req    Req
	Object world.ID
}

func (*Rotate) variant() uint32 { return 7 }
func (m *Rotate) fields(c *codec) {
	unsigned(c, &m.Req)
	unsigned(c, &m.Object)
}

// Remove asks to take an object away.
type Remove struct {
	Req    Req
	Object world.ID
}

func (*Remove) variant() uint32 { return 8 }
func (m *Remove) fields(c *codec) {
	unsigned(c, &m.Req)
	unsigned(c, &m.Object)
}

// Undo asks to take back this person's latest edit, or with Redo their latest undo.
type Undo struct {
	Req  Req
	Redo bool
}

func (*Undo) variant() uint32 { return 10 }
func (m *Undo) fields(c *codec) {
	unsigned(c, &m.Req)
	flag(c, &m.Redo)
}

// Seen is one more than the number of Edited events that a client has had since
// its Welcome. An edit to what someone else has changed since then is refused.
// With 0 nothing is checked.
type Seen uint32

// Alter asks to give an object some aspects of a wish that has its id.
type Alter struct {
	Req     Req
	Seen    Seen
	Aspects world.Aspect
	Wish    world.Object
}

func (*Alter) variant() uint32 { return 15 }
func (m *Alter) fields(c *codec) {
	unsigned(c, &m.Req)
	unsigned(c, &m.Seen)
	below(c, &m.Aspects, world.AllAspects+1)
	unsigned(c, &m.Wish.ID)
	design(c, &m.Wish)
}

// Lay asks for copies of an object from its own tile to another, as world.Run has it.
type Lay struct {
	Req    Req
	Object world.Object
	To     world.Tile
}

func (*Lay) variant() uint32 { return 16 }
func (m *Lay) fields(c *codec) {
	unsigned(c, &m.Req)
	design(c, &m.Object)
	tile(c, &m.To)
}

// Paint asks to brush over the rectangle between two tiles.
type Paint struct {
	Req      Req
	Seen     Seen
	From, To world.Tile
	Brush    world.Brush
}

func (*Paint) variant() uint32 { return 17 }
func (m *Paint) fields(c *codec) {
	unsigned(c, &m.Req)
	unsigned(c, &m.Seen)
	tile(c, &m.From)
	tile(c, &m.To)
	below(c, &m.Brush.Stroke, world.StrokeCount)
	raw(c, &m.Brush.Tint)
	raw(c, &m.Brush.Height)
}
