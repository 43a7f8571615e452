package world

import (
	"cmp"
	"strconv"
)

// What follows plans the edits that a builder asks for. Do makes them.

// Placing returns the edits that put an object down, or why it does not fit.
// A door or a window takes the place of a plain wall.
func (l *Layout) Placing(o Object) ([]Edit, error) {
	return l.making(Edit{Op: Place, Object: o}, 0)
}

// Fits returns why an object could not be placed, or if it exists moved, to where it says.
func (l *Layout) Fits(o Object) error {
	if _, exists := l.Object(o.ID); !exists {
		if err := l.roomFor(Edit{Op: Place, Object: o}); err != nil {
			return err
		}
	}
	_, err := l.displaced(o, o.ID)
	return err
}

func (l *Layout) making(e Edit, leaving ID) ([]Edit, error) {
	wall, err := l.displaced(e.Object, leaving)
	if err = cmp.Or(l.roomFor(e), err); err != nil {
		return nil, err
	}
	if wall.ID != 0 {
		return []Edit{{Op: Remove, Object: wall}, e}, nil
	}
	return []Edit{e}, nil
}

func (l *Layout) displaced(o Object, leaving ID) (wall Object, err error) {
	there, ok := l.Object(l.Cell(o.At).Thing)
	switch {
	case ok && there.Kind == Wall && o.Kind != Wall && o.Kind.Is(InWall):
		wall, leaving = there, there.ID
	case ok && o.Kind.Is(Flat) && there.Kind.Is(InWall) && !there.Kind.Is(Opens):
		return wall, inTheWay(there, false)
	}
	return wall, l.fits(o, leaving)
}

// Rotating returns the edits that turn an object a quarter, or why it cannot.
func (l *Layout) Rotating(id ID) ([]Edit, error) {
	o, _ := l.Object(id)
	o.ID, o.Rot = id, (o.Rot+1)%4
	return l.Changing(o, AspectTurn, 0)
}

// Changing returns the edits that give an object some aspects of a wish with
// its id. A plan's wall is named by its place, so it is replaced by a placed
// one, which gets the spare id.
func (l *Layout) Changing(wish Object, aspects Aspect, spare ID) ([]Edit, error) {
	old, exists := l.Object(wish.ID)
	if !exists {
		return nil, ErrGone
	}
	old.Open = false
	changed := old.With(aspects, wish)
	switch err := changed.Check(); {
	case err != nil:
		return nil, err
	case old.Kind == Wall && changed.Rot != old.Rot && aspects == AspectTurn:
		return nil, errWallTurn
	case !old.ID.IsPlanWall():
		return l.making(Edit{Op: Change, Object: changed, Was: old}, old.ID)
	}
	changed.ID = spare
	edits, err := l.making(Edit{Op: Place, Object: changed}, old.ID)
	return append([]Edit{{Op: Remove, Object: old}}, edits...), err
}

// Removing returns the edits that take an object away.
func (l *Layout) Removing(id ID) ([]Edit, error) {
	o, ok := l.Object(id)
	if !ok {
		return nil, ErrGone
	}
	return []Edit{{Op: Remove, Object: o}}, nil
}

// Run returns the tiles that dragging a kind covers: a rectangle for what lies
// flat, and for anything else a straight line along the longer side.
func Run(kind Kind, from, to Tile) Area {
	switch dx, dy := to.X-from.X, to.Y-from.Y; {
	case kind.Info().Size != oneTile:
		to = from
	case kind.Is(Flat):
	case dx*dx >= dy*dy:
		to.Y = from.Y
	default:
		to.X = from.X
	}
	return Spanning(from, to)
}

// Laying returns the edits that put copies of an object along a run, with ids
// counting up from its own. Tiles that are taken are skipped.
func (l *Layout) Laying(o Object, to Tile) ([]Edit, error) {
	return sweep(Run(o.Kind, o.At, to), func(at Tile) ([]Edit, error) {
		o.At = at
		edits, err := l.Placing(o)
		if err == nil {
			o.ID++
		}
		return edits, err
	})
}

// Stroke is what a brush does to a tile. Its number travels on the wire.
type Stroke uint8

// The strokes.
const (
	Tinting   Stroke = iota // lays floor where there is none, and gives it the brush's colour
	Levelling               // lays floor likewise, at the brush's height
	Erasing
	StrokeCount
)

// Brush paints ground.
type Brush struct {
	Stroke Stroke
	Tint   Colour
	Height int8
}

// On returns what the brush makes of some ground.
func (b Brush) On(ground Ground) Ground {
	switch b.Stroke {
	case Tinting:
		return Ground{true, ground.Height, b.Tint}
	case Levelling:
		return Ground{true, b.Height, ground.Tint}
	}
	return Ground{}
}

// Painting returns the edits that brush over a rectangle, skipping the tiles that cannot change.
func (l *Layout) Painting(area Area, brush Brush) ([]Edit, error) {
	return sweep(area, func(at Tile) ([]Edit, error) {
		was := l.Ground(at)
		e := Edit{Op: Paint, Object: Object{At: at}, Ground: brush.On(was), WasGround: was}
		if e.Ground == was {
			return nil, Refusal("The floor there is like that already.")
		}
		return []Edit{e}, l.paintFits(at, e.Ground)
	})
}

// sweep gathers each tile's edits. It fails only if no tile has any.
func sweep(area Area, plan func(Tile) ([]Edit, error)) (all []Edit, first error) {
	if area.Count() > MaxDragTiles {
		return nil, Refusal("One drag covers at most " + strconv.Itoa(MaxDragTiles) + " tiles.")
	}
	for i := range area.Count() {
		edits, err := plan(area.Tile(i))
		if first = cmp.Or(first, err); err == nil {
			all = append(all, edits...)
		}
	}
	if len(all) == 0 {
		return nil, first
	}
	return all, nil
}
