package pace

import (
	"testing"
	"time"
)

func TestAllowancesAreTakenTogetherRefillAndCanBeGivenBack(t *testing.T) {
	var ledger Ledger
	now := time.Unix(1e9, 0)
	small, large := Limit{"small", 2, time.Minute}, Limit{"large", 3, time.Second}
	expect := func(want time.Duration, limits ...Limit) {
		t.Helper()
		if wait := ledger.Take(now, limits...); wait != want {
			t.Fatalf("the wait is %v, not %v", wait, want)
		}
	}
	expect(0, small, large)
	expect(0, small, large)
	expect(time.Minute, small, large)
	expect(0, large) // the refusal took nothing from it
	expect(time.Second, large)
	ledger.Refund(small)
	expect(0, small)
	now = now.Add(45 * time.Second)
	expect(15*time.Second, small)
	now = now.Add(time.Hour)
	expect(0, large)
	if len(ledger.fullAt) != 1 {
		t.Errorf("full allowances are kept: %v", ledger.fullAt)
	}
}
