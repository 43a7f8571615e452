package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// soleNode names the process when it is not one of a cluster.
const soleNode = "local"

func (s *Server) health(c echo.Context) error {
	if s.Health() != nil {
		return c.String(http.StatusServiceUnavailable, "The store cannot write. The server's log says why.\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

func (s *Server) status(c echo.Context) error {
	if _, err := s.admitted(c); err != nil {
		return err
	}
	type roomStatus struct {
		Name   string `json:"name"`
		People int    `json:"people"`
		Node   string `json:"node"`
	}
	status := struct {
		Version string       `json:"version"`
		People  int          `json:"people"`
		Rooms   []roomStatus `json:"rooms"`
	}{Version: s.Version}
	for _, count := range s.House.Headcounts() {
		status.People += count.People
		status.Rooms = append(status.Rooms, roomStatus{count.Room, count.People, soleNode})
	}
	return c.JSON(http.StatusOK, status)
}
