// Package world owns what a room is made of: its tiles, the kinds of thing
// that stand on them, the edits that change them and what can be seen from where.
package world

// Limits of a room.
const (
	MaxSide     = 256   // tiles along one side of a plan
	MaxFloors   = 8     // floors in a room
	MaxCapacity = 2000  // people in a room
	MaxObjects  = 10000 // objects in a room, the plan's own walls aside
	MaxTitle    = 64    // characters in a room's display name
	MaxSignText = 24    // characters on a sign
	MaxChatText = 500   // characters in a chat line
)

// Heights are counted in quarters of a tile's width.
const (
	QuartersPerTile = 4
	StoreyQuarters  = 3 * QuartersPerTile
	LowestHeight    = -4
	HighestHeight   = 9
)

// Tile names one square of one floor. X runs along a plan's line, Y down its lines.
type Tile struct {
	X, Y, Floor int
}

// Add returns the tile dx and dy away on the same floor.
func (t Tile) Add(dx, dy int) Tile {
	return Tile{t.X + dx, t.Y + dy, t.Floor}
}

// Cell is what one tile holds.
type Cell struct {
	Ground bool // false where the plan has nothing
	Height int8 // of the ground, in quarters above its floor
	Thing  ID   // what stands here, or 0
	Cover  ID   // what lies flat beneath it, or 0
}

// ID names an object for as long as the room's log is kept.
type ID uint32

const (
	// FirstPlaced is the lowest id of an object placed by a builder. Room files
	// use the ids below, so editing a file never changes what an old event names.
	FirstPlaced ID = 1 << 20

	// A plan's walls have no ids in the file, so they are named by position.
	firstPlanWall ID = 1 << 31
)

func planWallID(t Tile) ID {
	return firstPlanWall | ID(t.Floor<<16|t.Y<<8|t.X)
}

// IsPlanWall reports whether the id names a '#' of the plan.
func (id ID) IsPlanWall() bool {
	return id >= firstPlanWall
}

func (id ID) planWallTile() Tile {
	packed := int(id - firstPlanWall)
	return Tile{X: packed & 0xff, Y: packed >> 8 & 0xff, Floor: packed >> 16}
}

// Refusal is an error worded for the person who caused it.
type Refusal string

func (r Refusal) Error() string { return string(r) }
