package tiled

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
	"maschinenraum/internal/outside"
)

func TestTheOfficeImportsWithItsWallsAndSpawnsAndCanBeWalked(t *testing.T) {
	office := imported(t, string(outside.Read(t, "tiled/office.tmj")))
	layout := office.Layout
	office.wantSpawns(t, world.Tile{X: 8, Y: 17}, world.Tile{X: 9, Y: 17})
	planner := walk.NewPlanner(walk.NewGrid(layout))
	walls := 0
	for i := range layout.TileCount() {
		to := layout.TileAt(i)
		if layout.Mark(to) == '#' {
			walls++
			continue
		}
		for _, from := range office.Spawns {
			if _, err := planner.To(&walk.Walk{From: from}, 0, walk.Goal{Tile: to}); err != nil {
				t.Errorf("from %v to %v: %v", from, to, err)
			}
		}
	}
	if layout.Width != 31 || layout.Depth != 21 || walls != 285 {
		t.Errorf("%d×%d with %d walls, want 31×21 with 285", layout.Width, layout.Depth, walls)
	}
	office.wantNote(t, `the objects of layer "floorLayer", 7 in all`)
}

func TestEveryFormOfAMapGivesTheSameRoom(t *testing.T) {
	for _, orientation := range []string{"orthogonal", "isometric"} {
		for _, form := range []string{"csv", "", "zlib", "gzip", "zstd"} {
			t.Run(orientation+" "+form, func(t *testing.T) {
				ground := denGround
				left, right := chunkAt(-3, -2, "   ", " ##", " #.", " #."), chunkAt(0, -1, "## ", ".. ", ".# ")
				chunks := chunked("ground", left, right)
				if form != "csv" {
					ground = packed(t, ground, form)
					chunks = chunked("ground", packed(t, left, form), packed(t, right, form))
					chunks = chunks.with("encoding", "base64").with("compression", form)
				}
				imported(t, finite(ground, denStart).with("orientation", orientation)).wantDen(t)
				shifted := imported(t, infinite(chunks, chunked("start", chunkAt(0, 0, "."))).with("orientation", orientation))
				shifted.wantDen(t)
				shifted.wantNote(t, "the map's tile [-2, -1] is the room's [0, 0]")
			})
		}
	}
}

func TestAMapReadsTheSameHoweverAnEditorSavedIt(t *testing.T) {
	source, err := readFile(save(t, t.TempDir(), "den.tmj", den))
	must(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(source)
	must(t, err)
	imported(t, string(wide)).wantDen(t)
	imported(t, "\ufeff"+strings.ReplaceAll(string(source), "\n", "\r\n")).wantDen(t)
}

func TestFlippedTilesStillCollide(t *testing.T) {
	ids := []uint32{1, 0x80000002, 0x40000002, 0x20000002, 0x10000002, 0xf0000001}
	imported(t, finite(drawn("ground", "......").with("data", ids))).wantPlan(t, ".####.")
}

func TestHiddenAndGroupedLayersCount(t *testing.T) {
	inner := fields{"type": "group", "name": " Start", "layers": []fields{denStart.with("name", "door")}}
	outer := fields{"type": "group", "name": "logic", "visible": false, "layers": []fields{denGround.with("visible", false), inner}}
	imported(t, den.with("layers", []fields{outer, drawn("paint", "....", "....", "....")})).wantDen(t)
}

func TestCollidesIsReadInEverySpelling(t *testing.T) {
	for value, plan := range map[any]string{true: ".#", "true": ".#", " True": ".#", 1: ".#", false: "..", "false": "..", 0: ".."} {
		current := stone.with("tiles", []fields{{"id": 1, "properties": collides(value)}})
		old := stone.with("tiles", fields{"1": fields{}}).with("tileproperties", fields{"1": fields{"Collides": value}})
		for _, set := range []fields{current, old} {
			imported(t, finite(drawn("ground", ".#")).with("tilesets", []fields{set})).wantPlan(t, plan)
		}
	}
}

func TestALayerThatCollidesMakesWallsOfItsTiles(t *testing.T) {
	imported(t, finite(drawn("ground", "..."), drawn("hedge", " . ").with("properties", collides(true)))).wantPlan(t, ".#.")
}

func TestATileBelongsToTheLastTilesetThatStartsAtOrBeforeIt(t *testing.T) {
	ground := drawn("ground", "....").with("data", []int{1, 2, 11, 12})
	sets := []fields{stone.with("firstgid", 11), {"firstgid": 1, "name": "grass"}}
	imported(t, finite(ground).with("tilesets", sets)).wantPlan(t, "...#")
}

func TestTilesetsAreReadFromTheirOwnFilesWhenUsed(t *testing.T) {
	const tsx = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stone"><tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`
	for name, content := range map[string]any{"stone.tsj": stone.with("firstgid", 7), "stone.json": stone, "stone.tsx": "\ufeff" + tsx} {
		folder := t.TempDir()
		save(t, folder, "sets/"+name, content)
		sets := []fields{{"firstgid": 1, "source": `..\sets/` + name}, {"firstgid": 50, "source": "unused.tsx"}}
		importFile(t, save(t, folder, "maps/den.tmj", den.with("tilesets", sets))).wantDen(t)
	}
}

func TestUnpaintedTilesAreFloorOnlyWherePeopleCanGet(t *testing.T) {
	room := imported(t, finite(drawn("walls", " #  # ", " ####."), drawn("start", "  .   ", "      ")))
	room.wantPlan(t, " #..#", " ####.")
	room.wantNote(t, "cannot be reached from a spawn: 1")
}

func TestAStartTileOnAWallIsLeftOut(t *testing.T) {
	room := imported(t, finite(denGround, drawn("start", " .  ", "  . ", "    ")))
	room.wantDen(t)
	room.wantNote(t, `left out start tiles on walls: "1, 0"`)
}

func TestWithNoStartPeopleArriveAmidTheLargestPaintedArea(t *testing.T) {
	room := imported(t, finite(drawn("ground", ".#     #...#")))
	room.wantSpawns(t, world.Tile{X: 9})
	room.wantNote(t, "people arrive at [9, 0]")
	imported(t, finite(drawn("walls", " #   #"))).wantSpawns(t, world.Tile{X: 3})
}

func TestObjectsOnAStartLayerBecomeSpawns(t *testing.T) {
	ground := drawn("ground", "....", "....", "....")
	picture := fields{"gid": 0x80000001, "x": 64, "y": 32, "width": 32, "height": 16}
	for name, c := range map[string]struct {
		orientation, alignment string
		object                 fields
		want                   []world.Tile
	}{
		"point":             {orthogonal, "", fields{"x": 70.5, "y": 20}, []world.Tile{{X: 2, Y: 1}}},
		"box":               {orthogonal, "", fields{"x": 30, "y": 15, "width": 68, "height": 18}, []world.Tile{{X: 1, Y: 1}, {X: 2, Y: 1}}},
		"turned box":        {orthogonal, "", fields{"x": 64, "y": 32, "width": 32, "height": 16, "rotation": 180}, []world.Tile{{X: 1, Y: 1}}},
		"polygon":           {orthogonal, "", fields{"polygon": []fields{{"x": 96}, {"x": 128}, {"x": 100, "y": 12}}}, []world.Tile{{X: 3}}},
		"picture":           {orthogonal, "", picture, []world.Tile{{X: 2, Y: 1}}},
		"aligned picture":   {orthogonal, "topright", picture, []world.Tile{{X: 1, Y: 2}}},
		"isometric point":   {isometric, "", fields{"x": 40, "y": 20}, []world.Tile{{X: 2, Y: 1}}},
		"isometric picture": {isometric, "", picture.with("height", 48), []world.Tile{{X: 3, Y: 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			m := finite(ground, fields{"type": "objectgroup", "name": "start", "objects": []fields{c.object}})
			m = m.with("orientation", c.orientation).with("tilesets", []fields{stone.with("objectalignment", c.alignment)})
			imported(t, m).wantSpawns(t, c.want...)
		})
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	shaped := fields{"id": 0, "objectgroup": fields{}, "properties": fields{"slippery": true}}
	m := finite(
		drawn("lawn", "..").with("offsetx", 8).with("properties", fields{"sound": "birds.ogg"}),
		fields{"type": "imagelayer", "name": "sky"},
		fields{"type": "objectgroup", "name": "zones", "objects": []fields{{}, {}}},
		fields{"type": "objectgroup", "name": "start", "objects": []fields{{}, {"x": -1e300}, {"template": "door.tx"}}},
	)
	m = m.with("properties", fields{"script": "main.js"}).with("tilesets", []fields{stone.with("tiles", []fields{shaped})})
	want := []string{
		`left out map properties: "script"`,
		`left out layer properties: "sound"`,
		`left out pixel offsets of layers: "lawn"`,
		`left out collision shapes in tilesets: "stone"`,
		`left out tile properties: "slippery"`,
		`left out the pictures on tile layers: "lawn"`,
		`left out image layers: "sky"`,
		`left out the objects of layer "zones", 2 in all`,
		`left out what lies beyond the map's edge`,
		`left out objects made from templates (detach them in Tiled) on layers: "start"`,
		`the room has no walls; give the tiles that block a bool property "collides"`,
	}
	if got := imported(t, m).notes; !slices.Equal(got, want) {
		t.Errorf("the notes are\n%s", strings.Join(got, "\n"))
	}
}

func TestALongListOfNamesIsCutShort(t *testing.T) {
	many := fields{}
	for i := range 3 * mostNames {
		many[fmt.Sprintf("p%02d", i)] = i
	}
	imported(t, den.with("properties", many)).wantNote(t, fmt.Sprintf(`"p%02d", and more`, mostNames-1))
}

func TestTheRoomTakesTheMapsNameAndKeepsItsCredit(t *testing.T) {
	for name, want := range map[string]string{
		" \t":                    "den",
		"It's \"ours\"\n'''\x00": `It's "ours" '''`,
		strings.Repeat("ü", 100): strings.Repeat("ü", world.MaxTitle),
	} {
		room := imported(t, den.with("properties", fields{"mapName": name, "mapCopyright": "Made by us\r\n\nCC0\x00\rcapacity = 0"}))
		if room.Title != want || !strings.HasPrefix(room.file, "# Made by us\n# CC0 capacity = 0\nformat") {
			t.Errorf("want the name %q and the credit, got\n%s", want, room.file)
		}
	}
}

func TestTheLargestMapFits(t *testing.T) {
	lines := slices.Repeat([]string{strings.Repeat(".", world.MaxSide)}, world.MaxSide)
	imported(t, finite(packed(t, drawn("ground", lines...), "zstd"))).wantPlan(t, lines...)
}
