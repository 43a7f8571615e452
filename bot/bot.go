// Package bot joins a Maschinenraum room from a Go program, to walk, talk and
// build under the same checks as a person.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"maschinenraum/client/replica"
	"maschinenraum/engine/wire"
)

const writeTimeout = 10 * time.Second

// Options says where to go, and as whom.
type Options struct {
	URL  string // the server's, such as "http://127.0.0.1:8080"
	Room string // the lobby if empty
	Nick string
	Key  string // the access or builder key, where one is set
	Wait bool   // to queue if the room is full, and not fail
}

// Bot is one connection to a room. Its methods are safe for concurrent use.
type Bot struct {
	conn  *websocket.Conn
	ended chan struct{}

	mu      sync.Mutex
	replica *replica.Replica
	lines   []Line
	err     error
}

// Join returns once the room has let the bot in.
func Join(ctx context.Context, options Options) (*Bot, error) {
	conn, err := dial(ctx, options)
	if err != nil {
		return nil, err
	}
	b := &Bot{conn: conn, ended: make(chan struct{})}
	start := time.Now()
	b.replica = replica.New(b.send, func() float64 { return time.Since(start).Seconds() * 1000 })
	b.replica.Waits = options.Wait
	b.replica.Hello(cmp.Or(options.Room, "lobby"), options.Nick, "")
	welcomed := make(chan struct{})
	go b.read(sync.OnceFunc(func() { close(welcomed) }))
	select {
	case <-welcomed:
		return b, nil
	case <-b.ended:
		return nil, b.Err()
	case <-ctx.Done():
		b.Close()
		return nil, ctx.Err()
	}
}

func dial(ctx context.Context, options Options) (*websocket.Conn, error) {
	address, err := url.Parse(options.URL)
	if err != nil {
		return nil, err
	}
	address.Scheme = strings.Replace(address.Scheme, "http", "ws", 1)
	header := http.Header{}
	if options.Key != "" {
		header.Set("Authorization", "Bearer "+options.Key)
	}
	conn, response, err := websocket.DefaultDialer.DialContext(ctx, address.JoinPath("ws").String(), header)
	if response != nil {
		defer func() { _ = response.Body.Close() }() // it is only a buffer
	}
	if errors.Is(err, websocket.ErrBadHandshake) {
		reason, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("the server answered %s: %s", response.Status, strings.TrimSpace(string(reason)))
	}
	return conn, err
}

func (b *Bot) send(frame []byte) {
	err := errors.Join(b.conn.SetWriteDeadline(time.Now().Add(writeTimeout)), b.conn.WriteMessage(websocket.BinaryMessage, frame))
	if err != nil {
		_ = b.conn.Close() // the reader then ends, and reports it
	}
}

func (b *Bot) read(welcomed func()) {
	observe := func(event wire.Message, _ *replica.Person) {
		switch e := event.(type) {
		case *wire.Welcome:
			b.replica.Ping()
			b.lines = nil
			for i := range e.Lines {
				b.hear(&e.Lines[i])
			}
			welcomed()
		case *wire.Said:
			b.hear(e)
		case *wire.Unsaid:
			b.lines = slices.DeleteFunc(b.lines, func(line Line) bool { return line.Time.UnixMicro() == e.Micros })
		case *wire.Bye:
			b.err = errors.New(e.Text)
		}
	}
	for open := true; open; {
		_, frame, err := b.conn.ReadMessage()
		b.mu.Lock()
		if err == nil {
			err = b.replica.Receive(frame, observe)
		}
		b.err = cmp.Or(b.err, err)
		if open = b.err == nil; !open {
			b.replica.Drop()
		}
		b.mu.Unlock()
	}
	_ = b.conn.Close() // the reason for ending is already known
	close(b.ended)
}

// Done is closed when the connection has ended.
func (b *Bot) Done() <-chan struct{} { return b.ended }

// Err returns why the connection ended, or nil while it has not.
func (b *Bot) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// Close leaves the room.
func (b *Bot) Close() {
	_ = b.conn.Close() // closing twice is harmless
	<-b.ended
}
