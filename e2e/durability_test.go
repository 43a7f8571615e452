package e2e

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"maschinenraum/bot"
)

// ledger is what the server has confirmed. An edit that was under way at a kill may go either way.
type ledger struct {
	mu        sync.Mutex
	turns     map[uint32]int // the least rotation of each object that must be there
	removed   map[uint32]bool
	confirmed atomic.Int64
}

func (l *ledger) note(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	l.confirmed.Add(1)
}

// build places, turns and sometimes removes, until the connection ends.
func (l *ledger) build(t *testing.T, b *bot.Bot, nextTile *atomic.Int64) {
	for b.Err() == nil {
		tile := int(nextTile.Add(1))
		id, err := b.Place(t.Context(), bot.Object{Kind: "chair", At: bot.Tile{X: tile % 64, Y: tile / 64}})
		if err != nil {
			time.Sleep(100 * time.Millisecond) // the bucket is empty, or the server gone
			continue
		}
		if tile%3 == 0 {
			if b.Remove(t.Context(), id) == nil {
				l.note(func() { l.removed[id] = true })
			}
			continue
		}
		l.note(func() { l.turns[id] = 0 })
		if b.Rotate(t.Context(), id) == nil {
			l.note(func() { l.turns[id] = 1 })
		}
	}
}

func (l *ledger) check(t *testing.T, objects []bot.Object) {
	found := map[uint32]int{}
	for _, o := range objects {
		found[o.ID] = o.Rot
		if l.removed[o.ID] {
			t.Errorf("object %d came back", o.ID)
		}
	}
	for id, turns := range l.turns {
		if rot, there := found[id]; !there || rot < turns {
			t.Errorf("object %d was lost, or its turn was", id)
		}
	}
}

func TestTwentyHardKillsLoseNoConfirmedEdit(t *testing.T) {
	s := serve(t)
	l := &ledger{turns: map[uint32]int{}, removed: map[uint32]bool{}}
	random := rand.New(rand.NewPCG(1, 2))
	var nextTile atomic.Int64
	for range 20 {
		var bots []*bot.Bot
		for i := range 6 {
			bots = append(bots, s.join("field", "builder "+strconv.Itoa(i), ""))
		}
		l.check(t, bots[0].Objects())
		// The kill comes well inside the builders' bursts, while edits are streaming.
		killAt := l.confirmed.Load() + 10 + random.Int64N(40)
		var builders sync.WaitGroup
		for _, b := range bots {
			builders.Go(func() { l.build(t, b, &nextTile) })
		}
		eventually(t, "enough edits were confirmed", func() bool { return l.confirmed.Load() >= killAt })
		_ = s.stop(syscall.SIGKILL)
		builders.Wait()
		s.start()
	}
	l.check(t, s.join("field", "inspector", "").Objects())
	if l.confirmed.Load() < 256 {
		t.Errorf("%d edits were too few to cross a snapshot", l.confirmed.Load())
	}
}

func TestSIGTERMSavesEverythingAndTellsPeopleToComeBack(t *testing.T) {
	s := serve(t)
	b := s.join("field", "one", "")
	door, err := b.Place(soon(t), bot.Object{Kind: "door", At: bot.Tile{X: 1}, Colour: "teal"})
	must(t, err)
	must(t, b.Undo(soon(t)))
	must(t, b.Redo(soon(t)))
	must(t, b.Use(soon(t), door))
	must(t, b.Say(soon(t), "last words"))
	must(t, s.stop(syscall.SIGTERM))
	<-b.Done()
	if !strings.Contains(b.Err().Error(), "restarting") {
		t.Errorf("the bot heard %v", b.Err())
	}

	s.start()
	if got := s.join("field", "two", "").Objects(); !reflect.DeepEqual(got, b.Objects()) || !got[0].Open {
		t.Errorf("%+v, want %+v", got, b.Objects())
	}
	if lines := s.greet("field", "three").Lines; len(lines) != 1 || lines[0].Text != "last words" {
		t.Errorf("the chat is %+v", lines)
	}
}
