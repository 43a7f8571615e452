package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Remedies that several errors share.
const (
	exportAsJSON = "in Tiled, choose File > Export As and the JSON map format"
	saveAgain    = "open it in Tiled and save it again"
)

// readFile returns a file as UTF-8 with no byte-order mark.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	source, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if err != nil {
		return nil, unreadable(err)
	}
	if len(source) > largestFile {
		return nil, fmt.Errorf("is larger than %d MiB; save it with a compressed tile layer format", largestFile>>20)
	}
	source, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil {
		return nil, unreadable(err)
	}
	return source, nil
}

func unreadable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}

func isXML(source []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(source), []byte("<"))
}

// decodeJSON words the decoder's errors for someone who has never seen Go.
func decodeJSON(source []byte, into any) error {
	err := json.Unmarshal(source, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(source[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("line %d is not valid JSON: %w; correct it, or export the file from Tiled again", line, err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("holds a JSON %s, where Tiled writes an object; %s", mismatch.Value, exportAsJSON)
		}
		return fmt.Errorf("the field %q cannot be a JSON %s; %s", strings.ToLower(mismatch.Field), mismatch.Value, saveAgain)
	}
	return err
}
