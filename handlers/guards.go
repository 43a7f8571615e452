package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"maschinenraum/engine/wire"
	"maschinenraum/internal/metrics"
	"maschinenraum/realtime/room"
)

const (
	largestBody = 16 << 10

	contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'self'; " +
		"object-src 'none'; frame-src 'none'; frame-ancestors 'none'"

	foreignPage = "This request came from another site's page. Behind a proxy, pass the Host header on unchanged."
)

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}

// sameOrigin refuses a change or a socket that another site's page makes a browser ask for. Programs send neither header.
func sameOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if (r.Method == http.MethodGet || r.Method == http.MethodHead) && !websocket.IsWebSocketUpgrade(r) {
			return next(c)
		}
		if site := r.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
			return echo.NewHTTPError(http.StatusForbidden, foreignPage)
		}
		if origin := r.Header.Get("Origin"); origin != "" {
			if from, err := url.Parse(origin); err != nil || !strings.EqualFold(from.Host, r.Host) {
				return echo.NewHTTPError(http.StatusForbidden, foreignPage)
			}
		}
		return next(c)
	}
}

// throttleKeys sees each key before any route does, wherever in the request it is, so no route can forget to.
func (s *Server) throttleKeys(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		typed := strings.TrimSpace(c.Request().PostFormValue("key"))
		for _, key := range []string{bearerOf(c), c.QueryParam("key"), typed} {
			if key == "" {
				continue
			}
			right := s.Gate.Knows(key)
			if wait := s.guesses.Judge(addressOf(c), key, right, time.Now()); wait > 0 {
				s.Metrics.Refused(metrics.TooManyKeys)
				seconds := strconv.Itoa(int(wait.Seconds()))
				c.Response().Header().Set("Retry-After", seconds)
				return echo.NewHTTPError(http.StatusTooManyRequests, "Too many wrong keys have come from your address. Try again in "+seconds+" s.")
			}
			if !right {
				s.Metrics.Refused(metrics.WrongKey)
			}
		}
		return next(c)
	}
}

// limitSockets holds a place for the visitor's address for as long as the route runs.
func (s *Server) limitSockets(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !websocket.IsWebSocketUpgrade(c.Request()) {
			return next(c)
		}
		release, taken := s.sockets.Take(addressOf(c), s.MostPerAddress)
		if !taken {
			return s.refuseSocket(c)
		}
		defer release()
		defer s.Metrics.SocketOpened()()
		return next(c)
	}
}

func (s *Server) refuseSocket(c echo.Context) error {
	s.Metrics.Refused(metrics.TooManySockets)
	reason := fmt.Sprintf("Too many people are here from your address; the most is %d. Close another tab, or ask the host to raise the limit.", s.MostPerAddress)
	// A page cannot read why a handshake failed, so it gets a socket that only says goodbye.
	if c.Request().Header.Get("Origin") != "" {
		if release, taken := s.goodbyes.Take(addressOf(c), s.MostPerAddress); taken {
			defer release()
			s.Hub.Serve(c.Response(), c.Request(), func(*wire.Hello) (room.Guest, error) {
				return room.Guest{}, &wire.Bye{Parting: wire.PartDenied, Text: reason}
			})
			return nil
		}
	}
	return echo.NewHTTPError(http.StatusTooManyRequests, reason)
}

// limitBody refuses a form that is too large, which reading one of its fields would not mention.
func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, largestBody)
		if _, cut := errors.AsType[*http.MaxBytesError](r.ParseForm()); cut || r.ContentLength > largestBody {
			return echo.NewHTTPError(http.StatusRequestEntityTooLarge, "That is more than this server takes in one request.")
		}
		return next(c)
	}
}
