package fix

import "math/bits"

// Rand is the SplitMix64 generator. Any value is a good seed, and a copy goes
// on to give the same numbers, so it is saved and rolled back with the state
// that holds it. It is not for secrets.
type Rand uint64

// Next returns 64 random bits.
func (r *Rand) Next() uint64 {
	*r += 0x9e3779b97f4a7c15
	n := uint64(*r)
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

// Below returns a whole number from 0 to n-1. n must be positive.
func (r *Rand) Below(n int) int {
	high, _ := bits.Mul64(r.Next(), uint64(n))
	return int(high)
}

// Spread returns an angle of at most so much, to either side.
func (r *Rand) Spread(most Angle) Angle {
	return Angle(r.Below(2*int(most)+1)) - most
}
