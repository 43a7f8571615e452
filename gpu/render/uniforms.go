package render

import (
	"math"
	"unsafe"

	"maschinenraum/gpu/light"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/scene"
)

// These structs are the twins of those in the WGSL, field for field.

type frameUniform struct {
	sunMatrix     [16]float32
	right         scene.Vec
	seconds       float32
	up            scene.Vec
	pixelRatio    float32
	toEye         scene.Vec
	lightRange    float32
	centre        scene.Vec
	pixelsPerUnit float32
	focus         scene.Vec
	dropping      float32
	toSun         scene.Vec
	shadowTexel   float32
	sun           light.RGB
	lamps         float32
	ambient       light.RGB
	shine         float32
	floorColour   light.RGB
	grid          float32
	wallColour    light.RGB
	mirror        float32
	sky           light.RGB
	shadows       float32
	horizon       light.RGB
	haze          float32
	roomSize      [2]float32
	volumeBase    float32
	volumeLayers  float32
	cellSize      float32
	hazeSteps     float32
	glow          float32
	halo          float32
	hidden        float32
	vertexSize    float32
	inked         float32
	skylights     float32
	faceTheme     uint32
	edgeTheme     uint32
	vertexTheme   uint32
	storey        float32
	lightInks     [scene.InkCount][4]float32
	faceInks      [scene.InkCount][4]float32
	edgeInks      [scene.InkCount][4]float32
}

type viewUniform struct {
	matrix    [16]float32
	toEye     scene.Vec
	mirrored  float32
	size      [2]float32
	lineWidth float32
	lampWidth float32
}

type postUniform struct {
	size       [2]float32
	glyphSize  [2]float32
	trailShift [2]float32
	trailDecay float32
	lightRange float32
	balance    light.RGB
	pixelRatio float32
	bloom      float32
	streak     float32
	tilt       float32
	flip       float32
	grain      float32
	vignette   float32
	fringe     float32
	scanlines  float32
	contrast   float32
	saturation float32
	fade       float32
	tone       uint32
}

type bounceUniform struct {
	origin      [2]int32
	extent      [2]int32
	size        [3]int32
	blend       float32
	floorColour light.RGB
	strength    float32
}

// uniform is a struct and the buffer that mirrors it. Only changes are uploaded.
type uniform[T comparable] struct {
	value  T
	buffer Handle
}

func (u *uniform[T]) set(s *store, value *T) {
	if u.buffer == 0 {
		u.buffer = s.device.NewBuffer(Uniforms, int(unsafe.Sizeof(u.value)))
	} else if u.value == *value {
		return
	}
	u.value = *value
	s.write(u.buffer, 0, bytesOf(unsafe.Slice(&u.value, 1)))
}

func bytesOf[T any](list []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(one)))
}

func amount(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

func scaled(c looks.Colour, by float32) light.RGB {
	rgb := c.Linear()
	return light.RGB{rgb[0] * by, rgb[1] * by, rgb[2] * by}
}

// lightRange leaves an 8-bit target room for light four times brighter than white.
func (r *Renderer) lightRange() float32 {
	if r.caps.HDR == RGBA16F {
		return 1
	}
	return 0.25
}

func (r *Renderer) setFrameUniform(f *Frame, sun *scene.Lens) {
	l, volume := f.Look, r.lighting.volume
	u := frameUniform{
		sunMatrix: sun.Matrix(), toSun: sun.ToEye,
		right: r.lens.Right, up: r.lens.Up, toEye: r.lens.ToEye, centre: r.lens.Centre,
		seconds: f.Seconds, pixelRatio: r.ratio, lightRange: r.lightRange(), pixelsPerUnit: r.lens.Scale * r.ratio,
		focus: f.Focus, dropping: amount(f.DropWalls),
		shadowTexel: amount(r.plan.Sun) / sun.Scale,
		sun:         scaled(l.Sun, l.SunLevel), ambient: scaled(l.Ambient, l.AmbientLevel), lamps: l.Lamps, shine: l.Shine,
		floorColour: l.Floor.Linear(), wallColour: l.Wall.Linear(), sky: l.Sky.Linear(), horizon: l.Horizon.Linear(),
		grid: l.Grid, mirror: l.Mirror * amount(r.plan.Mirror), shadows: l.Shadows, haze: l.Haze,
		roomSize:   [2]float32{f.Room.Bounds.Max.X, f.Room.Bounds.Max.Y},
		volumeBase: volume.Base, volumeLayers: float32(volume.Layers), cellSize: 1 / float32(volume.CellsPerTile),
		storey:    float32(f.Room.Floor()) * scene.StoreyHeight,
		hazeSteps: float32(f.Quality.Budget().HazeSteps),
		glow:      l.Glow, halo: l.Halo, hidden: l.Hidden, vertexSize: l.VertexSize,
		inked: amount(l.Inked()), skylights: amount(l.Base == looks.Atmosphere),
		faceTheme: uint32(l.FaceTheme), edgeTheme: uint32(l.EdgeTheme), vertexTheme: uint32(l.VertexTheme),
	}
	for i := range scene.InkCount {
		copy(u.lightInks[i][:], r.inks.Light[i][:])
		copy(u.faceInks[i][:], r.inks.Surface[i][:])
		copy(u.edgeInks[i][:], r.inks.Edge[i][:])
	}
	r.frame.set(&r.store, &u)
}

func (r *Renderer) setViewUniforms(f *Frame, sun *scene.Lens) {
	// Lines grow more slowly than the zoom, so they stay thin close up and visible from afar.
	width := 1.15 * r.ratio * float32(math.Pow(float64(f.Camera.Zoom), 0.6))
	main := viewUniform{
		matrix: r.lens.Matrix(), toEye: r.lens.ToEye,
		size:      [2]float32{float32(r.width), float32(r.height)},
		lineWidth: width * f.Look.Weight, lampWidth: width,
	}
	r.mainView.set(&r.store, &main)
	if r.plan.Mirror {
		mirror := main
		mirror.mirrored = 1
		mirror.toEye.Z = -mirror.toEye.Z
		mirrorWidth, mirrorHeight := r.mirrorSize(f)
		mirror.size = [2]float32{float32(mirrorWidth), float32(mirrorHeight)}
		thinner := 1.4 * mirror.size[0] / main.size[0]
		mirror.lineWidth, mirror.lampWidth = main.lineWidth*thinner, main.lampWidth*thinner
		r.mirrorView.set(&r.store, &mirror)
	}
	if r.plan.Sun {
		r.sunView.set(&r.store, &viewUniform{matrix: sun.Matrix()})
	}
}

func (r *Renderer) setPostUniform(f *Frame) {
	l := f.Look
	exposure := float32(math.Exp2(float64(l.Exposure)))
	glyphWidth, glyphHeight := r.glyphSize()
	u := postUniform{
		size:       [2]float32{float32(r.width), float32(r.height)},
		glyphSize:  [2]float32{float32(glyphWidth), float32(glyphHeight)},
		lightRange: r.lightRange(), pixelRatio: r.ratio, flip: amount(r.caps.FlipScreen),
		balance: light.RGB{exposure * (1 + 0.3*l.Warmth), exposure, exposure * (1 - 0.4*l.Warmth)},
		bloom:   l.Bloom, streak: l.Streak, tilt: l.Tilt,
		grain: l.Grain, vignette: l.Vignette, fringe: l.Fringe, scanlines: l.Scanlines,
		contrast: l.Contrast, saturation: l.Saturation, fade: l.Fade, tone: uint32(l.Tone),
	}
	if r.plan.Trails {
		u.trailShift, u.trailDecay = r.trails.advance(f, &r.lens)
	}
	r.post.set(&r.store, &u)
}
