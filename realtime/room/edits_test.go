package room

import (
	"errors"
	"testing"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func TestAnEditIsShownOnlyOnceCommitted(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.send(place(1, "crate", 6, 6))
	batch, _ := r.NextBatch()
	newcomer := r.join("Cy")
	ada.expect(1, "")
	if len(heard[wire.Edited](bo)) != 0 || len(heard[wire.Welcome](newcomer)[0].Layout.Objects()) != 2 {
		t.Error("the crate was shown before it was on disk")
	}
	r.Committed(nil)
	ada.expect(1, "done")
	change := batch.Changes[0]
	if shown := heard[wire.Edited](newcomer); len(shown) != 1 || shown[0].Edit != change.Edit || change.Edit.Object.ID != world.FirstPlaced || change.Actor != "actor-Ada" {
		t.Errorf("logged %+v and showed %+v", change, shown)
	}
}

func TestOfTwoEditsToOneSpotTheSecondIsTold(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.send(place(1, "crate", 6, 6))
	bo.send(place(1, "lamp", 6, 6))
	r.commit(nil)
	ada.expect(1, "done")
	bo.expect(1, "Ada got there first. The crate is in the way.")
}

func TestOfTwoChangesToOneThingTheSecondIsToldUnlessItsAuthorSawTheFirst(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	recolour := func(req wire.Req, seen wire.Seen, colour world.Colour) wire.Message {
		return &wire.Alter{Req: req, Seen: seen, Aspects: world.AspectColour, Wish: world.Object{ID: chair, Colour: colour}}
	}
	paint := func(req wire.Req, seen wire.Seen, tint world.Colour) wire.Message {
		return &wire.Paint{Req: req, Seen: seen, From: at(8, 5), To: at(8, 6), Brush: world.Brush{Tint: tint}}
	}
	ada.send(recolour(1, 1, 3), paint(2, 1, 3))
	bo.send(recolour(1, 1, 4), paint(2, 1, 4))
	r.commit(nil)
	bo.expect(1, "Ada got there first.")
	bo.expect(2, "Ada got there first.")
	if o, _ := r.layout.Object(chair); o.Colour != 3 || r.layout.Cell(o.At).Tint != 3 {
		t.Errorf("the chair is %+v", o)
	}
	bo.send(recolour(3, 4, 4), paint(4, 4, 4))
	r.commit(nil)
	bo.expect(3, "done")
	bo.expect(4, "done")
}

func TestADragCountsAsOneCommandAndOneStep(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.send(&wire.Lay{Req: 1, Object: plans.Object(0, "rug", 5, 1), To: at(12, 7)})
	if changes := r.commit(nil).Changes; len(changes) != 56 || changes[0].Author != changes[55].Author {
		t.Fatalf("%d changes", len(changes))
	}
	bo.send(&wire.Remove{Object: world.FirstPlaced + 3})
	ada.send(&wire.Undo{Req: 2})
	r.commit(nil)
	ada.expect(2, "done")
	if !r.layout.Equal(hall().Layout) {
		t.Errorf("%v is left", r.layout.Objects())
	}
}

func TestWhoeverLosesTheirFloorIsSetDownNearby(t *testing.T) {
	r := newRig(t, hall())
	ada := r.join("Ada")
	ada.send(&wire.Paint{From: at(1, 4), To: at(2, 5), Brush: world.Brush{Stroke: world.Erasing}})
	r.commit(nil)
	if here := ada.tile(); !r.layout.Walkable(here) || here.X > 3 {
		t.Errorf("Ada is at %v", here)
	}
	if here := r.join("Bo").tile(); !r.layout.Walkable(here) {
		t.Errorf("Bo arrived at %v", here)
	}
}

func TestAFailingStoreDiscardsEditsWhileTheRestGoesOn(t *testing.T) {
	r := newRig(t, hall())
	ada := r.join("Ada")
	ada.send(place(1, "crate", 6, 6))
	r.NextBatch()
	ada.send(&wire.Rotate{Req: 2, Object: world.FirstPlaced}, &wire.Say{Req: 3, Text: "still here"}, &wire.Use{Req: 4, Object: door})
	r.wait(600)
	r.Committed(errors.New("disk full"))
	ada.expect(1, "The server cannot save")
	ada.expect(2, "The server cannot save")
	ada.expect(3, "done")
	ada.expect(4, "done")

	ada.send(place(5, "lamp", 6, 6))
	batch := r.commit(nil)
	ada.expect(5, "done")
	if batch.Changes[0].Edit.Object.ID == world.FirstPlaced || len(batch.State.OpenDoors) != 1 {
		t.Errorf("after recovery the id should be new and the door saved: %+v", batch)
	}
}

func TestBadEditsAreRefused(t *testing.T) {
	r := newRig(t, hall())
	reader := guest("Bo")
	reader.MayBuild = false
	ada, bo := r.join("Ada"), r.admit(reader, wire.Hello{})
	bo.send(place(1, "crate", 6, 6), &wire.Rotate{Req: 2, Object: chair}, &wire.Remove{Req: 3, Object: chair})
	for req := range wire.Req(3) {
		bo.expect(req+1, "Building here needs the builder key.")
	}
	spot := at(6, 6)
	for i, c := range []struct {
		object world.Object
		reason string
	}{
		{world.Object{Kind: 999, At: spot}, "There is no such kind"},
		{world.Object{Rot: 4, At: spot}, "A rotation is"},
		{world.Object{Colour: 200, At: spot}, "There is no such colour"},
		{world.Object{Text: "x", At: spot}, "Only a sign"},
		{world.Object{At: world.Tile{X: 6, Y: 6, Floor: 200}}, "There is no floor"},
	} {
		ada.send(&wire.Place{Req: wire.Req(i + 1), Object: c.object})
		ada.expect(wire.Req(i+1), c.reason)
	}
	ada.send(&wire.Remove{Req: 8, Object: 0}, &wire.Remove{Req: 9, Object: 1<<32 - 1})
	ada.expect(8, "That is no longer there.")
	ada.expect(9, "That is no longer there.")
	if _, waiting := r.NextBatch(); waiting {
		t.Error("a refused edit was queued")
	}
}

func TestDoorPositionsAreSentAgainAfterAFailure(t *testing.T) {
	r := newRig(t, hall())
	r.join("Ada").send(&wire.Use{Object: door})
	r.wait(600)
	r.commit(errors.New("disk full"))
	if _, hasty := r.NextBatch(); hasty {
		t.Error("it tried again without a pause")
	}
	r.Advance(r.Wake())
	if batch := r.commit(nil); len(batch.State.OpenDoors) != 1 || r.Wake() != 0 {
		t.Errorf("sent %+v, and wakes at %d", batch, r.Wake())
	}
}

func TestAMisfitComesBackLiveAsItWouldAtTheNextLoad(t *testing.T) {
	var net world.Net
	net.Add(world.Edit{Op: world.Place, Object: plans.Object(world.FirstPlaced, "crate", 8, 6)}) // where the file now has a chair
	r := &rig{t: t}
	r.Room, _ = New(Config{Blueprint: hall(), Saved: Saved{Net: net.Clone()}, Note: func(Note) {}})
	ada := r.join("Ada")
	for _, id := range []world.ID{chair, world.FirstPlaced} {
		ada.send(&wire.Remove{Object: id})
		for _, change := range r.commit(nil).Changes {
			net.Add(change.Edit)
		}
		if replayed, _ := net.Over(hall().Layout); !replayed.Equal(r.layout) {
			t.Errorf("live: %v, replayed: %v", r.layout.Objects(), replayed.Objects())
		}
	}
}
