package hub

import (
	"io"
	"net"
	"testing"
	"time"
)

// BenchmarkBareWrites is the floor under any server: the time in write for a small frame, to each of 500 readers in turn.
func BenchmarkBareWrites(b *testing.B) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = listener.Close() })
	conns := make([]net.Conn, 500)
	for i := range conns {
		reader, err := net.Dial("tcp", listener.Addr().String())
		if err == nil {
			conns[i], err = listener.Accept()
		}
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _, _ = conns[i].Close(), reader.Close() })
		go func() { _, _ = io.Copy(io.Discard, reader) }()
	}
	frame, writing := make([]byte, 64), time.Duration(0)
	for b.Loop() {
		start := time.Now()
		for _, conn := range conns {
			if _, err := conn.Write(frame); err != nil {
				b.Fatal(err)
			}
		}
		writing += time.Since(start)
		time.Sleep(longestPause)
	}
	b.ReportMetric(float64(writing.Nanoseconds())/float64(b.N*len(conns)), "ns/write")
}

// longestPause is that between the flushes of a large room.
const longestPause = 50 * time.Millisecond
