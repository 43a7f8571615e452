package room

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func TestUndoAndRedoRestoreEachLayoutExactlyAndReplayAgrees(t *testing.T) {
	plans.Check(t, func(rt *rapid.T) {
		r := newRig(t, &world.Blueprint{Capacity: 1, Spawns: []world.Tile{at(6, 3)}, Layout: plans.Workshop()})
		ada := r.join("Ada")
		var net world.Net
		do := func(command wire.Message) *world.Layout {
			r.wait(60)
			ada.send(command)
			for _, change := range r.commit(nil).Changes {
				net.Add(change.Edit)
			}
			if replayed, misfits := net.Over(plans.Workshop()); !replayed.Equal(r.layout) || len(misfits) > 0 {
				rt.Fatalf("after %+v, replay gives %v and the room has %v", command, replayed.Objects(), r.layout.Objects())
			}
			return r.layout.Clone()
		}

		layouts := []*world.Layout{r.layout.Clone()}
		for i := range 30 {
			if edits := plans.Edit(rt, r.layout.Clone(), 100+i); len(edits) > 0 {
				e := edits[len(edits)-1]
				brush := world.Brush{Stroke: world.Erasing}
				if e.Ground.Present && e.Ground.Height != e.WasGround.Height {
					brush = world.Brush{Stroke: world.Levelling, Height: e.Ground.Height}
				} else if e.Ground.Present {
					brush = world.Brush{Tint: e.Ground.Tint}
				}
				commands := [...]wire.Message{
					world.Place:  &wire.Lay{Object: e.Object, To: edits[0].Object.At},
					world.Change: &wire.Alter{Wish: e.Object, Aspects: world.AllAspects},
					world.Remove: &wire.Remove{Object: e.Object.ID},
					world.Paint:  &wire.Paint{From: edits[0].Object.At, To: e.Object.At, Brush: brush},
				}
				if edits[0].Object.ID.IsPlanWall() && e.Object.Kind == world.Wall && e.Op == world.Place {
					e.Object.ID = edits[0].Object.ID
					commands[e.Op] = &wire.Alter{Wish: e.Object, Aspects: world.AllAspects}
				} else if edits[0].Object.At.Floor != e.Object.At.Floor {
					continue
				}
				layouts = append(layouts, do(commands[e.Op]))
			}
		}
		for i := len(layouts) - 2; i >= 0; i-- {
			if !do(&wire.Undo{}).Equal(layouts[i]) {
				rt.Fatalf("undoing did not give layout %d", i)
			}
		}
		for i := 1; i < len(layouts); i++ {
			if !do(&wire.Undo{Redo: true}).Equal(layouts[i]) {
				rt.Fatalf("redoing did not give layout %d", i)
			}
		}
	})
}

func TestUndoSkipsAStepThatSomeoneHasBuiltOver(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.send(place(0, "crate", 6, 6), &wire.Remove{Object: chair})
	bo.send(place(0, "lamp", 8, 6))
	ada.send(&wire.Undo{Req: 1}, &wire.Undo{Req: 2}, &wire.Undo{Req: 3})
	r.commit(nil)
	ada.expect(1, "Cannot undo that step, so it was skipped. The lamp is in the way.")
	ada.expect(2, "done")
	ada.expect(3, "You have nothing to undo.")
	if left := r.layout.Objects(); len(left) != 2 || left[1].Kind.String() != "lamp" {
		t.Errorf("the room has %v", left)
	}

	ada.send(place(0, "rug", 7, 7), &wire.Undo{Req: 4, Redo: true})
	ada.expect(4, "You have nothing to redo.")
}

func TestStepsOutlastAReconnectAndAFailedCommit(t *testing.T) {
	r := newRig(t, hall())
	ada := r.join("Ada")
	ada.send(&wire.Remove{Object: chair})
	r.commit(nil)
	ada.send(&wire.Undo{}, place(0, "crate", 6, 6))
	r.commit(errors.New("disk full"))
	r.Leave(ada.Member)

	r.join("Ada").send(&wire.Undo{})
	if r.commit(nil); !r.layout.Equal(hall().Layout) {
		t.Errorf("the room has %v", r.layout.Objects())
	}
}

func TestAnOpenDoorThatIsRemovedAndPutBackIsSavedAsShut(t *testing.T) {
	r := newRig(t, hall())
	ada := r.join("Ada")
	ada.send(&wire.Use{Object: door})
	r.wait(600)
	ada.send(&wire.Remove{Object: door}, &wire.Undo{})
	r.commit(nil)
	if batch := r.commit(nil); batch.State == nil || len(batch.State.OpenDoors) != 0 || !r.layout.Equal(hall().Layout) {
		t.Errorf("saved %+v, with %v in the room", batch, r.layout.Objects())
	}
}
