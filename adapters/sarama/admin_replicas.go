package main

import (
	"errors"

	"github.com/IBM/sarama"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.reassign)
	adapter.Answer(admin.listReassignments)
	adapter.Answer(admin.elect)
}

// The client takes the replicas of all of a topic's partitions, so an application first asks for those that are to stay.
func (a admin) reassign(command adapter.AdminReassignPartitions) (adapter.Outcomes, error) {
	wanted := map[string]map[int32][]int32{}
	for _, each := range command.Partitions {
		adapter.Put(wanted, each.Topic, each.Partition, []int32(each.Replicas))
	}
	var failures error
	for topic, moved := range wanted {
		described, err := a.kafka.DescribeTopics([]string{topic})
		if err != nil {
			return adapter.Outcomes{}, err
		}
		assignment := make([][]int32, len(described[0].Partitions))
		for _, p := range described[0].Partitions {
			if assignment[p.ID] = p.Replicas; moved[p.ID] != nil {
				assignment[p.ID] = moved[p.ID]
			}
		}
		failures = errors.Join(failures, a.kafka.AlterPartitionReassignments(topic, assignment))
	}
	return adapter.Outcomes{}, failures
}

func (a admin) listReassignments(command adapter.AdminListReassignments) (result adapter.AdminListReassignmentsResult, err error) {
	for topic, partitions := range adapter.ByTopic[int32](command.Partitions) {
		listed, err := a.kafka.ListPartitionReassignments(topic, partitions)
		if err != nil {
			return result, err
		}
		for partition, move := range listed[topic] {
			result.Reassignments = append(result.Reassignments, adapter.Reassignment{
				Topic: topic, Partition: partition, Replicas: move.Replicas, Adding: move.AddingReplicas, Removing: move.RemovingReplicas,
			})
		}
	}
	return result, nil
}

func (a admin) elect(command adapter.AdminElectLeaders) (result adapter.Outcomes, err error) {
	elected, err := a.kafka.ElectLeaders(sarama.PreferredElection, adapter.ByTopic[int32](command.Partitions))
	for topic, partitions := range elected {
		for partition, each := range partitions {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: topic, Partition: &partition, Error: failureOf(each.ErrorCode)})
		}
	}
	return result, err
}
