package main

import (
	"context"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
)

// A poller polls a client and runs its commands in turn, so that all it says has one order.
type poller struct {
	name       string
	kafka      *kgo.Client
	maxRecords int
	// deliver reports the records of one poll.
	deliver func([]*kgo.Record)
	// While holding is set, nothing is polled.
	holding bool
	// While blocksRebalance is set, the application's handler is at work, and no rebalance is let in.
	blocksRebalance bool
	commands        chan func()
	started         sync.Once
	// running closes once the opening has been answered.
	running chan struct{}
}

func newPoller(name string, deliver func([]*kgo.Record)) *poller {
	return &poller{name: name, deliver: deliver, commands: make(chan func()), running: make(chan struct{})}
}

type incoming struct {
	position
	Key           bytes    `json:"key"`
	Value         bytes    `json:"value"`
	Headers       []header `json:"headers"`
	Timestamp     int64    `json:"timestamp,string"`
	DeliveryCount int32    `json:"delivery_count,omitempty"`
}

func incomingOf(record *kgo.Record) incoming {
	headers := []header{}
	for _, h := range record.Headers {
		headers = append(headers, header{h.Key, h.Value})
	}
	return incoming{
		position:  position{place{record.Topic, record.Partition}, record.Offset},
		Key:       record.Key,
		Value:     record.Value,
		Headers:   headers,
		Timestamp: record.Timestamp.UnixMilli(),
	}
}

func (p *poller) startOnce() {
	p.started.Do(func() {
		close(p.running)
		go p.run()
	})
}

func (p *poller) betweenPolls(command func()) {
	done := make(chan struct{})
	p.commands <- func() {
		defer close(done)
		command()
	}
	<-done
}

func (p *poller) run() {
	for isOpen := true; ; {
		if isOpen && !p.holding {
			isOpen = p.poll()
		} else {
			(<-p.commands)()
		}
	}
}

// poll waits for records or for a command, and says whether the client is still open.
func (p *poller) poll() bool {
	// No rebalance comes between a poll and its report, or during a command, as SetOffsets asks.
	defer func() {
		if !p.blocksRebalance {
			p.kafka.AllowRebalance()
		}
	}()
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	polled := make(chan kgo.Fetches)
	go func() { polled <- p.kafka.PollRecords(ctx, p.maxRecords) }()
	select {
	case fetches := <-polled:
		return p.report(fetches)
	case command := <-p.commands:
		interrupt()
		defer command()
		return p.report(<-polled)
	}
}

func (p *poller) report(fetches kgo.Fetches) bool {
	if fetches.IsClientClosed() {
		p.emit("stopped", object{})
		return false
	}
	if records := fetches.Records(); len(records) > 0 {
		p.deliver(records)
	}
	fetches.EachError(func(topic string, _ int32, err error) {
		if isInterruption := topic == "" && err == context.Canceled; !isInterruption {
			p.emit("error", object{"error": describe(err)})
		}
	})
	return true
}

func (p *poller) emit(event string, fields object) {
	// The client joins its group as soon as it is made, and so may call back before its opening is answered.
	<-p.running
	fields["handle"] = p.name
	emit(event, fields)
}
