package roomfile

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"maschinenraum/engine/world"
)

// This is format 1, and must always read the same.
const formatOne = `format = 1
name = "Café"
capacity = 7
spawn = [[2, 2]]

[[floor]]
plan = '''
#######
#.....#
#..12a#
 ###
'''

[[object]]
id = 1
kind = "chair"
at = [4, 1]
rot = 3

[[object]]
id = 2
kind = "door"
at = [0, 1]
colour = "teal"
`

func TestFormatOneIsReadWhole(t *testing.T) {
	room, err := Parse("a.toml", []byte(formatOne))
	if err != nil {
		t.Fatal(err)
	}
	l := room.Layout
	var plan string
	for i := range l.TileCount() {
		plan += string(l.Mark(l.TileAt(i)))
	}
	if room.Title != "Café" || room.Capacity != 7 || room.Spawns[0] != (world.Tile{X: 2, Y: 2}) || plan != "#######"+"......#"+"#..12a#"+" ###   " {
		t.Errorf("%+v with the plan %q", room, plan)
	}
	chair, door := l.Objects()[0], l.Objects()[1]
	if chair.Kind.String() != "chair" || chair.At != (world.Tile{X: 4, Y: 1}) || chair.Rot != 3 || door.Colour.String() != "teal" {
		t.Errorf("%+v", l.Objects())
	}
	if l.Cell(world.Tile{X: 4, Y: 2}).Height != 2 || l.Cell(world.Tile{X: 5, Y: 2}).Height != -1 {
		t.Error("the heights are wrong")
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, _ := Parse("a.toml", []byte(formatOne))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(formatOne)
	for name, source := range map[string]string{
		"CRLF":            strings.ReplaceAll(formatOne, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + formatOne,
		"trailing blanks": strings.ReplaceAll(formatOne, "\n", " \t \n"),
		"UTF-16":          utf16,
	} {
		if got, err := Parse("a.toml", []byte(source)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestABrokenFileNamesFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, broken, want string }{
		{`capacity = 7`, `capacty = 7`, `a.toml:3: unknown key "capacty"; did you mean "capacity"?`},
		{`capacity = 7`, `capacity = 2001`, `a.toml:3: capacity must be a whole number from 1 to 2000, not 2001`},
		{`capacity = 7`, `capacity = "7"`, `a.toml:3: capacity must be a whole number`},
		{`capacity = 7`, `capacity = `, `a.toml:3: not valid TOML`},
		{`capacity = 7`, `name = "b"`, `a.toml:3: not valid TOML`},
		{`format = 1`, `format = 2`, `a.toml:1: this file has format 2`},
		{`format = 1`, ``, `a.toml:1: the key "format" is missing`},
		{`[[2, 2]]`, `[[0, 0]]`, `a.toml:4: spawn [0, 0] is not a tile that can be stood on`},
		{`[[2, 2]]`, `[2, 2]`, `a.toml:4: spawn needs a tile as two whole numbers`},
		{`[[floor]]`, `[floor]`, `a.toml:6: write each floor as a table headed [[floor]]`},
		{`#..12a#`, `#..1Xa#`, `a.toml:10: unknown plan character 'X' at [4, 2]`},
		{`#..12a#`, strings.Repeat(".", 257), `a.toml:10: a plan's line has at most 256 tiles`},
		{`"chair"`, `"chiar"`, `a.toml:16: unknown kind "chiar"; did you mean "chair"?`},
		{`"teal"`, `"tael"`, `a.toml:24: unknown colour "tael"; did you mean "teal"?`},
		{`id = 2`, `id = 1`, `a.toml:21: id 1 is already used by the chair at [4, 1]`},
		{`id = 2`, `id = 1048576`, `a.toml:21: id must be a whole number from 1 to 1048575`},
		{`kind = "door"`, ``, `a.toml:20: the key "kind" is missing`},
		{`[4, 1]`, `[40, 1]`, `a.toml:17: the chair does not fit at [40, 1]. There is no floor there.`},
		{`[0, 1]`, `[4, 1]`, `a.toml:23: the door does not fit at [4, 1]. The chair is in the way.`},
		{`rot = 3`, `floor = 1`, `a.toml:18: floor must be 0, not 1`},
		{`[[floor]]`, strings.Repeat("[[floor]]\nplan = '.'\n", 8) + `[[floor]]`, `a.toml:22: a room has at most 8 floors`},
	} {
		if _, err := Parse("a.toml", []byte(strings.Replace(formatOne, c.old, c.broken, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.30q: %v\nwant %s", c.broken, err, c.want)
		}
	}
}

func TestAFolderGivesItsRoomFilesByStem(t *testing.T) {
	folder := fstest.MapFS{"bar.toml": {Data: []byte(formatOne)}, "notes.txt": {}, ".#bar.toml": {}}
	if rooms, err := ReadFolder(folder, "mine"); err != nil || len(rooms) != 1 || rooms["bar"] == nil {
		t.Errorf("%v, %v", rooms, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(formatOne))
	f.Add([]byte("format=1\nname='a'\nspawn=[[0,0]]\nfloor=[{plan='..'}]\nobject=[{id=1,kind='rug',at=[0,0]}]"))
	f.Fuzz(func(t *testing.T, source []byte) {
		room, err := Parse("a.toml", source)
		if (err == nil) == (room == nil) || err != nil && !strings.HasPrefix(err.Error(), "a.toml:") {
			t.Errorf("%v, %v", room, err)
		}
	})
}
