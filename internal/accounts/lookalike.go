package accounts

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Since I passes for l, and case does not count, i must too. Unicode's table lacks the other.
var alsoAlike = strings.NewReplacer("i", "l", "vv", "w")

// Alike reports whether one normalised nick can be taken for another.
func Alike(a, b string) bool {
	shapes := skeletons(b)
	return slices.ContainsFunc(skeletons(a), func(shape string) bool { return slices.Contains(shapes, shape) })
}

// skeletons returns the shapes that a nick can be taken for. Two nicks look alike if they share one.
// There are several because a letter's lookalike depends on its case: Greek eta passes for H, or for n.
func skeletons(nick string) []string {
	nick = strings.Map(visible, nick)
	shapes := []string{skeleton(nick), skeleton(cases.Fold().String(nick)), skeleton(strings.ToUpper(nick))}
	slices.Sort(shapes)
	return slices.Compact(shapes)
}

// skeleton is that of UTS #39, without case, accents, spaces, punctuation and symbols.
func skeleton(text string) string {
	// The second round is for what folding brings out, such as the m that passes for rn.
	for range 2 {
		text = cases.Fold().String(confusables.Skeleton(text))
	}
	text = norm.NFD.String(text)
	bare := strings.Map(func(r rune) rune {
		// Accents belong to no script. The marks that do are vowels, and tell names apart.
		if unicode.In(r, unicode.Inherited, unicode.Z, unicode.P, unicode.S) {
			return -1
		}
		return r
	}, text)
	if bare == "" { // all emoji, say
		return strings.ReplaceAll(text, " ", "")
	}
	return alsoAlike.Replace(bare)
}
