package light

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/scene"
	"maschinenraum/internal/plans"
)

type texel struct{ x, y, z int }

// mirror holds what the GPU would, from the patches.
type mirror struct {
	*Volume
	light  map[texel][4]uint16
	matter map[texel][4]uint8
}

func newMirror(layout *world.Layout) *mirror {
	m := &mirror{NewVolume(scene.NewRoom(layout, 0), 2048), map[texel][4]uint16{}, map[texel][4]uint8{}}
	var white Palette
	for i := range white.Light {
		white.Light[i] = RGB{1, 1, 1}
	}
	m.SetPalette(&white)
	m.update()
	return m
}

// update applies all that is out of date, and returns how many columns that was.
func (m *mirror) update(touched ...world.Object) (columns int) {
	for _, o := range touched {
		m.room.Touch(m.room.Layout().AreaOf(o))
		m.Touch(m.room.Layout().AreaOf(o), o.Kind.Is(world.Opaque))
	}
	m.room.Refresh(scene.NewCamera(100, 100).Fitting(m.room.Bounds))
	for patch := m.Next(); patch != nil; patch = m.Next() {
		r := patch.Rect
		width, depth := r.X1-r.X0, r.Y1-r.Y0
		columns += width * depth
		for i, value := range patch.Light {
			at := texel{r.X0 + i%width, r.Y0 + i/width%depth, i / width / depth}
			m.light[at] = value
			if i < len(patch.Matter) {
				m.matter[at] = patch.Matter[i]
			}
		}
	}
	return columns
}

func TestEachSideOfAThinWallHasItsOwnLight(t *testing.T) {
	m := newMirror(plans.Furnish(plans.Layout("..#..", "..#..", "..#.."), plans.Object(1, "lamp", 1, 1)))
	near, far := m.light[texel{4, 3, 1}], m.light[texel{5, 3, 1}]
	if near[0] == 0 || far[0] != 0 {
		t.Errorf("the wall's near half has %#x, and its far half %#x", near[0], far[0])
	}
	const negative = 0x8000
	if alongX := m.light[texel{4, 3, m.Layers + 1}]; alongX[0]&negative == 0 {
		t.Error("the light does not come from the lamp's side")
	}
}

func TestAnEditRelightsOnlyWhatItTouches(t *testing.T) {
	layout := plans.Furnish(plans.Open(64, 64), plans.Object(1, "lamp", 10, 10), plans.Object(2, "lamp", 50, 50))
	m := newMirror(layout)
	for _, c := range []struct {
		object world.Object
		most   int
	}{
		{plans.Object(3, "chair", 11, 10), 6 * 6},
		{plans.Object(4, "wall", 30, 30), 6 * 6},
		{plans.Object(5, "wall", 12, 10), 24 * 24},
		{plans.Object(6, "lamp", 30, 10), 24 * 24},
	} {
		plans.Furnish(layout, c.object)
		if columns := m.update(c.object); columns == 0 || columns > c.most {
			t.Errorf("a %s relit %d columns", c.object.Kind, columns)
		}
	}
}

func TestRelightingInPatchesEqualsLightingAfresh(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		layout := plans.Workshop()
		m := newMirror(layout)
		for i := range 6 {
			for _, edit := range plans.Edit(t, layout, i) {
				layout.SetOpen(edit.Object.ID, i%2 == 0)
				for _, area := range layout.Touched(edit) {
					m.room.Touch(area)
					m.Touch(area, edit.Op != world.Paint && edit.Object.Kind.Is(world.Opaque))
				}
			}
			if m.update(); !m.Fits() {
				m = newMirror(layout) // as the renderer does when the floor has outgrown it
			}
		}
		if fresh := newMirror(layout); fresh.bounds != m.bounds {
			t.Skip("the floor has shrunk, and the volume is left as it was")
		} else if !maps.Equal(m.light, fresh.light) || !maps.Equal(m.matter, fresh.matter) {
			t.Fatal("some light is stale")
		}
	})
}

func TestAVolumeFitsTheDevice(t *testing.T) {
	if v := NewVolume(scene.NewRoom(plans.Open(100, 10), 0), 128); v.Width != 100 {
		t.Errorf("it is %d cells wide", v.Width)
	}
}

func TestHalfFloats(t *testing.T) {
	for x, want := range map[float32]uint16{0: 0, 1: 0x3c00, -2: 0xc000, 0.333333: 0x3555, 1e-9: 0, 1e9: 0x7bff} {
		if got := half(x); got != want {
			t.Errorf("%v gave %#x, want %#x", x, got, want)
		}
	}
}

func BenchmarkRelightForAWall(b *testing.B) {
	layout := plans.Open(64, 64)
	for i := range 256 {
		plans.Furnish(layout, plans.Object(world.ID(i+1), "lamp", i%16*4, i/16*4))
	}
	m := newMirror(layout)
	for b.Loop() {
		m.Touch(world.Spanning(world.Tile{X: 30, Y: 30}, world.Tile{X: 30, Y: 30}), true)
		m.Next()
	}
}
