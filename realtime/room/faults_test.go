package room

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

var faultSeeds = flag.Int("faults.seeds", 8, "how many seeds the fault simulation tries in the small room; the large one gets a quarter")

// yard has two floors, with shafts, seats, a door and a portal in one corner, and the portal's partner in the other.
func yard(side int) *world.Blueprint {
	portal := func(id world.ID, x, y int) world.Object {
		o := plans.Object(id, "portal", x, y)
		o.To = "yard"
		return o
	}
	layout := plans.Furnish(plans.Storeys(2, slices.Repeat([]string{strings.Repeat(".", side)}, side)...),
		plans.Object(plans.Lift, "lift", 5, 0), plans.Object(plans.Paternoster, "paternoster", 9, 0),
		portal(5, 14, 3), portal(6, side-3, side-3), plans.Object(7, "door", 12, 12))
	for i := range 6 {
		plans.Furnish(layout, plans.Object(world.ID(10+i), "chair", 3+2*i, 8))
	}
	return &world.Blueprint{Capacity: 100, Layout: layout, Spawns: []world.Tile{at(7, 5), at(side/6, side/6+2), at(11, 6), at(side/4, 5)}}
}

func (w *weather) act(c *client) {
	near := func(reach int) world.Tile {
		return c.TileOf(c.Me).Add(w.dice.IntN(2*reach+1)-reach, w.dice.IntN(2*reach+1)-reach)
	}
	objects := c.Layout.Objects()
	deeds := []func(){
		func() { c.Walk(near(25), c.answer()) },
		func() { c.Walk(near(5), c.answer()) },
		func() { c.Steer(walk.Dir(w.dice.IntN(int(walk.Still) + 1))) },
		func() { c.Use(objects[w.dice.IntN(len(objects))].ID, c.answer()) },
		func() { c.Use(world.ID(10+w.dice.IntN(6)), c.answer()) },
		func() { c.Use(world.ID(10+w.dice.IntN(6)), c.answer()) },
		func() { c.Ride(plans.Lift+world.ID(w.dice.IntN(2)), 1-c.TileOf(c.Me).Floor, c.answer()) },
		func() { c.Seek(c.People[w.dice.IntN(len(c.People))], c.answer()) },
		func() { c.Home(c.answer()) },
	}
	asides := []func(){
		func() { c.Emote([]wire.Gesture{wire.Wave, wire.Dance}[w.dice.IntN(2)], c.answer()) },
		func() { c.Say(c.nick+" at "+strconv.Itoa(int(w.tick)), c.answer()) },
		func() { c.Dress(wire.Style{Away: w.oneIn(2)}, c.answer()) },
		func() { c.Place(world.Object{Kind: plans.Object(0, "chair", 0, 0).Kind, At: near(3)}, c.answer()) },
		func() { c.Paint(near(1), near(1), world.Brush{Stroke: world.Stroke(w.dice.IntN(3))}, c.answer()) },
		func() { c.Undo(w.oneIn(3), c.answer()) },
		c.Ping,
	}
	if w.oneIn(3) {
		deeds[w.dice.IntN(len(deeds))]()
	} else {
		asides[w.dice.IntN(len(asides))]()
	}
}

func (w *weather) storm() {
	for _, c := range w.clients {
		switch {
		case c.link == nil:
		case w.oneIn(700) || !c.Live() && w.oneIn(30):
			w.cut(c, 120, 120)
		case w.oneIn(600):
			c.link.stalled = w.after(200)
		case w.oneIn(400):
			c.Watch(wire.Watch{Hidden: w.oneIn(2), Radius: uint8(w.dice.IntN(40)), Map: w.oneIn(4)})
		case c.Live() && w.oneIn(60):
			w.act(c)
		}
	}
	if w.oneIn(500) {
		w.turn()
		w.Wander(w.dice.IntN(150))
	}
	if w.oneIn(1200) {
		w.crash()
	}
}

// told reports whether a client has had all that the room means to send it.
func (c *client) told() bool {
	if c.link == nil || c.link.member == nil {
		return false
	}
	m := c.link.member
	return len(c.link.down) == 0 && len(m.frame) == 0 && m.sight.backlog.Len() == 0 && !m.sight.Unsent()
}

func sameWalk(a, b *walk.Walk) bool {
	return a.From == b.From && a.Start == b.Start && slices.Equal(a.Runs, b.Runs)
}

// tested counts what a run has put to the test.
type tested struct{ seats, berths, unseen, skipped int }

// agree holds a client that has been told everything to the room's state of the others.
func (w *weather) agree(c *client, count *tested) {
	me := c.link.member
	if len(c.People) != len(w.members) || c.Sight.Mismatches != 0 {
		w.t.Fatalf("tick %d: %s has %d of %d people, and %+v", w.tick, c.nick, len(c.People), len(w.members), c.Sight)
	}
	count.skipped += c.Sight.Skipped
	for _, m := range w.members {
		got, want, seen := c.Find(m.person.Who), &m.person, me.sight.Has(m.news.key)
		same := got != nil && got.Nick == want.Nick && got.Style == want.Style
		switch {
		case !same || m == me:
		case w.sights.stale && !seen: // the view has yet to hear who has this number now
		case !seen:
			same = !c.Sees(got) && got.Seat == 0 && got.Berth.Shaft == 0
			count.unseen++
		default:
			same = c.Sees(got) && sameWalk(&got.Walk, &want.Walk) && got.Seat == want.Seat && got.Berth == want.Berth &&
				(got.Gesture == wire.Dance) == (want.Gesture == wire.Dance)
			count.seats, count.berths = count.seats+min(int(want.Seat), 1), count.berths+min(int(want.Berth.Shaft), 1)
		}
		if !same {
			w.t.Fatalf("tick %d: %s has %+v, and the room %+v, in view: %t", w.tick, c.nick, got, *want, seen)
		}
	}
	var lines []string
	for _, line := range w.talk.public {
		lines = append(lines, line.Text)
	}
	if got := c.lines[max(len(c.lines)-Scrollback, 0):]; !slices.Equal(got, lines) {
		w.t.Fatalf("tick %d: %s has the chat %q, and the room %q", w.tick, c.nick, got, lines)
	}
}

// settled holds a client to all that must be true once nothing moves.
func (w *weather) settled(c *client) {
	if !c.told() || c.open != 0 || !c.Layout.Equal(w.layout) {
		w.t.Fatalf("%s is still owed news, has %d commands unanswered, or has another layout", c.nick, c.open)
	}
	me := c.link.member
	if !sameWalk(&c.Me.Walk, &me.person.Walk) || c.Me.Seat != me.person.Seat || c.Me.Berth != me.person.Berth {
		w.t.Fatalf("%s takes themselves for %+v, and the room for %+v", c.nick, c.Me.Person, me.person)
	}
	radius := max(int64(me.sight.watch.Radius), usualSight)
	for _, m := range w.members {
		apart, sees := pointOf(w.tileOf(m)).Apart(pointOf(w.tileOf(me))), c.Sees(c.Find(m.person.Who))
		if near, far := w.sights.whole || apart <= radius*radius, apart > (radius+sightMargin)*(radius+sightMargin); near && !sees || !near && far && sees {
			w.t.Fatalf("%s at %v, with a radius of %d, sees %s at %v: %t", c.nick, w.tileOf(me), radius, m.guest.Nick, w.tileOf(m), sees)
		}
	}
}

func simulate(t *testing.T, side int, seed uint64, count *tested) {
	w := newWeather(t, yard(side), seed)
	for i := range 12 {
		w.add(strconv.Itoa(i))
	}
	for w.stormy = true; w.tick < minute; {
		w.storm()
		w.run(1)
		if c := w.clients[int(w.tick)%len(w.clients)]; c.told() {
			w.agree(c, count)
		}
	}
	w.stormy = false
	w.turn()
	w.Wander(0)
	for _, c := range w.clients { // some stay hidden, and nobody keeps the room awake for a map
		c.Watch(wire.Watch{Hidden: w.oneIn(3), Radius: uint8(w.dice.IntN(40))})
	}
	w.run(3 * minute)
	w.turn()
	for _, c := range w.clients {
		w.settled(c)
		w.agree(c, count)
	}
	if logged, _ := w.saved.Net.Over(w.blueprint.Layout); w.Wake() != 0 || len(logged.Objects()) != len(w.layout.Objects()) {
		t.Errorf("the room still wakes at %d, or shows other objects than its log holds", w.Wake())
	}
}

// A failure names its seed, and -run picks that one again.
func TestThroughEveryFaultReplicasComeToAgreeWithTheRoom(t *testing.T) {
	for side, seeds := range map[int]int{20: *faultSeeds, 128: (*faultSeeds + 3) / 4} {
		var count tested
		ran := 0
		for seed := range uint64(seeds) {
			t.Run("side="+strconv.Itoa(side)+",seed="+strconv.FormatUint(seed, 10), func(t *testing.T) {
				simulate(t, side, seed, &count)
				ran++
			})
		}
		if ran == seeds && (min(count.seats, count.berths, count.skipped) == 0 || side > smallRoom && count.unseen == 0) {
			t.Errorf("with a side of %d, something was never put to the test: %+v", side, count)
		}
	}
}
