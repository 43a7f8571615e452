package accounts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"maschinenraum/engine/world"
)

const (
	longestNick      = 24  // in characters as people count them
	longestNickBytes = 192 // so that a character cannot be a tower of marks
	mostMarks        = 4   // on one letter
)

const (
	errNoNick      world.Refusal = "Pick a nickname with at least one visible character."
	errLongNick    world.Refusal = "A nickname has at most 24 characters."
	errControlNick world.Refusal = "A nickname cannot hold control characters."
)

// Nick normalises a nickname. Its key is the same for nicks that differ only in
// case, width, composition or invisible characters.
func Nick(typed string) (nick, key string, err error) {
	if !utf8.ValidString(typed) {
		return "", "", errControlNick
	}
	nick = strings.Join(strings.Fields(norm.NFKC.String(typed)), " ")
	marks := 0
	for _, r := range nick {
		if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && !shapes(r) {
			return "", "", errControlNick
		}
		if marks++; !unicode.Is(unicode.Mn, r) {
			marks = 0
		}
		if marks > mostMarks {
			return "", "", errLongNick
		}
	}
	if len(nick) > longestNickBytes || uniseg.GraphemeClusterCount(nick) > longestNick {
		return "", "", errLongNick
	}
	key = strings.Join(strings.Fields(strings.Map(visible, nick)), " ")
	key = norm.NFKC.String(cases.Fold().String(key))
	if !strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsMark(r) && r != ' ' }) {
		return "", "", errNoNick
	}
	return nick, key, nil
}

// shapes reports the format characters that scripts and emoji need: joiners and flag tags.
func shapes(r rune) bool {
	return unicode.Is(unicode.Join_Control, r) || r >= 0xe0020 && r <= 0xe007f
}

func visible(r rune) rune {
	const brailleBlank = 0x2800
	if shapes(r) || r == brailleBlank || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return r
}
