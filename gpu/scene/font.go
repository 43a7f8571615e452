package scene

import (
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
		strokes, known := glyphs[unicode.ToUpper(r)]
		if !known {
			strokes = missingGlyph
		}
		var previous Vec
		for i, down := 0, false; i < len(strokes); {
			if strokes[i] == ' ' {
				i, down = i+1, false
				continue
			}
			point := start.Add(along.Scale(float32(strokes[i] - '0'))).Add(up.Scale(float32(strokes[i+1] - '0')))
			if down {
				b.line(p, previous, point)
			}
			previous, i, down = point, i+2, true
		}
		start = start.Add(along.Scale(glyphAdvance))
	}
}
