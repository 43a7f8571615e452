package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"maschinenraum/engine/world"
	"maschinenraum/internal/roomfile"
)

// fields is one JSON object of a map made for a test.
type fields map[string]any

func (f fields) with(key string, value any) fields {
	changed := maps.Clone(f)
	changed[key] = value
	return changed
}

func collides(value any) []fields {
	return []fields{{"name": "collides", "value": value}}
}

// stone's first tile is a plain picture, and its second collides.
var stone = fields{"firstgid": 1, "name": "stone", "tiles": []fields{{"id": 1, "properties": collides(true)}}}

// drawn returns a tile layer with stone's tiles for '.' and '#', and none for a space.
func drawn(name string, lines ...string) fields {
	ids := []uint32{}
	for _, mark := range strings.Join(lines, "") {
		ids = append(ids, uint32(strings.IndexRune(" .#", mark)))
	}
	return fields{"type": "tilelayer", "name": name, "width": len(lines[0]), "height": len(lines), "data": ids}
}

// finite returns a map the size of its first layer.
func finite(layers ...fields) fields {
	return fields{
		"type": "map", "orientation": "orthogonal", "tilewidth": 32, "tileheight": 16,
		"width": layers[0]["width"], "height": layers[0]["height"],
		"layers": layers, "tilesets": []fields{stone},
	}
}

func infinite(layers ...fields) fields {
	return finite(layers...).with("infinite", true)
}

func chunked(name string, chunks ...fields) fields {
	return fields{"type": "tilelayer", "name": name, "chunks": chunks}
}

func chunkAt(x, y int, lines ...string) fields {
	return drawn("", lines...).with("x", x).with("y", y)
}

// den is a small room, whose plan has no symmetry to hide a swap of axes.
var (
	denPlan   = []string{"####", "#...", "#..#"}
	denGround = drawn("ground", denPlan...)
	denStart  = drawn("start", "    ", "  . ", "    ")
	den       = finite(denGround, denStart)
)

// packed returns a layer or a chunk with its data in base64.
func packed(t *testing.T, block fields, compression string) fields {
	t.Helper()
	raw, err := binary.Append(nil, binary.LittleEndian, block["data"])
	must(t, err)
	var out bytes.Buffer
	var packer io.WriteCloser
	switch compression {
	case "zlib":
		packer = zlib.NewWriter(&out)
	case "gzip":
		packer = gzip.NewWriter(&out)
	case "zstd":
		packer, err = zstd.NewWriter(&out)
		must(t, err)
	}
	if packer != nil {
		_, err = packer.Write(raw)
		must(t, err)
		must(t, packer.Close())
		raw = out.Bytes()
	}
	return block.with("data", base64.StdEncoding.EncodeToString(raw)).with("encoding", "base64").with("compression", compression)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save writes a text as it is, and anything else as JSON.
func save(t *testing.T, folder, name string, content any) string {
	t.Helper()
	text, isText := content.(string)
	if !isText {
		encoded, err := json.MarshalIndent(content, "", " ")
		must(t, err)
		text = string(encoded)
	}
	path := filepath.Join(folder, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// result is an import, as the room file's reader sees it.
type result struct {
	*world.Blueprint
	file  string
	notes []string
}

func importFile(t *testing.T, path string) result {
	t.Helper()
	file, notes, err := Import(path)
	must(t, err)
	room, err := roomfile.Parse("imported.toml", file)
	must(t, err)
	return result{room, string(file), notes}
}

func imported(t *testing.T, content any) result {
	t.Helper()
	return importFile(t, save(t, t.TempDir(), "den.tmj", content))
}

func (r result) wantPlan(t *testing.T, lines ...string) {
	t.Helper()
	if want := "'''\n" + strings.Join(lines, "\n") + "\n'''"; !strings.Contains(r.file, want) {
		t.Errorf("want the plan\n%s\nin\n%s", want, r.file)
	}
}

func (r result) wantSpawns(t *testing.T, want ...world.Tile) {
	t.Helper()
	if !slices.Equal(r.Spawns, want) {
		t.Errorf("the spawns are %v, want %v", r.Spawns, want)
	}
}

func (r result) wantNote(t *testing.T, want string) {
	t.Helper()
	if notes := strings.Join(r.notes, "\n"); !strings.Contains(notes, want) {
		t.Errorf("want a note with %s, got\n%s", want, notes)
	}
}

func (r result) wantDen(t *testing.T) {
	t.Helper()
	r.wantPlan(t, denPlan...)
	r.wantSpawns(t, world.Tile{X: 2, Y: 1})
}
