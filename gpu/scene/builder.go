package scene

// pen is the style of what is drawn next.
type pen struct {
	ink     Ink
	glow    float32 // of beams; 0 draws none
	weight  float32
	shade   float32 // of faces
	shine   float32 // what faces emit
	flags   uint8
	surface Surface
}

func edged(ink Ink) pen { return pen{ink: ink, glow: 1, weight: 1, shade: 1} }

func (p pen) glowing(glow float32) pen    { p.glow = glow; return p }
func (p pen) shaded(shade float32) pen    { p.shade = shade; return p }
func (p pen) shining(shine float32) pen   { p.shine = shine; return p }
func (p pen) weighing(weight float32) pen { p.weight = weight; return p }
func (p pen) on(surface Surface) pen      { p.surface = surface; return p }

// fine is for seams and trim.
func (p pen) fine() pen {
	p.glow *= 0.4
	p.weight *= 0.75
	p.flags |= beamDetail
	return p
}

// tube is for lines that are themselves lamps.
func tube(ink Ink, glow, weight float32) pen {
	return pen{ink: ink, glow: glow, weight: weight, shade: 1, flags: beamLight | beamCurve}
}

// builder draws into a mesh, in the frame of the object being drawn.
type builder struct {
	mesh   *Mesh
	origin Vec
	// The frame's x axis in the world. Its y axis is a quarter turn on.
	cos, sin float32
	rig      Rig
	// An outline is all in one ink, with no lights. A ghost's faces are glass.
	outline, ghost bool
	outlineInk     Ink
}

func (b *builder) stand(origin Vec, quarterTurns uint8) {
	b.origin = origin
	b.cos = [4]float32{1, 0, -1, 0}[quarterTurns%4]
	b.sin = [4]float32{0, 1, 0, -1}[quarterTurns%4]
	b.rig = Rig{Ground: uint8(origin.Z*4 + groundZero + 0.5)}
}

func (b *builder) turned(v Vec) Vec {
	return Vec{v.X*b.cos - v.Y*b.sin, v.X*b.sin + v.Y*b.cos, v.Z}
}

func (b *builder) placed(p Vec) Vec { return b.turned(p).Add(b.origin) }

func strength(value float32) uint8 { return uint8(min(value*unitStrength+0.5, 255)) }

func (b *builder) line(p pen, from, to Vec) {
	if p.glow == 0 {
		return
	}
	if b.outline {
		p.ink, p.glow, p.weight = b.outlineInk, min(p.glow, 1)*2, min(p.weight, 1)*1.25
		p.flags |= beamLight
	}
	v := BeamVertex{b.placed(from), b.placed(to), p.ink, strength(p.glow), strength(p.weight), p.flags, b.rig}
	b.mesh.Beams = append(b.mesh.Beams, v, v, v, v)
}

func (b *builder) path(p pen, points ...Vec) {
	for i := 1; i < len(points); i++ {
		b.line(p, points[i-1], points[i])
	}
}

func (b *builder) loop(p pen, points ...Vec) {
	b.path(p, points...)
	b.line(p, points[len(points)-1], points[0])
}

// quad draws a face whose corners go round it. With d equal to c it is a triangle.
func (b *builder) quad(p pen, normal, a, c, d, e Vec) {
	switch {
	case b.ghost:
		b.appendQuad(&b.mesh.Glass, edged(b.outlineInk).shining(0.5), normal, a, c, d, e)
	case !b.outline:
		b.appendQuad(&b.mesh.Faces, p, normal, a, c, d, e)
	}
}

func (b *builder) pane(p pen, normal, a, c, d, e Vec) {
	if !b.outline {
		b.appendQuad(&b.mesh.Glass, p, normal, a, c, d, e)
	}
}

func (b *builder) appendQuad(list *[]FaceVertex, p pen, normal, first, second, third, fourth Vec) {
	n := b.turned(normal).Scale(127)
	v := FaceVertex{
		Normal: [4]int8{int8(n.X), int8(n.Y), int8(n.Z)},
		Ink:    p.ink, Shade: strength(p.shade), Glow: strength(p.shine), Surface: p.surface, Rig: b.rig,
	}
	*list = append(*list, v, v, v, v)
	corners := (*list)[len(*list)-4:]
	corners[0].Position = b.placed(first)
	corners[1].Position = b.placed(second)
	corners[2].Position = b.placed(fourth)
	corners[3].Position = b.placed(third)
}

// facet is a quad that faces away from a point inside its solid.
func (b *builder) facet(p pen, inside, first, second, third, fourth Vec) {
	normal := third.Sub(first).Cross(fourth.Sub(second)).Unit()
	if normal.Dot(first.Sub(inside)) < 0 {
		normal = normal.Scale(-1)
	}
	b.quad(p, normal, first, second, third, fourth)
}

// shadow lays a soft blob on the ground.
func (b *builder) shadow(centre Vec, halfX, halfY, depth float32) {
	if b.outline {
		return
	}
	for corner := range 4 {
		x, y := float32(corner&1*2-1), float32(corner>>1*2-1)
		b.mesh.Shadows = append(b.mesh.Shadows, FaceVertex{
			Position: b.placed(centre.Add(Vec{x * halfX, y * halfY, 0.025})),
			Normal:   [4]int8{int8(x * 127), int8(y * 127)},
			Shade:    strength(depth),
			Rig:      b.rig,
		})
	}
}

func (b *builder) light(at Vec, ink Ink, power, radius float32) {
	if !b.outline {
		b.mesh.Lights = append(b.mesh.Lights, Light{b.placed(at), ink, power, radius})
	}
}
