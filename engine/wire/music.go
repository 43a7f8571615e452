package wire

import (
	"maschinenraum/engine/walk"
	"maschinenraum/engine/world"
)

// The limits of a DJ's settings.
const (
	LeastTempo = 80 // beats a minute
	MostTempo  = 160
	Patterns   = 6
	AllVoices  = 1<<6 - 1

	// TicksPerMinute is also the number of parts that a beat is counted in.
	TicksPerMinute = 60 * walk.TicksPerSecond
)

// Music is a DJ's settings. A room has one set, however many decks it has.
type Music struct {
	Playing bool
	Tempo   uint8
	Pattern uint8
	Voices  uint8 // a bit for each that sounds
}

// DefaultMusic is what a deck is set to before anyone touches it.
var DefaultMusic = Music{Tempo: 120, Voices: AllVoices}

// Check returns what is wrong with the settings.
func (m Music) Check() error {
	switch {
	case m.Tempo < LeastTempo || m.Tempo > MostTempo:
		return world.Refusal("The tempo is from 80 to 160 beats a minute.")
	case m.Pattern >= Patterns || m.Voices > AllVoices:
		return world.Refusal("There is no such pattern or voice.")
	}
	return nil
}

func music(c *codec, m *Music) {
	flag(c, &m.Playing)
	raw(c, &m.Tempo)
	raw(c, &m.Pattern)
	raw(c, &m.Voices)
}

// Spin asks to change the music. The person must stand at a deck.
type Spin struct {
	Req   Req
	Music Music
}

func (*Spin) variant() uint32 { return 18 }
func (m *Spin) fields(c *codec) {
	unsigned(c, &m.Req)
	music(c, &m.Music)
}

// Spun is the room's music. The beat at a tick is (Phase + tick × Tempo) / TicksPerMinute.
type Spun struct {
	Music Music
	Phase int64
}

func (*Spun) variant() uint32 { return 18 }
func (m *Spun) fields(c *codec) {
	music(c, &m.Music)
	signed(c, &m.Phase)
}
