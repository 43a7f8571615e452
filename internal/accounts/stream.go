package accounts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/internal/store"
)

const (
	stream = "@accounts"

	kindClaim      = "claim"
	kindSignIn     = "sign_in"
	kindSignOut    = "sign_out"
	kindPassphrase = "passphrase" // leaves only its device signed in
	kindReset      = "reset_link"

	mostDevices = 20 // one more signs out the oldest
)

var errStore = &wire.Refused{Cause: wire.CauseStore, Text: "The server cannot save just now, so nothing has changed. Try again in a moment."}

// fact is an event of the stream. Its exported fields are the payload, and are only ever added to.
type fact struct {
	kind, actor, nick string
	micros            int64

	Device  string  `json:"device,omitempty"`
	Secret  *secret `json:"secret,omitempty"`
	Digest  string  `json:"sha256,omitempty"`
	Expires int64   `json:"expires_us,omitempty"`
}

func (r *Registry) replay() error {
	events, err := r.store.After(context.Background(), stream, 0, []string{kindClaim, kindSignIn, kindSignOut, kindPassphrase, kindReset})
	if err != nil {
		return fmt.Errorf("cannot read the claimed nicknames: %w", err)
	}
	for _, e := range events {
		f := fact{kind: e.Kind, actor: e.Actor, nick: e.Nick, micros: e.Micros}
		err := json.Unmarshal([]byte(e.Payload), &f)
		if s := f.Secret; err == nil && (f.kind == kindClaim || f.kind == kindPassphrase) && (s == nil || s.Passes == 0 || s.Lanes == 0) {
			err = errors.New("it has no sound hash")
		}
		if err != nil { // passing over it would hand somebody's nick to the next comer
			return fmt.Errorf("event %d of %s is damaged, so restore a backup: %w", e.Seq, stream, err)
		}
		r.apply(f)
	}
	return nil
}

// change stores and applies what decide returns. No other change comes between the two.
func (r *Registry) change(decide func() ([]fact, error)) error {
	if err := r.commit(decide); err != nil {
		return err
	}
	r.mu.RLock()
	listeners := r.listeners
	r.mu.RUnlock()
	for _, listener := range listeners {
		listener()
	}
	return nil
}

func (r *Registry) commit(decide func() ([]fact, error)) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	facts, err := decide()
	if err != nil || len(facts) == 0 {
		return err
	}
	events := make([]store.Event, len(facts))
	for i := range facts {
		f := &facts[i]
		f.micros = r.now().UnixMicro()
		payload, err := json.Marshal(f)
		if err != nil {
			return err
		}
		events[i] = store.Event{Micros: f.micros, Nick: f.nick, Actor: f.actor, Kind: f.kind, Payload: string(payload)}
	}
	if r.store.Commit(store.Commit{Room: stream, Events: events}) != nil {
		return errStore // the store has logged why
	}
	for _, f := range facts {
		r.apply(f)
	}
	return nil
}

func (r *Registry) apply(f fact) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var next record
	switch old := r.byActor[f.actor]; {
	case f.kind == kindClaim:
		_, key, _ := Nick(f.nick) // checked when it was claimed
		next = record{Account: Account{f.actor, f.nick, time.UnixMicro(f.micros)}, key: key}
		r.byKey[key] = f.actor
		for _, shape := range skeletons(f.nick) {
			r.byShape[shape] = append(r.byShape[shape], f.actor)
		}
	case old == nil:
		return
	default:
		next = *old
		next.devices = slices.Clone(old.devices)
	}
	switch f.kind {
	case kindClaim, kindPassphrase:
		delete(r.byReset, next.reset.digest)
		delete(r.familiar, f.actor)
		next.secret, next.devices, next.reset = f.Secret, []string{f.Device}, reset{}
	case kindSignIn:
		next.devices = append(next.devices[max(len(next.devices)-mostDevices+1, 0):], f.Device)
	case kindSignOut:
		next.devices = slices.DeleteFunc(next.devices, func(device string) bool { return device == f.Device })
	case kindReset:
		delete(r.byReset, next.reset.digest)
		next.reset, r.byReset[f.Digest] = reset{f.Digest, time.UnixMicro(f.Expires)}, f.actor
	}
	r.byActor[f.actor] = &next
}
