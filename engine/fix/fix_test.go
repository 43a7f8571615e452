package fix

import (
	"math"
	"testing"
)

func float(a Num) float64 { return float64(a) / float64(One) }

const step = 1.0 / 65536

func TestArithmeticRoundsTowardsZeroOnBothSides(t *testing.T) {
	r := Rand(1)
	for range 10000 {
		a, b := Num(r.Below(int(Int(150)))), Num(r.Below(int(Int(150))))+One/100
		if off := float(a)*float(b) - float(a.Mul(b)); off < 0 || off >= step || (-a).Mul(b) != -a.Mul(b) {
			t.Fatalf("%v × %v is %v", a, b, a.Mul(b))
		}
		if off := float(a)/float(b) - float(a.Div(b)); off < 0 || off >= step || (-a).Div(b) != -a.Div(b) {
			t.Fatalf("%v / %v is %v", a, b, a.Div(b))
		}
	}
	if Ratio(-3, 2) != -One-Half || Ratio(-3, 2).Floor() != -2 || Ratio(100000, 50) != Int(2000) || Int(-4).Abs() != Int(4) {
		t.Error("a conversion is wrong")
	}
}

func TestRootsAreRoundedDown(t *testing.T) {
	r := Rand(2)
	for i := range 10000 {
		n := r.Next() >> (1 + i%63)
		if got := root(n); got*got > n || (got+1)*(got+1) <= n {
			t.Fatalf("the root of %d is not %d", n, got)
		}
	}
	if Int(9).Sqrt() != Int(3) || (One/4).Sqrt() != Half || Int(-1).Sqrt() != 0 {
		t.Error("an exact root is wrong")
	}
}

func TestEveryAngleHasItsSineAndItsBearing(t *testing.T) {
	for i := range 1 << 16 {
		a := Angle(i)
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 65536)
		if math.Abs(float(a.Sin())-sin) > 3*step || math.Abs(float(a.Cos())-cos) > 3*step {
			t.Fatalf("angle %d gives %v, %v", i, a.Sin(), a.Cos())
		}
		if got := (Vec{X: Int(5)}).Turned(a).Bearing(); int16(got-a) < -1 || int16(got-a) > 1 {
			t.Fatalf("angle %d has the bearing %d", i, got)
		}
	}
}

func TestLongVectorsDoNotOverflow(t *testing.T) {
	v := Vec{Int(2000), Int(-3000), Int(6000)}
	if v.Length() != Int(7000) || v.Within(Int(7000)) || !v.Within(Int(7000)+1) {
		t.Errorf("the length is %v", float(v.Length()))
	}
	if got := v.Sized(Int(7)); got != (Vec{Int(2), Int(-3), Int(6)}) || got.Dot(got) != Int(49) {
		t.Errorf("sized, it is %v", got)
	}
	if (Vec{}).Sized(One) != (Vec{}) || (Vec{}).Mix(v, Half) != v.Scale(Half) {
		t.Error("zero is mishandled")
	}
}

func TestRandIsSplitMixAndACopyRepeatsIt(t *testing.T) {
	var r Rand
	if first := r.Next(); first != 0xe220a8397b1dcdaf {
		t.Errorf("seed 0 begins with %x", first)
	}
	twin := r
	counts := map[int16]int{}
	for range 5000 {
		spread := r.Spread(2)
		if spread != twin.Spread(2) {
			t.Fatal("the copy went its own way")
		}
		counts[int16(spread)]++
	}
	for spread, count := range counts {
		if spread < -2 || spread > 2 || count < 900 || count > 1100 {
			t.Errorf("%d came %d times in 5000", spread, count)
		}
	}
}
