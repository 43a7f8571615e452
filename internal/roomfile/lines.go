package roomfile

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"
)

// textStart is appended to a text's path for the line on which its content begins.
const textStart = "/text"

// lineIndex finds the line of every key, which decoding forgets.
type lineIndex struct {
	source []byte
	breaks []int
	lines  map[string]int
}

// indexLines takes a document that is known to be valid TOML.
func indexLines(source []byte) map[string]int {
	index := lineIndex{source: source, lines: map[string]int{}}
	for offset, b := range source {
		if b == '\n' {
			index.breaks = append(index.breaks, offset)
		}
	}
	var parser unstable.Parser
	parser.Reset(source)
	counts := map[string]int{}
	current := ""
	for parser.NextExpression() {
		node := parser.Expression()
		switch node.Kind {
		case unstable.Table:
			current, _ = index.key("", node)
		case unstable.ArrayTable:
			path, line := index.key("", node)
			current = path + "/" + strconv.Itoa(counts[path])
			counts[path]++
			index.lines[current] = line
		case unstable.KeyValue:
			index.pair(current, node)
		default:
		}
	}
	return index.lines
}

func (x lineIndex) lineOf(node *unstable.Node) int {
	before, _ := slices.BinarySearch(x.breaks, int(node.Raw.Offset))
	return before + 1
}

func (x lineIndex) key(path string, node *unstable.Node) (string, int) {
	line := 0
	for parts := node.Key(); parts.Next(); {
		path += "/" + string(parts.Node().Data)
		line = x.lineOf(parts.Node())
		if x.lines[path] == 0 {
			x.lines[path] = line
		}
	}
	return path, line
}

func (x lineIndex) pair(parent string, node *unstable.Node) {
	path, _ := x.key(parent, node)
	x.value(path, node.Value())
}

func (x lineIndex) value(path string, node *unstable.Node) {
	switch node.Kind {
	case unstable.String:
		x.lines[path+textStart] = x.lineOf(node)
		raw := x.source[node.Raw.Offset:]
		if bytes.HasPrefix(raw, []byte("'''\n")) || bytes.HasPrefix(raw, []byte("\"\"\"\n")) {
			x.lines[path+textStart]++
		}
	case unstable.Array:
		for i, items := 0, node.Children(); items.Next(); i++ {
			x.value(path+"/"+strconv.Itoa(i), items.Node())
		}
	case unstable.InlineTable:
		x.lines[path] = x.lineOf(node)
		for pairs := node.Children(); pairs.Next(); {
			x.pair(path, pairs.Node())
		}
	default:
	}
}
