package main

import (
	"github.com/IBM/sarama"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.listGroups)
	adapter.Answer(admin.describeGroups)
	adapter.Answer(admin.deleteGroups)
	adapter.Answer(admin.listGroupOffsets)
	adapter.Answer(admin.deleteGroupOffsets)
}

func (a admin) listGroups(adapter.AdminListGroups) (result adapter.AdminListGroupsResult, err error) {
	groups, err := a.kafka.ListConsumerGroups()
	for group := range groups {
		result.Groups = append(result.Groups, group)
	}
	return result, err
}

func (a admin) describeGroups(command adapter.AdminDescribeGroups) (result adapter.AdminDescribeGroupsResult, err error) {
	groups, err := a.kafka.DescribeConsumerGroups(command.Groups)
	for _, group := range groups {
		described := adapter.GroupDescription{Group: group.GroupId, State: &group.State, Error: failureOf(group.Err)}
		for id, m := range group.Members {
			assignment, err := m.GetMemberAssignment()
			if err != nil {
				return result, err
			}
			member := adapter.Member{MemberID: id, ClientID: m.ClientId}
			if assignment != nil {
				member.Partitions = adapter.PlacesOf(assignment.Topics)
			}
			described.Members = append(described.Members, member)
		}
		result.Outcomes = append(result.Outcomes, described)
	}
	return result, err
}

func (a admin) deleteGroups(command adapter.AdminDeleteGroups) (result adapter.Outcomes, err error) {
	for _, group := range command.Groups {
		result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: group, Error: adapter.Describe(a.kafka.DeleteConsumerGroup(group))})
	}
	return result, nil
}

func (a admin) listGroupOffsets(command adapter.AdminListGroupOffsets) (result adapter.OffsetOutcomes, err error) {
	var asked map[string][]int32
	if command.Partitions != nil {
		asked = adapter.ByTopic[int32](command.Partitions)
	}
	for _, group := range command.Groups {
		response, err := a.kafka.ListConsumerGroupOffsets(group, asked)
		if err != nil {
			result.Outcomes = append(result.Outcomes, adapter.OffsetOutcome{Group: group, Error: adapter.Describe(err)})
			continue
		}
		for topic, blocks := range blocksOf(response) {
			for partition, block := range blocks {
				result.Outcomes = append(result.Outcomes,
					adapter.OffsetOutcome{Group: group, Topic: topic, Partition: &partition, Offset: &block.Offset, Error: failureOf(block.Err)})
			}
		}
	}
	return result, nil
}

// A newer response keeps its offsets in another place.
var blocksOf = func(response *sarama.OffsetFetchResponse) map[string]map[int32]*sarama.OffsetFetchResponseBlock {
	return response.Blocks
}

func (a admin) deleteGroupOffsets(command adapter.AdminDeleteGroupOffsets) (result adapter.Outcomes, err error) {
	for _, each := range command.Partitions {
		err := a.kafka.DeleteConsumerGroupOffset(command.Group, each.Topic, each.Partition)
		result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: command.Group, Topic: each.Topic, Partition: &each.Partition, Error: adapter.Describe(err)})
	}
	return result, nil
}
