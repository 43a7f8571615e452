// Package pace owns allowances that refill with time, and that can be taken
// before it is known whether they are owed, and then given back.
package pace

import (
	"fmt"
	"maps"
	"sync"
	"time"

	"maschinenraum/engine/wire"
)

// Limit is one allowance: Burst uses at once, and one more for each Every that passes.
type Limit struct {
	Name  string
	Burst int
	Every time.Duration
}

// Ledger holds the allowances that are not full. Its zero value is ready.
type Ledger struct {
	mu     sync.Mutex
	fullAt map[string]time.Time
	swept  time.Time
}

// Take uses one of each allowance. If any is spent it uses none, and returns how long to wait.
func (l *Ledger) Take(now time.Time, limits ...Limit) (wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fullAt == nil {
		l.fullAt = map[string]time.Time{}
	}
	if now.Sub(l.swept) > time.Minute {
		l.swept = now
		maps.DeleteFunc(l.fullAt, func(_ string, full time.Time) bool { return !full.After(now) })
	}
	for _, limit := range limits {
		wait = max(wait, l.owed(limit, now)-time.Duration(limit.Burst-1)*limit.Every)
	}
	if wait > 0 {
		return wait
	}
	for _, limit := range limits {
		l.fullAt[limit.Name] = now.Add(l.owed(limit, now) + limit.Every)
	}
	return 0
}

func (l *Ledger) owed(limit Limit, now time.Time) time.Duration {
	return max(l.fullAt[limit.Name].Sub(now), 0)
}

// Refund gives back what Take took.
func (l *Ledger) Refund(limits ...Limit) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, limit := range limits {
		if full, held := l.fullAt[limit.Name]; held {
			l.fullAt[limit.Name] = full.Add(-limit.Every)
		}
	}
}

// Refusal says what there was too much of, and when to try again.
func Refusal(what string, wait time.Duration) error {
	seconds := (wait + time.Second - 1) / time.Second
	return &wire.Refused{Cause: wire.CauseTooFast, Text: fmt.Sprintf("%s Try again in %d s.", what, seconds)}
}
