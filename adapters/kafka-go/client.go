package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
	"testlab/adapter"
)

// This is the timeout of the client's default dialer.
const dialTimeout = 10 * time.Second

func init() {
	adapter.Perform(ready)
}

func ready(client *adapter.Client, _ adapter.ClientReady) error {
	handle, err := openAdmin(adapter.AdminOpen{}, adapter.Opening{Client: client, ClientID: client.ClientID})
	if err != nil {
		return err
	}
	defer handle.Close()
	_, err = handle.within(adapter.Milliseconds(dialTimeout.Milliseconds())).ApiVersions(context.Background(), &kafka.ApiVersionsRequest{})
	return err
}

// A writer and an admin connect through a transport, which is theirs alone.
func transportFor(opening adapter.Opening) (*kafka.Transport, error) {
	mechanism, err := mechanismFor(opening)
	transport := &kafka.Transport{ClientID: opening.ClientID, TLS: opening.Client.TLS, SASL: mechanism}
	opening.MetadataMaxAge.SetIn(&transport.MetadataTTL)
	return transport, err
}

// A reader connects through a dialer.
func dialerFor(opening adapter.Opening) (*kafka.Dialer, error) {
	mechanism, err := mechanismFor(opening)
	return &kafka.Dialer{ClientID: opening.ClientID, Timeout: dialTimeout, DualStack: true, TLS: opening.Client.TLS, SASLMechanism: mechanism}, err
}

func mechanismFor(opening adapter.Opening) (sasl.Mechanism, error) {
	client := opening.Client
	if len(opening.Native) > 0 {
		return nil, adapter.Refusal("the adapter takes no options")
	}
	if client.SASL == nil {
		return nil, nil
	}
	user, password := client.Login()
	switch client.SASL.Mechanism {
	case "PLAIN":
		return plain.Mechanism{Username: user, Password: password}, nil
	case "SCRAM-SHA-256":
		return scram.Mechanism(scram.SHA256, user, password)
	case "SCRAM-SHA-512":
		return scram.Mechanism(scram.SHA512, user, password)
	}
	return nil, adapter.Refusal("the client has no mechanism " + client.SASL.Mechanism)
}

func logDebug(format string, arguments ...any) {
	if os.Getenv("KAFKA_GO_DEBUG") != "" {
		log.Printf(format, arguments...)
	}
}
