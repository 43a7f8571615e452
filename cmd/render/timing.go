package main

import (
	"fmt"
	"slices"
	"time"

	"maschinenraum/gpu/render"
	"maschinenraum/gpu/webgpu"
)

// samples is each pass's times over some frames, in the order first seen.
type samples struct {
	names  []string
	millis map[string][]float64
}

func (s *samples) add(name string, millis float64) {
	if s.millis[name] == nil {
		s.names = append(s.names, name)
	}
	s.millis[name] = append(s.millis[name], millis)
}

// report prints the median times of a frame. Bounced light is unsettled before
// each, so the figures are those of the costliest frames, just after an edit.
func report(device *webgpu.Device, renderer *render.Renderer, frame *render.Frame, frames int) {
	times := samples{millis: map[string][]float64{}}
	device.Timings()
	bounce := frame.Look.Bounce
	for i := range frames {
		frame.Look.Bounce = bounce * (1 - 0.001*float32(i%2+1))
		start := time.Now()
		renderer.Draw(frame)
		recorded := time.Since(start)
		device.Wait()
		whole := time.Since(start)
		var gpu float64
		for _, timing := range device.Timings() {
			times.add(timing.Pass, timing.Millis)
			gpu += timing.Millis
		}
		times.add("GPU, all passes", gpu)
		times.add("CPU, recording", recorded.Seconds()*1000)
		times.add("whole frame", whole.Seconds()*1000)
	}
	stats := renderer.Stats()
	fmt.Printf("%s: %s at %s, %d×%d, %d avatars, %d draws in %d passes; median of %d frames\n",
		device.Name(), frame.Look.Name, frame.Quality, stats.Width, stats.Height, len(frame.Avatars), stats.Draws, stats.Passes, frames)
	for _, name := range times.names {
		sorted := slices.Sorted(slices.Values(times.millis[name]))
		fmt.Printf("  %-16s %8.3f ms\n", name, sorted[len(sorted)/2])
	}
}
