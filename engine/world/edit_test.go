package world_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

const placed = world.FirstPlaced

func TestPlacingSaysWhyAThingDoesNotFit(t *testing.T) {
	for _, c := range []struct {
		kind   string
		x, y   int
		reason string
	}{
		{"crate", 3, 1, ""},
		{"rug", 1, 3, ""},
		{"crate", 2, 1, "The chair is in the way."},
		{"rug", 2, 1, "The rug is in the way."},
		{"crate", 0, 0, "The wall is in the way."},
		{"wall", 0, 0, "The wall is in the way."},
		{"rug", 0, 0, "The wall is in the way."},
		{"window", 5, 2, "The door is in the way."},
		{"crate", 4, 4, "The engine is in the way."},
		{"crate", 6, 5, "There is no floor there."},
		{"crate", -1, 300, "There is no floor there."},
		{"engine", 5, 3, "The floor is not level there."},
	} {
		var reason string
		if _, err := plans.Workshop().Placing(plans.Object(placed, c.kind, c.x, c.y)); err != nil {
			reason = err.Error()
		}
		if reason != c.reason {
			t.Errorf("%s at %d,%d: %q, want %q", c.kind, c.x, c.y, reason, c.reason)
		}
	}
}

func TestPlanWallsAndPlacedWallsBehaveAlike(t *testing.T) {
	at := world.Tile{X: 1}
	for name, l := range map[string]*world.Layout{
		"plan":   plans.Layout(".#."),
		"placed": plans.Furnish(plans.Layout("..."), plans.Object(placed, "wall", 1, 0)),
	} {
		if l.Traits(at) != world.Blocks|world.Opaque|world.InWall {
			t.Errorf("a %s wall has traits %b", name, l.Traits(at))
		}
		withDoor := plans.Furnish(l.Clone(), plans.Object(placed+1, "door", 1, 0))
		if got := withDoor.Objects(); len(got) != 1 || got[0].Kind.String() != "door" {
			t.Errorf("a door in a %s wall left %v", name, got)
		}
		removal, err := l.Removing(l.Cell(at).Thing)
		if err != nil || l.Do(removal) != nil || !l.Equal(plans.Layout("...")) {
			t.Errorf("a %s wall was not removed: %v", name, err)
		}
	}
}

func TestALongThingTurnsOnlyWhereThereIsSpace(t *testing.T) {
	l := plans.Furnish(plans.Open(4, 4), plans.Object(1, "engine", 0, 0), plans.Object(2, "crate", 0, 3))
	if _, err := l.Rotating(1); err == nil {
		t.Error("the engine turned into the crate")
	}
	removal, _ := l.Removing(2)
	removed := l.Do(removal)
	if turn, err := l.Rotating(1); removed != nil || err != nil || l.Do(turn) != nil {
		t.Fatal("the engine did not turn once the crate was gone")
	}
	if l.Cell(world.Tile{X: 3}).Thing != 0 || l.Cell(world.Tile{X: 1, Y: 3}).Thing != 1 {
		t.Error("the footprint did not turn with it")
	}
}

func TestARoomHoldsALimitedNumberOfThings(t *testing.T) {
	l := plans.Open(101, 100)
	for i := range world.MaxObjects {
		plans.Furnish(l, plans.Object(placed+world.ID(i), "crate", i%100, i/100))
	}
	if err := l.Fits(plans.Object(1, "crate", 100, 0)); err != world.ErrCrowded { //nolint:errorlint // a constant
		t.Errorf("got %v", err)
	}
}

func TestTheNetEffectOfEditsGivesTheLiveLayout(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		base := plans.Either(t)
		live := base()
		var net world.Net
		for i := range rapid.IntRange(0, 150).Draw(t, "edits") {
			for _, edit := range plans.Edit(t, live, i) {
				net.Add(edit)
			}
		}
		if replayed, misfits := net.Over(base()); !replayed.Equal(live) || len(misfits) > 0 {
			t.Fatalf("replayed %v with misfits %v, want %v", replayed.Objects(), misfits, live.Objects())
		}
	})
}

func TestTheInverseOfEachStepRestoresTheLayoutExactly(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		live := plans.Either(t)()
		var before []*world.Layout
		var steps [][]world.Edit
		for i := range 60 {
			before, steps = append(before, live.Clone()), append(steps, plans.Edit(t, live, i))
		}
		for i, step := range slices.Backward(steps) {
			if err := live.Do(world.Inverse(step)); err != nil || !live.Equal(before[i]) {
				t.Fatalf("undoing %+v: %v", step, err)
			}
		}
	})
}

func TestADiffTurnsAnyLayoutIntoAnyOther(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		from := plans.Either(t)()
		for i := range 30 {
			plans.Edit(t, from, i)
		}
		to := from.Clone()
		for i := range 30 {
			plans.Edit(t, from, 100+i)
			plans.Edit(t, to, 200+i)
		}
		if err := from.Do(world.Diff(from, to)); err != nil || !from.Equal(to) || len(world.Diff(from, to)) > 0 {
			t.Fatalf("%v: %v, want %v", err, from.Objects(), to.Objects())
		}
	})
}

func TestWaysUpNeedTheFloorsAboveThem(t *testing.T) {
	for reason, o := range map[string]world.Object{
		"There is no floor above this one for it to lead to.": plans.On(2, 0, plans.Object(placed, "stairs", 7, 3)),
		"The stairs are in the way.":                          plans.On(1, 0, plans.Object(placed, "rug", 0, 3)),
		"The stairs are in the way on a floor above.":         plans.Object(placed, "lift", 2, 3),
		"The lift is in the way.":                             plans.On(2, 0, plans.Object(placed, "crate", 6, 1)),
	} {
		if err := plans.Tower().Fits(o); err == nil || err.Error() != reason {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestADragLaysALineOrARectangleAndSkipsWhatIsTaken(t *testing.T) {
	for kind, want := range map[string]int{"wall": 4, "rug": 15, "engine": 1} {
		l := plans.Furnish(plans.Open(9, 9), plans.Object(1, "crate", 5, 0))
		if edits, err := l.Laying(plans.Object(placed, kind, 1, 0), world.Tile{X: 5, Y: 2}); len(edits) != want || l.Do(edits) != nil {
			t.Errorf("%s: %d edits, %v", kind, len(edits), err)
		}
	}
	if _, err := plans.Open(20, 20).Laying(plans.Object(placed, "rug", 0, 0), world.Tile{X: 19, Y: 19}); err == nil {
		t.Error("a drag of 400 tiles was accepted")
	}
}

func TestAChangedRoomFileShowsAndReportsWhatNoLongerFits(t *testing.T) {
	var net world.Net
	net.Add(world.Edit{Op: world.Place, Object: plans.Object(placed, "crate", 0, 0)})
	net.Add(world.Edit{Op: world.Place, Object: plans.Object(placed+1, "lamp", 1, 0)})
	net.Add(world.Edit{Op: world.Remove, Object: plans.Object(9, "sofa", 2, 0)})
	changed := plans.Furnish(plans.Layout("#.."), plans.Object(5, "plant", 2, 0))

	got, misfits := net.Over(changed)
	if want := plans.Furnish(changed.Clone(), plans.Object(placed+1, "lamp", 1, 0)); !got.Equal(want) {
		t.Errorf("got %v", got.Objects())
	}
	if len(misfits) != 1 || misfits[0].Edit.Object.ID != placed {
		t.Errorf("misfits: %v", misfits)
	}
	if restored, _ := net.Over(plans.Layout("...")); len(restored.Objects()) != 2 {
		t.Error("the crate did not come back with its space")
	}
}

func TestChatLinesAreTidiedAndBounded(t *testing.T) {
	full := strings.Repeat("😀", world.MaxChatText)
	for typed, want := range map[string]string{"\ta\r\nb\n": "a  b", "\x1b[31m\u202eab": "[31mab", full: full, "👩‍🚀": "👩‍🚀"} {
		if got, err := world.ChatLine(typed); got != want || err != nil {
			t.Errorf("%q became %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", " \t", "\x00", full + "!"} {
		if _, err := world.ChatLine(typed); err == nil {
			t.Errorf("%q was accepted", typed)
		}
	}
}
