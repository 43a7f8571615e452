package store

import (
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"maschinenraum/internal/datafolder"
)

// The limit is the whole process's, so this test must not be a parallel one.
func TestAnErasureThatFillsTheDiskLosesNothingAndIsFinishedLater(t *testing.T) {
	signal.Ignore(syscall.SIGXFSZ)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	s := open(t, t.TempDir())
	confide(t, s)

	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 200 << 10, Max: usual.Max}))
	_, err := s.EraseActor(t.Context(), "A")
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if left, _ := os.ReadDir(s.folder.Path(datafolder.Scratch)); err == nil || len(left) > 0 {
		t.Fatalf("the erasure gave %v, and left %v", err, left)
	}
	for deadline := time.Now().Add(30 * time.Second); s.Health() != nil && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	must(t, s.Upkeep(t.Context(), today))
	checkErased(t, s, "after the disk recovered")
}
