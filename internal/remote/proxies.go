// Package remote owns where a request comes from: which proxies are believed,
// which addresses count as one, and how much one address may hold open.
package remote

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Address returns the address in "host:port" or "host", or the zero Addr.
func Address(text string) netip.Addr {
	addr, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}

// Network returns what counts as one address. An IPv6 customer has at least a /64 to choose from.
func Network(addr netip.Addr) netip.Prefix {
	network, _ := addr.Prefix(min(addr.BitLen(), 64)) // fails only for too many bits
	return network
}

// Proxies is the networks whose X-Forwarded headers are believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and networks, with commas or spaces between them.
func ParseProxies(list string) (proxies Proxies, err error) {
	for text := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		network, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			network, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%q is neither an address such as 127.0.0.1 nor a network such as 10.0.0.0/8", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// Trust reports whether an address is a proxy's.
func (p Proxies) Trust(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(addr) })
}

// None of these is left for later code to believe by mistake.
var forwardingHeaders = []string{
	"X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host",
	"X-Forwarded-Protocol", "X-Forwarded-Ssl", "X-Url-Scheme", "X-Real-Ip", "Forwarded",
}

// Resolve gives a request the RemoteAddr and Host that a trusted proxy reports, and leaves it no forwarding
// header but such a proxy's X-Forwarded-Proto. It reports whether someone else claimed to forward it.
func (p Proxies) Resolve(r *http.Request) (disbelieved bool) {
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	scheme, host := firstOf(r, "X-Forwarded-Proto"), firstOf(r, "X-Forwarded-Host")
	for _, name := range forwardingHeaders {
		r.Header.Del(name)
	}
	from := Address(r.RemoteAddr)
	if !p.Trust(from) {
		return hops[0] != ""
	}
	// Each proxy appends whom it heard from. What stands before the first stranger is that stranger's word.
	for _, hop := range slices.Backward(hops) {
		earlier := Address(strings.TrimSpace(hop))
		if !p.Trust(from) || !earlier.IsValid() {
			break
		}
		from = earlier
	}
	r.RemoteAddr = netip.AddrPortFrom(from, 0).String()
	if host != "" {
		r.Host = host
	}
	if strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "wss") {
		r.Header.Set("X-Forwarded-Proto", "https")
	}
	return false
}

func firstOf(r *http.Request, header string) string {
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}
