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
	offer("consumer.direct", "consumer.reset_none", "consumer.seek", "consumer.pause", "consumer.commit_position")
	offer("consumer.direct_latest", "consumer.direct_reset", "consumer.commit_offsets", "consumer.read_committed")
	offer("group.fetches_offsets_as_member")
	offer("consumer.fetch_sessions", "consumer.detects_truncation", "group.mixed_assignors", "option.rack")
	offer("group.classic", "group.kip848", "group.cooperative", "group.static", "group.pattern", "group.auto_commit")
	offer("option.fetch_max_bytes", "option.partition_max_bytes", "option.max_records")
	offer("consumer.hold", "group.background_heartbeats", "group.resubscribe", "group.commit_on_revoke")
	offer("group.follows_new_topics", "assignor.range", "assignor.roundrobin", "assignor.sticky")
	answer("consumer.open", openConsumer)
	answerOn("consumer.assign", (*consumer).assign)
	answerOn("consumer.seek", (*consumer).seek)
	answerOn("consumer.pause", (*consumer).pause)
	answerOn("consumer.resume", (*consumer).resume)
	answerOn("consumer.commit", (*consumer).commit)
	answerOn("consumer.subscribe", (*consumer).subscribe)
	answerOn("consumer.hold", (*consumer).hold)
	performOn("consumer.release", (*consumer).release)
}

// A consumer is a direct one, or a member of a classic or KIP-848 group.
type consumer struct {
	*poller
	open consumerOpen
	// The client only adds and removes partitions, so replacing them takes a list of what it was given.
	assigned []place
	// The record at which the handler is to stop.
	holdAt *position
}

type consumerOpen struct {
	opening
	Protocol, Group, Reset, Isolation string
	Topics                            []string
	Pattern                           *string
	Assignor, Rack                    string
	CommitOnRevoke                    bool `json:"commit_on_revoke"`
	Cooperative                       bool
	AutoCommit                        *milliseconds `json:"auto_commit"`
	InstanceID                        *string       `json:"instance_id"`
	SessionTimeout                    milliseconds  `json:"session_timeout"`
	HeartbeatInterval                 milliseconds  `json:"heartbeat_interval"`
	FetchMaxWait                      milliseconds  `json:"fetch_max_wait"`
	FetchMaxBytes                     *int32        `json:"fetch_max_bytes"`
	PartitionMaxBytes                 *int32        `json:"partition_max_bytes"`
	MaxRecords                        int           `json:"max_records"`
}

func openConsumer(open consumerOpen) (any, error) {
	c := &consumer{open: open}
	c.poller = newPoller(open.Handle, c.emitRecords)
	if c.maxRecords = open.MaxRecords; c.maxRecords == 0 && style["poll"] == "single" {
		c.maxRecords = 1
	}
	options := []kgo.Opt{
		kgo.ConsumeResetOffset(resets[open.Reset]),
		kgo.FetchIsolationLevel(isolations[open.Isolation]),
		kgo.FetchMaxWait(open.FetchMaxWait.duration()),
		kgo.Rack(open.Rack),
	}
	if open.FetchMaxBytes != nil {
		options = append(options, kgo.FetchMaxBytes(*open.FetchMaxBytes))
	}
	if open.PartitionMaxBytes != nil {
		options = append(options, kgo.FetchMaxPartitionBytes(*open.PartitionMaxBytes))
	}
	if open.Protocol != "direct" {
		options = slices.Concat(options, open.subscription(), open.membership(), c.callbacks())
	} else if open.AutoCommit != nil {
		return nil, refusal("only a member of a group commits on its own")
	}
	var err error
	if c.kafka, err = open.connect(options...); err != nil {
		return nil, err
	}
	handles.Store(open.Handle, c)
	return configuration(c.kafka, "ConsumeResetOffset", "FetchIsolationLevel", "FetchMaxBytes", "FetchMaxPartitionBytes",
		"DisableAutoCommit", "SessionTimeout"), nil
}

func (open consumerOpen) subscription() []kgo.Opt {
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

func (open consumerOpen) membership() []kgo.Opt {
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
			kgo.SessionTimeout(open.SessionTimeout.duration()), kgo.HeartbeatInterval(open.HeartbeatInterval.duration()))
	}
	if open.InstanceID != nil {
		options = append(options, kgo.InstanceID(*open.InstanceID))
	}
	if open.AutoCommit == nil {
		return append(options, kgo.DisableAutoCommit())
	}
	return append(options, kgo.AutoCommitInterval(open.AutoCommit.duration()))
}

func (c *consumer) callbacks() []kgo.Opt {
	return []kgo.Opt{
		kgo.OnPartitionsAssigned(func(_ context.Context, kafka *kgo.Client, topics map[string][]int32) {
			member, epoch := kafka.GroupMetadata()
			c.emit("assigned", object{"partitions": placesOf(topics), "member_id": member, "epoch": epoch})
		}),
		kgo.OnPartitionsRevoked(func(ctx context.Context, kafka *kgo.Client, topics map[string][]int32) {
			// Listening replaces the client's own callback, whose commit it then asks the listener to make.
			if c.open.AutoCommit != nil || c.open.CommitOnRevoke {
				if err := kafka.CommitUncommittedOffsets(ctx); err != nil {
					c.emit("error", object{"error": describe(err)})
				}
			}
			c.emit("revoked", object{"partitions": placesOf(topics)})
		}),
		kgo.OnPartitionsLost(func(_ context.Context, _ *kgo.Client, topics map[string][]int32) {
			c.emit("lost", object{"partitions": placesOf(topics)})
		}),
	}
}

func (c *consumer) emitRecords(polled []*kgo.Record) {
	var records []incoming
	for _, record := range polled {
		records = append(records, incomingOf(record))
		if c.holdAt != nil && *c.holdAt == records[len(records)-1].position {
			c.holding, c.blocksRebalance = true, true
		}
	}
	c.emit("records", object{"records": records})
}

type assignment struct {
	Change     string
	Partitions []struct {
		place
		Start string
	}
}

func (c *consumer) assign(command assignment) (any, error) {
	var removed []place
	added := map[string]map[int32]kgo.Offset{}
	if command.Change == "replace" {
		removed, c.assigned = c.assigned, nil
	}
	for _, p := range command.Partitions {
		if command.Change == "remove" {
			removed = append(removed, p.place)
			continue
		}
		start, err := c.startOf(p.place, p.Start)
		if err != nil {
			return nil, err
		}
		put(added, p.place, start)
		c.assigned = append(c.assigned, p.place)
	}
	c.kafka.RemoveConsumePartitions(byTopic(removed))
	c.kafka.AddConsumePartitions(added)
	return nil, nil
}

func (c *consumer) startOf(p place, start string) (kgo.Offset, error) {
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

type (
	someOffsets    struct{ Offsets []position }
	somePartitions struct{ Partitions []place }
)

func (s someOffsets) withEpochs() map[string]map[int32]kgo.EpochOffset {
	offsets := map[string]map[int32]kgo.EpochOffset{}
	for _, p := range s.Offsets {
		put(offsets, p.place, kgo.EpochOffset{Epoch: -1, Offset: p.Offset})
	}
	return offsets
}

func (c *consumer) seek(command someOffsets) (any, error) {
	c.kafka.SetOffsets(command.withEpochs())
	return nil, nil
}

func (c *consumer) pause(command somePartitions) (any, error) {
	c.kafka.PauseFetchPartitions(byTopic(command.Partitions))
	return nil, nil
}

func (c *consumer) resume(command somePartitions) (any, error) {
	c.kafka.ResumeFetchPartitions(byTopic(command.Partitions))
	return nil, nil
}

func (c *consumer) commit(command someOffsets) (_ any, err error) {
	ctx := context.Background()
	switch isDirect := c.open.Protocol == "direct"; {
	case isDirect && command.Offsets == nil:
		return nil, refusal("only a member of a group knows its own position")
	case isDirect:
		committed, err := kadm.NewClient(c.kafka).CommitOffsets(ctx, c.open.Group, command.forAdmin())
		return nil, errors.Join(err, committed.Error())
	case command.Offsets == nil:
		return nil, c.kafka.CommitUncommittedOffsets(ctx)
	}
	c.kafka.CommitOffsetsSync(ctx, command.withEpochs(),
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
	return nil, err
}

func (c *consumer) subscribe(command struct{ Topics []string }) (any, error) {
	dropped := slices.DeleteFunc(c.kafka.GetConsumeTopics(), func(topic string) bool { return slices.Contains(command.Topics, topic) })
	// Dropping a topic waits for a rebalance, which the last poll would block.
	c.kafka.AllowRebalance()
	c.kafka.AddConsumeTopics(command.Topics...)
	c.kafka.PurgeTopicsFromConsuming(dropped...)
	return nil, nil
}

func (c *consumer) hold(record position) (any, error) {
	c.holdAt = &record
	return nil, nil
}

func (c *consumer) release() error {
	c.holdAt, c.holding, c.blocksRebalance = nil, false, false
	c.kafka.AllowRebalance()
	return nil
}

func (c *consumer) close() error {
	if style["close"] == "leave_first" {
		c.kafka.AllowRebalance()
		c.kafka.LeaveGroup()
	}
	c.kafka.CloseAllowingRebalance()
	return nil
}
