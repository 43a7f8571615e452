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
	Mirror     bool
	Bounce     bool
	Smear      bool // trails and streak
}

var budgets = [...]Budget{
	Low:    {Samples: 1, PixelRatio: 1, ShadowMap: 1024, HazeSteps: 8},
	Medium: {Samples: 4, PixelRatio: 1.5, ShadowMap: 2048, HazeSteps: 14, Mirror: true, Smear: true},
	High:   {Samples: 4, PixelRatio: 2, ShadowMap: 2048, HazeSteps: 24, Mirror: true, Smear: true, Bounce: true},
	Photo:  {Samples: 4, PixelRatio: 3, ShadowMap: 4096, HazeSteps: 64, Mirror: true, Smear: true, Bounce: true},
}

// Budget returns what the level allows.
func (q Quality) Budget() *Budget { return &budgets[q] }

const (
	slowFrameMillis = 28 // under about 35 frames a second
	patienceMillis  = 1500
	fewestSlow      = 6 // so that one long stall, such as a shader compiling, is not enough
)

// Governor is Auto quality. It starts High, and steps down while frames stay slow.
type Governor struct {
	stepsDown  int
	slowFrames int
	slowMillis float64
}

// Quality returns the level to draw at.
func (g *Governor) Quality() Quality { return High - Quality(g.stepsDown) }

// Observe takes the time from the start of a frame until the GPU had finished it.
func (g *Governor) Observe(millis float64) {
	if millis < slowFrameMillis {
		g.slowFrames /= 2
		g.slowMillis /= 2
		return
	}
	g.slowFrames++
	g.slowMillis += millis
	if g.slowFrames >= fewestSlow && g.slowMillis >= patienceMillis && g.Quality() > Low {
		*g = Governor{stepsDown: g.stepsDown + 1}
	}
}
