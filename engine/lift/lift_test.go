package lift

import (
	"testing"

	"maschinenraum/engine/walk"
)

func TestALiftMovesOnlyWithItsDoorsShut(t *testing.T) {
	trip := Trip{From: 3, To: 1, Shut: 100}
	for tick := range trip.Over() + 10 {
		for floor := range 4 {
			if trip.Doors(tick, floor) > 0 && trip.Height(tick) != floor*Whole {
				t.Fatalf("at tick %d the doors of floor %d are open, and the cabin is at %d", tick, floor, trip.Height(tick))
			}
		}
	}
	if trip.Doors(100, 3) != Whole || trip.Doors(trip.Over(), 1) != Whole {
		t.Error("the doors are not open at both ends")
	}
}

func TestAPaternosterNeverStopsOrJumpsAndIsLevelWhenPassing(t *testing.T) {
	for _, chain := range []Chain{{0, 2}, {1, 3}, {0, 8}} {
		for cabin := range chain.Cabins() {
			for tick := walk.Tick(1); tick <= chain.Lap(); tick++ {
				x0, z0 := chain.At(cabin, tick-1)
				x, z := chain.At(cabin, tick)
				if moved := max(x-x0, x0-x) + max(z-z0, z0-z); moved == 0 || moved > Whole/50 {
					t.Fatalf("%v: cabin %d moved by %d at tick %d", chain, cabin, moved, tick)
				}
				side, floor, level := chain.Stop(cabin, tick)
				if off := z - floor*Whole; level && Passing(tick) && (max(off, -off) > Whole/7 || x != side*Whole || chain.Cabin(side, floor, tick) != cabin) {
					t.Fatalf("%v: cabin %d is at %d, %d and said to pass side %d of floor %d", chain, cabin, x, z, side, floor)
				}
			}
		}
	}
}

func TestTheNextPassingIsTheFirstTickOfOne(t *testing.T) {
	for tick := range walk.Tick(2 * StationTicks) {
		if next := NextPassing(tick); next <= tick || !Passing(next) || Passing(next-1) {
			t.Fatalf("after %d comes %d", tick, next)
		}
	}
}
