// Package wasmbuild provides the browser client: prebuilt, from the user's
// cache, or compiled from the source that the binary carries.
package wasmbuild

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/andybalholm/brotli"
)

// Client is the wasm module, compressed both ways, and the script that starts it.
type Client struct {
	Brotli, Gzip []byte
	Exec         []byte
}

func (c *Client) files() map[string]*[]byte {
	return map[string]*[]byte{"house.wasm.br": &c.Brotli, "house.wasm.gz": &c.Gzip, "wasm_exec.js": &c.Exec}
}

// Read returns the client that Write put in a folder.
func Read(folder fs.FS) (*Client, error) {
	var c Client
	for name, content := range c.files() {
		var err error
		if *content, err = fs.ReadFile(folder, name); err != nil {
			return nil, err
		}
		if len(*content) == 0 {
			return nil, fmt.Errorf("%s is empty", name)
		}
	}
	return &c, nil
}

// Write puts the client in a folder. Each file appears whole or not at all.
func (c *Client) Write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, content := range c.files() {
		file, err := os.CreateTemp(folder, "partial-")
		if err != nil {
			return err
		}
		_, err = file.Write(*content)
		if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
			return errors.Join(err, os.Remove(file.Name()))
		}
		if err := os.Rename(file.Name(), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// quickQuality takes a second or two. The best takes ten times that, for a tenth less.
const quickQuality = 9

// Cached returns the client for this source, compiling it if the cache has
// none. It says what it is doing on progress.
func Cached(source fs.FS, progress io.Writer) (*Client, error) {
	key, err := hashOf(source)
	if err != nil {
		return nil, err
	}
	cache, cacheErr := os.UserCacheDir()
	folder := filepath.Join(cache, "maschinenraum", key)
	if cacheErr == nil {
		if client, err := Read(os.DirFS(folder)); err == nil {
			return client, nil
		}
	}
	_, _ = fmt.Fprintln(progress, "Compiling the browser client. This happens once, and can take a minute.")
	client, err := unpackAndBuild(source)
	if err != nil {
		return nil, err
	}
	if cacheErr == nil {
		cacheErr = client.Write(folder)
	}
	if cacheErr != nil {
		_, _ = fmt.Fprintf(progress, "It could not be kept for next time: %v\n", cacheErr)
	}
	return client, nil
}

// eachFile visits the source's files, without its tests.
func eachFile(source fs.FS, visit func(name string, content []byte) error) error {
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}

func hashOf(source fs.FS) (string, error) {
	hash := sha256.New()
	hash.Write([]byte(runtime.Version()))
	err := eachFile(source, func(name string, content []byte) error {
		_, err := fmt.Fprintf(hash, "%s %d\n%s", name, len(content), content)
		return err
	})
	return hex.EncodeToString(hash.Sum(nil)[:12]), err
}

func unpackAndBuild(source fs.FS) (client *Client, err error) {
	folder, err := os.MkdirTemp("", "maschinenraum-source-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	err = eachFile(source, func(name string, content []byte) error {
		path := filepath.Join(folder, filepath.FromSlash(name))
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
	})
	if err != nil {
		return nil, err
	}
	return BuildIn(folder, quickQuality)
}

// BuildIn compiles the client of the module in a folder, and compresses it at a
// brotli quality from 0 to 11.
func BuildIn(folder string, quality int) (*Client, error) {
	wasm, exec, err := compile(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot compile the browser client: %w\n"+
			"Install Go 1.26 or later from https://go.dev/dl and let it fetch modules once, or use a binary from `make dist`, which has the client built in", err)
	}
	var brotlied, gzipped bytes.Buffer
	for _, writer := range []io.WriteCloser{brotli.NewWriterLevel(&brotlied, quality), gzip.NewWriter(&gzipped)} {
		_, err := writer.Write(wasm)
		if err := errors.Join(err, writer.Close()); err != nil {
			return nil, err
		}
	}
	return &Client{Brotli: brotlied.Bytes(), Gzip: gzipped.Bytes(), Exec: exec}, nil
}
