package e2e

import (
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"maschinenraum/bot"
	"maschinenraum/internal/store"
)

// run returns what a command on a data folder printed.
func run(data string, args ...string) (string, error) {
	output, err := command([]string{"MR_DATA=" + data}, args...).CombinedOutput()
	return string(output), err
}

func mustRun(t *testing.T, data string, args ...string) {
	t.Helper()
	if output, err := run(data, args...); err != nil {
		t.Fatalf("%v: %s", args, output)
	}
}

// withOldChat returns a data folder where a line was said in the lobby so many days ago, for each age.
func withOldChat(t *testing.T, ages ...int) string {
	folder := t.TempDir()
	data, err := store.Open(folder, slog.New(slog.DiscardHandler))
	must(t, err)
	for _, age := range ages {
		data.Note("lobby", store.Event{Micros: time.Now().AddDate(0, 0, -age).UnixMicro(), Nick: "one", Kind: "chat", Payload: `{"text":"` + strconv.Itoa(age) + ` days ago"}`})
	}
	must(t, data.Close())
	return folder
}

func TestABackupUnderLoadRestoresTheSameRoomsAccountsAndLetters(t *testing.T) {
	s := serveFrom(t, withOldChat(t, 3))
	eventually(t, "the old line is archived", func() bool { return s.metric(s.adminKey(), "archive_rows") == 1 })
	claim := url.Values{"nick": {"Ada"}, "passphrase": {"correct horse"}}
	(&caller{s: s}).expect(http.StatusSeeOther, http.MethodPost, "/account/claim", claim)
	(&caller{s: s}).expect(http.StatusSeeOther, http.MethodPost, "/letters/write", url.Values{"from": {"Bo"}, "to": {"Ada"}, "text": {"Keep this"}})
	l := &ledger{turns: map[uint32]int{}, removed: map[uint32]bool{}}
	var nextTile atomic.Int64
	var builders sync.WaitGroup
	var bots []*bot.Bot
	for i := range 20 {
		b := s.join("field", "builder "+strconv.Itoa(i), "")
		bots = append(bots, b)
		builders.Go(func() { l.build(t, b, &nextTile) })
	}
	eventually(t, "a snapshot was taken", func() bool { return l.confirmed.Load() > 300 })
	l.mu.Lock()
	before := &ledger{turns: maps.Clone(l.turns), removed: maps.Clone(l.removed)}
	l.mu.Unlock()
	busy := filepath.Join(t.TempDir(), "busy.zip")
	mustRun(t, s.data, "backup", busy)
	after := l.confirmed.Load()
	eventually(t, "building goes on", func() bool { return l.confirmed.Load() > after+20 })
	for _, b := range bots {
		b.Close()
	}
	builders.Wait()
	inspector := s.join("field", "inspector", "")
	eventually(t, "the builders have left", func() bool { return len(inspector.People()) == 1 })
	placeCrate(t, inspector) // its confirmation follows every earlier edit's
	calm := filepath.Join(t.TempDir(), "calm.zip")
	piped, err := command(nil, "backup", "--data", s.data, "-").Output()
	must(t, err)
	must(t, os.WriteFile(calm, piped, 0o600))

	restored := func(file string) *server {
		folder := filepath.Join(t.TempDir(), "empty")
		mustRun(t, folder, "restore", file)
		again := serveFrom(t, folder)
		if lines := again.greet("lobby", "reader").Lines; len(lines) != 1 || lines[0].Text != "3 days ago" || again.adminKey() != s.adminKey() {
			t.Errorf("from %s, the chat is %+v, or the key has changed", file, lines)
		}
		ada := &caller{s: again}
		ada.expect(http.StatusSeeOther, http.MethodPost, "/account/sign-in", claim)
		ada.expect(http.StatusOK, http.MethodGet, "/letters/1", nil, "Bo", "Keep this")
		return again
	}
	before.check(t, restored(busy).join("field", "inspector", "").Objects())
	if got := restored(calm).join("field", "inspector", "").Objects(); len(got) < 100 || !reflect.DeepEqual(got, inspector.Objects()) {
		t.Errorf("%d objects, and the original has %d", len(got), len(inspector.Objects()))
	}
}

func placeCrate(t *testing.T, b *bot.Bot) {
	t.Helper()
	_, err := b.Place(soon(t), bot.Object{Kind: "crate", At: bot.Tile{X: 1, Y: 39}})
	must(t, err)
}

func TestRestoreRefusesBesideAServerAndOverData(t *testing.T) {
	s := serve(t)
	placeCrate(t, s.join("field", "one", ""))
	_ = s.stop(syscall.SIGKILL) // which leaves a dead socket, and the edit in the write-ahead log
	file := filepath.Join(t.TempDir(), "backup.zip")
	mustRun(t, s.data, "backup", file)
	s.start()
	b := s.join("field", "one", "")
	must(t, b.Remove(soon(t), b.Objects()[0].ID))
	if output, err := run(s.data, "restore", "--force", file); err == nil || !strings.Contains(output, "stop it") {
		t.Errorf("beside the server: %s", output)
	}
	_ = s.stop(syscall.SIGKILL)
	if output, err := run(s.data, "restore", file); err == nil || !strings.Contains(output, "--force") {
		t.Errorf("over data: %s", output)
	}
	mustRun(t, s.data, "restore", "--force", file)
	s.start()
	if got := s.join("field", "two", "").Objects(); len(got) != 1 {
		t.Errorf("%+v", got)
	}
}

func TestTheRetentionFlagDeletesOldChat(t *testing.T) {
	s := serveFrom(t, withOldChat(t, 40, 20), "MR_RETENTION_DAYS=30")
	eventually(t, "upkeep is done", func() bool { return s.metric(s.adminKey(), "archive_upkeep_timestamp_seconds") > 0 })
	if lines := s.greet("lobby", "reader").Lines; len(lines) != 1 || lines[0].Text != "20 days ago" {
		t.Errorf("%+v", lines)
	}
}
