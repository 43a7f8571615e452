package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

const (
	// ShortestPassphrase is in code points, as the longest is.
	ShortestPassphrase = 8
	longestPassphrase  = 256

	hashKiB    = 19 << 10
	hashPasses = 2
	hashLanes  = 1
	hashBytes  = 32
	saltBytes  = 16

	mostHashesAtOnce  = 2
	mostHashesWaiting = 100 // a whole party may sign in together
)

var errBusy = &wire.Refused{Cause: wire.CauseTooFast, Text: "The server is busy checking passphrases. Try again in a moment."}

// secret is an argon2id hash. It keeps its parameters, so that those of new hashes can be raised.
type secret struct {
	KiB    uint32 `json:"kib"`
	Passes uint32 `json:"passes"`
	Lanes  uint8  `json:"lanes"`
	Salt   []byte `json:"salt"`
	Hash   []byte `json:"argon2id"`
}

// plainPassphrase is the same whichever keyboard composed the accents, or added a space after the last word.
func plainPassphrase(typed string) string {
	return strings.TrimSpace(norm.NFKC.String(typed))
}

func checkPassphrase(typed, nick string) error {
	passphrase := plainPassphrase(typed)
	first, _ := utf8.DecodeRuneInString(passphrase)
	switch length := utf8.RuneCountInString(passphrase); {
	case length < ShortestPassphrase:
		return world.Refusal(fmt.Sprintf("A passphrase needs at least %d characters. A few words make a good one.", ShortestPassphrase))
	case length > longestPassphrase:
		return world.Refusal(fmt.Sprintf("A passphrase has at most %d characters.", longestPassphrase))
	case strings.EqualFold(passphrase, nick), strings.Trim(passphrase, string(first)) == "":
		return world.Refusal("That passphrase is too easy to guess. A few words make a good one.")
	}
	return nil
}

// hasher bounds the memory and the cores that hashing takes from the rooms.
type hasher struct {
	admitted, running chan struct{}
}

func newHasher() hasher {
	return hasher{make(chan struct{}, mostHashesAtOnce+mostHashesWaiting), make(chan struct{}, mostHashesAtOnce)}
}

func (h hasher) hash(ctx context.Context, passphrase string, like *secret) ([]byte, error) {
	select {
	case h.admitted <- struct{}{}:
		defer func() { <-h.admitted }()
	default:
		return nil, errBusy
	}
	select {
	case h.running <- struct{}{}:
		defer func() { <-h.running }()
	case <-ctx.Done():
		return nil, errBusy
	}
	return argon2.IDKey([]byte(plainPassphrase(passphrase)), like.Salt, like.Passes, like.KiB, like.Lanes, hashBytes), nil
}

func (h hasher) newSecret(ctx context.Context, passphrase string) (s *secret, err error) {
	s = &secret{KiB: hashKiB, Passes: hashPasses, Lanes: hashLanes, Salt: make([]byte, saltBytes)}
	_, _ = rand.Read(s.Salt) // never fails
	s.Hash, err = h.hash(ctx, passphrase, s)
	return s, err
}

func (h hasher) matches(ctx context.Context, passphrase string, s *secret) (bool, error) {
	hash, err := h.hash(ctx, passphrase, s)
	return err == nil && subtle.ConstantTimeCompare(hash, s.Hash) == 1, err
}
