// Package handlers owns the HTTP routes and their middleware.
package handlers

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"maschinenraum/internal/accounts"
	"maschinenraum/internal/annex"
	"maschinenraum/internal/history"
	"maschinenraum/realtime/hub"
	"maschinenraum/realtime/room"
	"maschinenraum/views"
)

const lobby = "lobby"

// Server is what the routes serve from.
type Server struct {
	House   *room.House
	History *history.Archive
	Annex   *annex.Annex
	Hub     *hub.Hub
	Gate    *accounts.Gate
	Assets  *Assets
	Health  func() error
	Version string
	Log     *slog.Logger
}

// Handler returns the routes.
func (s *Server) Handler() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.explain
	e.Use(middleware.Recover(), middleware.BodyLimit("16K"), secureHeaders)
	read := []string{http.MethodGet, http.MethodHead}
	for _, path := range []string{"/", "/r/:room"} {
		e.Match(read, path, s.showRoom, middleware.Gzip())
		e.POST(path, s.join, sameOrigin)
	}
	s.routeBuilding(e)
	e.GET("/ws", s.socket, sameOrigin)
	e.Match(read, "/static/:build/*", s.Assets.serve)
	e.Match(read, "/healthz", s.health)
	e.GET("/api/status", s.status)
	return e
}

const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'self'; object-src 'none'"

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}

// sameOrigin refuses what another site's page makes a browser send. Programs send no Origin.
func sameOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if origin := c.Request().Header.Get("Origin"); origin != "" {
			if from, err := url.Parse(origin); err != nil || !strings.EqualFold(from.Host, c.Request().Host) {
				return echo.NewHTTPError(http.StatusForbidden, "This request came from another site's page. Behind a proxy, pass the Host header on unchanged.")
			}
		}
		return next(c)
	}
}

func accepts(c echo.Context, mediaType string) bool {
	return strings.Contains(c.Request().Header.Get("Accept"), mediaType)
}

func page(c echo.Context, status int, component templ.Component) error {
	c.Response().Header().Set("Content-Type", echo.MIMETextHTMLCharsetUTF8)
	c.Response().Header().Set("Content-Security-Policy", contentPolicy)
	c.Response().WriteHeader(status)
	return component.Render(c.Request().Context(), c.Response())
}

// explain answers an error in the form that was asked for.
func (s *Server) explain(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	status, text := http.StatusInternalServerError, "Something went wrong on the server."
	if known, ok := errors.AsType[*echo.HTTPError](err); ok {
		status = known.Code
		text, _ = known.Message.(string)
	} else {
		s.Log.Error("a request failed", "route", c.Path(), "error", err)
	}
	if errors.Is(err, echo.ErrNotFound) {
		text = "There is nothing at this address."
	}
	switch {
	case accepts(c, "text/html"):
		err = page(c, status, views.Problem(s.Assets.Assets, http.StatusText(status), text))
	case accepts(c, "application/json") || strings.HasPrefix(c.Path(), "/api/"):
		err = c.JSON(status, map[string]string{"error": text})
	default:
		err = c.String(status, text+"\n")
	}
	if err != nil {
		s.Log.Debug("an error could not be sent", "error", err)
	}
}
