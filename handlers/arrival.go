package handlers

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"maschinenraum/internal/remote"
)

// addressOf returns the visitor's address, as far as trusted proxies vouch for it.
func addressOf(c echo.Context) netip.Addr {
	return remote.Address(c.Request().RemoteAddr)
}

func isHTTPS(c echo.Context) bool { return c.Scheme() == "https" }

func (s *Server) believeProxies(next echo.HandlerFunc) echo.HandlerFunc {
	var warning sync.Once
	return func(c echo.Context) error {
		if s.Proxies.Resolve(c.Request()) {
			warning.Do(func() {
				s.Log.Warn("a request was forwarded by an address that is not trusted; if it is your proxy, name it in --trusted-proxies or MR_TRUSTED_PROXIES", "address", addressOf(c))
			})
		}
		return next(c)
	}
}

// observe names a request by its route's pattern alone, since a key can be anywhere in an address.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		err := next(c)
		if err != nil {
			c.Error(err)
		} else if websocket.IsWebSocketUpgrade(c.Request()) && !c.Response().Committed {
			return nil // a socket has ended, and those are counted apart
		}
		route, status, took := cmp.Or(c.Path(), "none"), c.Response().Status, time.Since(began)
		s.Metrics.Answered(route, status, took)
		s.Log.Debug("a request was answered", "method", c.Request().Method, "route", route, "status", status, "took", took, "address", addressOf(c))
		return nil
	}
}

// locate sends plain HTTP on to HTTPS, and takes the base path off the address before it is routed.
func (s *Server) locate(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		base, address := s.Assets.Base, c.Request().URL
		rest, within := strings.CutPrefix(address.Path, base+"/")
		switch {
		case address.Path == healthRoute: // a health check need not know how the server is set up
		case s.HTTPSPort != "" && !isHTTPS(c):
			return c.Redirect(http.StatusTemporaryRedirect, s.overHTTPS(c.Request()))
		case base == "":
		case address.Path == base:
			return c.Redirect(http.StatusTemporaryRedirect, (&url.URL{Path: base + "/", RawQuery: address.RawQuery}).String())
		case !within:
			return echo.NewHTTPError(http.StatusNotFound, "This server's addresses begin with "+base+"/. A proxy must pass that part on too.")
		default:
			address.Path, address.RawPath = "/"+rest, strings.TrimPrefix(address.RawPath, base)
		}
		return next(c)
	}
}

// overHTTPS keeps the visitor's port if it led to the HTTPS one, since a router may have mapped it.
func (s *Server) overHTTPS(r *http.Request) string {
	to := url.URL{Scheme: "https", Host: r.Host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok && strconv.Itoa(local.Port) != s.HTTPSPort {
		to.Host = strings.TrimSuffix(net.JoinHostPort(to.Hostname(), s.HTTPSPort), ":443")
	}
	return to.String()
}
