package tiled

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"maschinenraum/engine/world"
)

func wantRefusal(t *testing.T, path, want string) {
	t.Helper()
	file, _, err := Import(path)
	if err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
		t.Errorf("want an error with the path and %s, got %v and\n%s", want, err, file)
	}
}

func TestABadMapIsRefusedWithItsCause(t *testing.T) {
	zipped := packed(t, denGround, "zlib")
	inFile := func(source string) fields {
		return den.with("tilesets", []fields{{"firstgid": 1, "source": source}})
	}
	huge := fields{"type": "objectgroup", "name": "start", "objects": []fields{{"width": 1e300, "height": 1e300}}}
	for want, content := range map[string]any{
		"line 1 is not valid JSON":             "",
		"line 3 is not valid JSON":             "{\n\"width\": 4,\n}",
		"File > Export As":                     `<?xml version="1.0"?><map/>`,
		"holds a JSON array":                   "[]",
		"is not a Tiled map":                   "{}",
		`is of type "tileset"`:                 stone.with("type", "tileset"),
		`its type is "Tile Layer"`:             finite(denGround.with("type", "Tile Layer")),
		`"width" cannot be a JSON string`:      den.with("width", "4"),
		`orientation "staggered"`:              den.with("orientation", "staggered"),
		`orientation "hexagonal"`:              den.with("orientation", "hexagonal"),
		"measures -1×3":                        den.with("width", -1),
		"257×3 tiles, and a room holds":        den.with("width", 257),
		"1×257 tiles, and a room holds":        infinite(chunked("ground", chunkAt(0, -128, "."), chunkAt(0, 128, "."))),
		"a block of 100000×1":                  infinite(chunked("ground", chunkAt(0, 0, ".").with("width", 100000))),
		"has no tiles":                         infinite(chunked("ground")),
		"every tile is a wall":                 finite(drawn("ground", "##"), drawn("start", ". ")),
		"holds 2 tiles, and 4×3 needs 12":      finite(denGround.with("data", []int{1, 1})),
		`layer "ground": its data is not a`:    finite(denGround.with("data", []int{-1})),
		`the encoding "hex"`:                   finite(denGround.with("encoding", "hex")),
		"not the base64 text":                  finite(denGround.with("encoding", "base64")),
		"not valid base64":                     finite(zipped.with("data", "!")),
		`"gzip" data cannot be unpacked`:       finite(zipped.with("compression", "gzip")),
		`"zlib" data cannot be unpacked`:       finite(zipped.with("data", zipped["data"].(string)[:12])),
		"only zlib, gzip and zstd":             finite(zipped.with("compression", "lzma")),
		"tile 2 belongs to none":               den.with("tilesets", []fields{nil}),
		`gone.tsx": cannot be read`:            inFile("gone.tsx"),
		"is not a plain file":                  inFile("."),
		"is not a tileset":                     inFile("den.tmj"),
		`"maybe", which is neither true`:       finite(denGround.with("properties", collides("maybe"))),
		"which is more than a room":            finite(denGround, huge),
		`without the map's "tilewidth" and "t`: finite(denGround, huge).with("tilewidth", 0),
	} {
		wantRefusal(t, save(t, t.TempDir(), "den.tmj", content), want)
	}
	wantRefusal(t, filepath.Join(t.TempDir(), "gone.tmj"), "cannot be read")
}

func TestDataThatInflatesBeyondItsLayerIsRefusedUnread(t *testing.T) {
	const inflated = 64 << 20
	bomb := denGround.with("data", make([]byte, inflated))
	for _, compression := range []string{"zlib", "gzip", "zstd"} {
		path := save(t, t.TempDir(), "bomb.tmj", finite(packed(t, bomb, compression)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantRefusal(t, path, "more than the 12 tiles")
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > inflated/4 {
			t.Errorf("refusing %s took %d bytes", compression, used)
		}
	}
}

func TestEndlessLayersAreRefused(t *testing.T) {
	const tiles = world.MaxSide * world.MaxSide
	blank := drawn("blank", " ").with("width", world.MaxSide).with("height", world.MaxSide).with("data", make([]uint32, tiles))
	layers := slices.Repeat([]fields{packed(t, blank, "zstd")}, mostTiles/tiles+1)
	wantRefusal(t, save(t, t.TempDir(), "deep.tmj", finite(layers...)), "merge or delete some")
}
