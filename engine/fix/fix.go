// Package fix owns the arithmetic that two machines must agree on: Q16.16
// numbers, vectors and angles, and a generator of random numbers that is a
// plain value. Every result is the same on every processor.
package fix

import "math/bits"

// Num is a number from -32768 up to 32768, in steps of 1/65536. Add, subtract
// and compare with Go's operators, and scale by whole numbers with * and /.
// Results beyond the range wrap round, as Go's integers do.
type Num int32

const fractionBits = 16

// Some numbers. Write other constants as parts of One, such as One * 3 / 10.
const (
	One  Num = 1 << fractionBits
	Half     = One / 2
)

// Int returns a whole number as a Num.
func Int(n int) Num { return Num(n) << fractionBits }

// Ratio returns n / d.
func Ratio(n, d int) Num { return Num(int64(n) << fractionBits / int64(d)) }

// Floor returns the greatest whole number that is not above a.
func (a Num) Floor() int { return int(a >> fractionBits) }

// Mul returns a × b. Like Div it rounds towards zero, so that a motion and its
// mirror image stay alike, and damping always reaches zero.
func (a Num) Mul(b Num) Num { return Num(int64(a) * int64(b) / int64(One)) }

// Div returns a / b. It panics if b is zero.
func (a Num) Div(b Num) Num { return Num(int64(a) << fractionBits / int64(b)) }

// Abs returns a without its sign.
func (a Num) Abs() Num { return max(a, -a) }

// Sqrt returns the square root, rounded down. That of a negative number is zero.
func (a Num) Sqrt() Num { return Num(root(uint64(max(a, 0)) << fractionBits)) }

// root is Newton's method from above, which falls until it has arrived.
func root(n uint64) uint64 {
	if n == 0 {
		return 0
	}
	guess := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for {
		next := (guess + n/guess) / 2
		if next >= guess {
			return guess
		}
		guess = next
	}
}
