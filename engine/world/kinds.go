package world

// Kind is a row of the table of things that can be placed. Its number travels
// on the wire and its name is stored, so rows are only ever appended.
type Kind uint16

// Wall is the kind that a plan's '#' stands for.
const Wall Kind = 0

// Trait is a set of behaviours. Rules ask for traits and never for a kind.
type Trait uint16

// The traits.
const (
	Blocks   Trait = 1 << iota // cannot be walked on
	Opaque                     // stops sight and light
	Seat                       // holds one sitter
	Opens                      // loses Blocks and Opaque while open
	InWall                     // part of a run of wall
	Flat                       // lies on the ground, under whatever stands there
	Lettered                   // shows a text
)

// KindInfo describes a kind.
type KindInfo struct {
	Name   string
	Label  string
	Traits Trait
	Size   [2]int // tiles along x and y before turning
}

var oneTile = [2]int{1, 1}

var kinds = [...]KindInfo{
	{"wall", "Wall", Blocks | Opaque | InWall, oneTile},
	{"door", "Door", Blocks | Opaque | InWall | Opens, oneTile},
	{"window", "Window", Blocks | InWall, oneTile},
	{"table", "Table", Blocks, oneTile},
	{"chair", "Chair", Seat, oneTile},
	{"stool", "Stool", Seat, oneTile},
	{"sofa", "Sofa", Seat, oneTile},
	{"plant", "Plant", 0, oneTile},
	{"lamp", "Lamp", Blocks, oneTile},
	{"neon", "Neon tube", Blocks, oneTile},
	{"rug", "Rug", Flat, oneTile},
	{"crate", "Crate", Blocks, oneTile},
	{"counter", "Counter", Blocks, oneTile},
	{"shelf", "Bottle shelf", Blocks, oneTile},
	{"speaker", "Speaker", Blocks, oneTile},
	{"pipes", "Pipes", Blocks, oneTile},
	{"palm", "Palm", 0, oneTile},
	{"sign", "Sign", Lettered, oneTile},
	{"engine", "Engine", Blocks, [2]int{4, 2}},
}

// KindCount is the number of rows in the table.
const KindCount = Kind(len(kinds))

// A program built before a kind was added treats it as an obstacle.
var unknownKind = KindInfo{"unknown", "Thing", Blocks, oneTile}

// Info returns the kind's row.
func (k Kind) Info() *KindInfo {
	if k >= KindCount {
		return &unknownKind
	}
	return &kinds[k]
}

// Is reports whether the kind has any of the traits.
func (k Kind) Is(traits Trait) bool {
	return k.Info().Traits&traits != 0
}

func (k Kind) String() string { return k.Info().Name }

// KindNamed finds a kind by the name that room files and the log use.
func KindNamed(name string) (Kind, bool) {
	for k := range KindCount {
		if kinds[k].Name == name {
			return k, true
		}
	}
	return 0, false
}
