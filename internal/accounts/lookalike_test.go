package accounts

import "testing"

func alike(t *testing.T, a, b string) bool {
	t.Helper()
	a, _, errA := Nick(a)
	b, _, errB := Nick(b)
	if errA != nil || errB != nil {
		t.Fatal(errA, errB)
	}
	return Alike(a, b)
}

func TestLookalikesShareASkeleton(t *testing.T) {
	for nick, others := range map[string][]string{
		"Ada":    {"ada", "\u0410d\u0430", "\u0391da", "Àdá", "A d a", "A.d-a_", "Ada★", "𝐀𝐝𝐚", "A\u200dda", "Ada\u3164"},
		"Bob":    {"B0b", "\u0412\u041e\u0412", "\u0392\u03bfb", "Bøb"},
		"Mila":   {"Mi1a", "MiIa", "M1LA", "rnila", "\u041cila", "Miła", "Mi|a"},
		"Helen":  {"\u0397elen", "\u041d\u0435l\u0435n", "HELEN"},
		"Walter": {"VValter"},
		"Straße": {"strasse"},
		"🚀 🌙":    {"🚀🌙"},
	} {
		for _, other := range others {
			if !alike(t, nick, other) {
				t.Errorf("%q %q does not pass for %q %q", other, skeletons(other), nick, skeletons(nick))
			}
		}
	}
}

func TestDifferentNicksDoNot(t *testing.T) {
	nicks := []string{"Ada", "Adam", "Ada2", "Ida", "Hana", "Nana", "Vana", "山田", "山本", "राम", "रमा", "रूम", "Иван", "Инна", "🚀", "🌙", "...", "---"}
	for i, a := range nicks {
		for _, b := range nicks[:i] {
			if alike(t, a, b) {
				t.Errorf("%q passes for %q", a, b)
			}
		}
	}
}
