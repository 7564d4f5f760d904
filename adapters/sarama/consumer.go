package main

import (
	"strconv"
	"sync"

	"github.com/IBM/sarama"
	"testlab/adapter"
)

var (
	ends       = map[string]int64{"earliest": sarama.OffsetOldest, "latest": sarama.OffsetNewest}
	isolations = map[string]sarama.IsolationLevel{"read_uncommitted": sarama.ReadUncommitted, "read_committed": sarama.ReadCommitted}
	limitFetch = func(*sarama.Config, int32) {}
)

func init() {
	adapter.Open(openConsumer)
	adapter.Answer(func(c interface{ common() *consumer }, command adapter.ConsumerListOffsets) (adapter.FoundOffsets, error) {
		return c.common().listOffsets(command)
	})
}

// A consumer is what a direct one and a member have in common. Each of its partitions has a goroutine.
type consumer struct {
	*adapter.Reader
	open   adapter.ConsumerOpen
	client sarama.Client
	// The application has one handler, which takes one record at a time.
	handler sync.Mutex
}

func openConsumer(open adapter.ConsumerOpen, opening adapter.Opening) (adapter.Handle, error) {
	client, err := connect(opening, func(config *sarama.Config) {
		own := &config.Consumer
		own.Return.Errors, own.IsolationLevel, own.MaxWaitTime = true, isolations[open.Isolation], open.FetchMaxWait.Duration()
		own.Offsets.Initial, own.Offsets.AutoCommit.Enable = ends[open.Reset], open.AutoCommit != nil
		open.AutoCommit.SetIn(&own.Offsets.AutoCommit.Interval)
		config.RackID = open.Rack
		if open.PartitionMaxBytes != nil {
			own.Fetch.Default = *open.PartitionMaxBytes
		}
		if open.FetchMaxBytes != nil {
			limitFetch(config, *open.FetchMaxBytes)
		}
		configureGroup(config, open)
	})
	if err != nil {
		return nil, err
	}
	c := &consumer{Reader: adapter.NewReader(opening), open: open, client: client}
	if open.Protocol == "direct" {
		return openDirect(c)
	}
	return openMember(c)
}

func (c *consumer) common() *consumer { return c }

// deliver calls `note` just before it reports the message.
func (c *consumer) deliver(message *sarama.ConsumerMessage, note func()) {
	record := adapter.DeliveredRecord{
		Topic:     message.Topic,
		Partition: message.Partition,
		Offset:    message.Offset,
		Key:       message.Key,
		Value:     message.Value,
		Timestamp: adapter.Pointer(message.Timestamp.UnixMilli()),
	}
	for _, header := range message.Headers {
		record.Headers = append(record.Headers, adapter.Header{Key: string(header.Key), Value: header.Value})
	}
	c.handler.Lock()
	defer c.handler.Unlock()
	note()
	c.Deliver(record)
	c.AwaitRelease()
}

func (c *consumer) listOffsets(command adapter.ConsumerListOffsets) (result adapter.FoundOffsets, err error) {
	for _, each := range command.Partitions {
		offset, err := c.client.GetOffset(each.Topic, each.Partition, offsetOrEnd(command.At))
		if err != nil {
			return result, err
		}
		found := adapter.FoundOffset{Topic: each.Topic, Partition: each.Partition}
		if offset >= 0 {
			found.Offset = &offset
		}
		result.Offsets = append(result.Offsets, found)
	}
	return result, nil
}

// offsetOrEnd takes the name of an end of the log, or else a number.
func offsetOrEnd(text string) int64 {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number
	}
	return ends[text]
}
