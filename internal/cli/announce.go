package cli

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/skip2/go-qrcode"

	"maschinenraum/internal/https"
)

func isTerminal(file *os.File) bool { return isatty.IsTerminal(file.Fd()) }

func (e *entrance) link(host, base string) string {
	link := url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(int(e.bound().Port()))), Path: base + "/"}
	if e.tls != nil {
		link.Scheme, link.Host = "https", strings.TrimSuffix(link.Host, ":443")
	}
	return link.String()
}

// hosts returns what the links name, the one to share first.
func (c *serveCommand) hosts(e *entrance) []string {
	if domains := c.domains(); len(domains) > 0 {
		return domains
	}
	if c.TLSCert != "" {
		certificate, _ := e.tls.GetCertificate(nil) // it has loaded, and never fails after that
		for _, name := range certificate.Leaf.DNSNames {
			if !strings.HasPrefix(name, "*") {
				return []string{name}
			}
		}
	}
	if hosts := e.reachedAt(); len(hosts) > 0 && (bool(c.LAN) || !e.bound().Addr().IsUnspecified()) {
		return hosts
	}
	return []string{"localhost"}
}

// announcement is what the host reads at the start. Output often ends up in a
// log, so it holds a key that the host knows already only on a terminal.
func (c *serveCommand) announcement(e *entrance, base, adminKey string, terminal bool) string {
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	hosts := c.hosts(e)
	link := e.link(hosts[0], base)
	say("Maschinenraum is open at %s", link)
	for _, host := range hosts[1:] {
		say("It is also at %s", e.link(host, base))
	}
	if c.LAN {
		text.WriteString(qrCode(link, terminal))
	}
	if c.LAN && c.TLSCert == "" {
		certificate, _ := e.tls.GetCertificate(nil) // as above
		say("Browsers warn once that the certificate is self-signed; choose to go on. Its SHA-256 is\n%s", https.Fingerprint(certificate))
	}
	if c.AccessKey != "" {
		say("Guests need the access key: they type it in, or you add ?key=… to the link.")
	}
	if e.bound().Addr().IsLoopback() && e.tls == nil && c.TrustedProxies == "" {
		say("Only this machine can reach it. To let others in, start it with --lan, or with --addr :%d", e.bound().Port())
	}
	if c.AdminKey == "" || terminal {
		say("The admin link, for you alone: %sadmin/?key=%s", link, url.QueryEscape(adminKey))
	} else {
		say("The admin link, once you add your admin key to it: %sadmin/?key=", link)
	}
	return text.String()
}

// qrCode draws the light squares. A terminal is told the colours too, since its own might be the other way round.
func qrCode(link string, terminal bool) string {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return "" // the link is too long for one, and is printed anyway
	}
	picture := code.ToSmallString(false)
	if !terminal {
		return picture
	}
	var coloured strings.Builder
	for line := range strings.Lines(picture) {
		coloured.WriteString("\x1b[97;40m" + strings.TrimSuffix(line, "\n") + "\x1b[0m\n")
	}
	return coloured.String()
}
