package remote

import (
	"net"
	"net/netip"
	"sync"
)

// Tally counts what each address holds open. Its zero value is ready.
type Tally struct {
	mu   sync.Mutex
	held map[netip.Prefix]int
}

// Take counts one more for an address, unless it has the most already. With a most of 0 there is no limit.
func (t *Tally) Take(addr netip.Addr, most int) (release func(), taken bool) {
	network := Network(addr)
	t.mu.Lock()
	defer t.mu.Unlock()
	if most > 0 && t.held[network] >= most {
		return nil, false
	}
	if t.held == nil {
		t.held = map[netip.Prefix]int{}
	}
	t.held[network]++
	return sync.OnceFunc(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.held[network]--; t.held[network] == 0 {
			delete(t.held, network)
		}
	}), true
}

// Limit closes connections from an address that has the most open already, and tells refused. Proxies have no limit.
func Limit(inner net.Listener, most int, proxies Proxies, refused func()) net.Listener {
	if most == 0 {
		return inner
	}
	return &limited{Listener: inner, most: most, proxies: proxies, refused: refused}
}

type limited struct {
	net.Listener
	most    int
	proxies Proxies
	refused func()
	open    Tally
}

func (l *limited) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		from := Address(conn.RemoteAddr().String())
		tcp, isTCP := conn.(*net.TCPConn)
		if !isTCP || l.proxies.Trust(from) {
			return conn, nil
		}
		if release, taken := l.open.Take(from, l.most); taken {
			return &counted{tcp, release}, nil
		}
		l.refused()
		_ = conn.Close() // nothing is left to do about a failure
	}
}

// counted keeps CloseWrite, without which net/http could lose a refusal to a reset.
type counted struct {
	*net.TCPConn
	release func()
}

func (c *counted) Close() error {
	c.release()
	return c.TCPConn.Close()
}
