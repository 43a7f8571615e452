package https

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"
)

// port is one address of a network interface.
type port struct {
	name string
	addr netip.Addr
}

// LANAddresses returns this machine's IPv4 addresses, the one that guests can most likely reach first.
// IPv6 ones are left out: they change daily, and each change would need a new certificate.
func LANAddresses() []string {
	var ports []port
	interfaces, _ := net.Interfaces() // with none, localhost is left
	for _, face := range interfaces {
		addrs, _ := face.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && face.Flags&net.FlagRunning != 0 {
				ports = append(ports, port{face.Name, prefix.Addr()})
			}
		}
	}
	return likeliestFirst(ports)
}

var (
	// These come and go with containers, and no guest is behind them.
	hostOnly = regexp.MustCompile(`^(docker|br-|veth|virbr|vmnet|vboxnet|cni|podman|lxcbr|lxdbr)`)
	tunnel   = regexp.MustCompile(`^(tun|tap|utun|wg|tailscale|zt|ppp|vEthernet)`)
	hostName = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]*[a-z0-9])?$`)
)

func likeliestFirst(ports []port) (addresses []string) {
	rank := func(p port) int {
		switch {
		case tunnel.MatchString(p.name):
			return 2
		case p.addr.IsPrivate():
			return 0
		}
		return 1
	}
	slices.SortStableFunc(ports, func(a, b port) int { return cmp.Compare(rank(a), rank(b)) })
	for _, p := range ports {
		if p.addr.Is4() && p.addr.IsGlobalUnicast() && !hostOnly.MatchString(p.name) {
			addresses = append(addresses, p.addr.String())
		}
	}
	return addresses
}

// LocalNames returns what this machine is called on itself and on its network.
func LocalNames() []string {
	names := []string{"localhost", "127.0.0.1", "::1"}
	full, _ := os.Hostname()
	if name, _, _ := strings.Cut(strings.ToLower(full), "."); hostName.MatchString(name) {
		names = append(names, name, name+".local")
	}
	return names
}
