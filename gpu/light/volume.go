// Package light owns the light volume: a grid over a room that stores, for red,
// green and blue, how much light arrives and from where. Shading reads it four
// times, however many lights there are.
package light

import (
	"math"
	"slices"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

const (
	// LayerHeight is the height of a cell.
	LayerHeight = 0.5
	// Slabs is the number of grids stacked in the texture: the amount of light,
	// then its weight along x, y and z.
	Slabs = 4
	// MatterSlabs likewise: colour and opacity, then what is emitted.
	MatterSlabs = 2

	// Rooms longer than this get one cell a tile instead of two each way.
	longestFineSide = 128
)

// RGB is a linear colour.
type RGB = [3]float32

// Palette gives each ink the colour of its light and of its surfaces.
type Palette struct {
	Light, Surface [scene.InkCount]RGB
	Floor          RGB
}

// Rect is a range of columns of the grid. Its upper ends are outside it.
type Rect struct {
	X0, Y0, X1, Y1 int
}

// Empty reports whether the range holds no column.
func (r Rect) Empty() bool { return r.X1 <= r.X0 || r.Y1 <= r.Y0 }

// Union returns the least range that holds both.
func (r Rect) Union(o Rect) Rect {
	if r.Empty() {
		return o
	}
	if o.Empty() {
		return r
	}
	return Rect{min(r.X0, o.X0), min(r.Y0, o.Y0), max(r.X1, o.X1), max(r.Y1, o.Y1)}
}

// Within returns the part of the range that lies in another.
func (r Rect) Within(o Rect) Rect {
	return Rect{max(r.X0, o.X0), max(r.Y0, o.Y0), min(r.X1, o.X1), min(r.Y1, o.Y1)}
}

// Grown returns the range with a margin.
func (r Rect) Grown(by int) Rect { return Rect{r.X0 - by, r.Y0 - by, r.X1 + by, r.Y1 + by} }

// Volume tracks which part of a room's light is out of date, and works it out.
// The GPU holds the result; Invalidate has all of it worked out again.
type Volume struct {
	Width, Depth, Layers int
	CellsPerTile         int
	Base                 float32 // the height of the lowest layer's underside

	room     *scene.Room
	bounds   scene.Box
	palette  Palette
	versions []int
	lights   [][]scene.Light // by chunk, as last lit
	stale    Rect
	sums     []cellSum
	patch    Patch
}

// NewVolume returns a volume for the floor in view, no longer than a texture may be.
func NewVolume(room *scene.Room, longestSide int) *Volume {
	layout := room.Layout()
	cells := 2
	if side := max(layout.Width, layout.Depth); side > longestFineSide || 2*side > longestSide {
		cells = 1
	}
	v := &Volume{
		Width:        layout.Width * cells,
		Depth:        layout.Depth * cells,
		Layers:       int(math.Ceil(float64(room.Bounds.Max.Z-room.Bounds.Min.Z) / LayerHeight)),
		CellsPerTile: cells,
		Base:         room.Bounds.Min.Z,
		room:         room,
		bounds:       room.Bounds,
		versions:     make([]int, len(room.Chunks)),
		lights:       make([][]scene.Light, len(room.Chunks)),
	}
	v.Invalidate()
	return v
}

// Whole returns the range of all columns.
func (v *Volume) Whole() Rect { return Rect{0, 0, v.Width, v.Depth} }

// Invalidate marks everything as out of date.
func (v *Volume) Invalidate() { v.stale = v.Whole() }

// SetPalette recolours the light.
func (v *Volume) SetPalette(palette *Palette) {
	if v.palette != *palette {
		v.palette = *palette
		v.Invalidate()
	}
}

// Fits reports whether the volume still covers its room's floor in view.
func (v *Volume) Fits() bool { return v.bounds == v.room.Bounds }

// Touch says that something in an area has changed, and whether that may cast shadows.
func (v *Volume) Touch(area world.Area, opaque bool) {
	if floor := v.room.Floor(); floor < area.Min.Floor || floor > area.Max.Floor {
		return
	}
	cells := v.CellsPerTile
	around := Rect{area.Min.X * cells, area.Min.Y * cells, (area.Max.X + 1) * cells, (area.Max.Y + 1) * cells}.Grown(cells)
	v.stale = v.stale.Union(around)
	if !opaque {
		return
	}
	for _, lights := range v.lights {
		for _, l := range lights {
			if reach := v.reach(l); !reach.Within(around).Empty() {
				v.stale = v.stale.Union(reach)
			}
		}
	}
}

func (v *Volume) reach(l scene.Light) Rect {
	cell := func(x float32) int { return int(math.Floor(float64(x) * float64(v.CellsPerTile))) }
	return Rect{cell(l.At.X - l.Radius), cell(l.At.Y - l.Radius), cell(l.At.X+l.Radius) + 1, cell(l.At.Y+l.Radius) + 1}
}

// noticeLights finds the lights that have come or gone in rebuilt chunks.
func (v *Volume) noticeLights() {
	for i := range v.room.Chunks {
		chunk := &v.room.Chunks[i]
		if chunk.Version == v.versions[i] || chunk.Floor() != v.room.Floor() {
			continue
		}
		v.versions[i] = chunk.Version
		v.markMissing(chunk.Lights, v.lights[i])
		v.markMissing(v.lights[i], chunk.Lights)
		v.lights[i] = append(v.lights[i][:0], chunk.Lights...)
	}
}

func (v *Volume) markMissing(lights, from []scene.Light) {
	for _, l := range lights {
		if !slices.Contains(from, l) {
			v.stale = v.stale.Union(v.reach(l))
		}
	}
}

// Patch is new contents for a range of columns, ordered by slab, layer, y and x.
type Patch struct {
	Rect   Rect
	Light  [][4]uint16 // half floats
	Matter [][4]uint8
}

// mostPatchColumns bounds the memory and the time of one patch.
const mostPatchColumns = 128 * 128

// Next works out the next part that is out of date, or returns nil. The room
// must have been refreshed. The patch is valid until the next call.
func (v *Volume) Next() *Patch {
	v.noticeLights()
	v.stale = v.stale.Within(v.Whole())
	if v.stale.Empty() {
		return nil
	}
	band := v.stale
	band.Y1 = min(band.Y1, band.Y0+max(1, mostPatchColumns/(band.X1-band.X0)))
	v.stale.Y0 = band.Y1
	v.patch.Rect = band
	v.gather(band)
	v.fillMatter(band)
	return &v.patch
}
