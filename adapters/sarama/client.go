package main

import (
	"github.com/IBM/sarama"
	"github.com/xdg-go/scram"
	"testlab/adapter"
)

// The version of Kafka that the client is told to assume, in each style. The first is the default of its recent releases.
var versions = map[string]sarama.KafkaVersion{"": sarama.V2_8_0_0, "default": sarama.V2_8_0_0, "newest": sarama.V2_8_0_0}

func init() {
	adapter.Perform(ready)
}

func ready(client *adapter.Client, _ adapter.ClientReady) error {
	kafka, err := connect(adapter.Opening{Client: client, ClientID: client.ClientID}, func(*sarama.Config) {})
	if err != nil {
		return err
	}
	defer kafka.Close()
	return kafka.RefreshMetadata()
}

// connect makes the client of one handle. `configure` adds the handle's own settings.
func connect(opening adapter.Opening, configure func(*sarama.Config)) (sarama.Client, error) {
	if len(opening.Native) > 0 {
		return nil, adapter.Refusal("the adapter takes no options")
	}
	client := opening.Client
	config := sarama.NewConfig()
	config.ClientID, config.Version = opening.ClientID, versions[adapter.Style["version"]]
	// Runs share a cluster, and a client that follows every topic would meet the other runs' errors.
	config.Metadata.Full = false
	opening.MetadataMaxAge.SetIn(&config.Metadata.RefreshFrequency)
	opening.RequestTimeout.SetIn(&config.Net.ReadTimeout)
	opening.RequestTimeout.SetIn(&config.Producer.Timeout)
	config.Net.TLS.Enable, config.Net.TLS.Config = client.TLS != nil, client.TLS
	if client.SASL != nil {
		sasl := &config.Net.SASL
		sasl.Enable, sasl.Mechanism, sasl.TokenProvider = true, sarama.SASLMechanism(client.SASL.Mechanism), tokens{client}
		sasl.User, sasl.Password = client.Login()
		sasl.SCRAMClientGeneratorFunc = func() sarama.SCRAMClient { return &scramClient{hash: hashes[client.SASL.Mechanism]} }
	}
	configure(config)
	return sarama.NewClient(client.Bootstrap, config)
}

type tokens struct{ client *adapter.Client }

func (t tokens) Token() (*sarama.AccessToken, error) {
	_, token := t.client.Login()
	return &sarama.AccessToken{Token: token}, nil
}

var hashes = map[string]scram.HashGeneratorFcn{"SCRAM-SHA-256": scram.SHA256, "SCRAM-SHA-512": scram.SHA512}

// The client leaves SCRAM's arithmetic to the application.
type scramClient struct {
	hash scram.HashGeneratorFcn
	*scram.ClientConversation
}

func (s *scramClient) Begin(user, password, authorizationID string) error {
	client, err := s.hash.NewClient(user, password, authorizationID)
	if err == nil {
		s.ClientConversation = client.NewConversation()
	}
	return err
}
