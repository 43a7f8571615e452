package roomfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"maschinenraum/engine/world"
)

const mostFaults = 20

type fault struct {
	line int
	text string
}

// document gathers the faults of one file.
type document struct {
	file   string
	lines  map[string]int // by path, such as "/object/3/kind"
	faults []fault
}

func (d *document) faultAt(line int, format string, args ...any) {
	d.faults = append(d.faults, fault{max(line, 1), fmt.Sprintf(format, args...)})
}

func (d *document) err() error {
	slices.SortStableFunc(d.faults, func(a, b fault) int { return cmp.Compare(a.line, b.line) })
	var errs []error
	for _, f := range d.faults[:min(len(d.faults), mostFaults)] {
		errs = append(errs, fmt.Errorf("%s:%d: %s", d.file, f.line, f.text))
	}
	if more := len(d.faults) - mostFaults; more > 0 {
		errs = append(errs, fmt.Errorf("%s: and %d more", d.file, more))
	}
	return errors.Join(errs...)
}

// table reads typed values out of one TOML table, noting faults as it goes.
type table struct {
	doc    *document
	path   string
	values map[string]any
}

func (t table) pathTo(key string) string { return t.path + "/" + key }

func (t table) fault(key, format string, args ...any) {
	t.doc.faultAt(cmp.Or(t.doc.lines[t.pathTo(key)], t.doc.lines[t.path]), format, args...)
}

func (t table) allow(keys ...string) {
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		if !slices.Contains(keys, key) {
			t.fault(key, "unknown key %q; did you mean %q?", key, nearest(key, keys))
		}
	}
}

func (t table) require(keys ...string) {
	for _, key := range keys {
		if _, given := t.values[key]; !given {
			t.fault(key, "the key %q is missing", key)
		}
	}
}

func (t table) integer(key string, fallback, least, most int) int {
	value, given := t.values[key]
	if !given {
		return fallback
	}
	n, whole := value.(int64)
	if whole && n >= int64(least) && n <= int64(most) {
		return int(n)
	}
	if least == most {
		t.fault(key, "%s must be %d, not %#v", key, least, value)
	} else {
		t.fault(key, "%s must be a whole number from %d to %d, not %#v", key, least, most, value)
	}
	return fallback
}

func (t table) text(key string) string {
	value, given := t.values[key]
	text, isText := value.(string)
	if given && !isText {
		t.fault(key, "%s must be a text in quotes, not %v", key, value)
	}
	return text
}

func (t table) tile(key string, value any) world.Tile {
	if pair, _ := value.([]any); len(pair) == 2 {
		x, wholeX := pair[0].(int64)
		y, wholeY := pair[1].(int64)
		if wholeX && wholeY {
			return world.Tile{X: int(x), Y: int(y)}
		}
	}
	t.fault(key, "%s needs a tile as two whole numbers, [x, y], and has %v", key, value)
	return world.Tile{}
}

func (t table) kind(key string) world.Kind {
	name := t.text(key)
	kind, known := world.KindNamed(name)
	if _, given := t.values[key].(string); given && !known {
		t.fault(key, "unknown kind %q; did you mean %q?", name, nearest(name, names(world.KindCount)))
	}
	return kind
}

func (t table) colour(key, name string) world.Colour {
	colour, known := world.ColourNamed(name)
	if !known {
		t.fault(key, "unknown colour %q; did you mean %q?", name, nearest(name, names(world.ColourCount)[1:]))
	}
	return colour
}

func (t table) tables(key string) []table {
	value, given := t.values[key]
	items, isList := value.([]any)
	var tables []table
	for i, item := range items {
		if values, isTable := item.(map[string]any); isTable {
			tables = append(tables, table{t.doc, t.pathTo(key) + "/" + strconv.Itoa(i), values})
		}
	}
	if given && (!isList || len(tables) < len(items)) {
		t.fault(key, "write each %s as a table headed [[%s]]", key, key)
	}
	return tables
}

// names lists the names of a table's rows.
func names[Row interface {
	~uint8 | ~uint16
	fmt.Stringer
}](count Row) []string {
	var list []string
	for row := Row(0); row < count; row++ {
		list = append(list, row.String())
	}
	return list
}

func nearest(word string, known []string) string {
	word = strings.ToLower(word)
	return slices.MinFunc(known, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(word, a), levenshtein.ComputeDistance(word, b))
	})
}
