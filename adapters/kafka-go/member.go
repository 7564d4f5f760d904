package main

import (
	"context"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

// A reader tells the application of a rebalance only in its log. These are the starts of the lines that mark one.
const (
	synced     = "sync group finished"
	subscribed = "subscribed to topics and partitions"
	notFetched = "Failed to fetch offsets"
)

var balancers = map[string][]kafka.GroupBalancer{
	"range":      {kafka.RangeGroupBalancer{}},
	"roundrobin": {kafka.RoundRobinGroupBalancer{}},
}

func init() {
	adapter.Perform((*member).commit)
}

// A member is a reader with a group.
type member struct {
	*consumer
	stream stream

	mu sync.Mutex
	// The last message of each partition since the last rebalance, which is what an application commits.
	latest map[adapter.Place]kafka.Message
	// The reader starts to fetch just before it logs its partitions. From its sync until then, this channel is open.
	assignment chan struct{}
}

func openMember(c *consumer, open adapter.ConsumerOpen) (*member, error) {
	m := &member{consumer: c, latest: map[adapter.Place]kafka.Message{}}
	config := c.config
	config.GroupID, config.GroupTopics, config.GroupBalancers = open.Group, open.Topics, balancers[open.Assignor]
	config.SessionTimeout, config.HeartbeatInterval = open.SessionTimeout.Duration(), open.HeartbeatInterval.Duration()
	config.StartOffset, config.WatchPartitionChanges = resets[open.Reset], true
	open.MetadataMaxAge.SetIn(&config.PartitionWatchInterval)
	open.AutoCommit.SetIn(&config.CommitInterval)
	config.Logger = kafka.LoggerFunc(func(format string, arguments ...any) {
		logDebug(format, arguments...)
		m.noteLine(format, arguments)
	})
	config.ErrorLogger = kafka.LoggerFunc(func(format string, arguments ...any) {
		log.Printf(format, arguments...)
		m.noteLine(format, arguments)
	})
	if err := config.Validate(); err != nil {
		return nil, err
	}
	reader := kafka.NewReader(config)
	m.stream = m.read(reader, func(ctx context.Context, message kafka.Message) {
		m.awaitAssignment(ctx)
		m.mu.Lock()
		m.latest[adapter.Place{Topic: message.Topic, Partition: int32(message.Partition)}] = message
		m.mu.Unlock()
		m.deliver(message)
		// With an interval, this only marks the message for the next commit.
		if open.AutoCommit != nil {
			m.Report(reader.CommitMessages(context.Background(), message))
		}
	})
	return m, nil
}

func (m *member) noteLine(format string, arguments []any) {
	isSubscribed := strings.HasPrefix(format, subscribed)
	if isSubscribed {
		var partitions []adapter.Place
		// The map's keys are of a type that the client does not export.
		for _, key := range reflect.ValueOf(arguments[0]).MapKeys() {
			partitions = append(partitions, adapter.Place{Topic: key.Field(0).String(), Partition: int32(key.Field(1).Int())})
		}
		m.Assigned(adapter.Assigned{Partitions: partitions, Whole: true})
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if isSubscribed {
		clear(m.latest)
	}
	switch {
	case m.assignment == nil && strings.HasPrefix(format, synced):
		m.assignment = make(chan struct{})
	case m.assignment != nil && (isSubscribed || strings.HasPrefix(format, notFetched)):
		close(m.assignment)
		m.assignment = nil
	}
}

func (m *member) awaitAssignment(ctx context.Context) {
	m.mu.Lock()
	assignment := m.assignment
	m.mu.Unlock()
	if assignment != nil {
		select {
		case <-assignment:
		case <-ctx.Done():
		}
	}
}

// The client commits the offset after each message that it is given.
func (m *member) commit(command adapter.ConsumerCommit) error {
	var messages []kafka.Message
	for _, each := range command.Offsets {
		messages = append(messages, kafka.Message{Topic: each.Topic, Partition: int(each.Partition), Offset: each.Offset - 1})
	}
	if command.Offsets == nil {
		m.mu.Lock()
		messages = slices.Collect(maps.Values(m.latest))
		m.mu.Unlock()
	}
	return m.stream.reader.CommitMessages(context.Background(), messages...)
}

func (m *member) Close() error {
	defer m.Stopped()
	return m.stream.close()
}
