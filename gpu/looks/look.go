// Package looks owns how a room is shown: the display options, the named
// profiles that set them, and the quality levels that cap them.
package looks

import (
	"math"
	"strconv"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/light"
	"maschinenraum/gpu/scene"
)

// Base is one of the six ways of shading the scene.
type Base int

// The bases.
const (
	Lounge Base = iota
	Diorama
	Atmosphere
	Classic
	Graphic
	Comic
	BaseCount
)

var baseNames = []string{"lounge", "diorama", "atmosphere", "classic", "graphic", "comic"}

func (b Base) String() string { return baseNames[b] }

// Label returns the base's name as a menu shows it.
func (b Base) Label() string {
	return [...]string{"Lounge", "Diorama", "Atmosphere", "Classic vector", "Graphic", "Comic"}[b]
}

// Colour is sRGB, as 0xRRGGBB.
type Colour uint32

// String returns the colour as CSS writes it: #rrggbb.
func (c Colour) String() string {
	const leadingOne = 1 << 24 // keeps the leading zeros
	return "#" + strconv.FormatUint(uint64(c)|leadingOne, 16)[1:]
}

// Linear returns the colour as amounts of light.
func (c Colour) Linear() light.RGB {
	return light.RGB{toLinear[c>>16&0xff], toLinear[c>>8&0xff], toLinear[c&0xff]}
}

var toLinear = func() (table [256]float32) {
	for i := range table {
		x := float64(i) / 255
		table[i] = float32(x / 12.92)
		if x > 0.04045 {
			table[i] = float32(math.Pow((x+0.055)/1.055, 2.4))
		}
	}
	return table
}()

// Look is a value for every display option. Settings describes each.
type Look struct {
	Name string
	Base Base

	Recolour                                 float32
	Structure, Furniture, Accent, Warm, Leaf Colour
	Sky, Horizon                             Colour

	FaceTheme          int
	Floor, Wall, Paint Colour
	FaceTint, Albedo   float32
	Grid, Shine        float32

	EdgeTheme, Stroke          int
	Line                       Colour
	LineTint                   float32
	Weight, Glow, Halo, Hidden float32

	VertexTheme int
	VertexSize  float32

	Ambient, Sun                          Colour
	AmbientLevel, SunLevel, Lamps, Bounce float32
	Shadows, Mirror, Haze                 float32

	Bloom, Trails, Streak, Tilt        float32
	Text                               int
	Grain, Vignette, Fringe, Scanlines float32

	Tone                                         int
	Exposure, Contrast, Saturation, Warmth, Fade float32
}

// Inked reports whether edges are opaque lines rather than beams of light.
func (l *Look) Inked() bool { return l.Stroke == 1 }

// Inks is a look's palette for one room.
type Inks struct {
	light.Palette
	Edge [scene.InkCount]light.RGB
}

// Inks paints a room's palette in the look.
func (l *Look) Inks(palette world.Palette) (inks Inks) {
	roles := [3]Colour{l.Structure, l.Furniture, l.Accent}
	for i, colour := range palette {
		inks.Light[i] = mix(Colour(colour.RGB()).Linear(), roles[i].Linear(), l.Recolour)
	}
	for colour := world.Colour(1); colour < world.ColourCount; colour++ {
		inks.Light[scene.InkOf(colour)] = mix(Colour(colour.RGB()).Linear(), l.standIn(colour), l.Recolour)
	}
	inks.Light[scene.InkFits] = Colour(0x4dffa0).Linear()
	inks.Light[scene.InkRefused] = Colour(0xff3040).Linear()
	inks.Light[scene.InkPointer] = Colour(0xffffff).Linear()
	if sum(l.Floor.Linear()) > 1.5 && l.Inked() {
		inks.Light[scene.InkFits] = Colour(0x00954a).Linear()
		inks.Light[scene.InkPointer] = Colour(0x101828).Linear()
	}
	for i, own := range inks.Light {
		inks.Surface[i] = mix(l.Paint.Linear(), scale(own, l.Albedo), l.FaceTint)
		inks.Edge[i] = mix(l.Line.Linear(), own, l.LineTint)
	}
	inks.Floor = l.Floor.Linear()
	return inks
}

// standIn returns the look's own colour for a named one, by its family of hues.
func (l *Look) standIn(colour world.Colour) light.RGB {
	c := Colour(colour.RGB()).Linear()
	red, green, blue := c[0], c[1], c[2]
	switch {
	case min(red, green, blue) > 0.5:
		return mix(l.Furniture.Linear(), c, 0.6)
	case green > red && green > 2*blue:
		return l.Leaf.Linear()
	case red >= green && green > 2*blue:
		return l.Warm.Linear()
	case red > green:
		return l.Accent.Linear()
	}
	return l.Furniture.Linear()
}

func mix(a, b light.RGB, t float32) light.RGB {
	return light.RGB{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

func scale(c light.RGB, s float32) light.RGB { return light.RGB{c[0] * s, c[1] * s, c[2] * s} }

func sum(c light.RGB) float32 { return c[0] + c[1] + c[2] }
