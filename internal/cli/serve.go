package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"syscall"
	"time"

	"maschinenraum/engine/world"
	"maschinenraum/handlers"
	"maschinenraum/internal/accounts"
	"maschinenraum/internal/annex"
	"maschinenraum/internal/history"
	"maschinenraum/internal/journal"
	"maschinenraum/internal/roomfile"
	"maschinenraum/internal/store"
	"maschinenraum/realtime/hub"
	"maschinenraum/realtime/room"
	"maschinenraum/rooms"
)

const (
	defaultAddr = "127.0.0.1:8080"
	defaultData = "./data"

	requestTimeout = 15 * time.Second
	idleTimeout    = 2 * time.Minute
	shutdownGrace  = time.Second
)

type serveCommand struct {
	Addr       string `env:"MR_ADDR" placeholder:"HOST:PORT" help:"Where to listen (default 127.0.0.1:8080). Use :8080 to let other machines in."`
	Data       string `env:"MR_DATA" placeholder:"FOLDER" help:"Where the log is kept (default ./data)."`
	Rooms      string `env:"MR_ROOMS" placeholder:"FOLDER" help:"Room files to add to the shipped ones, overriding by name."`
	AccessKey  string `env:"MR_ACCESS_KEY" placeholder:"KEY" help:"Needed to enter. Unset, anyone may."`
	BuilderKey string `env:"MR_BUILDER_KEY" placeholder:"KEY" help:"Needed to build. Unset, anyone may."`
}

// Run serves until the context ends, and then saves all that was accepted.
func (c *serveCommand) Run(ctx context.Context, embedded Embedded) (err error) {
	outliveFileLimits()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	blueprints, err := c.readRooms()
	if err != nil {
		return err
	}
	listener, err := listen(cmp.Or(c.Addr, defaultAddr))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // serving closes it too
	data, err := store.Open(cmp.Or(c.Data, defaultData), log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	secret, err := data.Secret("cookie_secret")
	if err != nil {
		return err
	}
	client, err := embedded.client(os.Stderr)
	if err != nil {
		return err
	}
	assets, err := handlers.NewAssets(client)
	if err != nil {
		return err
	}

	house := room.NewHouse(blueprints, journal.Loader(data), log)
	templates, err := roomfile.ReadFolder(rooms.Templates, "rooms/templates")
	if err != nil {
		return err
	}
	made, err := annex.Open(data, house, templates)
	if err != nil {
		return err
	}
	sockets := hub.New(house, assets.Build, log)
	routes := handlers.Server{
		House: house, History: history.NewArchive(data), Annex: made, Hub: sockets, Gate: accounts.NewGate(secret, c.AccessKey, c.BuilderKey),
		Assets: assets, Health: data.Health, Version: buildVersion(), Log: log,
	}
	server := &http.Server{Handler: routes.Handler(), ReadTimeout: requestTimeout, IdleTimeout: idleTimeout}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	c.announce(listener.Addr().(*net.TCPAddr))
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	_ = server.Shutdown(grace) // a download that is cut short is fetched again
	house.Close()
	sockets.Wait()
	return err
}

func (c *serveCommand) readRooms() (map[string]*world.Blueprint, error) {
	blueprints, err := roomfile.ReadFolder(rooms.Files, "rooms")
	if err != nil || c.Rooms == "" {
		return blueprints, err
	}
	own, err := roomfile.ReadFolder(os.DirFS(c.Rooms), c.Rooms)
	maps.Copy(blueprints, own)
	return blueprints, err
}

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("the address %s is already in use; stop what is using that port, or choose another with --addr or MR_ADDR", addr)
	}
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s (%w); give --addr or MR_ADDR as host:port, such as %s", addr, opErr.Err, defaultAddr)
	}
	return listener, err
}

// announce prints the link. The key is left out, since output often ends up in a log.
func (c *serveCommand) announce(addr *net.TCPAddr) {
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "localhost"
	}
	link := url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(addr.Port)), Path: "/"}
	fmt.Println("Maschinenraum is open at", link.String())
	if c.AccessKey != "" {
		fmt.Println("Guests need the access key: they type it in, or you add ?key=… to the link.")
	}
	if addr.IP.IsLoopback() {
		fmt.Printf("Only this machine can reach it. To let others in, start it with --addr :%d\n", addr.Port)
	}
}
