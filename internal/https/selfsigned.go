package https

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	selfSignedFile = "self-signed.pem" // holds the key too, so that both change at once

	day         = 24 * time.Hour
	lifetime    = 397 * day // the longest that every browser takes
	renewBefore = 7 * day
)

// SelfSigned serves a certificate that is kept in a folder. Each new one costs every guest
// a warning, so it is renewed only when it lacks one of the hosts or is about to expire.
func SelfSigned(folder string, hosts func() []string, log *slog.Logger) (*tls.Config, error) {
	path := filepath.Join(folder, selfSignedFile)
	return keepCurrent(func() (*tls.Certificate, error) {
		wanted := hosts()
		kept, err := tls.LoadX509KeyPair(path, path)
		if err == nil && serves(kept.Leaf, wanted) {
			return &kept, nil
		}
		if err := issue(path, wanted); err != nil {
			return nil, err
		}
		kept, err = tls.LoadX509KeyPair(path, path)
		return &kept, err
	}, log)
}

func serves(leaf *x509.Certificate, hosts []string) bool {
	lacks := func(host string) bool { return leaf.VerifyHostname(host) != nil }
	return time.Now().After(leaf.NotBefore) && time.Until(leaf.NotAfter) > renewBefore && !slices.ContainsFunc(hosts, lacks)
}

func issue(path string, hosts []string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	start := time.Now().Add(-day) // guests' clocks may be behind
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Maschinenraum"}, NotBefore: start, NotAfter: start.Add(lifetime),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, BasicConstraintsValid: true,
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	both := slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, both, 0o600) // one that is cut short does not load, and is made again
}
