// Package scene owns what there is to draw: the geometry of a room and its
// people, the camera, and picking. It makes no GPU calls.
//
// A unit is one tile's width. X and Y are the plan's, and Z is up.
package scene

import (
	"math"

	"maschinenraum/engine/world"
)

// Vec is a point or a direction.
type Vec struct {
	X, Y, Z float32
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec) Scale(s float32) Vec { return Vec{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Length returns the distance from the origin.
func (a Vec) Length() float32 { return float32(math.Sqrt(float64(a.Dot(a)))) }

// Unit returns the direction of a. Zero stays zero.
func (a Vec) Unit() Vec { return a.Scale(1 / max(a.Length(), 1e-9)) }

// Mix returns the point that is the part t of the way from a to b.
func (a Vec) Mix(b Vec, t float32) Vec { return a.Add(b.Sub(a).Scale(t)) }

func (a Vec) up(z float32) Vec { return Vec{a.X, a.Y, a.Z + z} }

// Box is an axis-aligned volume.
type Box struct {
	Min, Max Vec
}

// Corner returns one of the eight corners.
func (b Box) Corner(i int) Vec {
	return Vec{[2]float32{b.Min.X, b.Max.X}[i&1], [2]float32{b.Min.Y, b.Max.Y}[i>>1&1], [2]float32{b.Min.Z, b.Max.Z}[i>>2]}
}

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.Min.Mix(b.Max, 0.5) }

// StoreyHeight is the distance from one floor to the next.
const StoreyHeight = float32(world.StoreyQuarters / world.QuartersPerTile)

// Ground returns the middle of a tile's surface, which may be a stair.
func Ground(layout *world.Layout, t world.Tile) Vec {
	return Vec{float32(t.X) + 0.5, float32(t.Y) + 0.5, float32(layout.Surface(t)) / world.QuartersPerTile}
}

// level returns the height of ground that lies some quarters above a floor.
func level(floor int, quarters int8) float32 {
	return float32(floor)*StoreyHeight + float32(quarters)/world.QuartersPerTile
}

const fullTurn = 2 * math.Pi

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

func sin(angle float32) float32 { return float32(math.Sin(float64(angle))) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }

func abs(x float32) float32 { return max(x, -x) }

// chance returns a number from 0 to 1 that is fixed for a seed and an index.
func chance(seed uint32, index int) float32 {
	h := seed*0x9e3779b1 + uint32(index)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}
