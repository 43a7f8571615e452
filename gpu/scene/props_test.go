package scene

import (
	"math"
	"testing"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/props"
	"maschinenraum/engine/world"
)

func shownProp(id world.ID, kind string, x fix.Num) props.Shown {
	k, _ := world.KindNamed(kind)
	return props.Shown{Body: props.Body{ID: id, Kind: k, At: fix.Vec{X: x}, Fill: props.FullGlass}}
}

func TestEveryPropHasAModelThatStaysAboveItsGround(t *testing.T) {
	for kind := range world.KindCount {
		if !kind.Is(world.Loose) {
			continue
		}
		if looseModelOf(kind) == &parcelModel || models[kind].draw == nil {
			t.Errorf("%s has no model", kind)
		}
		if kind.Is(world.Rolls) && abs(tiles(props.Radius(kind))-ballRadius) > 0.001 {
			t.Errorf("%s is not drawn at the size that it bounces at", kind)
		}
		p := Prop{Kind: kind, At: Vec{4, 4, 3}, Ground: 3, Yaw: 1, rolled: unturned.about(Vec{X: 1}, 2)}
		if kind.Is(world.Breaks) {
			p.Tilt = math.Pi / 2
		}
		var mesh Mesh
		DrawProp(&mesh, p)
		for _, beam := range mesh.Beams {
			if beam.From.Z < 2.98 || beam.From.Sub(p.At).Length() > 1.6 {
				t.Fatalf("%s has a line at %v", kind, beam.From)
			}
		}
	}
}

func TestABallRollsWithoutSlipping(t *testing.T) {
	var list Props
	quarterTurn := fix.Num(math.Round(ballRadius * math.Pi / 2 * float64(fix.One)))
	for i := range fix.Num(11) {
		list.Update([]props.Shown{shownProp(1, "ball", quarterTurn*i/10)}, nil, 0, 1.0/60)
	}
	if top := list.List[0].rolled.z; top.Sub(Vec{X: 1}).Length() > 0.01 {
		t.Errorf("what was its top points to %v", top)
	}
}

func TestPickingFindsOnlyPropsThatCanBeHad(t *testing.T) {
	shown := []props.Shown{shownProp(1, "balloon", 0), shownProp(2, "glass", fix.Int(3)), shownProp(3, "duck", fix.Int(6)), shownProp(4, "ball", fix.Int(9))}
	shown[1].State, shown[3].Floor = props.Shattered, 1
	var list Props
	list.Update(shown, nil, 0, 0)
	lens := NewCamera(800, 600).Lens()
	for point, want := range map[Vec]world.ID{{Z: 1.3}: 1, {Z: 0.5}: 1, {X: 1}: 0, {X: 3}: 0, {X: 6, Z: 0.2}: 3, {X: 9}: 0} {
		var got world.ID
		if x, y := lens.Project(point); list.Pick(&lens, x, y, 0) != nil {
			got = list.Pick(&lens, x, y, 0).ID
		}
		if got != want {
			t.Errorf("at %v there is %d, not %d", point, got, want)
		}
	}
}

func TestAHandHoldsAheadAndSipsAtTheMouth(t *testing.T) {
	f := Figure{Foot: Vec{5, 5, 3}, Yaw: math.Pi / 2, Holding: 1} // facing -x
	if hand := f.Hand().Sub(f.Foot); hand.X > -0.25 || abs(hand.Z-ElbowHeight) > 0.15 {
		t.Errorf("holding, the hand is at %v", hand)
	}
	f.Sipping = 1
	if hand := f.Hand().Sub(f.Foot); hand.Sub(Vec{-0.2, 0, 1.2}).Length() > 0.17 {
		t.Errorf("sipping, the hand is at %v", hand)
	}
}

func TestDancersDipOnTheBeat(t *testing.T) {
	for shape := range uint8(4) {
		on := Figure{Dancing: 1, Playing: true, Beat: 7, Shape: shape, Seconds: 0.3}
		off := on
		off.Beat += 0.5
		if dip := off.Avatar().Position.Z - on.Avatar().Position.Z; dip < 0.059 {
			t.Errorf("shape %d dips by %v", shape, dip)
		}
	}
}

func TestAFrameOfPropsAllocatesNothing(t *testing.T) {
	var shown []props.Shown
	for i, kind := range []string{"ball", "glass", "lantern", "balloon", "duck", "spanner", "glass", "glass"} {
		shown = append(shown, shownProp(world.ID(i+1), kind, fix.Int(i)))
	}
	shown[6].State, shown[7].State = props.Shattered, props.Held
	var list Props
	var mesh Mesh
	carrier := &Figure{Holding: 1}
	frame := func() {
		mesh.Reset()
		list.Update(shown, func(uint16) *Figure { return carrier }, 1, 0.01)
		for _, p := range list.List {
			DrawProp(&mesh, p)
			DrawPropOutline(&mesh, p, InkPointer)
		}
	}
	frame()
	if allocations := testing.AllocsPerRun(20, frame); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func BenchmarkDrawSixProps(b *testing.B) {
	var mesh Mesh
	for b.Loop() {
		mesh.Reset()
		for kind := range world.KindCount {
			if kind.Is(world.Loose) {
				DrawProp(&mesh, Prop{Kind: kind, Fill: 1})
			}
		}
	}
}
