package world

import "strings"

// Reasons that there is no space for something.
const (
	ErrNoGround Refusal = "There is no floor there."
	ErrUneven   Refusal = "The floor is not level there."
	errTopFloor Refusal = "There is no floor above this one for it to lead to."
	errHeight   Refusal = "A floor cannot be that high or that low."
)

// AreaOf returns the tiles that an object fills. Stairs also take the floor
// above, as their well, and a shaft takes every floor above.
func (l *Layout) AreaOf(o Object) Area {
	width, depth := o.Size()
	area := Area{o.At, o.At.Add(width-1, depth-1)}
	if o.Kind.Is(Climbs) {
		area.Max.Floor++
	} else if o.Kind.Is(Shaft) {
		area.Max.Floor = max(l.Floors-1, o.At.Floor+1)
	}
	return area
}

// fits checks an object's area, overlooking the one object that is making way.
func (l *Layout) fits(o Object, leaving ID) error {
	area, level := l.AreaOf(o), l.Cell(o.At).Height
	for i := range area.Count() {
		at := area.Tile(i)
		cell := l.Cell(at)
		switch {
		case at.Floor > o.At.Floor && at.Floor >= l.Floors:
			return errTopFloor
		case at.Floor > o.At.Floor:
		case !cell.Ground:
			return ErrNoGround
		case cell.Height != level || o.ID.IsPlanWall() && level != 0:
			return ErrUneven
		}
		blocker := *cell.layer(o.Kind)
		// Nothing lies over an opening, whichever of the two comes first.
		if cell.Well {
			blocker = cell.Thing
		} else if blocker == 0 && at.Floor > o.At.Floor {
			blocker = cell.Cover
		}
		if blocker != 0 && blocker != leaving {
			other, _ := l.Object(blocker)
			return inTheWay(other, at.Floor != o.At.Floor)
		}
	}
	return nil
}

func inTheWay(o Object, above bool) error {
	text := "The " + o.Noun() + " is in the way"
	if name := o.Kind.String(); strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss") {
		text = "The " + o.Noun() + " are in the way"
	}
	if above {
		text += " on a floor above"
	}
	return Refusal(text + ".")
}

// paintFits lets the ground change colour under anything, and height under what takes one tile.
func (l *Layout) paintFits(at Tile, ground Ground) error {
	switch {
	case !l.Contains(at):
		return Refusal("That is beyond the edge of this room.")
	case ground.Tint >= ColourCount:
		return errColour
	case ground.Height < LowestHeight || ground.Height > HighestHeight || !ground.Present && ground != Ground{}:
		return errHeight
	}
	cell := l.Cell(at)
	if cell.Well || ground.Present == cell.Ground && ground.Height == cell.Height {
		return nil
	}
	for _, id := range [2]ID{cell.Thing, cell.Cover} {
		if o, exists := l.Object(id); exists && (!ground.Present || id.IsPlanWall() || o.Kind.Info().Size != oneTile) {
			return inTheWay(o, false)
		}
	}
	return nil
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
	l.list(o, true)
	area := l.AreaOf(o)
	for i := range area.Count() {
		at := area.Tile(i)
		*l.cell(at).layer(o.Kind) = o.ID
		l.cell(at).Well = at.Floor > o.At.Floor
	}
	if o.Kind.Is(Climbs) {
		for step := range StairTiles {
			l.cell(o.Part(0, step, o.At.Floor)).Rise = int8(2*step + 1)
		}
	}
}

func (l *Layout) take(o Object) {
	delete(l.objects, o.ID)
	l.list(o, false)
	area := l.AreaOf(o)
	for i := range area.Count() {
		cell := l.cell(area.Tile(i))
		if *cell.layer(o.Kind) = 0; !o.Kind.Is(Flat) {
			cell.Well, cell.Rise = false, 0
		}
	}
}
