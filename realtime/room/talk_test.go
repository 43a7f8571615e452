package room

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
)

// rulebook is a Warden that a test sets by hand.
type rulebook struct {
	rights map[string]Rights
	barred map[string]bool
	blocks map[[2]string]bool
}

func (b *rulebook) Judge(_ string, g Guest) (Rights, error) {
	if b.barred[g.Nick] {
		return Rights{}, errors.New("barred")
	}
	return b.rights[g.Nick], nil
}
func (b *rulebook) Blocks(listener, speaker string) bool {
	return b.blocks[[2]string{listener, speaker}]
}
func (*rulebook) Filter(text string) string { return strings.ReplaceAll(text, "heck", "****") }

func ruled(t *testing.T, capacity int) (*rig, *rulebook) {
	book := &rulebook{map[string]Rights{"Mod": {Badge: wire.Badge{Role: wire.Moderator}}}, map[string]bool{}, map[[2]string]bool{}}
	blueprint := hall()
	blueprint.Capacity = capacity
	r := newRig(t, blueprint)
	r.config.Warden = book
	return r, book
}

func (v *visitor) texts() (texts []string) {
	for _, said := range heard[wire.Said](v) {
		texts = append(texts, said.Text)
	}
	return texts
}

func TestEachScopeReachesJustThoseInItAndAWhisperIsNotLogged(t *testing.T) {
	r, book := ruled(t, 10)
	stand := func(nick string, x, y int) *visitor {
		return r.admit(guest(nick), wire.Hello{Back: true, At: at(x, y)})
	}
	ada, near, far, walled, deaf := stand("Ada", 2, 4), stand("Near", 5, 5), stand("Far", 12, 7), stand("Walled", 2, 2), stand("Deaf", 3, 4)
	book.blocks[[2]string{deaf.guest.Actor, ada.guest.Actor}] = true
	ada.send(&wire.Say{Text: "all heck"}, &wire.Murmur{Text: "near"}, &wire.Murmur{To: "Far", Text: "psst"},
		&wire.Murmur{Req: 1, To: "Deaf", Text: "hey"}, &wire.Murmur{Req: 2, To: "Nobody", Text: "hm"})
	ada.expect(1, "done")
	ada.expect(2, "Nobody of that name")
	for v, want := range map[*visitor][]string{
		ada: {"all ****", "near", "psst", "hey"}, near: {"all ****", "near"}, far: {"all ****", "psst"}, walled: {"all ****"}, deaf: nil,
	} {
		if got := v.texts(); !slices.Equal(got, want) {
			t.Errorf("%s heard %q", v.guest.Nick, got)
		}
	}
	if logged := r.notes[5:]; len(logged) != 2 || logged[0].Nearby || !logged[1].Nearby {
		t.Errorf("logged %+v", logged)
	}
	if lines := heard[wire.Welcome](r.join("Late"))[0].Lines; len(lines) != 1 {
		t.Errorf("a newcomer was shown %+v", lines)
	}
	if lines := heard[wire.Welcome](r.join("Deaf"))[0].Lines; len(lines) != 0 {
		t.Errorf("a blocker was shown %+v", lines)
	}
	if evidence := r.Evidence(far.guest.Actor, ada.guest.Actor); len(evidence) != 3 || evidence[2].Text != "psst" {
		t.Errorf("a report would hold %+v", evidence)
	}
}

func TestMutesAndSlowModeEndByThemselvesAndCoverSigns(t *testing.T) {
	r, book := ruled(t, 10)
	ada := r.join("Ada")
	book.rights["Ada"] = Rights{Granted: wire.Granted{MutedUntil: r.micros() + time.Minute.Microseconds(), Slow: 10}}
	r.Review("")
	sign := place(2, "sign", 6, 6)
	sign.Object.Text = "heck"
	ada.send(&wire.Murmur{Req: 1, Text: "a"}, sign)
	ada.expect(1, "A moderator has muted you for another 60 s.")
	ada.expect(2, "A moderator has muted you")
	r.wait(minute + 1)
	sign.Req = 5
	ada.send(&wire.Say{Req: 3, Text: "b"}, &wire.Say{Req: 4, Text: "c"}, sign)
	ada.expect(3, "done")
	ada.expect(4, "This room is in slow mode. You can talk again in 10 s.")
	if text := r.commit(nil).Changes[0].Edit.Object.Text; text != "****" {
		t.Errorf("the sign says %q", text)
	}
	r.wait(10*walk.TicksPerSecond + 1)
	ada.send(&wire.Say{Req: 6, Text: "d"})
	ada.expect(6, "done")
}

func TestAReviewTakesEffectAtOnce(t *testing.T) {
	r, book := ruled(t, 10)
	ada, bo, mod := r.join("Ada"), r.join("Bo"), r.join("Mod")
	book.rights["Ada"], book.barred["Bo"] = Rights{Granted: wire.Granted{NoBuilding: "Frozen."}}, true
	delete(book.rights, "Mod")
	r.Review("")
	ada.send(place(1, "crate", 6, 6))
	ada.expect(1, "Frozen.")
	if dressed := heard[wire.Dressed](ada); !bo.closed || r.People() != 2 || len(dressed) != 1 || dressed[0].Who != mod.person.Who || dressed[0].Badge.Role != wire.Guest {
		t.Errorf("%d are here, and Ada was told %+v", r.People(), dressed)
	}
}

func TestADeletedLineIsTakenBackFromEveryoneAndFromNewcomers(t *testing.T) {
	r, _ := ruled(t, 10)
	ada := r.join("Ada")
	ada.send(&wire.Say{Text: "a"}, &wire.Say{Text: "b"})
	first := heard[wire.Said](ada)[0].Micros
	r.UnsayAt(first)
	if lines := heard[wire.Welcome](r.join("Bo"))[0].Lines; len(lines) != 1 || lines[0].Text != "b" || heard[wire.Unsaid](ada)[0].Micros != first {
		t.Errorf("a newcomer was shown %+v", lines)
	}
}

func TestAFullRoomHasAQueueThatModeratorsPass(t *testing.T) {
	r, _ := ruled(t, 1)
	ada := r.join("Ada")
	var queue []*visitor
	for i := range 3 {
		queue = append(queue, r.admit(guest(strconv.Itoa(i)), wire.Hello{Wait: true}))
	}
	if _, err := r.Join(guest("Hasty"), &wire.Hello{}, &visitor{}); err == nil {
		t.Error("someone who would not wait got in")
	}
	mod := r.join("Mod")
	queue[2].send(&wire.Ping{})
	r.Leave(queue[0].Member)
	r.Leave(ada.Member)
	if len(heard[wire.Welcome](queue[1])) != 0 || len(heard[wire.Welcome](mod)) != 1 || len(heard[wire.Entered](queue[1])) != 0 {
		t.Error("the queue got in, or heard the room, while it was still full")
	}
	r.Leave(mod.Member)
	var places []uint16
	for _, queued := range heard[wire.Queued](queue[2]) {
		places = append(places, queued.Place)
	}
	if len(heard[wire.Welcome](queue[1])) != 1 || !slices.Equal(places, []uint16{3, 2, 1}) || len(heard[wire.Pong](queue[2])) != 1 {
		t.Errorf("the last in the queue was told %v", places)
	}
	if queue[2].send(&wire.Say{Text: "let me in"}); !queue[2].closed || len(queue[1].texts()) != 0 {
		t.Error("someone spoke from the queue")
	}
}
