package studio

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/render"
	"maschinenraum/gpu/scene"
	"maschinenraum/gpu/webgpu"
	"maschinenraum/internal/plans"
	"maschinenraum/internal/roomfile"
	"maschinenraum/rooms"
)

var update = flag.Bool("update", false, "rewrite the golden images")

// set is a staged room, and a renderer on the native device.
type set struct {
	*render.Frame
	t        testing.TB
	device   *webgpu.Device
	renderer *render.Renderer
}

func newSet(t testing.TB, room *world.Blueprint, people, width, height int, options string) *set {
	t.Helper()
	device, err := webgpu.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(device.Close)
	s := &set{Stage(room, 0, people, width, height), t, device, render.New(device)}
	if err := s.Look.Apply(options); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *set) shoot() *image.RGBA {
	s.t.Helper()
	picture, err := Shoot(s.device, s.renderer, s.Frame)
	if err != nil {
		s.t.Fatal(err)
	}
	return picture
}

// colourAt returns the mean of the pixels round a point of the room.
func (s *set) colourAt(picture *image.RGBA, point scene.Vec) (rgb [3]float64) {
	lens := s.Camera.Lens()
	x, y := lens.Project(point)
	for i := range 9 {
		pixel := picture.RGBAAt(int(x)+i%3-1, int(y)+i/3-1)
		rgb = [3]float64{rgb[0] + float64(pixel.R)/9, rgb[1] + float64(pixel.G)/9, rgb[2] + float64(pixel.B)/9}
	}
	return rgb
}

func blueprint(layout *world.Layout) *world.Blueprint {
	return &world.Blueprint{Layout: layout, Palette: world.DefaultPalette, Spawns: []world.Tile{{X: 1, Y: 1}}}
}

func lobby(t testing.TB) *world.Blueprint { return shipped(t, "lobby.toml") }

func shipped(t testing.TB, file string) *world.Blueprint {
	room, err := roomfile.Read(rooms.Files, file, file)
	if err != nil {
		t.Fatal(err)
	}
	return room
}

// difference is the mean distance between two pictures, in levels of 255.
func difference(a, b image.Image) (mean float64) {
	size := a.Bounds().Size()
	for i := range size.X * size.Y {
		r, g, bl, _ := a.At(i%size.X, i/size.X).RGBA()
		r2, g2, bl2, _ := b.At(i%size.X, i/size.X).RGBA()
		mean += math.Abs(float64(r)-float64(r2)) + math.Abs(float64(g)-float64(g2)) + math.Abs(float64(bl)-float64(bl2))
	}
	return mean / 3 / 257 / float64(size.X*size.Y)
}

func TestTheSixLooksMatchTheirGoldenImages(t *testing.T) {
	s := newSet(t, lobby(t), 6, 240, 150, "")
	s.Camera.Centre, s.Camera.Zoom = scene.Vec{X: 14, Y: 14, Z: 1}, 0.6
	for base := range looks.BaseCount {
		*s.Look, _ = looks.Named(base.Label())
		s.matchGolden(t, base.String())
	}
}

func TestAnUpperFloorOfTheTowerMatchesItsGoldenImage(t *testing.T) {
	tower := shipped(t, "tower.toml")
	s := newSet(t, tower, 0, 300, 220, "")
	s.Frame = Stage(tower, 2, 4, 300, 220)
	s.Camera.Centre, s.Camera.Zoom = scene.Vec{X: 8, Y: 8, Z: 2 * scene.StoreyHeight}, 0.34
	s.matchGolden(t, "tower")
}

func (s *set) matchGolden(t *testing.T, stem string) {
	s.Look.Grain = 0 // noise would only make the files larger
	got, name := s.shoot(), filepath.Join("testdata", stem+".png")
	if *update {
		writePNG(t, name, got)
	}
	// Drivers differ by a few tenths of a level.
	if d := difference(got, readPNG(t, name)); d > 1 {
		t.Errorf("%s differs by %.2f; if that is meant, run make pictures", stem, d)
	}
}

func readPNG(t *testing.T, name string) image.Image {
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func writePNG(t *testing.T, name string, picture image.Image) {
	file, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	if (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, picture) != nil || file.Close() != nil {
		t.Fatal("cannot write", name)
	}
}

// bare leaves only the light on the faces.
const bare = "bloom=0 mirror=0 grid=0 grain=0 vignette=0 ambientlevel=0 glow=0"

func TestALampLightsItsSideOfAWallUntilTheDoorOpens(t *testing.T) {
	door := plans.Object(1, "door", 3, 3)
	layout := plans.Furnish(plans.Layout("...#....", "...#....", "...#....", "...#....", "...#....", "...#....", "...#...."),
		door, plans.Object(2, "lamp", 1, 3))
	s := newSet(t, blueprint(layout), 0, 400, 300, bare+" lamps=3")
	s.Camera.Pitch = 1.2
	lampSide, beyondDoor, beyondWall := scene.Vec{X: 1.5, Y: 5}, scene.Vec{X: 4.8, Y: 3.5}, scene.Vec{X: 3.8, Y: 5.5}

	shut := s.shoot()
	if lit := s.colourAt(shut, lampSide)[0]; lit < 60 {
		t.Errorf("the lamp's side has %.0f", lit)
	}
	for _, point := range []scene.Vec{beyondDoor, beyondWall, {X: 3.58, Y: 5.5, Z: 1}} {
		if leak := s.colourAt(shut, point)[0]; leak > 3 {
			t.Errorf("%v, on the far side, has %.0f", point, leak)
		}
	}

	layout.SetOpen(door.ID, true)
	s.renderer.Touch(s.Room.Layout().AreaOf(door), true)
	open := s.shoot()
	if spill, aside := s.colourAt(open, beyondDoor)[0], s.colourAt(open, beyondWall)[0]; spill < 20 || aside > spill/3 {
		t.Errorf("with the door open, %.0f comes through and %.0f lies beside it", spill, aside)
	}
}

func redWallAndWhiteLamp() *world.Blueprint {
	layout := plans.Open(7, 7)
	for y := range 7 {
		wall := plans.Object(world.ID(y+1), "wall", 0, y)
		wall.Colour, _ = world.ColourNamed("red")
		plans.Furnish(layout, wall)
	}
	lamp := plans.Object(9, "lamp", 2, 2)
	lamp.Colour, _ = world.ColourNamed("white")
	return blueprint(plans.Furnish(layout, lamp))
}

func TestGITintsAFloorBesideAColouredWall(t *testing.T) {
	s := newSet(t, redWallAndWhiteLamp(), 0, 400, 300, bare+" tint=1 albedo=1 floor=#808080")
	redness := func(point scene.Vec) float64 {
		rgb := s.colourAt(s.shoot(), point)
		return rgb[0] - rgb[1]
	}
	beside, away := scene.Vec{X: 1.3, Y: 3.8}, scene.Vec{X: 5, Y: 3.8}
	withGI := [2]float64{redness(beside), redness(away)}
	s.Look.Bounce = 0
	if near, far := withGI[0]-redness(beside), withGI[1]-redness(away); near < 8 || far > near/2 {
		t.Errorf("GI adds %.1f of red beside the wall, and %.1f away from it", near, far)
	}
}

func TestGISettlesWithoutFlickerAndThenCostsNothing(t *testing.T) {
	s := newSet(t, redWallAndWhiteLamp(), 0, 200, 150, bare+" tint=1 albedo=1 floor=#808080")
	var last float64
	frames := 0
	for ; frames == 0 || s.renderer.Settling(); frames++ {
		s.renderer.Draw(s.Frame)
		red := s.colourAt(s.device.Screenshot(), scene.Vec{X: 1.3, Y: 3.8})[0]
		if red < last-0.5 || frames > 20 {
			t.Fatalf("frame %d has %.1f after %.1f", frames, red, last)
		}
		last = red
	}
	settling := s.renderer.Stats().Passes
	if s.shoot(); s.renderer.Stats().Passes != settling-1 || frames < 2 {
		t.Errorf("%d passes while settling for %d frames, and %d after", settling, frames, s.renderer.Stats().Passes)
	}
}

func TestTrailsFollowWhatMovesAndThenFade(t *testing.T) {
	s := newSet(t, blueprint(plans.Open(6, 6)), 0, 200, 150, "bloom=0 trails=1 bounce=0")
	spot := scene.Vec{X: 3, Y: 3}
	step := func(seconds float32) float64 {
		s.Seconds += seconds
		s.renderer.Draw(s.Frame)
		return s.colourAt(s.device.Screenshot(), spot)[1]
	}
	dark := step(0)
	scene.DrawRing(s.Overlay, spot, 0.05, 5, scene.InkPointer)
	s.Moving = true
	step(0.02)
	s.Overlay.Reset()
	s.Moving = false
	if glowing, faded := step(0.02), step(2); glowing < dark+30 || math.Abs(faded-dark) > 1 || s.renderer.Settling() {
		t.Errorf("%.0f before, %.0f just after and %.0f later", dark, glowing, faded)
	}
}

func TestANewRendererCarriesOnFromTheSameRoom(t *testing.T) {
	s := newSet(t, lobby(t), 3, 160, 100, "")
	before := s.shoot()
	s.renderer = render.New(s.device)
	if d := difference(before, s.shoot()); d > 0.01 {
		t.Errorf("the picture differs by %.2f", d)
	}
}

// BenchmarkLights draws one room with 1 and with 256 of its lights on, and
// reports the ratio. The geometry is the same in both.
func BenchmarkLights(b *testing.B) {
	layout := plans.Open(32, 32)
	for i := range 256 {
		plans.Furnish(layout, plans.Object(world.ID(i+1), "lamp", i%16*2, i/16*2))
	}
	counts := [2]int{1, 256}
	var sets [2]*set
	for i, count := range counts {
		sets[i] = newSet(b, blueprint(layout), 0, 1920, 1080, "")
		for c := range sets[i].Room.Chunks {
			chunk := &sets[i].Room.Chunks[c]
			chunk.Lights = chunk.Lights[:min(count, len(chunk.Lights))]
			count -= len(chunk.Lights)
		}
		sets[i].shoot()
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, s := range sets {
			start := time.Now()
			s.renderer.Draw(s.Frame)
			s.device.Wait()
			spent[i] += time.Since(start)
		}
	}
	for i, count := range counts {
		b.ReportMetric(spent[i].Seconds()*1000/float64(b.N), fmt.Sprintf("ms/frame-with-%d", count))
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}
