package handlers

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"maschinenraum/engine/wire"
	"maschinenraum/internal/accounts"
	"maschinenraum/internal/letters"
	"maschinenraum/internal/moderation"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

// postOffice serves these routes alone. ADA has claimed Ada, and has letter 1 from a guest.
func postOffice(t *testing.T) (s *Server, expect func(status int, actor, request, form, part string)) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s = &Server{Gate: accounts.NewGate("secret", accounts.Keys{}), Assets: &Assets{}, Log: slog.New(slog.DiscardHandler)}
	data, err := store.Open(t.TempDir(), s.Log)
	check(err)
	t.Cleanup(func() { check(data.Close()) })
	s.Accounts, err = accounts.Open(data)
	check(err)
	s.Letters, err = letters.Open(data, s.Accounts, s.Log)
	check(err)
	t.Cleanup(s.Letters.Close)
	check(s.Accounts.Claim(t.Context(), accounts.Pass{Actor: "ADA"}, netip.IPv6Loopback(), "Ada", "correct horse"))
	_, err = s.Letters.Send("CY", netip.IPv6Loopback(), letters.Draft{From: "Cy", To: "Ada", Text: "Boo"})
	check(err)
	s.Desk, err = moderation.Load(data)
	check(err)
	s.House = room.NewHouse(nil, nil, s.Desk, s.Log)
	s.Desk.House = s.House
	e := echo.New()
	e.HTTPErrorHandler = s.explain
	s.routeAccount(e)
	s.routeLetters(e)
	return s, func(status int, actor, request, form, part string) {
		t.Helper()
		method, path, _ := strings.Cut(request, " ")
		r, w := httptest.NewRequest(method, path, strings.NewReader(form)), httptest.NewRecorder()
		r.Header.Set("Content-Type", echo.MIMEApplicationForm)
		r.AddCookie(&http.Cookie{Name: passCookie, Value: s.Gate.Seal(accounts.Pass{Actor: actor})})
		e.ServeHTTP(w, r)
		if w.Code != status || !strings.Contains(w.Body.String(), part) {
			t.Errorf("%s: %d %s", request, w.Code, w.Body)
		}
	}
}

func TestSomeoneBarredCanNeitherChangeWhoTheyAreNorWrite(t *testing.T) {
	for kind, reason := range map[moderation.Kind]string{moderation.Ban: "banned", moderation.Mute: "muted"} {
		s, expect := postOffice(t)
		token, _ := s.Accounts.IssueReset("ADA")
		sanction := moderation.Action{Kind: kind, Actor: "ADA", Until: time.Now().Add(time.Hour).UnixMicro()}
		if _, err := s.Desk.Do(t.Context(), room.Guest{Actor: "HOST", Role: wire.Admin}, sanction); err != nil {
			t.Fatal(err)
		}
		form := "nick=Ada&to=Ada&text=Hello&old=correct+horse&passphrase=correct+horse&token=" + token
		for _, path := range []string{"/account/claim", "/account/sign-in", "/account/passphrase", "/account/sign-out", "/account/reset", "/letters/write"} {
			expect(http.StatusForbidden, "ADA", "POST "+path, form, reason)
		}
		if !s.Accounts.Current(accounts.Pass{Actor: "ADA"}) || s.Letters.Unread("ADA") != 1 {
			t.Error("something changed all the same")
		}
	}
}

func TestTheReportButtonWorksOnceAndKeepsARefusedReason(t *testing.T) {
	s, expect := postOffice(t)
	var reported string
	s.Letters.Report = func(_, sender room.Author, reason, text string) error {
		reported += sender.Nick + reason + text
		return nil
	}
	expect(http.StatusOK, "ADA", "GET /letters/1", "", "Report this letter")
	expect(http.StatusNotFound, "BOB", "POST /letters/1/report", "", "no such letter")
	expect(http.StatusBadRequest, "ADA", "POST /letters/1/report", "reason=<b>"+strings.Repeat("x", letters.LongestReason), `value="&lt;b&gt;xx`)
	expect(http.StatusSeeOther, "ADA", "POST /letters/1/report", "reason=/rude/", "")
	expect(http.StatusBadRequest, "ADA", "POST /letters/1/report", "reason=again", "You have reported this letter")
	if reported != "Cy/rude/Boo" {
		t.Error(reported)
	}
}
