package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"maschinenraum/internal/datafolder"
	"maschinenraum/internal/store"
)

// FromStore writes a backup of an open store's folder, as it is at one moment.
func FromStore(ctx context.Context, data *store.Store, w io.Writer) error {
	return data.Freeze(ctx, func(database string) error {
		files := contents{}
		if err := files.gather(data.Folder(), ""); err != nil {
			return err
		}
		// DuckDB's other files, such as its write-ahead log, belong to the live database and not to the copy.
		maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, datafolder.Database) })
		files[datafolder.Database] = database
		return files.pack(ctx, w)
	})
}

// Write writes a backup of a folder, through its server if it has one.
func Write(ctx context.Context, folder string, w io.Writer) (err error) {
	if _, err := os.Stat(filepath.Join(folder, datafolder.Database)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no data in %s; name the data folder with --data or MR_DATA", folder)
	}
	held, err := datafolder.Lock(folder)
	if errors.Is(err, datafolder.ErrInUse) {
		return fetch(ctx, folder, w)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, held.Unlock()) }()
	// The database is not opened, so that a backup before an upgrade does not migrate it.
	files := contents{}
	if err := files.gather(folder, ""); err != nil {
		return err
	}
	return files.pack(ctx, w)
}

// Save writes a backup to a file, which appears only once it has been read back.
func Save(ctx context.Context, folder, file string) (err error) {
	if err := checkTarget(folder, file); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(file), "."+filepath.Base(file)+".partial-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(partial.Name()) }() // it is gone if all went well
	if err := errors.Join(Write(ctx, folder, partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	written, err := openPacked(partial.Name())
	if err != nil {
		return err
	}
	if err := errors.Join(written.verify(ctx), written.zip.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), file); err != nil {
		return err
	}
	return datafolder.Sync(filepath.Dir(file))
}

func checkTarget(folder, file string) error {
	if within(folder, file) {
		return fmt.Errorf("%s is inside the data folder, which is what is being backed up; choose a place outside it", file)
	}
	if info, err := os.Lstat(file); err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // if it cannot be written, writing it says why
	}
	older, err := openPacked(file)
	if err != nil {
		return fmt.Errorf("%s exists, and is not a backup that could be replaced; choose another name", file)
	}
	return older.zip.Close()
}

func within(folder, file string) bool {
	target, err := os.Stat(folder)
	if err != nil {
		return false
	}
	path, _ := filepath.Abs(file)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}
