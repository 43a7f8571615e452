package e2e

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"maschinenraum/bot"
	"maschinenraum/engine/wire"
)

func (s *server) dial() *websocket.Conn {
	s.t.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+"/ws", nil)
	must(s.t, err)
	must(s.t, errors.Join(response.Body.Close(), conn.SetReadDeadline(time.Now().Add(patience))))
	s.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func hello(room, nick string) []byte {
	return wire.Encode(&wire.Hello{Protocol: wire.Protocol, Room: room, Nick: nick})
}

// await reads until an event of one type arrives.
func await[T any](conn *websocket.Conn) (*T, error) {
	decoder := wire.NewEventDecoder()
	for {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			return nil, err
		}
		for decoder.Reset(frame); decoder.More(); {
			if event, ok := any(decoder.Next()).(*T); ok {
				return event, nil
			}
		}
	}
}

func (s *server) greet(room, nick string) *wire.Welcome {
	s.t.Helper()
	conn := s.dial()
	must(s.t, conn.WriteMessage(websocket.BinaryMessage, hello(room, nick)))
	welcome, err := await[wire.Welcome](conn)
	must(s.t, err)
	return welcome
}

func TestBadFramesGetAClearRefusalAndDisturbNobody(t *testing.T) {
	s := serve(t)
	bystander := s.join("lobby", "Bystander", "")
	say := wire.Encode(&wire.Say{Text: "x"})
	joined := func(frames ...[]byte) [][]byte { return append([][]byte{hello("lobby", "Rogue")}, frames...) }
	for _, c := range []struct {
		name   string
		frames [][]byte
		want   string
	}{
		{"garbage first", [][]byte{{0xff, 0xff, 0xff}}, "could not be read"},
		{"a command before Hello", [][]byte{say}, "must be Hello"},
		{"a command beside Hello", [][]byte{append(hello("lobby", "a"), say...)}, "alone in its frame"},
		{"a future protocol", [][]byte{wire.Encode(&wire.Hello{Protocol: 99})}, "version"},
		{"a stale page", [][]byte{wire.Encode(&wire.Hello{Protocol: 1, Build: "old"})}, "Reload"},
		{"an unknown room", [][]byte{hello("../etc", "a")}, "no room"},
		{"a bad nick", [][]byte{hello("lobby", "a\x07")}, "control characters"},
		{"a taken nick", [][]byte{hello("lobby", "BYSTANDER")}, "taken"},
		{"a second Hello", joined(hello("lobby", "again")), "only once"},
		{"an empty frame", joined(nil), "at least one message"},
		{"a cut frame", joined(say[:2]), "ends in the middle"},
		{"bad UTF-8", joined(wire.Encode(&wire.Say{Text: "\xc3\x28"})), "UTF-8"},
		{"an oversized frame", joined(make([]byte, wire.MaxCommandFrame+1)), "too large"},
		{"a flood", joined(bytes.Repeat(say, 2000)), "too fast"},
	} {
		conn := s.dial()
		for _, frame := range c.frames {
			must(t, conn.WriteMessage(websocket.BinaryMessage, frame))
		}
		if bye, err := await[wire.Bye](conn); err != nil || !strings.Contains(bye.Text, c.want) {
			t.Errorf("%s: %v, %v; want %q", c.name, bye, err, c.want)
		}
		if _, err := await[wire.Bye](conn); !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			t.Errorf("%s: the socket ended with %v", c.name, err)
		}
		eventually(t, "the rogue has left", func() bool { return len(bystander.People()) == 1 })
	}

	text := s.dial()
	must(t, text.WriteMessage(websocket.TextMessage, []byte("hello")))
	if bye, err := await[wire.Bye](text); err != nil || !strings.Contains(bye.Text, "binary") {
		t.Errorf("a text frame: %v, %v", bye, err)
	}
	must(t, bystander.Say(soon(t), "still here"))
}

func TestAForeignOriginAndPlainHTTPAreRefused(t *testing.T) {
	s := serve(t)
	upgrade := []string{"Connection", "Upgrade", "Upgrade", "websocket", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="}
	for _, origin := range []string{"https://elsewhere.example", "null", s.url + ".example"} {
		if got := s.ask("GET", "/ws", "", append(upgrade, "Origin", origin)...); got.status != http.StatusForbidden || !strings.Contains(got.body, "another site") {
			t.Errorf("a socket from %s: %+v", origin, got)
		}
		if got := s.ask("POST", "/", "nick=a", "Origin", origin); got.status != http.StatusForbidden {
			t.Errorf("a form from %s: %d", origin, got.status)
		}
	}
	if got := s.ask("GET", "/ws", ""); got.status != http.StatusUpgradeRequired {
		t.Errorf("plain HTTP: %d", got.status)
	}
}

func TestFiftyArriveTogetherFromOneAddress(t *testing.T) {
	s := serve(t)
	bots := make([]*bot.Bot, 50)
	errs := make([]error, len(bots))
	var arrivals sync.WaitGroup
	ctx := soon(t)
	for i := range bots {
		arrivals.Go(func() { bots[i], errs[i] = bot.Join(ctx, bot.Options{URL: s.url, Nick: "guest " + strconv.Itoa(i)}) })
	}
	arrivals.Wait()
	must(t, errors.Join(errs...))

	var tiles []bot.Tile
	for _, b := range bots {
		t.Cleanup(b.Close)
		if slices.Contains(tiles, b.Me().At) {
			t.Errorf("two people arrived on %v", b.Me().At)
		}
		tiles = append(tiles, b.Me().At)
	}
	for i, b := range bots {
		arrivals.Go(func() { errs[i] = b.Walk(ctx, tiles[0]) })
	}
	arrivals.Wait()
	must(t, errors.Join(errs...))
	if got := s.ask("GET", "/api/status", "").body; !strings.Contains(got, `"people":50,"rooms"`) || !strings.Contains(got, `{"name":"lobby","people":50,"node":"local"}`) {
		t.Errorf("the status is %s", got)
	}
}
