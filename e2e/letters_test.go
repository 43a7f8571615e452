package e2e

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"

	"maschinenraum/internal/accounts"
	"maschinenraum/internal/store"
)

// caller keeps its cookie, as a browser does.
type caller struct {
	s      *server
	cookie string
}

func (c *caller) expect(status int, method, path string, form url.Values, parts ...string) answer {
	c.s.t.Helper()
	a := c.s.ask(method, path, form.Encode(), "Cookie", c.cookie, "Accept", "text/html")
	if strings.HasPrefix(a.cookie(), "mr_pass=") {
		c.cookie = a.cookie()
	}
	if a.status != status {
		c.s.t.Fatalf("%s %s: %d %s", method, path, a.status, a.body)
	}
	for _, part := range parts {
		if !strings.Contains(a.body, part) {
			c.s.t.Fatalf("%s %s lacks %q: %s", method, path, part, a.body)
		}
	}
	return a
}

func TestAccountsAndLettersKeepToKeysAndTheBasePath(t *testing.T) {
	s := serve(t, "MR_ACCESS_KEY=in", "MR_ADMIN_KEY=boss", "MR_BASE_PATH=/party")
	const get, post = http.MethodGet, http.MethodPost
	ada, guest, host := &caller{s: s}, &caller{s: s}, &caller{s: s}
	claim := url.Values{"nick": {"Ada"}, "passphrase": {"correct horse"}}
	for _, path := range []string{"/account", "/letters", "/letters/sent", "/letters/unread", "/letters/write", "/letters/1"} {
		ada.expect(http.StatusUnauthorized, get, path, nil)
	}
	for _, path := range []string{"/account/claim", "/account/sign-in", "/account/passphrase", "/account/sign-out", "/letters/write", "/letters/delete", "/letters/1/report"} {
		ada.expect(http.StatusUnauthorized, post, path, claim)
	}
	ada.expect(http.StatusForbidden, get, "/account/reset?token=x", nil, "reset link")
	for c, key := range map[*caller]string{ada: "in", guest: "in", host: "boss"} {
		c.expect(http.StatusSeeOther, get, "/?key="+key, nil)
	}

	ada.expect(http.StatusSeeOther, post, "/account/claim", claim)
	draft := url.Values{"from": {"Cy"}, "to": {"Adda"}, "text": {"Keep these words"}}
	guest.expect(http.StatusBadRequest, post, "/letters/write", draft, "Nobody has claimed", "Keep these words")
	draft.Set("to", "Ada")
	if to := guest.expect(http.StatusSeeOther, post, "/letters/write", draft).header.Get("Location"); !strings.HasPrefix(to, "/party/letters/") {
		t.Errorf("sent on to %s", to)
	}
	for _, path := range []string{"/letters", "/letters/1", "/letters/write", "/letters/sent", "/account"} {
		body := ada.expect(http.StatusOK, get, path, nil).body
		if strings.Count(body, `="/`) != strings.Count(body, `="/party`) {
			t.Errorf("%s has an address outside the base path: %s", path, body)
		}
	}
	host.expect(http.StatusNotFound, get, "/letters/1", nil)

	host.expect(http.StatusSeeOther, post, "/account/sign-in", claim)
	host.expect(http.StatusOK, get, "/letters/1", nil, "Keep these words")
	host.expect(http.StatusOK, get, "/metrics", nil)
	copied := *host
	host.expect(http.StatusSeeOther, post, "/account/sign-out", nil)
	for _, c := range []*caller{host, &copied} {
		c.expect(http.StatusNotFound, get, "/letters/1", nil)
		c.expect(http.StatusUnauthorized, get, "/metrics", nil)
	}
}

func TestAResetLinkNeedsNoAccessKey(t *testing.T) {
	s := serve(t)
	ada, phone := &caller{s: s}, &caller{s: s}
	ada.expect(http.StatusSeeOther, http.MethodPost, "/account/claim", url.Values{"nick": {"Ada"}, "passphrase": {"correct horse"}})
	must(t, s.stop(syscall.SIGTERM))
	data, err := store.Open(s.data, slog.New(slog.DiscardHandler))
	must(t, err)
	registry, err := accounts.Open(data)
	must(t, err)
	token, err := registry.IssueReset(registry.Accounts()[0].Actor)
	must(t, errors.Join(err, data.Close()))
	s.env = []string{"MR_ACCESS_KEY=in"}
	s.start()

	phone.expect(http.StatusOK, http.MethodGet, accounts.ResetPath(token), nil, "Ada")
	form := url.Values{"token": {token}, "passphrase": {"battery staple"}, "again": {"battery stable"}}
	phone.expect(http.StatusBadRequest, http.MethodPost, "/account/reset", form, "not the same", token)
	form.Set("again", "battery staple")
	phone.expect(http.StatusOK, http.MethodPost, "/account/reset", form, "passphrase is set")
	phone.expect(http.StatusForbidden, http.MethodPost, "/account/reset", form)
	phone.expect(http.StatusUnauthorized, http.MethodGet, "/letters", nil)
	for c, claimed := range map[*caller]string{ada: `data-claimed=""`, phone: `data-claimed="Ada"`} {
		c.expect(http.StatusSeeOther, http.MethodGet, "/?key=in", nil)
		c.expect(http.StatusOK, http.MethodGet, "/account", nil, claimed)
	}
}
