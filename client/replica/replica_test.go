package replica_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/client/replica"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/loopback"
	"maschinenraum/internal/plans"
)

const frameMillis = 1000.0 / 60

func ignore(world.ID, error) {}

func join(t loopback.Failer, net *loopback.Network, nick string) *replica.Replica {
	var r *replica.Replica
	send := net.Connect(nick, func(frame []byte) {
		if err := r.Receive(frame, func(wire.Message, *replica.Person) {}); err != nil {
			t.Fatalf("%s: %v", nick, err)
		}
	})
	r = replica.New(send, net.Millis)
	r.Hello("room", nick, "")
	net.Run(1000)
	r.Ping()
	net.Run(1000)
	return r
}

func shown(r *replica.Replica, p *replica.Person) (x, y float64) {
	step, part, _ := p.Shown(r.Clock.Now())
	dx, dy := step.Dir.Delta()
	return float64(step.From.X) + float64(dx)*part, float64(step.From.Y) + float64(dy)*part
}

func TestAt150MillisecondsOwnWalksStartAtOnceAndNobodyJumps(t *testing.T) {
	net := loopback.New(t, plans.Open(24, 24), world.Tile{X: 12, Y: 12})
	net.Latency = 150
	ada, bo := join(t, net, "Ada"), join(t, net, "Bo")
	seen := bo.Find(ada.Me.Who)
	adaX, adaY := shown(ada, ada.Me)
	boX, boY := shown(bo, seen)
	const mostPerFrame = math.Sqrt2/21 + 0.005
	moves := 0
	for frame := range 600 {
		_, _, resting := ada.Me.Shown(ada.Clock.Now())
		switch {
		case frame%37 == 0:
			ada.Walk(world.Tile{X: frame * 7 % 24, Y: frame * 5 % 23}, ignore)
			moves++
		case frame%101 == 0:
			ada.Steer(walk.Dir(frame % 8))
			moves++
		}
		net.Run(frameMillis)
		x, y := shown(ada, ada.Me)
		most := mostPerFrame
		if resting { // a walk from rest is dated from the start of the tick
			most *= 2
		}
		if step := math.Hypot(x-adaX, y-adaY); step > most || frame == 0 && step == 0 {
			t.Fatalf("frame %d: Ada saw herself move %.3f", frame, step)
		}
		adaX, adaY = x, y
		x, y = shown(bo, seen)
		if step := math.Hypot(x-boX, y-boY); step > mostPerFrame {
			t.Fatalf("frame %d: Bo saw Ada jump %.3f", frame, step)
		}
		boX, boY = x, y
	}
	if net.Run(10000); ada.Me.Revision != moves || ada.TileOf(ada.Me) != bo.TileOf(seen) {
		t.Errorf("%d moves took %d revisions, so the server corrected a prediction", moves, ada.Me.Revision)
	}
}

func TestARefusedPredictionIsTakenBack(t *testing.T) {
	net := loopback.New(t, plans.Layout("....."), world.Tile{})
	net.Latency = 100
	ada, bo := join(t, net, "Ada"), join(t, net, "Bo")
	bo.Place(plans.Object(0, "crate", 3, 0), ignore)
	net.Run(50)
	var refusal error
	ada.Walk(world.Tile{X: 4}, func(_ world.ID, err error) { refusal = err })
	if net.Run(3000); refusal == nil || ada.TileOf(ada.Me) != bo.TileOf(bo.Find(ada.Me.Who)) {
		t.Errorf("Ada thinks she is at %v: %v", ada.TileOf(ada.Me), refusal)
	}
}

func TestEveryCommandIsAnsweredOnceAndReplicasConverge(t *testing.T) {
	plans.Check(t, func(t *rapid.T) {
		net := loopback.New(t, plans.Workshop(), world.Tile{X: 6, Y: 3})
		net.Latency = float64(rapid.IntRange(0, 400).Draw(t, "latency"))
		replicas := []*replica.Replica{join(t, net, "Ada"), join(t, net, "Bo")}
		unanswered := 0
		answer := func(world.ID, error) { unanswered-- }
		for range 40 {
			r := rapid.SampledFrom(replicas).Draw(t, "who")
			tile := world.Tile{X: rapid.IntRange(0, 9).Draw(t, "x"), Y: rapid.IntRange(0, 7).Draw(t, "y")}
			there, _ := r.Layout.Top(tile)
			unanswered++
			switch rapid.IntRange(0, 6).Draw(t, "command") {
			case 0:
				r.Place(world.Object{Kind: world.Kind(rapid.IntRange(0, 6).Draw(t, "kind")), At: tile}, answer)
			case 1:
				r.Remove(there.ID, answer)
			case 2:
				r.Use(rapid.SampledFrom([]world.ID{1, 2, there.ID}).Draw(t, "object"), answer)
			case 3:
				r.Steer(walk.Dir(rapid.IntRange(0, 8).Draw(t, "dir")))
				unanswered--
			case 4:
				r.Emote(wire.Dance, answer)
			default:
				r.Walk(tile, answer)
			}
			net.Run(float64(rapid.IntRange(0, 500).Draw(t, "pause")))
		}
		net.Run(20000)
		newcomer := join(t, net, "Cy")
		for _, r := range replicas {
			same := slices.EqualFunc(r.People, newcomer.People, func(a, b *replica.Person) bool {
				return a.Who == b.Who && a.Seat == b.Seat && a.Gesture == b.Gesture && r.TileOf(a) == newcomer.TileOf(b)
			})
			if !same || !r.Layout.Equal(newcomer.Layout) || unanswered != 0 {
				t.Fatalf("%s differs from a newcomer, with %d commands unanswered", r.Me.Nick, unanswered)
			}
		}
	})
}

func TestADropFailsWhatWasWaiting(t *testing.T) {
	net := loopback.New(t, plans.Open(9, 1), world.Tile{})
	ada := join(t, net, "Ada")
	var failures []error
	record := func(_ world.ID, err error) { failures = append(failures, err) }
	ada.Walk(world.Tile{X: 8}, record)
	ada.Drop()
	ada.Say("anyone?", record)
	if len(failures) != 2 || slices.Contains(failures, nil) {
		t.Errorf("got %v", failures)
	}
}

func TestAPongThatWaitedBehindAStallDoesNotSkewTheClock(t *testing.T) {
	net := loopback.New(t, plans.Open(2, 1), world.Tile{})
	var r *replica.Replica
	var inbox [][]byte
	drain := func(after float64) {
		net.Run(after)
		for _, frame := range inbox {
			if err := r.Receive(frame, func(wire.Message, *replica.Person) {}); err != nil {
				t.Fatal(err)
			}
		}
		inbox = nil
	}
	r = replica.New(net.Connect("Ada", func(frame []byte) { inbox = append(inbox, frame) }), net.Millis)
	r.Hello("room", "Ada", "")
	drain(20)
	r.Ping()
	drain(600)
	if skew := r.Clock.Now() - net.Millis()*walk.TicksPerSecond/1000; math.Abs(skew) > 2 {
		t.Errorf("the clock is %.1f ticks out", skew)
	}
}
