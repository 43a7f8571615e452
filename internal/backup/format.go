// Package backup owns the backup file: writing one from a data folder, with
// or without its server, and restoring one.
package backup

import (
	"archive/zip"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"maschinenraum/internal/datafolder"
)

// A backup is a zip file of the folder, whose checksums guard the content, and a manifest.
const (
	manifestName = "maschinenraum-backup.json"
	format       = 1
)

// manifest is a stored format. Fields are only ever added.
type manifest struct {
	Format int       `json:"format"`
	Made   time.Time `json:"made"`
	Files  []string  `json:"files"`
}

// contents maps names in a backup to the paths that they are read from.
type contents map[string]string

// gather adds a folder's files. It follows links, since the archive may be on another disk.
func (c contents) gather(folder, prefix string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, from := prefix+entry.Name(), filepath.Join(folder, entry.Name())
		if !datafolder.HoldsData(name) || name == manifestName {
			continue
		}
		info, err := os.Stat(from)
		switch {
		case err != nil:
		case info.IsDir():
			err = c.gather(from, name+"/")
		case info.Mode().IsRegular():
			c[name] = from
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (c contents) pack(ctx context.Context, w io.Writer) error {
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed) // rooms share the processor
	})
	m := manifest{format, time.Now().UTC().Truncate(time.Second), slices.Sorted(maps.Keys(c))}
	create := func(name string) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: m.Made}
		header.SetMode(0o600)
		if path.Ext(name) == ".parquet" {
			header.Method = zip.Store // it is compressed already
		}
		return out.CreateHeader(header)
	}
	entry, err := create(manifestName)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(entry).Encode(m); err != nil {
		return err
	}
	for _, name := range m.Files {
		if entry, err = create(name); err != nil {
			return err
		}
		file, err := os.Open(c[name])
		if err != nil {
			return err
		}
		if err := drain(ctx, entry, file); err != nil {
			return err
		}
	}
	return out.Close()
}

// drain copies and closes, and gives up when the context ends.
func drain(ctx context.Context, to io.Writer, from io.ReadCloser) (err error) {
	for err == nil {
		if err = ctx.Err(); err == nil {
			_, err = io.CopyN(to, from, 1<<20)
		}
	}
	if err == io.EOF { //nolint:errorlint // CopyN gives it bare at the end, and anything else is a fault
		err = nil
	}
	return errors.Join(err, from.Close())
}

// packed is an open backup whose manifest is sound.
type packed struct {
	manifest
	path string
	zip  *zip.ReadCloser
}

func openPacked(file string) (*packed, error) {
	reader, err := zip.OpenReader(file)
	if pathErr, unread := errors.AsType[*fs.PathError](err); unread {
		return nil, fmt.Errorf("cannot read %s: %w", file, pathErr.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a Maschinenraum backup, or has been cut short", file)
	}
	p := &packed{path: file, zip: reader}
	if err := p.readManifest(); err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	return p, nil
}

func (p *packed) readManifest() error {
	text, err := fs.ReadFile(p.zip, manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not a Maschinenraum backup", p.path)
	}
	if err == nil {
		err = json.Unmarshal(text, &p.manifest)
	}
	switch {
	case err != nil:
		return p.damaged(manifestName, err)
	case p.Format > format:
		return fmt.Errorf("a newer maschinenraum wrote %s (format %d, and this one knows %d); upgrade", p.path, p.Format, format)
	case !slices.Contains(p.Files, datafolder.Database):
		return p.damaged(datafolder.Database, fs.ErrNotExist)
	}
	for _, name := range p.Files {
		top, _, _ := strings.Cut(name, "/")
		if _, err := filepath.Localize(name); err != nil || !datafolder.HoldsData(top) {
			return p.damaged(name, errors.New("no such name belongs in a data folder"))
		}
	}
	return nil
}

func (p *packed) damaged(name string, cause error) error {
	return fmt.Errorf("%s is damaged (%s: %w)", p.path, name, cause)
}

// verify reads every file, which checks its checksum.
func (p *packed) verify(ctx context.Context) error {
	for _, name := range p.Files {
		if err := p.read(ctx, name, io.Discard); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return p.damaged(name, err)
		}
	}
	return nil
}

func (p *packed) read(ctx context.Context, name string, to io.Writer) error {
	entry, err := p.zip.Open(name)
	if err != nil {
		return err
	}
	return drain(ctx, to, entry)
}
