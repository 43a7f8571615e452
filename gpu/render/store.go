package render

// target is one of the textures that the renderer keeps.
type target int

const (
	targetBlack target = iota
	targetNoDepth
	targetScene
	targetSamples
	targetDepth
	targetSun
	targetMirror
	targetMirrorDepth
	targetHaze
	targetBlurred
	targetPrepass
	targetStreakFirst
	targetStreak
	targetDirect
	targetMatter
	targetLit
	targetIndirect // and the next
	_
	targetTrail // and the next
	_
	targetBloom // and the rest
	targetCount = targetBloom + bloomLevels
)

const mostSlots = 8

type groupKey struct {
	module    *Module
	resources [mostSlots]Handle
}

type pipelineKey struct {
	spec    *PipelineSpec
	target  Format
	samples int
}

// store makes each resource when it is first asked for, and again when what is
// asked for changes. So nothing is compiled or allocated that a frame does not use.
type store struct {
	device   Device
	textures [targetCount]struct {
		spec   TextureSpec
		handle Handle
	}
	groups    map[groupKey]Handle
	passes    map[PassSpec]Handle
	pipelines map[pipelineKey]Handle

	// What the pass being recorded draws to.
	format  Format
	samples int

	stats Stats
}

func newStore(device Device) store {
	return store{
		device:    device,
		groups:    map[groupKey]Handle{},
		passes:    map[PassSpec]Handle{},
		pipelines: map[pipelineKey]Handle{},
	}
}

func (s *store) texture(t target, spec TextureSpec) Handle {
	kept := &s.textures[t]
	if kept.spec != spec {
		s.drop(t)
		kept.spec, kept.handle = spec, s.device.NewTexture(spec)
	}
	return kept.handle
}

// drop releases textures, and with them every group and pass, any of which may name one.
func (s *store) drop(targets ...target) {
	for _, t := range targets {
		kept := &s.textures[t]
		if kept.handle == 0 {
			continue
		}
		for _, group := range s.groups {
			s.device.Release(group)
		}
		for _, pass := range s.passes {
			s.device.Release(pass)
		}
		clear(s.groups)
		clear(s.passes)
		s.device.Release(kept.handle)
		kept.spec, kept.handle = TextureSpec{}, 0
	}
}

func (s *store) write(buffer Handle, offset int, data []byte) {
	if len(data) > 0 {
		s.device.WriteBuffer(buffer, offset, data)
		s.stats.Uploaded += len(data)
	}
}

func (s *store) begin(spec PassSpec, format Format, samples int) {
	pass, made := s.passes[spec]
	if !made {
		pass = s.device.NewPass(spec)
		s.passes[spec] = pass
	}
	s.format, s.samples = format, samples
	s.stats.Passes++
	s.device.Begin(pass)
}

func (s *store) use(spec *PipelineSpec) {
	key := pipelineKey{spec, s.format, s.samples}
	pipeline, made := s.pipelines[key]
	if !made {
		whole := *spec
		whole.Target, whole.Samples = s.format, s.samples
		pipeline = s.device.NewPipeline(&whole)
		s.pipelines[key] = pipeline
	}
	s.device.SetPipeline(pipeline)
}

func (s *store) bind(module *Module, resources [mostSlots]Handle) {
	key := groupKey{module, resources}
	group, made := s.groups[key]
	if !made {
		group = s.device.NewGroup(module.Slots, append([]Handle(nil), resources[:len(module.Slots)]...))
		s.groups[key] = group
	}
	s.device.SetGroup(group)
}

// buffer is a GPU buffer that grows as needed.
type buffer struct {
	handle Handle
	size   int
}

// reserve makes room for size bytes. What the buffer held may be gone.
func (b *buffer) reserve(s *store, use BufferUse, size int) {
	if size > b.size {
		b.release(s)
		b.size = (size + size/4 + 255) &^ 255
		b.handle = s.device.NewBuffer(use, b.size)
	}
}

func (b *buffer) release(s *store) {
	if b.handle != 0 {
		s.device.Release(b.handle)
	}
	*b = buffer{}
}
