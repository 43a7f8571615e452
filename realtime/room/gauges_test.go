package room

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"maschinenraum/engine/wire"
)

func TestTheMapWeighsTheWholeCrowdInFewGroups(t *testing.T) {
	r := newRig(t, square())
	ada, bo := r.stand("Ada", 3, 3), r.stand("Bo", 4, 3)
	for i := range 200 {
		r.stand(strconv.Itoa(i), i*37%128, i*53%127)
	}
	ada.send(&wire.Watch{Map: true})
	r.play(second / 2)
	maps := heard[wire.Mapped](ada)
	if len(maps) != 1 || len(heard[wire.Mapped](bo)) != 0 {
		t.Fatalf("Ada had %d maps, or Bo had one", len(maps))
	}
	sum := 0
	for _, group := range maps[0].Groups {
		sum += int(group.People)
	}
	if groups := maps[0].Groups; sum != r.People() || len(groups) > sum/2 || !slices.Contains(groups, wire.Group{X: 4, Y: 3, People: 1}) {
		t.Errorf("%d people weigh %d in %v", r.People(), sum, groups)
	}
}

func TestTimesAreTakenOnlyWhileSomeoneLooks(t *testing.T) {
	for name, stop := range map[string]func(*visitor){
		"closes": func(v *visitor) { v.send(&wire.Watch{}) },
		"hides":  func(v *visitor) { v.send(&wire.Watch{Gauges: true, Hidden: true}) },
		"leaves": func(v *visitor) { v.rig.Leave(v.Member) },
	} {
		r := newRig(t, hall())
		ada, bo := r.join("Ada"), r.join("Bo")
		bo.send(&wire.Ping{RoundTrip: 40})
		if r.play(2 * second); r.Timed() {
			t.Error("the room is timed for nobody")
		}
		ada.send(&wire.Watch{Gauges: true})
		r.play(second / 2)
		r.Took(wire.HopWrite, time.Millisecond)
		r.Took(wire.HopWrite, 3*time.Millisecond)
		r.play(second)
		got := heard[wire.Gauged](ada)
		if !r.Timed() || len(got) != 2 || got[1].Hops[wire.HopWrite] != (wire.Timing{Mean: 2000, Longest: 3000}) || got[1].Worst != 40 {
			t.Errorf("Ada had %+v", got)
		}
		stop(ada)
		if r.play(3 * second); r.Timed() || r.Wake() != 0 || len(heard[wire.Gauged](ada)) != 2 || len(heard[wire.Gauged](bo)) != 0 {
			t.Errorf("timing goes on after Ada %s", name)
		}
	}
}
