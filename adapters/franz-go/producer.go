package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

var (
	acks   = map[string]kgo.Acks{"all": kgo.AllISRAcks(), "1": kgo.LeaderAck(), "0": kgo.NoAck()}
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
	offer("producer", "producer.acks", "producer.idempotent", "producer.flush", "producer.metrics", "producer.murmur2")
	offer("producer.timestamps", "producer.repeated_headers", "producer.null_headers", "transactions", "transactions.kip890")
	offer("producer.null_records", "producer.retries_by_itself", "errors.authentication", "errors.tls")
	offer("option.retries", "option.linger", "option.max_in_flight", "option.transaction_timeout")
	offer("errors.codes", "throttle.waits", "producer.outlasts_refusals", "option.retry_backoff")
	answer("producer.open", openProducer)
	answerOn("producer.send", producer.send)
	answerOn("producer.metrics", producer.metrics)
	performOn("producer.flush", producer.flush)
	performOn("transaction.begin", producer.begin)
	performOn("transaction.commit", producer.commit)
	performOn("transaction.abort", producer.abort)
}

type producer struct {
	kafka *kgo.Client
	// With no acknowledgement, the client documents a record's offset as meaningless.
	knowsOffsets bool
}

type producerOpen struct {
	opening
	Acks               any
	Idempotent         bool
	Compression        string
	TransactionalID    *string       `json:"transactional_id"`
	TransactionTimeout *milliseconds `json:"transaction_timeout"`
	DeliveryTimeout    *milliseconds `json:"delivery_timeout"`
	Retries            *int
	RetryBackoff       *milliseconds `json:"retry_backoff"`
	Linger             *milliseconds
	BatchSize          *int `json:"batch_size"`
	MaxInFlight        *int `json:"max_in_flight"`
}

func openProducer(open producerOpen) (any, error) {
	if open.BatchSize != nil {
		return nil, refusal("the client has no batch size, only a limit that fails a larger record")
	}
	required := acks[fmt.Sprint(open.Acks)]
	options := []kgo.Opt{
		kgo.RequiredAcks(required),
		kgo.ProducerBatchCompression(codecs[open.Compression]),
		kgo.RecordPartitioner(partitioner{kgo.UniformBytesPartitioner(64<<10, true, true, nil)}),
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
		options = append(options, kgo.TransactionTimeout(open.TransactionTimeout.duration()))
	}
	if open.DeliveryTimeout != nil {
		options = append(options, kgo.RecordDeliveryTimeout(open.DeliveryTimeout.duration()))
	}
	if open.Retries != nil {
		options = append(options, kgo.RecordRetries(*open.Retries))
	}
	if open.RetryBackoff != nil {
		options = append(options, kgo.RetryBackoffFn(func(int) time.Duration { return open.RetryBackoff.duration() }))
	}
	if open.Linger != nil {
		options = append(options, kgo.ProducerLinger(open.Linger.duration()))
	}
	if open.MaxInFlight != nil {
		options = append(options, kgo.MaxProduceRequestsInflightPerBroker(*open.MaxInFlight))
	}
	kafka, err := open.connect(options...)
	if err != nil {
		return nil, err
	}
	handles.Store(open.Handle, producer{kafka, required != kgo.NoAck()})
	return configuration(kafka, "RequiredAcks", "DisableIdempotentWrite", "AllowIdempotentProduceCancellation",
		"ProducerLinger", "RecordRetries", "RecordDeliveryTimeout", "TransactionTimeout"), nil
}

type outgoing struct {
	Operation, Topic string
	Partition        *int32
	Key, Value       bytes
	Headers          []header
	Timestamp        *int64 `json:",string"`
}

func (p producer) send(command struct{ Records []outgoing }) (any, error) {
	for _, each := range command.Records {
		// Produce rejects nothing: every failure comes through the promise.
		emit("accepted", object{"operation": each.Operation})
		p.kafka.Produce(context.Background(), each.record(), func(record *kgo.Record, err error) {
			// No error says whether an earlier attempt was stored.
			terminal := object{"operation": each.Operation, "terminal": "possibly_sent", "error": describe(err)}
			if err == nil {
				terminal["terminal"], terminal["partition"] = "acknowledged", record.Partition
			}
			if err == nil && p.knowsOffsets {
				terminal["offset"] = strconv.FormatInt(record.Offset, 10)
			}
			emit("terminal", terminal)
		})
	}
	return nil, nil
}

func (o outgoing) record() *kgo.Record {
	record := &kgo.Record{Topic: o.Topic, Partition: anyPartition, Key: o.Key, Value: o.Value}
	if o.Partition != nil {
		record.Partition = *o.Partition
	}
	if o.Timestamp != nil {
		record.Timestamp = time.UnixMilli(*o.Timestamp)
	}
	for _, h := range o.Headers {
		record.Headers = append(record.Headers, kgo.RecordHeader{Key: h.Key, Value: h.Value})
	}
	return record
}

func (p producer) metrics(struct{}) (any, error) {
	return object{"client_id": p.kafka.OptValue(kgo.ClientID), "records_in_flight": p.kafka.BufferedProduceRecords()}, nil
}

func (p producer) flush() error { return p.kafka.Flush(context.Background()) }

func (p producer) begin() error { return p.kafka.BeginTransaction() }

// EndTransaction asks its caller to flush before a commit, and to drop what is buffered before an abort.
func (p producer) commit() error {
	if err := p.flush(); err != nil {
		return err
	}
	return p.kafka.EndTransaction(context.Background(), kgo.TryCommit)
}

func (p producer) abort() error {
	if err := p.kafka.AbortBufferedRecords(context.Background()); err != nil {
		return err
	}
	return p.kafka.EndTransaction(context.Background(), kgo.TryAbort)
}

func (p producer) close() error {
	p.kafka.Close()
	return nil
}

const anyPartition = -1

// The client's partitioners choose for every record or for none. This one leaves to the default those that name no partition.
type partitioner struct{ kgo.Partitioner }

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
