//go:build !before1.49

package main

import (
	"github.com/IBM/sarama"
	"testlab/adapter"
)

func init() {
	limitFetch = func(config *sarama.Config, bytes int32) { config.Consumer.Fetch.MaxBytes = bytes }
	adapter.Answer(func(a admin, command adapter.AdminListOffsets) (adapter.OffsetOutcomes, error) {
		return a.findOffsets(command.Partitions, ends[command.At], isolations[command.Isolation])
	})
	adapter.Answer(func(a admin, command adapter.AdminOffsetsByTime) (adapter.OffsetOutcomes, error) {
		return a.findOffsets(command.Partitions, command.Timestamp, sarama.ReadUncommitted)
	})
	adapter.Answer(admin.alterGroupOffsets)
}

func (a admin) findOffsets(places []adapter.Place, at int64, isolation sarama.IsolationLevel) (result adapter.OffsetOutcomes, err error) {
	asked := map[string]map[int32]int64{}
	for _, place := range places {
		adapter.Put(asked, place.Topic, place.Partition, at)
	}
	found, err := a.kafka.ListOffsets(asked, &sarama.ListOffsetsOptions{IsolationLevel: isolation})
	for topic, partitions := range found {
		for partition, each := range partitions {
			outcome := adapter.OffsetOutcome{Topic: topic, Partition: &partition, Offset: &each.Offset}
			if each.Err != sarama.ErrNoError {
				outcome.Error = adapter.Describe(each.Err)
			}
			result.Outcomes = append(result.Outcomes, outcome)
		}
	}
	return result, err
}

func (a admin) alterGroupOffsets(command adapter.AdminAlterGroupOffsets) (result adapter.Outcomes, err error) {
	offsets := map[string]map[int32]sarama.OffsetAndMetadata{}
	for _, each := range command.Offsets {
		adapter.Put(offsets, each.Topic, each.Partition, sarama.OffsetAndMetadata{Offset: each.Offset, LeaderEpoch: -1})
	}
	response, err := a.kafka.AlterConsumerGroupOffsets(command.Group, offsets, nil)
	if err != nil {
		return result, err
	}
	for topic, partitions := range response.Errors {
		for partition, code := range partitions {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Group: command.Group, Topic: topic, Partition: &partition, Error: failureOf(code)})
		}
	}
	return result, nil
}
