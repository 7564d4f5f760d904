package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/oauth"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
	"testlab/adapter"
)

// The client refuses a maximum age of its metadata below the minimum, which by default is this.
const metadataMinAge = 5 * time.Second

// What a manifest's `options` may set, by the name of the client's own option. Times are in milliseconds.
var nativeOptions = map[string]func(int) kgo.Opt{
	"ConnIdleTimeout":      func(n int) kgo.Opt { return kgo.ConnIdleTimeout(adapter.Milliseconds(n).Duration()) },
	"DialTimeout":          func(n int) kgo.Opt { return kgo.DialTimeout(adapter.Milliseconds(n).Duration()) },
	"MetadataMinAge":       func(n int) kgo.Opt { return kgo.MetadataMinAge(adapter.Milliseconds(n).Duration()) },
	"RetryTimeout":         func(n int) kgo.Opt { return kgo.RetryTimeout(adapter.Milliseconds(n).Duration()) },
	"MaxBufferedRecords":   func(n int) kgo.Opt { return kgo.MaxBufferedRecords(n) },
	"MaxConcurrentFetches": func(n int) kgo.Opt { return kgo.MaxConcurrentFetches(n) },
	"RequestRetries":       kgo.RequestRetries,
	"UnknownTopicRetries":  func(n int) kgo.Opt { return kgo.UnknownTopicRetries(n) },
	"LogLevel":             func(n int) kgo.Opt { return kgo.WithLogger(kgo.BasicLogger(os.Stderr, kgo.LogLevel(n), nil)) },
}

func init() {
	adapter.Perform(ready)
}

func ready(client *adapter.Client, _ adapter.ClientReady) error {
	handle, err := connect(adapter.Opening{Client: client, ClientID: client.ClientID})
	if err != nil {
		return err
	}
	defer handle.Close()
	return handle.kafka.Ping(context.Background())
}

// A connection is what every kind of handle has. One kgo.Client has one producer's settings, and one group.
type connection struct {
	kafka *kgo.Client
	// The names of the options that the handle reports, beside those of every handle.
	reported []string
}

func connect(opening adapter.Opening, own ...kgo.Opt) (connection, error) {
	options, err := optionsOf(opening, own)
	if err != nil {
		return connection{}, err
	}
	// NewClient connects to nothing, so it fails only for a setting that the client does not take.
	kafka, err := kgo.NewClient(options...)
	if err != nil {
		return connection{}, adapter.Refusal(err.Error())
	}
	return connection{kafka: kafka}, nil
}

// optionsOf adds the options that every handle has to those of one kind of handle.
func optionsOf(opening adapter.Opening, own []kgo.Opt) ([]kgo.Opt, error) {
	client := opening.Client
	options := append(own, kgo.SeedBrokers(client.Bootstrap...), kgo.ClientID(opening.ClientID))
	if client.TLS != nil {
		options = append(options, kgo.DialTLSConfig(client.TLS))
	}
	if client.SASL != nil {
		options = append(options, kgo.SASL(mechanismOf(client)))
	}
	if os.Getenv("KGO_DEBUG") != "" {
		options = append(options, nativeOptions["LogLevel"](int(kgo.LogLevelDebug)))
	}
	for name, value := range opening.Native {
		option, isKnown := nativeOptions[name]
		number, isNumber := value.(float64)
		if !isKnown || !isNumber {
			return nil, adapter.Refusal(fmt.Sprintf("the adapter does not know the option %s: %v", name, value))
		}
		options = append(options, option(int(number)))
	}
	if opening.RequestTimeout != nil {
		timeout := opening.RequestTimeout.Duration()
		options = append(options, kgo.RequestTimeoutOverhead(timeout), kgo.ProduceRequestTimeout(timeout))
	}
	if opening.MetadataMaxAge != nil {
		age := opening.MetadataMaxAge.Duration()
		options = append(options, kgo.MetadataMaxAge(age))
		if _, isSet := opening.Native["MetadataMinAge"]; !isSet {
			options = append(options, kgo.MetadataMinAge(min(age, metadataMinAge)))
		}
	}
	return options, nil
}

// The client asks for its credentials at each login.
func mechanismOf(client *adapter.Client) sasl.Mechanism {
	forScram := func(context.Context) (scram.Auth, error) {
		user, password := client.Login()
		return scram.Auth{User: user, Pass: password}, nil
	}
	switch client.SASL.Mechanism {
	case "SCRAM-SHA-256":
		return scram.Sha256(forScram)
	case "SCRAM-SHA-512":
		return scram.Sha512(forScram)
	case "OAUTHBEARER":
		return oauth.Oauth(func(context.Context) (oauth.Auth, error) {
			_, token := client.Login()
			return oauth.Auth{Token: token}, nil
		})
	}
	return plain.Plain(func(context.Context) (plain.Auth, error) {
		user, password := client.Login()
		return plain.Auth{User: user, Pass: password}, nil
	})
}

func (c connection) Close() error {
	c.kafka.Close()
	return nil
}

// Configuration gives what the client says that its options are.
func (c connection) Configuration() map[string]any {
	values := map[string]any{}
	for _, name := range append(c.reported, "RequestTimeoutOverhead", "MetadataMaxAge", "MetadataMinAge") {
		values[name] = fmt.Sprint(c.kafka.OptValue(name))
	}
	return values
}
