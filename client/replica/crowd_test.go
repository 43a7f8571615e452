package replica_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"maschinenraum/client/replica"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/internal/plans"
	"maschinenraum/realtime/room"
)

// reveller is a replica whose frames wait, both ways, until they are carried.
type reveller struct {
	*replica.Replica
	member   *room.Member
	up, down [][]byte
	open     int // commands not yet answered
}

func (v *reveller) Send(frame []byte) { v.down = append(v.down, slices.Clone(frame)) }
func (*reveller) Close()              { panic("a well-behaved client was closed") }
func (*reveller) Behind() bool        { return false }

func (v *reveller) answer() replica.Answer {
	v.open++
	return func(world.ID, error) { v.open-- }
}

type party struct {
	*room.Room
	t      *rapid.T
	tick   walk.Tick
	people []*reveller
}

func funfair() *world.Layout {
	portal := func(id world.ID, x, y, floor int) world.Object {
		o := plans.On(floor, 0, plans.Object(id, "portal", x, y))
		o.To = "fair"
		return o
	}
	return plans.Furnish(plans.Tower(), portal(5, 11, 8, 0), portal(6, 6, 8, 2), plans.Object(7, "ball", 6, 6), plans.Object(8, "glass", 8, 6),
		plans.Object(9, "bar", 4, 8), plans.Object(10, "chair", 9, 6), plans.Object(11, "door", 8, 3))
}

func (p *party) join() {
	v, nick := &reveller{}, strconv.Itoa(len(p.people))
	v.Replica = replica.New(func(frame []byte) { v.up = append(v.up, slices.Clone(frame)) }, func() float64 { return float64(p.tick) * 1000 / walk.TicksPerSecond })
	v.Hello("fair", nick, "")
	v.up = nil
	var err error
	if v.member, err = p.Join(room.Guest{Actor: nick, Nick: nick, NickKey: nick, MayBuild: true}, &wire.Hello{}, v); err != nil {
		p.t.Fatal(err)
	}
	p.people = append(p.people, v)
	p.carry(v)
}

func (p *party) carry(v *reveller) {
	for _, frame := range v.up {
		p.Handle(v.member, frame)
	}
	p.Flush()
	down := v.down
	v.up, v.down = nil, nil
	for _, frame := range down {
		if err := v.Receive(frame, func(wire.Message, *replica.Person) {}); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *party) wait(ticks int, disk error) {
	if _, waiting := p.NextBatch(); waiting {
		p.Committed(disk)
	}
	p.tick += walk.Tick(ticks)
	p.Advance(p.tick)
}

func (p *party) act(v *reveller) {
	number := func(label string, most int) int { return rapid.IntRange(0, most).Draw(p.t, label) }
	at := v.Layout.TileAt(number("tile", v.Layout.TileCount()-1))
	o := rapid.SampledFrom(append(v.Layout.Objects(), world.Object{ID: 99})).Draw(p.t, "object")
	near := v.TileOf(p.people[number("near", len(p.people)-1)].Me).Add(number("dx", 2)-1, number("dy", 2)-1)
	deeds := []func(){
		func() { v.Walk(at, v.answer()) },
		func() { v.Use(o.ID, v.answer()) },
		func() { v.Ride(plans.Lift, at.Floor, v.answer()) },
		func() { v.Ride(plans.Paternoster, at.Floor, v.answer()) },
		func() { v.Ride(v.Me.Berth.Shaft, wire.NextFloor, v.answer()) },
		func() { v.Steer(walk.Dir(number("dir", 8))) },
		func() { v.Home(v.answer()) },
		func() { v.Fetch(world.ID(7+number("prop", 1)), wire.Deed(number("deed", 1)), v.answer()) },
		func() { v.Handle(wire.Drop+wire.Deed(number("deed", 2)), at, v.answer()) },
		func() {
			v.Place(world.Object{Kind: world.Kind(number("kind", 40)), At: near, Rot: uint8(at.X % 4)}, v.answer())
		},
		func() {
			v.Paint(near, near.Add(1, 1), world.Brush{Stroke: world.Stroke(number("stroke", 2)), Height: int8(at.X - 3)}, v.answer())
		},
		func() { v.Alter(world.Object{ID: o.ID, At: at}, world.AspectPlace, v.answer()) },
		func() { v.Rotate(o.ID, v.answer()) },
		func() { v.Remove(o.ID, v.answer()) },
		func() { v.Undo(at.X%3 == 0, v.answer()) },
		func() {
			back := func(now *world.Layout) []world.Edit { return world.Diff(now, funfair()) }
			p.Rewrite(room.Guest{Actor: "0", MayBuild: true}, room.WhyRollback, back, func(int, error) {})
		},
	}
	deeds[number("what", len(deeds)-1)]()
}

func TestWhateverACrowdDoesAllIsAnsweredAndEveryoneEndsInAgreement(t *testing.T) {
	plans.Check(t, func(rt *rapid.T) {
		p := &party{t: rt, tick: 1}
		blueprint := &world.Blueprint{Capacity: 9, Spawns: []world.Tile{{X: 7, Y: 4}}, Layout: funfair()}
		p.Room, _ = room.New(room.Config{Name: "fair", Blueprint: blueprint, Note: func(room.Note) {}})
		for range 3 {
			p.join()
		}
		for range 40 {
			v := p.people[rapid.IntRange(0, 2).Draw(rt, "who")]
			if p.act(v); rapid.IntRange(0, 3).Draw(rt, "prompt") > 0 {
				p.carry(v)
			}
			disk := rapid.SampledFrom([]error{nil, nil, nil, nil, errors.New("full")}).Draw(rt, "disk")
			p.wait(rapid.SampledFrom([]int{0, 3, 40, 200}).Draw(rt, "ticks"), disk)
		}
		for range 60 {
			for _, v := range p.people {
				p.carry(v)
			}
			p.wait(2*walk.TicksPerSecond, nil)
		}
		p.join()
		newcomer, now := p.people[3], float64(p.tick)
		for i, v := range p.people {
			if p.carry(v); v.open != 0 || !v.Layout.Equal(p.Layout()) {
				rt.Fatalf("%d has %d commands unanswered, or another layout", i, v.open)
			}
			if got, want := v.Things(now), newcomer.Things(now); !slices.Equal(got, want) {
				rt.Fatalf("%d has the props %v, and a newcomer %v", i, got, want)
			}
			for _, want := range newcomer.People {
				got := v.Find(want.Who)
				if v.TileOf(got) != newcomer.TileOf(want) || got.Seat != want.Seat || got.Berth.Shaft != 0 {
					rt.Fatalf("%d has %+v, and a newcomer %+v", i, got.Person, want.Person)
				}
			}
		}
	})
}
