package house

import (
	"strconv"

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
	fields := Fields{"nick": p.Nick, "x": at.X, "y": at.Y, "floor": at.Floor, "room": h.replica.Room, "seat": nil}
	if p.Seat != 0 {
		fields["seat"] = uint32(p.Seat)
	}
	return fields
}

// Me returns where this person is.
func (h *House) Me() Fields { return h.whereabouts(h.replica.Me) }

// People returns where everyone is.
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
		floor = h.replica.Me.Walk.From.Floor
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

// Place asks for an object by the names of its kind and colour.
func (h *House) Place(o world.Object, kind, colour string, answer replica.Answer) {
	var knownKind, knownColour bool
	o.Kind, knownKind = world.KindNamed(kind)
	o.Colour, knownColour = world.ColourNamed(colour)
	switch {
	case !knownKind:
		answer(0, world.Refusal("There is no kind called "+strconv.Quote(kind)+". mr.kinds() lists them."))
	case !knownColour:
		answer(0, world.Refusal("There is no colour called "+strconv.Quote(colour)+"."))
	default:
		h.replica.Place(o, answer)
	}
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
