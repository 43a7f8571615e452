package interest

import (
	"math"
	"slices"
	"testing"
)

// The yard is 2,000 points in a field of 1000 by 1000, with three viewers circling in it.
const (
	unit      = 1 << 12
	yardSide  = 1000 * unit
	yardSight = 100 * unit
	yardTicks = 200
)

func yard() []Thing {
	seed := uint64(0xc0ffee)
	next := func() int32 {
		seed ^= seed << 13
		seed ^= seed >> 7
		seed ^= seed << 17
		return int32(math.Round(float64(float32(seed%1000000)/1e6*1000) * unit))
	}
	things := make([]Thing, 2000)
	for i := range things {
		things[i] = Thing{NewKey(uint16(i), 1), Point{next(), next()}}
	}
	return things
}

func circling(viewer, tick int) Point {
	sin, cos := math.Sincos(0.01*float64(tick) + float64(viewer)*2*math.Pi/3)
	return Point{int32(math.Round((500 + 300*cos) * unit)), int32(math.Round((500 + 300*sin) * unit))}
}

// tour returns the mean number of points that a viewer sees in a tick, and the mean bytes that it is sent.
func tour(t *testing.T, viewer int, lost func(packet int) bool) (seen, bytes int) {
	things, grid := yard(), NewGrid(Point{yardSide, yardSide}, yardSight)
	grid.Fill(things)
	var v Viewer
	var mirror Mirror
	var p Packet
	for tick := range yardTicks {
		from := circling(viewer, tick)
		v.Look(grid, from, yardSight, 0, func(Key) {})
		v.Next(&p)
		seen += len(v.Keys())
		bytes += 25 + 16*len(p.Entered) + 8*len(p.Left)
		if lost(tick + 1) {
			continue
		}
		if err := mirror.Apply(&p, func(Key, bool) {}); err != nil {
			t.Fatal(err)
		}
		v.Acknowledge(mirror.Seq())
		if slices.ContainsFunc(things, func(thing Thing) bool { return mirror.Has(thing.Key) != (from.Apart(thing.At) <= yardSight*yardSight) }) {
			t.Fatalf("at tick %d, viewer %d's mirror is not what lies within its radius", tick, viewer)
		}
	}
	return seen / yardTicks, bytes / yardTicks
}

func TestTheYardCostsWhatItShould(t *testing.T) {
	for viewer, want := range [][2]int{{61, 57}, {63, 58}, {62, 58}} {
		if seen, bytes := tour(t, viewer, func(int) bool { return false }); [2]int{seen, bytes} != want {
			t.Errorf("viewer %d sees %d points for %d bytes, want %v", viewer, seen, bytes, want)
		}
		_, bytes := tour(t, viewer, func(packet int) bool { return (packet+viewer)%10 == 0 })
		if t.Logf("with a tenth lost, viewer %d is sent %d bytes a tick", viewer, bytes); bytes > 70 {
			t.Fail()
		}
	}
}

func TestTheTreeSumsUpTheYard(t *testing.T) {
	tree := NewTree(yardSide)
	tree.Fill(yard())
	for theta, want := range map[int]int{50: 122, 100: 38} {
		clusters, weight := tree.Summary(nil, circling(0, 0), theta), 0
		for _, c := range clusters {
			weight += c.Weight
		}
		if t.Logf("theta %d gives %d", theta, len(clusters)); max(len(clusters)-want, want-len(clusters)) > want/20 || weight != 2000 {
			t.Errorf("theta %d gives %d clusters that weigh %d", theta, len(clusters), weight)
		}
	}
}
