package room

import (
	"slices"
	"strconv"
	"testing"

	"maschinenraum/engine/interest"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

const second = walk.TicksPerSecond

func square() *world.Blueprint {
	return &world.Blueprint{Title: "Square", Capacity: 400, Spawns: []world.Tile{at(10, 10)}, Layout: plans.Open(128, 128)}
}

// stand brings someone in at a tile. It is made a spawn, which spares the search for a way there.
func (r *rig) stand(nick string, x, y int) *visitor {
	r.config.Blueprint.Spawns = []world.Tile{at(x, y)}
	return r.join(nick)
}

// forget makes a visitor start listening afresh.
func (v *visitor) forget() {
	v.rig.Flush()
	v.frames = nil
}

// sees plays all that a visitor has been sent into a mirror.
func (v *visitor) sees(other *visitor) bool {
	v.rig.Flush()
	var mirror interest.Mirror
	decoder := wire.NewEventDecoder()
	for _, frame := range v.frames {
		for decoder.Reset(frame); decoder.More(); {
			if e, is := decoder.Next().(*wire.Sighted); is && mirror.Apply(&e.Packet, func(interest.Key, bool) {}) != nil {
				v.rig.t.Fatalf("%+v does not fit", e)
			}
		}
	}
	return mirror.Has(other.news.key)
}

func TestSomeoneComesIntoViewAtTheRadiusAndLeavesOnlyBeyondTheMargin(t *testing.T) {
	r := newRig(t, square())
	ada, bo := r.stand("Ada", 10, 10), r.stand("Bo", 50, 10)
	for _, leg := range []struct {
		apart int
		seen  bool
		walks int // of Bo's that Ada has been sent by then
	}{
		{usualSight + 1, false, 0}, {usualSight, true, 1}, {usualSight + sightMargin, true, 2},
		{usualSight + sightMargin + 1, false, 3}, {usualSight + 1, false, 3}, {usualSight, true, 4},
	} {
		bo.send(&wire.Walk{To: at(10+leg.apart, 10)})
		r.play(10 * second)
		if seen, walks := ada.sees(bo), len(heard[wire.Walked](ada)); seen != leg.seen || walks != leg.walks {
			t.Errorf("%+v: seen is %t, after %d walks", leg, seen, walks)
		}
	}
}

func TestPeopleAtRestCostNothing(t *testing.T) {
	r := newRig(t, square())
	ada, bo, far := r.stand("Ada", 10, 10), r.stand("Bo", 12, 10), r.stand("Far", 100, 100)
	bo.send(&wire.Emote{Gesture: wire.Dance})
	r.play(second)
	ada.forget()
	bo.send(&wire.Emote{Gesture: wire.Dance})
	far.send(&wire.Walk{To: at(90, 100)})
	if r.play(10 * second); len(ada.frames) != 0 || r.Wake() != 0 {
		t.Errorf("Ada was sent %v, and the room wakes at %d", ada.frames, r.Wake())
	}
}

func TestTheBudgetHoldsAndTheFarthestIsNotStarved(t *testing.T) {
	r := newRig(t, square())
	ada, far := r.stand("Ada", 30, 30), r.stand("Far", 30+usualSight-1, 30)
	var crowd []*visitor
	for i := range 250 {
		crowd = append(crowd, r.stand(strconv.Itoa(i), 30, 30))
	}
	ada.forget()
	far.send(&wire.Walk{To: far.tile().Add(0, 1)})
	rounds := 0
	for sent := false; !sent; rounds++ {
		if rounds > 40 {
			t.Fatal("the farthest is never sent")
		}
		for _, v := range crowd { // everyone nearer has news for every frame
			r.sights.moved(v.Member, walkOwed)
		}
		r.wait(budgetTicks)
		sent = slices.ContainsFunc(heard[wire.Walked](ada), func(w wire.Walked) bool { return w.Who == far.person.Who })
	}
	if rounds < 2 {
		t.Error("the farthest did not have to wait")
	}
	for _, frame := range ada.frames {
		if len(frame) > movementBudget {
			t.Errorf("a frame has %d bytes", len(frame))
		}
	}
	if r.play(second); ada.sight.backlog.Len() != 0 {
		t.Errorf("%d are never sent", ada.sight.backlog.Len())
	}
}

func TestAHiddenOrSlowTabGetsChatAndEditsAtOnceAndWalksLater(t *testing.T) {
	for _, hidden := range []bool{true, false} {
		r := newRig(t, hall())
		r.wait(2 * second)
		ada, bo := r.join("Ada"), r.join("Bo")
		ada.forget()
		ada.send(&wire.Watch{Hidden: hidden})
		ada.behind = !hidden
		bo.send(&wire.Walk{To: at(9, 5)}, &wire.Say{Text: "Hello"}, place(1, "crate", 10, 2))
		r.commit(nil)
		if said, edits, walks := heard[wire.Said](ada), heard[wire.Edited](ada), heard[wire.Walked](ada); len(said) != 1 || len(edits) != 1 || len(walks) != 0 {
			t.Errorf("hidden %t: at once, Ada had %v, %v and %v", hidden, said, edits, walks)
		}
		bo.send(&wire.Walk{To: at(9, 7)})
		r.play(skippedTicks)
		if walks, views := heard[wire.Walked](ada), heard[wire.Sighted](ada); len(walks) != 1 || len(views) != 1 || views[0].Skipped == 0 {
			t.Errorf("hidden %t: later, Ada had %v and %v", hidden, walks, views)
		}
		bo.send(&wire.Walk{To: at(2, 7)})
		r.Flush()
		if ada.behind = false; hidden {
			ada.send(&wire.Watch{})
		}
		if r.play(2 * budgetTicks); len(heard[wire.Walked](ada)) != 2 {
			t.Errorf("hidden %t: Ada still waits once she is back", hidden)
		}
	}
}

func TestTheLastWatchHoldsEvenBeyondTheRateLimit(t *testing.T) {
	r := newRig(t, square())
	ada, bo := r.stand("Ada", 10, 10), r.stand("Bo", 50, 10)
	r.play(second)
	for range signalBurst {
		ada.send(&wire.Watch{})
	}
	ada.send(&wire.Watch{Radius: 40})
	if r.play(second); !ada.sees(bo) {
		t.Error("Ada's view has not grown")
	}
}

func TestAWaveIsNotCutShortByTheNewsBeforeIt(t *testing.T) {
	r := newRig(t, hall())
	ada, bo := r.join("Ada"), r.join("Bo")
	bo.send(&wire.Emote{Gesture: wire.Dance})
	for _, before := range []wire.Message{&wire.Ping{}, &wire.Walk{To: at(9, 5)}} {
		ada.forget()
		bo.send(before, &wire.Emote{Gesture: wire.Wave})
		r.play(second)
		wave := wire.Encode(&wire.Posed{Who: bo.person.Who, Gesture: wire.Wave})
		if all := slices.Concat(ada.frames...); !slices.Equal(all[max(len(all)-len(wave), 0):], wave) {
			t.Errorf("after %T, Ada was sent %v", before, all)
		}
	}
}

func TestSeekWalksUpToSomeoneOutOfView(t *testing.T) {
	r := newRig(t, square())
	ada, bo := r.stand("Ada", 10, 10), r.stand("Bo", 100, 90)
	if ada.sees(bo) {
		t.Fatal("Bo is in view already")
	}
	ada.send(&wire.Seek{Req: 1, Who: bo.person.Who}, &wire.Seek{Req: 2, Who: 900}, &wire.Seek{Req: 3})
	r.play(minute)
	ada.expect(1, "done")
	ada.expect(2, "They are no longer")
	ada.expect(3, "They are no longer")
	if pointOf(ada.tile()).Apart(pointOf(bo.tile())) > 2 || !ada.sees(bo) {
		t.Errorf("Ada is at %v", ada.tile())
	}
}

func TestACorruptedMirrorBringsAFullBaseline(t *testing.T) {
	w := newWeather(t, hall(), 1)
	ada := w.add("Ada")
	w.add("Bo")
	w.run(second)
	// This replaces the first state with an empty one, and agrees with itself.
	if err := ada.Receive(wire.Encode(&wire.Sighted{Packet: interest.Packet{Seq: 1}}), ada.observe); err != nil || ada.Sees(ada.People[1]) {
		t.Fatalf("the mirror has not been corrupted: %v", err)
	}
	before := ada.Sight
	w.add("Cy")
	if w.run(second); ada.Sight.Mismatches != 1 || ada.Sight.Baselines != before.Baselines+1 {
		t.Errorf("%+v became %+v", before, ada.Sight)
	}
	for _, p := range ada.People {
		if !ada.Sees(p) {
			t.Errorf("%s is still out of view", p.Nick)
		}
	}
}

func TestAViewIsResumedAfterALostConnectionButNotAfterACrash(t *testing.T) {
	w := newWeather(t, hall(), 1)
	ada := w.add("Ada")
	w.add("Bo")
	w.run(second)
	for _, unnoticed := range []int{0, 600} {
		w.cut(ada, unnoticed, 30)
		if w.run(second); !ada.Live() || ada.Sight.Baselines != 1 {
			t.Errorf("after a lost connection: %+v", ada.Sight)
		}
	}
	w.crash()
	if w.run(2 * second); ada.Sight.Baselines != 2 || ada.Sight.Mismatches != 0 {
		t.Errorf("after a crash: %+v", ada.Sight)
	}
}

func TestSomeoneIsNotSeenBeforeTheirWalkHasCome(t *testing.T) {
	w := newWeather(t, square(), 1)
	ada := w.add("Ada")
	w.run(second)
	w.Wander(300)
	waited := false
	for range 5 {
		w.run(1)
		for _, m := range w.wanderers.list {
			slot, v := m.person.Who, &ada.link.member.sight
			if owed := int(slot) < len(v.debts) && v.debts[slot] == entryOwed; owed && ada.Find(slot) != nil {
				if waited = true; ada.Sees(ada.Find(slot)) {
					t.Fatalf("%s is seen with no walk", m.guest.Nick)
				}
			}
		}
	}
	if !waited {
		t.Error("the budget held nobody back")
	}
}

func TestAWatchMadeDuringARefusedCrossingIsSentAfterIt(t *testing.T) {
	w := newWeather(t, hall(), 1)
	ada := w.add("Ada")
	w.run(second)
	ada.Go("attic", ada.answer())
	ada.link.up = nil // the hub answers a Cross, and no room hears of it
	ada.Watch(wire.Watch{Hidden: true})
	ada.link.Send(wire.Encode(&wire.Refused{Req: 1}))
	if w.run(second); ada.open != 0 || !ada.link.member.sight.watch.Hidden {
		t.Error("the room never heard that the tab is hidden")
	}
}
