package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"maschinenraum/internal/accounts"
)

const (
	passCookie     = "mr_pass"
	passCookieDays = 400 // the longest that browsers allow; each visit renews it

	wrongKey   = "That key is not right."
	missingKey = "This room needs a key. Ask the host for it."
)

// passOf returns the visitor's pass, which is new if they bring none that is sound.
func (s *Server) passOf(c echo.Context) accounts.Pass {
	if cookie, err := c.Cookie(passCookie); err == nil {
		if pass, sound := s.Gate.Open(cookie.Value); sound {
			return pass
		}
	}
	return accounts.NewPass()
}

func (s *Server) hand(c echo.Context, pass accounts.Pass) {
	c.SetCookie(&http.Cookie{
		Name:     passCookie,
		Value:    s.Gate.Seal(pass),
		Path:     "/",
		MaxAge:   passCookieDays * 24 * 60 * 60,
		HttpOnly: true,
		Secure:   c.Scheme() == "https",
		SameSite: http.SameSiteLaxMode,
	})
}

// present tries a key on a pass. Giving none is fine, and so is any where none is set.
func (s *Server) present(pass *accounts.Pass, key string) bool {
	return key == "" || s.Gate.Keyless() || s.Gate.Present(pass, key)
}

// admitted returns the pass of a request that may enter, by cookie or by bearer token.
func (s *Server) admitted(c echo.Context) (accounts.Pass, error) {
	pass := s.passOf(c)
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	reason := missingKey
	if !s.present(&pass, strings.TrimSpace(token)) {
		reason = wrongKey
	} else if s.Gate.MayEnter(pass) {
		return pass, nil
	}
	c.Response().Header().Set("WWW-Authenticate", "Bearer")
	return pass, echo.NewHTTPError(http.StatusUnauthorized, reason)
}
