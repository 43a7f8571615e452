package e2e

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"maschinenraum/bot"
	"maschinenraum/engine/wire"
)

// idler fails a read that waits too long, as nginx's proxy_read_timeout does.
type idler struct {
	net.Conn
	timeout time.Duration
}

func (i idler) Read(into []byte) (int, error) {
	if err := i.SetReadDeadline(time.Now().Add(i.timeout)); err != nil {
		return 0, err
	}
	return i.Conn.Read(into)
}

// behindProxy returns the server as it is seen through a proxy that renames the host, and passes on only /party.
func behindProxy(t *testing.T, s *server, idleTimeout time.Duration) *server {
	inner, err := url.Parse(strings.TrimSuffix(s.url, "/party"))
	must(t, err)
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(inner)
			r.SetXForwarded()
		},
		Transport: &http.Transport{DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, addr)
			return idler{conn, idleTimeout}, err
		}},
	}
	routes := http.NewServeMux()
	routes.Handle("/party/", proxy)
	routes.Handle("/party", proxy)
	front := httptest.NewServer(routes)
	t.Cleanup(front.Close)
	return &server{t: t, url: front.URL + "/party", transport: http.DefaultTransport}
}

// The server's pings come every 20 s, so what outlasts a timeout of 25 s outlasts one of 60.
// This test is the first, and its wait passes while the others run.
func TestUnderABasePathBehindAProxyAllWorksAndIdlePeopleStay(t *testing.T) {
	const idleTimeout = 25 * time.Second
	direct := serve(t, "MR_BASE_PATH=party/", "MR_TRUSTED_PROXIES=127.0.0.1", "MR_ACCESS_KEY=sesame")
	s, hasty := behindProxy(t, direct, idleTimeout), behindProxy(t, direct, 2*time.Second)
	idle, cutOff := s.join("field", "idle", "sesame"), hasty.join("lobby", "cut off", "sesame")
	stayed := time.After(idleTimeout + 2*time.Second)

	if got := s.ask("GET", "?gpu=off", ""); got.header.Get("Location") != "/party/?gpu=off" {
		t.Errorf("without the slash: %+v", got)
	}
	link := s.ask("GET", "/r/field?key=sesame", "")
	if link.header.Get("Location") != "/party/r/field" || !strings.Contains(link.header.Get("Set-Cookie"), "Path=/party/;") {
		t.Errorf("a link with a key: %+v", link)
	}
	origin := strings.TrimSuffix(s.url, "/party")
	page := s.ask("POST", "/r/field", "nick=a", "Cookie", link.cookie(), "Origin", origin)
	links := regexp.MustCompile(`(?:src|href|data-wasm)="([^"]*)"`).FindAllStringSubmatch(page.body+s.ask("GET", "/r/attic", "", "Accept", "text/html").body, -1)
	if page.status != http.StatusOK || len(links) < 20 || !strings.Contains(page.body, `data-socket="/party/ws"`) {
		t.Fatalf("%+v", page)
	}
	for _, link := range links {
		if rest, under := strings.CutPrefix(link[1], "/party/"); !under || s.ask("GET", "/"+rest, "", "Authorization", "Bearer "+direct.adminKey()).status != http.StatusOK {
			t.Errorf("%s is not served", link[1])
		}
	}
	if _, err := s.knock("lobby", "browser", "Origin", origin, "Cookie", link.cookie()); err != nil {
		t.Errorf("a page's socket: %v", err)
	}
	if s.metric(direct.adminKey(), `people{room="field"}`) != 1 {
		t.Error("no metrics")
	}
	direct.url = strings.TrimSuffix(direct.url, "/party")
	if got := direct.ask("GET", "/partyline", ""); got.status != http.StatusNotFound || !strings.Contains(got.body, "begin with /party/") || direct.ask("GET", "/healthz", "").status != http.StatusOK {
		t.Errorf("outside the base path: %+v", got)
	}

	t.Parallel()
	<-stayed
	if cutOff.Err() == nil {
		t.Error("the proxy cuts nobody off, so this shows nothing")
	}
	must(t, idle.Say(soon(t), "still here"))
}

// knock joins over a bare socket, with headers as name and value. Its error has the server's words.
func (s *server) knock(room, nick string, headers ...string) (*websocket.Conn, error) {
	header, dialer := http.Header{}, websocket.Dialer{}
	for i := 0; i < len(headers); i += 2 {
		header.Set(headers[i], headers[i+1])
	}
	if secured, ok := s.transport.(*http.Transport); ok && strings.HasPrefix(s.url, "https") {
		dialer.TLSClientConfig = secured.TLSClientConfig.Clone()
		dialer.TLSClientConfig.NextProtos = nil
	}
	conn, response, err := dialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+"/ws", header)
	if response == nil {
		return nil, err
	}
	words, _ := io.ReadAll(response.Body)
	must(s.t, response.Body.Close())
	if err != nil {
		return nil, errors.New(string(words))
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	must(s.t, errors.Join(conn.SetReadDeadline(time.Now().Add(patience)), conn.WriteMessage(websocket.BinaryMessage, hello(room, nick))))
	_, frame, err := conn.ReadMessage()
	must(s.t, err)
	decoder := wire.NewEventDecoder()
	decoder.Reset(frame)
	if bye, refused := decoder.Next().(*wire.Bye); refused {
		return nil, bye
	}
	return conn, nil
}

func TestSocketsAreLimitedForEachAddressInWords(t *testing.T) {
	s := serve(t, "MR_MAX_PER_ADDRESS=2", "MR_TRUSTED_PROXIES=127.0.0.0/8")
	first, _ := s.join("field", "one", ""), s.join("lobby", "two", "")
	if _, err := bot.Join(soon(t), bot.Options{URL: s.url, Nick: "three"}); err == nil || !strings.Contains(err.Error(), "the most is 2") {
		t.Errorf("a program heard %v", err)
	}
	_, err := s.knock("field", "three", "Origin", s.url)
	if bye, heard := errors.AsType[*wire.Bye](err); !heard || !strings.Contains(bye.Text, "the most is 2") {
		t.Errorf("a page heard %v", err)
	}
	for i, from := range []string{"2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "2001:db8::3"} {
		if _, err := s.knock("field", from, "X-Forwarded-For", from); (err != nil) != (i == 3) {
			t.Errorf("from %s: %v", from, err)
		}
	}
	first.Close()
	eventually(t, "a place is free", func() bool {
		_, err := s.knock("field", "three")
		return err == nil
	})
}

func TestForwardingHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	forwarded := []string{"X-Forwarded-Proto", "https", "X-Forwarded-Ssl", "on", "X-Forwarded-Host", "party.test", "X-Forwarded-For", "192.0.2.1"}
	for proxy, trusted := range map[string]bool{"127.0.0.1": true, "192.0.2.9": false} {
		s := serve(t, "MR_TRUSTED_PROXIES="+proxy, "MR_MAX_PER_ADDRESS=1")
		s.join("field", "one", "")
		_, err := s.knock("field", "two", forwarded...)
		cookie := s.ask("GET", "/", "", forwarded...).header.Get("Set-Cookie")
		form := s.ask("POST", "/", "nick=a", append(forwarded, "Origin", "https://party.test")...)
		if (err == nil) != trusted || strings.Contains(cookie, "; Secure") != trusted || (form.status == http.StatusOK) != trusted {
			t.Errorf("trusting %s: %v, %s, %d", proxy, err, cookie, form.status)
		}
	}
}

func TestRequestsAreBoundedAndPagesCannotBeFramed(t *testing.T) {
	s := serve(t)
	stalled, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	must(t, err)
	defer func() { _ = stalled.Close() }()
	_, err = io.WriteString(stalled, "GET / HTTP/1.1\r\n")
	must(t, err)

	for want, got := range map[int]answer{
		http.StatusRequestEntityTooLarge:       s.ask("POST", "/", "nick="+strings.Repeat("a", 17<<10)),
		http.StatusRequestHeaderFieldsTooLarge: s.ask("GET", "/", "", "Cookie", strings.Repeat("a", 40<<10)),
		http.StatusForbidden:                   s.ask("POST", "/", "nick=a", "Sec-Fetch-Site", "cross-site"),
	} {
		if got.status != want {
			t.Errorf("%d, want %d", got.status, want)
		}
	}
	for _, path := range []string{"/", "/nothing", "/api/status"} {
		if policy := s.ask("GET", path, "").header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "'unsafe-") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}

	t.Parallel()
	must(t, stalled.SetReadDeadline(time.Now().Add(patience)))
	if _, err := io.ReadAll(stalled); err != nil {
		t.Errorf("a request that never ended was not cut off: %v", err)
	}
}
