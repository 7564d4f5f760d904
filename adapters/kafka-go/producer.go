package main

import (
	"context"
	"log"
	"time"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

// By default a batch waits for a second, which would make up most of each run.
const usualLinger = 5 * time.Millisecond

var (
	acks   = map[adapter.Word]kafka.RequiredAcks{"all": kafka.RequireAll, "1": kafka.RequireOne, "0": kafka.RequireNone}
	codecs = map[string]kafka.Compression{"gzip": kafka.Gzip, "snappy": kafka.Snappy, "lz4": kafka.Lz4, "zstd": kafka.Zstd}
)

func init() {
	adapter.Open(openProducer)
	adapter.Perform(producer.send)
}

// The writer is asynchronous, as only then does it take one call's records, in order, before an earlier call has ended.
type producer struct {
	writer    *kafka.Writer
	transport *kafka.Transport
}

func openProducer(open adapter.ProducerOpen, opening adapter.Opening) (p producer, err error) {
	p.transport, err = transportFor(opening)
	p.writer = &kafka.Writer{
		Addr:         kafka.TCP(opening.Client.Bootstrap...),
		Transport:    p.transport,
		Balancer:     kafka.BalancerFunc(choosePartition),
		RequiredAcks: acks[open.Acks],
		Compression:  codecs[open.Compression],
		BatchTimeout: usualLinger,
		Async:        true,
		Completion:   func(messages []kafka.Message, err error) { complete(messages, err, open.Acks != "0") },
		Logger:       kafka.LoggerFunc(logDebug),
		ErrorLogger:  log.Default(),
	}
	if open.Linger != nil {
		// The client takes zero for its default.
		p.writer.BatchTimeout = max(open.Linger.Duration(), time.Nanosecond)
	}
	if open.Retries != nil {
		p.writer.MaxAttempts = int(*open.Retries) + 1
	}
	open.RetryBackoff.SetIn(&p.writer.WriteBackoffMin)
	open.RetryBackoff.SetIn(&p.writer.WriteBackoffMax)
	return p, err
}

// A writer ignores a message's own partition, so that goes through the balancer.
func choosePartition(message kafka.Message, partitions ...int) int {
	if wanted := message.WriterData.(*adapter.Send).Partition; wanted != nil {
		return int(*wanted)
	}
	return kafka.Murmur2Balancer{}.Balance(message, partitions...)
}

func (p producer) send(command adapter.ProducerSend) error {
	sends := command.Sends()
	var messages []kafka.Message
	for _, send := range sends {
		message := kafka.Message{Topic: send.Topic, Key: send.Key, Value: send.Value, WriterData: send}
		if send.Timestamp != nil {
			message.Time = time.UnixMilli(*send.Timestamp)
		}
		for _, header := range send.Headers {
			message.Headers = append(message.Headers, kafka.Header{Key: header.Key, Value: header.Value})
		}
		messages = append(messages, message)
	}
	// It takes all of a call's records or none.
	err := p.writer.WriteMessages(context.Background(), messages...)
	for _, send := range sends {
		send.Admit(err)
	}
	return nil
}

func complete(messages []kafka.Message, err error, isAnswered bool) {
	for _, message := range messages {
		switch send := message.WriterData.(*adapter.Send); {
		case err != nil:
			send.Fail(err)
		case isAnswered:
			send.Acknowledge(int32(message.Partition), message.Offset)
		default:
			send.Acknowledge(-1, -1)
		}
	}
}

func (p producer) Close() error {
	defer p.transport.CloseIdleConnections()
	return p.writer.Close()
}
