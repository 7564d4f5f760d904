package main

import (
	"context"
	"net"

	"github.com/segmentio/kafka-go"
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
}

// A kafka.Client is only an address and a timeout around a transport, so each call has its own.
type admin struct {
	address   net.Addr
	transport *kafka.Transport
}

func openAdmin(_ adapter.AdminOpen, opening adapter.Opening) (admin, error) {
	transport, err := transportFor(opening)
	return admin{kafka.TCP(opening.Client.Bootstrap...), transport}, err
}

func (a admin) within(timeout adapter.Milliseconds) *kafka.Client {
	return &kafka.Client{Addr: a.address, Transport: a.transport, Timeout: timeout.Duration()}
}

func (a admin) Close() error {
	a.transport.CloseIdleConnections()
	return nil
}

func (a admin) describeCluster(command adapter.AdminDescribeCluster) (result adapter.AdminDescribeClusterResult, err error) {
	cluster, err := a.within(command.Timeout).Metadata(context.Background(), &kafka.MetadataRequest{Topics: []string{}})
	if err != nil {
		return result, err
	}
	return adapter.AdminDescribeClusterResult{
		ClusterID: &cluster.ClusterID, Brokers: idsOf(cluster.Brokers), Controller: adapter.Pointer(int32(cluster.Controller.ID)),
	}, nil
}

func (a admin) createTopics(command adapter.AdminCreateTopics) (adapter.Outcomes, error) {
	request := &kafka.CreateTopicsRequest{ValidateOnly: command.ValidateOnly}
	for _, each := range command.Topics {
		topic := kafka.TopicConfig{Topic: each.Topic, NumPartitions: int(each.Partitions), ReplicationFactor: int(each.Replicas)}
		for name, value := range each.Settings {
			topic.ConfigEntries = append(topic.ConfigEntries, kafka.ConfigEntry{ConfigName: name, ConfigValue: value})
		}
		request.Topics = append(request.Topics, topic)
	}
	response, err := a.within(command.Timeout).CreateTopics(context.Background(), request)
	if err != nil {
		return adapter.Outcomes{}, err
	}
	return topicOutcomes(response.Errors), nil
}

func (a admin) addPartitions(command adapter.AdminAddPartitions) (adapter.Outcomes, error) {
	request := &kafka.CreatePartitionsRequest{ValidateOnly: command.ValidateOnly}
	for _, each := range command.Topics {
		request.Topics = append(request.Topics, kafka.TopicPartitionsConfig{Name: each.Topic, Count: each.Partitions})
	}
	response, err := a.within(command.Timeout).CreatePartitions(context.Background(), request)
	if err != nil {
		return adapter.Outcomes{}, err
	}
	return topicOutcomes(response.Errors), nil
}

func (a admin) deleteTopics(command adapter.AdminDeleteTopics) (adapter.Outcomes, error) {
	response, err := a.within(command.Timeout).DeleteTopics(context.Background(), &kafka.DeleteTopicsRequest{Topics: command.Topics})
	if err != nil {
		return adapter.Outcomes{}, err
	}
	return topicOutcomes(response.Errors), nil
}

func topicOutcomes(errs map[string]error) adapter.Outcomes {
	all := []adapter.Outcome{}
	for topic, err := range errs {
		all = append(all, adapter.Outcome{Topic: topic, Error: adapter.Describe(err)})
	}
	return adapter.Outcomes{Outcomes: all}
}

func (a admin) describeTopics(command adapter.AdminDescribeTopics) (result adapter.AdminDescribeTopicsResult, err error) {
	metadata, err := a.within(command.Timeout).Metadata(context.Background(), &kafka.MetadataRequest{Topics: command.Topics})
	if err != nil {
		return result, err
	}
	for _, topic := range metadata.Topics {
		described := adapter.TopicDescription{Topic: topic.Name, Error: adapter.Describe(topic.Error)}
		for _, p := range topic.Partitions {
			leader := int32(p.Leader.ID)
			// The client gives an empty broker for a partition that has no leader.
			if p.Leader.Host == "" {
				leader = -1
			}
			described.Partitions = append(described.Partitions,
				adapter.PartitionDescription{Partition: int32(p.ID), Leader: leader, Replicas: idsOf(p.Replicas), ISR: idsOf(p.Isr)})
		}
		result.Outcomes = append(result.Outcomes, described)
	}
	return result, nil
}

func (a admin) listTopics(command adapter.AdminListTopics) (result adapter.AdminListTopicsResult, err error) {
	metadata, err := a.within(command.Timeout).Metadata(context.Background(), &kafka.MetadataRequest{})
	if err != nil {
		return result, err
	}
	for _, topic := range metadata.Topics {
		result.Topics = append(result.Topics, topic.Name)
	}
	return result, nil
}

func (a admin) listOffsets(command adapter.AdminListOffsets) (adapter.OffsetOutcomes, error) {
	return a.findOffsets(command.Timeout, command.Partitions, resets[command.At], isolations[command.Isolation])
}

func (a admin) offsetsByTime(command adapter.AdminOffsetsByTime) (adapter.OffsetOutcomes, error) {
	return a.findOffsets(command.Timeout, command.Partitions, command.Timestamp, kafka.ReadUncommitted)
}

func (a admin) findOffsets(timeout adapter.Milliseconds, places []adapter.Place, at int64, isolation kafka.IsolationLevel) (result adapter.OffsetOutcomes, err error) {
	request := &kafka.ListOffsetsRequest{Topics: map[string][]kafka.OffsetRequest{}, IsolationLevel: isolation}
	for _, place := range places {
		request.Topics[place.Topic] = append(request.Topics[place.Topic], kafka.OffsetRequest{Partition: int(place.Partition), Timestamp: at})
	}
	response, err := a.within(timeout).ListOffsets(context.Background(), request)
	if err != nil {
		return result, err
	}
	for topic, partitions := range response.Topics {
		for _, p := range partitions {
			found := adapter.OffsetOutcome{Topic: topic, Partition: adapter.Pointer(int32(p.Partition)), Error: adapter.Describe(p.Error)}
			found.Offset = map[int64]*int64{kafka.FirstOffset: &p.FirstOffset, kafka.LastOffset: &p.LastOffset}[at]
			for offset := range p.Offsets {
				if at >= 0 {
					found.Offset = &offset
				}
			}
			result.Outcomes = append(result.Outcomes, found)
		}
	}
	return result, nil
}

func idsOf(brokers []kafka.Broker) (ids []int32) {
	for _, broker := range brokers {
		ids = append(ids, int32(broker.ID))
	}
	return ids
}
