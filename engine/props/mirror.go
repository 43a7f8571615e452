package props

import (
	"errors"
	"slices"

	"maschinenraum/engine/fix"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

const (
	// Lag is how many ticks behind the room's clock to show props, so that News
	// mostly arrives before its tick is shown.
	Lag = 5

	mostWaiting = 16 // confirmed states that are not yet shown; the oldest gives way
	mostKnocks  = 64 // likewise
	staleKnock  = 30 // ticks after which a knock is no longer worth a sound

	// A correction is eased out by this part each tick, unless it is a jump.
	slipKept    = 75 * cent
	longestSlip = 3 * fix.One
)

// Shown is a body as it should be drawn.
type Shown struct {
	Body
	Floor  int     // that it is on or over
	Ground fix.Num // the height that its shadow falls at; far below if there is nothing

	slip fix.Vec // what is left of a correction
}

type datedKnock struct {
	tick walk.Tick
	Knock
}

// Mirror is a client's copy of a room's props. It is not safe for concurrent use.
type Mirror struct {
	layout  *world.Layout
	started bool

	// base is exactly the host's state at the last News. Only News moves it on,
	// since only then is it known that nothing else happened meanwhile.
	base    state
	waiting []state // earlier bases whose ticks have not been shown yet
	view    state   // a base, taken forward to the tick shown
	ahead   state   // scratch: a tick further, to interpolate towards

	shown, spare []Shown
	shownTick    walk.Tick
	hear         ear
	knocks       []datedKnock
	heard        []Knock
}

// NewMirror returns a mirror with no props, which wants Host.All first. It goes
// on reading the layout, which must be edited in the order that the host's was.
func NewMirror(layout *world.Layout) *Mirror {
	m := &Mirror{layout: layout}
	m.hear = func(tick walk.Tick, b *Body, blow fix.Num) {
		if tick > m.shownTick { // and so not a replay
			m.knock(tick, Bounced, b, blow)
		}
	}
	return m
}

var errOutOfStep = errors.New("the news of the props does not follow from what came before")

// Apply takes in News, whether or not its tick has been shown. It keeps none of
// the slices. After an error, start again with a new Mirror.
func (m *Mirror) Apply(news News) error {
	if !m.started && !news.Whole || news.Tick < m.base.tick {
		return errOutOfStep
	}
	m.base.advance(m.layout, news.Tick, nil)
	for i := range news.Bodies {
		b := &news.Bodies[i]
		if old := m.base.find(b.ID); m.started && b.Deed >= Kicked && (old == nil || old.Deeds != b.Deeds) {
			m.knock(news.Tick, b.Deed, b, max(b.Velocity.Length(), loudestBlow/4))
		}
	}
	if news.Whole {
		m.base.count = 0
	}
	for _, id := range news.Removed {
		m.base.remove(id)
	}
	for _, b := range news.Bodies {
		if !m.base.put(b) {
			return errOutOfStep
		}
	}
	switch last := len(m.waiting) - 1; {
	case !m.started:
		m.view, m.started = m.base, true
		return nil
	case last >= 0 && m.waiting[last].tick == news.Tick:
		m.waiting = m.waiting[:last]
	case len(m.waiting) == mostWaiting:
		m.waiting = slices.Delete(m.waiting, 0, 1)
	}
	m.waiting = append(m.waiting, m.base)
	return nil
}

// At returns the props, in order of id, at a part of the way from one tick to
// the next. Time does not go back: an earlier tick shows the latest so far. The
// slice holds until the next call.
func (m *Mirror) At(tick walk.Tick, part fix.Num) []Shown {
	if tick < m.view.tick {
		tick, part = m.view.tick, 0
	}
	m.ease(tick - m.shownTick)
	due := 0
	for due < len(m.waiting) && m.waiting[due].tick <= tick {
		due++
	}
	if due > 0 {
		m.correct(&m.waiting[due-1], tick)
		m.waiting = slices.Delete(m.waiting, 0, due)
	}
	m.view.advance(m.layout, tick, m.hear)
	m.shownTick = tick

	next := &m.view
	if part > 0 && m.view.awake() {
		m.ahead, next = m.view, &m.ahead
		m.ahead.step(m.layout, nil)
	}
	before := m.shown
	m.shown, m.spare = m.spare[:0], before
	for i := range m.view.count {
		b := &m.view.slots[i]
		for len(before) > 0 && before[0].ID < b.ID {
			before = before[1:]
		}
		var was Shown
		if len(before) > 0 && before[0].ID == b.ID {
			was = before[0]
		}
		m.shown = append(m.shown, m.show(b, &was, next.find(b.ID), part))
	}
	return m.shown
}

func (m *Mirror) show(b *Body, was *Shown, next *Body, part fix.Num) Shown {
	c := b.column(m.layout)
	s := Shown{Body: *b, Floor: c.floor, Ground: min(c.top, b.At.Z)}
	if b.State == Moving && next != nil && next.At.Sub(b.At).Within(fix.One) {
		s.At = b.At.Mix(next.At, part)
	}
	if b.free() {
		s.slip = was.slip
		s.At = s.At.Add(s.slip)
	}
	// A replay may skip the very tick, so breaking is told by the change of state.
	if b.State == Shattered && was.ID != 0 && was.State != Shattered {
		m.knock(m.view.tick-walk.Tick(b.Timer), Broke, b, loudestBlow)
	}
	return s
}

// correct replaces the view by a confirmed state. If that is of a tick already
// shown, bodies glide from where they seemed to be to where they are.
func (m *Mirror) correct(confirmed *state, tick walk.Tick) {
	if confirmed.tick > m.shownTick {
		if tick-m.shownTick < staleKnock {
			m.view.advance(m.layout, confirmed.tick, m.hear)
		}
		m.view = *confirmed
		return
	}
	confirmed.advance(m.layout, m.shownTick, nil)
	for i := range m.shown {
		s := &m.shown[i]
		if seemed, is := m.view.find(s.ID), confirmed.find(s.ID); seemed != nil && is != nil && seemed.free() {
			if s.slip = s.slip.Add(seemed.At.Sub(is.At)); !s.slip.Within(longestSlip) || tick-m.shownTick >= staleKnock {
				s.slip = fix.Vec{}
			}
		}
	}
	m.view = *confirmed
}

func (m *Mirror) ease(ticks walk.Tick) {
	for i := range m.shown {
		slip := &m.shown[i].slip
		for left := ticks; left > 0 && *slip != (fix.Vec{}); left-- {
			if *slip = slip.Scale(slipKept); slip.Within(cent / 2) {
				*slip = fix.Vec{}
			}
		}
	}
}

// Awake reports whether a later At would show anything different without further News.
func (m *Mirror) Awake() bool {
	for i := range m.shown {
		if m.shown[i].slip != (fix.Vec{}) {
			return true
		}
	}
	return len(m.waiting) > 0 || m.view.awake()
}

// HeldBy returns what someone is holding, by the latest News and with no lag.
func (m *Mirror) HeldBy(who uint16) (Body, bool) {
	for _, b := range m.base.bodies() {
		if b.State == Held && b.Holder == who {
			return b, true
		}
	}
	return Body{}, false
}

func (m *Mirror) knock(tick walk.Tick, cause Cause, b *Body, blow fix.Num) {
	if len(m.knocks) == mostKnocks {
		m.knocks = slices.Delete(m.knocks, 0, 1)
	}
	strength := min(blow, loudestBlow).Div(loudestBlow)
	m.knocks = append(m.knocks, datedKnock{tick, Knock{cause, b.ID, b.Kind, b.Holder, b.At, strength}})
}

// Knocks returns what At has shown happening since the last call, less what is
// long past. The slice holds until the next call.
func (m *Mirror) Knocks() []Knock {
	m.heard = m.heard[:0]
	later := m.knocks[:0]
	for _, k := range m.knocks {
		if k.tick > m.shownTick {
			later = append(later, k)
		} else if m.shownTick-k.tick < staleKnock {
			m.heard = append(m.heard, k.Knock)
		}
	}
	m.knocks = later
	return m.heard
}
