package walk

import (
	"container/heap"
	"math"
	"slices"
	"testing"
	"time"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

type plainLead struct{ rank, index int32 }

type plainQueue []plainLead

func (q plainQueue) Len() int           { return len(q) }
func (q plainQueue) Less(i, j int) bool { return q[i].rank < q[j].rank }
func (q plainQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *plainQueue) Push(lead any)     { *q = append(*q, lead.(plainLead)) }
func (q *plainQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// plainSearch is a textbook A* over flat arrays, with the planner's costs and its rule for corners.
// It keeps its arrays between searches, so that the comparison is not one of allocating them.
type plainSearch struct {
	side         int
	open, closed []bool
	cost, came   []int32
	queue        plainQueue
	way          []int32
}

func newPlainSearch(square *world.Layout) *plainSearch {
	count := square.TileCount()
	s := &plainSearch{side: square.Width, open: make([]bool, count), closed: make([]bool, count), cost: make([]int32, count), came: make([]int32, count)}
	for i := range s.open {
		s.open[i] = square.Walkable(square.TileAt(i))
	}
	return s
}

func (s *plainSearch) free(x, y int) bool {
	return x >= 0 && y >= 0 && x < s.side && y < s.side && s.open[y*s.side+x]
}

// across returns the tiles from the first corner to the last, or nil.
func (s *plainSearch) across() []int32 {
	clear(s.closed)
	for i := range s.cost {
		s.cost[i] = math.MaxInt32
	}
	s.cost[0], s.came[0], s.queue = 0, -1, append(s.queue[:0], plainLead{})
	for len(s.queue) > 0 {
		here := heap.Pop(&s.queue).(plainLead).index
		if s.closed[here] {
			continue
		}
		if s.closed[here] = true; int(here) == len(s.open)-1 {
			for s.way = s.way[:0]; here >= 0; here = s.came[here] {
				s.way = append(s.way, here)
			}
			slices.Reverse(s.way)
			return s.way
		}
		x, y := int(here)%s.side, int(here)/s.side
		for d := range Still {
			dx, dy := d.Delta()
			if !s.free(x+dx, y+dy) || d.diagonal() && (!s.free(x+dx, y) || !s.free(x, y+dy)) {
				continue
			}
			next, cost := int32((y+dy)*s.side+x+dx), s.cost[here]+int32(stepCosts[d])
			if cost < s.cost[next] {
				s.cost[next], s.came[next] = cost, here
				wide, deep := int32(s.side-1-x-dx), int32(s.side-1-y-dy)
				heap.Push(&s.queue, plainLead{cost + straightCost*max(wide, deep) + (diagonalCost-straightCost)*min(wide, deep), next})
			}
		}
	}
	return nil
}

// The two take turns, so that both meet the same noise.
func BenchmarkSerpentineBesidePlainAStar(b *testing.B) {
	const side = 128
	maze := plans.Serpentine(side)
	planner, plain := NewPlanner(NewGrid(maze)), newPlainSearch(maze)
	var ours, theirs []time.Duration
	for b.Loop() {
		start := time.Now()
		planned, err := planner.To(&Walk{}, 0, Goal{Tile: at(side-1, side-1)})
		between := time.Now()
		way := plain.across()
		ours, theirs = append(ours, between.Sub(start)), append(theirs, time.Since(between))
		if err != nil || len(ours) == 1 && len(planned.Tiles()) != len(way) {
			b.Fatalf("the plain way of %d tiles is not the planner's: %v", len(way), err)
		}
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return float64(times[len(times)/2])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "ours-ns")
	b.ReportMetric(median(theirs), "plain-ns")
	b.ReportMetric(median(theirs)/median(ours), "times-as-fast")
}
