package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.describeSettings)
	adapter.Answer(admin.describeBrokerSettings)
	adapter.Answer(admin.alterSettings)
	adapter.Answer(admin.alterBrokerSettings)
}

func (a admin) describeSettings(command adapter.AdminDescribeSettings) (result adapter.SettingsOutcomes, err error) {
	described, err := describeConfigs(a.within(command.Timeout), kafka.ResourceTypeTopic, command.Topics, command.Names)
	for _, each := range described {
		result.Outcomes = append(result.Outcomes, adapter.SettingsOutcome{Topic: each.ResourceName, Error: adapter.Describe(each.Error), Settings: settingsOf(each)})
	}
	return result, err
}

func (a admin) describeBrokerSettings(command adapter.AdminDescribeBrokerSettings) (result adapter.AdminDescribeBrokerSettingsResult, err error) {
	described, err := describeConfigs(a.within(command.Timeout), kafka.ResourceTypeBroker, command.Brokers, command.Names)
	for _, each := range described {
		// A name that is no number gives 0, which no broker has.
		id, _ := strconv.Atoi(each.ResourceName)
		result.Outcomes = append(result.Outcomes, adapter.BrokerDescription{Broker: int32(id), Error: adapter.Describe(each.Error), Settings: settingsOf(each)})
	}
	return result, err
}

func describeConfigs[T any](calls *kafka.Client, kind kafka.ResourceType, owners []T, names []string) ([]kafka.DescribeConfigResponseResource, error) {
	request := &kafka.DescribeConfigsRequest{}
	for _, owner := range owners {
		request.Resources = append(request.Resources, kafka.DescribeConfigRequestResource{ResourceType: kind, ResourceName: fmt.Sprint(owner), ConfigNames: names})
	}
	response, err := calls.DescribeConfigs(context.Background(), request)
	if err != nil {
		return nil, err
	}
	return response.Resources, nil
}

func settingsOf(resource kafka.DescribeConfigResponseResource) map[string]*string {
	settings := map[string]*string{}
	for _, entry := range resource.ConfigEntries {
		settings[entry.ConfigName] = &entry.ConfigValue
	}
	return settings
}

func (a admin) alterSettings(command adapter.AdminAlterSettings) (adapter.Outcomes, error) {
	request := &kafka.IncrementalAlterConfigsRequest{ValidateOnly: command.ValidateOnly}
	for _, each := range command.Topics {
		request.Resources = append(request.Resources, changeOf(kafka.ResourceTypeTopic, each.Topic, each.Settings))
	}
	response, err := a.within(command.Timeout).IncrementalAlterConfigs(context.Background(), request)
	if err != nil {
		return adapter.Outcomes{}, err
	}
	errs := map[string]error{}
	for _, each := range response.Resources {
		errs[each.ResourceName] = each.Error
	}
	return topicOutcomes(errs), nil
}

// The client takes one broker at a time.
func (a admin) alterBrokerSettings(command adapter.AdminAlterBrokerSettings) (result adapter.AdminAlterBrokerSettingsResult, err error) {
	for _, each := range command.Brokers {
		change := changeOf(kafka.ResourceTypeBroker, fmt.Sprint(each.Broker), adapter.Pointers(each.Settings))
		request := &kafka.IncrementalAlterConfigsRequest{Resources: []kafka.IncrementalAlterConfigsRequestResource{change}}
		response, err := a.within(command.Timeout).IncrementalAlterConfigs(context.Background(), request)
		if err != nil {
			return result, err
		}
		for _, altered := range response.Resources {
			result.Outcomes = append(result.Outcomes, adapter.BrokerOutcome{Broker: each.Broker, Error: adapter.Describe(altered.Error)})
		}
	}
	return result, nil
}

func changeOf(kind kafka.ResourceType, owner string, settings map[string]*string) kafka.IncrementalAlterConfigsRequestResource {
	change := kafka.IncrementalAlterConfigsRequestResource{ResourceType: kind, ResourceName: owner}
	for name, value := range settings {
		config := kafka.IncrementalAlterConfigsRequestConfig{Name: name, ConfigOperation: kafka.ConfigOperationDelete}
		if value != nil {
			config.Value, config.ConfigOperation = *value, kafka.ConfigOperationSet
		}
		change.Configs = append(change.Configs, config)
	}
	return change
}
