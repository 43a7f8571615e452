// Package rooms holds the room files that ship in the binary.
package rooms

import (
	"embed"
	"io/fs"
)

// Files is the shipped room files.
//
//go:embed *.toml
var Files embed.FS

//go:embed templates/*.toml
var templates embed.FS

// Templates is the room files that people make new rooms from.
var Templates, _ = fs.Sub(templates, "templates") // which fails only for a malformed name
