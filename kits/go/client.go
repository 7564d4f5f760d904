package adapter

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"sync/atomic"
)

// A Client is the connection settings that its handles share. The kit opens it, and rotates its credentials.
type Client struct {
	ClientID  string
	Bootstrap []string
	// TLS trusts only the connection's CA, and has the client's own certificate if there is one. It is nil without TLS.
	TLS *tls.Config
	// SASL is nil without a login.
	SASL       *SASL
	hasRotated atomic.Bool
}

func init() {
	register(func(_ request, open ClientOpen) (any, bool, error) {
		config, err := open.Connection.TLS.config()
		handles.Store(open.Handle, &Client{ClientID: open.ClientID, Bootstrap: open.Connection.Bootstrap, TLS: config, SASL: open.Connection.SASL})
		return nil, true, err
	})
	Perform(func(client *Client, _ ClientRotate) error {
		client.hasRotated.Store(true)
		return nil
	})
}

// Login gives the user, and the password or the token, as they are now.
func (c *Client) Login() (user, password string) {
	current := Login{c.SASL.UsernameVariable, c.SASL.PasswordVariable}
	if c.hasRotated.Load() {
		current = *c.SASL.Next
	}
	return os.Getenv(current.UsernameVariable), os.Getenv(current.PasswordVariable)
}

func (*Client) Close() error { return nil }

func (t *TLS) config() (*tls.Config, error) {
	if t == nil {
		return nil, nil
	}
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	if !config.RootCAs.AppendCertsFromPEM([]byte(os.Getenv(t.CAVariable))) {
		return nil, Refusal("the variable " + t.CAVariable + " holds no certificate")
	}
	if own := t.Identity; own != nil {
		pair, err := tls.X509KeyPair([]byte(os.Getenv(own.CertificateVariable)), []byte(os.Getenv(own.KeyVariable)))
		if err != nil {
			return nil, Refusal(err.Error())
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
