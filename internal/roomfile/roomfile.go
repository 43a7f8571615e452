// Package roomfile owns the TOML format of rooms, and says what is wrong with a
// broken file by file, line and cause.
package roomfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"maschinenraum/engine/world"
)

const (
	format          = 1
	defaultCapacity = 50
	extension       = ".toml"
)

// ReadFolder parses every room file of a folder, keyed by the file's stem.
// Errors call the folder by the name shown.
func ReadFolder(folder fs.FS, shown string) (map[string]*world.Blueprint, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, fmt.Errorf("cannot read the rooms folder %s: %w", shown, cause(err))
	}
	rooms := map[string]*world.Blueprint{}
	var faults []error
	for _, entry := range entries {
		name, isRoom := strings.CutSuffix(entry.Name(), extension)
		if !isRoom || entry.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		rooms[name], err = Read(folder, entry.Name(), filepath.Join(shown, entry.Name()))
		faults = append(faults, err)
	}
	return rooms, errors.Join(faults...)
}

// Read parses one room file of a folder.
func Read(folder fs.FS, name, shown string) (*world.Blueprint, error) {
	source, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot be read: %w", shown, cause(err))
	}
	return Parse(shown, source)
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Parse reads a room file. The error has one line for each fault found.
func Parse(file string, source []byte) (*world.Blueprint, error) {
	source = tidy(source)
	var values map[string]any
	if err := toml.Unmarshal(source, &values); err != nil {
		line := 1
		if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = decodeErr.Position()
		}
		return nil, fmt.Errorf("%s:%d: not valid TOML: %s", file, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	doc := &document{file: file, lines: indexLines(source)}
	room := readRoom(table{doc: doc, values: values})
	if err := doc.err(); err != nil {
		return nil, err
	}
	return room, nil
}

var lineEnd = regexp.MustCompile(`[ \t]*(\r\n|\r|\n)`)

// tidy undoes what editors do to a file: a byte-order mark, UTF-16, other line
// ends, and trailing blanks, which after a plan's opening quotes would add a line.
func tidy(source []byte) []byte {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source); err == nil {
		source = decoded
	}
	return lineEnd.ReplaceAll(source, []byte("\n"))
}

func readRoom(top table) *world.Blueprint {
	if version, ok := top.values["format"].(int64); ok && version > format {
		top.fault("format", "this file has format %d, and this version reads format %d; upgrade maschinenraum", version, format)
		return nil
	}
	top.allow("format", "name", "capacity", "spawn", "palette", "size", "floor", "object")
	top.require("format", "name", "spawn", "floor")
	top.integer("format", format, format, format)
	room := &world.Blueprint{
		Title:    strings.TrimSpace(top.text("name")),
		Capacity: top.integer("capacity", defaultCapacity, 1, world.MaxCapacity),
		Palette:  readPalette(top),
	}
	if _, given := top.values["name"].(string); given && (room.Title == "" || len([]rune(room.Title)) > world.MaxTitle) {
		top.fault("name", "name must have 1 to %d characters", world.MaxTitle)
	}
	room.Layout = readFloors(top)
	if room.Layout == nil {
		return nil
	}
	for _, entry := range top.tables("object") {
		readObject(entry, room.Layout)
	}
	room.Spawns = readSpawns(top, room.Layout)
	return room
}

func readPalette(top table) world.Palette {
	palette := world.DefaultPalette
	value, given := top.values["palette"]
	if !given {
		return palette
	}
	names, _ := value.([]any)
	if len(names) != len(palette) {
		top.fault("palette", `palette must list three colours, such as ["blue", "cyan", "pink"]`)
		return palette
	}
	for i, name := range names {
		if colour := top.colour("palette", fmt.Sprint(name)); colour != 0 {
			palette[i] = colour
		}
	}
	return palette
}

func readObject(entry table, layout *world.Layout) {
	before := len(entry.doc.faults)
	entry.allow("id", "kind", "at", "floor", "rot", "colour", "text", "to")
	entry.require("id", "kind", "at")
	object := world.Object{
		ID:     world.ID(entry.integer("id", 1, 1, int(world.FirstPlaced)-1)),
		Kind:   entry.kind("kind"),
		Rot:    uint8(entry.integer("rot", 0, 0, 3)),
		Colour: entry.colour("colour", entry.text("colour")),
		Text:   entry.text("text"),
		To:     entry.text("to"),
	}
	if at, given := entry.values["at"]; given {
		object.At = entry.tile("at", at)
	}
	object.At.Floor = entry.integer("floor", 0, 0, layout.Floors-1)
	if len(entry.doc.faults) > before {
		return
	}
	if other, taken := layout.Object(object.ID); taken {
		entry.fault("id", "id %d is already used by the %s at [%d, %d]", object.ID, other.Kind, other.At.X, other.At.Y)
		return
	}
	if err := object.Check(); err != nil {
		key := "text"
		if object.Text == "" {
			key = "to"
		}
		entry.fault(key, "%v", err)
		return
	}
	edits, err := layout.Placing(object)
	if err == nil {
		err = layout.Do(edits)
	}
	if err != nil {
		entry.fault("at", "the %s does not fit at [%d, %d]. %v", object.Kind, object.At.X, object.At.Y, err)
	}
}

func readSpawns(top table, layout *world.Layout) []world.Tile {
	value, given := top.values["spawn"]
	pairs, _ := value.([]any)
	if given && len(pairs) == 0 {
		top.fault("spawn", "spawn must list at least one tile, such as [[2, 2]]")
	}
	var spawns []world.Tile
	for _, pair := range pairs {
		before := len(top.doc.faults)
		at := top.tile("spawn", pair)
		if len(top.doc.faults) > before {
			break
		}
		if !layout.Walkable(at) {
			top.fault("spawn", "spawn [%d, %d] is not a tile that can be stood on", at.X, at.Y)
		}
		spawns = append(spawns, at)
	}
	return spawns
}
