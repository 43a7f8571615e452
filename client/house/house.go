// Package house is the client of the house: it turns input into commands, and
// a replica into frames and news for the page. It knows nothing of the browser.
package house

import (
	"errors"

	"maschinenraum/client/replica"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/scene"
)

// Fields is a record for the page, of types that cross into JS as they are.
type Fields = map[string]any

// Page is what surrounds the canvas.
type Page interface {
	// Send writes a frame to the socket.
	Send(frame []byte)
	// Tell reports news. static/js/client.js lists the kinds.
	Tell(kind string, fields Fields)
	// PlaceTags gives number, x and y for each person in view.
	PlaceTags(places []float32)
	// Drew says that a frame was sent to the GPU. The page answers with Finished.
	Drew()
	// Millis returns a steady time.
	Millis() float64
}

// House is one page's client.
type House struct {
	page    Page
	replica *replica.Replica
	room    *scene.Room // nil before the first Welcome

	display display
	camera  camera
	crowd   crowd
	pointer pointer
	keys    keys
	tool    tool
	pace    pace

	overlay  scene.Mesh
	lastLine int64 // the time of the newest chat line shown
	calm     bool  // whether the person prefers reduced motion
}

// New returns a client that has not joined yet.
func New(page Page) *House {
	return &House{
		page:    page,
		replica: replica.New(page.Send, page.Millis),
		display: newDisplay(),
		camera:  camera{Camera: scene.NewCamera(1, 1), ratio: 1},
		keys:    newKeys(),
	}
}

// Opened says hello on a new socket.
func (h *House) Opened(room, nick, build string) { h.replica.Hello(room, nick, build) }

// Closed says that the socket has gone.
func (h *House) Closed() { h.replica.Drop() }

// Ping measures the round trip.
func (h *House) Ping() { h.replica.Ping() }

// Receive applies a frame from the server. After an error the page reconnects.
func (h *House) Receive(frame []byte) error { return h.replica.Receive(frame, h.observe) }

// SetCalm turns ambient and camera motion off or on.
func (h *House) SetCalm(calm bool) {
	h.calm = calm
	h.pace.dirty = true
}

func (h *House) observe(event wire.Message, person *replica.Person) {
	switch e := event.(type) {
	case *wire.Bye:
		partings := [...]string{"fault", "retry", "reload", "denied", "replaced"}
		h.page.Tell("bye", Fields{"parting": partings[min(int(e.Parting), len(partings)-1)], "text": e.Text})
	case *wire.Welcome:
		h.welcomed(e)
	case *wire.Entered:
		h.crowd.add(person, h.replica)
		h.page.Tell("entered", h.card(person))
	case *wire.Left:
		h.crowd.remove(person)
		h.page.Tell("left", h.card(person))
	case *wire.Posed:
		if e.Gesture == wire.Wave {
			h.crowd.wave(person, h.page.Millis())
		}
	case *wire.Said:
		h.tellLine(e, person)
		return
	case *wire.Edited:
		for _, area := range h.replica.Layout.Touched(e.Edit) {
			h.touch(area, e.Edit.Object.Kind.Is(world.Opaque))
		}
	case *wire.Swung:
		door, _ := h.replica.Layout.Object(e.Door)
		h.room.Swing(door)
		h.touch(h.replica.Layout.AreaOf(door), true)
	case *wire.Pong, *wire.Done:
		return
	}
	h.pace.dirty = true
}

func (h *House) welcomed(w *wire.Welcome) {
	r := h.replica
	first := h.room == nil
	h.room = scene.NewRoom(r.Layout, r.Me.Walk.From.Floor)
	h.crowd.reset(r)
	if first {
		h.camera.arrive(h.room, h.crowd.me.Foot)
	}
	h.pointer.stale = true
	people := make([]any, len(r.People))
	for i, person := range r.People {
		people[i] = h.card(person)
	}
	h.page.Tell("welcome", Fields{"mayBuild": r.MayBuild, "people": people})
	for i := range w.Lines {
		if w.Lines[i].Micros > h.lastLine {
			h.tellLine(&w.Lines[i], nil)
		}
	}
	r.Ping()
}

func (h *House) touch(area world.Area, opaque bool) {
	h.room.Touch(area)
	if h.display.renderer != nil {
		h.display.renderer.Touch(area, opaque)
	}
	h.pointer.stale = true
}

func (h *House) card(p *replica.Person) Fields {
	colour := looks.Colour(p.Colour.RGB()).String()
	return Fields{"who": int(p.Who), "nick": p.Nick, "colour": colour, "me": p == h.replica.Me}
}

func (h *House) tellLine(line *wire.Said, speaker *replica.Person) {
	h.lastLine = line.Micros
	h.page.Tell("line", Fields{
		"who": int(line.Who), "nick": line.Nick, "text": line.Text,
		"millis": float64(line.Micros / 1000), "live": speaker != nil,
	})
}

// explainAt returns an answer that shows a refusal beside a point of the room.
func (h *House) explainAt(at scene.Vec) replica.Answer {
	return func(_ world.ID, err error) {
		refused, fromServer := errors.AsType[*wire.Refused](err)
		if err == nil || fromServer && refused.Cause == wire.CauseSuperseded {
			return
		}
		lens := h.camera.Lens()
		x, y := lens.Project(at)
		h.page.Tell("refusal", Fields{"text": err.Error(), "x": x, "y": y})
	}
}
