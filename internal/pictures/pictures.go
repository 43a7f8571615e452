// Package pictures draws each kind as an SVG from its real geometry, so that
// the palette needs no image file and no GPU.
package pictures

import (
	"fmt"
	"math"
	"strings"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/scene"
)

const (
	piecesPerLine = 10   // each is kept or hidden whole
	hidingDepth   = 0.06 // how far before a line a face must be to hide it
)

// point is a place on the picture, and in Z how near it is.
type point = scene.Vec

// SVG returns a line drawing of a kind.
func SVG(kind world.Kind) []byte { return draw(scene.Specimen(kind), 48) }

// Portrait returns a line drawing of the head and chest of an avatar's shape.
func Portrait(shape uint8) []byte { return draw(scene.Bust(shape), 0) }

// draw takes the hidden lines out of a mesh, and frames it in a square of at least some pixels.
func draw(mesh *scene.Mesh, leastSide float32) []byte {
	lens := scene.NewCamera(0, 0).Lens()
	project := func(p scene.Vec) point {
		x, y := lens.Project(p)
		return point{X: x, Y: y, Z: p.Dot(lens.ToEye)}
	}
	var faces [][3]point
	for i := 0; i < len(mesh.Faces); i += 4 {
		var c [4]point
		for corner := range c {
			c[corner] = project(mesh.Faces[i+corner].Position)
		}
		faces = append(faces, [3]point{c[0], c[1], c[2]}, [3]point{c[2], c[1], c[3]})
	}

	var lines strings.Builder
	inf := float32(math.Inf(1))
	least, most := point{X: inf, Y: inf}, point{X: -inf, Y: -inf}
	colours := looks.Profiles[0].Inks(world.DefaultPalette).Light
	for i := 0; i < len(mesh.Beams); i += 4 {
		beam := mesh.Beams[i]
		from, to := project(beam.From), project(beam.To)
		least = point{X: min(least.X, from.X, to.X), Y: min(least.Y, from.Y, to.Y)}
		most = point{X: max(most.X, from.X, to.X), Y: max(most.Y, from.Y, to.Y)}
		if path := visiblePath(from, to, faces); path != "" {
			fmt.Fprintf(&lines, `<path d="%s" stroke="%s" opacity="%.2f"/>`, path, css(colours[beam.Ink]), min(0.35+float32(beam.Glow)/45, 1))
		}
	}
	side, middle := max(most.X-least.X, most.Y-least.Y, leastSide)*1.08, least.Mix(most, 0.5)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%.1f %.1f %.1f %.1f" fill="none" stroke-width="1.1" stroke-linecap="round">`+
		`<style>path{vector-effect:non-scaling-stroke}</style>%s</svg>`, middle.X-side/2, middle.Y-side/2, side, side, lines.String())
}

// css writes a linear colour, a little paler for the sake of thin lines.
func css(rgb [3]float32) string {
	level := func(x float32) int { return int(255 * math.Pow(0.06+0.94*float64(x), 1/2.2)) }
	return fmt.Sprintf("#%02x%02x%02x", level(rgb[0]), level(rgb[1]), level(rgb[2]))
}

func visiblePath(from, to point, faces [][3]point) string {
	var path strings.Builder
	start := -1
	for piece := range piecesPerLine + 1 {
		visible := piece < piecesPerLine && !hidden(from.Mix(to, (float32(piece)+0.5)/piecesPerLine), faces)
		if visible && start < 0 {
			start = piece
		} else if !visible && start >= 0 {
			a, b := from.Mix(to, float32(start)/piecesPerLine), from.Mix(to, float32(piece)/piecesPerLine)
			fmt.Fprintf(&path, "M%.1f %.1fL%.1f %.1f", a.X, a.Y, b.X, b.Y)
			start = -1
		}
	}
	return path.String()
}

func hidden(p point, faces [][3]point) bool {
	area := func(a, b, c point) float32 { return b.Sub(a).Cross(c.Sub(a)).Z }
	for _, f := range faces {
		whole := area(f[0], f[1], f[2])
		if max(whole, -whole) < 0.01 {
			continue
		}
		a, b, c := area(p, f[1], f[2])/whole, area(f[0], p, f[2])/whole, area(f[0], f[1], p)/whole
		if min(a, b, c) >= 0 && a*f[0].Z+b*f[1].Z+c*f[2].Z > p.Z+hidingDepth {
			return true
		}
	}
	return false
}
