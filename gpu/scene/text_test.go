package scene

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

func linesOf(text string, columns int) (lines []string) {
	wrap(text, columns, func(line string, _ int) { lines = append(lines, line) })
	return lines
}

func TestTextWrapsAtSpacesAndTypedBreaks(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three":     {"one two", "three"},
		"one\n\ntwo":        {"one", "", "two"},
		"  one    two  ":    {"one", "two"},
		"Maschinenraum ok":  {"Maschin", "enraum", "ok"},
		"Größe é":           {"Größe é"},
		"cafe\u0301 ok yes": {"cafe\u0301 ok", "yes"},
	} {
		if got := linesOf(text, 7); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q", text, got)
		}
	}
}

func TestTypedLinesStayUnlessWrappingHelpsALot(t *testing.T) {
	if s := typeset("Welcome in\nfriend", 2, 2, 0.25); s.lines != 2 {
		t.Errorf("two short lines became %d", s.lines)
	}
	if s := typeset(strings.Repeat("word ", 20), 2, 2, 0.25); s.lines < 5 {
		t.Errorf("a long line became only %d", s.lines)
	}
}

func TestAnyTextFitsItsPanelAndLosesNoLetter(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("WWWWWWa歯  \n")), 0, world.MaxBoardText, -1).Draw(t, "text")
		f := panel{along: Vec{X: 1}, halfX: 0.9, halfZ: 0.6}
		b := builder{mesh: &Mesh{}}
		b.stand(Vec{}, 0)
		b.letter(f, text, 0.3, InkAccent, inkPale)
		for _, beam := range b.mesh.Beams {
			if max(abs(beam.From.X), abs(beam.To.X)) > f.halfX+0.001 || max(abs(beam.From.Z), abs(beam.To.Z)) > f.halfZ+0.001 {
				t.Fatalf("a stroke runs from %v to %v", beam.From, beam.To)
			}
		}
		bare := strings.NewReplacer(" ", "", "\n", "").Replace
		if got := strings.Join(linesOf(text, typeset(text, 1.8, 1.2, 0.3).columns), ""); bare(got) != bare(text) {
			t.Fatalf("it reads %q", got)
		}
	})
}

func TestTheFontCoversASCIIAndExtendedLatin(t *testing.T) {
	wanted := []rune("€£°…–—‘’“”„«»♥♪\u0301\ufe0f")
	for r := ' '; r <= 'ſ'; r++ {
		if r <= '~' || r >= 'Ā' {
			wanted = append(wanted, r)
		}
	}
	for _, r := range wanted {
		if strokes, _, _ := glyphOf(r); strokes == missingGlyph {
			t.Errorf("%q is missing", r)
		}
	}
	for r, strokes := range glyphs {
		for stroke := range strings.FieldsSeq(strokes) {
			if len(stroke) < 4 || len(stroke)%2 != 0 {
				t.Errorf("%q has the broken stroke %q", r, stroke)
			}
		}
	}
}

func TestAnAccentTypedByItselfLandsOnItsLetter(t *testing.T) {
	written := func(text string) []BeamVertex {
		b := builder{mesh: &Mesh{}}
		b.stand(Vec{}, 0)
		b.write(edged(InkAccent), text, Vec{}, Vec{X: glyphHeight}, Vec{Z: glyphHeight})
		return b.mesh.Beams
	}
	if !slices.Equal(written("e\u0301a"), written("éa")) {
		t.Error("the two spellings are drawn differently")
	}
}

func TestTagsAreFilledAndOthersStayAsTyped(t *testing.T) {
	facts := Facts{Clock: "21:05", Room: "The #clock room", People: 3, Names: "Ada, Bo"}
	for text, want := range map[string]string{
		"#clock, #PEOPLE: #names": "21:05, 3: Ada, Bo",
		"#room!":                  "The #clock room!",
		"#rooms #1 ## #":          "#rooms #1 ## #",
		"#bars":                   "#bars",
	} {
		if got := facts.fill(text, false); got != want {
			t.Errorf("%q reads %q", text, got)
		}
	}
	for _, tag := range Tags {
		if facts.fill(tag.Tag, true) == tag.Tag {
			t.Errorf("%s is listed, and does nothing", tag.Tag)
		}
	}
	if programmeOf("It is #clock #Cube") == nil || programmeOf("#cubes") != nil {
		t.Error("a programme is not found by its whole tag")
	}
	crowd := Facts{Names: strings.Repeat("Somebody, ", world.MaxCapacity)}
	if got := crowd.fill("#names are here", false); !strings.HasSuffix(got, "… are here") || letterCount(got) > world.MaxBoardText {
		t.Errorf("a crowd reads %q", got)
	}
}

func TestNewFactsRebuildOnlyTheChunksThatShowThem(t *testing.T) {
	saying := func(id world.ID, kind, text string) world.Object {
		o := plans.Object(id, kind, int(id-1)*chunkSide+2, 2)
		o.Text = text
		return o
	}
	room := NewRoom(plans.Furnish(plans.Open(3*chunkSide, 5),
		saying(1, "sign", "#clock"), saying(2, "board", "#people here"), saying(3, "screen", "#bars #other"),
	), 0)
	camera := NewCamera(100, 100).Fitting(room.Bounds)
	room.Refresh(camera)
	for _, step := range []struct {
		facts Facts
		want  []int
	}{
		{Facts{Clock: "21:05"}, []int{0}},
		{Facts{Clock: "21:05"}, nil},
		{Facts{Clock: "21:05", Names: "Ada"}, nil},
		{Facts{Clock: "21:05", People: 1}, []int{1}},
		{Facts{Clock: "21:06", People: 2}, []int{0, 1}},
	} {
		var before [][]BeamVertex
		for i := range room.Chunks {
			before = append(before, slices.Clone(room.Chunks[i].Beams))
		}
		changed := room.SetFacts(step.facts)
		var stale []int
		for i := range room.Chunks {
			if room.Chunks[i].stale {
				stale = append(stale, i)
			}
		}
		if !slices.Equal(stale, step.want) || changed != (step.want != nil) {
			t.Errorf("%+v made %v stale, and reported %v", step.facts, stale, changed)
		}
		room.Refresh(camera)
		for _, i := range stale {
			if slices.Equal(before[i], room.Chunks[i].Beams) {
				t.Errorf("%+v left chunk %d looking the same", step.facts, i)
			}
		}
	}
}
