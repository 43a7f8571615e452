// Package studio stages a room for the native renderer: people in it, a camera
// on it, and frames drawn until the light has settled. The render command and
// the picture tests share it.
package studio

import (
	"image"
	"math"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
	"maschinenraum/gpu/looks"
	"maschinenraum/gpu/render"
	"maschinenraum/gpu/scene"
	"maschinenraum/gpu/webgpu"
)

// stillSeconds is the moment that every picture shows.
const stillSeconds = 2.3

// Stage returns a frame that shows the whole of one floor, with some people on it.
func Stage(room *world.Blueprint, floor, people, width, height int) *render.Frame {
	look := looks.Profiles[0]
	f := &render.Frame{
		Room:       scene.NewRoom(room.Layout, floor),
		Palette:    room.Palette,
		Overlay:    &scene.Mesh{},
		PixelRatio: 1,
		Seconds:    stillSeconds,
		Look:       &look,
		Quality:    looks.High,
	}
	f.Camera = scene.NewCamera(float32(width), float32(height)).Fitting(f.Room.Bounds)
	f.Room.Live = scene.Live{Tick: stillSeconds * walk.TicksPerSecond, Beat: 2 * stillSeconds, Playing: true}
	f.Room.SetFacts(scene.Facts{Clock: "21:05", Room: room.Title, People: people})
	f.Room.Refresh(f.Camera)
	f.Room.DrawAtHome(f.Overlay)
	lens := f.Camera.Lens()
	f.Room.DrawMovers(f.Overlay, &lens, f.Seconds)
	for _, figure := range cast(room, f.Room, people) {
		f.Avatars = append(f.Avatars, figure.Avatar())
		figure.DrawShadow(f.Overlay)
	}
	return f
}

// cast seats every third person, and spreads the rest round the first spawn.
func cast(room *world.Blueprint, geometry *scene.Room, people int) []scene.Figure {
	var seats []world.Object
	for _, o := range room.Layout.Objects() {
		if o.Kind.Is(world.Seat) && o.At.Floor == geometry.Floor() {
			seats = append(seats, o)
		}
	}
	planner := walk.NewPlanner(walk.NewGrid(room.Layout))
	taken := map[world.Tile]bool{}
	figures := make([]scene.Figure, people)
	for i := range figures {
		f := &figures[i]
		*f = scene.Figure{Ink: scene.InkOf(world.Colour(1 + i*5%int(world.ColourCount-1))), Shape: uint8(i), Seconds: stillSeconds + float32(i)*0.37}
		if i%3 == 2 && i/3*4+1 < len(seats) {
			seat := seats[i/3*4+1]
			f.Foot, f.Yaw = geometry.Foot(seat), float32(seat.Rot)*math.Pi/2
			f.Sitting, f.SeatHeight = 1, scene.SeatHeight(seat.Kind)
			continue
		}
		at, _ := planner.Nearest(room.Spawns[0], geometry.Floor() > 0, func(t world.Tile) bool {
			return t.Floor == geometry.Floor() && !taken[t] && room.Layout.Cell(t).Thing == 0 && (t.X+2*t.Y)%5 == 0
		})
		taken[at] = true
		f.Foot, f.Yaw = scene.Ground(room.Layout, at), float32(i%4)*-0.7+0.2
		switch i % 4 {
		case 0:
			f.Waving = 1
		case 1:
			f.Walking, f.Distance = 1, 0.4
		case 3:
			f.Dancing = 1
		}
	}
	return figures
}

// Shoot draws a frame until nothing more would change, and returns it.
func Shoot(device *webgpu.Device, renderer *render.Renderer, f *render.Frame) (*image.RGBA, error) {
	for renderer.Draw(f); renderer.Settling() && device.Err() == nil; {
		renderer.Draw(f)
	}
	picture := device.Screenshot()
	return picture, device.Err()
}
