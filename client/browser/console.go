//go:build js

package browser

import (
	"maschinenraum/client/house"
	"maschinenraum/client/replica"
	"maschinenraum/engine/world"
)

// answer calls the last argument with an object's id and a reason for failing.
func (a arguments) answer() replica.Answer {
	callback := a[len(a)-1]
	return func(object world.ID, err error) { callback.Invoke(uint32(object), reason(err)) }
}

func (a arguments) id() world.ID { return world.ID(a[0].Float()) }

func consoleFunctions(h *house.House) functions {
	tile := func(a arguments) world.Tile { return h.Tile(a[0].Int(), a[1].Int(), a[2].Int()) }
	return functions{
		"me":       func(arguments) any { return h.Me() },
		"people":   func(arguments) any { return h.People() },
		"objects":  func(arguments) any { return h.Objects() },
		"kinds":    func(arguments) any { return house.Kinds() },
		"looks":    func(arguments) any { return house.Looks() },
		"objectAt": func(a arguments) any { return h.ObjectAt(tile(a)) },
		"path":     func(a arguments) any { return h.Path(tile(a), tile(a[3:])) },
		"pixel":    func(a arguments) any { return h.Pixel(tile(a), a.number(3)) },
		"walk":     void(func(a arguments) { h.Replica().Walk(tile(a), a.answer()) }),
		"say":      void(func(a arguments) { h.Replica().Say(a[0].String(), a.answer()) }),
		"use":      void(func(a arguments) { h.Replica().Use(a.id(), a.answer()) }),
		"rotate":   void(func(a arguments) { h.Replica().Rotate(a.id(), a.answer()) }),
		"remove":   void(func(a arguments) { h.Replica().Remove(a.id(), a.answer()) }),
		"undo":     void(func(a arguments) { h.Replica().Undo(a[0].Bool(), a.answer()) }),
		"place": void(func(a arguments) {
			object := world.Object{At: tile(a), Rot: uint8(a[3].Int()), Text: a[6].String()}
			h.Place(object, a[4].String(), a[5].String(), a.answer())
		}),
	}
}
