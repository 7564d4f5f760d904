package main

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/IBM/sarama"
	"testlab/adapter"
)

var (
	acks = map[adapter.Word]sarama.RequiredAcks{"all": sarama.WaitForAll, "1": sarama.WaitForLocal, "0": sarama.NoResponse}
	// This chooses for the records that name no partition.
	newPartitioner sarama.PartitionerConstructor = sarama.NewHashPartitioner
	addOffsets                                   = func(p sarama.AsyncProducer, offsets map[string][]*sarama.PartitionOffsetMetadata, m *member, _ sarama.ConsumerGroupSession) error {
		return p.AddOffsetsToTxn(offsets, m.open.Group)
	}
)

func init() {
	adapter.Open(openProducer)
	adapter.Perform((*producer).send)
	adapter.Perform(func(p *producer, _ adapter.TransactionBegin) error { return p.kafka.BeginTxn() })
	adapter.Perform(func(p *producer, _ adapter.TransactionCommit) error { return p.kafka.CommitTxn() })
	adapter.Perform(func(p *producer, _ adapter.TransactionAbort) error { return p.kafka.AbortTxn() })
	adapter.Answer((*producer).sendOffsets)
}

// The producer is the asynchronous one, which the synchronous one only wraps.
type producer struct {
	client  sarama.Client
	kafka   sarama.AsyncProducer
	reports sync.WaitGroup
	closing sync.Once
}

func openProducer(open adapter.ProducerOpen, opening adapter.Opening) (p *producer, err error) {
	p = &producer{}
	if p.client, err = connect(opening, func(config *sarama.Config) { configureProducer(config, open) }); err != nil {
		return nil, err
	}
	if p.kafka, err = sarama.NewAsyncProducerFromClient(p.client); err != nil {
		return nil, errors.Join(err, p.client.Close())
	}
	p.reports.Go(func() {
		for message := range p.kafka.Successes() {
			if open.Acks == "0" {
				message.Offset = -1
			}
			message.Metadata.(*adapter.Send).Acknowledge(message.Partition, message.Offset)
		}
	})
	p.reports.Go(func() {
		for failed := range p.kafka.Errors() {
			// No error says whether an earlier attempt was stored.
			failed.Msg.Metadata.(*adapter.Send).Fail(failed.Err)
		}
	})
	return p, nil
}

func configureProducer(config *sarama.Config, open adapter.ProducerOpen) {
	own := &config.Producer
	own.Return.Successes, own.RequiredAcks = true, acks[open.Acks]
	// The protocol's names for the codecs are the client's too.
	_ = own.Compression.UnmarshalText([]byte(open.Compression))
	own.Partitioner = func(topic string) sarama.Partitioner { return partitioner{newPartitioner(topic)} }
	open.TransactionTimeout.SetIn(&own.Transaction.Timeout)
	open.RetryBackoff.SetIn(&own.Retry.Backoff)
	open.Linger.SetIn(&own.Flush.Frequency)
	if open.TransactionalID != nil {
		own.Transaction.ID = *open.TransactionalID
	}
	if open.Retries != nil {
		own.Retry.Max = int(*open.Retries)
	}
	if open.MaxInFlight != nil {
		config.Net.MaxOpenRequests = int(*open.MaxInFlight)
	}
	// An idempotent producer takes no more than one request in flight, which is within any limit.
	if own.Idempotent = open.Idempotent || open.TransactionalID != nil; own.Idempotent {
		config.Net.MaxOpenRequests = 1
	}
}

func (p *producer) send(command adapter.ProducerSend) error {
	for _, send := range command.Sends() {
		message := &sarama.ProducerMessage{Topic: send.Topic, Key: encoderOf(send.Key), Value: encoderOf(send.Value), Metadata: send}
		if send.Timestamp != nil {
			message.Timestamp = time.UnixMilli(*send.Timestamp)
		}
		for _, header := range send.Headers {
			message.Headers = append(message.Headers, sarama.RecordHeader{Key: []byte(header.Key), Value: header.Value})
		}
		send.Admit(p.put(message))
	}
	return nil
}

// A closed producer has closed its input, and that is how it refuses a record.
func (p *producer) put(message *sarama.ProducerMessage) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", sarama.ErrShuttingDown, cause)
		}
	}()
	p.kafka.Input() <- message
	return nil
}

func encoderOf(content []byte) sarama.Encoder {
	if content == nil {
		return nil
	}
	return sarama.ByteEncoder(content)
}

func (p *producer) sendOffsets(command adapter.TransactionOffsets) (result adapter.TransactionOffsetsResult, err error) {
	m, err := adapter.Find[*member](command.Consumer)
	if err != nil {
		return result, err
	}
	session, positions := m.standing(command.Offsets)
	if session == nil {
		return result, errNoSession
	}
	offsets := map[string][]*sarama.PartitionOffsetMetadata{}
	for _, each := range positions {
		offsets[each.Topic] = append(offsets[each.Topic], &sarama.PartitionOffsetMetadata{Partition: each.Partition, Offset: each.Offset, LeaderEpoch: -1})
	}
	return adapter.TransactionOffsetsResult{Offsets: positions}, addOffsets(p.kafka, offsets, m, session)
}

// An application that reads the producer's channels itself closes it with AsyncClose, once, and reads them to their ends.
func (p *producer) Close() error {
	p.closing.Do(p.kafka.AsyncClose)
	p.reports.Wait()
	return p.client.Close()
}

// The client's partitioners choose for every record or for none. This one leaves to the usual one those that name no partition.
type partitioner struct{ sarama.Partitioner }

func (p partitioner) Partition(message *sarama.ProducerMessage, count int32) (int32, error) {
	if wanted := message.Metadata.(*adapter.Send).Partition; wanted != nil {
		return *wanted, nil
	}
	return p.Partitioner.Partition(message, count)
}

func (p partitioner) MessageRequiresConsistency(message *sarama.ProducerMessage) bool {
	return message.Metadata.(*adapter.Send).Partition != nil || message.Key != nil
}
