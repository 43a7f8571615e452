package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"

	"maschinenraum/engine/world"
)

// room lays the squares out as one floor. An unpainted square is floor where
// people can get to it, as it would be in a game, and nothing elsewhere.
func (s *survey) room() (*world.Blueprint, error) {
	if s.bounds.Empty() {
		return nil, errors.New("the map has no tiles; paint some in Tiled")
	}
	spawns, err := s.spawns()
	if err != nil {
		return nil, err
	}
	reached := map[image.Point]bool{}
	room := &world.Blueprint{Layout: world.NewLayout(s.bounds.Dx(), s.bounds.Dy(), 1)}
	for _, at := range spawns {
		s.flood(at, reached)
		room.Spawns = append(room.Spawns, s.tileAt(at))
	}
	walls, cutOff := 0, 0
	for at, role := range s.all() {
		switch {
		case role&wall != 0:
			room.Layout.SetMark(s.tileAt(at), '#')
			walls++
		case reached[at]:
			room.Layout.SetMark(s.tileAt(at), '.')
		case role != 0:
			room.Layout.SetMark(s.tileAt(at), '.')
			cutOff++
		}
	}
	if corner := s.bounds.Min; corner != (image.Point{}) {
		s.report.note("the map's tile [%d, %d] is the room's [0, 0]", corner.X, corner.Y)
	}
	if walls == 0 {
		s.report.note("the room has no walls; give the tiles that block a bool property %q", collidesProperty)
	}
	if cutOff > 0 {
		s.report.note("floor tiles that cannot be reached from a spawn: %d", cutOff)
	}
	return room, nil
}

func (s *survey) tileAt(at image.Point) world.Tile {
	at = at.Sub(s.bounds.Min)
	return world.Tile{X: at.X, Y: at.Y}
}

// all yields every square within the bounds, in reading order.
func (s *survey) all() iter.Seq2[image.Point, use] {
	return func(yield func(image.Point, use) bool) {
		width := s.bounds.Dx()
		for i := range width * s.bounds.Dy() {
			at := s.bounds.Min.Add(image.Pt(i%width, i/width))
			if !yield(at, s.squares[at]) {
				return
			}
		}
	}
}

func (s *survey) spawns() ([]image.Point, error) {
	var spawns []image.Point
	for at, role := range s.all() {
		if role&start == 0 {
			continue
		}
		if role&wall != 0 {
			s.report.leaveOut("start tiles on walls", fmt.Sprintf("%d, %d", at.X, at.Y))
		} else {
			spawns = append(spawns, at)
		}
	}
	if len(spawns) > 0 {
		return spawns, nil
	}
	area := s.largestArea()
	if len(area) == 0 {
		return nil, fmt.Errorf("every tile is a wall, so nobody could stand in the room; take %q off the floor's tiles", collidesProperty)
	}
	at := middlemost(area)
	tile := s.tileAt(at)
	s.report.note("no layer named %q marks a free tile, so people arrive at [%d, %d]", startLayer, tile.X, tile.Y)
	return []image.Point{at}, nil
}

// largestArea prefers painted ground, since the void around a building may be larger.
func (s *survey) largestArea() []image.Point {
	var largestPainted, largestBare []image.Point
	reached := map[image.Point]bool{}
	for at := range s.all() {
		area := s.flood(at, reached)
		if len(area) > len(largestBare) {
			largestBare = area
		}
		ground := slices.DeleteFunc(slices.Clone(area), func(p image.Point) bool { return s.squares[p] == 0 })
		if len(ground) > len(largestPainted) {
			largestPainted = ground
		}
	}
	if len(largestPainted) > 0 {
		return largestPainted
	}
	return largestBare
}

func middlemost(area []image.Point) image.Point {
	var sum image.Point
	for _, at := range area {
		sum = sum.Add(at)
	}
	middle := sum.Div(len(area))
	distance := func(at image.Point) int {
		way := at.Sub(middle)
		return way.X*way.X + way.Y*way.Y
	}
	return slices.MinFunc(area, func(a, b image.Point) int { return cmp.Compare(distance(a), distance(b)) })
}

// flood returns the squares newly reached from one. Four directions are enough,
// because a walk never cuts a corner.
func (s *survey) flood(from image.Point, reached map[image.Point]bool) []image.Point {
	var area []image.Point
	visit := func(at image.Point) {
		if at.In(s.bounds) && s.squares[at]&wall == 0 && !reached[at] {
			reached[at] = true
			area = append(area, at)
		}
	}
	visit(from)
	for next := 0; next != len(area); next++ { // the area grows as it is visited
		for _, step := range [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			visit(area[next].Add(step))
		}
	}
	return area
}
