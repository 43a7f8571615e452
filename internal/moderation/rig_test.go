package moderation

import (
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/journal"
	"maschinenraum/internal/plans"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, and wanted %q", err, words)
	}
}

func person(nick string) room.Guest {
	return room.Guest{Actor: strings.ToUpper(nick), Nick: nick, NickKey: nick, Address: "net of " + nick, MayBuild: true}
}

var (
	host = room.Guest{Actor: "HOST", Nick: "host", NickKey: "host", Role: wire.Admin, MayBuild: true}

	ada, bo, mod, owner = person("ada"), person("bo"), person("mod"), person("owner")
)

// rig is a desk over a real store and house, with a clock that can be put forward.
type rig struct {
	*Desk
	t      *testing.T
	folder string
	ahead  atomic.Int64
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, folder: t.TempDir()}
	r.start()
	t.Cleanup(r.stop)
	return r
}

func (r *rig) start() {
	log := slog.New(slog.DiscardHandler)
	data, err := store.Open(r.folder, log)
	must(r.t, err)
	r.Desk, err = Load(data)
	must(r.t, err)
	r.now = func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) }
	rooms := map[string]*world.Blueprint{}
	for _, name := range []string{"den", "hall"} {
		rooms[name] = &world.Blueprint{Title: name, Capacity: 9, Spawns: []world.Tile{{X: 1, Y: 1}}, Palette: world.DefaultPalette, Layout: plans.Open(6, 6)}
	}
	r.House = room.NewHouse(rooms, journal.Loader(data), r.Desk, log)
}

func (r *rig) stop() {
	r.House.Close()
	must(r.t, r.store.Close())
}

func (r *rig) restart() {
	r.stop()
	r.start()
}

// staffed gives the server a moderator, and the den the admin who made it.
func staffed(t *testing.T) *rig {
	r := newRig(t)
	r.do(host, Action{Kind: Grant, Actor: mod.Actor, Role: "moderator"})
	must(t, r.Found(owner, "den"))
	return r
}

func (r *rig) try(by room.Guest, a Action) error {
	_, err := r.Do(r.t.Context(), by, a)
	return err
}

func (r *rig) do(by room.Guest, a Action) Action {
	r.t.Helper()
	a, err := r.Do(r.t.Context(), by, a)
	must(r.t, err)
	return a
}

func (r *rig) in(d time.Duration) int64 { return r.now().Add(d).UnixMicro() }

func (r *rig) rights(name string, guest room.Guest) room.Rights {
	r.t.Helper()
	rights, err := r.Judge(name, guest)
	must(r.t, err)
	return rights
}

func (r *rig) inside(name string, guest room.Guest) bool {
	for _, p := range r.House.Presences(name) {
		if p.Guest.Actor == guest.Actor {
			return true
		}
	}
	return false
}

// seat is someone's connection.
type seat struct {
	*room.Visit
	mu     sync.Mutex
	frames []byte
}

func (*seat) Behind() bool { return false }

func (s *seat) Send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.frames = append(s.frames, frame...)
}

func (s *seat) Close() {}

func (r *rig) join(name string, guest room.Guest) *seat {
	r.t.Helper()
	s := &seat{}
	var err error
	s.Visit, err = r.House.Join(guest, &wire.Hello{Protocol: wire.Protocol, Room: name, Nick: guest.Nick}, s)
	must(r.t, err)
	return s
}

// send returns once the room has handled the message.
func (r *rig) send(s *seat, m wire.Message) {
	s.Deliver(wire.Encode(m))
	r.House.Presences("")
}

func (r *rig) hears(s *seat, words string) {
	r.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		s.mu.Lock()
		heard := strings.Contains(string(s.frames), words)
		s.mu.Unlock()
		if heard {
			return
		}
	}
	r.t.Fatalf("%q never arrived", words)
}
