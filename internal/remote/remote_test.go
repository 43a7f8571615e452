package remote

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"testing"
	"time"
)

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	proxies, err := ParseProxies("127.0.0.1, 10.0.0.0/8 ::1")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		peer, forwarded, want string
		believed              bool
	}{
		{"192.0.2.1:9", "198.51.100.1", "192.0.2.1", false},
		{"127.0.0.1:9", "198.51.100.1", "198.51.100.1", true},
		{"[::ffff:127.0.0.1]:9", "203.0.113.6, 198.51.100.1:77, 10.1.1.1", "198.51.100.1", true},
		{"[::1]:9", "[2001:db8::1]", "2001:db8::1", true},
		{"127.0.0.1:9", "198.51.100.1, unknown", "127.0.0.1", true},
		{"127.0.0.1:9", "", "127.0.0.1", true},
	} {
		r := httptest.NewRequest(http.MethodGet, "http://inner/", nil)
		r.RemoteAddr = c.peer
		r.Header = http.Header{"X-Forwarded-For": {c.forwarded}, "X-Forwarded-Proto": {"https, http"}, "X-Forwarded-Host": {"outer"}, "X-Real-Ip": {"203.0.113.6"}}
		disbelieved := proxies.Resolve(r)
		secure := r.Header.Get("X-Forwarded-Proto") == "https"
		if Address(r.RemoteAddr).String() != c.want || disbelieved == c.believed || secure != c.believed || (r.Host == "outer") != c.believed || len(r.Header) > 1 {
			t.Errorf("%+v: from %s to %s with %v", c, r.RemoteAddr, r.Host, r.Header)
		}
	}
	if _, err := ParseProxies("proxy.example"); err == nil {
		t.Error("a name was taken for an address")
	}
}

func TestAnIPv6NetworkCountsAsOneAddress(t *testing.T) {
	var tally Tally
	release, _ := tally.Take(Address("2001:db8:0:1::1"), 1)
	for addr, want := range map[string]bool{"2001:db8:0:1:ffff::2": false, "2001:db8:0:2::1": true, "192.0.2.1": true, "::ffff:192.0.2.2": true} {
		if _, taken := tally.Take(Address(addr), 1); taken != want {
			t.Errorf("%s: taken is %v", addr, taken)
		}
	}
	release()
	release()
	_, first := tally.Take(Address("2001:db8:0:1::3"), 1)
	_, second := tally.Take(Address("2001:db8:0:1::4"), 1)
	if _, unlimited := tally.Take(Address("2001:db8:0:1::5"), 0); !first || second || !unlimited {
		t.Errorf("after a release: %v, %v, %v", first, second, unlimited)
	}
}

func TestConnectionsPastTheLimitAreClosedUntilOneEnds(t *testing.T) {
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener, accepted := Limit(inner, 1, nil, func() {}), make(chan net.Conn, 3)
	defer func() { _ = listener.Close() }()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = conn.Write([]byte("!"))
			accepted <- conn
		}
	}()
	greeting := func() error {
		conn, err := net.Dial("tcp", inner.Addr().String())
		if err != nil {
			return err
		}
		t.Cleanup(func() { _ = conn.Close() })
		_, err = conn.Read(make([]byte, 1))
		return err
	}
	if first, second := greeting(), greeting(); first != nil || !errors.Is(second, io.EOF) {
		t.Fatalf("%v, %v", first, second)
	}
	if err := errors.Join((<-accepted).Close(), greeting()); err != nil {
		t.Error(err)
	}
}

func TestWrongGuessesAreThrottledForEachAddress(t *testing.T) {
	var guesses Guesses
	one, other, now := Address("192.0.2.1"), Address("192.0.2.2"), time.Now()
	for i := range guessBurst - 1 {
		for range 3 {
			if guesses.Judge(one, strconv.Itoa(i), false, now) != 0 || guesses.Judge(one, "right", true, now) != 0 {
				t.Fatalf("throttled after %d", i)
			}
		}
	}
	guesses.Judge(one, "last", false, now)
	wait := guesses.Judge(one, "right", true, now)
	if wait == 0 || guesses.Judge(other, "wrong", false, now) != 0 || guesses.Judge(one, "right", true, now.Add(wait)) != 0 {
		t.Errorf("the wait is %v", wait)
	}
}

func TestGuessersTakeBoundedMemory(t *testing.T) {
	var guesses Guesses
	from, now := netip.MustParseAddr("10.0.0.0"), time.Now()
	var wait time.Duration
	for i := range mostGuessers + guessBurst + 1 {
		from = from.Next()
		wait = guesses.Judge(from, strconv.Itoa(i), false, now)
	}
	if wait == 0 || len(guesses.guessers) != mostGuessers+1 {
		t.Errorf("%d are remembered, and the last waits %v", len(guesses.guessers), wait)
	}
	if guesses.Judge(from, "right", true, now.Add(time.Hour)) != 0 || len(guesses.guessers) != 0 {
		t.Errorf("an hour later, %d are remembered", len(guesses.guessers))
	}
}
