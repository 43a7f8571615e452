package rooms

import (
	"testing"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
	"maschinenraum/internal/roomfile"
)

func TestEverySeatAndDoorCanBeReachedFromEverySpawn(t *testing.T) {
	shipped, err := roomfile.ReadFolder(Files, "rooms")
	if err != nil || shipped["lobby"] == nil {
		t.Fatal("the lobby is missing:", err)
	}
	for name, room := range shipped {
		objects := room.Layout.Objects()
		for _, o := range objects {
			room.Layout.SetOpen(o.ID, true)
		}
		planner := walk.NewPlanner(walk.NewGrid(room.Layout))
		for _, spawn := range room.Spawns {
			for _, o := range objects {
				if _, err := planner.To(&walk.Walk{From: spawn}, 0, walk.Approach(o, 0)); err != nil && o.Kind.Is(world.Seat|world.Opens) {
					t.Errorf("%s: no way from %v to the %s at %v", name, spawn, o.Kind, o.At)
				}
			}
		}
	}
}
