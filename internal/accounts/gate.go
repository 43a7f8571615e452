// Package accounts owns who a visitor is and what they may do: signed
// identities, the keys, nicknames, and the registry of those that are claimed.
package accounts

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"strings"
)

// Pass is a visitor's identity, with proof of the keys they have given.
type Pass struct {
	Actor string
	// Each proof is a signature over the key, so a cookie holds no key, and
	// changing a key voids what was granted with the old one.
	access, builder, admin string
	// device tells apart the browsers that share an account's Actor. It is empty in the one that claimed.
	device string
}

// Keys is the process-wide keys. An empty Access or Builder lets anyone through, and an empty Admin nobody.
type Keys struct {
	Access, Builder, Admin string
}

// Gate signs passes and checks them against the keys. It compares only
// signatures, in constant time, so the time taken says nothing of a key.
type Gate struct {
	secret []byte
	keys   Keys
}

// NewGate returns a gate that signs with the secret.
func NewGate(secret string, keys Keys) *Gate {
	return &Gate{[]byte(secret), keys}
}

// NewPass returns a new identity that has given no key.
func NewPass() Pass {
	return Pass{Actor: rand.Text()}
}

func (g *Gate) sign(purpose, text string) string {
	mac := hmac.New(sha256.New, g.secret)
	mac.Write([]byte(purpose + "\x00" + text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:18])
}

func (g *Gate) signed(signature, purpose, text string) bool {
	return hmac.Equal([]byte(signature), []byte(g.sign(purpose, text)))
}

// Seal returns a pass as a cookie's value.
func (g *Gate) Seal(p Pass) string {
	body := p.Actor + "." + p.access + "." + p.builder + "." + p.admin + "." + p.device
	return body + "." + g.sign("pass", body)
}

// Open returns the pass in a cookie's value, if this gate sealed it. Older cookies have fewer fields.
func (g *Gate) Open(sealed string) (Pass, bool) {
	end := strings.LastIndexByte(sealed, '.')
	if end < 0 || !g.signed(sealed[end+1:], "pass", sealed[:end]) {
		return Pass{}, false
	}
	var fields [5]string
	copy(fields[:], strings.Split(sealed[:end], "."))
	return Pass{fields[0], fields[1], fields[2], fields[3], fields[4]}, true
}

// Present adds what a key grants to a pass, and reports whether it is one of the keys.
func (g *Gate) Present(p *Pass, key string) (known bool) {
	proof := g.sign("key", p.Actor+key)
	grant := func(field *string, key string) {
		if g.proves(p.Actor, proof, key) {
			*field, known = proof, true
		}
	}
	grant(&p.access, g.keys.Access)
	grant(&p.builder, g.keys.Builder)
	grant(&p.admin, g.keys.Admin)
	return known
}

// Carry returns another identity with the keys that a pass has proved.
func (g *Gate) Carry(from, to Pass) Pass {
	carry := func(proof, key string) string {
		if !g.proves(from.Actor, proof, key) {
			return ""
		}
		return g.sign("key", to.Actor+key)
	}
	to.access, to.builder, to.admin = carry(from.access, g.keys.Access), carry(from.builder, g.keys.Builder), carry(from.admin, g.keys.Admin)
	return to
}

// Stranger returns a new identity for a browser that is signed out. It may still
// enter, but whoever sits down at it next gets neither the builder key nor the admin key.
func (g *Gate) Stranger(from Pass) Pass {
	p := NewPass()
	if g.keys.Access != "" && g.MayEnter(from) {
		p.access = g.sign("key", p.Actor+g.keys.Access)
	}
	return p
}

// Knows reports whether a key is one of the keys.
func (g *Gate) Knows(key string) bool {
	return g.Present(&Pass{}, key)
}

func (g *Gate) proves(actor, proof, key string) bool {
	return key != "" && g.signed(proof, "key", actor+key)
}

// Keyless reports whether anyone may enter and build.
func (g *Gate) Keyless() bool {
	return g.keys.Access == "" && g.keys.Builder == ""
}

// MayEnter reports whether the pass opens the door. The builder and admin keys do too.
func (g *Gate) MayEnter(p Pass) bool {
	return g.keys.Access == "" || g.proves(p.Actor, p.access, g.keys.Access) || g.proves(p.Actor, p.builder, g.keys.Builder) || g.IsAdmin(p)
}

// MayBuild reports whether the pass allows edits.
func (g *Gate) MayBuild(p Pass) bool {
	return g.keys.Builder == "" || g.proves(p.Actor, p.builder, g.keys.Builder) || g.IsAdmin(p)
}

// IsAdmin reports whether the pass's holder has given the admin key.
func (g *Gate) IsAdmin(p Pass) bool {
	return g.proves(p.Actor, p.admin, g.keys.Admin)
}
