package hub

// leg is the room.Conn for one stay in a room. A socket that crosses to another
// room is in both for a moment. The new room's first frame takes the socket
// over, and nothing of the old room is heard after it.
type leg struct {
	socket *socket
	number int // counts up along a socket
}

// Send implements room.Conn.
func (l leg) Send(frame []byte) {
	s := l.socket
	s.turn.Lock()
	defer s.turn.Unlock()
	if l.number >= s.leg {
		s.leg = l.number
		s.send(frame)
	}
}

// Close implements room.Conn.
func (l leg) Close() {
	s := l.socket
	s.turn.Lock()
	defer s.turn.Unlock()
	if l.number >= s.leg {
		s.close()
	}
}

// Behind implements room.Conn.
func (l leg) Behind() bool { return l.socket.queued.Load() > behindBytes }
