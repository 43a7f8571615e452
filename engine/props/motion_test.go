package props

import (
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func TestABallGoesDownAFlightAndEndsOnTheLowerFloor(t *testing.T) {
	for _, speed := range []fix.Num{2 * fix.One, 5 * fix.One, 8 * fix.One} {
		h := NewHost(house(object(1, "ball", tile(9, 1, 1), 0)), 1)
		h.now.find(1).launch(fix.Vec{X: -speed})
		b := h.until(t, 1, Resting)
		if at, _ := h.TileOf(1); at.Floor != 0 || b.At.Z != 0 {
			t.Errorf("at speed %d it ends on %v at height %d", speed, at, b.At.Z)
		}
	}
}

func TestABallKickedUpTheStairsComesBackOrGetsToTheTop(t *testing.T) {
	reachedTop := false
	for speed := fix.One; speed <= topSpeed; speed += fix.One / 8 {
		h := NewHost(house(object(1, "ball", tile(2, 1, 0), 0)), 1)
		h.now.find(1).launch(fix.Vec{X: speed})
		b := h.until(t, 1, Resting)
		if b.At.Z != 0 && b.At.Z != storey {
			t.Errorf("at speed %d it sleeps on the stairs, at %v", speed, b.At)
		}
		reachedTop = reachedTop || b.At.Z == storey
	}
	if !reachedTop {
		t.Error("no kick is hard enough")
	}
}

func TestABallRestsAgainstWhatBarsTheStairs(t *testing.T) {
	h := NewHost(house(object(1, "ball", tile(9, 1, 1), 0), object(2, "pillar", tile(2, 1, 0), 0)), 1)
	h.now.find(1).launch(fix.Vec{X: -2 * fix.One})
	h.until(t, 1, Resting)
	if at, _ := h.TileOf(1); at != tile(3, 1, 0) || h.now.tick >= longestRun {
		t.Errorf("it stops on %v at tick %d", at, h.now.tick)
	}
}

func TestABallFallsFromTheGalleryAndReturnsFromAHole(t *testing.T) {
	h := NewHost(house(object(1, "ball", tile(8, 3, 1), 0), object(2, "ball", tile(7, 7, 0), 0)), 1)
	home := *h.now.find(2)
	h.now.find(1).launch(fix.Vec{Y: 2 * fix.One})
	h.now.find(2).launch(fix.Vec{Y: 2 * fix.One})
	if h.wait(45); h.now.find(2).At.Z >= 0 {
		t.Error("the second ball has not fallen in")
	}
	if b := h.until(t, 2, Resting); b != home {
		t.Errorf("the lost ball is %+v", b)
	}
	if b := h.until(t, 1, Resting); b.At.Z >= fix.One {
		t.Errorf("the first ball ends at %v", b.At)
	}
}

func TestWhatStopsARollingBall(t *testing.T) {
	for kind, stops := range map[string]bool{"table": true, "sofa": true, "door": true, "doorway": true, "window": true, "ledge": true, "open": false, "portal": false, "rug": false} {
		l := furnish(plans.Layout("#.........#"), object(1, "ball", tile(2, 0, 0), 0))
		switch kind {
		case "ledge":
			l.SetMark(tile(4, 0, 0), '1')
		case "open":
			furnish(l, object(2, "door", tile(4, 0, 0), 0)).SetOpen(2, true)
		default:
			furnish(l, object(2, kind, tile(4, 0, 0), 0))
		}
		h := NewHost(l, 1)
		h.now.find(1).launch(fix.Vec{X: 6 * fix.One})
		if b := h.until(t, 1, Resting); stops != (b.At.X < fix.Int(3)) {
			t.Errorf("%s: the ball ends at %v", kind, b.At)
		}
	}
}

func TestABallPassesItsSpeedToAnother(t *testing.T) {
	h := NewHost(furnish(plans.Open(20, 1), object(1, "ball", tile(1, 0, 0), 0), object(2, "ball", tile(3, 0, 0), 0)), 1)
	h.now.find(1).launch(fix.Vec{X: 6 * fix.One})
	if first, second := h.until(t, 1, Resting), h.until(t, 2, Resting); first.At.X > fix.Int(4) || second.At.X < fix.Int(6) {
		t.Errorf("they end at %v and %v", first.At, second.At)
	}
}

func TestNothingTunnelsThroughAWallOrADiagonal(t *testing.T) {
	// The walls of the diamond meet only at their corners.
	l := plans.Layout(".........", "....#....", "...#.#...", "..#...#..", ".#.....#.", "..#...#..", "...#.#...", "....#....", ".........")
	furnish(l, object(1, "ball", tile(4, 4, 0), 0), object(2, "duck", tile(3, 4, 0), 0), object(3, "glass", tile(4, 3, 0), 0))
	for turn := range 256 {
		h := NewHost(l, 1)
		for tick := range 120 {
			for i := range h.now.bodies() {
				b := &h.now.slots[i]
				if tick%30 == 0 {
					b.launch(fix.Vec{X: 3 * topSpeed, Z: fix.Int(turn % 3 * 8)}.Turned(fix.Angle(turn * 256)))
				}
				if at := tileAt(b.At, 0); max(at.X-4, 4-at.X)+max(at.Y-4, 4-at.Y) > 2 {
					t.Fatalf("heading %d: the %s is on %v", turn, b.Kind, at)
				}
			}
			h.wait(1)
		}
	}
}

func TestEverythingFallsAsleepInAFreePlace(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		p := newParty(rapid.Uint64().Draw(t, "seed"), world.MaxLoose)
		for range 60 {
			p.act()
		}
		for i := range p.now.bodies() {
			if b := &p.now.slots[i]; b.free() {
				b.launch(fix.Vec{X: fix.Num(p.dice.Below(int(topSpeed))), Z: fix.Num(p.dice.Below(int(topSpeed)))}.Turned(p.dice.Spread(fix.HalfTurn)))
			}
		}
		p.wait(longestRun + mendTicks + 5*walk.TicksPerSecond)
		if p.now.awake() || p.Wake() != 0 {
			t.Fatal("the room is still awake")
		}
		for _, b := range p.now.bodies() {
			if c := b.column(p.layout); b.free() && c.top != b.At.Z {
				t.Fatalf("%+v sleeps where the ground is at %d", b, c.top)
			}
		}
	})
}
