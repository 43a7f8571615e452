package moderation

import (
	"maschinenraum/engine/wire"
	"maschinenraum/engine/world"
	"maschinenraum/realtime/room"
)

// mostUses is how many people one invite lets in.
const mostUses = 2000

// Usable returns why an invite does not let anyone new into a room.
func (d *Desk) Usable(name, ref string) error {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.usable(name, ref)
}

func (d *Desk) usable(name, ref string) error {
	switch invite := d.invites[ref]; {
	case invite == nil || invite.Room != name:
		return world.Refusal("The invite in your link is not right.")
	case invite.Revoked:
		return world.Refusal("This invite has been withdrawn. Ask for another.")
	case !lasts(invite.Action, d.now().UnixMicro()) || invite.Uses >= mostUses:
		return world.Refusal("This invite has expired. Ask for another.")
	}
	return nil
}

// Redeem lets someone into a room for as long as its invite is not revoked.
func (d *Desk) Redeem(by room.Guest, name, ref string) error {
	d.mu.RLock()
	already := ref != "" && d.at(name).invited[by.Actor] == ref
	d.mu.RUnlock()
	if already {
		return nil
	}
	if err := d.record(by, &Action{Kind: redeem, Room: name, Ref: ref}, func() error { return d.usable(name, ref) }); err != nil {
		return err
	}
	d.House.Review(by.Actor) // they may be inside already, and now a builder
	return nil
}

// Known reports whether an invite or a role stands in for the access key for someone.
func (d *Desk) Known(actor string) bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	for _, p := range d.places {
		if p.invited[actor] != "" {
			return true
		}
	}
	return d.role("", actor, wire.Guest) >= wire.Moderator
}
