package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"maschinenraum/client/replica"
	"maschinenraum/engine/wire"
)

// keptLines is how many lines a bot remembers.
const keptLines = 500

// Line is something that was said.
type Line struct {
	Nick, Text string
	Time       time.Time
	Nearby     bool   // only those close by heard it
	To         string // the nick that it was whispered to, or ""
}

func (b *Bot) hear(said *wire.Said) {
	line := Line{said.Nick, said.Text, time.UnixMicro(said.Micros), said.Scope == wire.ToNearby, said.To}
	b.lines = append(b.lines[max(len(b.lines)-keptLines+1, 0):], line)
}

// Lines returns the latest that the bot has heard in this room, oldest first.
func (b *Bot) Lines() []Line {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.lines)
}

// Say sends a line to the whole room.
func (b *Bot) Say(ctx context.Context, text string) error {
	return b.do(ctx, func(a replica.Answer) { b.replica.Say(text, a) })
}

// SayNearby sends a line to those who are close and in sight.
func (b *Bot) SayNearby(ctx context.Context, text string) error {
	return b.do(ctx, func(a replica.Answer) { b.replica.Murmur("", text, a) })
}

// Whisper sends a line to one person in the room.
func (b *Bot) Whisper(ctx context.Context, nick, text string) error {
	if nick == "" {
		return errors.New("a whisper needs a nick")
	}
	return b.do(ctx, func(a replica.Answer) { b.replica.Murmur(nick, text, a) })
}
