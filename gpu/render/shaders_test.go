//go:build !js

package render_test

import (
	"fmt"
	"math"
	"os"
	"testing"

	"maschinenraum/gpu/render"
	"maschinenraum/gpu/webgpu"
)

func open(t *testing.T) *webgpu.Device {
	t.Helper()
	device, err := webgpu.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(device.Close)
	return device
}

func TestEveryShaderCompilesNatively(t *testing.T) {
	device := open(t)
	for _, listed := range render.Pipelines() {
		spec := *listed
		spec.Target, spec.Samples = render.RGBA16F, 1
		device.NewPipeline(&spec)
	}
	if err := device.Err(); err != nil {
		t.Fatal(err)
	}
	device.NewPipeline(&render.PipelineSpec{Program: render.Program{Module: &render.Module{Source: "fn broken("}, Compute: "broken"}})
	if device.Err() == nil {
		t.Error("a broken shader went unnoticed, so this test shows nothing")
	}
}

// evaluate runs an expression of tone.wgsl on the GPU. Two pixels carry the
// result's high and low bytes.
func evaluate(t *testing.T, device *webgpu.Device, expression string) (rgb [3]float64) {
	t.Helper()
	tone, err := os.ReadFile("wgsl/tone.wgsl")
	if err != nil {
		t.Fatal(err)
	}
	source := string(tone) + fmt.Sprintf(`
		@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4<f32> {
			return vec4<f32>(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
		}
		@fragment fn fs(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
			let scaled = %s * 255.0;
			return vec4<f32>(select(fract(scaled), floor(scaled) / 255.0, pixel.x < 1.0), 1.0);
		}`, expression)
	module := &render.Module{Source: source, Slots: []render.Slot{render.SlotSampler}}
	pipeline := device.NewPipeline(&render.PipelineSpec{Program: render.Program{Module: module, Vertex: "vs", Fragment: "fs"}, Target: render.Screen, Samples: 1})
	device.Resize(2, 1)
	device.Begin(device.NewPass(render.PassSpec{ToScreen: true}))
	device.SetPipeline(pipeline)
	device.SetGroup(device.NewGroup(module.Slots, []render.Handle{0}))
	device.Draw(3)
	device.End()
	device.Submit()
	pixels := device.Screenshot().Pix
	if err := device.Err(); err != nil {
		t.Fatal(err)
	}
	for c := range rgb {
		rgb[c] = (float64(pixels[c]) + float64(pixels[4+c])/255) / 255
	}
	return rgb
}

// Grey cannot tell a matrix from its transpose, so the saturated values are
// worked out in double precision from the curves' published constants.
func TestToneCurvesGiveTheirReferenceValues(t *testing.T) {
	device := open(t)
	for _, c := range []struct {
		expression string
		want       [3]float64
		within     float64
	}{
		{"aces(vec3<f32>(0.18))", [3]float64{0.1056, 0.1056, 0.1056}, 0.0002},
		{"agx(vec3<f32>(0.18))", [3]float64{0.497, 0.497, 0.497}, 0.006},
		{"aces(vec3<f32>(1.0, 0.0, 0.0))", [3]float64{0.6880, 0.0000, 0.0026}, 0.001},
		{"aces(vec3<f32>(0.0, 1.0, 0.0))", [3]float64{0.1016, 0.6237, 0.0288}, 0.001},
		{"aces(vec3<f32>(0.0, 0.0, 1.0))", [3]float64{0.0000, 0.0000, 0.6018}, 0.001},
		{"aces(vec3<f32>(8.0, 0.5, 2.0))", [3]float64{1.0000, 0.6177, 0.8111}, 0.001},
		{"agx(vec3<f32>(1.0, 0.0, 0.0))", [3]float64{0.8610, 0.2302, 0.2303}, 0.001},
		{"agx(vec3<f32>(0.0, 1.0, 0.0))", [3]float64{0.3114, 0.8311, 0.3115}, 0.001},
		{"agx(vec3<f32>(0.0, 0.0, 1.0))", [3]float64{0.3128, 0.3127, 0.8306}, 0.001},
		{"agx(vec3<f32>(8.0, 0.5, 2.0))", [3]float64{0.9912, 0.7572, 0.8865}, 0.001},
	} {
		got := evaluate(t, device, c.expression)
		for i := range got {
			if math.Abs(got[i]-c.want[i]) > c.within {
				t.Errorf("%s is %.4f, want %.4f", c.expression, got, c.want)
				break
			}
		}
	}
}
