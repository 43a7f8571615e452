package looks

import (
	_ "embed"
	"strings"
)

//go:embed profiles.txt
var profileText string

// Profiles lists the named looks, grouped by base. The first is the default.
var Profiles = parseProfiles(profileText)

// Named finds a profile, whatever the case of its name.
func Named(name string) (Look, bool) {
	for i := range Profiles {
		if strings.EqualFold(Profiles[i].Name, name) {
			return Profiles[i], true
		}
	}
	return Look{}, false
}

// parseProfiles reads the format that profiles.txt describes. That file is
// part of the program, so a fault in it panics, which every test would show.
func parseProfiles(text string) []Look {
	var profiles []Look
	head := -1
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || strings.HasPrefix(line, "//"):
		case strings.HasPrefix(line, "[["):
			head = len(profiles)
			profiles = append(profiles, Look{Name: strings.Trim(line, "[]")})
		case strings.HasPrefix(line, "["):
			profiles = append(profiles, profiles[head])
			profiles[len(profiles)-1].Name = strings.Trim(line, "[]")
		default:
			if err := profiles[len(profiles)-1].Apply(line); err != nil {
				panic("profiles.txt: " + line + ": " + err.Error())
			}
		}
	}
	return profiles
}
