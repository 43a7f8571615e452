// Command maschinenraum serves an online hangout in glowing isometric vector graphics.
package main

import (
	"os"

	"maschinenraum/internal/cli"
)

func main() {
	os.Exit(cli.Main(embedded()))
}
