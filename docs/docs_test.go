package docs

import (
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"maschinenraum/engine/world"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheTableOfLimitsIsTrue(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "../engine/...", "../realtime/...", "../internal/store", "../internal/accounts")
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string]*types.Scope{}
	for _, p := range loaded {
		scopes[p.Name] = p.Types.Scope()
	}
	table := read(t, "limits.md")
	rows := regexp.MustCompile("\\| ([\\d,]+) \\| `(\\w+)\\.(\\w+)` \\|").FindAllStringSubmatch(table, -1)
	if want := strings.Count(table, "\n| ") - 1; len(rows) != want {
		t.Fatalf("%d of %d rows name a constant", len(rows), want)
	}
	for _, row := range rows {
		limit, isConstant := scopes[row[2]].Lookup(row[3]).(*types.Const)
		if !isConstant || limit.Val().String() != strings.ReplaceAll(row[1], ",", "") {
			t.Errorf("%s.%s is not %s", row[2], row[3], row[1])
		}
	}
}

func TestEveryKindIsListed(t *testing.T) {
	page := read(t, "rooms.md")
	for kind := range world.KindCount {
		if !strings.Contains(page, "`"+kind.String()+"`") {
			t.Errorf("rooms.md lacks %s", kind)
		}
	}
}

func TestNoLinkIsDead(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, "../README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
