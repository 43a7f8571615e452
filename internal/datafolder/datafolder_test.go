package datafolder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"testing"
	"testing/fstest"
)

type files = map[string]string

func TestAReplacementCutShortEndsAsAllOldOrAllNew(t *testing.T) {
	old := files{Database: "old", WriteAhead: "old", "archive/a": "old", "notes": "mine"}
	fresh := files{Database: "new", "archive/b": "new", "notes": "mine"}
	for point, c := range map[string]struct{ left, want files }{
		"filling":  {files{Database: "old", WriteAhead: "old", "archive/a": "old", incoming + "/partial/" + Database: "ne"}, old},
		"filled":   {files{Database: "old", WriteAhead: "old", "archive/a": "old", incoming + "/whole/" + Database: "new", incoming + "/whole/archive/b": "new"}, fresh},
		"clearing": {files{WriteAhead: "old", incoming + "/whole/" + Database: "new", incoming + "/whole/archive/b": "new"}, fresh},
		"moving":   {files{"archive/b": "new", incoming + "/placing/" + Database: "new"}, fresh},
		"moved":    {files{"archive/b": "new", Database: "new", incoming + "/placing/" + lockFile: ""}, fresh},
	} {
		path, content := t.TempDir(), fstest.MapFS{"notes": {Data: []byte("mine")}}
		for name, text := range c.left {
			content[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if err := os.CopyFS(path, content); err != nil {
			t.Fatal(err)
		}
		held, err := Lock(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Lock(path); !errors.Is(err, ErrInUse) {
			t.Errorf("a second lock gave %v", err)
		}
		got := files{}
		err = errors.Join(held.Abandon(), fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(held.Path(name))
			got[name] = string(text)
			return err
		}))
		if err != nil || !maps.Equal(got, c.want) {
			t.Errorf("%s: %v, %v", point, got, err)
		}
	}
}
