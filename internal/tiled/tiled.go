// Package tiled owns turning maps from the Tiled editor into room files, and
// saying what of a map a room has no place for.
package tiled

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"maschinenraum/engine/world"
	"maschinenraum/internal/roomfile"
)

// Limits of an import.
const (
	largestFile    = 64 << 20                            // bytes in a map or a tileset
	mostTiles      = 256 * world.MaxSide * world.MaxSide // unpacked, over all layers
	mostKnownTiles = 1 << 16                             // kinds of tile remembered, to save looking them up again
	mostNames      = 20                                  // listed in one note
)

// The names that carry a meaning in a map. Their case does not matter.
const (
	collidesProperty = "collides"
	titleProperty    = "mapName"
	creditProperty   = "mapCopyright"
	startLayer       = "start"
)

// Import returns a room file made from the Tiled JSON map at path, and a line
// for each thing that was left out or had to be chosen.
func Import(path string) (file []byte, notes []string, err error) {
	file, notes, err = convert(path)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, notes, nil
}

func convert(path string) ([]byte, []string, error) {
	source, err := readMap(path)
	if err != nil {
		return nil, nil, err
	}
	found, err := surveyMap(source, filepath.Dir(path))
	if err != nil {
		return nil, nil, err
	}
	room, err := found.room()
	if err != nil {
		return nil, nil, err
	}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	room.Title = cmp.Or(title(source.Properties.text(titleProperty)), title(stem), "Imported room")
	file, err := roomfile.Write(room)
	if err != nil {
		return nil, nil, err
	}
	credit := comment(source.Properties.text(creditProperty))
	return slices.Concat([]byte(credit), file), found.report.lines(), nil
}

// oneLine makes any text safe for a name or a comment.
func oneLine(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return strings.Join(words, " ")
}

func title(text string) string {
	runes := []rune(oneLine(text))
	return strings.TrimSpace(string(runes[:min(len(runes), world.MaxTitle)]))
}

// comment keeps a map's credit at the top of its room, as most licences ask.
func comment(credit string) string {
	var out strings.Builder
	for line := range strings.Lines(credit) {
		if line = oneLine(line); line != "" {
			fmt.Fprintf(&out, "# %s\n", line)
		}
	}
	return out.String()
}
