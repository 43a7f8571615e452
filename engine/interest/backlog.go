package interest

import (
	"cmp"
	"slices"
)

// Backlog is the things whose news one client has yet to be sent. However often
// one changes meanwhile it is listed once, and what has not changed is not listed.
type Backlog struct {
	waiting []claim
	listed  []bool // by slot
}

type claim struct {
	slot     uint16
	priority int32
}

// Add lists a slot.
func (b *Backlog) Add(slot uint16) {
	for int(slot) >= len(b.listed) {
		b.listed = append(b.listed, false)
	}
	if !b.listed[slot] {
		b.listed[slot] = true
		b.waiting = append(b.waiting, claim{slot: slot})
	}
}

// Len returns how many are listed.
func (b *Backlog) Len() int { return len(b.waiting) }

// Source has the news of each slot.
type Source interface {
	// News returns a slot's bytes, or none if they are no longer wanted.
	News(slot uint16) []byte
	// Sent hears that a slot's news has been dealt with.
	Sent(slot uint16)
	// Weight returns how much each round of waiting adds to a slot's priority. It is at least 1.
	Weight(slot uint16) int32
}

// Spend appends news to a frame until a budget of bytes is used up, and always
// at least one. What has to wait gains priority, so it is sent in the end.
func (b *Backlog) Spend(frame []byte, budget int, source Source) []byte {
	size := 0
	for _, c := range b.waiting {
		size += len(source.News(c.slot))
	}
	if size > budget {
		for i := range b.waiting {
			b.waiting[i].priority += source.Weight(b.waiting[i].slot)
		}
		slices.SortFunc(b.waiting, func(a, b claim) int { return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.slot, b.slot)) })
	}
	sent, start := 0, len(frame)
	for _, c := range b.waiting {
		news := source.News(c.slot)
		if len(frame) > start && len(frame)-start+len(news) > budget {
			break
		}
		frame, b.listed[c.slot] = append(frame, news...), false
		source.Sent(c.slot)
		sent++
	}
	b.waiting = slices.Delete(b.waiting, 0, sent)
	return frame
}
