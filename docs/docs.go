// Package docs holds the manual.
package docs

import _ "embed"

// ContactSheet is a JPEG of every look. The look menu cuts its previews from it.
//
//go:embed img/looks.jpg
var ContactSheet []byte
