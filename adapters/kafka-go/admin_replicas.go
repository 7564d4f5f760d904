package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.reassign)
	adapter.Answer(admin.listReassignments)
	adapter.Answer(admin.elect)
}

func (a admin) reassign(command adapter.AdminReassignPartitions) (result adapter.Outcomes, err error) {
	request := &kafka.AlterPartitionReassignmentsRequest{Timeout: command.Timeout.Duration()}
	for _, each := range command.Partitions {
		request.Assignments = append(request.Assignments,
			kafka.AlterPartitionReassignmentsRequestAssignment{Topic: each.Topic, PartitionID: int(each.Partition), BrokerIDs: convert[int](each.Replicas)})
	}
	response, err := a.within(command.Timeout).AlterPartitionReassignments(context.Background(), request)
	if err != nil {
		return result, err
	}
	for _, each := range response.PartitionResults {
		result.Outcomes = append(result.Outcomes, partitionOutcome("", each.Topic, each.PartitionID, each.Error))
	}
	return result, response.Error
}

func (a admin) listReassignments(command adapter.AdminListReassignments) (result adapter.AdminListReassignmentsResult, err error) {
	request := &kafka.ListPartitionReassignmentsRequest{Timeout: command.Timeout.Duration(), Topics: map[string]kafka.ListPartitionReassignmentsRequestTopic{}}
	for topic, partitions := range adapter.ByTopic[int](command.Partitions) {
		request.Topics[topic] = kafka.ListPartitionReassignmentsRequestTopic{PartitionIndexes: partitions}
	}
	response, err := a.within(command.Timeout).ListPartitionReassignments(context.Background(), request)
	if err != nil {
		return result, err
	}
	for topic, moving := range response.Topics {
		for _, p := range moving.Partitions {
			result.Reassignments = append(result.Reassignments, adapter.Reassignment{
				Topic: topic, Partition: int32(p.PartitionIndex),
				Replicas: convert[int32](p.Replicas), Adding: convert[int32](p.AddingReplicas), Removing: convert[int32](p.RemovingReplicas),
			})
		}
	}
	return result, response.Error
}

// The client takes one topic at a time.
func (a admin) elect(command adapter.AdminElectLeaders) (result adapter.Outcomes, err error) {
	for topic, partitions := range adapter.ByTopic[int](command.Partitions) {
		request := &kafka.ElectLeadersRequest{Topic: topic, Partitions: partitions, Timeout: command.Timeout.Duration()}
		response, err := a.within(command.Timeout).ElectLeaders(context.Background(), request)
		if err != nil {
			return result, err
		}
		if response.Error != nil {
			return result, response.Error
		}
		for _, each := range response.PartitionResults {
			result.Outcomes = append(result.Outcomes, partitionOutcome("", topic, each.Partition, each.Error))
		}
	}
	return result, nil
}

func partitionOutcome(group, topic string, partition int, err error) adapter.Outcome {
	return adapter.Outcome{Group: group, Topic: topic, Partition: adapter.Pointer(int32(partition)), Error: adapter.Describe(err)}
}

func convert[To, From int | int32](numbers []From) (converted []To) {
	for _, number := range numbers {
		converted = append(converted, To(number))
	}
	return converted
}
