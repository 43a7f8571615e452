package room

import (
	"log/slog"
	"maps"
	"slices"
	"sync"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// Journal is one room's log.
type Journal interface {
	// Commit returns once the batch is on disk. It is called off the room's
	// goroutine, one batch at a time.
	Commit(Batch) error
	// Note adds to the history. It never blocks.
	Note(Note)
}

// Loader reads a room's log and opens it for writing.
type Loader func(room string) (Saved, Journal, error)

var errClosing = &wire.Bye{Parting: wire.PartRetry, Text: "The server is restarting. You will be back in a moment."}

// House runs the rooms of one process, loading each on its first visit.
type House struct {
	blueprints map[string]*world.Blueprint
	load       Loader
	log        *slog.Logger

	mu      sync.Mutex
	runners map[string]*runner
	closing bool
}

// NewHouse returns a house with no room loaded yet.
func NewHouse(blueprints map[string]*world.Blueprint, load Loader, log *slog.Logger) *House {
	return &House{blueprints: blueprints, load: load, log: log, runners: map[string]*runner{}}
}

// Title returns a room's display name, and whether there is such a room.
func (h *House) Title(name string) (string, bool) {
	blueprint, ok := h.blueprints[name]
	if !ok {
		return "", false
	}
	return blueprint.Title, true
}

// Headcount is how many people are in a room.
type Headcount struct {
	Room   string
	People int
}

// Headcounts lists every room, loaded or not, by name.
func (h *House) Headcounts() []Headcount {
	h.mu.Lock()
	defer h.mu.Unlock()
	var counts []Headcount
	for _, name := range slices.Sorted(maps.Keys(h.blueprints)) {
		count := Headcount{Room: name}
		if run := h.runners[name]; run != nil {
			count.People = int(run.people.Load())
		}
		counts = append(counts, count)
	}
	return counts
}

// Join takes a guest to the room that hello names, or returns a *wire.Bye.
func (h *House) Join(guest Guest, hello *wire.Hello, conn Conn) (*Visit, error) {
	run, err := h.runnerOf(hello.Room)
	if err != nil {
		return nil, err
	}
	return run.join(guest, hello, conn)
}

func (h *House) runnerOf(name string) (*runner, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	blueprint, exists := h.blueprints[name]
	switch {
	case h.closing:
		return nil, errClosing
	case !exists:
		return nil, &wire.Bye{Parting: wire.PartDenied, Text: "There is no room of that name."}
	}
	if run := h.runners[name]; run != nil && !run.ended() {
		return run, nil
	}
	run := newRunner(h.log.With("room", name))
	h.runners[name] = run
	go run.run(name, blueprint, h.load)
	return run, nil
}

// Close lets every room save what it has accepted and send its people away.
func (h *House) Close() {
	h.mu.Lock()
	h.closing = true
	runners := slices.Collect(maps.Values(h.runners))
	clear(h.runners)
	h.mu.Unlock()
	for _, run := range runners {
		close(run.stop)
	}
	for _, run := range runners {
		<-run.done
	}
}
