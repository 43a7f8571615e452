package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"maschinenraum/engine/wire"
)

// trust makes requests go to loopback, and believe only these certificates for the name in the printed link.
func (s *server) trust(certificates []byte, name string) {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificates)
	if !strings.HasPrefix(s.url, "https://"+name+":") {
		s.t.Fatalf("the link is %s", s.url)
	}
	s.url = strings.Replace(s.url, name, "127.0.0.1", 1)
	s.transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: name}, ForceAttemptHTTP2: true}
}

func TestLANServesHTTPSAndRedirectsPlainHTTPOnTheSamePort(t *testing.T) {
	s := serve(t, "MR_LAN=1")
	kept := filepath.Join(s.data, "tls", "self-signed.pem")
	certificate, err := os.ReadFile(kept)
	must(t, err)
	s.trust(certificate, "127.0.0.1")
	silent, err := net.Dial("tcp", strings.TrimPrefix(s.url, "https://"))
	must(t, err)
	defer func() { _ = silent.Close() }()
	page := s.ask("GET", "/", "")
	if cookie := page.header.Get("Set-Cookie"); page.status != http.StatusOK || !strings.HasPrefix(cookie, "__Secure-") || !strings.Contains(cookie, "HttpOnly; Secure") {
		t.Errorf("%d with %s", page.status, cookie)
	}
	if again := s.ask("GET", "/", "", "Cookie", page.cookie()); again.cookie() != page.cookie() {
		t.Error("the identity changed")
	}
	if !strings.Contains(s.printed, "█ ▄▄▄▄▄ █") || !strings.Contains(s.printed, "SHA-256") {
		t.Errorf("no QR code, or no fingerprint:\n%s", s.printed)
	}
	plain := &server{t: t, url: strings.Replace(s.url, "https", "http", 1), transport: http.DefaultTransport}
	if got := plain.ask("GET", "/r/field?gpu=off", ""); got.header.Get("Location") != s.url+"/r/field?gpu=off" || got.cookie() != "" || plain.ask("GET", "/healthz", "").status != http.StatusOK {
		t.Errorf("plain HTTP: %+v", got)
	}

	conn, err := s.knock("field", "one", "Origin", s.url)
	must(t, err)
	must(t, s.stop(syscall.SIGTERM))
	if bye, err := await[wire.Bye](conn); err != nil || bye.Parting != wire.PartRetry {
		t.Errorf("at the shutdown: %v, %v", bye, err)
	}
	s.start()
	s.trust(certificate, "127.0.0.1")
	if got := s.ask("GET", "/", ""); got.status != http.StatusOK {
		t.Errorf("with the first certificate, after a restart: %d", got.status)
	}
}

// authority stands in for a certificate authority. It speaks just enough ACME, and checks nothing.
type authority struct {
	t      *testing.T
	key    *ecdsa.PrivateKey
	root   *x509.Certificate
	issued atomic.Int64
	latest atomic.Value
}

func newAuthority(t *testing.T) (a *authority, root []byte) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	a = &authority{t: t, key: key, root: &x509.Certificate{IsCA: true, BasicConstraintsValid: true}}
	a.root.Subject.CommonName = "Test root"
	return a, a.sign(a.root, key.Public())
}

func (a *authority) sign(template *x509.Certificate, key any) []byte {
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(0, 3, 0)
	signed, err := x509.CreateCertificate(rand.Reader, template, a.root, key, a.key)
	if err != nil {
		a.t.Error(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
}

func (a *authority) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	self := "http://" + r.Host
	w.Header().Set("Replay-Nonce", rand.Text())
	w.Header().Set("Location", self+r.URL.Path)
	switch r.URL.Path {
	case "/":
		_, _ = fmt.Fprintf(w, `{"newNonce":"%s/nonce","newAccount":"%[1]s/account","newOrder":"%[1]s/order"}`, self)
	case "/account", "/order":
		w.WriteHeader(http.StatusCreated)
		_, _ = fmt.Fprintf(w, `{"status":"ready","finalize":"%s/finalize"}`, self)
	case "/finalize":
		var signed, order struct{ Payload, CSR string }
		err := json.NewDecoder(r.Body).Decode(&signed)
		payload, _ := base64.RawURLEncoding.DecodeString(signed.Payload)
		err = errors.Join(err, json.Unmarshal(payload, &order))
		raw, _ := base64.RawURLEncoding.DecodeString(order.CSR)
		request, parseErr := x509.ParseCertificateRequest(raw)
		if err := errors.Join(err, parseErr); err != nil {
			a.t.Error(err)
			return
		}
		a.issued.Add(1)
		a.latest.Store(a.sign(&x509.Certificate{DNSNames: request.DNSNames}, request.PublicKey))
		_, _ = fmt.Fprintf(w, `{"status":"valid","certificate":"%s/certificate"}`, self)
	case "/certificate":
		_, _ = w.Write(a.latest.Load().([]byte))
	}
}

func TestADomainGetsItsCertificateOnceAndNoOtherNameDoes(t *testing.T) {
	mock, root := newAuthority(t)
	directory := httptest.NewServer(mock)
	defer directory.Close()
	s := serve(t, "MR_DOMAIN=Party.test", "MR_ACME_DIRECTORY="+directory.URL+"/")
	for range 2 {
		s.trust(root, "party.test")
		if got := s.ask("GET", "/", ""); got.status != http.StatusOK {
			t.Errorf("%+v", got)
		}
		if _, err := tls.Dial("tcp", strings.TrimPrefix(s.url, "https://"), &tls.Config{ServerName: "other.test"}); err == nil || mock.issued.Load() != 1 {
			t.Errorf("%d were issued, and another name gave %v", mock.issued.Load(), err)
		}
		must(t, s.stop(syscall.SIGTERM))
		s.start()
	}
}

func TestAnOwnCertificateIsServedAndASecondPortLeadsToIt(t *testing.T) {
	issuer, root := newAuthority(t)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	chainFile, keyFile := filepath.Join(t.TempDir(), "chain.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(chainFile, issuer.sign(&x509.Certificate{DNSNames: []string{"*.own.test", "own.test"}}, key.Public()), 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
	spare := httptest.NewServer(nil) // to find a free port
	spare.Close()
	s := serve(t, "MR_TLS_CERT="+chainFile, "MR_TLS_KEY="+keyFile, "MR_REDIRECT_ADDR="+spare.Listener.Addr().String())
	s.trust(root, "own.test")
	_, err = s.knock("field", "one")
	must(t, err)
	plain := &server{t: t, url: spare.URL, transport: http.DefaultTransport}
	if got := plain.ask("GET", "/r/field", ""); got.header.Get("Location") != s.url+"/r/field" {
		t.Errorf("the second port answered %+v", got)
	}
}
