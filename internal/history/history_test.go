package history

import (
	"log/slog"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/internal/journal"
	"maschinenraum/internal/plans"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

// site is a room under construction, with its timeline.
type site struct {
	Timeline
	layout *world.Layout
	seq    int64
}

func (s *site) record(actor string, edits []world.Edit) {
	author := room.Author{Actor: actor, Nick: actor, Micros: s.seq}
	for _, e := range edits {
		s.seq++
		s.add(s.seq, room.Change{Author: author, Edit: e})
	}
}

func (s *site) do(t rapid.TB, actor string, edits []world.Edit, err error) {
	t.Helper()
	if err == nil {
		err = s.layout.Do(edits)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.record(actor, edits)
}

func TestRollingBackToAMomentEqualsReplayingToIt(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		base := plans.Either(t)
		s := &site{layout: base()}
		moments := []*world.Layout{base()}
		for i := range 80 {
			if i%20 < 19 {
				s.record("Ada", plans.Edit(t, s.layout, i))
			} else {
				moment := rapid.IntRange(0, len(s.Steps)).Draw(t, "moment")
				replayed, misfits := s.At(base(), moment)
				s.do(t, "Bo", world.Diff(s.layout, replayed), nil)
				if !replayed.Equal(moments[moment]) || !s.layout.Equal(replayed) || len(misfits) > 0 {
					t.Fatalf("moment %d was %v,\nis replayed as %v,\nand rolled back to as %v", moment, moments[moment].Objects(), replayed.Objects(), s.layout.Objects())
				}
			}
			if len(s.Steps) == len(moments) {
				moments = append(moments, s.layout.Clone())
			}
		}
	})
}

func TestRevertingTheOnlyBuilderSinceAMomentGivesThatMoment(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		s := &site{layout: plans.Either(t)()}
		for i := range 30 {
			s.record([]string{"Ada", "Bo"}[i%2], plans.Edit(t, s.layout, i))
		}
		before, moment := s.layout.Clone(), len(s.Steps)
		for i := range 30 {
			s.record("Bo", plans.Edit(t, s.layout, 30+i))
		}
		edits, blocked := s.Without("Bo", moment).Plan(s.layout)
		if s.do(t, "Ada", edits, nil); blocked > 0 || !s.layout.Equal(before) {
			t.Fatalf("%d blocked; got %v, want %v", blocked, s.layout.Objects(), before.Objects())
		}
	})
}

func TestARevertAlwaysFitsAndLeavesWhatOthersAloneHaveTouched(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		s := &site{layout: plans.Either(t)()}
		for i := range 80 {
			s.record([]string{"Ada", "Bo"}[i%2], plans.Edit(t, s.layout, i))
		}
		before, reversal := s.layout.Objects(), s.Without("Bo", 0)
		edits, _ := reversal.Plan(s.layout)
		s.do(t, "Ada", edits, nil)
		for _, o := range before {
			now, exists := s.layout.Object(o.ID)
			if f := reversal.objects[o.ID]; f == nil && now != o || f != nil && f.theirs && exists {
				t.Fatalf("%+v has become %+v", o, now)
			}
		}
	})
}

func TestARevertKeepsWhatOthersDidToTheSameThing(t *testing.T) {
	const chair = 2
	s := &site{layout: plans.Workshop()}
	change := func(actor string, aspects world.Aspect, wish world.Object) {
		edits, err := s.layout.Changing(wish, aspects, 0)
		s.do(t, actor, edits, err)
	}
	change("Bo", world.AspectPlace, plans.Object(chair, "chair", 3, 6))
	change("Ada", world.AspectColour, world.Object{ID: chair, Colour: 5})
	edits, _ := s.Without("Bo", 0).Plan(s.layout)
	s.do(t, "Cy", edits, nil)
	if o, _ := s.layout.Object(chair); o.At != (world.Tile{X: 2, Y: 1}) || o.Colour != 5 {
		t.Errorf("the chair is %+v", o)
	}
	var deeds []string
	for _, step := range s.Steps[:2] {
		deeds = append(deeds, step.Deed())
	}
	if deeds[0] != "moved the chair" || deeds[1] != "coloured the chair" || len(s.Builders()) != 3 {
		t.Errorf("the steps read %q", deeds)
	}
}

func TestATimelineIsReadInPiecesAsItGrowsAndKeepsItsPoints(t *testing.T) {
	data, err := store.Open(t.TempDir(), slog.New(slog.DiscardHandler))
	must(t, err)
	defer func() { must(t, data.Close()) }()
	_, log, err := journal.Loader(data)("hall")
	must(t, err)
	archive := NewArchive(data)
	for i := range 3 {
		author := room.Author{Actor: "a", Nick: "Ada", Micros: int64(i)}
		must(t, log.Commit(room.Batch{Changes: []room.Change{
			{Author: author, Edit: world.Edit{Object: plans.Object(world.FirstPlaced+world.ID(2*i), "crate", i, 0)}},
			{Author: author, Edit: world.Edit{Object: plans.Object(world.FirstPlaced+world.ID(2*i+1), "crate", i, 1)}},
		}}))
		log.Note(room.Note{Kind: room.NoteChat, Text: "between"})
		timeline, err := archive.Timeline("hall")
		must(t, err)
		must(t, archive.Name("hall", timeline, i, author, " Point  "+strconv.Itoa(i)))
	}
	for _, a := range []*Archive{archive, NewArchive(data)} {
		timeline, err := a.Timeline("hall")
		if must(t, err); len(timeline.Steps) != 3 || len(timeline.Points) != 3 || timeline.Steps[2].Deed() != "placed 2 × crate" {
			t.Fatalf("%+v", timeline)
		}
		for i, point := range timeline.Points {
			if timeline.MomentOf(point.Seq) != i || point.Name != "Point "+strconv.Itoa(i) {
				t.Errorf("%+v is at moment %d", point, timeline.MomentOf(point.Seq))
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
