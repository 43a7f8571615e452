package fix

// Vec is a point or a direction. In the plane, leave Z at zero.
type Vec struct {
	X, Y, Z Num
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec) Scale(s Num) Vec { return Vec{a.X.Mul(s), a.Y.Mul(s), a.Z.Mul(s)} }

// Mix returns the point that is a part of the way from a to b.
func (a Vec) Mix(b Vec, part Num) Vec { return a.Add(b.Sub(a).Scale(part)) }

// Flat returns a without its Z.
func (a Vec) Flat() Vec { return Vec{X: a.X, Y: a.Y} }

func (a Vec) wideDot(b Vec) int64 {
	return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) + int64(a.Z)*int64(b.Z)
}

// Dot returns the dot product.
func (a Vec) Dot(b Vec) Num { return Num(a.wideDot(b) / int64(One)) }

// Length returns the distance from the origin. Its square need not fit a Num.
func (a Vec) Length() Num { return Num(root(uint64(a.wideDot(a)))) }

// Within reports whether a is shorter than a length, without taking a root.
func (a Vec) Within(length Num) bool {
	return uint64(a.wideDot(a)) < uint64(int64(length)*int64(length))
}

// Sized returns the vector of some length that points as a does. Zero stays zero.
func (a Vec) Sized(length Num) Vec {
	old := int64(a.Length())
	if old == 0 {
		return Vec{}
	}
	sized := func(n Num) Num { return Num(int64(n) * int64(length) / old) }
	return Vec{sized(a.X), sized(a.Y), sized(a.Z)}
}

// Turned returns a turned about the Z axis, from +x towards +y.
func (a Vec) Turned(angle Angle) Vec {
	sin, cos := angle.Sin(), angle.Cos()
	return Vec{a.X.Mul(cos) - a.Y.Mul(sin), a.X.Mul(sin) + a.Y.Mul(cos), a.Z}
}

// Bearing returns the angle from +x towards +y at which a points, or 0 if it is upright.
func (a Vec) Bearing() Angle {
	var angle Angle
	if a.Y == 0 && a.X >= 0 {
		return 0
	}
	if a.Y <= 0 {
		angle = HalfTurn
	}
	// Each bit is kept if the vector still lies at or beyond that angle.
	for bit := QuarterTurn; bit > 0; bit /= 2 {
		if try := angle + bit; a.wideDot(Vec{X: -try.Sin(), Y: try.Cos()}) >= 0 {
			angle = try
		}
	}
	return angle
}
