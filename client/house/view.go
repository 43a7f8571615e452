package house

import (
	"math"
	"strings"

	"maschinenraum/engine/lift"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

const noPeek = -1

// view is which floor is shown, and of which moment.
type view struct {
	own  int // the person's floor
	peek int // another that they look at, or noPeek

	past    *world.Layout // the room as it was; nil for the present
	changed world.Area    // by the step that led to that
	marked  bool

	clock string
	beat  float32
}

func (v *view) floor() int {
	if v.peek != noPeek {
		return v.peek
	}
	return v.own
}

// show starts on a layout.
func (h *House) show(layout *world.Layout) {
	h.room = scene.NewRoom(layout, h.view.floor())
	h.room.Live.Lift = func(shaft world.Object) (lift.Trip, uint8) {
		state := h.replica.Lift(shaft)
		return state.Trip, state.Calls
	}
	h.refreshFacts()
	h.pointer.stale, h.pace.dirty = true, true
}

// SetClock gives the time of day that boards show.
func (h *House) SetClock(clock string) {
	if h.view.clock = clock; h.room != nil {
		h.refreshFacts()
	}
}

func (h *House) refreshFacts() {
	const mostNames = 24 // more could not be read
	people := h.replica.People
	names := make([]string, 0, mostNames+1)
	for _, p := range people[:min(len(people), mostNames)] {
		names = append(names, p.Nick)
	}
	if len(people) > mostNames {
		names = append(names, "…")
	}
	if h.room.SetFacts(scene.Facts{Clock: h.view.clock, Room: h.replica.Title, People: len(people), Names: strings.Join(names, ", "), Latency: h.attention.latency}) {
		h.pace.dirty = true
	}
}

// ViewFloor looks at a floor, until the person's own changes.
func (h *House) ViewFloor(floor int) {
	if h.room == nil {
		return
	}
	if h.view.peek = min(max(floor, 0), h.replica.Layout.Floors-1); h.view.peek == h.view.own {
		h.view.peek = noPeek
	}
	h.refloor()
}

// followFloor shows the floor that the person has come to. A builder keeps the one that they are working on.
func (h *House) followFloor() {
	if own := h.crowd.me.floor; own != h.view.own {
		if h.view.own = own; h.view.peek == own || h.tool.mode == modeWalk && h.view.past == nil {
			h.view.peek = noPeek
		}
		h.refloor()
	}
}

func (h *House) refloor() {
	h.room.View(h.view.floor())
	h.pointer.stale, h.pace.dirty = true, true
	h.tellFloors()
}

func (h *House) tellFloors() {
	h.page.Tell("floors", Fields{"count": h.replica.Layout.Floors, "own": h.view.own, "shown": h.view.floor()})
}

// focus is what the camera follows and walls make way for: the person, or the place above or below them.
func (h *House) focus() scene.Vec {
	at := h.crowd.me.Foot
	if h.view.marked {
		at = scene.Ground(h.view.past, h.view.changed.Min).Mix(scene.Ground(h.view.past, h.view.changed.Max), 0.5)
	}
	if h.view.peek != noPeek {
		at.Z = float32(h.view.peek) * scene.StoreyHeight
	}
	return at
}

// ShowPast shows the room as it was, from wire.EncodeLayout's bytes, and goes
// to the area that had just been changed, if one is given.
func (h *House) ShowPast(encoded []byte, changed world.Area, marked bool) error {
	then, err := wire.DecodeLayout(encoded)
	if err != nil || h.room == nil || then.TileCount() != h.replica.Layout.TileCount() {
		return world.Refusal("That moment cannot be shown.")
	}
	if h.view.past == nil {
		h.view.past = then
		h.show(then)
	}
	for _, e := range world.Diff(h.view.past, then) {
		if err := h.view.past.Apply(e); err != nil {
			return err
		}
		h.touchEdit(h.view.past, e)
	}
	if h.view.changed, h.view.marked = changed, marked; marked {
		h.ViewFloor(changed.Min.Floor)
	}
	h.pace.dirty = true
	return nil
}

// ShowPresent ends ShowPast.
func (h *House) ShowPresent() {
	if h.view.past != nil {
		h.view.past, h.view.marked, h.view.peek = nil, false, noPeek
		h.show(h.replica.Layout)
		h.tellFloors()
	}
}

// beatsPerCycle is a whole number of everything that follows the music, and small enough for a float32.
const beatsPerCycle = 40 * 64

func (h *House) beatAt(tick float64) float64 {
	music := h.replica.Music
	return max((float64(music.Phase)+tick*float64(music.Music.Tempo))/wire.TicksPerMinute, 0)
}

// keepTime gives the room's moving parts the clock and the beat.
func (h *House) keepTime(now *moment) {
	playing := h.replica.Music.Music.Playing && !h.calm
	if playing && !h.camera.free {
		h.view.beat = float32(math.Mod(h.beatAt(now.tick), beatsPerCycle))
	}
	now.beat, now.playing = h.view.beat, playing
	h.room.Live.Tick, h.room.Live.Beat, h.room.Live.Playing = now.tick, now.beat, playing
}

// drawSurroundings adds the neighbours' walls, and what marks a past moment.
func (h *House) drawSurroundings() {
	if h.view.past != nil {
		h.room.DrawAtHome(&h.overlay)
		if h.view.marked {
			scene.DrawArea(&h.overlay, h.view.changed, h.view.past.Cell(h.view.changed.Min).Height, scene.InkPointer)
		}
		return
	}
	for _, seam := range h.replica.Seams {
		if door, exists := h.replica.Layout.Object(seam.Door); exists {
			h.room.DrawSeam(&h.overlay, door, seam.Title, int(seam.First), seam.Kinds)
		}
	}
}
