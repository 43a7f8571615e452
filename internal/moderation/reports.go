package moderation

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

const (
	// An evidence event is logged under whoever wrote its text, so that erasing them blanks it.
	evidenceKind = "evidence"

	mostOpenReports     = 1000
	mostOpenReportsEach = 10
)

// Where a piece of evidence comes from.
const (
	FromReporter = "reason"
	FromRoom     = "room"
	FromNearby   = "nearby"
	FromWhisper  = "whisper"
	FromLetter   = "letter"
)

// Evidence is a text that came with a report.
type Evidence struct {
	Author room.Author `json:"-"`
	Erased bool        `json:"-"`

	Report string `json:"report"`
	From   string `json:"from"`
	Said   int64  `json:"said_us"`
	Text   string `json:"text"`
}

// ReportTalk reports someone in a room, with the talk that the room remembers of them.
func (d *Desk) ReportTalk(by room.Guest, name, actor, nick, reason string) error {
	var evidence []Evidence
	d.House.Each(name, func(r *room.Room) {
		for _, line := range r.Evidence(by.Actor, actor) {
			from := [...]string{wire.ToRoom: FromRoom, wire.ToNearby: FromNearby, wire.ToOne: FromWhisper}[line.Scope]
			evidence = append(evidence, Evidence{Author: room.Author{Actor: line.Actor, Nick: line.Nick}, From: from, Said: line.Micros, Text: line.Text})
		}
	})
	return d.report(by, Action{Room: name, Actor: actor, Nick: nick}, reason, evidence)
}

// ReportLetter reports a letter's sender, and shows moderators that one letter.
func (d *Desk) ReportLetter(reporter, sender room.Author, reason, text string) error {
	letter := Evidence{Author: sender, From: FromLetter, Said: sender.Micros, Text: text}
	return d.report(room.Guest{Actor: reporter.Actor, Nick: reporter.Nick}, Action{Actor: sender.Actor, Nick: sender.Nick}, reason, []Evidence{letter})
}

func (d *Desk) report(by room.Guest, a Action, reason string, evidence []Evidence) error {
	reason, err := world.Plain(reason, longestText, "A reason")
	if err != nil {
		return err
	}
	now := d.now().UnixMicro()
	a.Kind, a.Ref, a.Number = report, rand.Text(), now
	var events []store.Event
	for _, e := range append(evidence, Evidence{Author: room.Author{Actor: by.Actor, Nick: by.Nick}, From: FromReporter, Said: now, Text: reason}) {
		e.Report, e.Author.Micros = a.Ref, now
		events = append(events, eventOf(e.Author, evidenceKind, e))
	}
	return d.record(by, &a, func() error {
		var open, own int
		for _, r := range d.reports {
			if r.Resolution == nil {
				if open++; r.By.Actor == by.Actor {
					own++
				}
			}
		}
		switch {
		case a.Actor == by.Actor:
			return world.Refusal("You cannot report yourself.")
		case own >= mostOpenReportsEach || open >= mostOpenReports:
			return world.Refusal("The moderators have yet to read the earlier reports. Try again later.")
		}
		return nil
	}, events...)
}

// Evidence returns what came with a report, oldest first. The reporter's reason is last.
func (d *Desk) Evidence(ctx context.Context, r Report) ([]Evidence, error) {
	at := time.UnixMicro(r.Number)
	page, err := d.store.Search(ctx, store.Query{Room: Stream, Kinds: []string{evidenceKind}, From: at, Until: at.Add(time.Microsecond)})
	slices.SortFunc(page.Hits, func(a, b store.Hit) int { return int(a.Seq - b.Seq) })
	var list []Evidence
	for _, hit := range page.Hits {
		e := Evidence{Author: room.Author{Actor: hit.Actor, Nick: hit.Nick, Micros: hit.Micros}}
		if err := json.Unmarshal([]byte(hit.Payload), &e); err != nil {
			return nil, err
		}
		if _, e.Erased = hit.Text(); e.Report == r.Ref {
			list = append(list, e)
		}
	}
	return list, err
}
