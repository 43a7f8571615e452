package scene

// strideLength is the ground covered by a left step and a right step.
const strideLength = 1.9

// Figure is what an avatar is doing. The amounts run from 0 to 1, so that one
// pose can ease into another.
type Figure struct {
	Foot     Vec
	Yaw      float32 // 0 faces +y, and a quarter turn faces -x
	Ink      Ink
	Shape    uint8
	Distance float32 // walked so far, which keeps the feet in step with the ground
	Seconds  float32

	Walking, Sitting, Waving, Dancing float32
	SeatHeight                        float32
}

// Avatar is one instance of the avatar mesh. Angles are in radians, forwards.
type Avatar struct {
	Position               Vec
	Yaw                    float32
	Lean, Twist, Nod, Sway float32
	Arms, Elbows           [2]float32
	Thighs, Knees          [2]float32
	Spread                 [2]float32
	Ink, Shape             float32
	Ground, Breath, _, _   float32
}

// Avatar works out the figure's joints.
func (f *Figure) Avatar() Avatar {
	breath := sin(f.Seconds * 1.6)
	a := Avatar{
		Position: f.Foot,
		Yaw:      f.Yaw,
		Ink:      float32(f.Ink),
		Shape:    float32(int(f.Shape)%len(heads) + 1),
		Ground:   f.Foot.Z,
		Breath:   0.012 * breath,
		Lean:     0.12 * f.Walking,
	}
	phase := f.Distance / strideLength * fullTurn
	beat := f.Seconds * fullTurn
	a.Position.Z += 0.045*f.Walking*abs(sin(phase)) + f.Sitting*(f.SeatHeight+0.06-HipHeight) - 0.06*f.Dancing*abs(sin(beat))
	a.Twist = 0.16*f.Walking*sin(phase) + 0.4*f.Dancing*sin(beat/2)
	a.Sway = 0.14*f.Dancing*sin(beat) - 0.07*f.Waving
	a.Nod = 0.02*breath + 0.16*f.Dancing*sin(2*beat)
	a.Lean -= 0.1 * f.Sitting
	for i, side := range [2]float32{-1, 1} {
		swing, lift := sincos(phase)
		swing, lift = swing*side, max(0, lift*side)
		bend := f.Dancing * (0.15 + 0.4*abs(sin(beat)))
		a.Thighs[i] = mix(f.Walking*(0.7*swing+0.15*lift)+bend, 1.45, f.Sitting)
		a.Knees[i] = mix(-f.Walking*(0.15+lift)-2*bend, -1.35, f.Sitting)
		a.Arms[i] = mix(-0.65*f.Walking*swing, 0.35, f.Sitting)
		a.Elbows[i] = mix(0.15+0.65*f.Walking, 0.9, f.Sitting)
		a.Spread[i] = 0.1 + 0.025*breath

		pump := sin(beat) * side
		a.Arms[i] = mix(a.Arms[i], 1.5+0.9*pump, f.Dancing)
		a.Elbows[i] = mix(a.Elbows[i], 1-0.5*pump, f.Dancing)
		a.Spread[i] = mix(a.Spread[i], 0.45, f.Dancing)
	}
	a.Arms[1] = mix(a.Arms[1], 0.2, f.Waving)
	a.Elbows[1] = mix(a.Elbows[1], 0.3, f.Waving)
	a.Spread[1] = mix(a.Spread[1], 2.5+0.35*sin(2*beat), f.Waving)
	return a
}

// Crown returns the point just above the figure's head.
func (f *Figure) Crown() Vec {
	return f.Foot.up(AvatarHeight + f.Sitting*(f.SeatHeight+0.06-HipHeight))
}

// DrawShadow adds the blob beneath the figure.
func (f *Figure) DrawShadow(mesh *Mesh) {
	b := builder{mesh: mesh}
	b.stand(f.Foot, 0)
	b.shadow(Vec{}, 0.42, 0.42, 0.6)
}
