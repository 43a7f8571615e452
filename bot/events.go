package bot

import (
	"time"

	"maschinenraum/client/replica"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// EventKind is a sort of thing that happens in a room. More may be added.
type EventKind string

// The kinds of event.
const (
	Entered EventKind = "entered" // Nick has come into the room
	Left    EventKind = "left"    // Nick has gone
	Said    EventKind = "said"    // Nick has said Line
	Walked  EventKind = "walked"  // Nick, who is in view, has set off for To
	Sighted EventKind = "sighted" // Nick has come into view, and is at To or on their way there
	Placed  EventKind = "placed"  // Object is new
	Changed EventKind = "changed" // Object has been moved, turned or altered
	Removed EventKind = "removed" // Object has gone
)

// Event is something that has happened. Its kind says which fields are set.
type Event struct {
	Kind   EventKind
	Time   time.Time // when it arrived
	Nick   string
	Line   Line
	To     Tile
	Object Object
}

// Events returns the channel that Options.Events asks for, or nil. It is closed
// when the connection ends. While it is full, events are dropped and counted.
func (b *Bot) Events() <-chan Event { return b.events }

func (b *Bot) report(message wire.Message, person *replica.Person) {
	var event Event
	switch e := message.(type) {
	case *wire.Entered:
		event.Kind = Entered
	case *wire.Left:
		event.Kind = Left
	case *wire.Said:
		event.Kind, event.Line = Said, b.lines[len(b.lines)-1]
	case *wire.Walked:
		end, _ := e.Walk.End()
		if event.Kind, event.To = Walked, Tile(end); person.Sighted {
			event.Kind = Sighted
		}
	case *wire.Edited:
		event.Kind, event.Object = [...]EventKind{world.Place: Placed, world.Change: Changed, world.Remove: Removed, world.Paint: ""}[e.Edit.Op], objectOf(e.Edit.Object)
	}
	if event.Kind == "" {
		return
	}
	if event.Time = time.Now(); person != nil {
		event.Nick = person.Nick
	}
	select {
	case b.events <- event:
	default:
		b.dropped++
	}
}

// Stats is what a connection has counted so far.
type Stats struct {
	BytesRead     int64 // from the socket, framing included
	Frames        int64
	RoundTrip     time.Duration // of the last ping
	DroppedEvents int

	// The bot checks each change to its view against a digest, and after a mismatch asks for a full baseline.
	Baselines, Mismatches, SkippedFrames int
}

// Stats returns the counts.
func (b *Bot) Stats() Stats {
	b.mu.Lock()
	defer b.mu.Unlock()
	sight, roundTrip := b.replica.Sight, time.Duration(b.replica.Clock.RoundTrip*float64(time.Millisecond))
	return Stats{b.bytesRead.Load(), b.frames, roundTrip, b.dropped, sight.Baselines, sight.Mismatches, sight.Skipped}
}
