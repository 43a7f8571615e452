package https

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

const recheckPeriod = 5 * time.Second

// current is a certificate that is looked at again now and then, when someone connects.
type current struct {
	load func() (*tls.Certificate, error)
	log  *slog.Logger

	mu          sync.Mutex
	certificate *tls.Certificate
	checked     time.Time
	fault       string // the last that was logged
}

func keepCurrent(load func() (*tls.Certificate, error), log *slog.Logger) (*tls.Config, error) {
	first, err := load()
	if err != nil {
		return nil, err
	}
	c := &current{load: load, log: log, certificate: first, checked: time.Now()}
	return configFor(c.get), nil
}

func (c *current) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.checked) < recheckPeriod {
		return c.certificate, nil
	}
	c.checked = time.Now()
	next, err := c.load()
	if err != nil { // the files may be half-way through a renewal
		if c.fault != err.Error() {
			c.fault = err.Error()
			c.log.Warn("the certificate could not be renewed, and the last one stays in use", "error", err)
		}
		return c.certificate, nil
	}
	if !bytes.Equal(next.Certificate[0], c.certificate.Certificate[0]) {
		c.log.Info("a new certificate is in use", "sha256", Fingerprint(next))
	}
	c.certificate, c.fault = next, ""
	return next, nil
}

// Fingerprint returns a certificate's SHA-256, as browsers show it.
func Fingerprint(certificate *tls.Certificate) string {
	return strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(certificate.Certificate[0])), " ", ":")
}

// Own serves the certificate in two PEM files, and notices when they change.
func Own(certificateFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	return keepCurrent(func() (*tls.Certificate, error) {
		certificate, err := tls.LoadX509KeyPair(certificateFile, keyFile)
		return &certificate, err
	}, log)
}

// Authority says where automatic certificates come from, and for which names.
type Authority struct {
	Domains   []string
	Email     string
	Directory string // of an ACME server; Let's Encrypt's if empty
}

// Automatic gets and renews certificates when they are first needed, and keeps them in a folder.
// The authority checks over TLS, or else over plain HTTP, which challenges answers in front of other routes.
func Automatic(a Authority, folder string, log *slog.Logger) (config *tls.Config, challenges func(http.Handler) http.Handler) {
	ours := autocert.HostWhitelist(a.Domains...)
	manager := &autocert.Manager{
		Prompt: autocert.AcceptTOS, Cache: autocert.DirCache(folder), HostPolicy: ours,
		Email: a.Email, Client: &acme.Client{DirectoryURL: a.Directory},
	}
	config = configFor(func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := manager.GetCertificate(hello)
		if err != nil && ours(hello.Context(), hello.ServerName) == nil { // scanners ask for any name
			log.Warn("there is no certificate for the domain", "domain", hello.ServerName, "error", err)
		}
		return certificate, err
	})
	config.NextProtos = append(config.NextProtos, acme.ALPNProto)
	return config, manager.HTTPHandler
}
