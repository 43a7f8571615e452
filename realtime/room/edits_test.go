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
	bo.expect(1, "The crate is in the way.")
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
	if batch.Changes[0].Edit.Object.ID == world.FirstPlaced || len(batch.OpenDoors) != 1 {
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
	if batch := r.commit(nil); len(batch.OpenDoors) != 1 || r.Wake() != 0 {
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
