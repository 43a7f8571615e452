package world_test

import (
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func TestWallsAndShutDoorsStopSightAndWindowsDoNot(t *testing.T) {
	l := plans.Furnish(plans.Layout(".#.", ".#.", ".#.", "..."),
		plans.Object(1, "door", 1, 1), plans.Object(2, "window", 1, 2), plans.Object(3, "crate", 1, 3))
	across := func(y int) bool { return l.Sees(0, world.Tile{Y: y}.Centre(), world.Tile{X: 2, Y: y}.Centre()) }
	if got := [4]bool{across(0), across(1), across(2), across(3)}; got != [4]bool{false, false, true, true} {
		t.Errorf("through wall, door, window and crate: %v", got)
	}
	if l.SetOpen(1, true); !across(1) {
		t.Error("an open door stops sight")
	}
}

func TestSightDoesNotSlipBetweenDiagonalWalls(t *testing.T) {
	from, to := world.Tile{}.Centre(), world.Tile{X: 1, Y: 1}.Centre()
	if plans.Layout(".#", "#.").Sees(0, from, to) || !plans.Layout(".#", "..").Sees(0, from, to) {
		t.Error("a corner should be shut by two walls, and not by one")
	}
}

func TestSightIsMutual(t *testing.T) {
	l := plans.Workshop()
	spot := rapid.Custom(func(t *rapid.T) world.Spot {
		const quarter = world.SpotsPerTile / 4
		return world.Spot{X: rapid.IntRange(0, 4*l.Width-1).Draw(t, "x")*quarter + quarter/2, Y: rapid.IntRange(0, 4*l.Depth-1).Draw(t, "y")*quarter + quarter/2}
	})
	plans.Check(t, func(t *rapid.T) {
		if a, b := spot.Draw(t, "a"), spot.Draw(t, "b"); l.Sees(0, a, b) != l.Sees(0, b, a) {
			t.Fatal("only one sees the other")
		}
	})
}
