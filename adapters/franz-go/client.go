package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/oauth"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// The client refuses a maximum age of its metadata below the minimum, which by default is this.
const metadataMinAge = 5 * time.Second

// What a manifest's `options` may set, by the name of the client's own option. Times are in milliseconds.
var nativeOptions = map[string]func(int) kgo.Opt{
	"ConnIdleTimeout":      func(n int) kgo.Opt { return kgo.ConnIdleTimeout(milliseconds(n).duration()) },
	"DialTimeout":          func(n int) kgo.Opt { return kgo.DialTimeout(milliseconds(n).duration()) },
	"MetadataMinAge":       func(n int) kgo.Opt { return kgo.MetadataMinAge(milliseconds(n).duration()) },
	"RetryTimeout":         func(n int) kgo.Opt { return kgo.RetryTimeout(milliseconds(n).duration()) },
	"MaxBufferedRecords":   func(n int) kgo.Opt { return kgo.MaxBufferedRecords(n) },
	"MaxConcurrentFetches": func(n int) kgo.Opt { return kgo.MaxConcurrentFetches(n) },
	"RequestRetries":       kgo.RequestRetries,
	"UnknownTopicRetries":  func(n int) kgo.Opt { return kgo.UnknownTopicRetries(n) },
	"LogLevel":             func(n int) kgo.Opt { return kgo.WithLogger(kgo.BasicLogger(os.Stderr, kgo.LogLevel(n), nil)) },
}

func init() {
	offer("client.ready", "threads", "tls", "sasl.plain", "sasl.scram", "headers.ordered")
	offer("tls.mutual", "sasl.oauthbearer", "sasl.renews_logins", "sasl.rotates_passwords", "sasl.rotates_tokens")
	offer("client.old_brokers", "client.rebootstraps")
	offer("codec.gzip", "codec.snappy", "codec.lz4", "codec.zstd", "option.request_timeout", "option.metadata_max_age")
	answer("client.open", openClient)
	answer("client.rotate", rotate)
	performOn("client.ready", client.ready)
	performOn("close", closer.close)
}

// Every kind of handle is a closer.
type closer interface{ close() error }

// A client is the options that its handles share. One kgo.Client has one producer's settings, and one group.
type client []kgo.Opt

type clientOpen struct {
	Handle     string
	ClientID   string `json:"client_id"`
	Connection struct {
		Bootstrap []string
		TLS       *certificates
		SASL      *login
	}
}

type certificates struct {
	CAVariable string `json:"ca_variable"`
	Identity   *struct {
		CertificateVariable string `json:"certificate_variable"`
		KeyVariable         string `json:"key_variable"`
	}
}

type login struct {
	credentials
	Mechanism string
	Next      *credentials
}

type credentials struct {
	UsernameVariable string `json:"username_variable"`
	PasswordVariable string `json:"password_variable"`
}

// The names of the clients whose credentials have rotated.
var rotated sync.Map

func rotate(command struct{ Handle string }) (any, error) {
	rotated.Store(command.Handle, true)
	return nil, nil
}

func openClient(open clientOpen) (any, error) {
	options := client{kgo.SeedBrokers(open.Connection.Bootstrap...), kgo.ClientID(open.ClientID)}
	if open.Connection.TLS != nil {
		config, err := open.Connection.TLS.config()
		if err != nil {
			return nil, err
		}
		options = append(options, kgo.DialTLSConfig(config))
	}
	if open.Connection.SASL != nil {
		options = append(options, kgo.SASL(open.Connection.SASL.mechanism(open.Handle)))
	}
	if os.Getenv("KGO_DEBUG") != "" {
		options = append(options, nativeOptions["LogLevel"](int(kgo.LogLevelDebug)))
	}
	handles.Store(open.Handle, options)
	return nil, nil
}

func (c certificates) config() (*tls.Config, error) {
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	if !config.RootCAs.AppendCertsFromPEM([]byte(os.Getenv(c.CAVariable))) {
		return nil, refusal("the variable " + c.CAVariable + " holds no certificate")
	}
	if own := c.Identity; own != nil {
		pair, err := tls.X509KeyPair([]byte(os.Getenv(own.CertificateVariable)), []byte(os.Getenv(own.KeyVariable)))
		if err != nil {
			return nil, refusal(err.Error())
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// The client asks for its credentials at each login.
func (l login) mechanism(name string) sasl.Mechanism {
	read := func() (user, password string) {
		current := l.credentials
		if _, hasRotated := rotated.Load(name); hasRotated {
			current = *l.Next
		}
		return os.Getenv(current.UsernameVariable), os.Getenv(current.PasswordVariable)
	}
	forScram := func(context.Context) (scram.Auth, error) {
		user, password := read()
		return scram.Auth{User: user, Pass: password}, nil
	}
	switch l.Mechanism {
	case "SCRAM-SHA-256":
		return scram.Sha256(forScram)
	case "SCRAM-SHA-512":
		return scram.Sha512(forScram)
	case "OAUTHBEARER":
		return oauth.Oauth(func(context.Context) (oauth.Auth, error) {
			_, token := read()
			return oauth.Auth{Token: token}, nil
		})
	}
	return plain.Plain(func(context.Context) (plain.Auth, error) {
		user, password := read()
		return plain.Auth{User: user, Pass: password}, nil
	})
}

func (c client) ready() error {
	kafka, err := kgo.NewClient(c...)
	if err != nil {
		return err
	}
	defer kafka.Close()
	return kafka.Ping(context.Background())
}

func (client) close() error { return nil }

// An opening is what the commands that open a handle on a client have in common.
type opening struct {
	Handle, Client string
	ClientID       string        `json:"client_id"`
	RequestTimeout *milliseconds `json:"request_timeout"`
	MetadataMaxAge *milliseconds `json:"metadata_max_age"`
	Native         map[string]int
}

func (o opening) connect(own ...kgo.Opt) (*kgo.Client, error) {
	shared, err := find[client](o.Client)
	if err != nil {
		return nil, err
	}
	options := slices.Concat(shared, own, client{kgo.ClientID(o.ClientID)})
	for name, value := range o.Native {
		option, ok := nativeOptions[name]
		if !ok {
			return nil, refusal("the adapter does not know the option " + name)
		}
		options = append(options, option(value))
	}
	if o.RequestTimeout != nil {
		timeout := o.RequestTimeout.duration()
		options = append(options, kgo.RequestTimeoutOverhead(timeout), kgo.ProduceRequestTimeout(timeout))
	}
	if o.MetadataMaxAge != nil {
		age := o.MetadataMaxAge.duration()
		options = append(options, kgo.MetadataMaxAge(age))
		if _, isSet := o.Native["MetadataMinAge"]; !isSet {
			options = append(options, kgo.MetadataMinAge(min(age, metadataMinAge)))
		}
	}
	// NewClient connects to nothing, so it fails only for a setting that the client does not take.
	kafka, err := kgo.NewClient(options...)
	if err != nil {
		return nil, refusal(err.Error())
	}
	return kafka, nil
}

// configuration is the result of an opening: what the client says that the named options are.
func configuration(kafka *kgo.Client, names ...string) object {
	values := object{}
	for _, name := range append(names, "RequestTimeoutOverhead", "MetadataMaxAge", "MetadataMinAge") {
		values[name] = fmt.Sprint(kafka.OptValue(name))
	}
	return object{"configuration": values}
}
