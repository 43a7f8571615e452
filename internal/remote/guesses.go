package remote

import (
	"crypto/sha256"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A whole party may share one address, typing errors and all.
	guessBurst      = 20
	secondsPerGuess = 6

	mostGuessers = 10_000 // further addresses share one allowance
)

// Guesses throttles wrong secrets for each address. Its zero value is ready.
type Guesses struct {
	mu       sync.Mutex
	guessers map[netip.Prefix]*guesser
	swept    time.Time
}

type guesser struct {
	allowance *rate.Limiter
	last      [sha256.Size]byte
}

// Judge notes a guess that was right or wrong. If the address has guessed too often, it returns how long it must
// wait, and the caller must not let on whether the guess was right. Repeating the last wrong guess is
// free: it reveals nothing, and a program with a stale key should not lock out its neighbours.
func (g *Guesses) Judge(from netip.Addr, guess string, right bool, now time.Time) (wait time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	network := g.placeOf(from, now)
	who := g.guessers[network]
	if who == nil {
		who = &guesser{allowance: rate.NewLimiter(rate.Every(secondsPerGuess*time.Second), guessBurst)}
	}
	if lacking := 1 - who.allowance.TokensAt(now); lacking > 0 {
		return time.Duration(lacking*secondsPerGuess+1) * time.Second
	}
	if digest := sha256.Sum256([]byte(guess)); !right && digest != who.last {
		who.last = digest
		who.allowance.AllowN(now, 1)
		g.guessers[network] = who
	}
	return 0
}

func (g *Guesses) placeOf(from netip.Addr, now time.Time) netip.Prefix {
	if g.guessers == nil {
		g.guessers = map[netip.Prefix]*guesser{}
	}
	if now.Sub(g.swept) > time.Minute {
		g.swept = now
		maps.DeleteFunc(g.guessers, func(_ netip.Prefix, who *guesser) bool { return who.allowance.TokensAt(now) >= guessBurst })
	}
	if network := Network(from); g.guessers[network] != nil || len(g.guessers) < mostGuessers {
		return network
	}
	return netip.Prefix{}
}
