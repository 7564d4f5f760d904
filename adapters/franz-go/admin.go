package main

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

func init() {
	offer("admin", "admin.create_topics.validate", "admin.add_partitions.validate", "admin.list_offsets.isolation")
	offer("admin.alter_settings.validate", "admin.alter_settings.incremental", "admin.outcomes", "admin.error_codes")
	answer("admin.open", openAdmin)
	administer("admin.describe_cluster", describeCluster)
	administer("admin.create_topics", createTopics)
	administer("admin.add_partitions", addPartitions)
	administer("admin.delete_topics", deleteTopics)
	administer("admin.describe_topics", describeTopics)
	administer("admin.list_topics", listTopics)
	administer("admin.list_offsets", listOffsets)
	administer("admin.delete_records", deleteRecords)
	administer("admin.describe_settings", describeSettings)
	administer("admin.alter_settings", alterSettings)
}

type admin struct{ kafka *kgo.Client }

func openAdmin(open opening) (any, error) {
	kafka, err := open.connect()
	if err != nil {
		return nil, err
	}
	handles.Store(open.Handle, admin{kafka})
	return configuration(kafka), nil
}

func (a admin) close() error {
	a.kafka.Close()
	return nil
}

// administer registers and offers an admin call, which runs under the command's timeout.
func administer[C any](name string, call func(context.Context, *kadm.Client, C) (any, error)) {
	offer(name)
	answerOn(name, func(a admin, command json.RawMessage) (any, error) {
		return withFields(command, func(limit struct{ Timeout milliseconds }) (any, error) {
			ctx, cancel := context.WithTimeout(context.Background(), limit.Timeout.duration())
			defer cancel()
			// A kadm.Client is only a timeout around a kgo.Client, so each call can have its own.
			calls := kadm.NewClient(a.kafka)
			calls.SetTimeoutMillis(int32(limit.Timeout))
			return withFields(command, func(fields C) (any, error) { return call(ctx, calls, fields) })
		})
	})
}

// An outcome is what a call says of one resource. kadm gives them in maps, so they have no order.
type outcome struct {
	Group      string             `json:"group,omitempty"`
	Topic      string             `json:"topic,omitempty"`
	Partition  *int32             `json:"partition,omitempty"`
	Error      *failure           `json:"error,omitempty"`
	Offset     *int64             `json:"offset,string,omitempty"`
	Low        *int64             `json:"low,string,omitempty"`
	Partitions []object           `json:"partitions,omitempty"`
	Settings   map[string]*string `json:"settings,omitempty"`
	State      string             `json:"state,omitempty"`
	Members    []object           `json:"members,omitempty"`
}

func outcomes(all []outcome) object {
	return object{"outcomes": append([]outcome{}, all...)}
}

type someTopics struct{ Topics []string }

// kadm gives all the topics of one call the same change, so each of these gets a call of its own.
type topicChanges struct {
	Topics []struct {
		Topic      string
		Partitions int32
		Replicas   int16
		Settings   map[string]*string
	}
	ValidateOnly bool `json:"validate_only"`
}

func describeCluster(ctx context.Context, calls *kadm.Client, _ struct{}) (any, error) {
	cluster, err := calls.BrokerMetadata(ctx)
	brokers := append([]int32{}, cluster.Brokers.NodeIDs()...)
	return object{"cluster_id": cluster.Cluster, "brokers": brokers, "controller": cluster.Controller}, err
}

func createTopics(ctx context.Context, calls *kadm.Client, command topicChanges) (any, error) {
	create := calls.CreateTopics
	if command.ValidateOnly {
		create = calls.ValidateCreateTopics
	}
	var all []outcome
	for _, t := range command.Topics {
		created, err := create(ctx, t.Partitions, t.Replicas, t.Settings, t.Topic)
		if err != nil {
			return nil, err
		}
		for _, each := range created {
			all = append(all, outcome{Topic: each.Topic, Error: describe(each.Err)})
		}
	}
	return outcomes(all), nil
}

func addPartitions(ctx context.Context, calls *kadm.Client, command topicChanges) (any, error) {
	update := calls.UpdatePartitions
	if command.ValidateOnly {
		update = calls.ValidateUpdatePartitions
	}
	var all []outcome
	for _, t := range command.Topics {
		updated, err := update(ctx, int(t.Partitions), t.Topic)
		if err != nil {
			return nil, err
		}
		for _, each := range updated {
			all = append(all, outcome{Topic: each.Topic, Error: describe(each.Err)})
		}
	}
	return outcomes(all), nil
}

func alterSettings(ctx context.Context, calls *kadm.Client, command topicChanges) (any, error) {
	alter := calls.AlterTopicConfigs
	if command.ValidateOnly {
		alter = calls.ValidateAlterTopicConfigs
	}
	var all []outcome
	for _, t := range command.Topics {
		var changes []kadm.AlterConfig
		for name, value := range t.Settings {
			change := kadm.AlterConfig{Op: kadm.SetConfig, Name: name, Value: value}
			if value == nil {
				change.Op = kadm.DeleteConfig
			}
			changes = append(changes, change)
		}
		altered, err := alter(ctx, changes, t.Topic)
		if err != nil {
			return nil, err
		}
		for _, each := range altered {
			all = append(all, outcome{Topic: each.Name, Error: describe(each.Err)})
		}
	}
	return outcomes(all), nil
}

func deleteTopics(ctx context.Context, calls *kadm.Client, command someTopics) (any, error) {
	deleted, err := calls.DeleteTopics(ctx, command.Topics...)
	var all []outcome
	for _, each := range deleted {
		all = append(all, outcome{Topic: each.Topic, Error: describe(each.Err)})
	}
	return outcomes(all), err
}

func describeTopics(ctx context.Context, calls *kadm.Client, command someTopics) (any, error) {
	topics, err := calls.ListTopics(ctx, command.Topics...)
	var all []outcome
	for _, topic := range topics {
		described := outcome{Topic: topic.Topic, Error: describe(topic.Err)}
		for _, p := range topic.Partitions {
			described.Partitions = append(described.Partitions, object{
				"partition": p.Partition,
				"leader":    p.Leader,
				"replicas":  append([]int32{}, p.Replicas...),
				"isr":       append([]int32{}, p.ISR...),
			})
		}
		all = append(all, described)
	}
	return outcomes(all), err
}

func listTopics(ctx context.Context, calls *kadm.Client, _ struct{}) (any, error) {
	topics, err := calls.ListTopics(ctx)
	return object{"topics": append([]string{}, topics.Names()...)}, err
}

func describeSettings(ctx context.Context, calls *kadm.Client, command someTopics) (any, error) {
	topics, err := calls.DescribeTopicConfigs(ctx, command.Topics...)
	var all []outcome
	for _, topic := range topics {
		settings := map[string]*string{}
		for _, setting := range topic.Configs {
			settings[setting.Key] = setting.Value
		}
		all = append(all, outcome{Topic: topic.Name, Error: describe(topic.Err), Settings: settings})
	}
	return outcomes(all), err
}

type offsetQuestion struct {
	Partitions    []place
	At, Isolation string
}

// kadm lists whole topics, and names a missing one's partition -1.
func listOffsets(ctx context.Context, calls *kadm.Client, command offsetQuestion) (any, error) {
	list := latestOffsets(command.Isolation)
	if command.At == "earliest" {
		list = (*kadm.Client).ListStartOffsets
	}
	listed, err := list(calls, ctx, slices.Sorted(maps.Keys(byTopic(command.Partitions)))...)
	var all []outcome
	listed.Each(func(each kadm.ListedOffset) {
		found := outcome{Topic: each.Topic, Error: describe(each.Err)}
		if each.Partition >= 0 {
			found.Partition, found.Offset = &each.Partition, &each.Offset
		}
		all = append(all, found)
	})
	return outcomes(all), err
}

func latestOffsets(isolation string) func(*kadm.Client, context.Context, ...string) (kadm.ListedOffsets, error) {
	if isolation == "read_committed" {
		return (*kadm.Client).ListCommittedOffsets
	}
	return (*kadm.Client).ListEndOffsets
}

func deleteRecords(ctx context.Context, calls *kadm.Client, command someOffsets) (any, error) {
	deleted, err := calls.DeleteRecords(ctx, command.forAdmin())
	var all []outcome
	deleted.Each(func(each kadm.DeleteRecordsResponse) {
		all = append(all, outcome{Topic: each.Topic, Partition: &each.Partition, Error: describe(each.Err), Low: &each.LowWatermark})
	})
	return outcomes(all), err
}

func (s someOffsets) forAdmin() kadm.Offsets {
	var offsets kadm.Offsets
	for _, p := range s.Offsets {
		offsets.AddOffset(p.Topic, p.Partition, p.Offset, -1)
	}
	return offsets
}
