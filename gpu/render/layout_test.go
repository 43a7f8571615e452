package render

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gogpu/naga"
	"github.com/gogpu/naga/ir"

	"maschinenraum/gpu/light"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/scene"
)

func wgslStruct(t *testing.T, m *Module, name string) ir.StructType {
	t.Helper()
	tree, err := naga.Parse(m.Source)
	if err != nil {
		t.Fatal(err)
	}
	lowered, err := naga.Lower(tree)
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(lowered.Types, func(kind ir.Type) bool { return kind.Name == name })
	if at < 0 {
		t.Fatalf("there is no struct %s", name)
	}
	return lowered.Types[at].Inner.(ir.StructType)
}

func TestUniformsHaveTheLayoutOfTheirWGSLTwins(t *testing.T) {
	for _, twin := range []struct {
		module *Module
		name   string
		goType reflect.Type
	}{
		{fillModule, "Frame", reflect.TypeFor[frameUniform]()},
		{fillModule, "View", reflect.TypeFor[viewUniform]()},
		{postModule, "Post", reflect.TypeFor[postUniform]()},
		{bounceModule, "Bounce", reflect.TypeFor[bounceUniform]()},
	} {
		wgsl := wgslStruct(t, twin.module, twin.name)
		if int(wgsl.Span) != int(twin.goType.Size()) || len(wgsl.Members) != twin.goType.NumField() {
			t.Fatalf("%s has %d bytes in WGSL and %d in Go", twin.name, wgsl.Span, twin.goType.Size())
		}
		for i, member := range wgsl.Members {
			field := twin.goType.Field(i)
			sameName := field.Name == "_" || strings.EqualFold(strings.ReplaceAll(member.Name, "_", ""), field.Name)
			if int(member.Offset) != int(field.Offset) || !sameName {
				t.Errorf("%s.%s is at %d, and Go has %s at %d", twin.name, member.Name, member.Offset, field.Name, field.Offset)
			}
		}
	}
}

func TestVerticesHaveTheLayoutThatPipelinesRead(t *testing.T) {
	for _, twin := range []struct {
		layout VertexLayout
		module *Module
		name   string
		goType reflect.Type
		starts []string // the Go field at which each attribute begins
	}{
		{faceLayout, fillModule, "Corner", reflect.TypeFor[scene.FaceVertex](), []string{"Position", "Normal", "Ink", "Rig"}},
		{beamLayout, beamModule, "Segment", reflect.TypeFor[scene.BeamVertex](), []string{"From", "To", "Ink", "Rig"}},
		{avatarLayout, fillModule, "Avatar", reflect.TypeFor[scene.Avatar](), []string{"Position", "Lean", "Arms", "Thighs", "Spread", "Ground"}},
	} {
		if twin.layout.Stride() != int(twin.goType.Size()) || len(wgslStruct(t, twin.module, twin.name).Members) != len(twin.starts) {
			t.Errorf("%s has a stride of %d, and Go's has %d bytes", twin.name, twin.layout.Stride(), twin.goType.Size())
		}
		offset := 0
		for i, attribute := range twin.layout.Attributes {
			if field, _ := twin.goType.FieldByName(twin.starts[i]); int(field.Offset) != offset {
				t.Errorf("%s: %s is at %d, and is read at %d", twin.name, field.Name, field.Offset, offset)
			}
			offset += attribute.Size()
		}
	}
}

func TestSharedConstantsAgree(t *testing.T) {
	for name, value := range map[string]float32{
		"KNEE_HEIGHT": scene.KneeHeight, "HIP_HEIGHT": scene.HipHeight, "ELBOW_HEIGHT": scene.ElbowHeight,
		"SHOULDER_HEIGHT": scene.ShoulderHeight, "NECK_HEIGHT": scene.NeckHeight, "SHOULDER_WIDTH": scene.ShoulderWidth,
		"LAYER_HEIGHT": light.LayerHeight,
	} {
		if line := fmt.Sprintf("const %s: f32 = %v;", name, value); !strings.Contains(fillModule.Source, line) {
			t.Errorf("the WGSL lacks %s", line)
		}
	}
}

func TestQualityAndTheDeviceCapThePlan(t *testing.T) {
	look, _ := looks.Named("Light grid")
	full := Caps{Compute: true, Samples: 4}
	if p := PlanFor(&look, looks.High, full); !p.Bounce || !p.Trails || !p.Streak || !p.Prepass || p.Samples != 4 || p.Haze || p.Sun {
		t.Errorf("high: %+v", p)
	}
	if p := PlanFor(&look, looks.Low, full); p.Bounce || p.Trails || p.Streak || p.Prepass || p.Samples != 1 {
		t.Errorf("low: %+v", p)
	}
	if p := PlanFor(&look, looks.High, Caps{Samples: 1}); p.Bounce || p.Samples != 1 {
		t.Errorf("without compute or multisampling: %+v", p)
	}
}
