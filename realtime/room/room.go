// Package room owns a running room: who is in it, its layout, its clock and the
// routing of messages.
//
// Room is the core. It is driven by "handle this" and "advance to that tick",
// and touches no goroutine, clock, socket or disk. House gives each Room a
// goroutine and connects it to those.
package room

import (
	"time"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// Conn is the way to one client. Neither method may block.
type Conn interface {
	// Send delivers a frame or closes the connection. It must not keep the slice.
	Send(frame []byte)
	// Close ends the connection after the frames already sent.
	Close()
}

// Guest is someone who has been let in at the door.
type Guest struct {
	Actor    string // the stable identity
	Nick     string
	NickKey  string // equal for nicks that people would take for the same
	MayBuild bool
}

// Saved is what the log knows of a room.
type Saved struct {
	Net       world.Net
	OpenDoors []world.ID
	Lines     []wire.Said // the latest chat, oldest first
}

// NoteKind is a kind of history entry.
type NoteKind string

// The kinds of history entry.
const (
	NoteChat  NoteKind = "chat"
	NoteJoin  NoteKind = "join"
	NoteLeave NoteKind = "leave"
)

// Author says who did something, and when in Unix microseconds.
type Author struct {
	Actor, Nick string
	Micros      int64
}

// Note is an entry of a room's history. Nothing waits for it to be stored.
type Note struct {
	Author
	Kind NoteKind
	Text string
}

// Config is what a room starts from.
type Config struct {
	Name      string
	Blueprint *world.Blueprint
	Saved     Saved
	Epoch     time.Time  // the time of tick 0
	Note      func(Note) // must not block
}

// Room is the state of one room. One goroutine owns it, so it has no locks.
type Room struct {
	config  Config
	now     walk.Tick
	layout  *world.Layout // what people see: confirmed edits only
	encoded []byte        // the layout as a Welcome carries it; nil after a change
	grid    *walk.Grid
	planner *walk.Planner
	ledger  ledger

	members  []*Member
	arrivals int       // counts joins, to take the spawns in turn
	wake     walk.Tick // the earliest end of an errand, or 0
	detours  detours

	lines      []wire.Said
	lastMicros int64

	decoder *wire.Decoder
	outbox  outbox
}

// New returns a room, and the logged objects that its file leaves no space for.
func New(config Config) (*Room, []world.Misfit) {
	layout, misfits := config.Saved.Net.Over(config.Blueprint.Layout)
	for _, id := range config.Saved.OpenDoors {
		layout.SetOpen(id, true)
	}
	grid := walk.NewGrid(layout)
	r := &Room{
		config:  config,
		now:     1, // on the wire, tick 0 means "now"
		layout:  layout,
		grid:    grid,
		planner: walk.NewPlanner(grid),
		ledger: ledger{
			draft:   layout.Clone(),
			nextID:  max(config.Saved.Net.LastID+1, world.FirstPlaced),
			steps:   trails{byActor: map[string]*trail{}},
			misfits: misfits,
		},
		lines:   config.Saved.Lines,
		decoder: wire.NewCommandDecoder(),
	}
	if len(r.lines) > 0 {
		r.lastMicros = r.lines[len(r.lines)-1].Micros
	}
	return r, misfits
}

// People returns how many are in the room.
func (r *Room) People() int { return len(r.members) }

// Wake returns the next tick at which the room has work, or 0 if it may sleep.
func (r *Room) Wake() walk.Tick {
	if len(r.detours.waiting) > 0 {
		return r.now + 1
	}
	if retry := r.ledger.retryAt; retry > r.now && (r.wake == 0 || retry < r.wake) {
		return retry
	}
	return r.wake
}

// Advance moves the clock on, and finishes the errands of those who have arrived.
func (r *Room) Advance(tick walk.Tick) {
	if tick > r.now {
		r.now = tick
		r.detours.searched = 0
		r.resumeDetours()
	}
	for r.wake != 0 && r.wake <= r.now {
		var first *Member
		for _, m := range r.members {
			if m.errand.awaited() && (first == nil || m.errand.due < first.errand.due) {
				first = m
			}
		}
		if first == nil {
			r.wake = 0
			return
		}
		r.wake = first.errand.due
		if r.wake <= r.now {
			r.arrive(first)
		}
	}
}

// Handle carries out the commands in one frame from a member.
func (r *Room) Handle(m *Member, frame []byte) {
	r.decoder.Reset(frame)
	for !m.gone {
		command := r.decoder.Next()
		if command == nil {
			break
		}
		r.dispatch(m, command)
	}
	if err := r.decoder.Err(); err != nil {
		r.Dismiss(m, wire.PartFault, "A frame could not be read: "+err.Error()+".")
	} else if len(frame) == 0 {
		r.Dismiss(m, wire.PartFault, "A frame must hold at least one message.")
	}
}

func (r *Room) dispatch(m *Member, command wire.Message) {
	switch c := command.(type) {
	case *wire.Ping:
		if r.afford(m, &m.signals, 0) {
			r.outbox.pong = wire.Pong{Stamp: c.Stamp, Tick: r.now}
			r.outbox.tell(m, &r.outbox.pong)
		}
	case *wire.Steer:
		// Letting go is never refused, or the walker could not stop.
		if c.Dir == walk.Still && m.errand.held() || r.afford(m, &m.signals, c.Req) {
			r.steer(m, c)
		}
	case *wire.Walk:
		if r.afford(m, &m.commands, c.Req) {
			r.setOff(m, c.Tick, errand{req: c.Req, goal: walk.Goal{Tile: c.To}})
		}
	case *wire.Use:
		if r.afford(m, &m.commands, c.Req) {
			r.use(m, c)
		}
	case *wire.Emote:
		if r.afford(m, &m.commands, c.Req) {
			r.emote(m, c)
		}
	case *wire.Say:
		if r.afford(m, &m.commands, c.Req) {
			r.say(m, c)
		}
	case *wire.Place:
		if r.mayEdit(m, c.Req) {
			r.place(m, c)
		}
	case *wire.Rotate:
		if r.mayEdit(m, c.Req) {
			edit, err := r.ledger.draft.Rotating(c.Object)
			r.propose(m, c.Req, err, edit)
		}
	case *wire.Remove:
		if r.mayEdit(m, c.Req) {
			edit, err := r.ledger.draft.Removing(c.Object)
			r.propose(m, c.Req, err, edit)
		}
	case *wire.Undo:
		if r.mayEdit(m, c.Req) {
			r.undo(m, c)
		}
	default:
		r.Dismiss(m, wire.PartFault, "Hello may be sent only once.")
	}
}

// author stamps a deed. Stamps rise strictly, so they also order and identify chat lines.
func (r *Room) author(m *Member) Author {
	micros := r.config.Epoch.UnixMicro() + int64(r.now)*1e6/walk.TicksPerSecond
	r.lastMicros = max(micros, r.lastMicros+1)
	return Author{Actor: m.guest.Actor, Nick: m.guest.Nick, Micros: r.lastMicros}
}

func (r *Room) say(m *Member, c *wire.Say) {
	text, err := world.ChatLine(c.Text)
	if err != nil {
		r.outbox.refuse(m, c.Req, wire.CauseRule, err.Error())
		return
	}
	author := r.author(m)
	line := wire.Said{Who: m.person.Who, Nick: author.Nick, Micros: author.Micros, Text: text}
	r.outbox.tellAll(r.members, &line)
	r.outbox.confirm(m, c.Req, 0)
	line.Who = 0
	r.lines = append(r.lines[max(len(r.lines)-Scrollback+1, 0):], line)
	r.config.Note(Note{Author: author, Kind: NoteChat, Text: text})
}
