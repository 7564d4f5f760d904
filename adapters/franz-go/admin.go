package main

import (
	"context"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"
	"testlab/adapter"
)

func init() {
	adapter.Open(openAdmin)
	adapter.Answer(admin.describeCluster)
	adapter.Answer(admin.createTopics)
	adapter.Answer(admin.addPartitions)
	adapter.Answer(admin.deleteTopics)
	adapter.Answer(admin.describeTopics)
	adapter.Answer(admin.listTopics)
	adapter.Answer(admin.listOffsets)
	adapter.Answer(admin.offsetsByTime)
	adapter.Answer(admin.deleteRecords)
}

// kadm gives its outcomes in maps, so they have no order. It gives all the topics of one call the same change, so each topic
// gets a call of its own.
type admin struct{ connection }

func openAdmin(_ adapter.AdminOpen, opening adapter.Opening) (admin, error) {
	handle, err := connect(opening)
	return admin{handle}, err
}

// within gives what a call needs to run under its command's timeout.
func (a admin) within(timeout adapter.Milliseconds) (context.Context, *kadm.Client, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout.Duration())
	// A kadm.Client is only a timeout around a kgo.Client, so each call can have its own.
	calls := kadm.NewClient(a.kafka)
	calls.SetTimeoutMillis(int32(timeout))
	return ctx, calls, cancel
}

func noOutcomes() adapter.Outcomes { return adapter.Outcomes{Outcomes: []adapter.Outcome{}} }

func (a admin) describeCluster(command adapter.AdminDescribeCluster) (adapter.AdminDescribeClusterResult, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	cluster, err := calls.BrokerMetadata(ctx)
	return adapter.AdminDescribeClusterResult{ClusterID: &cluster.Cluster, Brokers: cluster.Brokers.NodeIDs(), Controller: &cluster.Controller}, err
}

func (a admin) createTopics(command adapter.AdminCreateTopics) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	create := calls.CreateTopics
	if command.ValidateOnly {
		create = calls.ValidateCreateTopics
	}
	result := noOutcomes()
	for _, t := range command.Topics {
		created, err := create(ctx, t.Partitions, int16(t.Replicas), adapter.Pointers(t.Settings), t.Topic)
		if err != nil {
			return result, err
		}
		for _, each := range created {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: each.Topic, Error: adapter.Describe(each.Err)})
		}
	}
	return result, nil
}

func (a admin) addPartitions(command adapter.AdminAddPartitions) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	update := calls.UpdatePartitions
	if command.ValidateOnly {
		update = calls.ValidateUpdatePartitions
	}
	result := noOutcomes()
	for _, t := range command.Topics {
		updated, err := update(ctx, int(t.Partitions), t.Topic)
		if err != nil {
			return result, err
		}
		for _, each := range updated {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: each.Topic, Error: adapter.Describe(each.Err)})
		}
	}
	return result, nil
}

func (a admin) deleteTopics(command adapter.AdminDeleteTopics) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	deleted, err := calls.DeleteTopics(ctx, command.Topics...)
	result := noOutcomes()
	for _, each := range deleted {
		result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: each.Topic, Error: adapter.Describe(each.Err)})
	}
	return result, err
}

func (a admin) describeTopics(command adapter.AdminDescribeTopics) (result adapter.AdminDescribeTopicsResult, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	topics, err := calls.ListTopics(ctx, command.Topics...)
	for _, topic := range topics {
		described := adapter.TopicDescription{Topic: topic.Topic, Error: adapter.Describe(topic.Err)}
		for _, p := range topic.Partitions {
			described.Partitions = append(described.Partitions,
				adapter.PartitionDescription{Partition: p.Partition, Leader: p.Leader, Replicas: p.Replicas, ISR: p.ISR})
		}
		result.Outcomes = append(result.Outcomes, described)
	}
	return result, err
}

func (a admin) listTopics(command adapter.AdminListTopics) (adapter.AdminListTopicsResult, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	topics, err := calls.ListTopics(ctx)
	return adapter.AdminListTopicsResult{Topics: topics.Names()}, err
}

func (a admin) listOffsets(command adapter.AdminListOffsets) (adapter.OffsetOutcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	list := latestOffsets(command.Isolation)
	if command.At == "earliest" {
		list = (*kadm.Client).ListStartOffsets
	}
	return offsetOutcomes(list(calls, ctx, topicsOf(command.Partitions)...))
}

func (a admin) offsetsByTime(command adapter.AdminOffsetsByTime) (adapter.OffsetOutcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	return offsetOutcomes(calls.ListOffsetsAfterMilli(ctx, command.Timestamp, topicsOf(command.Partitions)...))
}

func topicsOf(places []adapter.Place) []string {
	return slices.Sorted(maps.Keys(adapter.ByTopic[int32](places)))
}

// kadm lists whole topics, and names a missing one's partition -1.
func offsetOutcomes(listed kadm.ListedOffsets, err error) (adapter.OffsetOutcomes, error) {
	var result adapter.OffsetOutcomes
	listed.Each(func(each kadm.ListedOffset) {
		found := adapter.OffsetOutcome{Topic: each.Topic, Error: adapter.Describe(each.Err)}
		if each.Partition >= 0 {
			found.Partition, found.Offset = &each.Partition, &each.Offset
		}
		result.Outcomes = append(result.Outcomes, found)
	})
	return result, err
}

func latestOffsets(isolation string) func(*kadm.Client, context.Context, ...string) (kadm.ListedOffsets, error) {
	if isolation == "read_committed" {
		return (*kadm.Client).ListCommittedOffsets
	}
	return (*kadm.Client).ListEndOffsets
}

func (a admin) deleteRecords(command adapter.AdminDeleteRecords) (adapter.AdminDeleteRecordsResult, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	deleted, err := calls.DeleteRecords(ctx, forAdmin(command.Offsets))
	all := []adapter.Deletion{}
	deleted.Each(func(each kadm.DeleteRecordsResponse) {
		all = append(all, adapter.Deletion{Topic: each.Topic, Partition: &each.Partition, Error: adapter.Describe(each.Err), Low: &each.LowWatermark})
	})
	return adapter.AdminDeleteRecordsResult{Outcomes: all}, err
}

func forAdmin(positions []adapter.Position) kadm.Offsets {
	var offsets kadm.Offsets
	for _, p := range positions {
		offsets.AddOffset(p.Topic, p.Partition, p.Offset, -1)
	}
	return offsets
}

func setOf(places []adapter.Place) kadm.TopicsSet {
	var partitions kadm.TopicsSet
	for _, p := range places {
		partitions.Add(p.Topic, p.Partition)
	}
	return partitions
}
