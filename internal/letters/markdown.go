package letters

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	previewLength  = 120 // in characters as people count them
	headingsAbove  = 2   // the page's own
	lowestHeading  = 6
	beforeDefaults = 100 // a priority
)

// Schemes are listed for what they allow, so no spelling of another gets through.
var harmlessLink = regexp.MustCompile(`^(?i:https?://|mailto:)`)

// With no parser for HTML, it is shown as the text that it is.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Linkify, extension.Strikethrough),
	goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(guarded{}, beforeDefaults))),
)

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return p.Value == unwanted })
}

// WriteHTML renders a letter. The result loads nothing and runs nothing.
func (l Letter) WriteHTML(w io.Writer) error {
	return markdown.Convert([]byte(l.Text), w)
}

// guarded renders links, images as links to them, and headings below the page's own.
type guarded struct{}

func (guarded) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindLink, renderLink)
	r.Register(ast.KindImage, renderLink)
	r.Register(ast.KindAutoLink, renderLink)
	r.Register(ast.KindHeading, renderHeading)
}

// destination returns where a node leads, and whether it is a link of any kind.
func destination(node ast.Node, source []byte) (address []byte, isLink bool) {
	switch n := node.(type) {
	case *ast.Link:
		return util.URLEscape(n.Destination, true), true
	case *ast.Image:
		return util.URLEscape(n.Destination, true), true
	case *ast.AutoLink:
		address = util.URLEscape(n.URL(source), false)
		if n.AutoLinkType == ast.AutoLinkEmail && !harmlessLink.Match(address) {
			address = append([]byte("mailto:"), address...)
		}
		return address, true
	}
	return nil, false
}

func renderLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	address, _ := destination(node, source)
	linked := harmlessLink.Match(address)
	for outer := node.Parent(); outer != nil && linked; outer = outer.Parent() {
		_, nested := destination(outer, source)
		linked = !nested
	}
	var out string
	shown := string(util.EscapeHTML(address))
	switch {
	case linked && entering:
		// The title shows where a link really leads, and a new tab keeps the reader in the room.
		out = `<a href="` + shown + `" title="` + shown + `" rel="nofollow noopener noreferrer" target="_blank">`
	case linked:
		out = "</a>"
	}
	if auto, isAuto := node.(*ast.AutoLink); entering && isAuto {
		out += string(util.EscapeHTML(auto.Label(source)))
	} else if entering && !node.HasChildren() {
		out += shown
	}
	_, err := w.WriteString(out)
	return ast.WalkContinue, err
}

func renderHeading(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	tag := "</h"
	if entering {
		tag = "<h"
	}
	level := min(node.(*ast.Heading).Level+headingsAbove, lowestHeading)
	_, err := w.WriteString(tag + string(rune('0'+level)) + ">")
	return ast.WalkContinue, err
}

// Preview returns a letter's first words, as plain text on one line.
func (l Letter) Preview() string {
	source := []byte(l.Text)
	var words strings.Builder
	_ = ast.Walk(markdown.Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			words.Write(wordsOf(node, source))
		}
		return ast.WalkContinue, nil // so the walk cannot fail
	})
	var preview strings.Builder
	characters := uniseg.NewGraphemes(strings.Join(strings.Fields(words.String()), " "))
	for count := 0; characters.Next(); count++ {
		if count == previewLength {
			return preview.String() + "…"
		}
		preview.WriteString(characters.Str())
	}
	return preview.String()
}

func wordsOf(node ast.Node, source []byte) []byte {
	space := []byte{' '}
	switch n := node.(type) {
	case *ast.Text:
		words := n.Value(source)
		if !n.IsRaw() {
			words = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(words)))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			return slices.Concat(words, space)
		}
		return words
	case *ast.AutoLink:
		return n.Label(source)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return slices.Concat(space, n.Lines().Value(source))
	}
	if node.Type() == ast.TypeBlock {
		return space
	}
	return nil
}
