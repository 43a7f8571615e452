package room

import (
	"slices"
	"time"

	"maschinenraum/engine/interest"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
)

// mapTheta is how wide a group on the map may be for its distance, in hundredths.
const mapTheta = 50

type tally struct {
	sum, longest time.Duration
	count        int
}

// gauges sends the map of the crowd and the room's timings, once a second, to
// those who look at them. While nobody does, nothing is measured.
type gauges struct {
	idle
	r      *Room
	due    walk.Tick
	timing bool
	hops   [wire.HopCount]tally

	tree     *interest.Tree
	clusters []interest.Cluster
	mapped   wire.Mapped
}

func (g *gauges) watched() { g.due = sooner(g.due, g.r.now+walk.TicksPerSecond/4) }

func (g *gauges) wake() walk.Tick { return g.due }

// Timed reports whether anyone is looking at the room's timings.
func (r *Room) Timed() bool { return r.gauges.timing }

// Took adds to the timings of a hop.
func (r *Room) Took(hop wire.Hop, took time.Duration) {
	t := &r.gauges.hops[hop]
	*t = tally{t.sum + took, max(t.longest, took), t.count + 1}
}

func (g *gauges) advance() {
	r := g.r
	if g.due == 0 || r.now < g.due {
		return
	}
	var mapping, timing []*Member
	for _, m := range r.members {
		if w := m.sight.watch; !w.Hidden && w.Map {
			mapping = append(mapping, m)
		}
		if w := m.sight.watch; !w.Hidden && w.Gauges {
			timing = append(timing, m)
		}
	}
	if g.due, g.timing = 0, len(timing) > 0; len(mapping)+len(timing) > 0 {
		g.due = r.now + walk.TicksPerSecond
	}
	if g.timing {
		r.outbox.tellAll(timing, g.read())
	}
	g.hops = [wire.HopCount]tally{}
	if len(mapping) > 0 {
		g.draw(mapping)
	}
}

// read costs one pass over the people, however many are looking.
func (g *gauges) read() *wire.Gauged {
	var gauged wire.Gauged
	for hop, t := range g.hops {
		gauged.Hops[hop] = wire.Timing{Mean: uint32(t.sum.Microseconds() / int64(max(t.count, 1))), Longest: uint32(t.longest.Microseconds())}
	}
	var trips []uint16
	for _, m := range g.r.members {
		if m.roundTrip != 0 {
			trips = append(trips, m.roundTrip)
		}
	}
	if slices.Sort(trips); len(trips) > 0 {
		gauged.Median, gauged.Slow, gauged.Worst = trips[len(trips)/2], trips[len(trips)*95/100], trips[len(trips)-1]
	}
	return &gauged
}

func (g *gauges) draw(viewers []*Member) {
	r := g.r
	if g.tree == nil {
		g.tree = interest.NewTree(int32(max(r.layout.Width, r.layout.Depth)))
	}
	r.sights.place()
	g.tree.Fill(r.sights.things)
	for _, m := range viewers {
		g.clusters, g.mapped.Groups = g.tree.Summary(g.clusters[:0], m.news.at, mapTheta), g.mapped.Groups[:0]
		for _, c := range g.clusters {
			g.mapped.Groups = append(g.mapped.Groups, wire.Group{X: uint8(c.At.X), Y: uint8(c.At.Y), People: uint16(c.Weight)})
		}
		r.outbox.tell(m, &g.mapped)
	}
}
