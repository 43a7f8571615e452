package roomfile

import (
	"errors"
	"slices"

	"maschinenraum/engine/world"
)

// Export writes a room as its builders have left it. What they placed gets ids
// that a file may have, in the same order, and a spawn that they built over
// moves to the nearest tile that can be stood on.
func Export(room world.Blueprint, built *world.Layout) ([]byte, error) {
	room.Layout = built.Clone()
	objects := built.Objects()
	var last world.ID
	for _, o := range objects {
		if o.ID < world.FirstPlaced {
			last = o.ID
		}
	}
	if int(last)+len(objects) >= int(world.FirstPlaced) {
		last = 0 // too few ids are left above the file's own, so all are given anew
	}
	var removals, placings []world.Edit
	kept := last
	for _, o := range objects {
		if o.ID > kept {
			removals = append(removals, world.Edit{Op: world.Remove, Object: o})
			last++
			o.ID = last
			placings = append(placings, world.Edit{Op: world.Place, Object: o})
		}
	}
	if err := room.Layout.Do(slices.Concat(removals, placings)); err != nil {
		return nil, err
	}
	room.Spawns = slices.Clone(room.Spawns)
	for i, spawn := range room.Spawns {
		var found bool
		if room.Spawns[i], found = built.Footing(spawn, world.MaxSide); !found {
			return nil, errors.New("the lowest floor has no tile left to arrive on")
		}
	}
	return Write(&room)
}
