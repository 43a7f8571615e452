package handlers

import (
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"maschinenraum/internal/roomfile"
	"maschinenraum/realtime/room"
	"maschinenraum/views"
)

// routeBuilding adds what the room's panels ask of the server.
func (s *Server) routeBuilding(e *echo.Echo) {
	admitted := func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if _, err := s.admitted(c); err != nil {
				return err
			}
			return next(c)
		}
	}
	e.GET("/r/:room/rooms", s.showRooms, admitted, middleware.Gzip())
	e.POST("/r/:room/rooms", s.makeRoom, admitted)
	e.GET("/r/:room/export", s.export, admitted, middleware.Gzip())
	e.GET("/r/:room/history", s.showHistory, admitted, middleware.Gzip())
	e.GET("/r/:room/history/layout", s.showMoment, admitted, middleware.Gzip())
	e.POST("/r/:room/history", s.changeHistory, admitted)
}

// builderIn returns the visitor as a room knows them, if they are in it and may build.
func (s *Server) builderIn(c echo.Context, name string) (room.Guest, error) {
	guest, err := s.House.Guest(name, s.passOf(c).Actor)
	if err == nil && !guest.MayBuild {
		return guest, echo.NewHTTPError(http.StatusForbidden, "That needs the builder key.")
	}
	return guest, worded(err)
}

func (s *Server) showRooms(c echo.Context) error {
	here, _, err := s.roomOf(c)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Rooms(here, s.House.Headcounts(), s.Annex.Templates()))
}

func (s *Server) makeRoom(c echo.Context) error {
	here, _, err := s.roomOf(c)
	if err != nil {
		return err
	}
	guest, err := s.builderIn(c, here)
	if err != nil {
		return err
	}
	name, err := s.Annex.Make(authorOf(guest), c.FormValue("title"), c.FormValue("template"))
	if err != nil {
		return worded(err)
	}
	return c.JSON(http.StatusOK, map[string]string{"room": name})
}

func (s *Server) export(c echo.Context) error {
	name, blueprint, err := s.roomOf(c)
	if err != nil {
		return err
	}
	layout, err := s.House.Layout(name)
	if err != nil {
		return worded(err)
	}
	file, err := roomfile.Export(*blueprint, layout)
	if err != nil {
		return echo.NewHTTPError(http.StatusConflict, "This room cannot be saved as a file: "+err.Error()+".")
	}
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + ".toml"}))
	return c.Blob(http.StatusOK, "application/toml; charset=utf-8", file)
}
