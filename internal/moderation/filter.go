package moderation

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// filter masks whole words, whatever their case and accents. A word that starts
// or ends with '*' also matches with anything before or after it.
type filter struct {
	typed string
	words []pattern
}

type pattern struct {
	word          string
	before, after bool
}

func newFilter(typed string) filter {
	f := filter{typed: typed}
	for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if p := (pattern{folded(word), strings.HasPrefix(word, "*"), strings.HasSuffix(word, "*")}); p.word != "" {
			f.words = append(f.words, p)
		}
	}
	return f
}

// inWord takes in marks and invisible characters, so that they cannot part a word.
func inWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark, unicode.Cf)
}

func folded(word string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

func (p pattern) matches(word string) bool {
	switch {
	case p.before && p.after:
		return strings.Contains(word, p.word)
	case p.before:
		return strings.HasSuffix(word, p.word)
	case p.after:
		return strings.HasPrefix(word, p.word)
	}
	return word == p.word
}

// mask keeps the number of characters, so that a masked text still fits its limit.
func (f filter) mask(text string) string {
	if len(f.words) == 0 {
		return text
	}
	runes := []rune(text)
	for start := 0; start < len(runes); start++ {
		end := start
		for end < len(runes) && inWord(runes[end]) {
			end++
		}
		if word := folded(string(runes[start:end])); word != "" && slices.ContainsFunc(f.words, func(p pattern) bool { return p.matches(word) }) {
			for i := start; i < end; i++ {
				runes[i] = '*'
			}
		}
		start = end
	}
	return string(runes)
}
