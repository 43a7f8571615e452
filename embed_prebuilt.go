//go:build prebuilt

package main

import (
	"embed"
	"io/fs"

	"maschinenraum/internal/cli"
)

// `make dist` fills this folder.
//
//go:embed prebuilt
var prebuilt embed.FS

func embedded() cli.Embedded {
	folder, _ := fs.Sub(prebuilt, "prebuilt") // fails only for a malformed name
	return cli.Embedded{Prebuilt: folder}
}
