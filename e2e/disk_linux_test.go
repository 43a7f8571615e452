package e2e

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"maschinenraum/bot"
)

func TestAFailingDiskPausesBuildingAndRecoversByItself(t *testing.T) {
	s := serve(t)
	b := s.join("field", "one", "")
	place := func(x int) error {
		_, err := b.Place(soon(t), bot.Object{Kind: "crate", At: bot.Tile{X: x, Y: 5}})
		return err
	}
	limitFiles := func(bytes uint64) {
		must(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	health := func() int { return s.ask("GET", "/healthz", "").status }
	must(t, place(1))

	limitFiles(0)
	if err := place(2); err == nil || !strings.Contains(err.Error(), "cannot save") || health() != http.StatusServiceUnavailable {
		t.Fatalf("with a failing disk: %v, and health is %d", err, health())
	}
	must(t, b.Say(soon(t), "still talking"))
	must(t, b.Walk(soon(t), bot.Tile{X: 1}))

	limitFiles(unix.RLIM_INFINITY)
	eventually(t, "the store recovered", func() bool { return health() == http.StatusOK })
	must(t, place(3))
	_ = s.stop(syscall.SIGKILL)
	s.start()
	if got := s.join("field", "two", "").Objects(); len(got) != 2 || got[0].At.X != 1 || got[1].At.X != 3 {
		t.Errorf("%+v", got)
	}
}
