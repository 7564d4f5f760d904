//go:build !before1.21

package main

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
	"testlab/adapter"
)

var decisions = map[string]kgo.AckStatus{"accept": kgo.AckAccept, "release": kgo.AckRelease, "reject": kgo.AckReject}

func init() {
	adapter.Open(openShare)
	adapter.Answer((*shareMember).acknowledge)
}

type shareMember struct {
	reader
	held        map[adapter.Position]*kgo.Record
	awaitsClose bool

	// The client gives the broker's answers only to a callback, on a goroutine of its own.
	mu      sync.Mutex
	answers map[adapter.Place]error
}

func openShare(open adapter.ShareOpen, opening adapter.Opening) (m *shareMember, err error) {
	m = &shareMember{held: map[adapter.Position]*kgo.Record{}, answers: map[adapter.Place]error{}}
	m.Poller = adapter.NewPoller(opening, func(ctx context.Context) { m.poll(ctx, 0, m.hold) })
	options := []kgo.Opt{
		kgo.ShareGroup(open.Group),
		kgo.ConsumeTopics(open.Topics...),
		kgo.FetchMaxWait(open.FetchMaxWait.Duration()),
		kgo.ShareAckCallback(m.noteAnswers),
	}
	if open.MaxRecords != nil {
		options = append(options, kgo.ShareMaxRecords(*open.MaxRecords))
	}
	if open.AcquireMode == "record_limit" {
		options = append(options, kgo.ShareMaxRecordsStrict())
	}
	m.connection, err = connect(opening, options...)
	m.reported = []string{"ShareMaxRecords", "ShareMaxRecordsStrict", "MaxConcurrentFetches"}
	return m, err
}

func (m *shareMember) hold(polled []*kgo.Record) {
	var records []adapter.DeliveredRecord
	for _, record := range polled {
		acquired := deliveredOf(record)
		acquired.DeliveryCount = adapter.Pointer(record.DeliveryCount())
		m.held[adapter.Position{Topic: record.Topic, Partition: record.Partition, Offset: record.Offset}] = record
		records = append(records, acquired)
	}
	// The next poll would accept whatever is undecided.
	m.Paused = len(records) > 0
	m.Deliver(records...)
}

func (m *shareMember) acknowledge(command adapter.ShareAcknowledge) (result adapter.ShareAcknowledgeResult, err error) {
	m.takeAnswers()
	for _, each := range command.Decisions {
		position := adapter.Position{Topic: each.Topic, Partition: each.Partition, Offset: each.Offset}
		record, ok := m.held[position]
		if !ok {
			return result, adapter.Refusal(fmt.Sprint("the member does not hold ", position))
		}
		delete(m.held, position)
		record.Ack(decisions[each.Decision])
	}
	m.awaitsClose = !command.Commit
	m.Paused = m.awaitsClose || len(m.held) > 0
	if command.Commit {
		err = m.kafka.FlushAcks(context.Background())
		for p, answer := range m.takeAnswers() {
			result.Partitions = append(result.Partitions, adapter.Acknowledgement{Topic: p.Topic, Partition: p.Partition, Error: adapter.Describe(answer)})
		}
	}
	return result, err
}

func (m *shareMember) Close() (err error) {
	m.kafka.Close()
	if m.awaitsClose {
		for _, answer := range m.takeAnswers() {
			err = errors.Join(err, answer)
		}
	}
	m.Paused, m.awaitsClose = false, false
	return err
}

func (m *shareMember) noteAnswers(_ *kgo.Client, results kgo.ShareAckResults) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, result := range results {
		p := adapter.Place{Topic: result.Topic, Partition: result.Partition}
		m.answers[p] = errors.Join(m.answers[p], result.Err)
	}
}

func (m *shareMember) takeAnswers() map[adapter.Place]error {
	m.mu.Lock()
	defer m.mu.Unlock()
	answers := m.answers
	m.answers = map[adapter.Place]error{}
	return answers
}
