package house

import (
	"slices"
	"strings"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

type mode int

const (
	modeWalk mode = iota
	modePlace
	modeRotate
	modeRemove
)

var modeNames = []string{"walk", "place", "rotate", "remove"}

// tool is what a click does.
type tool struct {
	mode   mode
	ghost  world.Object // what would be placed
	aimed  bool         // whether the ghost has a place
	misfit error
}

func (t *tool) wants() func(world.Object) bool {
	switch {
	case t.mode == modeWalk:
		return usable
	case t.mode != modePlace:
		return anything
	case t.ghost.Kind != world.Wall && t.ghost.Kind.Is(world.InWall):
		return plainWall // a door goes into the wall that is pointed at
	}
	return nothing
}

// SetTool chooses what a click does, by name. Placing takes a kind, and
// optionally a colour and a text.
func (h *House) SetTool(name, kind, colour, text string) {
	t := &h.tool
	t.mode, t.misfit = mode(max(slices.Index(modeNames, name), 0)), nil
	t.ghost.Kind, _ = world.KindNamed(kind)
	t.ghost.Colour, _ = world.ColourNamed(colour)
	t.ghost.Text = ""
	if t.ghost.Kind.Info().Text > 0 {
		t.ghost.Text = strings.TrimSpace(text)
	}
	if t.mode == modeWalk && h.pointer.touch {
		h.pointer.present = false
	}
	h.pointer.stale = true
	h.aim()
}

// toolHint puts the ghost under the pointer, and says what a click would do or why it cannot.
func (h *House) toolHint() string {
	t, hit := &h.tool, h.pointer.hit
	o, found := h.hovered()
	t.misfit = nil
	if t.mode != modePlace {
		if !found {
			return ""
		}
		label := strings.ToLower(o.Kind.Info().Label)
		if t.mode == modeRemove {
			return "Remove the " + label
		}
		if _, t.misfit = h.replica.Layout.Rotating(o.ID); t.misfit == nil {
			return "Turn the " + label
		}
		return t.misfit.Error()
	}
	if t.aimed = found || hit.Ground; !t.aimed {
		return ""
	}
	width, depth := t.ghost.Size()
	t.ghost.At = hit.Tile.Add(-(width-1)/2, -(depth-1)/2)
	if found {
		t.ghost.At = o.At
	}
	if t.misfit = h.replica.Layout.Fits(t.ghost); t.misfit != nil {
		return t.misfit.Error()
	}
	return ""
}

func (h *House) useTool() {
	t := &h.tool
	o, found := h.hovered()
	switch {
	case t.mode == modePlace && t.aimed:
		h.replica.Place(t.ghost, h.explainAt(h.room.Foot(t.ghost)))
	case t.mode == modeRotate && found:
		h.replica.Rotate(o.ID, h.explainAt(h.room.Foot(o)))
	case t.mode == modeRemove && found:
		h.replica.Remove(o.ID, h.explainAt(h.room.Foot(o)))
	}
}

// TurnGhost turns what is about to be placed by a quarter.
func (h *House) TurnGhost() {
	h.tool.ghost.Rot = (h.tool.ghost.Rot + 1) % 4
	h.pointer.stale = true
	h.aim()
}

// StepBack undoes or redoes an edit, and shows a refusal beside the person.
func (h *House) StepBack(redo bool) {
	if h.room != nil {
		h.replica.Undo(redo, h.explainAt(h.crowd.me.Foot))
	}
}

func (h *House) turn() {
	if h.tool.mode == modePlace {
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
	if h.tool.mode == modeWalk || !h.pointer.present {
		return world.Object{}, false
	}
	lens := h.camera.Lens()
	return h.replica.Layout.Object(h.room.Pick(&lens, h.pointer.x, h.pointer.y, h.crowd.me.Foot, anything).Object)
}

func (h *House) drawTool(now moment) {
	t := &h.tool
	ink := scene.InkFits
	if t.misfit != nil || t.mode == modeRemove {
		ink = scene.InkRefused
	}
	if t.mode == modePlace {
		if t.aimed {
			h.room.DrawGhost(&h.overlay, t.ghost, ink)
		}
	} else if o, found := h.hovered(); found {
		h.room.DrawOutline(&h.overlay, o, ink, now.ambient)
	}
}
