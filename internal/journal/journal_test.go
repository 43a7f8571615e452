package journal

import (
	"log/slog"
	"reflect"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

func open(t *testing.T, folder string) *store.Store {
	t.Helper()
	s, err := store.Open(folder, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func must(t *rapid.T, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// fromEvents folds a room's whole log, ignoring its snapshot, and says whether it has one.
func fromEvents(t *rapid.T, s *store.Store, name string) (net world.Net, hasSnapshot bool) {
	must(t, s.Read(func(r store.Reader) error {
		events, err := r.After(name, 0, editKinds)
		must(t, err)
		for _, event := range events {
			var d decoder
			net.Add(d.change(event).Edit)
			must(t, d.err)
		}
		snapshot, _, err := r.Snapshot(name)
		hasSnapshot = snapshot != ""
		if hasSnapshot != (len(events) >= editsPerSnapshot) {
			t.Errorf("with %d edits, a snapshot: %v", len(events), hasSnapshot)
		}
		return err
	}))
	return net, hasSnapshot
}

func TestReplayEqualsLiveStateWithAndWithoutSnapshots(t *testing.T) {
	s := open(t, t.TempDir())
	load := Loader(s)
	rooms, snapshots := 0, 0
	plans.Check(t, func(t *rapid.T) {
		rooms++
		name := strconv.Itoa(rooms)
		base := plans.Either(t)
		live, step := base(), 0
		// Each visit loads the room anew, as after a restart.
		for range 2 {
			_, journal, err := load(name)
			must(t, err)
			for range 2 {
				var batch room.Batch
				for range rapid.SampledFrom([]int{1, 30, 150}).Draw(t, "tries") {
					for _, edit := range plans.Edit(t, live, step) {
						batch.Changes = append(batch.Changes, room.Change{Edit: edit})
					}
					step++
				}
				must(t, journal.Commit(batch))
			}
		}
		saved, _, err := load(name)
		must(t, err)
		whole, hasSnapshot := fromEvents(t, s, name)
		if hasSnapshot {
			snapshots++
		}
		for way, net := range map[string]world.Net{"as loaded": saved.Net, "from every event": whole} {
			if replayed, misfits := net.Over(base()); !replayed.Equal(live) || len(misfits) > 0 || net.LastID != whole.LastID {
				t.Fatalf("%s: %v, want %v", way, replayed.Objects(), live.Objects())
			}
		}
	})
	if snapshots == 0 || snapshots == rooms {
		t.Errorf("%d of %d rooms had a snapshot, so one path went untried", snapshots, rooms)
	}
}

func TestDoorsMusicAndChatComeBack(t *testing.T) {
	load := Loader(open(t, t.TempDir()))
	_, journal, err := load("hall")
	if err != nil {
		t.Fatal(err)
	}
	for i := range room.Scrollback + 1 {
		journal.Note(room.Note{Author: room.Author{Nick: "名前"}, Kind: room.NoteChat, Text: `"'<` + strconv.Itoa(i)})
	}
	music := wire.Music{Playing: true, Tempo: 99, Pattern: 3, Voices: 5}
	for _, open := range [][]world.ID{{1}, {4, 5}} {
		if err := journal.Commit(room.Batch{State: &room.State{OpenDoors: open, Music: music}}); err != nil {
			t.Fatal(err)
		}
	}
	saved, _, err := load("hall")
	if err != nil || !reflect.DeepEqual(saved.State, room.State{OpenDoors: []world.ID{4, 5}, Music: music}) || len(saved.Lines) != room.Scrollback {
		t.Fatalf("%+v, %v", saved, err)
	}
	if first := saved.Lines[0]; first.Text != `"'<1` || first.Nick != "名前" {
		t.Errorf("%+v", first)
	}
}
