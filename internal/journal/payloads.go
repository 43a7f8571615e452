package journal

import (
	"encoding/json"
	"fmt"
	"slices"

	"maschinenraum/engine/world"
	"maschinenraum/internal/store"
)

// These types are the stored format. Fields are only ever added.

// editKinds names the event of each world.Op.
var editKinds = []string{world.Place: "place", world.Rotate: "rotate", world.Remove: "remove"}

type objectJSON struct {
	ID     world.ID `json:"id"`
	Kind   string   `json:"kind"`
	X      int      `json:"x"`
	Y      int      `json:"y"`
	Floor  int      `json:"floor"`
	Rot    uint8    `json:"rot"`
	Colour string   `json:"colour,omitempty"`
	Text   string   `json:"text,omitempty"`
}

type netJSON struct {
	Removed []world.ID   `json:"removed,omitempty"`
	Turned  []objectJSON `json:"turned,omitempty"`
	Placed  []objectJSON `json:"placed,omitempty"`
	LastID  world.ID     `json:"last_id"`
}

type doorsJSON struct {
	Open []world.ID `json:"open,omitempty"`
}

type noteJSON struct {
	Text string `json:"text,omitempty"`
}

func encode(payload any) string {
	text, err := json.Marshal(payload)
	if err != nil {
		panic(err) // the types above hold only numbers and strings
	}
	return string(text)
}

func objectToJSON(o world.Object) objectJSON {
	return objectJSON{o.ID, o.Kind.String(), o.At.X, o.At.Y, o.At.Floor, o.Rot, o.Colour.String(), o.Text}
}

// object fails on a name that it does not know. Skipping the object would
// leave it out of the next snapshot, and so lose it.
func (j objectJSON) object() (world.Object, error) {
	kind, knownKind := world.KindNamed(j.Kind)
	colour, knownColour := world.ColourNamed(j.Colour)
	if !knownKind || !knownColour {
		return world.Object{}, fmt.Errorf("a newer maschinenraum placed this %s %s; upgrade", j.Colour, j.Kind)
	}
	at := world.Tile{X: j.X, Y: j.Y, Floor: j.Floor}
	return world.Object{ID: j.ID, Kind: kind, At: at, Rot: j.Rot, Colour: colour, Text: j.Text}, nil
}

func decodeEdit(event store.Event) (world.Edit, error) {
	var stored objectJSON
	if err := json.Unmarshal([]byte(event.Payload), &stored); err != nil {
		return world.Edit{}, err
	}
	object, err := stored.object()
	return world.Edit{Op: world.Op(slices.Index(editKinds, event.Kind)), Object: object}, err
}

func encodeNet(net world.Net) string {
	return encode(netJSON{net.Removed, objectsToJSON(net.Turned), objectsToJSON(net.Placed), net.LastID})
}

func objectsToJSON(objects []world.Object) []objectJSON {
	stored := make([]objectJSON, len(objects))
	for i, o := range objects {
		stored[i] = objectToJSON(o)
	}
	return stored
}

func decodeNet(payload string) (world.Net, error) {
	var stored netJSON
	if err := json.Unmarshal([]byte(payload), &stored); err != nil {
		return world.Net{}, err
	}
	turned, err := objectsOf(stored.Turned)
	if err != nil {
		return world.Net{}, err
	}
	placed, err := objectsOf(stored.Placed)
	return world.Net{Removed: stored.Removed, Turned: turned, Placed: placed, LastID: stored.LastID}, err
}

func objectsOf(stored []objectJSON) ([]world.Object, error) {
	objects := make([]world.Object, len(stored))
	for i, j := range stored {
		var err error
		if objects[i], err = j.object(); err != nil {
			return nil, err
		}
	}
	return objects, nil
}
