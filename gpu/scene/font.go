package scene

import (
	"slices"
	"strings"
	"unicode"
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
	' ':      "",
	'A':      "0004264440 0242",
	'B':      "00063645443303 3342413000",
	'C':      "4536160501103041",
	'D':      "00062644422000",
	'E':      "46060040 0333",
	'F':      "460600 0333",
	'G':      "45361605011030414323",
	'H':      "0006 4046 0343",
	'I':      "1636 2620 1030",
	'J':      "2646413010 1001",
	'K':      "0006 461303 1340",
	'L':      "060040",
	'M':      "0006234640",
	'N':      "00064046",
	'O':      "100105163645413010",
	'P':      "00063645443303",
	'Q':      "100105163645413010 2240",
	'R':      "00063645443303 2340",
	'S':      "453616050413334241301001",
	'T':      "0646 2620",
	'U':      "060110304146",
	'V':      "062046",
	'W':      "0610233046",
	'X':      "0046 0640",
	'Y':      "062346 2320",
	'Z':      "06460040",
	'Æ':      "00042646 262040 0343",
	'Œ':      "461605011040 2620 2343",
	'Þ':      "0006 053544433202",
	'ß':      "00051636452342413020",
	'0':      "100105163645413010 1234",
	'1':      "152620 1030",
	'2':      "0516364544010040",
	'3':      "05163645443323 334241301001",
	'4':      "30360242",
	'5':      "460604344341301001",
	'6':      "36160501103041423303",
	'7':      "064610",
	'8':      "13040516364544331302011030414233",
	'9':      "10304145361605041343",
	'.':      "2021",
	',':      "2110",
	':':      "2122 2425",
	'!':      "2622 2021",
	'?':      "05163645442322 2021",
	'-':      "1333",
	'+':      "0343 2125",
	'=':      "0242 0444",
	'/':      "0046",
	'(':      "36252130",
	')':      "16252110",
	'<':      "350331",
	'>':      "154311",
	'&':      "40141526353402011020 2042",
	'#':      "1016 3036 0242 0444",
	'\'':     "2624",
	'"':      "1614 3634",
	'←':      "4303 250321",
	'→':      "0343 254321",
	'↑':      "2026 042644",
	'↓':      "2620 022042",
	'↖':      "4105 020535",
	'↗':      "0145 154542",
	'↘':      "0541 114144",
	'↙':      "4501 040131",
	';':      "2425 2110",
	'%':      "0046 0506161505 3031414030",
	'*':      "2125 0442 0244",
	'@':      "32121434324245361605011040",
	'_':      "0040",
	'[':      "36161030",
	']':      "16363010",
	'{':      "36252413222130",
	'}':      "16252433222110",
	'\\':     "0640",
	'|':      "2026",
	'^':      "142634",
	'`':      "1625",
	'~':      "03143243",
	'$':      "4515041333423101 2026",
	'€':      "463615113040 0434 0232",
	'£':      "45362615110040 0333",
	'°':      "1416363414",
	'…':      "0001 2021 4041",
	'·':      "2323",
	'•':      "1322332413",
	'×':      "0145 0541",
	'–':      "0343",
	'—':      "0343",
	'‘':      "362524",
	'’':      "262514",
	'‚':      "2110",
	'“':      "261514 463534",
	'”':      "161504 363524",
	'„':      "1100 3120",
	'«':      "250321 452341",
	'»':      "052301 254321",
	'¡':      "2024 2526",
	'¿':      "41301001022324 2526",
	'♥':      "200305162436454320",
	'♪':      "262110011221 263544",
	'★':      "102630044410",
	'Ĳ':      "0600 4641302011",
	'Ŋ':      "0006 0536454130",
	'ĸ':      "0004 340230",
	'ẞ':      "00051636452342413020",
	'\u00a0': "",
}

// accented lists letters that are a plain one and a mark. A mark's y is counted
// from its lift, so that it can lie above or below the letter.
var accented = []struct {
	letters, plain, mark string
	lift                 float32
	alone                rune // the mark as a character that follows its letter
}{
	{"ÁÉÍÓÚÝĆĹŃŔŚŹ", "AEIOUYCLNRSZ", "1031", 7, '\u0301'},
	{"ÀÈÌÒÙ", "AEIOU", "1130", 7, '\u0300'},
	{"ÂÊÎÔÛĈĜĤĴŜŴŶ", "AEIOUCGHJSWY", "102130", 7, '\u0302'},
	{"ÄËÏÖÜŸ", "AEIOUY", "1011 3031", 7, '\u0308'},
	{"ÃÑÕĨŨ", "ANOIU", "00113041", 7, '\u0303'},
	{"ČĎĚĽŇŘŠŤŽ", "CDELNRSTZ", "112031", 7, '\u030c'},
	{"ĂĞŬĔĬŎ", "AGUEIO", "01103041", 7, '\u0306'},
	{"ĀĒĪŌŪ", "AEIOU", "1030", 7.5, '\u0304'},
	{"ÅŮ", "AU", "2011223120", 6, '\u030a'},
	{"ĊĖĠİŻ", "CEGIZ", "2021", 7, '\u0307'},
	{"ŐŰ", "OU", "0011 2031", 7, '\u030b'},
	{"ÇŞŢȘȚĢĶĻŅŖ", "CSTSTGKLNR", "223110", -2, '\u0327'},
	{"ĄĘĮŲ", "AEIU", "322130", -2, '\u0328'},
	{"Ø", "O", "0046", 0, '\u0338'},
	{"Ł", "L", "0224", 0, '\u0337'},
	{"ÐĐŦ", "DDT", "0323", 0, '\u0335'},
	{"Ħ", "H", "0545", 0, 0},
	{"Ŀ", "L", "3334", 0, 0},
	{"ŉ", "N", "0011", 7, 0},
}

// glyphOf returns the strokes of a letter, and of its mark if it has one.
func glyphOf(r rune) (strokes, mark string, lift float32) {
	r = unicode.ToUpper(r)
	if strokes, known := glyphs[r]; known {
		return strokes, "", 0
	}
	for _, group := range accented {
		if r == group.alone && r != 0 {
			return "", group.mark, group.lift
		}
		if at := slices.Index([]rune(group.letters), r); at >= 0 {
			return glyphs[rune(group.plain[at])], group.mark, group.lift
		}
	}
	if takesNoSpace(r) {
		return "", "", 0
	}
	return missingGlyph, "", 0
}

// takesNoSpace reports whether a character belongs to the letter before it: an
// accent typed by itself, or one of the joiners and selectors in emoji.
func takesNoSpace(r rune) bool {
	return '\u0300' <= r && r <= '\u036f' || '\ufe00' <= r && r <= '\ufe0f' || r == '\u200d'
}

func letterCount(text string) (count int) {
	for _, r := range text {
		if !takesNoSpace(r) {
			count++
		}
	}
	return count
}

// lettersWidth returns the width of some letters, in letter heights.
func lettersWidth(count int) float32 {
	return (float32(count-1)*glyphAdvance + glyphWidth) / glyphHeight
}

// textWidth returns a text's width in letter heights.
func textWidth(text string) float32 { return lettersWidth(letterCount(text)) }

// write draws a text in capitals. along and up are one letter height long.
func (b *builder) write(p pen, text string, start, along, up Vec) {
	p.flags |= beamLetter
	along, up = along.Scale(1.0/glyphHeight), up.Scale(1.0/glyphHeight)
	for _, r := range text {
		if takesNoSpace(r) {
			start = start.Sub(along.Scale(glyphAdvance))
		}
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
