package props

import (
	"errors"
	"slices"
	"testing"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func refused(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAGlassPushedOffATableShattersAndComesHome(t *testing.T) {
	h := NewHost(house(object(1, "glass", tile(5, 5, 0), 0)), 1)
	home, _ := h.Body(1)
	h.stand(7, tile(5, 4, 0))
	must(t, h.Take(7, 1))
	must(t, h.Drop(7))
	if b, _ := h.Body(1); b.State != Resting || tileAt(b.At, 0) != tile(6, 4, 0) || b.At.Z != fix.Ratio(68, 100) || b.Fill != FullGlass {
		t.Fatalf("it is not standing on the table: %+v", b)
	}
	must(t, h.Kick(7, 1))
	if b := h.until(t, 1, Shattered); b.At.Z != 0 {
		t.Errorf("it broke at %v", b.At)
	}
	refused(t, h.Take(7, 1), errBroken)
	if b := h.until(t, 1, Resting); b.At != home.At || b.Fill != FullGlass || b.Tilt != 0 {
		t.Errorf("it comes back as %+v", b)
	}
}

func TestAGlassUnderfootTipsAndSpills(t *testing.T) {
	h := NewHost(furnish(plans.Open(12, 12), object(1, "glass", tile(5, 5, 0), 0)), 1)
	h.Walking(7, stroll(tile(3, 5, 0), 1, east, east), 0)
	h.wait(300)
	if b, _ := h.Body(1); b.State != Resting || b.Tilt != fix.QuarterTurn || b.Fill != 0 || b.At.X < fix.Int(6) {
		t.Errorf("it is %+v", b)
	}
}

func TestThrownThingsLandWhereTheyAreAimed(t *testing.T) {
	for _, kind := range []string{"lantern", "balloon", "duck", "spanner"} {
		for _, from := range []world.Tile{tile(5, 4, 0), tile(2, 3, 0), tile(12, 2, 0), tile(8, 3, 1)} {
			h := NewHost(house(object(1, kind, from, 0)), 1)
			h.stand(7, from)
			must(t, h.Take(7, 1))
			must(t, h.Throw(7, tile(6, 4, 0)))
			if b := h.until(t, 1, Resting); from.Floor == 0 && (tileAt(b.At, 0) != tile(6, 4, 0) || b.At.Z != fix.Ratio(68, 100)) {
				t.Errorf("the %s from %v misses the table, and lies at %v", kind, from, b.At)
			} else if b.At.Z >= fix.One {
				t.Errorf("the %s has not left the gallery", kind)
			}
		}
	}
}

func TestOnlyAWalkThatMeetsABallWakesTheRoom(t *testing.T) {
	h := NewHost(furnish(plans.Open(30, 9), object(1, "ball", tile(5, 4, 0), 0), object(2, "duck", tile(5, 3, 0), 0)), 1)
	along := slices.Repeat([]walk.Dir{east}, 20)
	h.Walking(7, stroll(tile(1, 3, 0), 1, along...), 0)
	h.Walking(8, stroll(tile(1, 4, 0), 1, along...), 1)
	if h.Wake() != 0 {
		t.Errorf("passing by, or fetching it, wakes the room at %d", h.Wake())
	}
	h.Walking(9, stroll(tile(1, 4, 0), 1, along...), 0)
	due := h.Wake()
	if h.Advance(due - 1); h.now.awake() {
		t.Error("the kick came early")
	}
	h.Advance(due)
	if news, _ := h.News(); len(news.Bodies) != 1 || news.Bodies[0].Deed != Kicked || news.Bodies[0].Velocity.X <= pace {
		t.Errorf("at tick %d the news is %+v", due, news)
	}
	if h.wait(600); h.Wake() != 0 || h.now.awake() {
		t.Error("the room does not go back to sleep")
	}
}

func TestABallCanBeDribbled(t *testing.T) {
	for seed := range fix.Rand(20) {
		h := NewHost(furnish(plans.Open(40, 9), object(1, "ball", tile(2, 4, 0), 0)), 1)
		h.rand = seed
		h.Walking(7, stroll(tile(1, 4, 0), 1, slices.Repeat([]walk.Dir{east}, 25)...), 0)
		h.wait(900)
		if b, _ := h.Body(1); b.At.X < fix.Int(26) {
			t.Errorf("with seed %d the ball is lost at %v", seed, b.At)
		}
	}
}

func TestDeedsAreRefusedInPlainWords(t *testing.T) {
	h := NewHost(house(object(1, "duck", tile(2, 3, 0), 0), object(2, "ball", tile(2, 3, 1), 0)), 1)
	refused(t, h.Take(7, 1), errAbsent)
	h.stand(7, tile(2, 4, 0))
	h.stand(8, tile(4, 3, 0))
	refused(t, h.Take(8, 1), ErrOutOfReach)
	refused(t, h.Kick(7, 2), ErrOutOfReach)
	refused(t, h.Kick(7, 99), world.ErrGone)
	refused(t, h.Drop(7), errEmptyHands)
	must(t, h.Take(7, 1))
	refused(t, h.Take(7, 2), errHandsFull)
	refused(t, h.Take(8, 1), errHeld)
	refused(t, h.Recall(1), errHeld)
	refused(t, h.Sip(7), errNoDrink)
	if h.Throw(7, tile(-1, 1<<20, 9)) == nil {
		t.Error("a throw out of the room is allowed")
	}
	_, err := h.Serve(8, barID)
	refused(t, err, ErrOutOfReach)
	_, err = h.Serve(8, tableID)
	refused(t, err, errNoBar)
	if h.Gone(7) != (Drink{}) || h.now.find(1).State != Resting {
		t.Error("the duck left the room")
	}
}

func TestADrinkIsSippedCarriedOnAndGoneOnceShattered(t *testing.T) {
	h := NewHost(house(), 1)
	h.stand(7, tile(12, 3, 0))
	drink, err := h.Serve(7, barID)
	if err != nil || drink.Name() == "" {
		t.Fatal(drink, err)
	}
	_, err = h.Serve(7, barID)
	refused(t, err, errStillFull)
	must(t, h.Sip(7))

	carried := h.Gone(7)
	if carried != (Drink{drink.Colour, FullGlass - 1}) || h.now.count != 0 {
		t.Fatalf("%+v is carried off, and %d stay", carried, h.now.count)
	}
	h.stand(3, tile(8, 4, 0))
	must(t, h.Give(3, carried))
	for range FullGlass - 1 {
		must(t, h.Sip(3))
	}
	refused(t, h.Sip(3), errEmptyGlass)
	b, _ := h.HeldBy(3)
	must(t, h.Throw(3, tile(11, 4, 0)))
	h.until(t, b.ID, Shattered)
	if h.wait(ShardTicks); h.now.count != 0 {
		t.Error("the shards stay")
	}
}

func TestTheBarClearsItsOldestLooseGlass(t *testing.T) {
	h := NewHost(house(), 1)
	serve := func(who uint16) error {
		h.stand(who, tile(12, 3, 0))
		_, err := h.Serve(who, barID)
		return err
	}
	for who := range uint16(MaxDrinks) {
		must(t, serve(who))
	}
	refused(t, serve(100), errNoGlasses)
	must(t, h.Drop(9))
	must(t, h.Drop(5))
	must(t, serve(100))
	if h.now.count != MaxDrinks || h.now.find(FirstDrink+5) != nil || h.now.find(FirstDrink+9) == nil {
		t.Error("the wrong glass was cleared")
	}
}

func TestPropsFollowEdits(t *testing.T) {
	l := furnish(plans.Open(9, 9), object(1, "duck", tile(1, 1, 0), 0))
	h := NewHost(l, 1)
	edit := func(edits []world.Edit, err error) Body {
		t.Helper()
		must(t, err)
		must(t, l.Do(edits))
		h.Edited()
		h.wait(200)
		b, _ := h.Body(1)
		return b
	}
	spot := tile(5, 5, 0)
	h.now.find(1).At = middle(l, spot)
	if b := edit(l.Changing(world.Object{ID: 1, Colour: 3}, world.AspectColour, 0)); b.Colour != 3 || b.At != middle(l, spot) {
		t.Errorf("recoloured, it is %+v", b)
	}
	if b := edit(l.Placing(object(2, "crate", spot, 0))); b.At.Z != fix.Ratio(80, 100) {
		t.Errorf("under a crate, it is %+v", b)
	}
	if b := edit(l.Removing(2)); b.At.Z != 0 {
		t.Errorf("without the crate, it is %+v", b)
	}
	if b := edit(l.Placing(object(3, "wall", spot, 0))); tileAt(b.At, 0) != spot.Add(1, 0) {
		t.Errorf("walled in, it is %+v", b)
	}
	if b := edit([]world.Edit{{Op: world.Paint, Object: world.Object{At: spot.Add(1, 0)}, WasGround: l.Ground(spot.Add(1, 0))}}, nil); b.At != middle(l, tile(1, 1, 0)) {
		t.Errorf("with no floor, it is %+v", b)
	}
	if b := edit(l.Changing(world.Object{ID: 1, At: tile(2, 7, 0)}, world.AspectPlace, 0)); b.At != middle(l, tile(2, 7, 0)) {
		t.Errorf("rehoused, it is %+v", b)
	}
	if b := edit(l.Removing(1)); b.ID != 0 {
		t.Errorf("with no home, it is %+v", b)
	}
}

func TestTheOutcomeDoesNotDependOnHowOftenTheHostAdvances(t *testing.T) {
	often, seldom := newParty(5, 20), newParty(5, 20)
	for round := range 400 {
		often.act()
		seldom.act()
		seldom.wait(walk.Tick(round % 90))
		for range round % 90 {
			often.wait(1)
		}
		if !slices.Equal(often.now.bodies(), seldom.now.bodies()) {
			t.Fatalf("they differ in round %d", round)
		}
	}
}
