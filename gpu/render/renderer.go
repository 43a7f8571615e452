package render

import (
	"math"

	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/scene"
)

// Frame is everything that one picture shows.
type Frame struct {
	Room    *scene.Room
	Palette world.Palette
	Overlay *scene.Mesh
	Avatars []scene.Avatar

	Camera     scene.Camera
	PixelRatio float32 // of the display, before quality and the device cap it
	Focus      scene.Vec
	DropWalls  bool // those that would hide the focus
	Seconds    float32
	Moving     bool // whether anything is leaving trails

	Look    *looks.Look
	Quality looks.Quality
}

// Stats counts the work of one frame.
type Stats struct {
	Draws, Passes int
	Uploaded      int // bytes
	Width, Height int
}

// Renderer draws frames on one device. It holds nothing that it cannot make
// again from a Frame, so after a device is lost a new Renderer carries on.
type Renderer struct {
	device Device
	caps   Caps
	store  store

	room     *scene.Room
	geometry geometry
	lighting lighting
	trails   trails

	frame                         uniform[frameUniform]
	mainView, mirrorView, sunView uniform[viewUniform]
	post                          uniform[postUniform]

	// These describe the frame being drawn.
	plan          Plan
	look          looks.Look
	palette       world.Palette
	inks          looks.Inks
	lens          scene.Lens
	width, height int
	ratio         float32
}

// New returns a renderer. It makes nothing on the device until it draws.
func New(device Device) *Renderer {
	return &Renderer{device: device, caps: device.Caps(), store: newStore(device)}
}

// Touch says that something in an area has changed, and whether that may cast shadows.
func (r *Renderer) Touch(area world.Area, opaque bool) {
	if r.lighting.volume != nil {
		r.lighting.volume.Touch(area, opaque)
	}
}

// Settling reports whether further frames would differ even if nothing moved.
func (r *Renderer) Settling() bool {
	return r.Bouncing() || r.plan.Trails && r.trails.fading()
}

// Bouncing reports whether bounced light is still easing in.
func (r *Renderer) Bouncing() bool { return r.plan.Bounce && r.lighting.sweepsLeft > 0 }

// Stats returns the counts of the last frame.
func (r *Renderer) Stats() Stats { return r.store.stats }

// Plan returns the plan of the last frame.
func (r *Renderer) Plan() Plan { return r.plan }

// Draw records and submits one frame.
func (r *Renderer) Draw(f *Frame) {
	r.fit(f)
	r.store.stats = Stats{Width: r.width, Height: r.height}
	r.replan(PlanFor(f.Look, f.Quality, r.caps))
	if *f.Look != r.look || f.Palette != r.palette {
		r.look, r.palette, r.inks = *f.Look, f.Palette, f.Look.Inks(f.Palette)
	}
	r.lens = f.Camera.Lens()
	f.Room.Refresh(f.Camera)
	if f.Room != r.room {
		r.room = f.Room
		r.geometry.forgetRoom(&r.store, len(f.Room.Chunks))
		r.enterFloor()
	} else if !r.lighting.volume.Fits() {
		r.enterFloor()
	}
	r.geometry.update(&r.store, f)
	r.relight(f)
	sun := r.sunLens(f)
	r.setFrameUniform(f, &sun)
	r.setViewUniforms(f, &sun)
	r.setPostUniform(f)

	if r.plan.Bounce {
		r.recordBounce(f)
	}
	r.recordWorld(f, &sun)
	r.recordPost()
	r.device.Submit()
}

// mostPixels bounds the memory of the multisampled targets.
const mostPixels = 12 << 20

// fit chooses the size in pixels. A photo is drawn larger than the display.
func (r *Renderer) fit(f *Frame) {
	c := &f.Camera
	ratio := f.PixelRatio
	if f.Quality == looks.Photo {
		ratio *= 2
	}
	r.ratio = min(ratio, f.Quality.Budget().PixelRatio,
		float32(r.caps.MaxTexture)/max(c.Width, c.Height),
		float32(math.Sqrt(mostPixels/float64(c.Width*c.Height))))
	width, height := max(int(c.Width*r.ratio+0.5), 1), max(int(c.Height*r.ratio+0.5), 1)
	if width != r.width || height != r.height {
		r.width, r.height = width, height
		r.device.Resize(width, height)
	}
}

// replan frees the targets of the passes that have left the plan. Bounced
// light is kept, since it is small and takes several frames to work out.
func (r *Renderer) replan(p Plan) {
	if p == r.plan {
		return
	}
	r.plan = p
	unless := func(needed bool, targets ...target) {
		if !needed {
			r.store.drop(targets...)
		}
	}
	unless(p.Samples > 1, targetSamples)
	unless(p.Sun, targetSun)
	unless(p.Mirror, targetMirror, targetMirrorDepth)
	unless(p.Haze, targetHaze)
	unless(p.Tilt, targetBlurred)
	unless(p.Prepass, targetPrepass)
	unless(p.Streak, targetStreakFirst, targetStreak)
	unless(p.Trails, targetTrail, targetTrail+1)
}

func half(pixels int) int { return max((pixels+1)/2, 1) }

// picture returns a target in the HDR format.
func (r *Renderer) picture(t target, width, height int) Handle {
	return r.store.texture(t, TextureSpec{Width: width, Height: height, Format: r.caps.HDR, Samples: 1})
}

func (r *Renderer) depth(t target, width, height, samples int) Handle {
	return r.store.texture(t, TextureSpec{Width: width, Height: height, Format: Depth, Samples: samples})
}

// black stands in for the output of a pass that is not in the plan.
func (r *Renderer) black() Handle { return r.picture(targetBlack, 1, 1) }
