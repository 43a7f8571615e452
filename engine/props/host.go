package props

import (
	"slices"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// News is how the props at a tick differ from what a Mirror works out by itself.
type News struct {
	Tick    walk.Tick
	Whole   bool // Bodies is all that there are
	Bodies  []Body
	Removed []world.ID
}

// Host is the authority on a room's props. Everything that it is told happens
// at the tick that it was last advanced to. It is not safe for concurrent use.
type Host struct {
	layout *world.Layout
	now    state
	homes  []world.Object
	rand   fix.Rand
	drinks world.ID // served so far
	crowd  crowd

	// While changed is set, unchanged is the state from before the first change
	// that is not yet in any News: what mirrors will take forward.
	unchanged state
	changed   bool
	stirred   bool // the physics has run since the last News
	edited    bool // the layout has changed since then
	whole     bool

	bodies  [MaxBodies]Body // the memory of a News
	removed [MaxBodies]world.ID
}

// NewHost returns a host with every prop at its home. It goes on reading the layout.
func NewHost(layout *world.Layout, now walk.Tick) *Host {
	h := &Host{layout: layout, now: state{tick: now}, crowd: crowd{index: map[uint16]int{}}}
	h.rehouse()
	return h
}

// Advance moves the clock on. The outcome is the same however far each call goes.
func (h *Host) Advance(tick walk.Tick) {
	for h.now.tick < tick {
		due, until := h.Wake(), tick
		if due != 0 {
			until = min(due, tick)
		}
		if h.now.advance(h.layout, until, nil) {
			h.stirred, h.crowd.stale = true, true
		}
		if until == due {
			h.kickByWalkers()
		}
	}
}

// change must be called before anything but the physics alters a body.
func (h *Host) change() {
	if !h.changed {
		h.unchanged, h.changed = h.now, true
	}
	h.crowd.stale = true
}

// News returns what every Mirror must be sent, if anything. It may be asked
// seldom, but then the changes are seen late. It must be sent in order with the
// layout's edits, and its slices hold until the next call of News or All.
func (h *Host) News() (News, bool) {
	// A mirror has only the new layout, so it cannot repeat what happened in the old.
	whole := h.whole || h.edited && h.stirred
	changed := h.changed
	h.changed, h.edited, h.whole = false, false, false
	if whole {
		h.stirred = false
		return h.All(), true
	}
	if !changed {
		return News{}, false
	}
	h.unchanged.advance(h.layout, h.now.tick, nil)
	news := News{Tick: h.now.tick, Bodies: h.bodies[:0], Removed: h.removed[:0]}
	for _, b := range h.now.bodies() {
		if expected := h.unchanged.find(b.ID); expected == nil || *expected != b {
			news.Bodies = append(news.Bodies, b)
		}
	}
	for _, b := range h.unchanged.bodies() {
		if h.now.find(b.ID) == nil {
			news.Removed = append(news.Removed, b.ID)
		}
	}
	if len(news.Bodies)+len(news.Removed) == 0 {
		return News{}, false
	}
	h.stirred = false
	return news, true
}

// All returns the News that a newcomer's Mirror starts from.
func (h *Host) All() News {
	// The newcomer has some of what the others have yet to hear, so no one difference suits both.
	h.whole = h.whole || h.changed
	return News{Tick: h.now.tick, Whole: true, Bodies: append(h.bodies[:0], h.now.bodies()...)}
}

// Body finds a prop by id.
func (h *Host) Body(id world.ID) (Body, bool) {
	if b := h.now.find(id); b != nil {
		return *b, true
	}
	return Body{}, false
}

// TileOf returns the tile that a prop is on or over, or why nobody can go and get it.
func (h *Host) TileOf(id world.ID) (world.Tile, error) {
	b, err := h.loose(id)
	if err != nil {
		return world.Tile{}, err
	}
	return tileAt(b.At, b.column(h.layout).floor), nil
}

// Edited must follow any change to the layout. It reads all of the objects, so
// call it once for a run of edits.
func (h *Host) Edited() {
	h.change()
	h.rehouse()
	h.Swung()
}

// Swung does the work of Edited when only a door has opened or shut.
func (h *Host) Swung() {
	h.change()
	h.edited = true
	for i := h.now.count - 1; i >= 0; i-- {
		if b := &h.now.slots[i]; b.free() && !h.refit(b) {
			h.sendHome(b)
		}
	}
}

// rehouse gives each home its prop.
func (h *Host) rehouse() {
	homes := h.layout.Having(world.Loose)
	// A room's file and its log can together hold more than either may.
	homes = slices.Clone(homes[:min(len(homes), world.MaxLoose)])
	for _, old := range h.homes {
		i := slices.IndexFunc(homes, func(o world.Object) bool { return o.ID == old.ID })
		b := h.now.find(old.ID)
		switch {
		case b == nil:
		case i < 0 || homes[i].Kind != old.Kind:
			h.now.remove(old.ID)
		case b.State != Held && homes[i].Differs(old)&(world.AspectPlace|world.AspectTurn) != 0:
			b.goHome(h.layout)
		default:
			b.Colour = homes[i].Colour
		}
	}
	for _, home := range homes {
		if b := (Body{ID: home.ID}); h.now.find(home.ID) == nil && b.goHome(h.layout) {
			h.now.put(b)
		}
	}
	h.homes = homes
}

// refit lets a body fall if its support has gone, and moves it clear if it has
// been built over. It reports whether it found a place.
func (h *Host) refit(b *Body) bool {
	const highestLift = 10 * quarter // onto furniture, or onto ground that was raised
	height, c := b.material().height(), b.column(h.layout)
	if c.top > b.At.Z && c.top <= b.At.Z+highestLift && !c.stops(c.top, height) {
		b.At.Z = c.top
	} else if c.stops(b.At.Z, height) {
		return h.shove(b)
	}
	if b.State == Resting && (c.top < b.At.Z || c.sloped() && b.Kind.Is(world.Rolls)) {
		b.launch(fix.Vec{})
	}
	return true
}

// shove moves a body to the nearest tile beside its own that has room for it.
func (h *Host) shove(b *Body) bool {
	height, from, found := b.material().height(), b.At, false
	for dir := range walk.Still {
		spot := centre(tileAt(from, 0).Add(dir.Delta()))
		spot.Z = from.Z
		c := columnAt(h.layout, spot, height)
		if c.top > abyss && !c.stops(spot.Z, height) && (!found || spot.Sub(from).Within(b.At.Sub(from).Length())) {
			b.At, found = spot, true
		}
	}
	b.launch(fix.Vec{})
	return found
}

// sendHome returns a prop to its home, and clears a drink away.
func (h *Host) sendHome(b *Body) {
	if !b.goHome(h.layout) {
		h.now.remove(b.ID)
	}
}
