package room

import (
	"slices"
	"testing"

	"maschinenraum/engine/props"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

const (
	tap world.ID = iota + 10
	ball
	duck
	deck
	portal
	doorway
)

func leading(to string, o world.Object) world.Object {
	o.To = to
	return o
}

func club() *world.Blueprint {
	b := hall()
	plans.Furnish(b.Layout,
		plans.Object(tap, "bar", 1, 7), plans.Object(ball, "ball", 6, 5), plans.Object(duck, "duck", 12, 7), plans.Object(deck, "deck", 10, 1),
		leading("roof", plans.Object(portal, "portal", 4, 7)), leading("yard", plans.Object(doorway, "doorway", 13, 4)))
	return b
}

// mirrored replays what a visitor has been told of the props.
func (v *visitor) mirrored() *props.Mirror {
	mirror := props.NewMirror(v.rig.layout)
	v.rig.Flush()
	for _, frame := range v.frames {
		decoder := wire.NewEventDecoder()
		decoder.Reset(frame)
		for m := decoder.Next(); m != nil; m = decoder.Next() {
			if stirred, is := m.(*wire.Stirred); is && mirror.Apply(stirred.News) != nil {
				v.rig.t.Fatal("the news does not fit")
			}
		}
	}
	return mirror
}

func TestAKickedBallComesToRestInTheSamePlaceForEveryoneAndTheRoomSleeps(t *testing.T) {
	r := newRig(t, club())
	ada := r.join("Ada")
	ada.send(&wire.Handle{Req: 1, Deed: wire.Kick, Prop: ball, At: at(6, 5)})
	r.wait(90)
	late := r.join("Bo")
	r.wait(minute)
	ada.expect(1, "done")
	want, _ := r.things.host.Body(ball)
	if tile, _ := r.things.host.TileOf(ball); tile == at(6, 5) || want.State != props.Resting || r.Wake() != 0 {
		t.Errorf("the ball is %+v, and the room wakes at %d", want, r.Wake())
	}
	for _, v := range []*visitor{ada, late} {
		if got := v.mirrored().At(r.now, 0)[0].Body; got != want {
			t.Errorf("%s has %+v, want %+v", v.guest.Nick, got, want)
		}
	}
}

func TestAnItemIsCarriedAndGoesHomeWhenItsCarrierLeaves(t *testing.T) {
	r := newRig(t, club())
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.send(&wire.Handle{Req: 1, Deed: wire.Take, Prop: duck, At: at(3, 6)}) // where it no longer is
	r.wait(minute)
	ada.expect(1, "done")
	if held, _ := bo.mirrored().HeldBy(uint16(ada.person.Who)); held.ID != duck {
		t.Errorf("Bo sees Ada hold %+v", held)
	}
	ada.send(&wire.Walk{To: at(2, 4)})
	r.wait(minute)
	r.Leave(ada.Member)
	if tile, err := r.things.host.TileOf(duck); tile != at(12, 7) {
		t.Errorf("the duck is at %v: %v", tile, err)
	}
}

func TestADrinkIsServedLoggedAndBroughtToTheNextRoom(t *testing.T) {
	r := newRig(t, club())
	ada := r.join("Ada")
	ada.send(&wire.Use{Req: 1, Object: tap})
	r.wait(600)
	ada.send(&wire.Handle{Req: 2, Deed: wire.Sip})
	ada.expect(2, "done")
	glass, _ := ada.mirrored().HeldBy(uint16(ada.person.Who))
	drink := props.Drink{Colour: glass.Colour, Fill: glass.Fill}
	if note := r.notes[len(r.notes)-1]; note.Kind != NoteServed || note.Text != drink.Name() || note.Text == "" || glass.Fill != props.FullGlass-1 {
		t.Errorf("logged %+v for %+v", note, glass)
	}
	next := newRig(t, hall()).admit(guest("Ada"), wire.Hello{Drink: drink})
	if brought, _ := next.mirrored().HeldBy(uint16(next.person.Who)); brought.Fill != glass.Fill || brought.Colour != glass.Colour {
		t.Errorf("Ada arrived with %+v", brought)
	}
}

func TestOnlySomeoneAtTheDeckSetsTheMusicAndTheBeatGoesOnThroughAChangeOfTempo(t *testing.T) {
	r := newRig(t, club())
	ada := r.join("Ada")
	music := wire.Music{Playing: true, Tempo: 120, Voices: 3}
	ada.send(&wire.Spin{Req: 1, Music: music}, &wire.Use{Object: deck})
	ada.expect(1, "Step up to the DJ deck")
	r.wait(600)
	ada.send(&wire.Spin{Req: 2, Music: music}, &wire.Spin{Req: 3, Music: wire.Music{Tempo: 200}})
	ada.expect(3, "The tempo is from")
	r.wait(5 * walk.TicksPerSecond)
	music.Tempo = 90
	ada.send(&wire.Spin{Req: 4, Music: music})
	saved := r.commit(nil).State.Music
	told := heard[wire.Spun](r.join("Bo"))[0]
	if beat := told.Phase + int64(r.now)*90; beat != 10*wire.TicksPerMinute || told.Music != music || saved != music {
		t.Errorf("told %+v at beat %d, and saved %+v", told, beat, saved)
	}
	ada.send(&wire.Remove{Object: deck})
	if r.commit(nil); r.disco.told.Music.Playing {
		t.Error("the music plays on without a deck")
	}
}

func TestStoppingInAWayOutRefersOnButPassingThroughDoesNot(t *testing.T) {
	r := newRig(t, club())
	ada := r.admit(guest("Ada"), wire.Hello{Back: true, At: at(2, 7)})
	ada.send(&wire.Walk{Req: 1, To: at(6, 7)})
	r.wait(600)
	ada.send(&wire.Walk{Req: 2, To: at(4, 7)})
	r.wait(600)
	ada.send(&wire.Walk{To: at(10, 4)})
	r.wait(600)
	ada.send(&wire.Steer{Dir: walk.Toward(1, 0)})
	r.wait(600)
	ada.expect(1, "done")
	want := []wire.Referred{{Req: 2, Room: "roof", Via: world.Passage{Room: "hall"}}, {Room: "yard", Via: world.Passage{Room: "hall", Door: true}}}
	if got := heard[wire.Referred](ada); !slices.Equal(got, want) {
		t.Errorf("referred to %+v", got)
	}
	bo := r.admit(guest("Bo"), wire.Hello{Via: world.Passage{Room: "yard", Door: true}})
	if tiles := bo.person.Walk.Tiles(); !slices.Equal(tiles, []world.Tile{at(13, 4), at(12, 4)}) {
		t.Errorf("Bo came in by %v", tiles)
	}
}

func TestOfANeighbourOnlyTheWallThatFacesTheDoorIsShown(t *testing.T) {
	r := newRig(t, club())
	ada := r.join("Ada")
	for _, x := range []int{0, 2} { // its door on the near side, and then on the far one
		yard := plans.Furnish(plans.Layout("###", "#.#", "#.#", "###"), leading("hall", plans.Object(1, "doorway", x, 1)), plans.Object(2, "window", 0, 2))
		r.Adjoin(func(string) Neighbour { return Neighbour{"Yard", yard.Seams("yard")} })
	}
	told := heard[wire.Adjoined](ada)
	if len(told) != 2 || len(told[0].Seams) != 1 || len(told[1].Seams) != 0 {
		t.Fatalf("told %+v", told)
	}
	if seam := told[0].Seams[0]; seam.Door != doorway || seam.First != -1 || len(seam.Kinds) != 4 || seam.Kinds[2].String() != "window" {
		t.Errorf("the seam is %+v", seam)
	}
}
