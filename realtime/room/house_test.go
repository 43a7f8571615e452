package room

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// slowDisk is a Journal whose commits take a second.
type slowDisk struct {
	mu           sync.Mutex
	loads, edits int
}

func (d *slowDisk) Commit(batch Batch) error {
	time.Sleep(time.Second)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.edits += len(batch.Changes)
	return nil
}

func (d *slowDisk) Note(note Note) {
	if note.Text == "crash" {
		panic("a bug")
	}
}

func (d *slowDisk) load(string) (Saved, Journal, error) {
	d.loads++
	return Saved{}, d, nil
}

// line is a Conn that another goroutine writes to.
type line struct {
	mu     sync.Mutex
	frames [][]byte
}

func (l *line) Send(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.frames = append(l.frames, slices.Clone(frame))
}

func (*line) Close() {}

func (l *line) last() wire.Message {
	l.mu.Lock()
	defer l.mu.Unlock()
	decoder := wire.NewEventDecoder()
	decoder.Reset(l.frames[len(l.frames)-1])
	var last wire.Message
	for decoder.More() {
		last = decoder.Next()
	}
	return last
}

func openHouse(load Loader) *House {
	return NewHouse(map[string]*world.Blueprint{"hall": hall()}, load, nil, slog.New(slog.DiscardHandler))
}

func visit(t *testing.T, h *House) (*Visit, *line) {
	t.Helper()
	conn := &line{}
	v, err := h.Join(guest("Ada"), &wire.Hello{Room: "hall"}, conn)
	if err != nil {
		t.Fatal(err)
	}
	return v, conn
}

func TestARoomNeverWaitsForTheDiskAndClosingDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &slowDisk{}
		h := openHouse(disk.load)
		if disk.loads != 0 {
			t.Error("the room was loaded before its first visit")
		}
		v, conn := visit(t, h)
		v.Deliver(wire.Encode(place(1, "crate", 6, 6)))
		synctest.Wait()
		v.Deliver(wire.Encode(place(2, "crate", 7, 6), &wire.Walk{Req: 3, To: at(3, 4)}))
		time.Sleep(600 * time.Millisecond)
		if done, _ := conn.last().(*wire.Done); done == nil || done.Req != 3 {
			t.Errorf("while the disk was busy, the walk ended with %+v", conn.last())
		}
		h.Close()
		if bye, _ := conn.last().(*wire.Bye); disk.edits != 2 || bye == nil || bye.Parting != wire.PartRetry {
			t.Errorf("%d edits were saved, and the last word was %+v", disk.edits, conn.last())
		}
	})
}

func TestARoomThatCrashesIsLoadedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &slowDisk{}
		h := openHouse(disk.load)
		defer h.Close()
		v, conn := visit(t, h)
		v.Deliver(wire.Encode(&wire.Say{Text: "crash"}))
		synctest.Wait()
		if bye, _ := conn.last().(*wire.Bye); bye == nil || bye.Parting != wire.PartRetry {
			t.Errorf("the last word was %+v", conn.last())
		}
		v.Leave()
		if visit(t, h); disk.loads != 2 {
			t.Errorf("loaded %d times", disk.loads)
		}
	})
}

func TestARoomThatCannotBeLoadedOrFoundSaysSo(t *testing.T) {
	h := openHouse(func(string) (Saved, Journal, error) { return Saved{}, nil, errors.New("disk") })
	defer h.Close()
	for name, want := range map[string]wire.Parting{"hall": wire.PartRetry, "attic": wire.PartDenied} {
		_, err := h.Join(guest("Ada"), &wire.Hello{Room: name}, &line{})
		if bye, _ := errors.AsType[*wire.Bye](err); bye == nil || bye.Parting != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func (*line) Behind() bool { return false }
