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
	stride, passing := sincos(f.Distance / strideLength * fullTurn)
	var slow, beat, quick float32 // waves of half, once and twice a second
	if f.Dancing > 0 || f.Waving > 0 {
		slow, beat, quick = sin(f.Seconds*fullTurn/2), sin(f.Seconds*fullTurn), sin(f.Seconds*fullTurn*2)
	}
	a.Position.Z += 0.045*f.Walking*abs(stride) + f.sitterRise() - 0.06*f.Dancing*abs(beat)
	a.Twist = 0.16*f.Walking*stride + 0.4*f.Dancing*slow
	a.Sway = 0.14*f.Dancing*beat - 0.07*f.Waving
	a.Nod = 0.02*breath + 0.16*f.Dancing*quick
	a.Lean -= 0.1 * f.Sitting
	bend := f.Dancing * (0.15 + 0.4*abs(beat))
	for i, side := range [2]float32{-1, 1} {
		swing, lift, pump := stride*side, max(0, passing*side), beat*side
		a.Thighs[i] = mix(f.Walking*(0.7*swing+0.15*lift)+bend, 1.45, f.Sitting)
		a.Knees[i] = mix(-f.Walking*(0.15+lift)-2*bend, -1.35, f.Sitting)
		a.Arms[i] = mix(mix(-0.65*f.Walking*swing, 0.35, f.Sitting), 0.3+0.2*pump, f.Dancing)
		a.Elbows[i] = mix(mix(0.15+0.65*f.Walking, 0.9, f.Sitting), 0.7-0.5*pump, f.Dancing)
		a.Spread[i] = mix(0.1+0.025*breath, 1.6+pump, f.Dancing)
	}
	a.Arms[1] = mix(a.Arms[1], 0.2, f.Waving)
	a.Elbows[1] = mix(a.Elbows[1], 0.3, f.Waving)
	a.Spread[1] = mix(a.Spread[1], 2.5+0.35*quick, f.Waving)
	return a
}

// sitterRise brings the hips to the top of the seat.
func (f *Figure) sitterRise() float32 { return f.Sitting * (f.SeatHeight + 0.06 - HipHeight) }

// Crown returns the point just above the figure's head.
func (f *Figure) Crown() Vec {
	return f.Foot.up(AvatarHeight + f.sitterRise())
}

// DrawShadow adds the blob beneath the figure.
func (f *Figure) DrawShadow(mesh *Mesh) {
	b := builder{mesh: mesh}
	b.stand(f.Foot, 0)
	b.shadow(Vec{}, 0.42, 0.42, 0.6)
}
