package render

import (
	"embed"

	"maschinenraum/gpu/looks"
)

//go:embed wgsl
var shaderFiles embed.FS

func module(slots []Slot, files ...string) *Module {
	m := &Module{Slots: slots}
	for _, name := range files {
		source, err := shaderFiles.ReadFile("wgsl/" + name + ".wgsl")
		if err != nil {
			panic(err) // the files are embedded
		}
		m.Source += string(source)
	}
	return m
}

var (
	worldSlots = []Slot{SlotUniform, SlotUniform, SlotVolume, SlotSampler, SlotTexture, SlotDepth, SlotCompare}
	postSlots  = []Slot{SlotUniform, SlotSampler, SlotTexture, SlotTexture, SlotTexture, SlotTexture, SlotTexture, SlotTexture}

	fillModule   = module(worldSlots, "common", "world", "rig", "faces", "shading")
	beamModule   = module(worldSlots, "common", "world", "rig", "beams")
	airModule    = module(worldSlots, "common", "world", "air")
	postModule   = module(postSlots, "common", "post", "tone", "composite")
	bounceModule = module([]Slot{SlotUniform, SlotVolume, SlotVolume, SlotVolume, SlotStorage}, "bounce")

	faceLayout   = VertexLayout{Attributes: []Attribute{Float3, Signed4, Bytes4, Bytes4}}
	beamLayout   = VertexLayout{Attributes: []Attribute{Float3, Float3, Bytes4, Bytes4}}
	avatarLayout = VertexLayout{Attributes: []Attribute{Float4, Float4, Float4, Float4, Float4, Float4}, PerInstance: true}
)

// Surfaces are pushed back by this many pixels of their own slope, so that the
// beams along their edges show at full width.
const surfaceBias = 2

var allPipelines []*PipelineSpec

// Pipelines lists every pipeline that the renderer can ask for, with the
// target and sample count left to be filled in.
func Pipelines() []*PipelineSpec { return allPipelines }

func pipeline(spec PipelineSpec) *PipelineSpec {
	allPipelines = append(allPipelines, &spec)
	return &spec
}

// pair is a pipeline for fixed geometry, and its twin for avatars.
type pair struct{ fixed, rigged *PipelineSpec }

func paired(spec PipelineSpec) pair {
	rigged := spec
	rigged.Vertex += "_rigged"
	rigged.Buffers = []VertexLayout{spec.Buffers[0], avatarLayout}
	return pair{pipeline(spec), pipeline(rigged)}
}

func faceSpec(vertex, fragment string, blend Blend, depth DepthTest) PipelineSpec {
	return PipelineSpec{
		Program: Program{Module: fillModule, Vertex: vertex, Fragment: fragment},
		Buffers: []VertexLayout{faceLayout}, Blend: blend, DepthTest: depth, SlopeBias: surfaceBias,
	}
}

func beamSpec(vertex, fragment string, blend Blend, depth DepthTest) PipelineSpec {
	return PipelineSpec{
		Program: Program{Module: beamModule, Vertex: vertex, Fragment: fragment},
		Buffers: []VertexLayout{beamLayout}, Blend: blend, DepthTest: depth,
	}
}

func screenPipeline(m *Module, fragment string, blend Blend, depth DepthTest) *PipelineSpec {
	vertex := "vs_screen"
	if m == airModule {
		vertex = "vs_far"
	}
	return pipeline(PipelineSpec{Program: Program{Module: m, Vertex: vertex, Fragment: fragment}, Blend: blend, DepthTest: depth})
}

// strokes is the pipelines that draw edges one way: as light, or as ink.
type strokes struct {
	lines            pair
	hidden, vertices *PipelineSpec
}

func strokesOf(fragment string, blend Blend) strokes {
	return strokes{
		lines:    paired(beamSpec("vs_beam", fragment, blend, InFront)),
		hidden:   pipeline(beamSpec("vs_beam", "fs_hidden", blend, Behind)),
		vertices: pipeline(beamSpec("vs_vertex", "fs_vertex", blend, InFront)),
	}
}

var (
	fillPipelines = func() (fills [looks.BaseCount]pair) {
		for base := range looks.BaseCount {
			fills[base] = paired(faceSpec("vs_face", "fs_"+base.String(), Replace, WriteDepth))
		}
		return fills
	}()
	sunPipelines    = paired(faceSpec("vs_face", "", Replace, WriteDepth))
	mirrorPipelines = paired(faceSpec("vs_face", "fs_mirrored", Replace, WriteDepth))
	shadowPipeline  = pipeline(faceSpec("vs_shadow", "fs_shadow", Over, InFront))
	glassPipeline   = pipeline(faceSpec("vs_face", "fs_glass", Over, InFront))

	// Where beams meet, the brighter wins: joins stay even, and nothing burns out from afar.
	beamStrokes = strokesOf("fs_beam", Lighten)
	inkStrokes  = strokesOf("fs_ink", Over)

	backdropPipeline = screenPipeline(airModule, "fs_backdrop", Replace, InFront)
	hazePipeline     = screenPipeline(airModule, "fs_haze", Replace, NoDepth)

	bloomFirstPipeline  = screenPipeline(postModule, "fs_bloom_first", Replace, NoDepth)
	bloomDownPipeline   = screenPipeline(postModule, "fs_bloom_down", Replace, NoDepth)
	bloomUpPipeline     = screenPipeline(postModule, "fs_bloom_up", Add, NoDepth)
	trailPipeline       = screenPipeline(postModule, "fs_trail", Replace, NoDepth)
	tiltPipeline        = screenPipeline(postModule, "fs_tilt", Replace, NoDepth)
	prepassPipeline     = screenPipeline(postModule, "fs_prepass", Replace, NoDepth)
	streakFirstPipeline = screenPipeline(postModule, "fs_streak_first", Replace, NoDepth)
	streakWidePipeline  = screenPipeline(postModule, "fs_streak_wide", Replace, NoDepth)

	plainPipeline = screenPipeline(postModule, "fs_composite_plain", Replace, NoDepth)
	fullPipeline  = screenPipeline(postModule, "fs_composite_full", Replace, NoDepth)
	textPipeline  = screenPipeline(postModule, "fs_composite_text", Replace, NoDepth)

	gatherPipeline  = pipeline(PipelineSpec{Program: Program{Module: bounceModule, Compute: "cs_gather"}})
	keepPipeline    = pipeline(PipelineSpec{Program: Program{Module: bounceModule, Compute: "cs_keep"}})
	resolvePipeline = pipeline(PipelineSpec{Program: Program{Module: bounceModule, Compute: "cs_resolve"}})
)
