// Package bot joins a Maschinenraum room from a Go program, to walk, talk and
// build under the same checks as a person.
//
// A bot knows who is in its room, and hears all that is said to the room and
// built in it. But in a large room it is told only where those in its view are,
// and not the positions of anyone farther off. [Person.InView] tells the two
// apart, and [Options.Sight] widens the view.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"maschinenraum/client/replica"
	"maschinenraum/engine/wire"
)

const writeTimeout = 10 * time.Second

// Options says where to go, and as whom.
type Options struct {
	URL    string // the server's, such as "http://127.0.0.1:8080"
	Room   string // the lobby if empty
	Nick   string
	Key    string // the access or builder key, where one is set
	Wait   bool   // to queue if the room is full, and not fail
	Events int    // if above 0, the size of the channel that Bot.Events returns
	Sight  int    // how many tiles away people are in view, from 20, the default, to 96
}

// Bot is one connection to a room. Its methods are safe for concurrent use.
type Bot struct {
	conn      *websocket.Conn
	ended     chan struct{}
	events    chan Event
	bytesRead atomic.Int64

	mu      sync.Mutex
	replica *replica.Replica
	lines   []Line
	frames  int64
	dropped int
	err     error
}

// Join returns once the room has let the bot in.
func Join(ctx context.Context, options Options) (*Bot, error) {
	b := &Bot{ended: make(chan struct{})}
	var err error
	if b.conn, err = b.dial(ctx, options); err != nil {
		return nil, err
	}
	if options.Events > 0 {
		b.events = make(chan Event, options.Events)
	}
	start := time.Now()
	b.replica = replica.New(b.send, func() float64 { return time.Since(start).Seconds() * 1000 })
	b.replica.Waits = options.Wait
	b.replica.Watch(wire.Watch{Radius: uint8(min(max(options.Sight, 0), math.MaxUint8))})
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

// counted is a connection that counts what is read from it.
type counted struct {
	net.Conn
	bytes *atomic.Int64
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}

func (b *Bot) dial(ctx context.Context, options Options) (*websocket.Conn, error) {
	address, err := url.Parse(options.URL)
	if err != nil {
		return nil, err
	}
	address.Scheme = strings.Replace(address.Scheme, "http", "ws", 1)
	header := http.Header{}
	if options.Key != "" {
		header.Set("Authorization", "Bearer "+options.Key)
	}
	dialer := *websocket.DefaultDialer
	dialer.NetDialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return counted{conn, &b.bytesRead}, nil
	}
	conn, response, err := dialer.DialContext(ctx, address.JoinPath("ws").String(), header)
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
	observe := func(event wire.Message, person *replica.Person) {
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
		if b.events != nil {
			b.report(event, person)
		}
	}
	for open := true; open; {
		_, frame, err := b.conn.ReadMessage()
		b.mu.Lock()
		if err == nil {
			b.frames++
			err = b.replica.Receive(frame, observe)
		}
		b.err = cmp.Or(b.err, err)
		if open = b.err == nil; !open {
			b.replica.Drop()
		}
		b.mu.Unlock()
	}
	_ = b.conn.Close() // the reason for ending is already known
	if b.events != nil {
		close(b.events)
	}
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
