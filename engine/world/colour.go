package world

// Colour is a row of the table of named colours. The zero value leaves the
// choice to the room's palette. Rows are only ever appended.
type Colour uint8

var colours = [...]struct {
	name string
	rgb  uint32
}{
	{"", 0xffffff},
	{"cyan", 0x19d8ff},
	{"teal", 0x14e8c0},
	{"green", 0x30e890},
	{"lime", 0xb4f53a},
	{"yellow", 0xffe03a},
	{"amber", 0xffa63a},
	{"orange", 0xff6e2e},
	{"red", 0xff3348},
	{"pink", 0xff3fa4},
	{"violet", 0xa05cff},
	{"blue", 0x3f74ff},
	{"white", 0xe6eeff},
}

// ColourCount is the number of rows in the table, the zero value included.
const ColourCount = Colour(len(colours))

func (c Colour) String() string {
	if c >= ColourCount {
		return ""
	}
	return colours[c].name
}

// RGB returns the colour in sRGB, as 0xRRGGBB.
func (c Colour) RGB() uint32 {
	if c >= ColourCount {
		return colours[0].rgb
	}
	return colours[c].rgb
}

// ColourNamed finds a colour by name. The empty name gives the zero value.
func ColourNamed(name string) (Colour, bool) {
	for c := range ColourCount {
		if colours[c].name == name {
			return c, true
		}
	}
	return 0, false
}

// Palette is a room's three hues: for its structure, its furniture and its accents.
type Palette [3]Colour

// DefaultPalette is blue, cyan and pink.
var DefaultPalette = Palette{11, 1, 9}
