package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
	"testlab/adapter"
)

// A reader is what a consumer and a share member have in common.
type reader struct {
	*adapter.Poller
	connection
}

// poll has the records of one poll delivered, and then reports its errors.
func (r reader) poll(ctx context.Context, maxRecords int, deliver func([]*kgo.Record)) {
	// Only now is a rebalance let in. So none comes between a poll and its report, while the application's handler is at work,
	// or during a command, as SetOffsets asks.
	r.kafka.AllowRebalance()
	fetches := r.kafka.PollRecords(ctx, maxRecords)
	if fetches.IsClientClosed() {
		r.Stopped()
		return
	}
	deliver(fetches.Records())
	fetches.EachError(func(topic string, _ int32, err error) {
		if isInterruption := topic == "" && err == context.Canceled; !isInterruption {
			r.Report(err)
		}
	})
}

func deliveredOf(record *kgo.Record) adapter.DeliveredRecord {
	delivered := adapter.DeliveredRecord{
		Topic:     record.Topic,
		Partition: record.Partition,
		Offset:    record.Offset,
		Key:       record.Key,
		Value:     record.Value,
		Timestamp: adapter.Pointer(record.Timestamp.UnixMilli()),
	}
	for _, header := range record.Headers {
		delivered.Headers = append(delivered.Headers, adapter.Header{Key: header.Key, Value: header.Value})
	}
	return delivered
}
