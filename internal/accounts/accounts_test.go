package accounts

import (
	"strings"
	"testing"
)

func TestNicksInAnyScriptAreNormalised(t *testing.T) {
	for typed, want := range map[string]string{
		"\u00a0Ada \t L\n": "Ada L", "Zoe\u0308": "Zoë", "Ａｄａ": "Ada", "山田": "山田", "علی\u200cرضا": "علی\u200cرضا",
		"नमस्ते": "नमस्ते", "👩‍🚀❤️": "👩‍🚀❤️", "<b>": "<b>", strings.Repeat("😀", 24): strings.Repeat("😀", 24),
	} {
		if got, _, err := Nick(typed); got != want || err != nil {
			t.Errorf("%q became %q, %v", typed, got, err)
		}
	}
}

func TestNicksThatCouldMisleadAreRefused(t *testing.T) {
	for _, typed := range []string{
		"", "   ", "a\x00b", "a\x1b[0m", "\u202eadA", "a\u200bb", "\u3164", "\u2800", "\u200d", "\u0301", "\xff",
		strings.Repeat("a", 25), "x" + strings.Repeat("\u0336", 9),
	} {
		if nick, _, err := Nick(typed); err == nil {
			t.Errorf("%q was accepted as %q", typed, nick)
		}
	}
}

func TestNicksThatReadAlikeShareAKey(t *testing.T) {
	for _, pair := range [][2]string{{"Ada", "ADA"}, {"Ada", "Ａda"}, {"Ada", "A\u200dda\ufe0f"}, {"Straße", "STRASSE"}, {"Ada", "Ada \u3164"}} {
		_, a, _ := Nick(pair[0])
		if _, b, _ := Nick(pair[1]); a != b || a == "" {
			t.Errorf("%q has the key %q, and %q has %q", pair[0], a, pair[1], b)
		}
	}
}

func TestAPassCannotBeForgedOrChanged(t *testing.T) {
	gate, pass := NewGate("secret", Keys{}), NewPass()
	sealed := gate.Seal(pass)
	if opened, sound := gate.Open(sealed); !sound || opened != pass {
		t.Errorf("got %v", opened)
	}
	for _, forged := range []string{"", "...", "x" + sealed[1:], sealed + ".x", NewGate("other", Keys{}).Seal(pass)} {
		if _, sound := gate.Open(forged); sound {
			t.Errorf("%q was accepted", forged)
		}
	}
}

func TestKeysGrantEntryAndBuilding(t *testing.T) {
	for _, c := range []struct {
		access, builder, given string
		enter, build           bool
	}{
		{"", "", "", true, true},
		{"in", "", "", false, true},
		{"in", "", "in", true, true},
		{"", "make", "", true, false},
		{"in", "make", "wrong", false, false},
		{"in", "make", "in", true, false},
		{"in", "make", "make", true, true},
		{"in", "make", "boss", true, true},
		{"", "", "boss", true, true},
	} {
		gate, pass := NewGate("secret", Keys{c.access, c.builder, "boss"}), NewPass()
		gate.Present(&pass, c.given)
		if gate.MayEnter(pass) != c.enter || gate.MayBuild(pass) != c.build || gate.IsAdmin(pass) != (c.given == "boss") {
			t.Errorf("%+v: may enter %v, may build %v", c, gate.MayEnter(pass), gate.MayBuild(pass))
		}
	}
}

func TestChangingAKeyVoidsWhatItGranted(t *testing.T) {
	pass := NewPass()
	if !NewGate("secret", Keys{Access: "old"}).Present(&pass, "old") || NewGate("secret", Keys{Access: "new"}).MayEnter(pass) {
		t.Error("the old key still lets its holder in")
	}
}

func TestTheAdminKeyIsNeverEmptyAndIsVoidedByAChange(t *testing.T) {
	pass := NewPass()
	if gate := NewGate("secret", Keys{}); gate.Present(&pass, "") || gate.IsAdmin(pass) {
		t.Error("no key made an admin")
	}
	gate := NewGate("secret", Keys{Admin: "old"})
	gate.Present(&pass, "old")
	if pass, _ = gate.Open(gate.Seal(pass)); !gate.IsAdmin(pass) || NewGate("secret", Keys{Admin: "new"}).IsAdmin(pass) {
		t.Error("the cookie does not follow the key")
	}
}

func TestACookieWithoutAnAdminFieldStillOpens(t *testing.T) {
	gate := NewGate("secret", Keys{Access: "in", Admin: "boss"})
	body := "ACTOR." + gate.sign("key", "ACTORin") + "."
	if pass, sound := gate.Open(body + "." + gate.sign("pass", body)); !sound || pass.Actor != "ACTOR" || !gate.MayEnter(pass) || gate.IsAdmin(pass) {
		t.Errorf("%+v, %v", pass, sound)
	}
}
