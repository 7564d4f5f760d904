package main

import (
	"context"
	"errors"
	"log"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

var (
	resets     = map[string]int64{"earliest": kafka.FirstOffset, "latest": kafka.LastOffset}
	isolations = map[string]kafka.IsolationLevel{"read_uncommitted": kafka.ReadUncommitted, "read_committed": kafka.ReadCommitted}
)

func init() {
	adapter.Open(openConsumer)
}

// A consumer is what a direct one and a member have in common. Each of its readers has a goroutine.
type consumer struct {
	*adapter.Reader
	config kafka.ReaderConfig
	// The application has one handler, which takes one record at a time.
	handler sync.Mutex
}

func openConsumer(open adapter.ConsumerOpen, opening adapter.Opening) (adapter.Handle, error) {
	dialer, err := dialerFor(opening)
	if err != nil {
		return nil, err
	}
	c := &consumer{Reader: adapter.NewReader(opening), config: kafka.ReaderConfig{
		Brokers:        opening.Client.Bootstrap,
		Dialer:         dialer,
		MaxWait:        open.FetchMaxWait.Duration(),
		IsolationLevel: isolations[open.Isolation],
		Logger:         kafka.LoggerFunc(logDebug),
		ErrorLogger:    log.Default(),
	}}
	// Each partition has fetches of its own, so the two limits are one.
	for _, limit := range []*int32{open.FetchMaxBytes, open.PartitionMaxBytes} {
		if limit != nil && (c.config.MaxBytes == 0 || int(*limit) < c.config.MaxBytes) {
			c.config.MaxBytes = int(*limit)
		}
	}
	if open.Protocol == "direct" {
		return openDirect(c, open, opening)
	}
	return openMember(c, open)
}

// A stream is one reader, with the goroutine that reads it.
type stream struct {
	reader *kafka.Reader
	cancel context.CancelFunc
	done   chan struct{}
}

// read gives each message to `handle`, until the stream is closed. The reader is open for all that time, so `io.EOF` is an error
// like any other: the client passes it on when a coordinator's connection is cut.
func (c *consumer) read(reader *kafka.Reader, handle func(context.Context, kafka.Message)) stream {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ctx.Err() == nil {
			switch message, err := reader.FetchMessage(ctx); {
			case err == nil:
				handle(ctx, message)
			case !errors.Is(err, context.Canceled):
				c.Report(err)
				time.Sleep(adapter.PauseAfterError)
			}
		}
	}()
	return stream{reader, cancel, done}
}

// An application leaves its loop, and then closes its reader.
func (s stream) close() error {
	s.cancel()
	<-s.done
	return s.reader.Close()
}

func (c *consumer) deliver(message kafka.Message) {
	record := adapter.DeliveredRecord{
		Topic:     message.Topic,
		Partition: int32(message.Partition),
		Offset:    message.Offset,
		Key:       message.Key,
		Value:     message.Value,
		Timestamp: adapter.Pointer(message.Time.UnixMilli()),
	}
	for _, header := range message.Headers {
		record.Headers = append(record.Headers, adapter.Header{Key: header.Key, Value: header.Value})
	}
	c.handler.Lock()
	defer c.handler.Unlock()
	c.Deliver(record)
	c.AwaitRelease()
}
