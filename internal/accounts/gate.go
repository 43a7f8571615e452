// Package accounts owns who a visitor is and what they may do: signed
// identities, the access and builder keys, and nicknames.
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
	access, builder string
}

// Gate signs passes and checks them against the keys. An empty key lets anyone through.
type Gate struct {
	secret                []byte
	accessKey, builderKey string
}

// NewGate returns a gate that signs with the secret.
func NewGate(secret, accessKey, builderKey string) *Gate {
	return &Gate{[]byte(secret), accessKey, builderKey}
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
	body := p.Actor + "." + p.access + "." + p.builder
	return body + "." + g.sign("pass", body)
}

// Open returns the pass in a cookie's value, if this gate sealed it.
func (g *Gate) Open(sealed string) (Pass, bool) {
	parts := strings.Split(sealed, ".")
	if len(parts) != 4 || !g.signed(parts[3], "pass", strings.Join(parts[:3], ".")) {
		return Pass{}, false
	}
	return Pass{parts[0], parts[1], parts[2]}, true
}

// Present adds what a key grants to a pass, and reports whether it is one of the keys.
func (g *Gate) Present(p *Pass, key string) bool {
	proof := g.sign("key", p.Actor+key)
	isAccess, isBuilder := g.proves(p.Actor, proof, g.accessKey), g.proves(p.Actor, proof, g.builderKey)
	if isAccess {
		p.access = proof
	}
	if isBuilder {
		p.builder = proof
	}
	return isAccess || isBuilder
}

func (g *Gate) proves(actor, proof, key string) bool {
	return key != "" && g.signed(proof, "key", actor+key)
}

// Keyless reports whether no key is set.
func (g *Gate) Keyless() bool {
	return g.accessKey == "" && g.builderKey == ""
}

// MayEnter reports whether the pass opens the door. The builder key does too.
func (g *Gate) MayEnter(p Pass) bool {
	return g.accessKey == "" || g.proves(p.Actor, p.access, g.accessKey) || g.proves(p.Actor, p.builder, g.builderKey)
}

// MayBuild reports whether the pass allows edits.
func (g *Gate) MayBuild(p Pass) bool {
	return g.builderKey == "" || g.proves(p.Actor, p.builder, g.builderKey)
}
