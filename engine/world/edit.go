package world

import (
	"slices"
	"strings"
)

// Op is a way of changing a layout. Its number travels on the wire.
type Op uint8

// The ways of changing a layout.
const (
	Place Op = iota
	Rotate
	Remove
)

// Edit is one change to a layout. Object is whole: as it stands after a Place
// or Rotate, and as it stood before a Remove.
type Edit struct {
	Op     Op
	Object Object
}

// Reasons that an edit does not fit.
const (
	ErrGone     Refusal = "That is no longer there."
	ErrNoGround Refusal = "There is no floor there."
	ErrUneven   Refusal = "The floor is not level there."
	ErrCrowded  Refusal = "This room holds as many things as it can. Remove something first."
	errKind     Refusal = "There is no such kind of thing."
	errTurn     Refusal = "A rotation is 0 to 3 quarter turns."
	errColour   Refusal = "There is no such colour."
	errNoText   Refusal = "Only a sign can carry a text."
	errIDTaken  Refusal = "That id is in use."
	errWallTurn Refusal = "A wall follows its neighbours, so it does not turn."
	errOp       Refusal = "There is no such edit."
)

// Placing returns the edits that put an object down, or why it does not fit.
// A door or a window takes the place of a plain wall.
func (l *Layout) Placing(o Object) ([]Edit, error) {
	wall, err := l.displaced(o)
	if err != nil {
		return nil, err
	}
	if wall.ID != 0 {
		return []Edit{{Remove, wall}, {Place, o}}, nil
	}
	return []Edit{{Place, o}}, nil
}

// Fits returns why Placing would refuse the object, or nil.
func (l *Layout) Fits(o Object) error {
	_, err := l.displaced(o)
	return err
}

func (l *Layout) displaced(o Object) (Object, error) {
	var wall Object
	there, ok := l.Object(l.Cell(o.At).Thing)
	if ok && there.Kind == Wall && o.Kind != Wall && o.Kind.Is(InWall) {
		wall = there
	}
	if ok && o.Kind.Is(Flat) && there.Kind.Is(InWall) && !there.Kind.Is(Opens) {
		return wall, inTheWay(there)
	}
	if len(l.objects) >= MaxObjects {
		return wall, ErrCrowded
	}
	return wall, l.fits(o, wall.ID)
}

// Rotating returns the edit that turns an object a quarter, or why it cannot.
func (l *Layout) Rotating(id ID) (Edit, error) {
	o, ok := l.Object(id)
	if !ok {
		return Edit{}, ErrGone
	}
	if o.Kind == Wall {
		return Edit{}, errWallTurn
	}
	o.Rot = (o.Rot + 1) % 4
	return Edit{Rotate, o}, l.fits(o, id)
}

// Removing returns the edit that takes an object away.
func (l *Layout) Removing(id ID) (Edit, error) {
	o, ok := l.Object(id)
	if !ok {
		return Edit{}, ErrGone
	}
	return Edit{Remove, o}, nil
}

// Apply makes an edit. If it does not fit, the layout stays as it was.
func (l *Layout) Apply(e Edit) error {
	old, exists := l.Object(e.Object.ID)
	if e.Op == Place {
		// A plan's wall can be put back, but only just as it was.
		if exists || e.Object.ID == 0 || e.Object.ID.IsPlanWall() && e.Object != old {
			return errIDTaken
		}
		if err := l.fits(e.Object, 0); err != nil {
			return err
		}
		l.put(e.Object)
		return nil
	}
	if !exists {
		return ErrGone
	}
	switch e.Op {
	case Rotate:
		if old.ID.IsPlanWall() {
			return errWallTurn
		}
		turned := old
		turned.Rot = e.Object.Rot
		if err := l.fits(turned, old.ID); err != nil {
			return err
		}
		l.take(old)
		l.put(turned)
	case Remove:
		l.take(old)
	default:
		return errOp
	}
	return nil
}

// Do makes all of some edits or none, and returns the edits that would take
// them back. It first corrects each to name the object as it now stands.
func (l *Layout) Do(edits []Edit) (back []Edit, err error) {
	for i, e := range edits {
		old, _ := l.Object(e.Object.ID)
		old.Open = false // a door that is put back starts shut
		inverse := Edit{Rotate, old}
		switch e.Op {
		case Place:
			inverse = Edit{Remove, e.Object}
			if len(l.objects) >= MaxObjects && !e.Object.ID.IsPlanWall() {
				err = ErrCrowded
			}
		case Remove:
			inverse.Op, edits[i].Object = Place, old
		case Rotate:
		}
		if err == nil {
			err = l.Apply(e)
		}
		if err != nil {
			for _, undone := range back {
				_ = l.Apply(undone) // each restores a state that held a moment ago
			}
			return nil, err
		}
		back = slices.Insert(back, 0, inverse)
	}
	return back, nil
}

// Check returns what is wrong with the object itself, wherever it may stand.
func (o Object) Check() error {
	switch {
	case o.Kind >= KindCount:
		return errKind
	case o.Rot > 3:
		return errTurn
	case o.Colour >= ColourCount:
		return errColour
	case o.Text == "":
		return nil
	case !o.Kind.Is(Lettered):
		return errNoText
	}
	return checkText(o.Text, MaxSignText, "A sign")
}

// fits checks the footprint, overlooking the one object that is making way.
func (l *Layout) fits(o Object, leaving ID) error {
	width, depth := o.Size()
	level := l.Cell(o.At).Height
	for i := range width * depth {
		cell := l.Cell(o.At.Add(i%width, i/width))
		if !cell.Ground {
			return ErrNoGround
		}
		if cell.Height != level {
			return ErrUneven
		}
		if id := *cell.layer(o.Kind); id != 0 && id != leaving {
			other, _ := l.Object(id)
			return inTheWay(other)
		}
	}
	return nil
}

func inTheWay(o Object) error {
	return Refusal("The " + strings.ToLower(o.Kind.Info().Label) + " is in the way.")
}

func (c *Cell) layer(k Kind) *ID {
	if k.Is(Flat) {
		return &c.Cover
	}
	return &c.Thing
}

func (l *Layout) put(o Object) {
	if !o.ID.IsPlanWall() {
		l.objects[o.ID] = o
	}
	l.stamp(o, o.ID)
}

func (l *Layout) take(o Object) {
	delete(l.objects, o.ID)
	l.stamp(o, 0)
}

func (l *Layout) stamp(o Object, id ID) {
	width, depth := o.Size()
	for i := range width * depth {
		*l.cell(o.At.Add(i%width, i/width)).layer(o.Kind) = id
	}
}
