package scene

import (
	"slices"
	"testing"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

// moving returns a function that draws an object's moving parts into one mesh, again and again.
func moving(o world.Object) func(motion) *Mesh {
	room, mesh := NewRoom(plans.Furnish(plans.Open(16, 16), o), 0), &Mesh{}
	return func(m motion) *Mesh {
		mesh.Reset()
		room.builder = builder{mesh: mesh}
		modelOf(o.Kind).move(&room.builder, room.stand(o), m)
		return mesh
	}
}

func TestMovingPartsAllocateNothing(t *testing.T) {
	var objects []world.Object
	for name, m := range modelsByName {
		if o := plans.Object(1, name, 6, 6); m.move != nil {
			if o.Kind.Is(world.Leads) {
				o.To = "roof"
			}
			objects = append(objects, o)
		}
	}
	for _, p := range programmes {
		screen := plans.Object(1, "screen", 6, 6)
		screen.Text = "#clock " + p.tag
		objects = append(objects, screen)
	}
	for _, o := range objects {
		draw, now := moving(o), motion{seconds: 3, beat: 5.5, playing: true}
		if len(draw(now).Beams) == 0 {
			t.Errorf("the %s %q draws nothing", o.Kind, o.Text)
		}
		if count := testing.AllocsPerRun(5, func() { draw(now) }); count != 0 {
			t.Errorf("the %s %q allocates %v times a frame", o.Kind, o.Text, count)
		}
	}
}

func TestADanceFloorChangesOnlyOnTheBeat(t *testing.T) {
	draw := moving(plans.Object(1, "dancefloor", 6, 6))
	at := func(beat float32) []BeamVertex {
		return slices.Clone(draw(motion{seconds: beat / 2, beat: beat, playing: true}).Beams)
	}
	changes := 0
	for i := range 80 {
		beat := float32(i)
		if !slices.Equal(at(beat), at(beat+0.9)) {
			t.Fatalf("it changes within beat %d", i)
		}
		if !slices.Equal(at(beat), at(beat+1)) {
			changes++
		}
	}
	if changes < 40 {
		t.Errorf("it changed on only %d beats of 80", changes)
	}
}

func TestTapsJoinACounter(t *testing.T) {
	counter, taps := plans.Object(1, "counter", 1, 1), plans.Object(2, "bar", 2, 1)
	room := NewRoom(plans.Furnish(plans.Open(5, 5), counter, taps, plans.Object(3, "table", 3, 1)), 0)
	if !room.stand(counter).joins(1, 0) || !room.stand(taps).joins(-1, 0) || room.stand(taps).joins(1, 0) {
		t.Error("taps should join the counter, and not the table")
	}
}

func TestAGhostIsInOneInkAndCastsNoLight(t *testing.T) {
	room := NewRoom(plans.Open(16, 16), 0)
	for name := range modelsByName {
		for turn := range uint8(4) {
			o, mesh := plans.Object(0, name, 6, 6), &Mesh{}
			o.Rot = turn
			room.DrawGhost(mesh, o, InkFits)
			stray := slices.ContainsFunc(mesh.Beams, func(v BeamVertex) bool { return v.Ink != InkFits })
			if stray || len(mesh.Faces)+len(mesh.Lights)+len(mesh.Shadows) > 0 {
				t.Errorf("the ghost of a %s, turned %d times, is partly real", name, turn)
			}
		}
	}
}
