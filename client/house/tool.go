package house

import (
	"slices"
	"strconv"
	"strings"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

type mode int

const (
	modeWalk mode = iota

	// These can be dragged over several tiles.
	modePlace
	modePaint
	modeLevel
	modeErase

	// These act on an object.
	modeRotate
	modeRemove
	modeColour
	modeMove
	modeCopy
	modeEdit
)

var modeNames = []string{"walk", "place", "paint", "level", "erase", "rotate", "remove", "colour", "move", "copy", "edit"}

var modeVerbs = [...]string{modeRotate: "Turn", modeRemove: "Remove", modeColour: "Colour", modeMove: "Move", modeCopy: "Copy", modeEdit: "Change"}

func (m mode) drags() bool   { return m >= modePlace && m <= modeErase }
func (m mode) brushes() bool { return m >= modePaint && m <= modeErase }

// Tool is the choices of the build panel.
type Tool struct {
	Mode, Kind, Colour, Text, To string
	Height                       int
}

// tool is what a click does.
type tool struct {
	mode    mode
	design  world.Object // as chosen in the panel
	height  int8
	subject world.ID // being moved, or changed

	ghost    world.Object // what would be put down
	aimed    bool         // whether the ghost, or the brush, has a place
	anchor   world.Tile   // where a drag began
	dragging bool
	misfit   error
}

// carrying reports whether there is a ghost to put down.
func (t *tool) carrying() bool { return t.mode == modePlace || t.mode == modeMove && t.subject != 0 }

func (t *tool) wants() func(world.Object) bool {
	switch {
	case t.mode == modeWalk:
		return usable
	case t.carrying() && t.ghost.Kind != world.Wall && t.ghost.Kind.Is(world.InWall):
		return plainWall // a door goes into the wall that is pointed at
	case t.carrying() || t.mode.brushes():
		return nothing
	}
	return anything
}

func (t *tool) brush() world.Brush {
	return world.Brush{Stroke: world.Stroke(t.mode - modePaint), Tint: t.design.Colour, Height: t.height}
}

// start returns the tile that a drag covers from.
func (t *tool) start() world.Tile {
	if t.dragging {
		return t.anchor
	}
	return t.ghost.At
}

// SetTool chooses what a click does.
func (h *House) SetTool(chosen Tool) {
	t := &h.tool
	mode := mode(max(slices.Index(modeNames, chosen.Mode), 0))
	if mode != t.mode {
		t.subject, t.dragging = 0, false
	}
	t.mode, t.height, t.misfit = mode, int8(chosen.Height), nil
	t.design.Kind, _ = world.KindNamed(chosen.Kind)
	t.design.Colour, _ = world.ColourNamed(chosen.Colour)
	t.design.Text, t.design.To = strings.TrimSpace(chosen.Text), chosen.To
	if mode == modePlace {
		// Stairs that climb towards the camera are seen almost edge on, so they start the other way. A copy keeps its turn.
		if t.design.Kind.Is(world.Climbs) && t.ghost.Kind != t.design.Kind {
			t.ghost.Rot = 2
		}
		t.ghost = t.dress(world.Object{Kind: t.design.Kind, Rot: t.ghost.Rot})
	}
	if mode == modeWalk && h.pointer.touch {
		h.pointer.present = false
	}
	h.pointer.stale = true
	h.aim()
}

// dress gives an object what it can take of the panel's choices.
func (t *tool) dress(o world.Object) world.Object {
	o.Colour = t.design.Colour
	if o.Kind.Info().Text > 0 {
		o.Text = t.design.Text
	}
	if o.Kind.Is(world.Leads) {
		o.To = t.design.To
	}
	return o
}

// ApplyChoices gives the object that is being changed the panel's colour, text and destination.
func (h *House) ApplyChoices() {
	if h.tool.mode != modeEdit || h.tool.subject == 0 {
		return
	}
	o, _ := h.replica.Layout.Object(h.tool.subject)
	if wish := h.tool.dress(o); wish != o {
		explain := h.explainAt(h.room.Foot(o))
		h.replica.Alter(wish, o.Differs(wish), func(id world.ID, err error) {
			if explain(id, err); err == nil && h.tool.subject == o.ID {
				h.tool.subject = id // a plan's wall has been replaced
			}
		})
	}
}

// toolHint puts the ghost under the pointer, and says what a click would do or why it cannot.
func (h *House) toolHint() string {
	t, hit, layout := &h.tool, h.pointer.hit, h.replica.Layout
	o, found := h.hovered()
	t.misfit, t.aimed = nil, found || hit.Ground || t.mode.brushes() && h.pointing() && layout.Contains(hit.Tile)
	var hint string
	switch {
	case !t.aimed:
	case t.mode.brushes():
		t.ghost.At = hit.Tile
		area := world.Spanning(t.start(), hit.Tile)
		_, t.misfit = layout.Painting(area, t.brush())
		hint = extent(area)
	case t.carrying():
		width, depth := t.ghost.Size()
		if t.ghost.At = hit.Tile.Add(-(width-1)/2, -(depth-1)/2); found {
			t.ghost.At = o.At
		}
		if t.misfit = layout.Fits(t.ghost); t.dragging {
			first := t.ghost
			first.At = t.anchor
			_, t.misfit = layout.Laying(first, t.ghost.At)
			hint = extent(world.Run(first.Kind, t.anchor, t.ghost.At))
		}
	case found:
		if hint = modeVerbs[t.mode] + " the " + o.Noun(); t.mode == modeRotate {
			_, t.misfit = layout.Rotating(o.ID)
		}
	}
	if t.misfit != nil {
		return t.misfit.Error()
	}
	return hint
}

func extent(area world.Area) string {
	if area.Count() == 1 {
		return ""
	}
	return strconv.Itoa(area.Max.X-area.Min.X+1) + " × " + strconv.Itoa(area.Max.Y-area.Min.Y+1)
}

// Press reports whether a press on a pixel starts a drag of the tool, which the
// next Click ends. A finger starts one only from the tile that it has aimed at.
func (h *House) Press(x, y float32, touch bool) bool {
	t, aimed := &h.tool, h.pointer.hit
	if !t.mode.drags() || touch && (!h.pointer.present || h.pickAt(x, y) != aimed) {
		return false
	}
	h.Point(x, y)
	t.anchor, t.dragging = t.ghost.At, t.aimed
	return t.dragging
}

func (h *House) pickAt(x, y float32) scene.Hit {
	before := h.pointer
	h.pointer.x, h.pointer.y = x, y
	hit := h.pick(h.tool.wants())
	h.pointer = before
	return hit
}

// LetGo gives up a drag, or the object in hand, and reports whether there was one.
func (h *House) LetGo() bool {
	t := &h.tool
	had := t.dragging || t.subject != 0 || h.things.aiming
	if t.mode == modeEdit && t.subject != 0 {
		h.ApplyChoices() // a text that is still being typed
		h.page.Tell("picked", Fields{"kind": ""})
	}
	t.dragging, t.subject, h.things.aiming, h.pointer.stale = false, 0, false, true
	h.aim()
	return had
}

func (h *House) useTool() {
	t, r := &h.tool, h.replica
	o, found := h.hovered()
	first := t.ghost
	first.At = t.start()
	t.dragging, h.pointer.stale = false, true
	explain := h.explainAt(h.room.Foot(t.ghost))
	if found && !t.carrying() {
		explain = h.explainAt(h.room.Foot(o))
	}
	switch {
	case !t.aimed:
	case t.mode.brushes():
		r.Paint(first.At, t.ghost.At, t.brush(), explain)
	case t.mode == modePlace:
		r.Lay(first, t.ghost.At, explain)
	case t.carrying():
		if r.Alter(t.ghost, world.AspectPlace|world.AspectTurn, explain); t.misfit == nil {
			t.subject = 0
		}
	case !found:
	case t.mode == modeRotate:
		r.Rotate(o.ID, explain)
	case t.mode == modeRemove:
		r.Remove(o.ID, explain)
	case t.mode == modeColour && o.Colour == t.design.Colour: // it would be a step of history that shows nothing
	case t.mode == modeColour:
		o.Colour = t.design.Colour
		r.Alter(o, world.AspectColour, explain)
	case t.mode == modeMove:
		t.subject, t.ghost = o.ID, o
	default: // the page fills its panel from the object, and for a copy goes on to place
		t.subject, t.ghost = o.ID, o
		h.page.Tell("picked", Fields{"kind": o.Kind.String(), "colour": o.Colour.String(), "text": o.Text, "to": o.To})
	}
}

// TurnGhost turns what is about to be put down by a quarter.
func (h *House) TurnGhost() {
	if h.tool.ghost.Kind != world.Wall {
		h.tool.ghost.Rot = (h.tool.ghost.Rot + 1) % 4
	}
	h.pointer.stale = true
	h.aim()
}

// StepBack undoes or redoes an edit, and shows a refusal beside the person.
func (h *House) StepBack(redo bool) {
	if h.room != nil {
		h.replica.Undo(redo, h.explain())
	}
}

func (h *House) turn() {
	if h.tool.carrying() {
		h.TurnGhost()
	} else if o, found := h.underPointer(); found {
		h.replica.Rotate(o.ID, h.explainAt(h.room.Foot(o)))
	}
}

func (h *House) removeHovered() {
	if o, found := h.underPointer(); found {
		h.replica.Remove(o.ID, h.explainAt(h.room.Foot(o)))
	}
}

// underPointer returns any object that is pointed at while building.
func (h *House) underPointer() (world.Object, bool) {
	if h.tool.mode == modeWalk {
		return world.Object{}, false
	}
	return h.replica.Layout.Object(h.pick(anything).Object)
}

func (h *House) drawTool(now moment) {
	t, layout := &h.tool, h.replica.Layout
	ink := scene.InkFits
	if t.misfit != nil || t.mode == modeRemove || t.mode == modeErase {
		ink = scene.InkRefused
	}
	if subject, chosen := layout.Object(t.subject); chosen {
		h.room.DrawOutline(&h.overlay, subject, scene.InkPointer, now.ambient)
	}
	switch o, found := h.hovered(); {
	case !t.aimed:
	case t.mode.brushes():
		area := world.Spanning(t.start(), t.ghost.At)
		scene.DrawArea(&h.overlay, area, t.brush().On(layout.Ground(t.ghost.At)).Height, ink)
	case t.dragging:
		h.drawRun(ink)
	case t.carrying():
		h.room.DrawGhost(&h.overlay, t.ghost, ink)
	case found:
		h.room.DrawOutline(&h.overlay, o, ink, now.ambient)
	}
}

// drawRun shows a ghost on each free tile of a drag, or for a long one just its outline.
func (h *House) drawRun(ink scene.Ink) {
	const mostGhosts = 32
	t, layout := &h.tool, h.replica.Layout
	area := world.Run(t.ghost.Kind, t.anchor, t.ghost.At)
	scene.DrawArea(&h.overlay, area, layout.Cell(t.anchor).Height, ink)
	if t.ghost.Kind == world.Wall {
		h.room.DrawWallGhost(&h.overlay, area, ink)
		return
	}
	for i := 0; i < area.Count() && area.Count() <= mostGhosts; i++ {
		ghost := t.ghost
		if ghost.At = area.Tile(i); layout.Cell(ghost.At).Ground && (ghost.Kind.Is(world.Flat|world.InWall) || layout.Cell(ghost.At).Thing == 0) {
			h.room.DrawGhost(&h.overlay, ghost, ink)
		}
	}
}
