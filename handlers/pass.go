package handlers

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"maschinenraum/internal/accounts"
)

const (
	passCookie     = "mr_pass"
	passCookieDays = 400 // the longest that browsers allow; each visit renews it

	// A secure cookie has a name of its own. Browsers would not let plain HTTP
	// replace it, which would lock people out when the host turns HTTPS off.
	securePassCookie = "__Secure-" + passCookie

	wrongKey   = "That key is not right."
	missingKey = "This room needs a key. Ask the host for it."
)

// passOf returns the visitor's pass, which is new if they bring none that is sound, or have been signed out.
func (s *Server) passOf(c echo.Context) accounts.Pass {
	// Another server on this host, under a shorter path, may have set one of the same name.
	for _, cookie := range slices.Concat(c.Request().CookiesNamed(securePassCookie), c.Request().CookiesNamed(passCookie)) {
		if pass, sound := s.Gate.Open(cookie.Value); sound {
			if !s.Accounts.Current(pass) {
				return s.Gate.Stranger(pass)
			}
			return pass
		}
	}
	return accounts.NewPass()
}

func (s *Server) hand(c echo.Context, pass accounts.Pass) {
	name := passCookie
	if isHTTPS(c) {
		name = securePassCookie
	}
	c.SetCookie(&http.Cookie{
		Name:     name,
		Value:    s.Gate.Seal(pass),
		Path:     s.Assets.Base + "/",
		MaxAge:   passCookieDays * 24 * 60 * 60,
		HttpOnly: true,
		Secure:   isHTTPS(c),
		SameSite: http.SameSiteLaxMode,
	})
}

// present tries a key on a pass. Giving none is fine, and so is any where guests need none.
func (s *Server) present(pass *accounts.Pass, key string) bool {
	return key == "" || s.Gate.Present(pass, key) || s.Gate.Keyless()
}

func bearerOf(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func unauthorised(c echo.Context, reason string) error {
	c.Response().Header().Set("WWW-Authenticate", "Bearer")
	return echo.NewHTTPError(http.StatusUnauthorized, reason)
}

// admitted returns the pass of a request that may enter, by cookie or by bearer token.
func (s *Server) admitted(c echo.Context) (accounts.Pass, error) {
	pass := s.passOf(c)
	if !s.present(&pass, bearerOf(c)) {
		return pass, unauthorised(c, wrongKey)
	}
	if !s.welcome(pass) {
		return pass, unauthorised(c, missingKey)
	}
	return pass, nil
}

// adminOnly lets through those who have given the admin key, earlier or as a bearer token.
func (s *Server) adminOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		pass := s.passOf(c)
		if s.Gate.Present(&pass, bearerOf(c)); !s.Gate.IsAdmin(pass) {
			return unauthorised(c, "This needs the admin key.")
		}
		return next(c)
	}
}
