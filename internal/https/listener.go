// Package https owns TLS: where certificates come from, and a port that
// also understands plain HTTP, so that it can be redirected.
package https

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

const (
	handshakeRecord = 0x16 // the first byte that a TLS client sends
	firstByteWait   = 10 * time.Second
)

func configFor(get func(*tls.ClientHelloInfo) (*tls.Certificate, error)) *tls.Config {
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"}, GetCertificate: get}
}

// Listen returns a listener whose connections are TLS or plain, as each client begins.
func Listen(inner net.Listener, config *tls.Config) net.Listener {
	l := &listener{Listener: inner, config: config, sorted: make(chan arrival), closed: make(chan struct{})}
	go l.receive()
	return l
}

type arrival struct {
	conn net.Conn
	err  error
}

type listener struct {
	net.Listener
	config  *tls.Config
	sorted  chan arrival
	closed  chan struct{}
	closing sync.Once
}

func (l *listener) receive() {
	for {
		conn, err := l.Listener.Accept()
		if err == nil {
			go l.sort(conn) // a silent client must not hold up the others
		} else if !l.pass(arrival{err: err}) {
			return
		}
	}
}

func (l *listener) sort(conn net.Conn) {
	first := make([]byte, 1)
	deadlineErr := conn.SetReadDeadline(time.Now().Add(firstByteWait))
	_, readErr := io.ReadFull(conn, first)
	var whole net.Conn = &rewound{conn, io.MultiReader(bytes.NewReader(first), conn)}
	if first[0] == handshakeRecord {
		whole = tls.Server(whole, l.config)
	}
	if errors.Join(deadlineErr, readErr, conn.SetReadDeadline(time.Time{})) != nil || !l.pass(arrival{conn: whole}) {
		_ = conn.Close() // nothing is left to do about a failure
	}
}

func (l *listener) pass(a arrival) bool {
	select {
	case l.sorted <- a:
		return true
	case <-l.closed:
		return false
	}
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case a := <-l.sorted:
		return a.conn, a.err
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return l.Listener.Close()
}

// rewound gives back the byte that was read from it.
type rewound struct {
	net.Conn
	reader io.Reader
}

func (r *rewound) Read(into []byte) (int, error) { return r.reader.Read(into) }
