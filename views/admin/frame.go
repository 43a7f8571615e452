// Package admin owns the HTML of the admin pages, and the words that they use for what has happened.
package admin

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/internal/history"
	"maschinenraum/internal/moderation"
	"maschinenraum/realtime/room"
	"maschinenraum/views"
)

// Frame is what every page knows of its reader.
type Frame struct {
	views.Assets
	Origin string // scheme and host, for links that are passed on
	Here   string // the page's own address, after /admin/
	Said   string // what came of the last form, if it was sent without scripts
	Now    time.Time

	Me          room.Guest
	Role        wire.Role        // on the whole server
	Rooms       []room.Headcount // those that they moderate
	OpenReports int
	May         func(moderation.Action) bool
}

// Staff reports whether the reader moderates the whole server.
func (f Frame) Staff() bool { return f.Role >= wire.Moderator }

// Link returns the address of an admin page, with the pairs of a query that have a value.
func (f Frame) Link(path string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return strings.TrimSuffix(f.Base+"/admin/"+path+"?"+query.Encode(), "?")
}

func (f Frame) personLink(actor string) string { return f.Link("people/" + url.PathEscape(actor)) }
func (f Frame) roomLink(name string) string    { return f.Link("rooms/" + url.PathEscape(name)) }
func (f Frame) doorLink(name string) string    { return f.Base + "/r/" + url.PathEscape(name) }

func (f Frame) inviteLink(invite moderation.Invitation) string {
	return f.Origin + f.doorLink(invite.Room) + "?invite=" + invite.Ref
}

// Title returns what a room is called. One whose file has gone has only its name.
func (f Frame) Title(name string) string {
	for _, r := range f.Rooms {
		if r.Room == name {
			return r.Title
		}
	}
	return name
}

func (f Frame) where(name string) string {
	if name == "" {
		return "on the whole server"
	}
	return "in " + f.Title(name)
}

func (f Frame) may(kind moderation.Kind, name, actor string) bool {
	return f.May(moderation.Action{Kind: kind, Room: name, Actor: actor})
}

// When words a time in the reader's zone, with no more of the date than differs from today's.
func (f Frame) When(micros int64) string {
	switch t := time.UnixMicro(micros).In(f.Now.Location()); {
	case t.Year() != f.Now.Year():
		return t.Format("2 Jan 2006, 15:04")
	case t.YearDay() != f.Now.YearDay():
		return t.Format("2 Jan, 15:04")
	default:
		return t.Format("15:04")
	}
}

func (f Frame) until(a moderation.Action) string {
	if a.Until == 0 {
		return "for good"
	}
	return "until " + f.When(a.Until)
}

func (f Frame) zone() string { return strings.ReplaceAll(f.Now.Location().String(), "_", " ") }

// People returns a number of them, as in "1 person".
func People(n int) string {
	if n == 1 {
		return "1 person"
	}
	return fmt.Sprintf("%d people", n)
}

// span words a length of time in its largest fitting unit.
func span(d time.Duration) string {
	const day = 24 * time.Hour
	switch d = d.Round(time.Minute); {
	case d >= day && d%day == 0:
		return history.Count(int(d/day), "day")
	case d >= time.Hour && d%time.Hour == 0:
		return history.Count(int(d/time.Hour), "hour")
	}
	return history.Count(int(d/time.Minute), "minute")
}

func milliseconds(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// choice is one value of a field, with what it is called.
type choice struct{ value, label string }

// spans offers lengths of time, which forms send as minutes.
func spans(minutes ...int) (choices []choice) {
	for _, m := range minutes {
		choices = append(choices, choice{fmt.Sprint(m), span(time.Duration(m) * time.Minute)})
	}
	return choices
}

const (
	hourMinutes = 60
	dayMinutes  = 24 * hourMinutes
)

// tab is an entry of the navigation. Its icon is an SVG path on a grid of 20.
type tab struct {
	path, label, icon string
	staff             bool
}

var tabs = []tab{
	{"", "Overview", "M10 2.5 18 7l-8 4.5L2 7zM2 11.5l8 4.5 8-4.5", false},
	{"people", "People", "M7.5 4a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4zM2 16.5c.5-6 10.5-6 11 0M13 4.3c2.7.8 2.7 4 0 4.8M15 12.3c1.7.7 2.8 2.1 3 4.2", false},
	{"reports", "Reports", "M4.5 18V3h11L13 7l2.5 4h-11", true},
	{"history", "History", "M3.5 10a6.5 6.5 0 1 0 2-4.7M3 2.5v3.5h3.5M10 6.5V10l2.5 1.8", false},
	{"audit", "Audit", "M4.5 2.5h11v15h-11zM7.5 6.5h5M7.5 10h5M7.5 13.5h3", false},
	{"server", "Server", "M2.5 6H11M15 6h2.5M2.5 14H5M9 14h8.5M13 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM7 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4z", true},
}

// sheet describes a page to its frame.
type sheet struct {
	title, tab string
	poll       string // the address that keeps it live, or "" if it is not
}

func (f Frame) live(title, tab string) sheet { return sheet{title, tab, f.Base + "/admin/" + f.Here} }
