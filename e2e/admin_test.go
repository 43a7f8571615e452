package e2e

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"maschinenraum/bot"
)

func (s *server) adminKey() string {
	return regexp.MustCompile(`\?key=(\w*)\n`).FindStringSubmatch(s.printed)[1]
}

// metric returns the value of one series, such as `people{room="field"}`, or -1.
func (s *server) metric(key, series string) float64 {
	s.t.Helper()
	for line := range strings.Lines(s.ask("GET", "/metrics", "", "Authorization", "Bearer "+key).body) {
		if text, found := strings.CutPrefix(line, "maschinenraum_"+series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			must(s.t, err)
			return value
		}
	}
	return -1
}

func TestAnAdminKeyIsMadeOnceAndOpensEverything(t *testing.T) {
	s := serve(t, "MR_ACCESS_KEY=sesame", "MR_BUILDER_KEY=hammer")
	key := s.adminKey()
	_ = s.stop(syscall.SIGKILL)
	s.start()
	if len(key) < 32 || s.adminKey() != key {
		t.Fatalf("%q, and then %q", key, s.adminKey())
	}
	_, err := s.join("field", "host", key).Place(soon(t), bot.Object{Kind: "crate", At: bot.Tile{X: 3}})
	must(t, err)
	cookie := s.ask("GET", "/?key="+key, "").cookie()
	if got := s.ask("GET", "/metrics", "", "Cookie", cookie); got.status != http.StatusOK {
		t.Errorf("after following the link: %d", got.status)
	}
	for _, other := range []string{"", "sesame", "hammer", key[1:]} {
		if got := s.ask("GET", "/metrics", "", "Authorization", "Bearer "+other); got.status != http.StatusUnauthorized {
			t.Errorf("with the key %q: %d", other, got.status)
		}
	}

	_ = s.stop(syscall.SIGKILL)
	s.env = []string{"MR_ADMIN_KEY=boss"}
	s.start()
	if s.ask("GET", "/metrics", "", "Cookie", cookie).status != http.StatusUnauthorized || s.metric(key, "sockets") != -1 {
		t.Error("the stored key outlived the host's own")
	}
	if got := s.ask("GET", "/metrics", "", "Cookie", s.ask("GET", "/?key=boss", "").cookie()); got.status != http.StatusOK {
		t.Errorf("where guests need no key, the admin link gave %d", got.status)
	}
}

func TestMetricsFollowWhatHappens(t *testing.T) {
	s := serve(t, "MR_ADMIN_KEY=boss")
	one, _ := s.join("field", "one", ""), s.join("field", "two", "")
	_, err := one.Place(soon(t), bot.Object{Kind: "crate", At: bot.Tile{X: 3}})
	must(t, err)
	one.Close()
	s.ask("GET", "/r/field", "")
	s.ask("GET", "/invented/path", "")
	for series, want := range map[string]float64{
		`people{room="field"}`: 1, `people{room="lobby"}`: 0, "sockets": 1, "sockets_total": 2,
		"store_healthy": 1, "store_dropped_history_total": 0, `store_queue_depth{queue="history"}`: 0,
		`http_requests_total{route="/r/:room",status="200"}`: 1, `http_requests_total{route="none",status="404"}`: 1,
	} {
		eventually(t, series+" is right", func() bool { return s.metric("boss", series) == want })
	}
	all := s.ask("GET", "/metrics", "", "Authorization", "Bearer boss").body
	if s.metric("boss", "store_rows_total") < 3 || s.metric("boss", "store_commit_seconds_sum") <= 0 || s.metric("boss", "store_lag_seconds") <= 0 || !strings.Contains(all, "\ngo_goroutines ") || strings.Contains(all, `route="/ws"`) {
		t.Error(all)
	}
}

func TestWrongKeysAreThrottledForEachAddressWhereverTheyAreGiven(t *testing.T) {
	s := serve(t, "MR_ACCESS_KEY=sesame", "MR_TRUSTED_PROXIES=127.0.0.1")
	ways := []func(key, from string) answer{
		func(key, from string) answer { return s.ask("GET", "/?key="+key, "", "X-Forwarded-For", from) },
		func(key, from string) answer { return s.ask("POST", "/", "nick=a&key="+key, "X-Forwarded-For", from) },
		func(key, from string) answer {
			return s.ask("GET", "/api/status", "", "Authorization", "Bearer "+key, "X-Forwarded-For", from)
		},
	}
	cookie := ways[0]("sesame", "192.0.2.1").cookie()
	for i := range 20 {
		if got := ways[i%len(ways)]("wrong"+strconv.Itoa(i), "192.0.2.1"); got.status == http.StatusTooManyRequests {
			t.Fatalf("throttled after %d", i)
		}
	}
	for i, way := range ways {
		if got := way("sesame", "192.0.2.1"); got.status != http.StatusTooManyRequests || got.cookie() != "" || !strings.Contains(got.body, "Try again") || got.header.Get("Retry-After") == "" {
			t.Errorf("way %d: %+v", i, got)
		}
		if got := way("sesame", "192.0.2.2"); got.status >= http.StatusBadRequest {
			t.Errorf("way %d, from elsewhere: %d", i, got.status)
		}
	}
	if got := s.ask("GET", "/api/status", "", "Cookie", cookie, "X-Forwarded-For", "192.0.2.1"); got.status != http.StatusOK {
		t.Errorf("someone who was in already got %d", got.status)
	}
}

func TestTheLogIsStructuredAndHoldsNoKey(t *testing.T) {
	s := serve(t, "MR_ACCESS_KEY=hush-1", "MR_BUILDER_KEY=hush-2", "MR_ADMIN_KEY=hush-3", "MR_LOG_FORMAT=json", "MR_LOG_LEVEL=debug")
	for _, key := range []string{"hush-1", "hush-2", "hush-3", "hush-wrong"} {
		s.ask("GET", "/?key="+key, "")
		s.ask("GET", "/r/"+key+"/"+key, "", "Referer", "/?key="+key)
		s.ask("POST", "/", "nick=a&key="+key)
		s.ask("GET", "/metrics", "", "Authorization", "Bearer "+key)
	}
	s.join("field", "one", "hush-3")
	must(t, s.stop(syscall.SIGTERM))
	log := s.log.String()
	if strings.Contains(log+s.printed, "hush") || !strings.Contains(log, `"route":"/metrics","status":401`) {
		t.Error(s.printed, log)
	}
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}

	s.env = []string{"MR_LOG_LEVEL=debug"}
	s.start()
	s.ask("GET", "/?key="+s.adminKey(), "")
	must(t, s.stop(syscall.SIGTERM))
	if log := s.log.String(); strings.Contains(log, s.adminKey()) || !strings.Contains(log, "level=INFO") {
		t.Error(log)
	}
}

func TestAnAdminSetsTestAvatarsWanderingInARoomThatNobodyHasVisited(t *testing.T) {
	s := serve(t)
	host := s.openAdmin()
	for _, count := range []string{"", "-1", "some", "501"} {
		if got := host.posts(http.StatusBadRequest, "wander", "room", "roof", "count", count); !strings.Contains(got.body, "from 0 to 500") {
			t.Errorf("%q: %s", count, got.body)
		}
	}
	host.posts(http.StatusBadRequest, "wander", "room", "attic", "count", "1")
	host.lacks("audit", "test avatar")

	host.posts(http.StatusSeeOther, "wander", "room", "roof", "count", "20")
	host.reads("rooms/roof", "It has 20 test avatars now")
	ada := s.join("roof", "Ada", "")
	before := ada.People()
	if len(before) != 21 {
		t.Fatal(before)
	}
	eventually(t, "one has moved", func() bool { return !slices.Equal(ada.People(), before) })

	host.posts(http.StatusSeeOther, "wander", "room", "roof", "count", "0")
	eventually(t, "they have gone", func() bool { return len(ada.People()) == 1 })
	host.reads("audit", "asked for 20 test avatars in Roof garden", "removed the test avatars in Roof garden")
}
