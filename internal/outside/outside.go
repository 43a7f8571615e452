// Package outside gives tests the public data sets that are kept beside the
// repository and not in it.
package outside

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Read returns a file of ../shared/data. Without it the test is skipped, or in CI fails.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", "data", filepath.FromSlash(name))
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && os.Getenv("CI") != "true" {
		t.Skipf("%s is not there; docs/development.md says where it comes from", path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Root returns the repository's top folder.
func Root(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	for err == nil && folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Dir(folder)
	}
	t.Fatal("the test is not running inside the repository", err)
	return ""
}
