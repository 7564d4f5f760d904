package main

import (
	"errors"
	"fmt"

	"github.com/IBM/sarama"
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
	adapter.Answer(admin.deleteRecords)
	adapter.Answer(admin.describeSettings)
	adapter.Answer(admin.describeBrokerSettings)
	adapter.Answer(admin.alterSettings)
	adapter.Answer(admin.alterBrokerSettings)
}

// Most calls take one resource at a time, and none takes a timeout.
type admin struct {
	client sarama.Client
	kafka  sarama.ClusterAdmin
}

func openAdmin(_ adapter.AdminOpen, opening adapter.Opening) (a admin, err error) {
	// This is the client's default. Without it, the admin of an older version can't find the controller.
	if a.client, err = connect(opening, func(config *sarama.Config) { config.Metadata.Full = true }); err != nil {
		return a, err
	}
	if a.kafka, err = sarama.NewClusterAdminFromClient(a.client); err != nil {
		return a, errors.Join(err, a.client.Close())
	}
	return a, nil
}

func (a admin) Close() error { return a.kafka.Close() }

// forEach makes a call for each item, which gives the name of its topic and its error.
func forEach[T any](items []T, call func(T) (string, error)) (adapter.Outcomes, error) {
	all := []adapter.Outcome{}
	for _, item := range items {
		topic, err := call(item)
		all = append(all, adapter.Outcome{Topic: topic, Error: adapter.Describe(err)})
	}
	return adapter.Outcomes{Outcomes: all}, nil
}

// The admin doesn't give the cluster's ID, so that is asked of its controller.
func (a admin) describeCluster(adapter.AdminDescribeCluster) (result adapter.AdminDescribeClusterResult, err error) {
	brokers, controllerID, err := a.kafka.DescribeCluster()
	if err != nil {
		return result, err
	}
	controller, err := a.kafka.Controller()
	if err != nil {
		return result, err
	}
	metadata, err := controller.GetMetadata(sarama.NewMetadataRequest(a.client.Config().Version, nil))
	if err != nil {
		return result, err
	}
	for _, broker := range brokers {
		result.Brokers = append(result.Brokers, broker.ID())
	}
	result.ClusterID, result.Controller = metadata.ClusterID, &controllerID
	return result, nil
}

func (a admin) createTopics(command adapter.AdminCreateTopics) (adapter.Outcomes, error) {
	return forEach(command.Topics, func(t adapter.NewTopic) (string, error) {
		detail := &sarama.TopicDetail{NumPartitions: t.Partitions, ReplicationFactor: int16(t.Replicas), ConfigEntries: adapter.Pointers(t.Settings)}
		return t.Topic, a.kafka.CreateTopic(t.Topic, detail, command.ValidateOnly)
	})
}

func (a admin) addPartitions(command adapter.AdminAddPartitions) (adapter.Outcomes, error) {
	return forEach(command.Topics, func(t adapter.PartitionCount) (string, error) {
		return t.Topic, a.kafka.CreatePartitions(t.Topic, t.Partitions, nil, command.ValidateOnly)
	})
}

func (a admin) deleteTopics(command adapter.AdminDeleteTopics) (adapter.Outcomes, error) {
	return forEach(command.Topics, func(topic string) (string, error) { return topic, a.kafka.DeleteTopic(topic) })
}

func (a admin) describeTopics(command adapter.AdminDescribeTopics) (result adapter.AdminDescribeTopicsResult, err error) {
	topics, err := a.kafka.DescribeTopics(command.Topics)
	for _, topic := range topics {
		described := adapter.TopicDescription{Topic: topic.Name, Error: failureOf(topic.Err)}
		for _, p := range topic.Partitions {
			described.Partitions = append(described.Partitions,
				adapter.PartitionDescription{Partition: p.ID, Leader: p.Leader, Replicas: p.Replicas, ISR: p.Isr})
		}
		result.Outcomes = append(result.Outcomes, described)
	}
	return result, err
}

func (a admin) listTopics(adapter.AdminListTopics) (result adapter.AdminListTopicsResult, err error) {
	topics, err := a.kafka.ListTopics()
	for topic := range topics {
		result.Topics = append(result.Topics, topic)
	}
	return result, err
}

func (a admin) deleteRecords(command adapter.AdminDeleteRecords) (result adapter.AdminDeleteRecordsResult, err error) {
	topics := map[string]map[int32]int64{}
	for _, each := range command.Offsets {
		adapter.Put(topics, each.Topic, each.Partition, each.Offset)
	}
	// One error covers all of a topic's partitions, though some may have been done. So the call fails as a whole.
	for topic, offsets := range topics {
		err = errors.Join(err, a.kafka.DeleteRecords(topic, offsets))
	}
	return result, err
}

func (a admin) describeSettings(command adapter.AdminDescribeSettings) (result adapter.SettingsOutcomes, err error) {
	for _, topic := range command.Topics {
		settings, failure := a.settingsOf(sarama.TopicResource, topic, command.Names)
		result.Outcomes = append(result.Outcomes, adapter.SettingsOutcome{Topic: topic, Settings: settings, Error: failure})
	}
	return result, nil
}

func (a admin) describeBrokerSettings(command adapter.AdminDescribeBrokerSettings) (result adapter.AdminDescribeBrokerSettingsResult, err error) {
	for _, broker := range command.Brokers {
		settings, failure := a.settingsOf(sarama.BrokerResource, fmt.Sprint(broker), command.Names)
		result.Outcomes = append(result.Outcomes, adapter.BrokerDescription{Broker: broker, Settings: settings, Error: failure})
	}
	return result, nil
}

func (a admin) settingsOf(kind sarama.ConfigResourceType, owner string, names []string) (map[string]*string, *adapter.Failure) {
	entries, err := a.kafka.DescribeConfig(sarama.ConfigResource{Type: kind, Name: owner, ConfigNames: names})
	settings := map[string]*string{}
	for _, entry := range entries {
		settings[entry.Name] = &entry.Value
	}
	return settings, adapter.Describe(err)
}

func (a admin) alterSettings(command adapter.AdminAlterSettings) (adapter.Outcomes, error) {
	return forEach(command.Topics, func(t adapter.TopicSettings) (string, error) {
		return t.Topic, a.kafka.IncrementalAlterConfig(sarama.TopicResource, t.Topic, changesOf(t.Settings), command.ValidateOnly)
	})
}

func (a admin) alterBrokerSettings(command adapter.AdminAlterBrokerSettings) (result adapter.AdminAlterBrokerSettingsResult, err error) {
	for _, b := range command.Brokers {
		err := a.kafka.IncrementalAlterConfig(sarama.BrokerResource, fmt.Sprint(b.Broker), changesOf(adapter.Pointers(b.Settings)), false)
		result.Outcomes = append(result.Outcomes, adapter.BrokerOutcome{Broker: b.Broker, Error: adapter.Describe(err)})
	}
	return result, nil
}

func changesOf(settings map[string]*string) map[string]sarama.IncrementalAlterConfigsEntry {
	changes := map[string]sarama.IncrementalAlterConfigsEntry{}
	for name, value := range settings {
		change := sarama.IncrementalAlterConfigsEntry{Operation: sarama.IncrementalAlterConfigsOperationSet, Value: value}
		if value == nil {
			change.Operation = sarama.IncrementalAlterConfigsOperationDelete
		}
		changes[name] = change
	}
	return changes
}
