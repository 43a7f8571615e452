package room

import (
	"testing"

	"maschinenraum/engine/wire"
)

func TestTestAvatarsWanderUnloggedTakeNoPlacesAndGoAway(t *testing.T) {
	blueprint := hall()
	blueprint.Capacity = 1
	r := newRig(t, blueprint)
	if r.Wander(20); r.Wanderers() != 20 || r.People() != 0 || r.Wake() != 0 {
		t.Errorf("alone, %d test avatars count as %d people, and wake the room at %d", r.Wanderers(), r.People(), r.Wake())
	}
	r.Seams()
	ada := r.join("Ada")
	if _, shown := r.Seams(); !shown {
		t.Error("the first person does not bring the neighbours")
	}
	r.play(30 * second)
	walkers := map[wire.Who]bool{}
	for _, walked := range heard[wire.Walked](ada) {
		walkers[walked.Who] = true
	}
	if len(walkers) != 20 || len(r.Presences()) != 1 {
		t.Errorf("%d walked, and the host sees %v", len(walkers), r.Presences())
	}
	r.Wander(-1)
	if r.play(second); len(heard[wire.Left](ada)) != 20 || len(r.members) != 1 || r.Wake() != 0 || len(r.notes) != 1 {
		t.Errorf("%d are left, the room wakes at %d, and the log has %v", len(r.members), r.Wake(), r.notes)
	}
	if r.Wander(2 * MostWanderers); r.Wanderers() != MostWanderers {
		t.Errorf("there are %d", r.Wanderers())
	}
	if r.DismissAll(wire.PartRetry, ""); r.People() != 0 {
		t.Errorf("an emptied room has %d people", r.People())
	}
}
