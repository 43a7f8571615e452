package looks

import "slices"

// Quality caps what a look may switch on.
type Quality int

// The levels. Photo is only for a still frame in photo mode.
const (
	Low Quality = iota
	Medium
	High
	Photo
)

var qualityNames = []string{"low", "medium", "high", "photo"}

func (q Quality) String() string { return qualityNames[q] }

// QualityNamed finds a level by name.
func QualityNamed(name string) (Quality, bool) {
	index := slices.Index(qualityNames, name)
	return Quality(max(index, 0)), index >= 0
}

// Budget is what a level allows.
type Budget struct {
	Samples    int
	PixelRatio float32 // the most device pixels to a CSS pixel
	ShadowMap  int     // texels along a side
	HazeSteps  int
	MirrorStep int // screen pixels to one of the mirror's, each way
	Bounce     bool
	Smear      bool // trails and streak
}

var budgets = [...]Budget{
	Low:    {Samples: 1, PixelRatio: 1, ShadowMap: 1024, HazeSteps: 8, MirrorStep: 3},
	Medium: {Samples: 4, PixelRatio: 1.5, ShadowMap: 2048, HazeSteps: 14, MirrorStep: 2, Smear: true},
	High:   {Samples: 4, PixelRatio: 2, ShadowMap: 2048, HazeSteps: 24, MirrorStep: 2, Smear: true, Bounce: true},
	Photo:  {Samples: 4, PixelRatio: 3, ShadowMap: 4096, HazeSteps: 64, MirrorStep: 2, Smear: true, Bounce: true},
}

// Budget returns what the level allows.
func (q Quality) Budget() *Budget { return &budgets[q] }

const (
	slowFrameMillis = 36 // slower than even a display held to 30 frames a second
	patienceMillis  = 1500
	fewestSlow      = 5 // so that a stall or two, as shaders compile, is not enough
)

// Governor is Auto quality. It steps down while frames stay slow.
type Governor struct {
	Quality Quality

	slowFrames int
	slowMillis float64
}

// Observe takes the time that one frame cost.
func (g *Governor) Observe(millis float64) {
	if millis < slowFrameMillis {
		g.slowFrames /= 2
		g.slowMillis /= 2
		return
	}
	g.slowFrames++
	g.slowMillis += millis
	if g.slowFrames >= fewestSlow && g.slowMillis >= patienceMillis && g.Quality > Low {
		*g = Governor{Quality: g.Quality - 1}
	}
}
