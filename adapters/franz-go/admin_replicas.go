package main

import (
	"github.com/twmb/franz-go/pkg/kadm"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.reassign)
	adapter.Answer(admin.listReassignments)
	adapter.Answer(admin.elect)
}

func (a admin) reassign(command adapter.AdminReassignPartitions) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	var request kadm.AlterPartitionAssignmentsReq
	for _, each := range command.Partitions {
		request.Assign(each.Topic, each.Partition, each.Replicas)
	}
	altered, err := calls.AlterPartitionAssignments(ctx, request)
	result := noOutcomes()
	altered.Each(func(each kadm.AlterPartitionAssignmentsResponse) {
		result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: each.Topic, Partition: &each.Partition, Error: adapter.Describe(each.Err)})
	})
	return result, err
}

func (a admin) listReassignments(command adapter.AdminListReassignments) (result adapter.AdminListReassignmentsResult, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	listed, err := calls.ListPartitionReassignments(ctx, setOf(command.Partitions))
	listed.Each(func(each kadm.ListPartitionReassignmentsResponse) {
		result.Reassignments = append(result.Reassignments, adapter.Reassignment{
			Topic: each.Topic, Partition: each.Partition, Replicas: each.Replicas, Adding: each.AddingReplicas, Removing: each.RemovingReplicas,
		})
	})
	return result, err
}

func (a admin) elect(command adapter.AdminElectLeaders) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	elected, err := calls.ElectLeaders(ctx, kadm.ElectPreferredReplica, setOf(command.Partitions))
	result := noOutcomes()
	for _, partitions := range elected {
		for _, each := range partitions {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: each.Topic, Partition: &each.Partition, Error: adapter.Describe(each.Err)})
		}
	}
	return result, err
}
