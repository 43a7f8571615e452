package roomfile_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
	"maschinenraum/internal/roomfile"
)

// drawText favours what TOML has to escape, and what the reader tidies away.
func drawText(t *rapid.T, label string) string {
	return rapid.StringOfN(rapid.RuneFrom([]rune(`ab '"\#=[ü😀`)), 0, world.MaxSignText, -1).Draw(t, label)
}

func drawGround(t *rapid.T) *world.Layout {
	side := rapid.IntRange(1, 7)
	layout := world.NewLayout(side.Draw(t, "width"), side.Draw(t, "depth"), rapid.IntRange(1, world.MaxFloors).Draw(t, "floors"))
	marks := rapid.SampledFrom([]byte("..........##  19ad"))
	for i := range layout.TileCount() {
		layout.SetMark(layout.TileAt(i), marks.Draw(t, "mark"))
		layout.SetTint(layout.TileAt(i), world.Colour(rapid.IntRange(0, int(world.ColourCount)-1).Draw(t, "tint")))
	}
	layout.SetMark(world.Tile{}, '.') // for a spawn
	return layout
}

func drawObject(t *rapid.T, layout *world.Layout, id uint32) world.Object {
	object := world.Object{
		ID:     world.ID(id),
		Kind:   world.Kind(rapid.IntRange(0, int(world.KindCount)-1).Draw(t, "kind")),
		At:     layout.TileAt(rapid.IntRange(0, layout.TileCount()-1).Draw(t, "tile")),
		Rot:    rapid.Uint8Max(3).Draw(t, "rot"),
		Colour: world.Colour(rapid.IntRange(0, int(world.ColourCount)-1).Draw(t, "colour")),
	}
	if object.Kind.Info().Text > 0 {
		object.Text = drawText(t, "text")
	} else if object.Kind.Is(world.Leads) {
		object.To = drawText(t, "to")
	}
	return object
}

func drawRoom(t *rapid.T) *world.Blueprint {
	layout := drawGround(t)
	corner := world.Tile{}
	room := &world.Blueprint{
		Title:    "<" + drawText(t, "title") + rapid.SampledFrom([]string{">", " \n>", "\x00\x7f>"}).Draw(t, "title's end"),
		Capacity: rapid.IntRange(1, world.MaxCapacity).Draw(t, "capacity"),
		Layout:   layout,
	}
	for i := range room.Palette {
		room.Palette[i] = world.Colour(rapid.IntRange(1, int(world.ColourCount)-1).Draw(t, "hue"))
	}
	ids := rapid.SliceOfNDistinct(rapid.Uint32Range(1, uint32(world.FirstPlaced)-1), 0, 40, rapid.ID)
	for _, id := range ids.Draw(t, "ids") {
		object := drawObject(t, layout, id)
		if layout.Fits(object) == nil && plans.Furnish(layout.Clone(), object).Traits(corner)&world.Blocks == 0 {
			plans.Furnish(layout, object)
		}
	}
	room.Spawns = []world.Tile{corner}
	for i := range layout.Width * layout.Depth {
		at := layout.TileAt(i)
		if layout.Cell(at).Ground && layout.Traits(at)&world.Blocks == 0 && rapid.Bool().Draw(t, "spawn") {
			room.Spawns = append(room.Spawns, at)
		}
	}
	return room
}

func writtenAndRead(t rapid.TB, room *world.Blueprint) *world.Blueprint {
	t.Helper()
	file, err := roomfile.Write(room)
	if err != nil {
		t.Fatal(err)
	}
	read, err := roomfile.Parse("written.toml", file)
	if err != nil {
		t.Fatalf("%v\n%s", err, file)
	}
	return read
}

func roomOn(layout *world.Layout) *world.Blueprint {
	return &world.Blueprint{Title: "Den", Spawns: []world.Tile{{}}, Layout: layout}
}

func TestAWrittenRoomReadsBackTheSame(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		room := drawRoom(t)
		read := writtenAndRead(t, room)
		if read.Title != room.Title || read.Capacity != room.Capacity || read.Palette != room.Palette ||
			!slices.Equal(read.Spawns, room.Spawns) || !read.Layout.Equal(room.Layout) {
			t.Fatalf("wrote %+v %+v\nread %+v %+v", room, room.Layout, read, read.Layout)
		}
	})
}

func TestABuiltRoomIsExportedWithNewIDsAndASpawnThatCanBeStoodOn(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		base := roomOn(plans.Either(t)())
		base.Spawns[0] = world.Tile{X: 3, Y: 6}
		built := base.Layout.Clone()
		for i := range 40 {
			plans.Edit(t, built, i)
		}
		file, err := roomfile.Export(*base, built)
		if err != nil {
			t.Fatal(err)
		}
		read, err := roomfile.Parse("export.toml", file)
		if err != nil {
			t.Fatal(err)
		}
		anonymous := func(l *world.Layout) (objects []world.Object, tiles []any) {
			for _, o := range l.Objects() {
				o.ID = 0
				objects = append(objects, o)
			}
			for i := range l.TileCount() {
				tiles = append(tiles, l.Ground(l.TileAt(i)), l.Traits(l.TileAt(i)))
			}
			return objects, tiles
		}
		wantObjects, wantTiles := anonymous(built)
		if objects, tiles := anonymous(read.Layout); !slices.Equal(objects, wantObjects) || !slices.Equal(tiles, wantTiles) {
			t.Fatalf("exported %v\nas %s", wantObjects, file)
		}
	})
}

func TestARugUnderAWallIsWrittenWhateverTheirIDs(t *testing.T) {
	layout := plans.Furnish(plans.Open(2, 1), plans.Object(2, "rug", 1, 0), plans.Object(1, "wall", 1, 0))
	if read := writtenAndRead(t, roomOn(layout)); !read.Layout.Equal(layout) {
		t.Errorf("read back %+v", read.Layout.Objects())
	}
}

func TestWritingKeepsTheSpaceRoundAPlan(t *testing.T) {
	room := roomOn(plans.Layout("   ", " . ", "   "))
	room.Spawns = []world.Tile{{X: 1, Y: 1}}
	if read := writtenAndRead(t, room); !read.Layout.Equal(room.Layout) {
		t.Errorf("read back %+v", read.Layout)
	}
}

func TestARoomThatNoFileCanHoldIsNotWritten(t *testing.T) {
	upstairs := roomOn(plans.Open(1, 1))
	upstairs.Spawns[0].Floor = 1
	for want, room := range map[string]*world.Blueprint{
		"give it an id below 1048576":     roomOn(plans.Furnish(plans.Open(2, 1), plans.Object(world.FirstPlaced, "chair", 1, 0))),
		"not a tile that can be stood on": roomOn(plans.Layout("#.")),
		"the plan is empty":               roomOn(plans.Layout(" ")),
		"spawns are on floor 0":           upstairs,
	} {
		if file, err := roomfile.Write(room); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v and\n%s", want, err, file)
		}
	}
}
