package tiled

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// report gathers what was left out, a line for each sort of thing, and other notes.
type report struct {
	sorts []string // in the order met
	names map[string][]string
	notes []string
}

// leaveOut notes the named things of one sort. With no names there is nothing to note.
func (r *report) leaveOut(sort string, names ...string) {
	for _, name := range names {
		r.leaveOutAll(sort)
		// One name more than is shown tells that the list goes on.
		if listed := r.names[sort]; len(listed) <= mostNames && !slices.Contains(listed, name) {
			r.names[sort] = append(listed, name)
		}
	}
}

// leaveOutAll notes a sort of thing whose members have no names worth listing.
func (r *report) leaveOutAll(sort string) {
	if r.names == nil {
		r.names = map[string][]string{}
	}
	if _, met := r.names[sort]; !met {
		r.names[sort] = nil
		r.sorts = append(r.sorts, sort)
	}
}

func (r *report) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *report) lines() []string {
	var lines []string
	for _, sort := range r.sorts {
		lines = append(lines, "left out "+sort+listing(r.names[sort]))
	}
	return append(lines, r.notes...)
}

func listing(names []string) string {
	if len(names) == 0 {
		return ""
	}
	var shown []string
	for _, name := range names[:min(len(names), mostNames)] {
		shown = append(shown, strconv.Quote(name))
	}
	if len(names) > mostNames {
		shown = append(shown, "and more")
	}
	return ": " + strings.Join(shown, ", ")
}
