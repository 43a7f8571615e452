package letters

import (
	"context"
	"errors"
	"time"

	"maschinenraum/engine/world"
	"maschinenraum/realtime/room"
)

const lettersPerPage = 20

// ErrNoLetter is the same for a letter that is gone and for somebody else's.
var ErrNoLetter = errors.New("there is no such letter")

// Letter is one letter, as its sender or its recipient sees it.
type Letter struct {
	ID       int64
	Box      Box
	From, To string // nicks
	Guest    bool   // the sender had claimed no nick
	Time     time.Time
	Text     string // Markdown
	Answers  int64  // the letter that it replies to, if the reader still has that

	// These are for the recipient alone.
	Unread, Reported bool
	ReplyTo          string // the sender's claimed nick, if they have one by now
}

// Page is part of a box, the newest letter first.
type Page struct {
	Letters       []Letter
	Number, Count int // of pages, from 1
}

// List returns a page of an actor's box, or the nearest that there is.
func (p *Post) List(ctx context.Context, actor string, box Box, number int) (Page, error) {
	p.mu.RLock()
	all := p.box(actor, box)
	page := Page{Count: max((len(all)+lettersPerPage-1)/lettersPerPage, 1)}
	page.Number = min(max(number, 1), page.Count)
	var wanted []envelope
	for i := len(all) - 1 - (page.Number-1)*lettersPerPage; i >= 0 && len(wanted) < lettersPerPage; i-- {
		wanted = append(wanted, *all[i])
	}
	p.mu.RUnlock()
	texts, err := p.fetch(ctx, wanted)
	for _, e := range wanted {
		if text, kept := texts[e.id]; kept {
			page.Letters = append(page.Letters, p.show(e, box, text))
		}
	}
	return page, err
}

// Read returns a letter to its sender or its recipient, and to nobody else. It is then no longer unread.
func (p *Post) Read(ctx context.Context, actor string, id int64) (Letter, error) {
	e, letter, err := p.open(ctx, actor, id)
	if err != nil || !letter.Unread {
		return letter, err
	}
	// If this cannot be saved the letter stays unread, which is no reason to hide it.
	if _, err := p.commit(fact{kind: kindRead, by: room.Author{Actor: actor, Nick: letter.To}, Letters: []int64{id}}, nil); err == nil {
		p.changed(e.to)
	}
	return letter, nil
}

func (p *Post) open(ctx context.Context, actor string, id int64) (envelope, Letter, error) {
	e, box, held := p.heldBy(actor, id)
	if !held {
		return e, Letter{}, ErrNoLetter
	}
	texts, err := p.fetch(ctx, []envelope{e})
	if err != nil {
		return e, Letter{}, err
	}
	text, kept := texts[id]
	if !kept {
		return e, Letter{}, ErrNoLetter
	}
	return e, p.show(e, box, text), nil
}

func (p *Post) heldBy(actor string, id int64) (envelope, Box, bool) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	for _, box := range []Box{Inbox, Sent} {
		if e := p.envelopes[id]; e.heldBy(actor, box) {
			return *e, box, true
		}
	}
	return envelope{}, Inbox, false
}

func (p *Post) show(e envelope, box Box, text string) Letter {
	letter := Letter{ID: e.id, Box: box, From: e.from.Nick, Guest: e.guest, Time: time.UnixMicro(e.from.Micros), Text: text}
	letter.To, _ = p.registry.NickOf(e.to)
	if _, _, held := p.heldBy(e.holder(box), e.answers); held {
		letter.Answers = e.answers
	}
	if box == Inbox {
		letter.Unread, letter.Reported = !e.read, e.reported
		letter.ReplyTo, _ = p.registry.NickOf(e.from.Actor)
	}
	return letter
}

// Denounce passes a letter that the actor has received to the Report hook, once.
func (p *Post) Denounce(ctx context.Context, actor string, id int64, reason string) error {
	e, letter, err := p.open(ctx, actor, id)
	switch {
	case err != nil:
		return err
	case letter.Box != Inbox:
		return world.Refusal("Only a letter’s recipient can report it.")
	case p.Report == nil:
		return world.Refusal("This server takes no reports.")
	}
	if reason, err = plainText(reason, "A reason", LongestReason); err != nil {
		return err
	}
	if !p.setReported(id, true) {
		return world.Refusal("You have reported this letter already.")
	}
	reporter := room.Author{Actor: actor, Nick: letter.To, Micros: p.now().UnixMicro()}
	if err := p.Report(reporter, e.from, reason, letter.Text); err != nil {
		p.setReported(id, false)
		return err
	}
	// The report has been made. If this is not saved, the worst is a second one after a restart.
	_, _ = p.commit(fact{kind: kindReported, by: reporter, Letters: []int64{id}}, nil)
	return nil
}

func (p *Post) setReported(id int64, reported bool) (changed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	e := p.envelopes[id]
	if e == nil || e.reported == reported {
		return false
	}
	e.reported = reported
	return true
}
