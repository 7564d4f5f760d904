// This translates Testlab's commands into calls of the client, and what the client says into events. It never retries,
// repairs or reorders for the client. Fill in each TODO, and run `testlab check` until it passes.
package main

import "testlab/adapter"

type producer struct{}

func openProducer(command adapter.ProducerOpen, opening adapter.Opening) (*producer, error) {
	// TODO: Create the client's producer for opening.Client.Bootstrap and opening.ClientID, with acks from all replicas, no
	// idempotence and no compression.
	return nil, adapter.Refusal("openProducer is not written yet")
}

func (p *producer) send(command adapter.ProducerSend) error {
	for _, send := range command.Sends() {
		// TODO: Hand the client send.Topic, .Partition, .Key, .Value and .Headers, and call send.Admit with the error by which
		// it refuses the record at once, or nil. Later, from any goroutine, call send.Acknowledge or send.Fail.
		return adapter.Refusal("send is not written yet, so nothing goes to " + send.Topic)
	}
	return nil
}

func (p *producer) Close() error {
	// TODO: Close it.
	return adapter.Refusal("Close is not written yet")
}

func describe(err error) adapter.Failure {
	// TODO: Add Kafka's error code as Code, where the client gives one.
	return adapter.Failure{Kind: "other", Message: err.Error()}
}

func main() {
	adapter.Open(openProducer)
	adapter.Perform((*producer).send)
	adapter.Serve(adapter.Options{Describe: describe, Package: "CLIENT_MODULE"})
}
