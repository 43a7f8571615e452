package scene

import "strings"

const (
	linePitch   = 1.62 // in letter heights; it leaves room for accents
	longestWord = 24   // a word with more letters may be broken

	// Lines are kept as they were typed unless wrapping makes the letters this much taller.
	worthWrapping = 1.3
)

// cutLetters splits a text after some letters, each with its marks.
func cutLetters(text string, count int) (head, tail string) {
	for i, r := range text {
		if takesNoSpace(r) {
			continue
		}
		if count--; count < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// shortened ends a text in an ellipsis if it has too many letters.
func shortened(text string, most int) string {
	if letterCount(text) <= most {
		return text
	}
	head, _ := cutLetters(text, most-1)
	return head + "…"
}

// cutLine takes from a paragraph the words that fit in some columns.
func cutLine(paragraph string, columns int) (line, rest string) {
	line, rest = cutLetters(paragraph, columns)
	if space := strings.LastIndexByte(line, ' '); rest != "" && rest[0] != ' ' && space > 0 {
		line, rest = paragraph[:space], paragraph[space:]
	}
	return strings.TrimRight(line, " "), strings.TrimLeft(rest, " ")
}

// wrap calls back with each line of a text, and the number of its paragraph.
func wrap(text string, columns int, each func(line string, paragraph int)) {
	for number, more := 0, true; more; number++ {
		var paragraph, line string
		paragraph, text, more = strings.Cut(text, "\n")
		paragraph = strings.Trim(paragraph, " ")
		for first := true; first || paragraph != ""; first = false {
			line, paragraph = cutLine(paragraph, columns)
			each(line, number)
		}
	}
}

// setting is a way to fit a text into a rectangle.
type setting struct {
	columns, lines int
	size           float32 // the height of a letter
}

func (s setting) height() float32 { return (float32(s.lines-1)*linePitch + 1) * s.size }

// typeset finds the setting with the largest letters, up to a tallest.
func typeset(text string, width, height, tallest float32) setting {
	try := func(columns int) setting {
		s, widest := setting{columns: columns, size: 1}, 1
		wrap(text, columns, func(line string, _ int) {
			s.lines++
			widest = max(widest, letterCount(line))
		})
		s.size = min(tallest, width/lettersWidth(widest), height/s.height())
		return s
	}
	narrowest := 1
	for word := range strings.FieldsSeq(text) {
		narrowest = max(narrowest, min(letterCount(word), longestWord))
	}
	best := try(len(text) + 1)
	toBeat := best.size * worthWrapping
	for columns := narrowest; width/lettersWidth(columns) > toBeat && columns < len(text); columns++ {
		if s := try(columns); s.size > toBeat {
			best, toBeat = s, s.size
		}
	}
	return best
}

// panel is an upright rectangle, as its reader sees it.
type panel struct {
	centre, along Vec
	halfX, halfZ  float32
}

// at returns a point by its place from -1 to 1, rightwards and upwards.
func (f panel) at(x, z float32) Vec { return f.centre.Add(f.along.Scale(x * f.halfX)).up(z * f.halfZ) }

func (f panel) inset(margin float32) panel {
	f.halfX -= margin
	f.halfZ -= margin
	return f
}

func (b *builder) border(p pen, f panel) {
	b.loop(p, f.at(-1, -1), f.at(1, -1), f.at(1, 1), f.at(-1, 1))
}

// letter fills a panel with centred lines. The first paragraph has an ink of its own.
func (b *builder) letter(f panel, text string, tallest float32, heading, body Ink) {
	s := typeset(text, 2*f.halfX, 2*f.halfZ, tallest)
	// Small letters need a finer, cooler beam, or they would run together.
	style := tube(heading, min(0.7+5*s.size, 2.8), min(0.5+2.2*s.size, 1.5))
	along, baseline := f.along.Scale(s.size), f.centre.up(s.height()/2-s.size)
	wrap(text, s.columns, func(line string, paragraph int) {
		style := style
		if paragraph > 0 {
			style.ink = body
		}
		if style.ink == inkPale { // white is far brighter than any colour
			style.glow *= 0.55
		}
		b.write(style, line, baseline.Sub(along.Scale(textWidth(line)/2)), along, upward.Scale(s.size))
		baseline.Z -= linePitch * s.size
	})
}
