package views

import (
	"strings"

	"maschinenraum/internal/moderation"
	"maschinenraum/realtime/room"
)

// Whereabouts is someone in another room. Room is empty if the reader could not follow them there.
type Whereabouts struct {
	Nick, Room, Title string
	Away              bool
}

// Elsewhere is the part of the list of people that the room itself does not know.
type Elsewhere struct {
	People  []Whereabouts
	More    int
	Blocked []moderation.Sighting
}

// Card is what one person can see of another, and do about them.
type Card struct {
	Base, Nick    string
	Seal          string         // comes back with each action
	Presence      *room.Presence // nil if they have left
	Self, Blocked bool

	// For moderators.
	MaySanction, MayGrant, ServerWide bool
	Actor                             string
	Lines                             []room.Line
}

func (c Card) standing() string {
	p := c.Presence
	if p == nil {
		return "No longer in this room"
	}
	role := p.Role.String()
	words := []string{strings.ToUpper(role[:1]) + role[1:]}
	if p.Claimed {
		words = append(words, "has claimed this nick")
	}
	if p.Away {
		words = append(words, "away")
	}
	if p.Muted && c.MaySanction {
		words = append(words, "muted")
	}
	return strings.Join(words, " · ")
}

func (c Card) reach() string {
	if c.ServerWide {
		return "the whole server"
	}
	return "this room"
}
