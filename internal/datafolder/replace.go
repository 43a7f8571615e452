package datafolder

import (
	"errors"
	"io/fs"
	"os"
)

// The new content is made inside the folder, which may be a mount point and so
// cannot be renamed. The name that it has says how far a replacement has come.
const (
	partial = "partial" // being filled: throw it away
	whole   = "whole"   // complete: clear its way
	placing = "placing" // its way is clear: move it in
)

// Replace has fill make new content in an empty folder, and then puts it in place of the database,
// the archive and whatever else has the same name. If fill fails, nothing has changed.
func (f *Folder) Replace(fill func(folder string) error) error {
	err := os.MkdirAll(f.Path(incoming, partial), 0o700)
	if err == nil {
		err = fill(f.Path(incoming, partial))
	}
	if err == nil {
		err = f.advance(partial, whole)
	}
	return errors.Join(err, f.settle())
}

func (f *Folder) advance(from, to string) error {
	if err := Sync(f.Path(incoming, from), f.path); err != nil {
		return err
	}
	if err := os.Rename(f.Path(incoming, from), f.Path(incoming, to)); err != nil {
		return err
	}
	return Sync(f.Path(incoming))
}

// settle takes a replacement to its end from wherever it stands.
func (f *Folder) settle() error {
	if err := f.clearWay(); err != nil {
		return err
	}
	if err := f.moveIn(); err != nil {
		return err
	}
	return os.RemoveAll(f.Path(incoming))
}

func (f *Folder) clearWay() error {
	names, err := f.waiting(whole)
	if len(names) == 0 {
		return err
	}
	for _, name := range append(names, Database, WriteAhead, Archive, Scratch) {
		if err := os.RemoveAll(f.Path(name)); err != nil {
			return err
		}
	}
	return f.advance(whole, placing)
}

func (f *Folder) moveIn() error {
	names, err := f.waiting(placing)
	if len(names) == 0 {
		return err
	}
	for _, name := range names {
		if err := os.Rename(f.Path(incoming, placing, name), f.Path(name)); err != nil {
			return err
		}
	}
	return Sync(f.path)
}

func (f *Folder) waiting(stage string) (names []string, err error) {
	entries, err := os.ReadDir(f.Path(incoming, stage))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if HoldsData(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}
