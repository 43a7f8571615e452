package scene

import "maschinenraum/engine/world"

// Ink is a slot of the look's palette. Geometry names inks, never colours, so
// that a look can repaint a room without rebuilding it.
type Ink uint8

// The inks. The first three are the room's palette, and the named colours follow.
const (
	InkStructure Ink = iota
	InkFurniture
	InkAccent
	firstNamedInk

	InkFits    = firstNamedInk + Ink(world.ColourCount) - 1
	InkRefused = InkFits + 1
	InkPointer = InkFits + 2

	// InkCount is the size of the palette that shaders see, with room to grow.
	InkCount = 20

	inkWearer Ink = 255 // stands for the colour of each avatar
)

// InkOf returns the ink of a named colour.
func InkOf(colour world.Colour) Ink {
	if colour == 0 || colour >= world.ColourCount {
		return InkFurniture
	}
	return firstNamedInk + Ink(colour) - 1
}

func inkNamed(name string) Ink {
	colour, _ := world.ColourNamed(name)
	return InkOf(colour)
}

// Surface says how a face is shaded.
type Surface uint8

// The surfaces.
const (
	surfaceSolid Surface = iota
	surfaceFloor
	surfaceWall
	surfaceRug
	surfaceSheet // seen from both sides
)

// How far a vertex sinks when its wall would hide the viewer.
const (
	dropNever = iota
	dropToStub
	dropToFloor
	dropWhole // to the floor, all at once, by the tile in Extra and Bone
	dropAloft // never; and its ground is in mid-air, so it has no reflection
)

// Flags of a beam.
const (
	beamCurve  = 1 << iota // part of a curve, so its ends are not vertices
	beamLight              // a source of light, which keeps its colour in every look
	beamDetail             // left out of outlines and hidden lines
	beamLetter             // part of a text
)

// Strengths in a vertex count in these parts of one.
const unitStrength = 32

// groundZero is added to a height in quarters, to store it unsigned.
const groundZero = 8

// Rig is how a vertex moves.
type Rig struct {
	Drop   uint8
	Ground uint8 // of the floor beneath, which it is mirrored in
	Extra  uint8 // on an avatar, the shape that it belongs to, from 1; on a floor, see nudge
	Bone   uint8
}

// FaceVertex is a corner of a quad. Every four make two triangles.
type FaceVertex struct {
	Position Vec
	Normal   [4]int8 // in a shadow, the place within its blob
	Ink      Ink
	Shade    uint8
	Glow     uint8
	Surface  Surface
	Rig      Rig
}

// BeamVertex is a corner of the quad round a line. All four are the same, and
// the vertex shader spreads them on the screen.
type BeamVertex struct {
	From, To Vec
	Ink      Ink
	Glow     uint8
	Weight   uint8
	Flags    uint8
	Rig      Rig
}

// Light is a point that shines.
type Light struct {
	At     Vec
	Ink    Ink
	Power  float32
	Radius float32
}

// Mesh is geometry ready for upload.
type Mesh struct {
	Faces, Glass, Shadows []FaceVertex
	Beams                 []BeamVertex
	Lights                []Light
}

// Reset empties the mesh and keeps its memory.
func (m *Mesh) Reset() {
	m.Faces = m.Faces[:0]
	m.Glass = m.Glass[:0]
	m.Shadows = m.Shadows[:0]
	m.Beams = m.Beams[:0]
	m.Lights = m.Lights[:0]
}
