package letters

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func rendered(t *testing.T, text string) string {
	var out strings.Builder
	must(t, Letter{Text: text}.WriteHTML(&out))
	return strings.TrimSpace(out.String())
}

func link(address, label string) string {
	return `<a href="` + address + `" title="` + address + `" rel="nofollow noopener noreferrer" target="_blank">` + label + "</a>"
}

func TestMarkdownIsRenderedAndMarkupStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"**a** *b* ~~c~~ `<d>`\ne":          "<p><strong>a</strong> <em>b</em> <del>c</del> <code>&lt;d&gt;</code><br>\ne</p>",
		"# Big":                             "<h3>Big</h3>",
		"<script>alert(1)</script>":         "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"a <b>b</b>":                        "<p>a &lt;b&gt;b&lt;/b&gt;</p>",
		"[a](https://example.org/?a&b)":     "<p>" + link("https://example.org/?a&amp;b", "a") + "</p>",
		"see www.example.org":               "<p>see " + link("http://www.example.org", "www.example.org") + "</p>",
		"a@example.org":                     "<p>" + link("mailto:a@example.org", "a@example.org") + "</p>",
		"![cat](https://example.org/c.png)": "<p>" + link("https://example.org/c.png", "cat") + "</p>",
		"[a](javascript:alert(1))":          "<p>a</p>",
	} {
		if got := rendered(t, text); got != want {
			t.Errorf("%q became\n%s, not\n%s", text, got, want)
		}
	}
}

func FuzzALetterLoadsNothingAndRunsNothing(f *testing.F) {
	for _, text := range []string{
		"<img src=x onerror=alert(1)>", "<div>\n\n*a*", "<!-- a -->", "[a](JaVaScRiPt:x)", "[a](java&#115;cript:x)", "[a](<java\tscript:x>)",
		"<javascript:alert(1)>", "[a](data:text/html,x)", "![a](data:image/png;base64,AA)", "![](//example.org/x)", "[a](/account)",
		"[a]\n\n[a]: vbscript:x", `[a](https://example.org/"onclick="x "t")`, "[![a](https://example.org/a)](https://example.org/b)",
		"```\"><script>\nx\n```", "3. a\n\n---\n> b",
	} {
		f.Add(text)
	}
	tags := strings.Fields("p br hr a em strong del code pre blockquote ul ol li h3 h4 h5 h6")
	f.Fuzz(func(t *testing.T, text string) {
		Letter{Text: text}.Preview()
		out := rendered(t, text)
		for tokens := html.NewTokenizer(strings.NewReader(out)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			if token.Type != html.TextToken && !slices.Contains(tags, token.Data) {
				t.Fatal(out)
			}
			for _, a := range token.Attr {
				switch token.Data + " " + a.Key {
				case "a title", "a rel", "a target", "ol start", "code class":
				case "a href":
					if scheme, _, _ := strings.Cut(strings.ToLower(a.Val), ":"); !slices.Contains([]string{"http", "https", "mailto"}, scheme) {
						t.Fatal(out)
					}
				default:
					t.Fatal(out)
				}
			}
		}
	})
}

func TestAPreviewIsPlainAndShort(t *testing.T) {
	for text, want := range map[string]string{
		"# Hi\n\n**you**, [see](https://example.org)\nthis \\* &amp;\n\n- a\n- b\n\n```\nc\n```": "Hi you, see this * & a b c",
		strings.Repeat("👩‍🚀", previewLength+1):                                                   strings.Repeat("👩‍🚀", previewLength) + "…",
	} {
		if got := (Letter{Text: text}).Preview(); got != want {
			t.Errorf("%q, not %q", got, want)
		}
	}
}
