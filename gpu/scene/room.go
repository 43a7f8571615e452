package scene

import "maschinenraum/engine/world"

const (
	chunkSide = 16
	overhang  = 6 // the farthest that a model or its light reaches beyond its tile
)

// terrain is what a tile is to the walls and floors around it. The values can be or-ed.
type terrain uint8

const (
	terrainVoid terrain = 1 << iota
	terrainOpen
	terrainWall
)

// Chunk is the fixed geometry of one square of a room.
type Chunk struct {
	Mesh
	Bounds Box
	// Version changes whenever the mesh does.
	Version int

	corner world.Tile
	movers []world.ID
	stale  bool
}

// Room is the geometry of one floor of a layout. An edit rebuilds only the chunks it touches.
type Room struct {
	Chunks []Chunk
	Bounds Box

	layout  *world.Layout
	floor   int
	side    side
	terrain []terrain
	swings  map[world.ID]float32 // doors on their way, and how far open
	builder builder
}

// NewRoom returns the geometry of a floor. Call Touch after changing the layout.
func NewRoom(layout *world.Layout, floor int) *Room {
	r := &Room{
		layout:  layout,
		floor:   floor,
		side:    side{1, 1},
		terrain: make([]terrain, layout.Width*layout.Depth),
		swings:  map[world.ID]float32{},
	}
	var lowest, highest int8
	for i := range r.terrain {
		at := world.Tile{X: i % layout.Width, Y: i / layout.Width, Floor: floor}
		r.survey(at)
		lowest, highest = min(lowest, layout.Cell(at).Height), max(highest, layout.Cell(at).Height)
	}
	r.Bounds = Box{Vec{0, 0, level(lowest)}, Vec{float32(layout.Width), float32(layout.Depth), level(highest) + backWallHeight}}
	for y := 0; y < layout.Depth; y += chunkSide {
		for x := 0; x < layout.Width; x += chunkSide {
			// The mirror shows things as far below the floor as they are above it.
			from := Vec{float32(x - overhang), float32(y - overhang), r.Bounds.Min.Z - overhang}
			to := Vec{float32(x + chunkSide + overhang), float32(y + chunkSide + overhang), r.Bounds.Max.Z + overhang}
			r.Chunks = append(r.Chunks, Chunk{Bounds: Box{from, to}, corner: world.Tile{X: x, Y: y, Floor: floor}, stale: true})
		}
	}
	return r
}

// Layout returns the layout that the room shows.
func (r *Room) Layout() *world.Layout { return r.layout }

// Floor returns the floor that the room shows.
func (r *Room) Floor() int { return r.floor }

func (r *Room) survey(at world.Tile) {
	kind := terrainOpen
	if !r.layout.Cell(at).Ground {
		kind = terrainVoid
	} else if r.layout.Traits(at)&world.InWall != 0 {
		kind = terrainWall
	}
	r.terrain[at.Y*r.layout.Width+at.X] = kind
}

func (r *Room) terrainAt(t world.Tile) terrain {
	if uint(t.X) >= uint(r.layout.Width) || uint(t.Y) >= uint(r.layout.Depth) {
		return terrainVoid
	}
	return r.terrain[t.Y*r.layout.Width+t.X]
}

// Touch says that an object was placed, turned or removed.
func (r *Room) Touch(o world.Object) {
	if o.At.Floor != r.floor {
		return
	}
	r.survey(o.At)
	// Neighbours join up with it, so their chunks change too.
	for i := range r.Chunks {
		c := &r.Chunks[i]
		dx, dy := o.At.X-c.corner.X, o.At.Y-c.corner.Y
		c.stale = c.stale || dx >= -1 && dx <= chunkSide && dy >= -1 && dy <= chunkSide
	}
}

// Refresh builds the chunks in view that are new, have been touched, or were
// built for a camera on another side. The rest wait, and so do their lights.
func (r *Room) Refresh(camera Camera) {
	lens, turned := camera.Lens(), camera.side() != r.side
	r.side = camera.side()
	for i := range r.Chunks {
		c := &r.Chunks[i]
		if c.stale = c.stale || turned; c.stale && lens.Shows(c.Bounds) {
			r.rebuild(c)
		}
	}
}

func (r *Room) rebuild(c *Chunk) {
	c.Reset()
	c.movers = c.movers[:0]
	c.stale = false
	c.Version++
	r.builder = builder{mesh: &c.Mesh}
	width := min(chunkSide, r.layout.Width-c.corner.X)
	depth := min(chunkSide, r.layout.Depth-c.corner.Y)
	for y := range depth {
		for x := range width {
			at := c.corner.Add(x, y)
			cell := r.layout.Cell(at)
			r.addObject(c, cell.Cover, at)
			r.addObject(c, cell.Thing, at)
		}
	}
	// The floor comes last, so that what stands on it has already hidden part of it.
	for y := range depth {
		r.drawFloorLine(&r.builder, c.corner.Add(0, y), width)
	}
}

func (r *Room) addObject(c *Chunk, id world.ID, at world.Tile) {
	if id == 0 {
		return
	}
	if o, _ := r.layout.Object(id); o.At == at {
		m := modelOf(o.Kind)
		m.draw(&r.builder, r.stand(o))
		if m.move != nil {
			c.movers = append(c.movers, id)
		}
	}
}

// stand puts the builder in an object's frame.
func (r *Room) stand(o world.Object) piece {
	r.builder.stand(r.Foot(o), o.Rot)
	return piece{Object: o, ink: inkOfObject(o), room: r}
}

// Foot returns the point on the ground in the middle of an object.
func (r *Room) Foot(o world.Object) Vec {
	width, depth := o.Size()
	return Ground(r.layout, o.At).Add(Vec{float32(width-1) / 2, float32(depth-1) / 2, 0})
}

// Matter is what a tile puts in the way of light.
type Matter struct {
	Ink     Ink
	Top     float32
	Opacity float32
}

// MatterAt returns what stands on a tile, for bounced light and occlusion.
func (r *Room) MatterAt(t world.Tile) Matter {
	o, exists := r.layout.Object(r.layout.Cell(t).Thing)
	if !exists {
		return Matter{}
	}
	if r.layout.Opaque(t) {
		return Matter{inkOfObject(o), r.Bounds.Max.Z + 1, 1}
	}
	m := modelOf(o.Kind)
	return Matter{inkOfObject(o), Ground(r.layout, t).Z + m.height, m.bulk}
}
