// Package static holds the JS shell and the CSS.
package static

import "embed"

// Files is served as it is.
//
//go:embed css js
var Files embed.FS
