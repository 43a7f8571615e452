// Package rooms holds the room files that ship in the binary.
package rooms

import "embed"

// Files is the shipped room files.
//
//go:embed *.toml
var Files embed.FS
