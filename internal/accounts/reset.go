package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"net/url"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// ResetHours is how long a reset link works.
const ResetHours = 24

var errDeadLink = &wire.Refused{Cause: wire.CauseForbidden, Text: "This reset link has been used, has expired, or was cut short. Ask the host for a new one."}

// reset is an account's one live link. The token is random, so a quick hash hides it well enough.
type reset struct {
	digest  string
	expires time.Time
}

func digestOf(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// ResetPath returns a reset link's address, to follow the base path.
func ResetPath(token string) string {
	return "/account/reset?token=" + url.QueryEscape(token)
}

// IssueReset returns a token that sets an account's passphrase once. It voids any earlier one.
func (r *Registry) IssueReset(actor string) (token string, err error) {
	token = rand.Text()
	err = r.change(func() ([]fact, error) {
		nick, claimed := r.NickOf(actor)
		if !claimed {
			return nil, world.Refusal("That person has claimed no nickname, so there is no passphrase to reset.")
		}
		expires := r.now().Add(ResetHours * time.Hour)
		return []fact{{kind: kindReset, actor: actor, nick: nick, Digest: digestOf(token), Expires: expires.UnixMicro()}}, nil
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

// Resetting returns the account that a token is good for, without using it up.
func (r *Registry) Resetting(token string) (Account, error) {
	digest := digestOf(token)
	r.mu.RLock()
	defer r.mu.RUnlock()
	if found := r.byActor[r.byReset[digest]]; found != nil && r.now().Before(found.reset.expires) {
		return found.Account, nil
	}
	return Account{}, errDeadLink
}

// Reset sets a passphrase, signs every device out, and returns a new identity as SignIn does.
func (r *Registry) Reset(ctx context.Context, p Pass, from netip.Addr, token, passphrase string) (Pass, error) {
	account, err := r.Resetting(token)
	if err != nil {
		return Pass{}, err
	}
	hashed, err := r.newSecret(ctx, from, account.Nick, passphrase)
	if err != nil {
		return Pass{}, err
	}
	owner := Pass{Actor: account.Actor, device: rand.Text()}
	err = r.changeFrom(from, account.Actor, func() ([]fact, error) {
		_, err := r.Resetting(token)
		return append(r.leaving(p), fact{kind: kindPassphrase, actor: account.Actor, nick: account.Nick, Device: owner.device, Secret: hashed}), err
	})
	if err != nil {
		return Pass{}, err
	}
	return owner, nil
}
