package main

import (
	"context"

	"github.com/segmentio/kafka-go"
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

func (a admin) listGroups(command adapter.AdminListGroups) (result adapter.AdminListGroupsResult, err error) {
	response, err := a.within(command.Timeout).ListGroups(context.Background(), &kafka.ListGroupsRequest{})
	if err != nil {
		return result, err
	}
	for _, group := range response.Groups {
		result.Groups = append(result.Groups, group.GroupID)
	}
	return result, response.Error
}

func (a admin) describeGroups(command adapter.AdminDescribeGroups) (result adapter.AdminDescribeGroupsResult, err error) {
	response, err := a.within(command.Timeout).DescribeGroups(context.Background(), &kafka.DescribeGroupsRequest{GroupIDs: command.Groups})
	if err != nil {
		return result, err
	}
	for _, group := range response.Groups {
		described := adapter.GroupDescription{Group: group.GroupID, State: &group.GroupState, Error: adapter.Describe(group.Error)}
		for _, m := range group.Members {
			topics := map[string][]int{}
			for _, each := range m.MemberAssignments.Topics {
				topics[each.Topic] = each.Partitions
			}
			described.Members = append(described.Members, adapter.Member{MemberID: m.MemberID, ClientID: m.ClientID, Partitions: adapter.PlacesOf(topics)})
		}
		result.Outcomes = append(result.Outcomes, described)
	}
	return result, nil
}

// The client sends a whole request to the coordinator of its first group, so each group gets a call of its own.
func (a admin) deleteGroups(command adapter.AdminDeleteGroups) (result adapter.Outcomes, err error) {
	for _, group := range command.Groups {
		response, err := a.within(command.Timeout).DeleteGroups(context.Background(), &kafka.DeleteGroupsRequest{GroupIDs: []string{group}})
		if err != nil {
			return result, err
		}
		for deleted, err := range response.Errors {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: deleted, Error: adapter.Describe(err)})
		}
	}
	return result, nil
}

func (a admin) listGroupOffsets(command adapter.AdminListGroupOffsets) (result adapter.OffsetOutcomes, err error) {
	for _, group := range command.Groups {
		request := &kafka.OffsetFetchRequest{GroupID: group, Topics: adapter.ByTopic[int](command.Partitions)}
		response, err := a.within(command.Timeout).OffsetFetch(context.Background(), request)
		if err != nil {
			return result, err
		}
		if response.Error != nil {
			result.Outcomes = append(result.Outcomes, adapter.OffsetOutcome{Group: group, Error: adapter.Describe(response.Error)})
		}
		for topic, partitions := range response.Topics {
			for _, p := range partitions {
				result.Outcomes = append(result.Outcomes, adapter.OffsetOutcome{
					Group: group, Topic: topic, Partition: adapter.Pointer(int32(p.Partition)), Offset: &p.CommittedOffset, Error: adapter.Describe(p.Error),
				})
			}
		}
	}
	return result, nil
}

func (a admin) alterGroupOffsets(command adapter.AdminAlterGroupOffsets) (result adapter.Outcomes, err error) {
	committed, err := commitWithoutMember(a.within(command.Timeout), command.Group, command.Offsets)
	for topic, partitions := range committed {
		for _, p := range partitions {
			result.Outcomes = append(result.Outcomes, partitionOutcome(command.Group, topic, p.Partition, p.Error))
		}
	}
	return result, err
}

func commitWithoutMember(calls *kafka.Client, group string, offsets []adapter.Position) (map[string][]kafka.OffsetCommitPartition, error) {
	request := &kafka.OffsetCommitRequest{GroupID: group, GenerationID: -1, Topics: map[string][]kafka.OffsetCommit{}}
	for _, each := range offsets {
		request.Topics[each.Topic] = append(request.Topics[each.Topic], kafka.OffsetCommit{Partition: int(each.Partition), Offset: each.Offset})
	}
	response, err := calls.OffsetCommit(context.Background(), request)
	if err != nil {
		return nil, err
	}
	return response.Topics, nil
}

func (a admin) deleteGroupOffsets(command adapter.AdminDeleteGroupOffsets) (result adapter.Outcomes, err error) {
	request := &kafka.OffsetDeleteRequest{GroupID: command.Group, Topics: adapter.ByTopic[int](command.Partitions)}
	response, err := a.within(command.Timeout).OffsetDelete(context.Background(), request)
	if err != nil {
		return result, err
	}
	for topic, partitions := range response.Topics {
		for _, p := range partitions {
			result.Outcomes = append(result.Outcomes, partitionOutcome(command.Group, topic, p.Partition, p.Error))
		}
	}
	return result, response.Error
}
