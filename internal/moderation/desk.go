package moderation

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

// Stream is where actions are logged.
const Stream = "@moderation"

const (
	mostBlocks      = 200 // for each person
	longestSlow     = 600 // seconds
	longestText     = 300
	longestWordList = 8000

	// What guests may make the desk write, all of them together.
	guestActionsPerSecond = 10
	guestActionBurst      = 200
)

// Desk is the room.Warden of a house, and carries out actions on it.
type Desk struct {
	// House must be set before the first action, and the two functions before the first guest.
	House   *room.House
	Claimed func(guest room.Guest) bool
	Unread  func(actor string) int

	store  *store.Store
	now    func() time.Time
	guests *rate.Limiter

	writing sync.Mutex // makes checking, storing and folding an action one step
	last    int64      // the time of the last action, so that each has its own

	mu sync.RWMutex // is never held while waiting, since rooms take it
	state
	seen sightings
}

// Load folds the stored actions.
func Load(s *store.Store) (*Desk, error) {
	d := &Desk{
		store: s, now: time.Now, state: newState(), guests: rate.NewLimiter(guestActionsPerSecond, guestActionBurst),
		Claimed: func(room.Guest) bool { return false }, Unread: func(string) int { return 0 },
	}
	kinds := []string{string(redeem), string(report), string(found)}
	for kind := range maps.Keys(rules) {
		kinds = append(kinds, string(kind))
	}
	events, err := s.After(context.Background(), Stream, 0, kinds)
	for _, event := range events {
		a, err := ActionOf(event)
		if err != nil {
			return nil, err
		}
		d.add(a)
		d.last = a.By.Micros
	}
	return d, err
}

// ActionOf reads an event of the Stream.
func ActionOf(event store.Event) (Action, error) {
	a := Action{Kind: Kind(event.Kind), By: room.Author{Actor: event.Actor, Nick: event.Nick, Micros: event.Micros}}
	if err := json.Unmarshal([]byte(event.Payload), &a); err != nil {
		return a, fmt.Errorf("event %d of %s: %w", event.Seq, Stream, err)
	}
	return a, nil
}

func eventOf(by room.Author, kind string, payload any) store.Event {
	text, _ := json.Marshal(payload) // only numbers and strings
	return store.Event{Micros: by.Micros, Nick: by.Nick, Actor: by.Actor, Kind: kind, Payload: string(text)}
}

// record checks an action against the state, stores it with any other events, and folds it in.
func (d *Desk) record(by room.Guest, a *Action, check func() error, beside ...store.Event) error {
	d.writing.Lock()
	defer d.writing.Unlock()
	d.last = max(d.now().UnixMicro(), d.last+1)
	a.By = room.Author{Actor: by.Actor, Nick: by.Nick, Micros: d.last}
	d.mu.RLock()
	err := check()
	d.mu.RUnlock()
	if err != nil {
		return err
	}
	if !a.Kind.Audited() && !d.guests.Allow() {
		return &wire.Refused{Cause: wire.CauseTooFast, Text: "The server is busy. Try again in a moment."}
	}
	if d.store.Commit(store.Commit{Room: Stream, Events: append(beside, eventOf(a.By, string(a.Kind), a))}) != nil {
		return &wire.Refused{Cause: wire.CauseStore, Text: "The server cannot save just now, so nothing was changed."}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.add(*a)
	return nil
}

// May returns why someone may not do an action, without doing it.
func (d *Desk) May(by room.Guest, a Action) error {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.authorise(by, a)
}

// Do carries out an action if someone may. It has taken effect on open sockets
// when it returns. Its errors are a *wire.Refused or a world.Refusal.
func (d *Desk) Do(ctx context.Context, by room.Guest, a Action) (Action, error) {
	if err := d.May(by, a); err != nil {
		return a, err
	}
	if err := d.complete(&a); err != nil {
		return a, err
	}
	err := d.record(by, &a, func() error { return d.authorise(by, a) })
	// Someone can be put out while the disk is failing, though it is not noted.
	if refused, is := err.(*wire.Refused); a.Kind == Kick && is && refused.Cause == wire.CauseStore { //nolint:errorlint // record wraps nothing
		err = nil
	}
	if err != nil {
		return a, err
	}
	switch a.Kind {
	case Kick:
		d.House.Each(a.Room, func(r *room.Room) {
			r.Kick(a.Actor, sentence("A moderator has sent you out of the room", a.Text)+" You may come back.")
		})
	case Delete:
		d.House.Each(a.Room, func(r *room.Room) { r.UnsayAt(a.Number) })
		return a, d.eraseLine(ctx, a)
	default:
		d.House.Review("")
	}
	return a, nil
}

func sentence(lead, reason string) string {
	if reason == "" {
		return lead + "."
	}
	return lead + ": “" + reason + "”."
}

func (d *Desk) eraseLine(ctx context.Context, a Action) error {
	at := time.UnixMicro(a.Number)
	page, err := d.store.Search(ctx, store.Query{Room: a.Room, Kinds: []string{string(room.NoteChat)}, From: at, Until: at.Add(time.Microsecond)})
	for _, hit := range page.Hits {
		_, err = d.store.EraseLine(ctx, a.Room, hit.Seq)
	}
	return err
}

func forbidden(text string) error { return &wire.Refused{Cause: wire.CauseForbidden, Text: text} }

func (d *Desk) authorise(by room.Guest, a Action) error {
	rule, known := rules[a.Kind]
	own := d.role(a.Room, by.Actor, by.Role)
	if _, banned := d.ban(a.Room, by.Actor, by.Address, own, d.now().UnixMicro()); banned && by.Role < wire.Admin {
		return forbidden("You have been banned.")
	}
	switch target := d.role(a.Room, a.Actor, d.seen.of(a.Actor).Role); {
	case !known || rule.scope == oneRoom && a.Room == "" || rule.scope == wholeServer && a.Room != "":
		return world.Refusal("There is no such action.")
	case own < rule.least:
		return forbidden("That is for " + rule.least.String() + "s.")
	case a.Kind == Block && len(d.blocks[by.Actor]) >= mostBlocks:
		return world.Refusal("You have blocked as many people as you can. Unblock someone first.")
	case (rule.personal || a.Kind == Block) && a.Actor == by.Actor:
		return world.Refusal("You cannot do that to yourself.")
	// Admins appoint and dismiss each other. Anything else goes only downwards.
	case (a.Kind == Grant || a.Kind == Strip) && own == wire.Admin:
	case rule.personal && target >= own:
		return forbidden("That can be done only to someone with a lower role than yours.")
	case (a.Kind == Grant || a.Kind == Invite) && a.role() >= own:
		return forbidden("You can give only a lower role than your own.")
	}
	return nil
}

// complete checks an action's fields, and fills in what the desk knows.
func (d *Desk) complete(a *Action) (err error) {
	d.mu.RLock()
	seen, invite, now := d.seen.of(a.Actor), d.invites[a.Ref], d.now().UnixMicro()
	reported := slices.ContainsFunc(d.reports, func(r Report) bool { return r.Ref == a.Ref && r.Resolution == nil })
	d.mu.RUnlock()
	_, isRole := wire.RoleNamed(a.Role)
	a.Address, a.Present = "", nil
	if a.Nick == "" {
		a.Nick = seen.Nick
	}
	limit := longestText
	if a.Kind == Words {
		limit = longestWordList
	}
	if a.Text, err = world.Plain(a.Text, limit, "That text"); err != nil {
		return err
	}
	switch {
	case a.Room != "" && d.House.Blueprint(a.Room) == nil:
		return world.Refusal("There is no room of that name.")
	case (rules[a.Kind].personal || a.Kind == Block || a.Kind == Unblock) && a.Actor == "":
		return world.Refusal("There is no such person.")
	case (a.Kind == Mute || a.Kind == Invite || a.Until != 0) && a.Until <= now:
		return world.Refusal("That needs a time in the future to end at.")
	case !isRole && (a.Role != "" || a.Kind == Grant):
		return world.Refusal("There is no such role.")
	case a.Kind == Invite && a.role() > wire.Builder:
		return world.Refusal("An invite makes guests or builders.")
	case a.Kind == Access && a.Text != Open && a.Text != InviteOnly && a.Text != Locked:
		return world.Refusal("A room is open, invite-only or locked.")
	case a.Kind == Slow && (a.Number < 0 || a.Number > longestSlow):
		return world.Refusal(fmt.Sprintf("Slow mode is at most %d seconds.", longestSlow))
	case a.Kind == Revoke && (invite == nil || invite.Room != a.Room):
		return world.Refusal("There is no such invite.")
	case a.Kind == Resolve && !reported:
		return world.Refusal("That report is not open.")
	case a.Kind == Ban && a.ByAddress && seen.Address == "":
		return world.Refusal("Their address is not known, as they have not been here since the server started.")
	case a.Kind == Ban && a.ByAddress:
		a.Address = seen.Address
	case a.Kind == Invite:
		a.Ref = rand.Text()
	case a.Kind == Access && a.Text != Open:
		for _, p := range d.House.Presences(a.Room) {
			a.Present = append(a.Present, p.Guest.Actor)
		}
	}
	return nil
}

// Found makes whoever has made a room its admin.
func (d *Desk) Found(by room.Guest, name string) error {
	return d.record(by, &Action{Kind: found, Room: name, Actor: by.Actor, Nick: by.Nick, Role: wire.Admin.String()}, func() error { return nil })
}
