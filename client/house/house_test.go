package house

import (
	"slices"
	"testing"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/render"
	"maschinenraum/internal/loopback"
	"maschinenraum/internal/roomfile"
	"maschinenraum/rooms"
)

// blindDevice takes every call, and remembers what it was asked to make.
type blindDevice struct {
	render.Device
	made      render.Handle
	fragments []string
	largest   int
}

func (d *blindDevice) next() render.Handle { d.made++; return d.made }

func (*blindDevice) Caps() render.Caps {
	return render.Caps{Compute: true, HDR: render.RGBA16F, Samples: 4, MaxTexture: 2048, MaxTexture3D: 256}
}

func (d *blindDevice) NewTexture(spec render.TextureSpec) render.Handle {
	d.largest = max(d.largest, spec.Width, spec.Height)
	return d.next()
}

func (d *blindDevice) NewPipeline(spec *render.PipelineSpec) render.Handle {
	d.fragments = append(d.fragments, spec.Fragment)
	return d.next()
}

func (d *blindDevice) NewBuffer(render.BufferUse, int) render.Handle         { return d.next() }
func (d *blindDevice) NewGroup([]render.Slot, []render.Handle) render.Handle { return d.next() }
func (d *blindDevice) NewPass(render.PassSpec) render.Handle                 { return d.next() }
func (*blindDevice) Release(render.Handle)                                   {}
func (*blindDevice) WriteBuffer(render.Handle, int, []byte)                  {}
func (*blindDevice) WriteTexture(render.Handle, render.Region, []byte)       {}
func (*blindDevice) Resize(int, int)                                         {}
func (*blindDevice) Begin(render.Handle)                                     {}
func (*blindDevice) SetPipeline(render.Handle)                               {}
func (*blindDevice) SetGroup(render.Handle)                                  {}
func (*blindDevice) SetVertices(int, render.Handle)                          {}
func (*blindDevice) SetIndices(render.Handle)                                {}
func (*blindDevice) Draw(int)                                                {}
func (*blindDevice) DrawIndexed(int, int, int)                               {}
func (*blindDevice) Dispatch(int, int, int)                                  {}
func (*blindDevice) End()                                                    {}
func (*blindDevice) Submit()                                                 {}

// window is a page on a loopback network, with a display that never misses a frame.
type window struct {
	*House
	net       *loopback.Network
	send      func([]byte)
	device    blindDevice
	gpuMillis float64
	told      []string
}

func (w *window) Send(frame []byte)          { w.send(frame) }
func (w *window) Tell(kind string, _ Fields) { w.told = append(w.told, kind) }
func (*window) Drew()                        {}
func (*window) PlaceTags([]float32)          {}
func (w *window) Millis() float64            { return w.net.Millis() }

func lobby(t testing.TB) *loopback.Network {
	room, err := roomfile.Read(rooms.Files, "lobby.toml", "lobby.toml")
	if err != nil {
		t.Fatal(err)
	}
	return loopback.New(t, room.Layout, room.Spawns[0])
}

func open(t testing.TB, net *loopback.Network, nick string) *window {
	w := &window{net: net, gpuMillis: 5}
	w.House = New(w)
	w.send = net.Connect(nick, func(frame []byte) {
		if err := w.Receive(frame); err != nil {
			t.Fatal(err)
		}
	})
	w.Resize(1280, 720, 1)
	w.SetDevice(&w.device)
	w.Opened("room", nick, "")
	w.run(1500)
	return w
}

// run offers a frame at 60 Hz for some milliseconds, and returns how many were drawn.
func (w *window) run(millis float64) int {
	before := w.pace.frames
	for end := w.Millis() + millis; w.Millis() < end; {
		drawn := w.pace.frames
		w.Frame()
		if w.pace.frames == drawn {
			w.net.Run(1000.0 / 60)
			continue
		}
		w.net.Run(max(w.gpuMillis, 1000.0/60))
		w.Finished(w.gpuMillis)
	}
	return w.pace.frames - before
}

func (w *window) click(x, y int) {
	at := w.Pixel(world.Tile{X: x, Y: y}, 0)
	w.Click(at["x"].(float32), at["y"].(float32), false)
}

func TestOwnAvatarMovesInTheFrameAfterAClickAt150Milliseconds(t *testing.T) {
	net := lobby(t)
	net.Latency = 150
	w := open(t, net, "Ada")
	before := w.crowd.me.Foot
	w.click(12, 17)
	net.Run(4)
	if w.Frame(); w.crowd.me.Foot.X >= before.X {
		t.Errorf("still at %v", w.crowd.me.Foot)
	}
}

func TestAStillRoomDrawsAtMostTenFramesASecond(t *testing.T) {
	w := open(t, lobby(t), "Ada")
	w.click(12, 17)
	if walking := w.run(500); walking < 29 {
		t.Errorf("%d frames in half a second of walking", walking)
	}
	w.run(3000)
	if still := w.run(10000); still == 0 || still > 100 {
		t.Errorf("%d frames in ten still seconds", still)
	}
	w.SetCalm(true)
	w.run(500)
	if calm := w.run(10000); calm != 0 {
		t.Errorf("%d frames with reduced motion", calm)
	}
}

func TestAutoQualityStepsDownOnASlowGPUAndAChosenOneStays(t *testing.T) {
	for name, want := range map[string]looks.Quality{"auto": looks.Low, "high": looks.High} {
		w := open(t, lobby(t), "Ada")
		if err := w.SetQuality(name); err != nil {
			t.Fatal(err)
		}
		w.gpuMillis = 60
		w.Emote("dance")
		if w.run(5000); w.display.frame.Quality != want {
			t.Errorf("%s ended at %s", name, w.display.frame.Quality)
		}
	}
}

func TestFinishesThatAreOnlyReportedLateCostNeitherFramesNorQuality(t *testing.T) {
	w := open(t, lobby(t), "Ada")
	w.Emote("dance")
	w.run(100)
	before := w.pace.frames
	for frame := range 600 {
		w.Frame()
		w.net.Run(1000.0 / 60)
		for frame%7 == 6 && w.pace.inFlight > 0 {
			w.Finished(104)
		}
	}
	if drawn := w.pace.frames - before; drawn != 600 || w.display.frame.Quality != looks.High {
		t.Errorf("%d frames at %s", drawn, w.display.frame.Quality)
	}
}

func TestPhotoModeDrawsLightlyWhileMovingAndRefinesOnceStill(t *testing.T) {
	w := open(t, lobby(t), "Ada")
	if err := w.SetQuality("medium"); err != nil {
		t.Fatal(err)
	}
	w.Resize(1280, 720, 2)
	w.SetPhoto(true)
	w.Drag(300, 20, false)
	if w.run(50); w.display.frame.Quality != looks.Low {
		t.Errorf("moving at %s", w.display.frame.Quality)
	}
	if w.run(1000); w.display.frame.Quality != looks.Photo || w.run(1000) != 0 {
		t.Errorf("still at %s, or not at rest", w.display.frame.Quality)
	}
	if w.device.largest != w.device.Caps().MaxTexture {
		t.Errorf("the largest target is %d pixels wide", w.device.largest)
	}
	w.Shoot()
	if w.run(100); !slices.Contains(w.told, "shutter") {
		t.Error("no photo was taken")
	}
}

func TestInkVertexAndHiddenLinePipelinesWaitUntilFirstUse(t *testing.T) {
	w := open(t, lobby(t), "Ada")
	for _, c := range []struct{ look, fragment string }{{"Comic", "fs_ink"}, {"Asteroid field", "fs_vertex"}, {"Classic vector", "fs_hidden"}} {
		early := slices.Contains(w.device.fragments, c.fragment)
		if err := w.SetLook(c.look, ""); err != nil {
			t.Fatal(err)
		}
		if w.run(50); early || !slices.Contains(w.device.fragments, c.fragment) {
			t.Errorf("%s was made early (%v), or not for %s", c.fragment, early, c.look)
		}
	}
}

// party returns a window on fifty people, one of them on a long walk with the pointer on a seat.
func party(t testing.TB) *window {
	net := lobby(t)
	w := open(t, net, "Ada")
	for i := range 49 {
		net.Connect(string(rune('一'+i)), func([]byte) {})(nil)
	}
	w.run(100)
	w.click(14, 7)
	w.Point(640, 600)
	w.Emote("dance")
	w.run(100)
	return w
}

func TestAFrameAllocatesNothing(t *testing.T) {
	w := party(t)
	w.Unpoint() // a new hint is news for the page, which may allocate
	for _, look := range []string{"Lounge", "Atmosphere", "Classic vector", "Bulletin board"} {
		if err := w.SetLook(look, ""); err != nil {
			t.Fatal(err)
		}
		w.run(200)
		var drawn int
		if allocations := testing.AllocsPerRun(1, func() { drawn = w.run(200) }); allocations != 0 || drawn < 10 {
			t.Errorf("%s: %v allocations in %d frames", look, allocations, drawn)
		}
	}
}

func BenchmarkFrameWithFiftyPeople(b *testing.B) {
	w := party(b)
	b.ReportAllocs()
	for b.Loop() {
		w.run(1)
	}
}

func TestAPhotoIsTakenEvenWhileSomeoneWalks(t *testing.T) {
	net := lobby(t)
	walker, w := open(t, net, "Bo"), open(t, net, "Ada")
	if err := w.SetLook("Classic vector", ""); err != nil {
		t.Fatal(err)
	}
	walker.click(14, 7)
	w.SetPhoto(true)
	w.Shoot()
	if w.run(800); !slices.Contains(w.told, "shutter") {
		t.Error("no photo was taken")
	}
}
