package accounts

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/internal/pace"
	"maschinenraum/internal/remote"
)

// An account's allowance refills faster than one address may spend it, so one
// stranger cannot use it up. Those for an address allow for a party behind one router.
const (
	pairGuesses, secondsPerPairGuess       = 5, 60
	accountGuesses, secondsPerAccountGuess = 20, 15
	addressGuesses, secondsPerAddressGuess = 30, 6

	addressClaims, secondsPerClaim = 60, 60
	addressHashes, secondsPerHash  = 200, 3 // right or wrong

	mostFamiliar = 8
)

var errWrongPassphrase = &wire.Refused{Cause: wire.CauseForbidden, Text: "That passphrase is not right. If you have lost it, ask the host for a reset link."}

func limit(name string, burst, seconds int) pace.Limit {
	return pace.Limit{Name: name, Burst: burst, Every: time.Duration(seconds) * time.Second}
}

func hashesFrom(from netip.Addr) pace.Limit {
	return limit("hash "+remote.Network(from).String(), addressHashes, secondsPerHash)
}

// verify checks a passphrase. A guess is paid for beforehand, so that many at once gain nothing.
func (r *Registry) verify(ctx context.Context, account *record, by Pass, from netip.Addr, passphrase string) error {
	network := remote.Network(from)
	var guesses []pace.Limit
	if by.Actor == account.Actor && r.Current(by) { // no stranger can spend this one
		guesses = []pace.Limit{limit("owner "+account.Actor, pairGuesses, secondsPerPairGuess)}
	} else {
		guesses = []pace.Limit{
			limit("pair "+account.Actor+" "+network.String(), pairGuesses, secondsPerPairGuess),
			limit("address "+network.String(), addressGuesses, secondsPerAddressGuess),
		}
		if !r.isFamiliar(account.Actor, network) {
			guesses = append(guesses, limit("account "+account.Actor, accountGuesses, secondsPerAccountGuess))
		}
	}
	if wait := r.ledger.Take(r.now(), append(slices.Clip(guesses), hashesFrom(from))...); wait > 0 {
		return pace.Refusal("Too many passphrases have been tried.", wait)
	}
	right, err := r.hasher.matches(ctx, passphrase, account.secret)
	if !right && err == nil {
		return errWrongPassphrase
	}
	r.ledger.Refund(guesses...)
	return err
}

// newSecret checks and hashes a new passphrase.
func (r *Registry) newSecret(ctx context.Context, from netip.Addr, nick, passphrase string, limits ...pace.Limit) (*secret, error) {
	if err := checkPassphrase(passphrase, nick); err != nil {
		return nil, err
	}
	if wait := r.ledger.Take(r.now(), append(limits, hashesFrom(from))...); wait > 0 {
		return nil, pace.Refusal("Too many passphrases have been set from your address.", wait)
	}
	return r.hasher.newSecret(ctx, passphrase)
}

func (r *Registry) isFamiliar(actor string, network netip.Prefix) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Contains(r.familiar[actor], network)
}

// recognise spares an owner's address from the allowance that strangers can spend.
func (r *Registry) recognise(actor string, from netip.Addr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if known, network := r.familiar[actor], remote.Network(from); !slices.Contains(known, network) {
		r.familiar[actor] = append(known[max(len(known)-mostFamiliar+1, 0):], network)
	}
}
