package main

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"testlab/adapter"
)

var (
	acks   = map[adapter.Word]kgo.Acks{"all": kgo.AllISRAcks(), "1": kgo.LeaderAck(), "0": kgo.NoAck()}
	codecs = map[string]kgo.CompressionCodec{
		"none":   kgo.NoCompression(),
		"gzip":   kgo.GzipCompression(),
		"snappy": kgo.SnappyCompression(),
		"lz4":    kgo.Lz4Compression(),
		"zstd":   kgo.ZstdCompression(),
	}
	// Without these, an idempotent record in flight outlasts any limit on its time or retries.
	enforceLimits []kgo.Opt
)

func init() {
	adapter.Open(openProducer)
	adapter.Perform(producer.send)
	adapter.Answer(producer.metrics)
	adapter.Perform(producer.flush)
	adapter.Perform(producer.begin)
	adapter.Perform(producer.commit)
	adapter.Perform(producer.abort)
}

type producer struct {
	connection
	// With no acknowledgement, the client documents a record's offset as meaningless.
	knowsOffsets bool
}

func openProducer(open adapter.ProducerOpen, opening adapter.Opening) (adapter.Handle, error) {
	if open.TransactionalID != nil {
		if waiting, isFound := sessions.LoadAndDelete(*open.TransactionalID); isFound {
			return waiting.(*session), nil
		}
	}
	if open.BatchSize != nil {
		return nil, adapter.Refusal("the client has no batch size, only a limit that fails a larger record")
	}
	required := acks[open.Acks]
	options := []kgo.Opt{
		kgo.RequiredAcks(required),
		kgo.ProducerBatchCompression(codecs[open.Compression]),
		kgo.RecordPartitioner(choosingPartitioner()),
	}
	switch {
	case open.TransactionalID != nil:
		options = append(options, kgo.TransactionalID(*open.TransactionalID))
	case !open.Idempotent:
		options = append(options, kgo.DisableIdempotentWrite())
	case open.DeliveryTimeout != nil || open.Retries != nil:
		options = append(options, enforceLimits...)
	}
	if open.TransactionTimeout != nil {
		options = append(options, kgo.TransactionTimeout(open.TransactionTimeout.Duration()))
	}
	if open.DeliveryTimeout != nil {
		options = append(options, kgo.RecordDeliveryTimeout(open.DeliveryTimeout.Duration()))
	}
	if open.Retries != nil {
		options = append(options, kgo.RecordRetries(int(*open.Retries)))
	}
	if open.RetryBackoff != nil {
		options = append(options, kgo.RetryBackoffFn(func(int) time.Duration { return open.RetryBackoff.Duration() }))
	}
	if open.Linger != nil {
		options = append(options, kgo.ProducerLinger(open.Linger.Duration()))
	}
	if open.MaxInFlight != nil {
		options = append(options, kgo.MaxProduceRequestsInflightPerBroker(int(*open.MaxInFlight)))
	}
	handle, err := connect(opening, options...)
	handle.reported = []string{"RequiredAcks", "DisableIdempotentWrite", "AllowIdempotentProduceCancellation",
		"ProducerLinger", "RecordRetries", "RecordDeliveryTimeout", "TransactionTimeout"}
	return producer{handle, required != kgo.NoAck()}, err
}

func (p producer) send(command adapter.ProducerSend) error {
	for _, send := range command.Sends() {
		// Produce rejects nothing: every failure comes through the promise.
		send.Admit(nil)
		p.kafka.Produce(context.Background(), recordOf(send), func(record *kgo.Record, err error) {
			switch {
			case err != nil:
				// No error says whether an earlier attempt was stored.
				send.Fail(err)
			case p.knowsOffsets:
				send.Acknowledge(record.Partition, record.Offset)
			default:
				send.Acknowledge(record.Partition, -1)
			}
		})
	}
	return nil
}

func recordOf(send *adapter.Send) *kgo.Record {
	record := &kgo.Record{Topic: send.Topic, Partition: anyPartition, Key: send.Key, Value: send.Value}
	if send.Partition != nil {
		record.Partition = *send.Partition
	}
	if send.Timestamp != nil {
		record.Timestamp = time.UnixMilli(*send.Timestamp)
	}
	for _, header := range send.Headers {
		record.Headers = append(record.Headers, kgo.RecordHeader{Key: header.Key, Value: header.Value})
	}
	return record
}

func (p producer) metrics(adapter.ProducerMetrics) (adapter.ProducerMetricsResult, error) {
	return adapter.ProducerMetricsResult{
		ClientID:        adapter.Pointer(p.kafka.OptValue(kgo.ClientID).(string)),
		RecordsInFlight: adapter.Pointer(float64(p.kafka.BufferedProduceRecords())),
	}, nil
}

func (p producer) flush(adapter.ProducerFlush) error { return p.kafka.Flush(context.Background()) }

func (p producer) begin(adapter.TransactionBegin) error { return p.kafka.BeginTransaction() }

// EndTransaction asks its caller to flush before a commit, and to drop what is buffered before an abort.
func (p producer) commit(adapter.TransactionCommit) error {
	if err := p.kafka.Flush(context.Background()); err != nil {
		return err
	}
	return p.kafka.EndTransaction(context.Background(), kgo.TryCommit)
}

func (p producer) abort(adapter.TransactionAbort) error {
	if err := p.kafka.AbortBufferedRecords(context.Background()); err != nil {
		return err
	}
	return p.kafka.EndTransaction(context.Background(), kgo.TryAbort)
}

const anyPartition = -1

// The client's partitioners choose for every record or for none. This one leaves to the default those that name no partition.
type partitioner struct{ kgo.Partitioner }

func choosingPartitioner() partitioner {
	return partitioner{kgo.UniformBytesPartitioner(64<<10, true, true, nil)}
}

type topicPartitioner struct{ kgo.TopicBackupPartitioner }

func (p partitioner) ForTopic(topic string) kgo.TopicPartitioner {
	return topicPartitioner{p.Partitioner.ForTopic(topic).(kgo.TopicBackupPartitioner)}
}

func (p topicPartitioner) RequiresConsistency(record *kgo.Record) bool {
	return record.Partition != anyPartition || p.TopicBackupPartitioner.RequiresConsistency(record)
}

func (p topicPartitioner) PartitionByBackup(record *kgo.Record, n int, backup kgo.TopicBackupIter) int {
	if record.Partition != anyPartition {
		return int(record.Partition)
	}
	return p.TopicBackupPartitioner.PartitionByBackup(record, n, backup)
}
