package room

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func TestArrivalsSpreadOverEverySpawn(t *testing.T) {
	blueprint := hall()
	blueprint.Spawns = []world.Tile{at(1, 4), at(12, 7), at(12, 1)}
	r := newRig(t, blueprint)
	for i, spawn := range blueprint.Spawns {
		if got := r.join(strconv.Itoa(i)).tile(); got != spawn {
			t.Errorf("arrival %d is at %v, want %v", i, got, spawn)
		}
	}
}

func TestACrowdArrivesOnDistinctReachableTilesUntilTheRoomIsFull(t *testing.T) {
	blueprint := hall()
	plans.Furnish(blueprint.Layout, plans.Object(9, "crate", 1, 4)) // on the spawn itself
	r := newRig(t, blueprint)
	taken := map[world.Tile]bool{}
	for i := range blueprint.Capacity {
		tile := r.join(strconv.Itoa(i)).tile()
		if _, err := r.planner.To(&walk.Walk{From: at(12, 7)}, 0, walk.Goal{Tile: tile}); err != nil || taken[tile] {
			t.Fatalf("arrival %d is at %v: %v", i, tile, err)
		}
		taken[tile] = true
	}
	if _, err := r.Join(guest("late"), &wire.Hello{}, &discard{}); err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("got %v", err)
	}
}

func TestANickBelongsToOneIdentityWhoCanTakeOverTheirAvatar(t *testing.T) {
	r := newRig(t, hall())
	old, bo := r.join("Ada"), r.join("Bo")
	old.send(&wire.Use{Object: chair})
	r.wait(600)
	if _, err := r.Join(guest("ADA"), &wire.Hello{}, &discard{}); err == nil || !strings.Contains(err.Error(), "taken") {
		t.Errorf("a stranger got %v", err)
	}

	again := r.join("Ada")
	r.Leave(old.Member) // the old socket's end arrives late
	if r.People() != 2 || again.person.Seat != chair || len(heard[wire.Left](bo))+len(heard[wire.Entered](bo)) != 0 {
		t.Errorf("%d people, and Ada's seat is %d", r.People(), again.person.Seat)
	}
	if byes := heard[wire.Bye](old); len(byes) != 1 || byes[0].Parting != wire.PartReplaced || !old.closed {
		t.Errorf("the old window heard %v", byes)
	}
}

func TestSomeoneWhoReturnsGetsTheirPlaceOnlyIfTheyCouldWalkThere(t *testing.T) {
	blueprint := hall()
	blueprint.Layout = plans.Furnish(plans.Layout(".....", ".....", "#####", "..#..", "..#.."), plans.Object(door, "door", 0, 2))
	r := newRig(t, blueprint)
	if got := r.admit(guest("Ada"), wire.Hello{Back: true, At: at(4, 0)}).tile(); got != at(4, 0) {
		t.Errorf("behind a door: %v", got)
	}
	if got := r.admit(guest("Bo"), wire.Hello{Back: true, At: at(4, 4)}).tile(); got != at(1, 4) {
		t.Errorf("behind a wall: %v", got)
	}
}

func TestNewcomersSeeTheLatestChatAndHistoryIsNoted(t *testing.T) {
	r := newRig(t, hall())
	ada := r.join("Ada")
	for i := range Scrollback + 5 {
		ada.send(&wire.Say{Text: strconv.Itoa(i)})
		r.wait(10)
	}
	r.Leave(ada.Member)
	lines := heard[wire.Welcome](r.join("Bo"))[0].Lines
	if len(lines) != Scrollback || lines[0].Text != "5" || lines[0].Nick != "Ada" {
		t.Errorf("Bo sees %v", lines)
	}
	var kinds []NoteKind
	for _, note := range r.notes {
		kinds = append(kinds, note.Kind)
	}
	if want := []NoteKind{NoteJoin, NoteChat, NoteLeave, NoteJoin}; !slices.Equal(slices.Compact(kinds), want) {
		t.Errorf("noted %v", kinds)
	}
}

func FuzzNoFrameDisturbsAnotherMember(f *testing.F) {
	f.Add([]byte{})
	f.Add(wire.Encode(&wire.Hello{}))
	f.Add(wire.Encode(place(1, "engine", 6, 4), &wire.Rotate{Object: world.FirstPlaced}, &wire.Use{Object: door}, &wire.Steer{Dir: 3}))
	f.Add(wire.Encode(&wire.Walk{Tick: 1 << 62, To: world.Tile{X: 255, Y: 255, Floor: 255}}, &wire.Emote{Gesture: wire.Dance}))
	f.Fuzz(func(t *testing.T, frame []byte) {
		r := newRig(t, hall())
		ada, bo := r.join("Ada"), r.join("Bo")
		r.Handle(ada.Member, frame)
		r.wait(600)
		if _, waiting := r.NextBatch(); waiting {
			r.Committed(nil)
		}
		bo.send(&wire.Say{Req: 1, Text: "fine"})
		bo.expect(1, "done")
		if ada.closed != (len(heard[wire.Bye](ada)) == 1) {
			t.Error("a connection was closed without a reason")
		}
	})
}
