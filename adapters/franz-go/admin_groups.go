package main

import (
	"errors"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.listGroups)
	adapter.Answer(admin.describeGroups)
	adapter.Answer(admin.deleteGroups)
	adapter.Answer(admin.listGroupOffsets)
	adapter.Answer(admin.alterGroupOffsets)
	adapter.Answer(admin.deleteGroupOffsets)
}

func (a admin) listGroups(command adapter.AdminListGroups) (adapter.AdminListGroupsResult, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	groups, err := calls.ListGroups(ctx)
	return adapter.AdminListGroupsResult{Groups: groups.Groups()}, err
}

func (a admin) describeGroups(command adapter.AdminDescribeGroups) (result adapter.AdminDescribeGroupsResult, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	groups, err := calls.DescribeGroups(ctx, command.Groups...)
	for _, group := range groups {
		described := describeClassic(group)
		// kadm has a call for each protocol, and to the classic one a KIP-848 group does not exist.
		if group.State == "Dead" || errors.Is(group.Err, kerr.GroupIDNotFound) {
			others, _ := calls.DescribeConsumerGroups(ctx, group.Group)
			if other, ok := others[group.Group]; ok && other.Err == nil {
				described = describeKIP848(other)
			}
		}
		result.Outcomes = append(result.Outcomes, described)
	}
	return result, err
}

func describeClassic(group kadm.DescribedGroup) adapter.GroupDescription {
	described := adapter.GroupDescription{Group: group.Group, State: adapter.NilIfEmpty(group.State), Error: adapter.Describe(group.Err)}
	for _, m := range group.Members {
		topics := map[string][]int32{}
		if assigned, ok := m.Assigned.AsConsumer(); ok {
			for _, t := range assigned.Topics {
				topics[t.Topic] = t.Partitions
			}
		}
		described.Members = append(described.Members, adapter.Member{MemberID: m.MemberID, ClientID: m.ClientID, Partitions: adapter.PlacesOf(topics)})
	}
	return described
}

func describeKIP848(group kadm.DescribedConsumerGroup) adapter.GroupDescription {
	described := adapter.GroupDescription{Group: group.Group, State: &group.State}
	for _, m := range group.Members {
		topics := map[string][]int32{}
		m.Assignment.EachPartitions(func(topic string, partitions []int32) { topics[topic] = partitions })
		described.Members = append(described.Members, adapter.Member{MemberID: m.MemberID, ClientID: m.ClientID, Partitions: adapter.PlacesOf(topics)})
	}
	return described
}

func (a admin) deleteGroups(command adapter.AdminDeleteGroups) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	deleted, err := calls.DeleteGroups(ctx, command.Groups...)
	result := noOutcomes()
	for _, each := range deleted {
		result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: each.Group, Error: adapter.Describe(each.Err)})
	}
	return result, err
}

// kadm gives all the offsets of a group, whichever were asked for.
func (a admin) listGroupOffsets(command adapter.AdminListGroupOffsets) (result adapter.OffsetOutcomes, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	for _, group := range calls.FetchManyOffsets(ctx, command.Groups...) {
		if group.Err != nil {
			result.Outcomes = append(result.Outcomes, adapter.OffsetOutcome{Group: group.Group, Error: adapter.Describe(group.Err)})
		}
		group.Fetched.Each(func(each kadm.OffsetResponse) {
			result.Outcomes = append(result.Outcomes,
				adapter.OffsetOutcome{Group: group.Group, Topic: each.Topic, Partition: &each.Partition, Error: adapter.Describe(each.Err), Offset: &each.At})
		})
	}
	return result, nil
}

func (a admin) alterGroupOffsets(command adapter.AdminAlterGroupOffsets) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	committed, err := calls.CommitOffsets(ctx, command.Group, forAdmin(command.Offsets))
	result := noOutcomes()
	committed.Each(func(each kadm.OffsetResponse) {
		result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: command.Group, Topic: each.Topic, Partition: &each.Partition, Error: adapter.Describe(each.Err)})
	})
	return result, err
}

func (a admin) deleteGroupOffsets(command adapter.AdminDeleteGroupOffsets) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	deleted, err := calls.DeleteOffsets(ctx, command.Group, setOf(command.Partitions))
	result := noOutcomes()
	for topic, errs := range deleted {
		for partition, err := range errs {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: command.Group, Topic: topic, Partition: &partition, Error: adapter.Describe(err)})
		}
	}
	return result, err
}
