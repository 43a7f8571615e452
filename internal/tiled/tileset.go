package tiled

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// flipBits are the top bits of a global tile id, which mirror and turn its picture.
const flipBits = 0xf0000000

type tileset struct {
	FirstGID        uint32
	Source          string // its own file, until that has been read
	Type, Name      string
	ObjectAlignment string
	Properties      properties
	Tiles           tileTable
	TileProperties  map[uint32]properties // before Tiled 1.2
}

type tile struct {
	ID         uint32
	Properties properties
	Shapes     *struct{} `json:"objectgroup"`
}

// tileTable holds, by local id, the tiles that are more than a picture.
type tileTable map[uint32]tile

// UnmarshalJSON takes a list, or the object keyed by id written before Tiled 1.2.
func (t *tileTable) UnmarshalJSON(source []byte) error {
	if source[0] == '{' {
		return json.Unmarshal(source, (*map[uint32]tile)(t))
	}
	var list []tile
	if err := json.Unmarshal(source, &list); err != nil {
		return err
	}
	*t = tileTable{}
	for _, entry := range list {
		(*t)[entry.ID] = entry
	}
	return nil
}

func (set *tileset) tile(gid uint32) tile {
	id := gid - set.FirstGID
	found := set.Tiles[id]
	found.ID = id
	found.Properties = slices.Concat(found.Properties, set.TileProperties[id])
	return found
}

// shelf holds a map's tilesets. It reads one's file only when a tile needs it,
// since maps often go on naming tilesets that they no longer use.
type shelf struct {
	folder string
	sets   []*tileset // in order of first id
}

func newShelf(sets []*tileset, folder string) shelf {
	byFirst := map[uint32]*tileset{}
	for _, set := range sets {
		// An empty tileset shares its first id with the next, which owns the tiles.
		if set != nil && set.FirstGID > 0 {
			byFirst[set.FirstGID] = set
		}
	}
	return shelf{folder, slices.SortedFunc(maps.Values(byFirst), func(a, b *tileset) int {
		return cmp.Compare(a.FirstGID, b.FirstGID)
	})}
}

// owner returns the tileset of a global id that has no flip bits.
func (s shelf) owner(gid uint32) (*tileset, error) {
	after, _ := slices.BinarySearchFunc(s.sets, gid+1, func(set *tileset, id uint32) int {
		return cmp.Compare(set.FirstGID, id)
	})
	if after == 0 {
		return nil, fmt.Errorf("tile %d belongs to none of the map's tilesets; add its tileset to the map in Tiled", gid)
	}
	set := s.sets[after-1]
	if set.Source == "" {
		return set, nil
	}
	path := filepath.FromSlash(strings.ReplaceAll(set.Source, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.folder, path)
	}
	loaded, err := readTileset(path)
	if err != nil {
		return nil, fmt.Errorf("the tileset %q: %w; put a sound copy there, or embed the tileset in the map", path, err)
	}
	loaded.FirstGID = set.FirstGID
	loaded.Source = ""
	*set = loaded
	return set, nil
}

func readTileset(path string) (tileset, error) {
	var set tileset
	// The map chose this path, and opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return set, errors.New("is not a plain file")
	}
	source, err := readFile(path)
	if err != nil {
		return set, err
	}
	if isXML(source) {
		return decodeTSX(source)
	}
	if err := decodeJSON(source, &set); err != nil {
		return set, err
	}
	// Old tilesets have no type, but every one has a name or tiles.
	if set.Type != "tileset" && (set.Type != "" || set.Name == "" && set.Tiles == nil) {
		return set, errors.New("is not a tileset")
	}
	return set, nil
}
