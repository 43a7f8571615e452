package scene

// The bones of an avatar. rig.wgsl turns each about the joints below.
const (
	boneTorso = iota
	boneHead
	boneLeftArm
	boneRightArm
	boneLeftForearm
	boneRightForearm
	boneLeftThigh
	boneRightThigh
	boneLeftShin
	boneRightShin
)

// Where the joints are when an avatar stands still, facing +y.
const (
	KneeHeight     = 0.33
	HipHeight      = 0.64
	ElbowHeight    = 0.8
	ShoulderHeight = 1.03
	NeckHeight     = 1.1
	ShoulderWidth  = 0.25 // from the middle

	// AvatarHeight is where the tallest head ends.
	AvatarHeight = 1.62
)

// heads has one entry for each of wire.AvatarShapes.
var heads = [...]func(*builder, pen){boxHead, gemHead, drumHead, catHead, coneHead, screenHead}

// AvatarMesh returns the one mesh that all avatars are instances of. It holds
// every head, and the vertex shader drops those that an instance does not wear.
func AvatarMesh() *Mesh {
	mesh := &Mesh{}
	b := &builder{mesh: mesh}
	b.stand(Vec{}, 0)
	body := edged(inkWearer).glowing(1.7).shining(0.2)
	b.rig.Bone = boneTorso
	b.loft(body, rect(Vec{0, 0, HipHeight}, 0.125, 0.08), rect(Vec{0, 0, 1.07}, 0.2, 0.11))
	b.path(tube(inkPale, 1.4, 0.9), Vec{-0.08, 0.11, 0.97}, Vec{0, 0.105, 0.86}, Vec{0.08, 0.11, 0.97})

	thin := body.glowing(1.1).weighing(0.7).shining(0.35)
	for i, x := range [2]float32{-1, 1} {
		right := uint8(i)
		b.rig.Bone = boneLeftArm + right
		limb(b, thin, x*ShoulderWidth, ShoulderHeight+0.03, ElbowHeight, 0.045, 0.036)
		b.rig.Bone = boneLeftForearm + right
		limb(b, thin, x*ShoulderWidth, ElbowHeight-0.01, 0.56, 0.034, 0.045)
		b.rig.Bone = boneLeftThigh + right
		limb(b, thin, x*0.085, HipHeight, KneeHeight, 0.058, 0.046)
		b.rig.Bone = boneLeftShin + right
		limb(b, thin, x*0.085, KneeHeight-0.01, 0.07, 0.044, 0.04)
		b.loft(thin, rect(Vec{x * 0.085, 0.04, 0}, 0.055, 0.105), rect(Vec{x * 0.085, 0.01, 0.07}, 0.045, 0.06))
	}

	b.rig.Bone = boneHead
	for i, head := range heads {
		b.rig.Extra = uint8(i + 1)
		head(b, body.shining(0.12))
	}
	return mesh
}

// Bust returns the head and chest of one shape.
func Bust(shape uint8) *Mesh {
	mesh := &Mesh{}
	b := &builder{mesh: mesh}
	b.stand(Vec{}, 0)
	style := edged(InkFurniture).glowing(1.7)
	b.loft(style, rect(Vec{0, 0, 0.9}, 0.17, 0.1), rect(Vec{0, 0, 1.07}, 0.2, 0.11))
	heads[int(shape)%len(heads)](b, style)
	for i := range mesh.Beams {
		if mesh.Beams[i].Ink == inkWearer {
			mesh.Beams[i].Ink = InkFurniture
		}
	}
	return mesh
}

func limb(b *builder, p pen, x, top, bottom, topHalf, bottomHalf float32) {
	b.loft(p, rect(Vec{x, 0, top}, topHalf, topHalf), rect(Vec{x, 0, bottom}, bottomHalf, bottomHalf))
}

func eyes(b *builder, y, z, apart float32) {
	for _, x := range [2]float32{-apart, apart} {
		b.line(tube(inkPale, 3, 1.7), Vec{x, y, z - 0.02}, Vec{x, y, z + 0.025})
	}
}

func antenna(b *builder, p pen, from, to Vec) {
	b.rod(p.weighing(0.8), from, to, 0.012)
	b.line(tube(inkWearer, 3.5, 2.4), to, to.up(0.005))
}

func boxHead(b *builder, p pen) {
	b.box(p, Vec{-0.16, -0.15, 1.14}, Vec{0.16, 0.15, 1.43})
	eyes(b, 0.16, 1.3, 0.07)
	antenna(b, p, Vec{0, 0, 1.43}, Vec{0, 0, 1.58})
}

func gemHead(b *builder, p pen) {
	b.column(p, Vec{}, 6, 0.07, 1.11, 0.21, 1.36, 0.1, 1.52)
	eyes(b, 0.18, 1.29, 0.06)
}

func drumHead(b *builder, p pen) {
	b.column(p, Vec{}, 10, 0.16, 1.14, 0.17, 1.38, 0.09, 1.47)
	for _, x := range [2]float32{-1, 1} {
		b.loft(p.weighing(0.8), sideways.circle(Vec{x * 0.16, 0, 1.28}, 0.09, 7), sideways.circle(Vec{x * 0.24, 0, 1.28}, 0.07, 7))
	}
	b.path(tube(inkPale, 3, 1.5), Vec{-0.1, 0.15, 1.3}, Vec{0, 0.18, 1.3}, Vec{0.1, 0.15, 1.3})
}

func catHead(b *builder, p pen) {
	b.loft(p, rect(Vec{0, 0, 1.14}, 0.15, 0.12), rect(Vec{0, 0, 1.4}, 0.19, 0.14))
	for _, x := range [2]float32{-1, 1} {
		b.loft(p.weighing(0.85), flat.circle(Vec{x * 0.12, 0, 1.4}, 0.08, 3), flat.circle(Vec{x * 0.17, 0, 1.6}, 0.004, 3))
	}
	eyes(b, 0.145, 1.28, 0.08)
}

func coneHead(b *builder, p pen) {
	b.box(p, Vec{-0.13, -0.12, 1.13}, Vec{0.13, 0.12, 1.34})
	b.column(p, Vec{}, 6, 0.25, 1.35, 0.005, 1.62)
	eyes(b, 0.13, 1.22, 0.06)
}

func screenHead(b *builder, p pen) {
	b.loft(p, frontOnRect(-0.12, 0.14, 0.09), frontOnRect(0.12, 0.22, 0.135))
	eyes(b, 0.13, 1.3, 0.09)
	b.path(tube(inkPale, 1.6, 0.9), Vec{-0.06, 0.13, 1.22}, Vec{0, 0.13, 1.195}, Vec{0.06, 0.13, 1.22})
	antenna(b, p, Vec{0.02, 0, 1.4}, Vec{0.13, 0, 1.57})
	antenna(b, p, Vec{-0.02, 0, 1.4}, Vec{-0.13, 0, 1.57})
}

func frontOnRect(y, halfX, halfZ float32) ring {
	const z = 1.275
	return ring{sides: 4, points: [mostSides]Vec{{-halfX, y, z - halfZ}, {halfX, y, z - halfZ}, {halfX, y, z + halfZ}, {-halfX, y, z + halfZ}}}
}
