package props

import (
	"testing"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

func tile(x, y, floor int) world.Tile { return world.Tile{X: x, Y: y, Floor: floor} }

func build(floors ...[]string) *world.Layout {
	l := world.NewLayout(len(floors[0][0]), len(floors[0]), len(floors))
	for floor, lines := range floors {
		for y, line := range lines {
			for x := range len(line) {
				l.SetMark(tile(x, y, floor), line[x])
			}
		}
	}
	return l
}

func object(id world.ID, kind string, at world.Tile, rot uint8) world.Object {
	o, err := world.Design(kind, "")
	if err != nil {
		panic(err)
	}
	o.ID, o.At, o.Rot = id, at, rot
	return o
}

func furnish(l *world.Layout, objects ...world.Object) *world.Layout {
	for _, o := range objects {
		edits, err := l.Placing(o)
		if err == nil {
			err = l.Do(edits)
		}
		if err != nil {
			panic(o.Kind.String() + ": " + err.Error())
		}
	}
	return l
}

const (
	stairsID world.ID = 100 + iota
	doorID
	barID
	tableID
)

// house has two floors, with a flight that climbs from [3, 1] to a landing at
// [9, 1], an open gallery, ledges, a hole, a door and some furniture.
func house(objects ...world.Object) *world.Layout {
	l := build([]string{
		"################",
		"#..............#",
		"#..............#",
		"#..............#",
		"#..............#",
		"#..............#",
		"#.........######",
		"#.112.....#....#",
		"#.112.. ..#.aa.#",
		"#.........#....#",
		"################",
	}, []string{
		"################",
		"#..............#",
		"#..............#",
		"#..............#",
		"#.....     ....#",
		"#.....     ....#",
		"#..............#",
		"################",
	})
	return furnish(furnish(l,
		object(stairsID, "stairs", tile(3, 1, 0), 3), object(doorID, "door", tile(10, 8, 0), 0),
		object(barID, "bar", tile(13, 3, 0), 0), object(tableID, "table", tile(6, 4, 0), 0),
		object(110, "counter", tile(13, 4, 0), 0), object(111, "sofa", tile(1, 5, 0), 3), object(112, "crate", tile(12, 5, 1), 0),
	), objects...)
}

func stroll(from world.Tile, start walk.Tick, dirs ...walk.Dir) *walk.Walk {
	w := &walk.Walk{From: from, Start: start}
	for _, dir := range dirs {
		w.Runs = append(w.Runs, walk.Run(dir))
	}
	return w
}

const (
	east walk.Dir = 2 * iota
	south
	west
	north
)

func (h *Host) stand(who uint16, at world.Tile) { h.Walking(who, stroll(at, h.now.tick), 0) }

func (h *Host) wait(ticks walk.Tick) { h.Advance(h.now.tick + ticks) }

// until runs until a body is in some state, and returns it.
func (h *Host) until(t *testing.T, id world.ID, state State) Body {
	t.Helper()
	for range 2 * longestRun {
		if b, _ := h.Body(id); b.ID == id && b.State == state {
			return b
		}
		h.wait(1)
	}
	b, _ := h.Body(id)
	t.Fatalf("the prop never reached state %d: %+v", state, b)
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// party is a seeded crowd that does everything that people can do to props.
type party struct {
	*Host
	dice   fix.Rand
	lastID world.ID
	// edited is told of each change to the layout, as a way to make it on a copy.
	edited func(func(*world.Layout))
	done   [Sipped + 1]int
}

const guests = 6

var looseKinds = []string{"ball", "ball", "ball", "glass", "glass", "lantern", "balloon", "duck", "spanner"}

func newParty(seed uint64, homes int) *party {
	p := &party{dice: fix.Rand(seed), lastID: 200, edited: func(func(*world.Layout)) {}}
	p.Host = NewHost(house(), 1)
	for p.now.count < homes {
		p.place(looseKinds[p.now.count%len(looseKinds)], p.anywhere())
	}
	for who := range uint16(guests) {
		p.stand(who+1, p.anywhere())
	}
	return p
}

func (p *party) anywhere() world.Tile {
	for {
		if at := p.layout.TileAt(p.dice.Below(p.layout.TileCount())); p.layout.Walkable(at) {
			return at
		}
	}
}

func (p *party) edit(edits []world.Edit, err error) {
	if err == nil && p.layout.Do(edits) == nil {
		p.edited(func(l *world.Layout) { _ = l.Do(edits) })
		p.Edited()
	}
}

func (p *party) place(kind string, at world.Tile) {
	p.lastID++
	p.edit(p.layout.Placing(object(p.lastID, kind, at, uint8(p.dice.Below(4)))))
}

func (p *party) count(deed Cause, err error) {
	if err == nil {
		p.done[deed]++
	}
}

// act does one thing, which may well be refused.
func (p *party) act() {
	who, near, id := uint16(1+p.dice.Below(guests)), p.anywhere(), world.ID(0)
	if p.now.count > 0 {
		id = p.now.slots[p.dice.Below(p.now.count)].ID
		if at, err := p.TileOf(id); err == nil {
			near = at
		}
	}
	switch dir := walk.Dir(p.dice.Below(8)); p.dice.Below(16) {
	case 0, 1:
		p.Walking(who, stroll(near.Add(((dir+4)%8).Delta()), p.now.tick, dir, dir, dir), 0)
	case 2, 3:
		p.stand(who, near.Add(dir.Delta()))
		p.count(Kicked, p.Kick(who, id))
	case 4, 5:
		p.stand(who, near)
		p.count(Taken, p.Take(who, id))
	case 6, 7, 8:
		p.count(Thrown, p.Throw(who, p.anywhere()))
	case 9:
		p.count(Dropped, p.Drop(who))
	case 10:
		p.stand(who, tile(12, 3, 0))
		_, err := p.Serve(who, barID)
		p.count(Poured, err)
	case 11:
		p.count(Sipped, p.Sip(who))
	case 12:
		drink := p.Gone(who)
		p.stand(who, p.anywhere())
		_ = p.Give(who, drink)
	case 13:
		open := p.dice.Below(2) == 0
		p.layout.SetOpen(doorID, open)
		p.edited(func(l *world.Layout) { l.SetOpen(doorID, open) })
		p.Swung()
	default:
		p.rebuild(near)
	}
}

func (p *party) rebuild(at world.Tile) {
	switch recent := p.lastID - world.ID(p.dice.Below(4)); p.dice.Below(6) {
	case 0:
		p.place([]string{"wall", "table", "chair"}[p.dice.Below(3)], at)
	case 1:
		p.place(looseKinds[p.dice.Below(len(looseKinds))], p.anywhere())
	case 2:
		p.edit(p.layout.Changing(world.Object{ID: recent, At: p.anywhere()}, world.AspectPlace, 0))
	case 3:
		ground := world.Ground{Present: true, Height: int8(p.dice.Below(4) - 1)}
		p.edit([]world.Edit{{Op: world.Paint, Object: world.Object{At: at}, Ground: ground}}, nil)
	default:
		p.edit(p.layout.Removing(recent))
	}
}
