package https

import (
	"crypto/tls"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// served returns the fingerprint of what a client gets a little later, which must be good for a host.
func served(t *testing.T, config *tls.Config, host string) string {
	t.Helper()
	time.Sleep(recheckPeriod)
	certificate, err := config.GetCertificate(nil)
	must(t, err)
	must(t, certificate.Leaf.VerifyHostname(host))
	if time.Now().After(certificate.Leaf.NotAfter) {
		t.Fatal("it has expired")
	}
	return Fingerprint(certificate)
}

func TestASelfSignedCertificateIsKeptUntilItNoLongerServes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder, hosts := t.TempDir(), append(LocalNames(), "192.168.1.5")
		start := func() *tls.Config {
			config, err := SelfSigned(folder, func() []string { return hosts }, quiet)
			must(t, err)
			return config
		}
		first := served(t, start(), "192.168.1.5")
		config := start()
		if hosts = LocalNames(); served(t, config, "localhost") != first {
			t.Error("a restart, or a lost address, renewed it")
		}
		hosts = append(hosts, "10.0.0.7")
		moved := served(t, config, "10.0.0.7")
		time.Sleep(lifetime)
		if served(t, config, "10.0.0.7") == moved {
			t.Error("it was not renewed")
		}
		must(t, os.WriteFile(filepath.Join(folder, selfSignedFile), []byte("damaged"), 0o600))
		served(t, start(), "10.0.0.7")
	})
}

func TestAnOwnCertificateIsReloadedButNotWhileItIsBroken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "own.pem")
		if _, err := Own(path, path, quiet); err == nil {
			t.Error("a missing file was taken")
		}
		must(t, issue(path, []string{"one.test"}))
		config, err := Own(path, path, quiet)
		must(t, err)
		must(t, os.Truncate(path, 100))
		served(t, config, "one.test")
		must(t, issue(path, []string{"two.test"}))
		served(t, config, "two.test")
	})
}

func TestTheLinkUsesTheAddressThatGuestsCanReach(t *testing.T) {
	var ports []port
	for _, pair := range [][2]string{
		{"lo", "127.0.0.1"}, {"docker0", "172.17.0.1"}, {"wg0", "10.8.0.2"}, {"eth0", "169.254.3.3"},
		{"eth1", "203.0.113.9"}, {"wlan0", "2001:db8::5"}, {"wlan0", "192.168.1.5"},
	} {
		ports = append(ports, port{pair[0], netip.MustParseAddr(pair[1])})
	}
	if got := likeliestFirst(ports); !slices.Equal(got, []string{"192.168.1.5", "203.0.113.9", "10.8.0.2"}) {
		t.Error(got)
	}
}
