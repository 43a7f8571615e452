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
	Cheering, Raising                 float32
	Holding, Sipping                  float32 // with the hand that does not wave
	SeatHeight                        float32

	// While Playing is set, a dancer keeps to the music's Beat. It may wrap round at any multiple of 4.
	Beat    float32
	Playing bool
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
	var slow, beat, quick float32 // waves of four beats, of two and of one
	if f.Dancing > 0 {
		phase := f.danceBeat() * fullTurn
		slow, beat, quick = sin(phase/4), sin(phase/2), sin(phase)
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
	f.gesture(&a, beat)
	return a
}

// danceBeat counts beats so that the knees are bent most at each half.
func (f *Figure) danceBeat() float32 {
	if !f.Playing {
		return 2 * f.Seconds
	}
	// All dip on the beat, but not all to the same side.
	return f.Beat + 0.5 + float32((uint8(f.Ink)+f.Shape)%4)
}

const (
	holdingArm = 0
	wavingArm  = 1
)

// reach moves an arm a part of the way to some angles.
func (a *Avatar) reach(arm int, shoulder, elbow, spread, part float32) {
	a.Arms[arm] = mix(a.Arms[arm], shoulder, part)
	a.Elbows[arm] = mix(a.Elbows[arm], elbow, part)
	a.Spread[arm] = mix(a.Spread[arm], spread, part)
}

// gesture lays what the arms are doing over the pose of the whole body.
func (f *Figure) gesture(a *Avatar, beat float32) {
	var quick float32
	if f.Waving > 0 || f.Cheering > 0 {
		quick = sin(f.Seconds * fullTurn * 2)
	}
	a.reach(holdingArm, 0.35+0.3*f.Dancing*(1+beat), 1.35, 0.2, f.Holding)
	a.reach(wavingArm, 0.1, 0.05, 2.85, f.Raising)
	a.reach(wavingArm, 0.2, 0.3, 2.5+0.35*quick, f.Waving)
	a.Sway += 0.05 * f.Raising

	onFeet := f.Cheering * (1 - f.Sitting)
	hop, crouch := onFeet*max(quick, 0), onFeet*max(-quick, 0)
	a.Position.Z += 0.2*hop - 0.05*crouch
	a.Nod -= 0.25*f.Cheering + 0.3*f.Sipping
	for i := range 2 {
		a.reach(i, 0.15, 0.35-0.3*quick, 2.5+0.12*quick, f.Cheering)
		a.Thighs[i] += 0.4*crouch + 0.15*hop
		a.Knees[i] -= 0.8*crouch + 0.6*hop
	}
	a.reach(holdingArm, 1.3, 1.6, 0.9, f.Sipping)
}

// Hand returns where the hand that carries things is. It is the twin of posed in rig.wgsl.
func (f *Figure) Hand() Vec {
	const side, forearm = 2*holdingArm - 1, 0.26
	a := f.Avatar()
	spin := func(u, v *float32, angle float32) {
		sin, cos := sincos(angle)
		*u, *v = *u*cos-*v*sin, *u*sin+*v*cos
	}
	p := Vec{Z: -forearm} // from the elbow, then the shoulder, then the hips
	spin(&p.Y, &p.Z, a.Elbows[holdingArm])
	p.Z += ElbowHeight - ShoulderHeight
	spin(&p.Y, &p.Z, a.Arms[holdingArm])
	spin(&p.X, &p.Z, side*a.Spread[holdingArm])
	p = p.Add(Vec{side * ShoulderWidth, 0, ShoulderHeight - HipHeight + a.Breath})
	spin(&p.X, &p.Y, a.Twist)
	spin(&p.X, &p.Z, a.Sway)
	spin(&p.Y, &p.Z, -a.Lean)
	spin(&p.X, &p.Y, a.Yaw)
	return p.up(HipHeight).Add(a.Position)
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
