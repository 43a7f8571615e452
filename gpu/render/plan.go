package render

import "maschinenraum/gpu/looks"

// Plan says which passes a frame records. One that a look does not use, or that
// the quality or the device does not allow, is left out.
type Plan struct {
	Samples int

	Bounce, Sun, Mirror                  bool
	Shadows, Hidden, Vertices            bool
	Haze, Trails, Bloom, Tilt            bool
	Streak, Text, Prepass, FullComposite bool
}

// PlanFor returns the plan for a look.
func PlanFor(l *looks.Look, quality looks.Quality, caps Caps) Plan {
	budget := quality.Budget()
	text := l.Text != 0
	p := Plan{
		Samples:  min(budget.Samples, caps.Samples),
		Bounce:   l.Bounce > 0 && budget.Bounce && caps.Compute,
		Sun:      l.SunLevel > 0 && l.Base != looks.Classic,
		Mirror:   l.Mirror > 0,
		Shadows:  l.Shadows > 0,
		Hidden:   l.Hidden > 0,
		Vertices: l.VertexTheme != 0,
		Haze:     l.Haze > 0 && !text,
		Trails:   l.Trails > 0 && budget.Smear && !text,
		Bloom:    l.Bloom > 0,
		Tilt:     l.Tilt > 0 && !text,
		Streak:   l.Streak > 0 && budget.Smear && !text,
		Text:     text,
	}
	p.Prepass = p.Streak || p.Text
	p.FullComposite = p.Haze || p.Trails || p.Tilt || p.Streak || l.Fringe > 0
	return p
}
