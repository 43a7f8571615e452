package render

import "maschinenraum/gpu/light"

const (
	// After a change, bounced light eases in over this many sweeps.
	bounceSweeps = 8
	bounceBlend  = 0.45
	bounceReach  = 12 // cells: as far as a ray of bounce.wgsl goes, and its smoothing

	// A sweep over more columns than this is spread over several frames.
	mostBounceColumns = 96 * 96
	workgroupSide     = 8
)

// lighting keeps the light volume on the GPU, and bounces light within it.
type lighting struct {
	volume *light.Volume
	shaded Handle // what shading reads: with bounced light or without

	uniform    uniform[bounceUniform]
	strength   float32
	lit        Handle
	region     light.Rect // that is settling
	row        int        // that the sweep under way has reached
	sweepsLeft int
	// whole is false until one sweep has filled the lit volume everywhere.
	whole bool
}

func (r *Renderer) enterFloor() {
	r.lighting.volume = light.NewVolume(r.room, r.caps.MaxTexture3D)
	r.lighting.sweepsLeft = 0
	r.store.drop(targetLit, targetIndirect, targetIndirect+1)
}

func (r *Renderer) volumeTexture(t target, slabs int, format Format, storage bool) Handle {
	v := r.lighting.volume
	return r.store.texture(t, TextureSpec{Width: v.Width, Height: v.Depth, Layers: v.Layers * slabs, Format: format, Samples: 1, Storage: storage})
}

func (r *Renderer) direct() Handle { return r.volumeTexture(targetDirect, light.Slabs, RGBA16F, false) }

func (r *Renderer) matter() Handle {
	return r.volumeTexture(targetMatter, light.MatterSlabs, RGBA8, false)
}

// relight uploads whatever an edit or a change of look has put out of date.
func (r *Renderer) relight(f *Frame) {
	l := &r.lighting
	l.volume.SetPalette(&r.inks.Palette)
	for patch := l.volume.Next(); patch != nil; patch = l.volume.Next() {
		rect := patch.Rect
		region := Region{X: rect.X0, Y: rect.Y0, Width: rect.X1 - rect.X0, Height: rect.Y1 - rect.Y0, Layers: l.volume.Layers * light.Slabs}
		r.upload(r.direct(), region, bytesOf(patch.Light))
		if r.caps.Compute {
			region.Layers = l.volume.Layers * light.MatterSlabs
			r.upload(r.matter(), region, bytesOf(patch.Matter))
		}
		l.unsettle(rect.Grown(bounceReach))
	}
	l.shaded = r.direct()
	if !r.plan.Bounce {
		return
	}
	if fresh := r.store.textures[targetLit].handle == 0; fresh || l.strength != f.Look.Bounce {
		if fresh {
			l.whole, l.sweepsLeft = false, 0
		}
		l.strength = f.Look.Bounce
		l.unsettle(l.volume.Whole())
	}
	l.lit = r.volumeTexture(targetLit, light.Slabs, RGBA16F, true)
}

func (r *Renderer) upload(texture Handle, region Region, data []byte) {
	r.device.WriteTexture(texture, region, data)
	r.store.stats.Uploaded += len(data)
}

func (l *lighting) unsettle(changed light.Rect) {
	// A sweep under way carries on, or a stream of edits would starve its last rows.
	if changed = changed.Within(l.volume.Whole()); l.sweepsLeft == 0 {
		l.region, l.row = changed, changed.Y0
	}
	l.region = l.region.Union(changed)
	l.sweepsLeft = bounceSweeps
}

// recordBounce sweeps one band of the unsettled region. At rest it records nothing.
func (r *Renderer) recordBounce(f *Frame) {
	l := &r.lighting
	if l.sweepsLeft > 0 {
		r.sweep(f)
	}
	if l.whole {
		l.shaded = l.lit
	}
}

func (r *Renderer) sweep(f *Frame) {
	l := &r.lighting
	width := l.region.X1 - l.region.X0
	rows := min(l.region.Y1-l.row, max(mostBounceColumns/width, 1))
	l.uniform.set(&r.store, &bounceUniform{
		origin:      [2]int32{int32(l.region.X0), int32(l.row)},
		extent:      [2]int32{int32(width), int32(rows)},
		size:        [3]int32{int32(l.volume.Width), int32(l.volume.Depth), int32(l.volume.Layers)},
		blend:       bounceBlend,
		floorColour: r.inks.Floor,
		strength:    f.Look.Bounce,
	})
	// A texture cannot be read and written at once, so the indirect light
	// takes one step there and one back.
	direct, matter := r.direct(), r.matter()
	here := r.volumeTexture(targetIndirect, light.Slabs, RGBA16F, true)
	there := r.volumeTexture(targetIndirect+1, light.Slabs, RGBA16F, true)
	source := direct
	if l.whole {
		source = l.lit
	}
	dispatch := func(spec *PipelineSpec, lighting, indirect, result Handle) {
		r.store.use(spec)
		r.store.bind(bounceModule, [mostSlots]Handle{l.uniform.buffer, matter, lighting, indirect, result})
		r.device.Dispatch((width+workgroupSide-1)/workgroupSide, (rows+workgroupSide-1)/workgroupSide, l.volume.Layers)
	}
	r.store.begin(PassSpec{Name: "gi"}, NoFormat, 1)
	dispatch(gatherPipeline, source, here, there)
	dispatch(keepPipeline, direct, there, here)
	dispatch(resolvePipeline, direct, here, l.lit)
	r.device.End()

	if l.row += rows; l.row == l.region.Y1 {
		l.row = l.region.Y0
		l.sweepsLeft--
		l.whole = true
	}
}
