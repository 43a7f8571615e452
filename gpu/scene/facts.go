package scene

import (
	"cmp"
	"strconv"
	"strings"
)

// Facts is what the tags on boards and screens stand for.
type Facts struct {
	Clock  string // the viewer's time of day, such as "21:05"
	Room   string // its display name
	People int
	Names  string // of the people, parted by ", "

	Latency string // a few lines, or "" until they have been measured
}

// LatencyTag stands for figures that are measured only while somebody looks.
const LatencyTag = "#latency"

// Tags lists the words that make a text live.
var Tags = []struct{ Tag, Meaning string }{
	{"#clock", "The time of day, by each viewer's clock"},
	{"#people", "How many people are in the room"},
	{"#names", "Who is in the room"},
	{"#room", "The room's name"},
	{LatencyTag, "Round trips, and the time at each hop"},
	{"#bars", "On a screen: meters that follow the music"},
	{"#scope", "On a screen: an oscilloscope's figure"},
	{"#stars", "On a screen: a flight through stars"},
	{"#cube", "On a screen: a turning cube"},
}

// mostNameLetters keeps a crowd from pushing the rest of a text off its board.
const mostNameLetters = 120

// SetFacts rebuilds what now reads differently, and reports whether anything does.
func (r *Room) SetFacts(facts Facts) (changed bool) {
	if facts == r.facts {
		return false
	}
	before := r.facts
	r.facts = facts
	for i := range r.Chunks {
		c := &r.Chunks[i]
		for _, text := range c.tagged {
			if before.fill(text, false) != facts.fill(text, false) {
				c.stale, changed = true, true
				break
			}
		}
	}
	return changed
}

// ShowsTag reports whether a text with a tag is in or near a view.
func (r *Room) ShowsTag(sought string, lens *Lens) bool {
	for i := range r.Chunks {
		c := &r.Chunks[i]
		for _, text := range c.tagged {
			for tag := ""; text != ""; {
				if _, tag, text = cutTag(text); strings.EqualFold(tag, sought) && r.ShowsFloor(c.Floor()) && lens.Shows(c.Bounds) {
					return true
				}
			}
		}
	}
	return false
}

// cutTag splits a text round its first '#' and the letters that follow it.
func cutTag(text string) (before, tag, after string) {
	start := strings.IndexByte(text, '#')
	if start < 0 {
		return text, "", ""
	}
	end := start + 1
	for end < len(text) && 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z' {
		end++
	}
	return text[:start], text[start:end], text[end:]
}

// fill replaces a text's tags. On a screen, those that name a programme go too.
func (f Facts) fill(text string, screen bool) string {
	if !strings.Contains(text, "#") {
		return text
	}
	var filled strings.Builder
	for text != "" {
		before, tag, after := cutTag(text)
		filled.WriteString(before)
		if !screen || programmeTagged(tag) == nil {
			filled.WriteString(f.valueOf(tag))
		}
		text = after
	}
	return filled.String()
}

func (f Facts) valueOf(tag string) string {
	switch strings.ToLower(tag) {
	case "#clock":
		return f.Clock
	case "#people":
		return strconv.Itoa(f.People)
	case "#names":
		return shortened(f.Names, mostNameLetters)
	case "#room":
		return f.Room
	case LatencyTag:
		return cmp.Or(f.Latency, "Measuring...")
	}
	return tag
}

// wording returns what a piece says just now, or a stand-in if it was given no text.
func (p piece) wording(standIn string, screen bool) string {
	if p.Text == "" {
		return standIn
	}
	// Tags may grow a text, but not without bound.
	return shortened(strings.TrimSpace(p.room.facts.fill(p.Text, screen)), 2*p.Kind.Info().Text)
}

// Expand returns a text as a screen shows it.
func (r *Room) Expand(text string) string { return r.facts.fill(text, true) }
