package house

import (
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
)

// Keys go by position, so these are the same four on every layout.
var walkKeys = [...]struct {
	code   string
	dx, dy int // on the screen
}{
	{"KeyW", 0, -1}, {"KeyA", -1, 0}, {"KeyS", 0, 1}, {"KeyD", 1, 0},
	{"ArrowUp", 0, -1}, {"ArrowLeft", -1, 0}, {"ArrowDown", 0, 1}, {"ArrowRight", 1, 0},
}

// A held key's walk is planned further when this little of it is left.
const steerAheadTicks = 30

type keys struct {
	held [len(walkKeys)]bool
	dir  walk.Dir
}

func newKeys() keys { return keys{dir: walk.Still} }

func (k *keys) steering() bool { return k.dir != walk.Still }

func (k *keys) screenDelta() (dx, dy int) {
	for i, key := range walkKeys {
		if k.held[i] {
			dx, dy = dx+key.dx, dy+key.dy
		}
	}
	return min(max(dx, -1), 1), min(max(dy, -1), 1)
}

// Key takes a key by its position, and reports whether it means anything here.
func (h *House) Key(code string, down bool) bool {
	for i, key := range walkKeys {
		if key.code == code {
			h.keys.held[i] = down
			h.steer()
			return true
		}
	}
	if !down || h.room == nil {
		return false
	}
	switch code {
	case "KeyE":
		h.useNearest()
	case "KeyR":
		h.turn()
	case "Delete", "Backspace":
		h.removeHovered()
	case "Digit1":
		h.Emote("wave")
	case "Digit2":
		h.Emote("dance")
	default:
		return false
	}
	h.pace.dirty = true
	return true
}

// ReleaseKeys lets go of every key, when the page can no longer hear of it.
func (h *House) ReleaseKeys() {
	clear(h.keys.held[:])
	h.steer()
}

func (h *House) steer() {
	dx, dy := h.keys.screenDelta()
	dir := walk.Toward(dy+dx, dy-dx)
	if h.camera.free {
		dir = walk.Still
	}
	h.pace.dirty = true
	if dir != h.keys.dir {
		h.keys.dir = dir
		h.replica.Steer(dir)
	}
}

// holdKeys does what held keys do over time, and reports whether any is held.
func (h *House) holdKeys(now moment) bool {
	dx, dy := h.keys.screenDelta()
	if dx == 0 && dy == 0 {
		return false
	}
	if h.camera.free {
		const pixelsPerSecond = 600
		h.camera.slide(h.room, -float32(dx)*pixelsPerSecond*now.elapsed, -float32(dy)*pixelsPerSecond*now.elapsed)
	} else if _, due := h.replica.Me.Walk.End(); float64(due)-now.tick < steerAheadTicks {
		h.replica.Steer(h.keys.dir)
	}
	return true
}

// useNearest uses the closest free seat or door within two tiles.
func (h *House) useNearest() {
	const reach = 2
	r := h.replica
	here := r.TileOf(r.Me)
	var nearest world.ID
	least := 2*reach*reach + 1
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			at := here.Add(dx, dy)
			o, exists := r.Layout.Top(at)
			if distance := dx*dx + dy*dy; exists && distance < least && usable(o) && r.Sitter(o.ID) == nil &&
				r.Layout.Sees(here.Floor, here.Centre(), at.Centre()) {
				nearest, least = o.ID, distance
			}
		}
	}
	if nearest == 0 {
		h.explainAt(scene.Ground(r.Layout, here))(0, world.Refusal("There is no free seat or door within reach."))
		return
	}
	h.use(nearest)
}

// Emote waves, or starts or stops a dance.
func (h *House) Emote(name string) {
	if h.room == nil {
		return
	}
	gesture := wire.Wave
	if name == "dance" {
		gesture = wire.Dance
		if h.replica.Me.Gesture == wire.Dance {
			gesture = wire.NoGesture
		}
	}
	h.replica.Emote(gesture, h.explainAt(h.crowd.me.Foot))
}
