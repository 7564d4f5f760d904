package main

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"testlab/adapter"
)

var (
	resets = map[string]kgo.Offset{
		"earliest": kgo.NewOffset().AtStart(),
		"latest":   kgo.NewOffset().AtEnd(),
		"none":     kgo.NewOffset().AtCommitted(),
	}
	isolations = map[string]kgo.IsolationLevel{"read_uncommitted": kgo.ReadUncommitted(), "read_committed": kgo.ReadCommitted()}
	assignors  = map[string]func() kgo.GroupBalancer{
		"":           kgo.RangeBalancer,
		"range":      kgo.RangeBalancer,
		"roundrobin": kgo.RoundRobinBalancer,
		"sticky":     kgo.StickyBalancer,
	}
	// The way into KIP-848 before it had an option.
	serverSideBalancer = kgo.WithContext(context.WithValue(context.Background(), "opt_in_kafka_next_gen_balancer_beta", true))
)

func init() {
	adapter.Open(openConsumer)
	adapter.Perform((*consumer).assign)
	adapter.Perform((*consumer).seek)
	adapter.Perform((*consumer).pause)
	adapter.Perform((*consumer).resume)
	adapter.Perform((*consumer).commit)
	adapter.Perform((*consumer).subscribe)
}

// A consumer is a direct one, or a member of a classic or KIP-848 group.
type consumer struct {
	reader
	open adapter.ConsumerOpen
	// The client only adds and removes partitions, so replacing them takes a list of what it was given.
	assigned []adapter.Place
}

func openConsumer(open adapter.ConsumerOpen, opening adapter.Opening) (c *consumer, err error) {
	c = &consumer{open: open}
	maxRecords := 0
	if open.MaxRecords != nil {
		maxRecords = int(*open.MaxRecords)
	} else if adapter.Style["poll"] == "single" {
		maxRecords = 1
	}
	c.Poller = adapter.NewPoller(opening, func(ctx context.Context) { c.poll(ctx, maxRecords, c.deliver) })
	options := []kgo.Opt{
		kgo.ConsumeResetOffset(resets[open.Reset]),
		kgo.FetchIsolationLevel(isolations[open.Isolation]),
		kgo.FetchMaxWait(open.FetchMaxWait.Duration()),
		kgo.Rack(open.Rack),
	}
	if open.FetchMaxBytes != nil {
		options = append(options, kgo.FetchMaxBytes(*open.FetchMaxBytes))
	}
	if open.PartitionMaxBytes != nil {
		options = append(options, kgo.FetchMaxPartitionBytes(*open.PartitionMaxBytes))
	}
	if open.Protocol != "direct" {
		options = slices.Concat(options, subscriptionOf(open), membershipOf(open), c.callbacks())
	} else if open.AutoCommit != nil {
		return nil, adapter.Refusal("only a member of a group commits on its own")
	}
	if open.TransactionalID != nil {
		err = c.openSession(*open.TransactionalID, opening, options)
	} else {
		c.connection, err = connect(opening, options...)
	}
	c.reported = []string{"ConsumeResetOffset", "FetchIsolationLevel", "FetchMaxBytes", "FetchMaxPartitionBytes",
		"DisableAutoCommit", "SessionTimeout"}
	return c, err
}

func subscriptionOf(open adapter.ConsumerOpen) []kgo.Opt {
	if open.Pattern == nil {
		return []kgo.Opt{kgo.ConsumeTopics(open.Topics...)}
	}
	// The client takes names or patterns, and not both.
	patterns := []string{"^(?:" + *open.Pattern + ")$"}
	for _, topic := range open.Topics {
		patterns = append(patterns, "^"+regexp.QuoteMeta(topic)+"$")
	}
	return []kgo.Opt{kgo.ConsumeRegex(), kgo.ConsumeTopics(patterns...)}
}

func membershipOf(open adapter.ConsumerOpen) []kgo.Opt {
	options := []kgo.Opt{kgo.ConsumerGroup(open.Group), kgo.BlockRebalanceOnPoll()}
	if open.Protocol == "kip848" {
		options = append(options, serverSideBalancer)
	} else {
		var balancers []kgo.GroupBalancer
		if open.Cooperative {
			balancers = append(balancers, kgo.CooperativeStickyBalancer())
		}
		if !open.Cooperative || open.Assignor != "" {
			balancers = append(balancers, assignors[open.Assignor]())
		}
		options = append(options, kgo.Balancers(balancers...),
			kgo.SessionTimeout(open.SessionTimeout.Duration()), kgo.HeartbeatInterval(open.HeartbeatInterval.Duration()))
	}
	if open.InstanceID != nil {
		options = append(options, kgo.InstanceID(*open.InstanceID))
	}
	if open.AutoCommit == nil {
		return append(options, kgo.DisableAutoCommit())
	}
	return append(options, kgo.AutoCommitInterval(open.AutoCommit.Duration()))
}

func (c *consumer) callbacks() []kgo.Opt {
	return []kgo.Opt{
		kgo.OnPartitionsAssigned(func(_ context.Context, kafka *kgo.Client, topics map[string][]int32) {
			member, epoch := kafka.GroupMetadata()
			c.Assigned(adapter.Assigned{Partitions: adapter.PlacesOf(topics), MemberID: &member, Epoch: &epoch})
		}),
		kgo.OnPartitionsRevoked(func(ctx context.Context, kafka *kgo.Client, topics map[string][]int32) {
			// Listening replaces the client's own callback, whose commit it then asks the listener to make.
			if c.open.AutoCommit != nil || c.open.CommitOnRevoke {
				c.Report(kafka.CommitUncommittedOffsets(ctx))
			}
			c.Revoked(adapter.PlacesOf(topics))
		}),
		kgo.OnPartitionsLost(func(_ context.Context, _ *kgo.Client, topics map[string][]int32) {
			c.Lost(adapter.PlacesOf(topics))
		}),
	}
}

func (c *consumer) deliver(polled []*kgo.Record) {
	var records []adapter.DeliveredRecord
	for _, record := range polled {
		records = append(records, deliveredOf(record))
	}
	c.Deliver(records...)
}

func (c *consumer) assign(command adapter.ConsumerAssign) error {
	var removed []adapter.Place
	added := map[string]map[int32]kgo.Offset{}
	if command.Change == "replace" {
		removed, c.assigned = c.assigned, nil
	}
	for _, each := range command.Partitions {
		place := adapter.Place{Topic: each.Topic, Partition: each.Partition}
		if command.Change == "remove" {
			removed = append(removed, place)
			continue
		}
		start, err := c.startOf(place, each.Start)
		if err != nil {
			return err
		}
		adapter.Put(added, each.Topic, each.Partition, start)
		c.assigned = append(c.assigned, place)
	}
	c.kafka.RemoveConsumePartitions(adapter.ByTopic[int32](removed))
	c.kafka.AddConsumePartitions(added)
	return nil
}

func (c *consumer) startOf(p adapter.Place, start string) (kgo.Offset, error) {
	if start == "earliest" {
		return kgo.NewOffset().AtStart(), nil
	}
	if start != "latest" {
		offset, err := strconv.ParseInt(start, 10, 64)
		return kgo.NewOffset().At(offset), err
	}
	// AtEnd is resolved at some later time that nothing reports, and the command must end with a position.
	ends, err := latestOffsets(c.open.Isolation)(kadm.NewClient(c.kafka), context.Background(), p.Topic)
	end, ok := ends.Lookup(p.Topic, p.Partition)
	if err == nil && !ok {
		err = kerr.UnknownTopicOrPartition
	}
	return kgo.NewOffset().At(end.Offset), errors.Join(err, end.Err)
}

func withEpochs(positions []adapter.Position) map[string]map[int32]kgo.EpochOffset {
	offsets := map[string]map[int32]kgo.EpochOffset{}
	for _, p := range positions {
		adapter.Put(offsets, p.Topic, p.Partition, kgo.EpochOffset{Epoch: -1, Offset: p.Offset})
	}
	return offsets
}

func (c *consumer) seek(command adapter.ConsumerSeek) error {
	c.kafka.SetOffsets(withEpochs(command.Offsets))
	return nil
}

func (c *consumer) pause(command adapter.ConsumerPause) error {
	c.kafka.PauseFetchPartitions(adapter.ByTopic[int32](command.Partitions))
	return nil
}

func (c *consumer) resume(command adapter.ConsumerResume) error {
	c.kafka.ResumeFetchPartitions(adapter.ByTopic[int32](command.Partitions))
	return nil
}

func (c *consumer) commit(command adapter.ConsumerCommit) (err error) {
	ctx := context.Background()
	switch isDirect := c.open.Protocol == "direct"; {
	case isDirect && command.Offsets == nil:
		return adapter.Refusal("only a member of a group knows its own position")
	case isDirect:
		committed, err := kadm.NewClient(c.kafka).CommitOffsets(ctx, c.open.Group, forAdmin(command.Offsets))
		return errors.Join(err, committed.Error())
	case command.Offsets == nil:
		return c.kafka.CommitUncommittedOffsets(ctx)
	}
	c.kafka.CommitOffsetsSync(ctx, withEpochs(command.Offsets),
		func(_ *kgo.Client, _ *kmsg.OffsetCommitRequest, response *kmsg.OffsetCommitResponse, failed error) {
			if err = failed; err != nil {
				return
			}
			for _, topic := range response.Topics {
				for _, partition := range topic.Partitions {
					err = errors.Join(err, kerr.ErrorForCode(partition.ErrorCode))
				}
			}
		})
	return err
}

func (c *consumer) subscribe(command adapter.ConsumerSubscribe) error {
	dropped := slices.DeleteFunc(c.kafka.GetConsumeTopics(), func(topic string) bool { return slices.Contains(command.Topics, topic) })
	// Dropping a topic waits for a rebalance, which the last poll would block.
	c.kafka.AllowRebalance()
	c.kafka.AddConsumeTopics(command.Topics...)
	c.kafka.PurgeTopicsFromConsuming(dropped...)
	return nil
}

func (c *consumer) Close() error {
	if adapter.Style["close"] == "leave_first" {
		c.kafka.AllowRebalance()
		c.kafka.LeaveGroup()
	}
	c.kafka.CloseAllowingRebalance()
	return nil
}
