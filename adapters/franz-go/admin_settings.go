package main

import (
	"strconv"

	"github.com/twmb/franz-go/pkg/kadm"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.describeSettings)
	adapter.Answer(admin.alterSettings)
	adapter.Answer(admin.describeBrokerSettings)
	adapter.Answer(admin.alterBrokerSettings)
}

func (a admin) describeSettings(command adapter.AdminDescribeSettings) (result adapter.SettingsOutcomes, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	topics, err := calls.DescribeTopicConfigs(ctx, command.Topics...)
	for _, topic := range topics {
		result.Outcomes = append(result.Outcomes, adapter.SettingsOutcome{Topic: topic.Name, Error: adapter.Describe(topic.Err), Settings: settingsOf(topic)})
	}
	return result, err
}

func (a admin) describeBrokerSettings(command adapter.AdminDescribeBrokerSettings) (result adapter.AdminDescribeBrokerSettingsResult, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	brokers, err := calls.DescribeBrokerConfigs(ctx, command.Brokers...)
	for _, broker := range brokers {
		result.Outcomes = append(result.Outcomes, adapter.BrokerDescription{Broker: idOf(broker.Name), Error: adapter.Describe(broker.Err), Settings: settingsOf(broker)})
	}
	return result, err
}

func (a admin) alterSettings(command adapter.AdminAlterSettings) (adapter.Outcomes, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	alter := calls.AlterTopicConfigs
	if command.ValidateOnly {
		alter = calls.ValidateAlterTopicConfigs
	}
	result := noOutcomes()
	for _, t := range command.Topics {
		altered, err := alter(ctx, changesOf(t.Settings), t.Topic)
		if err != nil {
			return result, err
		}
		for _, each := range altered {
			result.Outcomes = append(result.Outcomes, adapter.Outcome{Topic: each.Name, Error: adapter.Describe(each.Err)})
		}
	}
	return result, nil
}

func (a admin) alterBrokerSettings(command adapter.AdminAlterBrokerSettings) (result adapter.AdminAlterBrokerSettingsResult, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	for _, b := range command.Brokers {
		altered, err := calls.AlterBrokerConfigs(ctx, changesOf(adapter.Pointers(b.Settings)), b.Broker)
		if err != nil {
			return result, err
		}
		for _, each := range altered {
			result.Outcomes = append(result.Outcomes, adapter.BrokerOutcome{Broker: idOf(each.Name), Error: adapter.Describe(each.Err)})
		}
	}
	return result, nil
}

func settingsOf(resource kadm.ResourceConfig) map[string]*string {
	settings := map[string]*string{}
	for _, setting := range resource.Configs {
		settings[setting.Key] = setting.Value
	}
	return settings
}

func changesOf(settings map[string]*string) (changes []kadm.AlterConfig) {
	for name, value := range settings {
		change := kadm.AlterConfig{Op: kadm.SetConfig, Name: name, Value: value}
		if value == nil {
			change.Op = kadm.DeleteConfig
		}
		changes = append(changes, change)
	}
	return changes
}

// A name that is no number gives 0, which no broker has.
func idOf(broker string) int32 {
	id, _ := strconv.Atoi(broker)
	return int32(id)
}
