package cli

import (
	"fmt"
	"os"

	"maschinenraum/internal/tiled"
)

type importCommand struct {
	File string `arg:"" help:"A Tiled map saved as JSON (.tmj)."`
}

// Run keeps the notes off the standard output, so that it can be saved as a room file.
func (c *importCommand) Run() error {
	room, notes, err := tiled.Import(c.File)
	if err != nil {
		return err
	}
	for _, note := range notes {
		fmt.Fprintf(os.Stderr, "%s: %s\n", c.File, note)
	}
	if _, err := os.Stdout.Write(room); err != nil {
		return fmt.Errorf("cannot write the room file: %w", err)
	}
	return nil
}
