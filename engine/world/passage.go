package world

import "slices"

// Passage names a way out of a room, so that the next room can find its partner.
type Passage struct {
	Room string // that it is in
	Door bool   // whether it is a door in a wall, and not a portal
	Nth  uint8  // among those of its sort that lead to the same room, in order of id
}

// waysTo lists the doors or the portals that lead to a room.
func (l *Layout) waysTo(room string, door bool) []Object {
	return slices.DeleteFunc(l.Having(Leads), func(o Object) bool { return o.To != room || o.Kind.Is(InWall) != door })
}

// Passage names one of this room's doors or portals.
func (l *Layout) Passage(here string, way Object) Passage {
	door := way.Kind.Is(InWall)
	nth := slices.IndexFunc(l.waysTo(way.To, door), func(o Object) bool { return o.ID == way.ID })
	return Passage{here, door, uint8(nth)}
}

// Partner returns where someone comes out who took a passage into this room:
// the way back of the same sort and number, or failing that any way back.
func (l *Layout) Partner(p Passage) (Object, bool) {
	for _, door := range [2]bool{p.Door, !p.Door} {
		if ways := l.waysTo(p.Room, door); len(ways) > 0 && p.Room != "" {
			return ways[int(p.Nth)%len(ways)], true
		}
	}
	return Object{}, false
}

// Inward returns the step from a door or portal into the room: ahead if that
// is open, or else the first open side.
func (l *Layout) Inward(way Object) (dx, dy int, open bool) {
	for turn := range uint8(4) {
		dx, dy = Object{Rot: way.Rot + turn}.Facing()
		if at := way.At.Add(dx, dy); l.Walkable(at) && l.Traits(at)&(InWall|Leads) == 0 {
			return dx, dy, true
		}
	}
	return 0, 0, false
}

// SeamReach is how many tiles of wall a neighbour sees on each side of a door.
const SeamReach = 24

// Seam is the run of wall through a door to another room, which is all that the other room sees of this one.
type Seam struct {
	Passage
	To       string
	InX, InY int    // the step from the door into its room
	First    int    // where the run starts, in tiles from the door along x or y
	Kinds    []Kind // of the run's pieces
}

// Seams lists the seams of a room.
func (l *Layout) Seams(here string) []Seam {
	var seams []Seam
	doors := map[string]uint8{} // so far, by where they lead
	for _, door := range l.Having(Leads) {
		if door.To == "" || !door.Kind.Is(InWall) {
			continue
		}
		doors[door.To]++
		dx, dy, open := l.Inward(door)
		if !open {
			continue
		}
		s := Seam{Passage: Passage{here, true, doors[door.To] - 1}, To: door.To, InX: dx, InY: dy}
		at := func(along int) Tile { return door.At.Add(along*dy*dy, along*dx*dx) }
		for s.First > -SeamReach && l.Traits(at(s.First-1))&InWall != 0 {
			s.First--
		}
		for along := s.First; along <= SeamReach && l.Traits(at(along))&InWall != 0; along++ {
			piece, _ := l.Top(at(along))
			s.Kinds = append(s.Kinds, piece.Kind)
		}
		seams = append(seams, s)
	}
	return seams
}
