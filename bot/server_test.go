package bot_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
	"maschinenraum/realtime/hub"
	"maschinenraum/realtime/room"
)

// forgetful is a journal that takes everything and keeps nothing.
type forgetful struct{}

func (forgetful) Commit(room.Batch) error { return nil }
func (forgetful) Note(room.Note)          {}

// startServer serves a small lobby, and a field whose second spawn is out of view of its first.
func startServer() (url string, stop func()) {
	open := func(width, depth int, spawns ...world.Tile) *world.Blueprint {
		return &world.Blueprint{Title: "Room", Capacity: 10, Spawns: spawns, Palette: world.DefaultPalette, Layout: plans.Open(width, depth)}
	}
	log := slog.New(slog.DiscardHandler)
	house := room.NewHouse(
		map[string]*world.Blueprint{"lobby": open(8, 8, world.Tile{}, world.Tile{X: 2}), "field": open(100, 4, world.Tile{}, world.Tile{X: 24})},
		func(string) (room.Saved, room.Journal, error) { return room.Saved{}, forgetful{}, nil }, nil, log,
	)
	sockets := hub.New(house, "", log)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sockets.Serve(w, r, func(hello *wire.Hello) (room.Guest, error) {
			return room.Guest{Actor: hello.Nick, Nick: hello.Nick, NickKey: hello.Nick, MayBuild: true}, nil
		})
	}))
	return server.URL, func() {
		house.Close()
		sockets.Wait()
		server.Close()
	}
}
