package looks

import (
	"slices"
	"strconv"
	"strings"

	"maschinenraum/engine/world"
)

// Setting describes one display option: a number, a colour or one of some choices.
type Setting struct {
	Key, Label, Group string
	Min, Max          float32
	Choices           []string

	number func(*Look) *float32
	colour func(*Look) *Colour
	choice func(*Look) *int
}

// IsColour reports whether the setting's values are colours, written #rrggbb.
func (s *Setting) IsColour() bool { return s.colour != nil }

func number(key, label string, least, most float32, field func(*Look) *float32) Setting {
	return Setting{Key: key, Label: label, Min: least, Max: most, number: field}
}

func colour(key, label string, field func(*Look) *Colour) Setting {
	return Setting{Key: key, Label: label, colour: field}
}

// A choice's position is its number in the shaders.
func choice(key, label, choices string, field func(*Look) *int) Setting {
	return Setting{Key: key, Label: label, Choices: strings.Fields(choices), choice: field}
}

func group(name string, settings ...Setting) []Setting {
	for i := range settings {
		settings[i].Group = name
	}
	return settings
}

// Settings lists every display option, group by group.
var Settings = slices.Concat(
	group("Shading",
		choice("base", "Shader", strings.Join(baseNames, " "), func(l *Look) *int { return (*int)(&l.Base) }),
		colour("sky", "Backdrop, top", func(l *Look) *Colour { return &l.Sky }),
		colour("horizon", "Backdrop, bottom", func(l *Look) *Colour { return &l.Horizon }),
	),
	group("Palette",
		number("recolour", "Use these in place of the room's colours", 0, 1, func(l *Look) *float32 { return &l.Recolour }),
		colour("structure", "Structure", func(l *Look) *Colour { return &l.Structure }),
		colour("furniture", "Furniture", func(l *Look) *Colour { return &l.Furniture }),
		colour("accent", "Accent", func(l *Look) *Colour { return &l.Accent }),
		colour("warm", "Lamps", func(l *Look) *Colour { return &l.Warm }),
		colour("leaf", "Plants", func(l *Look) *Colour { return &l.Leaf }),
	),
	group("Faces",
		choice("faces", "Face theme", "plain hatch contour dots checker planks weave", func(l *Look) *int { return &l.FaceTheme }),
		colour("floor", "Floor", func(l *Look) *Colour { return &l.Floor }),
		colour("wall", "Walls", func(l *Look) *Colour { return &l.Wall }),
		colour("paint", "Paint", func(l *Look) *Colour { return &l.Paint }),
		number("tint", "Palette over paint", 0, 1, func(l *Look) *float32 { return &l.FaceTint }),
		number("albedo", "Palette brightness", 0, 1, func(l *Look) *float32 { return &l.Albedo }),
		number("shine", "Glowing faces", 0, 2, func(l *Look) *float32 { return &l.Shine }),
		number("grid", "Floor grid", 0, 4, func(l *Look) *float32 { return &l.Grid }),
	),
	group("Edges",
		choice("edges", "Edge theme", "solid dashed dotted sketch dwell spectrum", func(l *Look) *int { return &l.EdgeTheme }),
		choice("stroke", "Drawn as", "beam ink", func(l *Look) *int { return &l.Stroke }),
		colour("line", "Line colour", func(l *Look) *Colour { return &l.Line }),
		number("linetint", "Palette over line colour", 0, 1, func(l *Look) *float32 { return &l.LineTint }),
		number("weight", "Line weight", 0.3, 3, func(l *Look) *float32 { return &l.Weight }),
		number("glow", "Line strength", 0, 4, func(l *Look) *float32 { return &l.Glow }),
		number("halo", "Halo", 0, 2, func(l *Look) *float32 { return &l.Halo }),
		number("hidden", "Hidden lines", 0, 1, func(l *Look) *float32 { return &l.Hidden }),
	),
	group("Vertices",
		choice("vertices", "Vertex theme", "none dot star ring square", func(l *Look) *int { return &l.VertexTheme }),
		number("vertexsize", "Vertex size", 0.5, 3, func(l *Look) *float32 { return &l.VertexSize }),
	),
	group("Light",
		colour("ambient", "Ambient colour", func(l *Look) *Colour { return &l.Ambient }),
		number("ambientlevel", "Ambient light", 0, 2, func(l *Look) *float32 { return &l.AmbientLevel }),
		colour("sun", "Sun colour", func(l *Look) *Colour { return &l.Sun }),
		number("sunlevel", "Sunlight", 0, 8, func(l *Look) *float32 { return &l.SunLevel }),
		number("lamps", "Lamplight", 0, 4, func(l *Look) *float32 { return &l.Lamps }),
		number("bounce", "Bounced light", 0, 2, func(l *Look) *float32 { return &l.Bounce }),
		number("shadows", "Contact shadows", 0, 1.5, func(l *Look) *float32 { return &l.Shadows }),
		number("mirror", "Mirror floor", 0, 1, func(l *Look) *float32 { return &l.Mirror }),
		number("haze", "Haze", 0, 3, func(l *Look) *float32 { return &l.Haze }),
	),
	group("Lens and film",
		number("bloom", "Bloom", 0, 2, func(l *Look) *float32 { return &l.Bloom }),
		number("trails", "Phosphor trails", 0, 1, func(l *Look) *float32 { return &l.Trails }),
		number("streak", "Anamorphic streak", 0, 2, func(l *Look) *float32 { return &l.Streak }),
		number("tilt", "Tilt-shift", 0, 2, func(l *Look) *float32 { return &l.Tilt }),
		choice("text", "Text mode", "off glyphs", func(l *Look) *int { return &l.Text }),
		number("grain", "Grain", 0, 1, func(l *Look) *float32 { return &l.Grain }),
		number("vignette", "Vignette", 0, 1, func(l *Look) *float32 { return &l.Vignette }),
		number("fringe", "Fringing", 0, 2, func(l *Look) *float32 { return &l.Fringe }),
		number("scanlines", "Scan lines", 0, 1, func(l *Look) *float32 { return &l.Scanlines }),
	),
	group("Grade",
		choice("tone", "Tone curve", "agx aces flat", func(l *Look) *int { return &l.Tone }),
		number("exposure", "Exposure", -2, 2, func(l *Look) *float32 { return &l.Exposure }),
		number("contrast", "Contrast", 0.6, 1.8, func(l *Look) *float32 { return &l.Contrast }),
		number("saturation", "Saturation", 0, 2, func(l *Look) *float32 { return &l.Saturation }),
		number("warmth", "Warmth", -1, 1, func(l *Look) *float32 { return &l.Warmth }),
		number("fade", "Faded blacks", 0, 1, func(l *Look) *float32 { return &l.Fade }),
	),
)

// Get returns a look's value for the setting, written as Set reads it.
func (s *Setting) Get(l *Look) string {
	switch {
	case s.number != nil:
		return formatNumber(*s.number(l))
	case s.colour != nil:
		return s.colour(l).String()
	}
	return s.Choices[*s.choice(l)]
}

func formatNumber(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }

// Set changes one option of a look, or says what it takes.
func (l *Look) Set(key, value string) error {
	at := slices.IndexFunc(Settings, func(s Setting) bool { return s.Key == key })
	if at < 0 {
		return world.Refusal("There is no setting called " + strconv.Quote(key) + ".")
	}
	s := &Settings[at]
	switch {
	case s.number != nil:
		x, err := strconv.ParseFloat(value, 32)
		if inRange := float32(x) >= s.Min && float32(x) <= s.Max; err != nil || !inRange {
			return world.Refusal(key + " takes a number from " + formatNumber(s.Min) + " to " + formatNumber(s.Max) + ".")
		}
		*s.number(l) = float32(x)
	case s.colour != nil:
		digits, marked := strings.CutPrefix(value, "#")
		rgb, err := strconv.ParseUint(digits, 16, 32)
		if err != nil || !marked || len(digits) != 6 {
			return world.Refusal(key + " takes a colour such as #19d8ff.")
		}
		*s.colour(l) = Colour(rgb)
	default:
		index := slices.Index(s.Choices, value)
		if index < 0 {
			return world.Refusal(key + " is one of: " + strings.Join(s.Choices, ", ") + ".")
		}
		*s.choice(l) = index
	}
	return nil
}

// Apply sets options written as key=value, parted by spaces.
func (l *Look) Apply(pairs string) error {
	for pair := range strings.FieldsSeq(pairs) {
		key, value, _ := strings.Cut(pair, "=")
		if err := l.Set(key, value); err != nil {
			return err
		}
	}
	return nil
}

// Changes returns the options in which a look differs from another, as Apply reads them.
func (l *Look) Changes(from *Look) string {
	var pairs []string
	for i := range Settings {
		if s := &Settings[i]; s.Get(l) != s.Get(from) {
			pairs = append(pairs, s.Key+"="+s.Get(l))
		}
	}
	return strings.Join(pairs, " ")
}
