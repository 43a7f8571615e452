package scene

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A glyph is strokes parted by spaces. A stroke is points, each two digits: x
// from 0 to 4, then y from 0 to 6, upwards.
const (
	glyphHeight  = 6
	glyphWidth   = 4
	glyphAdvance = 5.6

	missingGlyph = "0006464000 0046"
)

var glyphs = map[rune]string{
	' ':  "",
	'A':  "0004264440 0242",
	'B':  "00063645443303 3342413000",
	'C':  "4536160501103041",
	'D':  "00062644422000",
	'E':  "46060040 0333",
	'F':  "460600 0333",
	'G':  "45361605011030414323",
	'H':  "0006 4046 0343",
	'I':  "1636 2620 1030",
	'J':  "2646413010 1001",
	'K':  "0006 461303 1340",
	'L':  "060040",
	'M':  "0006234640",
	'N':  "00064046",
	'O':  "100105163645413010",
	'P':  "00063645443303",
	'Q':  "100105163645413010 2240",
	'R':  "00063645443303 2340",
	'S':  "453616050413334241301001",
	'T':  "0646 2620",
	'U':  "060110304146",
	'V':  "062046",
	'W':  "0610233046",
	'X':  "0046 0640",
	'Y':  "062346 2320",
	'Z':  "06460040",
	'Æ':  "00042646 262040 0343",
	'Œ':  "461605011040 2620 2343",
	'Þ':  "0006 053544433202",
	'ß':  "00051636452342413020",
	'0':  "100105163645413010 1234",
	'1':  "152620 1030",
	'2':  "0516364544010040",
	'3':  "05163645443323 334241301001",
	'4':  "30360242",
	'5':  "460604344341301001",
	'6':  "36160501103041423303",
	'7':  "064610",
	'8':  "13040516364544331302011030414233",
	'9':  "10304145361605041343",
	'.':  "2021",
	',':  "2110",
	':':  "2122 2425",
	'!':  "2622 2021",
	'?':  "05163645442322 2021",
	'-':  "1333",
	'+':  "0343 2125",
	'=':  "0242 0444",
	'/':  "0046",
	'(':  "36252130",
	')':  "16252110",
	'<':  "350331",
	'>':  "154311",
	'&':  "40141526353402011020 2042",
	'#':  "1016 3036 0242 0444",
	'\'': "2624",
	'"':  "1614 3634",
	'←':  "4303 250321",
	'→':  "0343 254321",
	'↑':  "2026 042644",
	'↓':  "2620 022042",
}

// accented lists letters that are a plain one and a mark. A mark's y is counted
// from its lift, so that it can lie above or below the letter.
var accented = []struct {
	letters, plain, mark string
	lift                 float32
}{
	{"ÁÉÍÓÚÝĆĹŃŔŚŹ", "AEIOUYCLNRSZ", "1031", 7},
	{"ÀÈÌÒÙ", "AEIOU", "1130", 7},
	{"ÂÊÎÔÛĈĜĤĴŜŴŶ", "AEIOUCGHJSWY", "102130", 7},
	{"ÄËÏÖÜŸ", "AEIOUY", "1011 3031", 7},
	{"ÃÑÕĨŨ", "ANOIU", "00113041", 7},
	{"ČĎĚĽŇŘŠŤŽ", "CDELNRSTZ", "112031", 7},
	{"ĂĞŬ", "AGU", "01103041", 7},
	{"ĀĒĪŌŪ", "AEIOU", "1030", 7.5},
	{"ÅŮ", "AU", "2011223120", 6},
	{"ĊĖĠİŻ", "CEGIZ", "2021", 7},
	{"ŐŰ", "OU", "0011 2031", 7},
	{"ÇŞŢȘȚĢĶĻŅ", "CSTSTGKLN", "223110", -2},
	{"ĄĘĮŲ", "AEIU", "322130", -2},
	{"Ø", "O", "0046", 0},
	{"Ł", "L", "0224", 0},
	{"ÐĐ", "DD", "0323", 0},
}

// glyphOf returns the strokes of a letter, and of its mark if it has one.
func glyphOf(r rune) (strokes, mark string, lift float32) {
	r = unicode.ToUpper(r)
	if strokes, known := glyphs[r]; known {
		return strokes, "", 0
	}
	for _, group := range accented {
		if at := slices.Index([]rune(group.letters), r); at >= 0 {
			return glyphs[rune(group.plain[at])], group.mark, group.lift
		}
	}
	return missingGlyph, "", 0
}

// textWidth returns a text's width in letter heights.
func textWidth(text string) float32 {
	count := float32(utf8.RuneCountInString(text))
	return ((count-1)*glyphAdvance + glyphWidth) / glyphHeight
}

// write draws a text in capitals. along and up are one letter height long.
func (b *builder) write(p pen, text string, start, along, up Vec) {
	p.flags |= beamLetter
	along, up = along.Scale(1.0/glyphHeight), up.Scale(1.0/glyphHeight)
	for _, r := range text {
		strokes, mark, lift := glyphOf(r)
		b.trace(p, strokes, start, along, up)
		b.trace(p, mark, start.Add(up.Scale(lift)), along, up)
		start = start.Add(along.Scale(glyphAdvance))
	}
}

func (b *builder) trace(p pen, strokes string, origin, along, up Vec) {
	point := func(digits string) Vec {
		return origin.Add(along.Scale(float32(digits[0] - '0'))).Add(up.Scale(float32(digits[1] - '0')))
	}
	for stroke := range strings.FieldsSeq(strokes) {
		for ; len(stroke) >= 4; stroke = stroke[2:] {
			b.line(p, point(stroke), point(stroke[2:]))
		}
	}
}
