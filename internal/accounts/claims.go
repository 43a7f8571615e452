package accounts

import (
	"context"
	"crypto/rand"
	"net/netip"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/remote"
)

var errNotSignedIn = &wire.Refused{Cause: wire.CauseForbidden, Text: "This browser is not signed in."}

// Claim gives a nick to a pass's actor. The pass stays as it is, and so do its sockets.
func (r *Registry) Claim(ctx context.Context, p Pass, from netip.Addr, typed, passphrase string) error {
	nick, _, err := Nick(typed)
	if err != nil {
		return err
	}
	free := func() error {
		if own, has := r.NickOf(p.Actor); has {
			return world.Refusal("You have claimed “" + own + "” already, and one person has one nickname.")
		}
		return r.Allows(p.Actor, nick)
	}
	if err := free(); err != nil {
		return err
	}
	hashed, err := r.newSecret(ctx, from, nick, passphrase, limit("claim "+remote.Network(from).String(), addressClaims, secondsPerClaim))
	if err != nil {
		return err
	}
	return r.changeFrom(from, p.Actor, func() ([]fact, error) {
		return []fact{{kind: kindClaim, actor: p.Actor, nick: nick, Device: p.device, Secret: hashed}}, free()
	})
}

// SignIn returns the identity of a claimed nick, without keys: Gate.Carry adds those.
// If the pass was signed in to another account, it is signed out of that.
func (r *Registry) SignIn(ctx context.Context, p Pass, from netip.Addr, nick, passphrase string) (Pass, error) {
	found, err := r.Lookup(nick)
	if err != nil {
		return Pass{}, err
	}
	account := r.of(found.Actor)
	if err := r.verify(ctx, account, p, from, passphrase); err != nil {
		return Pass{}, err
	}
	owner := Pass{Actor: account.Actor, device: rand.Text()}
	err = r.changeFrom(from, account.Actor, func() ([]fact, error) {
		switch {
		case r.of(account.Actor).secret != account.secret: // it was changed while this one was hashed
			return nil, errWrongPassphrase
		case p.Actor == account.Actor && r.Current(p):
			owner.device = p.device
			return nil, nil
		}
		return append(r.leaving(p), fact{kind: kindSignIn, actor: account.Actor, nick: account.Nick, Device: owner.device}), nil
	})
	if err != nil {
		return Pass{}, err
	}
	return owner, nil
}

// SignOut voids a pass, and every copy of it. A guest cannot sign out.
func (r *Registry) SignOut(p Pass) error {
	return r.change(func() ([]fact, error) {
		facts := r.leaving(p)
		if facts == nil {
			return nil, errNotSignedIn
		}
		return facts, nil
	})
}

// ChangePassphrase signs out every device but this one.
func (r *Registry) ChangePassphrase(ctx context.Context, p Pass, from netip.Addr, old, passphrase string) error {
	account := r.of(p.Actor)
	if account == nil || !r.Current(p) {
		return errNotSignedIn
	}
	if err := r.verify(ctx, account, p, from, old); err != nil {
		return err
	}
	hashed, err := r.newSecret(ctx, from, account.Nick, passphrase)
	if err != nil {
		return err
	}
	return r.changeFrom(from, p.Actor, func() ([]fact, error) {
		switch {
		case !r.Current(p):
			return nil, errNotSignedIn
		case r.of(p.Actor).secret != account.secret:
			return nil, errWrongPassphrase
		}
		return []fact{{kind: kindPassphrase, actor: p.Actor, nick: account.Nick, Device: p.device, Secret: hashed}}, nil
	})
}

// leaving returns what signs a pass out, if it is signed in.
func (r *Registry) leaving(p Pass) []fact {
	if nick, claimed := r.NickOf(p.Actor); claimed && r.Current(p) {
		return []fact{{kind: kindSignOut, actor: p.Actor, nick: nick, Device: p.device}}
	}
	return nil
}

// changeFrom is change, for one that shows an address to be the owner's.
func (r *Registry) changeFrom(from netip.Addr, actor string, decide func() ([]fact, error)) error {
	err := r.change(decide)
	if err == nil {
		r.recognise(actor, from)
	}
	return err
}
