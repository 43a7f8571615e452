package render

import (
	"math"

	"maschinenraum/gpu/scene"
)

const bloomLevels = 5

// inputs is what the shaders of post.wgsl read. Those left out are black.
type inputs struct {
	source, bloom, streak, haze, trail, blurred Handle
}

// filter records a pass that covers its target with one shader.
func (r *Renderer) filter(pass PassSpec, spec *PipelineSpec, in inputs) Handle {
	resources := [mostSlots]Handle{r.post.buffer, 0, in.source, in.bloom, in.streak, in.haze, in.trail, in.blurred}
	for i := 2; i < len(resources); i++ {
		if resources[i] == 0 {
			resources[i] = r.black()
		}
	}
	format := r.caps.HDR
	if pass.ToScreen {
		format = Screen
	}
	r.store.begin(pass, format, 1)
	r.store.bind(postModule, resources)
	r.drawScreen(spec)
	r.device.End()
	return pass.Colour
}

func (r *Renderer) recordPost() {
	sharp := inputs{source: r.picture(targetScene, r.width, r.height)}
	all := sharp
	halfWidth, halfHeight := half(r.width), half(r.height)
	if r.plan.Haze {
		all.haze = r.picture(targetHaze, halfWidth, halfHeight)
	}
	if r.plan.Trails {
		before := r.picture(targetTrail+r.trails.turn, halfWidth, halfHeight)
		r.trails.turn = 1 - r.trails.turn
		pass := PassSpec{Name: "trails", Colour: r.picture(targetTrail+r.trails.turn, halfWidth, halfHeight)}
		all.trail = r.filter(pass, trailPipeline, inputs{source: sharp.source, trail: before})
	}
	if r.plan.Bloom {
		all.bloom = r.recordBloom(sharp.source)
	}
	if r.plan.Tilt {
		all.blurred = r.filter(PassSpec{Name: "tilt-shift", Colour: r.picture(targetBlurred, halfWidth, halfHeight)}, tiltPipeline, sharp)
	}
	composite := plainPipeline
	if r.plan.FullComposite {
		composite = fullPipeline
	}
	if r.plan.Prepass {
		glyphWidth, glyphHeight := r.glyphSize()
		width, height := max(2*r.width/glyphWidth, 1), max(2*r.height/glyphHeight, 1)
		small := r.filter(PassSpec{Name: "pre-pass", Colour: r.picture(targetPrepass, width, height)}, prepassPipeline, sharp)
		if r.plan.Streak {
			first := r.filter(PassSpec{Name: "streak", Colour: r.picture(targetStreakFirst, width, height)}, streakFirstPipeline, inputs{source: small})
			all.streak = r.filter(PassSpec{Name: "streak", Colour: r.picture(targetStreak, width, height)}, streakWidePipeline, inputs{source: first})
		}
		if r.plan.Text {
			all.source, composite = small, textPipeline
		}
	}
	r.filter(PassSpec{Name: "composite", ToScreen: true}, composite, all)
}

// glyphSize returns the pixels of one cell of text mode: 6 by 8 dots, each whole pixels.
func (r *Renderer) glyphSize() (width, height int) {
	dot := max(int(r.ratio+0.5), 1)
	return 6 * dot, 8 * dot
}

func (r *Renderer) recordBloom(source Handle) Handle {
	var levels [bloomLevels]Handle
	width, height, shrink := r.width, r.height, bloomFirstPipeline
	for i := range levels {
		width, height = half(width), half(height)
		levels[i] = r.filter(PassSpec{Name: "bloom", Colour: r.picture(targetBloom+target(i), width, height)}, shrink, inputs{source: source})
		source, shrink = levels[i], bloomDownPipeline
	}
	for i := bloomLevels - 2; i >= 0; i-- {
		r.filter(PassSpec{Name: "bloom", Colour: levels[i], Keep: true}, bloomUpPipeline, inputs{source: levels[i+1]})
	}
	return levels[0]
}

// longestTrail is the seconds in which the strongest trail fades to a hundredth.
const longestTrail = 0.9

// trails is the state of the phosphor between frames.
type trails struct {
	turn      target
	lens      scene.Lens
	seconds   float32
	sinceMove float32
}

func (t *trails) fading() bool { return t.sinceMove < longestTrail }

// advance returns how the old picture must move and fade. It moves with the
// camera, so that only things that move in the room leave trails.
func (t *trails) advance(f *Frame, lens *scene.Lens) (shift [2]float32, decay float32) {
	elapsed := f.Seconds - t.seconds
	if elapsed <= 0 {
		elapsed = longestTrail
	}
	t.sinceMove += elapsed
	if f.Moving {
		t.sinceMove = 0
	}
	x, y := t.lens.Project(lens.Centre)
	if t.lens.Scale == lens.Scale && t.lens.ToEye == lens.ToEye && t.fading() {
		shift = [2]float32{x/lens.Width - 0.5, y/lens.Height - 0.5}
		decay = float32(math.Pow(0.01, float64(elapsed/(f.Look.Trails*longestTrail))))
	}
	t.lens, t.seconds = *lens, f.Seconds
	return shift, decay
}
