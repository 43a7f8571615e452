package render

import (
	"math"

	"maschinenraum/gpu/scene"
)

// The sun stands high, to the camera's left, so that shadows fall to the right.
const (
	sunYaw   = 1.7
	sunPitch = 0.9
)

// sunLens returns the view of the shadow map: the whole room if that is small,
// and otherwise what the camera sees, moved in whole texels so as not to shimmer.
func (r *Renderer) sunLens(f *Frame) scene.Lens {
	size := float32(min(f.Quality.Budget().ShadowMap, r.caps.MaxTexture))
	camera := scene.Camera{Zoom: 1, Yaw: f.Camera.Yaw + sunYaw, Pitch: sunPitch, Width: size, Height: size}
	whole := f.Room.Bounds
	whole.Max.Z += 2
	lens := camera.Fitting(whole).Lens()

	const steps = 8 // the reach changes only this often as the zoom doubles
	seen := math.Hypot(float64(r.lens.Width), float64(r.lens.Height/r.lens.ToEye.Z))/float64(r.lens.Scale) + 6
	scale := size / float32(math.Exp2(math.Ceil(math.Log2(seen)*steps)/steps))
	if scale > lens.Scale {
		snap := func(axis scene.Vec) scene.Vec {
			return axis.Scale(float32(math.Round(float64(r.lens.Centre.Dot(axis)*scale))) / scale)
		}
		lens.Scale = scale
		lens.Centre = snap(lens.Right).Add(snap(lens.Up)).Add(snap(lens.ToEye))
	}
	return lens
}

// bindWorld sets what the shaders of world.wgsl read. They all take the same slots.
func (r *Renderer) bindWorld(view, picture, sunDepth Handle) {
	r.store.bind(fillModule, [mostSlots]Handle{r.frame.buffer, view, r.lighting.shaded, 0, picture, sunDepth})
}

func (r *Renderer) recordWorld(f *Frame, sun *scene.Lens) {
	s := &r.store
	black, noDepth := r.black(), r.depth(targetNoDepth, 1, 1, 1)
	strokes := &beamStrokes
	if f.Look.Inked() {
		strokes = &inkStrokes
	}

	sunDepth := noDepth
	if r.plan.Sun {
		sunDepth = r.depth(targetSun, int(sun.Width), int(sun.Height), 1)
		s.begin(PassSpec{Name: "sun", Depth: sunDepth}, NoFormat, 1)
		r.bindWorld(r.sunView.buffer, black, noDepth)
		r.drawFills(sunPipelines, sun)
		r.device.End()
	}

	mirror := black
	if r.plan.Mirror {
		width, height := r.mirrorSize(f)
		mirror = r.picture(targetMirror, width, height)
		depth := r.depth(targetMirrorDepth, width, height, 1)
		s.begin(PassSpec{Name: "mirror", Colour: mirror, Depth: depth}, r.caps.HDR, 1)
		r.bindWorld(r.mirrorView.buffer, black, noDepth)
		r.drawFills(mirrorPipelines, &r.lens)
		r.drawLines(strokes)
		r.device.End()
	}

	r.beginScene()
	r.bindWorld(r.mainView.buffer, mirror, sunDepth)
	r.drawFills(fillPipelines[f.Look.Base], &r.lens)
	r.drawScreen(backdropPipeline)
	if r.plan.Shadows {
		r.drawFixed(shadowPipeline, partShadows, &r.lens, 1)
	}
	r.drawFixed(glassPipeline, partGlass, &r.lens, 1)
	if r.plan.Hidden {
		r.drawFixed(strokes.hidden, partBeams, &r.lens, 1)
	}
	r.drawLines(strokes)
	if r.plan.Vertices {
		const lineEnds = 2
		r.drawFixed(strokes.vertices, partBeams, &r.lens, lineEnds)
	}
	r.device.End()

	if r.plan.Haze {
		s.begin(PassSpec{Name: "haze", Colour: r.picture(targetHaze, half(r.width), half(r.height))}, r.caps.HDR, 1)
		r.bindWorld(r.mainView.buffer, r.picture(targetScene, r.width, r.height), sunDepth)
		r.drawScreen(hazePipeline)
		r.device.End()
	}
}

func (r *Renderer) mirrorSize(f *Frame) (width, height int) {
	step := f.Quality.Budget().MirrorStep
	return (r.width + step - 1) / step, (r.height + step - 1) / step
}

func (r *Renderer) beginScene() {
	samples := r.plan.Samples
	pass := PassSpec{
		Name:   "scene",
		Colour: r.picture(targetScene, r.width, r.height),
		Depth:  r.depth(targetDepth, r.width, r.height, samples),
	}
	if samples > 1 {
		pass.Resolve = pass.Colour
		pass.Colour = r.store.texture(targetSamples, TextureSpec{Width: r.width, Height: r.height, Format: r.caps.HDR, Samples: samples})
	}
	r.store.begin(pass, r.caps.HDR, samples)
}

func (r *Renderer) drawFills(fills pair, lens *scene.Lens) {
	r.device.SetIndices(r.geometry.indices.handle)
	r.drawAvatars(fills.rigged, partFaces)
	r.drawFixed(fills.fixed, partFaces, lens, 1)
}

func (r *Renderer) drawLines(s *strokes) {
	r.drawFixed(s.lines.fixed, partBeams, &r.lens, 1)
	r.drawAvatars(s.lines.rigged, partBeams)
}

func (r *Renderer) drawScreen(spec *PipelineSpec) {
	r.store.use(spec)
	r.device.Draw(3)
	r.store.stats.Draws++
}
