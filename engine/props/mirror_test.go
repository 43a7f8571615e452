package props

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
)

// watcher is a client at the end of a slow line.
type watcher struct {
	*Mirror
	line []func() error
}

func watch(h *Host) *watcher {
	w := &watcher{Mirror: NewMirror(h.layout.Clone())}
	w.send(h.All())
	return w
}

func (w *watcher) send(news News) {
	news.Bodies, news.Removed = slices.Clone(news.Bodies), slices.Clone(news.Removed)
	w.line = append(w.line, func() error { return w.Apply(news) })
}

func (w *watcher) receive(t rapid.TB, count int) {
	for _, deliver := range w.line[:count] {
		if err := deliver(); err != nil {
			t.Fatal(err)
		}
	}
	w.line = w.line[count:]
}

func TestAMirrorFedLateAndInBatchesEqualsTheHost(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		p := newParty(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 24).Draw(t, "homes"))
		var watchers []*watcher
		p.edited = func(change func(*world.Layout)) {
			for _, w := range watchers {
				w.line = append(w.line, func() error { change(w.layout); return nil })
			}
		}
		broadcast := func() {
			if news, some := p.News(); some {
				for _, w := range watchers {
					w.send(news)
				}
			}
		}
		for round := range 200 {
			if round%80 == 0 {
				watchers = append(watchers, watch(p.Host))
			}
			if p.dice.Below(2) == 0 {
				p.act()
			}
			if p.dice.Below(3) > 0 {
				broadcast()
			}
			p.wait(walk.Tick(p.dice.Below(12)))
			w := watchers[p.dice.Below(len(watchers))]
			w.receive(t, p.dice.Below(len(w.line)+1))
			w.At(p.now.tick-Lag, fix.Half)
			if round%25 < 24 {
				continue
			}
			broadcast()
			w.receive(t, len(w.line))
			if w.At(p.now.tick, 0); !slices.Equal(w.view.bodies(), p.now.bodies()) {
				t.Fatalf("round %d:\n%+v\n%+v", round, w.view.bodies(), p.now.bodies())
			}
		}
		p.wait(2 * longestRun)
		broadcast()
		for _, w := range watchers {
			w.receive(t, len(w.line))
			same := slices.EqualFunc(w.At(p.now.tick, fix.Half), p.now.bodies(), func(s Shown, b Body) bool { return s.Body == b })
			if !same || w.Awake() {
				t.Fatalf("at rest:\n%+v\n%+v", w.shown, p.now.bodies())
			}
		}
	})
}

// kicked returns a host that has kicked a ball at a glass at tick 100, and a watcher that has yet to hear.
func kicked(t *testing.T) (*Host, *watcher) {
	l := furnish(plans.Layout("#......#"), object(1, "ball", tile(2, 0, 0), 0), object(2, "glass", tile(3, 0, 0), 0))
	h := NewHost(l, 1)
	w := watch(h)
	w.receive(t, 1)
	h.Advance(100)
	h.change()
	h.now.find(1).launch(fix.Vec{X: 9 * fix.One})
	h.now.find(1).did(Kicked)
	news, _ := h.News()
	w.send(news)
	return h, w
}

func TestEarlyNewsWaitsForItsTickAndIsShownExactly(t *testing.T) {
	h, w := kicked(t)
	w.receive(t, 1)
	if shown := w.At(99, fix.Half); shown[0].State != Resting || len(w.Knocks()) > 0 || !w.Awake() {
		t.Errorf("before the kick, the ball is %+v", shown[0])
	}
	for tick := walk.Tick(100); tick < 160; tick++ {
		before := h.now.slots[0].At
		h.wait(1)
		if got, want := w.At(tick, fix.Half)[0].At, before.Mix(h.now.slots[0].At, fix.Half); got != want {
			t.Fatalf("at tick %d the ball is at %v, not %v", tick, got, want)
		}
	}
}

func TestLateNewsIsEasedInAndHeardOnce(t *testing.T) {
	_, w := kicked(t)
	var causes []Cause
	at := w.At(0, 0)[0].At
	for tick := walk.Tick(90); tick < 700; tick++ {
		if tick == 110 {
			w.receive(t, 1)
		}
		next := w.At(tick, 0)[0].At
		if !next.Sub(at).Within(fix.Half) {
			t.Errorf("at tick %d the ball jumps from %v to %v", tick, at, next)
		}
		at = next
		for _, knock := range w.Knocks() {
			causes = append(causes, knock.Cause)
		}
	}
	if len(causes) < 3 || !slices.Equal(causes[:3], []Cause{Kicked, Broke, Bounced}) || slices.Max(causes[2:]) != Bounced {
		t.Errorf("heard %v", causes)
	}
}

func TestAHiddenTabCatchesUpInSilence(t *testing.T) {
	h, w := kicked(t)
	w.receive(t, 1)
	const aeon = 1 << 50 // stepping through it would never end
	h.Advance(aeon)
	if shown := w.At(aeon, 0); shown[0].Body != h.now.slots[0] || w.Awake() || len(w.Knocks()) > 0 {
		t.Errorf("it shows %+v", shown)
	}
}

func TestNewsThatCannotFollowIsAnError(t *testing.T) {
	m := NewMirror(house())
	crowd := make([]Body, MaxBodies+1)
	for i := range crowd {
		crowd[i].ID = world.ID(i + 1)
	}
	strange := []Body{{ID: 1, Kind: 9999, State: Moving, At: fix.Vec{X: -1 << 31, Z: 1<<31 - 1}, Velocity: fix.Vec{X: -1 << 31, Y: -1 << 31, Z: -1 << 31}}}
	for i, c := range []struct {
		news News
		fits bool
	}{
		{News{Tick: 5}, false},
		{News{Tick: 5, Whole: true, Bodies: strange}, true},
		{News{Tick: 4}, false},
		{News{Tick: 1 << 40, Whole: true, Bodies: crowd}, false},
	} {
		if err := m.Apply(c.news); c.fits != (err == nil) {
			t.Errorf("news %d: %v", i, err)
		}
	}
}

// storm returns a host with as many bodies as there can be, and a function that sets them all flying.
func storm() (*Host, func()) {
	p := newParty(9, world.MaxLoose)
	for range MaxDrinks {
		p.stand(1, p.anywhere())
		_ = p.Give(1, Drink{1, FullGlass})
		_ = p.Drop(1)
	}
	for i := range p.now.bodies() {
		p.now.slots[i].launch(fix.Vec{X: 3 * fix.One, Z: 2 * fix.One}.Turned(p.dice.Spread(fix.HalfTurn)))
	}
	flying := p.now
	return p.Host, func() {
		p.change()
		flying.tick = p.now.tick
		p.now = flying
	}
}

func TestTheSteadyStateAllocatesNothing(t *testing.T) {
	h, stir := storm()
	m := NewMirror(h.layout)
	must(t, m.Apply(h.All()))
	route := stroll(tile(1, 3, 0), 0, east, east, east)
	second := func() {
		stir()
		route.Start = h.now.tick
		h.Walking(2, route, 0)
		h.Swung()
		_, _, _ = h.Give(2, Drink{1, 1}), h.Sip(2), h.Throw(2, tile(6, 4, 0))
		for range walk.TicksPerSecond {
			h.wait(1)
			if news, some := h.News(); some {
				must(t, m.Apply(news))
			}
			m.At(h.now.tick-Lag, fix.Half)
			m.Knocks()
		}
	}
	second()
	if allocations := testing.AllocsPerRun(5, second); allocations > 0 {
		t.Errorf("%v allocations a second", allocations)
	}
}

func BenchmarkTickWithEverythingAwake(b *testing.B) {
	h, stir := storm()
	for tick := 0; b.Loop(); tick++ {
		if tick%15 == 0 { // before any has come to rest
			stir()
		}
		h.wait(1)
	}
	b.ReportMetric(float64(h.now.count), "bodies")
}
