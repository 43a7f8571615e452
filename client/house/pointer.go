package house

import (
	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

// pointer is where the mouse or the last touch is, and what lies there.
type pointer struct {
	x, y    float32
	present bool
	touch   bool
	hit     scene.Hit
	stale   bool // the room or the camera has changed under it
	hint    string
}

// Point says that the mouse is over a pixel of the canvas.
func (h *House) Point(x, y float32) {
	h.pointer.x, h.pointer.y, h.pointer.present, h.pointer.touch = x, y, true, false
	h.aim()
}

// Unpoint says that the mouse has left the canvas.
func (h *House) Unpoint() {
	h.pointer.present = false
	h.aim()
}

func usable(o world.Object) bool    { return o.Usable(false) == nil }
func anything(world.Object) bool    { return true }
func nothing(world.Object) bool     { return false }
func plainWall(o world.Object) bool { return o.Kind == world.Wall }

// aim finds what is under the pointer, and tells the page what a click would do.
func (h *House) aim() {
	p := &h.pointer
	var hit scene.Hit
	if p.present && h.room != nil && !h.camera.free {
		lens := h.camera.Lens()
		hit = h.room.Pick(&lens, p.x, p.y, h.crowd.me.Foot, h.tool.wants())
	}
	if hit == p.hit && !p.stale {
		return
	}
	p.hit, p.stale = hit, false
	h.pace.dirty = true
	if hint := h.hint(); hint != p.hint {
		p.hint = hint
		h.page.Tell("hint", Fields{"text": hint, "refused": h.tool.misfit != nil})
	}
}

func (h *House) hovered() (world.Object, bool) {
	if h.pointer.hit.Object == 0 {
		return world.Object{}, false
	}
	return h.replica.Layout.Object(h.pointer.hit.Object)
}

func (h *House) hint() string {
	if h.tool.mode != modeWalk {
		return h.toolHint()
	}
	switch o, found := h.hovered(); {
	case !found:
		return ""
	case o.Open:
		return "Close"
	case o.Kind.Is(world.Opens):
		return "Open"
	}
	return "Sit"
}

// Click acts on a pixel. A finger cannot hover, so when building, its first
// tap only aims and a second on the same spot acts.
func (h *House) Click(x, y float32, touch bool) {
	aimed := h.pointer.hit
	h.Point(x, y)
	h.pointer.touch = touch
	switch hit := h.pointer.hit; {
	case h.room == nil || h.camera.free:
	case h.tool.mode != modeWalk:
		if !touch || hit == aimed {
			h.useTool()
		}
		return
	case hit.Object != 0:
		h.use(hit.Object)
	case hit.Ground:
		h.replica.Walk(hit.Tile, h.explainAt(scene.Ground(h.replica.Layout, hit.Tile)))
	}
	h.pace.dirty = true
	if touch {
		h.Unpoint()
	}
}

func (h *House) use(id world.ID) {
	o, _ := h.replica.Layout.Object(id)
	h.replica.Use(id, h.explainAt(h.room.Foot(o)))
}

// Drag moves the view. In photo mode it orbits, unless sliding is asked for.
func (h *House) Drag(dx, dy float32, slide bool) {
	switch {
	case h.room == nil:
	case h.camera.free && !slide:
		h.camera.orbit(dx, dy)
	default:
		h.camera.slide(h.room, dx, dy)
	}
	h.pace.dirty = true
	h.pace.stirred = h.page.Millis()
}

// drawMarks adds the ring under the person, the goal of their walk, and what the pointer is on.
func (h *House) drawMarks(now moment) {
	me, layout := h.crowd.me, h.replica.Layout
	scene.DrawRing(&h.overlay, me.Foot, 0.36, 0.9, me.Ink)
	if goal, due := me.person.Walk.End(); float64(due) > now.tick && !h.keys.steering() {
		const shrinkTicks = 40
		radius := 0.16 + 0.22*min(float32(float64(due)-now.tick)/shrinkTicks, 1)
		scene.DrawRing(&h.overlay, scene.Ground(layout, goal), radius, 2, scene.InkPointer)
	}
	hit := h.pointer.hit
	switch o, found := h.hovered(); {
	case h.tool.mode != modeWalk:
		h.drawTool(now)
	case found:
		h.room.DrawOutline(&h.overlay, o, scene.InkPointer, now.ambient)
	case hit.Ground && layout.Walkable(hit.Tile):
		h.room.DrawCursor(&h.overlay, hit.Tile, scene.InkPointer)
	}
}
