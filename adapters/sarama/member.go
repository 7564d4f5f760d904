package main

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/IBM/sarama"
	"testlab/adapter"
)

// A commit has no result. By the time that it returns, its errors are on their way to the group's channel, through a goroutine
// of the client's. The adapter waits for them in several short turns, so that this goroutine runs even on a busy machine.
const (
	errorTurns    = 10
	errorTurnTime = 2 * time.Millisecond
)

var (
	errNoSession = errors.New("the member is between two sessions")
	strategies   = map[string]func() sarama.BalanceStrategy{
		"range":      sarama.NewBalanceStrategyRange,
		"roundrobin": sarama.NewBalanceStrategyRoundRobin,
		"sticky":     sarama.NewBalanceStrategySticky,
	}
)

func init() {
	adapter.Perform((*member).commit)
	adapter.Perform((*member).subscribe)
}

// A member is also the handler of its sessions.
type member struct {
	*consumer
	kafka sarama.ConsumerGroup
	// These end the loop that calls Consume, and wait for that.
	cancel    context.CancelFunc
	consuming sync.WaitGroup
	reporting sync.WaitGroup

	mu      sync.Mutex
	session sarama.ConsumerGroupSession
	// The offset after the last message of each claim, which is what an application marks.
	next map[adapter.Place]int64
	// While a commit is under way, the group's errors go here.
	commitErrors *error
}

func configureGroup(config *sarama.Config, open adapter.ConsumerOpen) {
	group := &config.Consumer.Group
	group.Session.Timeout, group.Heartbeat.Interval = open.SessionTimeout.Duration(), open.HeartbeatInterval.Duration()
	if open.InstanceID != nil {
		group.InstanceId = *open.InstanceID
	}
	var chosen []sarama.BalanceStrategy
	if open.Cooperative {
		chosen = append(chosen, strategies["cooperative"]())
	}
	if open.Assignor != "" {
		chosen = append(chosen, strategies[open.Assignor]())
	}
	if chosen != nil {
		group.Rebalance.GroupStrategies = chosen
	}
}

func openMember(c *consumer) (*member, error) {
	kafka, err := sarama.NewConsumerGroupFromClient(c.open.Group, c.client)
	if err != nil {
		return nil, err
	}
	m := &member{consumer: c, kafka: kafka, next: map[adapter.Place]int64{}}
	m.reporting.Go(func() {
		for err := range kafka.Errors() {
			m.noteError(err)
		}
	})
	m.consume(c.open.Topics)
	return m, nil
}

// Each rebalance ends a call of Consume, so the client asks to be called in a loop.
func (m *member) consume(topics []string) {
	ctx, cancel := context.WithCancel(context.Background())
	m.cancel = cancel
	m.consuming.Go(func() {
		for ctx.Err() == nil {
			err := m.kafka.Consume(ctx, topics, m)
			if errors.Is(err, sarama.ErrClosedConsumerGroup) || errors.Is(err, context.Canceled) {
				return
			}
			if m.Report(err); err != nil {
				time.Sleep(adapter.PauseAfterError)
			}
		}
	})
}

func (m *member) subscribe(command adapter.ConsumerSubscribe) error {
	m.cancel()
	m.consuming.Wait()
	m.consume(command.Topics)
	return nil
}

func (m *member) Close() error {
	defer m.Stopped()
	if adapter.Style["close"] == "cancel_first" {
		m.cancel()
		m.consuming.Wait()
	}
	err := m.kafka.Close()
	m.consuming.Wait()
	m.reporting.Wait()
	return errors.Join(err, m.client.Close())
}

func (m *member) noteError(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.commitErrors == nil {
		m.Report(err)
	} else {
		*m.commitErrors = errors.Join(*m.commitErrors, err)
	}
}

// standing gives the member's session, if it has one, and these offsets or else its own position.
func (m *member) standing(offsets []adapter.Position) (sarama.ConsumerGroupSession, []adapter.Position) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if offsets == nil {
		for place, offset := range m.next {
			offsets = append(offsets, adapter.Position{Topic: place.Topic, Partition: place.Partition, Offset: offset})
		}
	}
	return m.session, offsets
}

func (m *member) commit(command adapter.ConsumerCommit) (err error) {
	session, offsets := m.standing(command.Offsets)
	if session == nil {
		return errNoSession
	}
	collectInto := func(target *error) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.commitErrors = target
	}
	collectInto(&err)
	defer collectInto(nil)
	commitIn(session, offsets)
	for range errorTurns {
		time.Sleep(errorTurnTime)
	}
	return
}

func commitIn(session sarama.ConsumerGroupSession, offsets []adapter.Position) {
	for _, each := range offsets {
		// One of these moves only forwards, and the other only back.
		session.MarkOffset(each.Topic, each.Partition, each.Offset, "")
		session.ResetOffset(each.Topic, each.Partition, each.Offset, "")
	}
	session.Commit()
}
