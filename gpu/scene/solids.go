package scene

const mostSides = 32

// ring is the outline of a cross-section.
type ring struct {
	points [mostSides]Vec
	sides  int
}

func (r *ring) centre() Vec {
	var sum Vec
	for _, p := range r.points[:r.sides] {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(r.sides))
}

// rect is a level rectangle.
func rect(centre Vec, halfX, halfY float32) ring {
	r := ring{sides: 4}
	r.points[0] = centre.Add(Vec{-halfX, -halfY, 0})
	r.points[1] = centre.Add(Vec{halfX, -halfY, 0})
	r.points[2] = centre.Add(Vec{halfX, halfY, 0})
	r.points[3] = centre.Add(Vec{-halfX, halfY, 0})
	return r
}

// plane is two directions that span a circle.
type plane struct{ u, v Vec }

var (
	upward   = Vec{0, 0, 1}
	flat     = plane{Vec{1, 0, 0}, Vec{0, 1, 0}}
	frontOn  = plane{Vec{1, 0, 0}, upward}
	sideways = plane{Vec{0, 1, 0}, upward}
)

func (p plane) point(centre Vec, radius, angle float32) Vec {
	sin, cos := sincos(angle)
	return centre.Add(p.u.Scale(cos * radius)).Add(p.v.Scale(sin * radius))
}

// unitCircles holds the corners of each regular polygon, as x and y.
var unitCircles = func() (circles [mostSides + 1][mostSides][2]float32) {
	for sides := 3; sides <= mostSides; sides++ {
		for i := range sides {
			sin, cos := sincos((float32(i) + 0.5) * fullTurn / float32(sides))
			circles[sides][i] = [2]float32{cos, sin}
		}
	}
	return circles
}()

func (p plane) circle(centre Vec, radius float32, sides int) ring {
	r := ring{sides: sides}
	for i, unit := range unitCircles[sides][:sides] {
		r.points[i] = centre.Add(p.u.Scale(unit[0] * radius)).Add(p.v.Scale(unit[1] * radius))
	}
	return r
}

const mostCorners = 6 // a ring with more sides is a curve

func (b *builder) hoop(p pen, r ring) {
	if r.sides > mostCorners {
		p.flags |= beamCurve
	}
	b.loop(p, r.points[:r.sides]...)
}

func (b *builder) cap(p pen, inside Vec, r *ring) {
	for i := 1; i+1 < r.sides; i += 2 {
		b.facet(p, inside, r.points[0], r.points[i], r.points[i+1], r.points[min(i+2, r.sides-1)])
	}
}

// skin joins two rings with faces, and draws the seams between them.
func (b *builder) skin(p pen, from, to *ring) {
	inside := from.centre().Mix(to.centre(), 0.5)
	seam := p
	if from.sides > mostCorners {
		seam = p.fine()
		seam.flags |= beamCurve
	}
	for i := range from.sides {
		next := (i + 1) % from.sides
		b.facet(p, inside, from.points[i], from.points[next], to.points[next], to.points[i])
		b.line(seam, from.points[i], to.points[i])
	}
}

// loft draws the closed solid through a series of rings.
func (b *builder) loft(p pen, rings ...ring) {
	last := len(rings) - 1
	for i := range rings {
		b.hoop(p, rings[i])
		if i > 0 {
			b.skin(p, &rings[i-1], &rings[i])
		}
	}
	b.cap(p, rings[1].centre(), &rings[0])
	b.cap(p, rings[last-1].centre(), &rings[last])
}

func (b *builder) box(p pen, from, to Vec) {
	centre, half := from.Mix(to, 0.5), to.Sub(from).Scale(0.5)
	b.loft(p, rect(Vec{centre.X, centre.Y, from.Z}, half.X, half.Y), rect(Vec{centre.X, centre.Y, to.Z}, half.X, half.Y))
}

// cushion is a box with its upper edges taken off.
func (b *builder) cushion(p pen, from, to Vec, bevel float32) {
	centre, half := from.Mix(to, 0.5), to.Sub(from).Scale(0.5)
	foot := rect(Vec{centre.X, centre.Y, from.Z}, half.X, half.Y)
	shoulder := rect(Vec{centre.X, centre.Y, to.Z - bevel}, half.X, half.Y)
	top := rect(Vec{centre.X, centre.Y, to.Z}, half.X-bevel, half.Y-bevel)
	b.skin(p.glowing(p.glow*0.6), &foot, &shoulder)
	b.skin(p.glowing(p.glow*0.6), &shoulder, &top)
	b.cap(p, centre, &top)
	b.hoop(p.glowing(p.glow*0.6), foot)
	b.hoop(p, top)
}

// column is a solid turned about an upright axis. The profile is pairs of radius and height.
func (b *builder) column(p pen, foot Vec, sides int, profile ...float32) {
	previous := flat.circle(foot.up(profile[1]), profile[0], sides)
	b.hoop(p, previous)
	for i := 2; i < len(profile); i += 2 {
		next := flat.circle(foot.up(profile[i+1]), profile[i], sides)
		b.skin(p, &previous, &next)
		b.hoop(p, next)
		previous = next
	}
	b.cap(p, previous.centre().up(-1), &previous)
}

// rod is a leg or a strut: one beam, round a thin core for the looks that show faces.
func (b *builder) rod(p pen, from, to Vec, radius float32) {
	along := to.Sub(from).Unit()
	u := along.Cross(Vec{0.6, 0.3, 0.74}).Unit()
	across := plane{u, along.Cross(u)}
	foot, head := across.circle(from, radius, 4), across.circle(to, radius, 4)
	b.skin(p.glowing(0), &foot, &head)
	b.line(p, from, to)
}

// leaf is a kite, folded along its midrib.
func (b *builder) leaf(p pen, root, middle, tip Vec, halfWidth float32) {
	side := tip.Sub(root).Cross(upward).Unit().Scale(halfWidth)
	left, right := middle.Add(side).up(-halfWidth*0.3), middle.Sub(side).up(-halfWidth*0.3)
	p = p.on(surfaceSheet)
	b.facet(p, middle.up(-1), root, left, tip, middle)
	b.facet(p, middle.up(-1), root, right, tip, middle)
	b.loop(p, root, left, tip, right)
}
