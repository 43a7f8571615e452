package house

import (
	"maschinenraum/client/replica"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/scene"
)

// What follows serves window.mr. The page calls none of it before the first Welcome.

// Replica returns the room's copy, for commands that need nothing of the view.
// The next frame shows what they do.
func (h *House) Replica() *replica.Replica {
	h.pace.dirty = true
	return h.replica
}

func (h *House) whereabouts(p *replica.Person) Fields {
	at := h.replica.TileOf(p)
	fields := Fields{
		"nick": p.Nick, "x": at.X, "y": at.Y, "floor": at.Floor, "room": h.replica.Room, "seat": nil, "riding": nil,
		"role": p.Role.String(), "away": p.Away, "inView": h.replica.Sees(p),
	}
	if !h.replica.Sees(p) {
		fields["x"], fields["y"], fields["floor"] = nil, nil, nil
	}
	if p.Berth.Shaft != 0 {
		fields["riding"] = uint32(p.Berth.Shaft)
	}
	if p.Seat != 0 {
		fields["seat"] = uint32(p.Seat)
	}
	return fields
}

// Me returns where this person is.
func (h *House) Me() Fields { return h.whereabouts(h.replica.Me) }

// People lists everyone, and where those in view are.
func (h *House) People() []any {
	people := make([]any, len(h.replica.People))
	for i, p := range h.replica.People {
		people[i] = h.whereabouts(p)
	}
	return people
}

func describe(o world.Object) Fields {
	fields := Fields{"id": uint32(o.ID), "kind": o.Kind.String(), "x": o.At.X, "y": o.At.Y, "floor": o.At.Floor, "rot": o.Rot}
	if o.Kind.Is(world.Opens) {
		fields["open"] = o.Open
	}
	if o.Colour != 0 {
		fields["colour"] = o.Colour.String()
	}
	if o.Text != "" {
		fields["text"] = o.Text
	}
	if o.To != "" {
		fields["to"] = o.To
	}
	return fields
}

// Objects lists everything but the plan's walls.
func (h *House) Objects() []any {
	objects := []any{}
	for _, o := range h.replica.Layout.Objects() {
		objects = append(objects, describe(o))
	}
	return objects
}

// Tile returns a tile of a floor. A negative floor stands for this person's.
func (h *House) Tile(x, y, floor int) world.Tile {
	if floor < 0 {
		floor = h.replica.TileOf(h.replica.Me).Floor
	}
	return world.Tile{X: x, Y: y, Floor: floor}
}

// ObjectAt returns the uppermost object on a tile, a plan's wall included, or nil.
func (h *House) ObjectAt(at world.Tile) any {
	if o, exists := h.replica.Layout.Top(at); exists {
		return describe(o)
	}
	return nil
}

// Path returns the tiles of the way between two, or nil.
func (h *House) Path(from, to world.Tile) any {
	tiles := h.replica.Path(from, to)
	if tiles == nil {
		return nil
	}
	path := make([]any, len(tiles))
	for i, t := range tiles {
		path[i] = []any{t.X, t.Y}
	}
	return path
}

// Pixel returns where on the canvas a point above a tile's middle appears.
func (h *House) Pixel(at world.Tile, height float32) Fields {
	lens := h.camera.Lens()
	x, y := lens.Project(scene.Ground(h.replica.Layout, at).Add(scene.Vec{Z: height}))
	return Fields{"x": x, "y": y}
}

// Place asks for an object by the names of its kind and colour, and for copies of it up to another tile.
func (h *House) Place(o world.Object, to world.Tile, kind, colour string, answer replica.Answer) {
	design, err := world.Design(kind, colour)
	if o.Kind, o.Colour = design.Kind, design.Colour; err != nil {
		answer(0, err)
	} else if to == o.At {
		h.replica.Place(o, answer)
	} else {
		h.replica.Lay(o, to, answer)
	}
}

// Alter gives an object some aspects of a wish, whose colour goes by name.
func (h *House) Alter(wish world.Object, aspects world.Aspect, colour string, answer replica.Answer) {
	design, err := world.Design(world.Wall.String(), colour)
	if wish.Colour = design.Colour; err != nil {
		answer(0, err)
		return
	}
	h.replica.Alter(wish, aspects, answer)
}

// Paint brushes a rectangle. The colour goes by name.
func (h *House) Paint(from, to world.Tile, brush world.Brush, colour string, answer replica.Answer) {
	design, err := world.Design(world.Wall.String(), colour)
	if brush.Tint = design.Colour; err != nil {
		answer(0, err)
		return
	}
	h.replica.Paint(from, to, brush, answer)
}

// Use walks to an object and uses it. A deck or a postbox then opens its panel.
func (h *House) Use(id world.ID, answer replica.Answer) {
	o, _ := h.replica.Layout.Object(id)
	h.Replica().Use(id, func(id world.ID, err error) {
		if err == nil && o.Kind.Is(world.Plays) {
			h.page.Tell("open", Fields{"panel": "deck"})
		} else if err == nil && o.Kind.Is(world.Posts) {
			h.page.Tell("open", Fields{"panel": "letters"})
		}
		answer(id, err)
	})
}

// Kinds lists the names of what can be placed.
func Kinds() []any {
	var names []any
	for kind := range world.KindCount {
		names = append(names, kind.String())
	}
	return names
}

// Looks lists the profiles.
func Looks() []any {
	var list []any
	for _, look := range looks.Profiles {
		list = append(list, Fields{"name": look.Name, "base": look.Base.String()})
	}
	return list
}
