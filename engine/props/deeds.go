package props

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// Reasons that a deed cannot be done.
const (
	ErrOutOfReach world.Refusal = "That is out of reach."
	errAbsent     world.Refusal = "You are not in this room."
	errHandsFull  world.Refusal = "Your hands are full. Put that down first."
	errEmptyHands world.Refusal = "You are not holding anything."
	errHeld       world.Refusal = "Someone is holding that."
	errBroken     world.Refusal = "That is in pieces."
	errNoSpace    world.Refusal = "There is no space for that here."
	errNoHome     world.Refusal = "That has no home to go back to."
)

const (
	handHeight   = 90 * cent
	armReach     = 170 * cent // up or down from the feet
	longestThrow = 9 * fix.One
)

func (h *Host) held(who uint16) *Body {
	for i := range h.now.count {
		if b := &h.now.slots[i]; b.State == Held && b.Holder == who {
			return b
		}
	}
	return nil
}

// HeldBy returns what someone is holding.
func (h *Host) HeldBy(who uint16) (Body, bool) {
	if b := h.held(who); b != nil {
		return *b, true
	}
	return Body{}, false
}

func (h *Host) loose(id world.ID) (*Body, error) {
	switch b := h.now.find(id); {
	case b == nil:
		return nil, world.ErrGone
	case b.State == Held:
		return nil, errHeld
	case b.State == Shattered:
		return nil, errBroken
	default:
		return b, nil
	}
}

// stance is where someone is just now.
type stance struct {
	tile   world.Tile
	foot   fix.Vec
	facing walk.Dir
}

func (h *Host) stance(who uint16) (stance, error) {
	w, now := h.crowd.find(who), h.now.tick
	if w == nil {
		return stance{}, errAbsent
	}
	s := stance{w.walk.TileAt(now), h.foot(w.walk.At(now), now), w.facing(now)}
	if seat, exists := h.layout.Top(s.tile); exists && seat.Kind.Is(world.Seat) && now >= w.end {
		s.facing = walk.Toward(seat.Facing())
	}
	return s, nil
}

// reaches reports whether a point is on the person's own tile or one of the eight around it.
func (s stance) reaches(at fix.Vec) bool {
	return world.Area{Min: s.tile, Max: s.tile}.Grown(1, 0).Holds(tileAt(at, s.tile.Floor)) && (at.Z-s.foot.Z).Abs() <= armReach
}

func (h *Host) reach(who uint16, id world.ID) (stance, *Body, error) {
	s, err := h.stance(who)
	if err != nil {
		return s, nil, err
	}
	b, err := h.loose(id)
	if err == nil && !s.reaches(b.At) {
		err = ErrOutOfReach
	}
	return s, b, err
}

// Take puts a prop on or beside someone's tile into their hand.
func (h *Host) Take(who uint16, id world.ID) error {
	if h.held(who) != nil {
		return errHandsFull
	}
	_, b, err := h.reach(who, id)
	if err != nil {
		return err
	}
	h.change()
	b.rest()
	b.State, b.Holder, b.Tilt = Held, who, 0
	b.did(Taken)
	return nil
}

// Kick sends a prop on or beside someone's tile straight away from them. On a table, that is a shove.
func (h *Host) Kick(who uint16, id world.ID) error {
	s, b, err := h.reach(who, id)
	if err != nil {
		return err
	}
	h.change()
	way := b.At.Sub(s.foot).Flat()
	if way.Within(quarter) {
		way = direction(s.facing)
	}
	velocity := way.Sized(b.material().kick).Turned(h.rand.Spread(fix.QuarterTurn / 45))
	velocity.Z = b.material().loft
	b.launch(velocity)
	// A glass slides upright along a counter, until it hits something or runs out of counter.
	if !b.column(h.layout).raised {
		b.tip()
	}
	b.did(Kicked)
	return nil
}

// holding returns what someone holds, and the point that it would leave their hand from.
func (h *Host) holding(who uint16) (s stance, b *Body, hand fix.Vec, err error) {
	if s, err = h.stance(who); err != nil {
		return s, nil, hand, err
	}
	if b = h.held(who); b == nil {
		return s, nil, hand, errEmptyHands
	}
	height := b.material().height()
	// Halfway through a step the feet may be in the next tile, which may have been built on.
	for _, hand = range [2]fix.Vec{s.foot, middle(h.layout, s.tile)} {
		hand.Z += kerb
		c := columnAt(h.layout, hand, height)
		hand.Z = min(hand.Z-kerb+handHeight, c.ceiling-height)
		if !c.stops(hand.Z, height) {
			hand.Z = max(hand.Z, c.top)
			return s, b, hand, nil
		}
	}
	return s, nil, hand, errNoSpace
}

// Throw lobs what someone holds so that it comes down on a tile, or on the table
// that stands there. One that is too far gets the longest throw that way.
func (h *Host) Throw(who uint16, to world.Tile) error {
	const steepest = 750 * cent // in tiles a second, at full gravity
	s, b, hand, err := h.holding(who)
	if err != nil {
		return err
	}
	if !h.layout.Contains(to) {
		return world.Refusal("That is beyond the edge of this room.")
	}
	m, target := b.material(), middle(h.layout, to)
	if c := columnAt(h.layout, target, m.height()); c.raised {
		target.Z = c.top
	}
	way := target.Sub(hand)
	distance := min(way.Flat().Length(), longestThrow)
	slowness := gravity.Div(m.gravity).Sqrt()
	seconds := (55*cent + distance/25).Mul(slowness)
	velocity := way.Flat().Sized(distance.Div(seconds))
	velocity.Z = min(max(way.Z.Div(seconds)+m.gravity.Mul(seconds+perTick(fix.One))/2, 0), steepest.Div(slowness))
	h.change()
	b.At, b.Heading = hand, direction(s.facing).Bearing()
	b.launch(velocity)
	b.tip()
	b.did(Thrown)
	return nil
}

// Drop sets what someone holds on a table or a counter beside them, the one
// ahead first, or else on the floor. A ball is just let go.
func (h *Host) Drop(who uint16) error {
	s, b, hand, err := h.holding(who)
	if err != nil {
		return err
	}
	h.change()
	b.Heading = direction(s.facing).Bearing()
	b.did(Dropped)
	if b.Kind.Is(world.Rolls) {
		b.At = hand
		b.launch(direction(s.facing).Scale(70 * cent))
		return nil
	}
	spot, found := h.spotOnTable(s, b)
	if !found {
		spot = middle(h.layout, s.tile).Add(direction(s.facing).Scale(35 * cent))
		spot.Z = hand.Z
		if c := columnAt(h.layout, spot, b.material().height()); c.stops(spot.Z, b.material().height()) {
			spot = hand
		}
		spot.Z = columnAt(h.layout, spot, b.material().height()).top
	}
	b.At = spot
	b.rest()
	if spot.Z < abyss { // the floor has been taken from under them
		h.sendHome(b)
	}
	return nil
}

// spotOnTable looks for a clear place on the furniture around someone.
func (h *Host) spotOnTable(s stance, b *Body) (fix.Vec, bool) {
	const highest, fromMiddle = 130 * cent, 22 * cent
	for _, turn := range [...]walk.Dir{0, 1, 7, 2, 6, 3, 5, 4} {
		dir := (s.facing + turn) % walk.Still
		tile := s.tile.Add(dir.Delta())
		if h.layout.Traits(tile)&world.Blocks == 0 {
			continue
		}
		table := middle(h.layout, tile)
		c := columnAt(h.layout, table, b.material().height())
		if !c.raised || c.top > s.foot.Z+highest || c.top < s.foot.Z || c.stops(c.top, b.material().height()) {
			continue
		}
		table.Z = c.top
		for _, side := range [...]walk.Dir{4, 2, 6, 0} { // the near one first
			if spot := table.Add(direction((dir + side) % walk.Still).Scale(fromMiddle)); h.clear(spot, b) {
				return spot, true
			}
		}
	}
	return fix.Vec{}, false
}

func (h *Host) clear(spot fix.Vec, b *Body) bool {
	for i := range h.now.count {
		if other := &h.now.slots[i]; other.free() && other.At.Sub(spot).Within(other.material().radius+b.material().radius) {
			return false
		}
	}
	return true
}

// Recall returns a prop to its home from wherever it lies, as when nobody can get at it.
func (h *Host) Recall(id world.ID) error {
	b, err := h.loose(id)
	if err != nil {
		return err
	}
	if b.IsDrink() {
		return errNoHome
	}
	h.change()
	h.sendHome(b)
	return nil
}

// Gone says that someone has left the room. What they held goes home. If it was
// a drink it is returned, for Give in the next room; otherwise the Drink is zero.
func (h *Host) Gone(who uint16) (carried Drink) {
	h.crowd.remove(who)
	h.crowd.gather()
	if b := h.held(who); b != nil {
		if b.IsDrink() {
			carried = Drink{b.Colour, b.Fill}
		}
		h.change()
		h.sendHome(b)
	}
	return carried
}
