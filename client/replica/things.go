package replica

import (
	"maschinenraum/engine/fix"
	"maschinenraum/engine/props"
	"maschinenraum/engine/walk"
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
)

// Held returns what this client is holding.
func (r *Replica) Held() (props.Body, bool) {
	if r.Me == nil {
		return props.Body{}, false
	}
	return r.Props.HeldBy(uint16(r.Me.Who))
}

// Things returns the props as they should be shown at a time of the room's clock.
func (r *Replica) Things(now float64) []props.Shown {
	now = max(now-props.Lag, 0)
	tick := walk.Tick(now)
	return r.Props.At(tick, fix.Num((now-float64(tick))*float64(fix.One)))
}

// TileUnder returns the tile that a prop is on or over.
func TileUnder(prop *props.Shown) world.Tile {
	return world.Tile{X: prop.At.X.Floor(), Y: prop.At.Y.Floor(), Floor: prop.Floor}
}

// Fetch walks to a prop, and then takes it or kicks it.
func (r *Replica) Fetch(id world.ID, deed wire.Deed, answer Answer) {
	command := wire.Handle{Deed: deed, Prop: id}
	check := func() error {
		for _, prop := range r.Things(r.Clock.Now()) {
			if command.At = TileUnder(&prop); prop.ID == id && r.Layout.Contains(command.At) {
				// With no way there, the room may still send it home.
				command.Tick, _ = r.predict(walk.Goal{Tile: command.At, Beside: true})
				return nil
			}
		}
		return world.ErrGone
	}
	if r.allowed(answer, check) {
		command.Req = r.number(answer)
		r.unconfirmed = command.Req
		r.command(&command)
	}
}

// Handle does a deed with what is held: drops it, sips from it, or throws it at a tile.
func (r *Replica) Handle(deed wire.Deed, at world.Tile, answer Answer) {
	if r.allowed(answer, nil) {
		at.X, at.Y = min(max(at.X, 0), r.Layout.Width-1), min(max(at.Y, 0), r.Layout.Depth-1)
		r.command(&wire.Handle{Req: r.number(answer), Deed: deed, At: at})
	}
}
