package main

import (
	"cmp"
	"context"

	"github.com/segmentio/kafka-go"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.createACLs)
	adapter.Answer(admin.describeACLs)
	adapter.Answer(admin.deleteACLs)
}

func (a admin) createACLs(command adapter.AdminCreateACLs) (result adapter.AdminCreateACLsResult, err error) {
	request := &kafka.CreateACLsRequest{}
	for _, acl := range command.ACLs {
		f := filterOf(acl.Coded())
		request.ACLs = append(request.ACLs, kafka.ACLEntry{
			ResourceType: f.ResourceTypeFilter, ResourceName: f.ResourceNameFilter, ResourcePatternType: f.ResourcePatternTypeFilter,
			Principal: f.PrincipalFilter, Host: f.HostFilter, Operation: f.Operation, PermissionType: f.PermissionType,
		})
	}
	response, err := a.within(command.Timeout).CreateACLs(context.Background(), request)
	if err != nil {
		return result, err
	}
	for index, err := range response.Errors {
		result.Outcomes = append(result.Outcomes, adapter.ACLOutcome{ACL: command.ACLs[index].Coded().Reported(), Error: adapter.Describe(err)})
	}
	return result, nil
}

func (a admin) describeACLs(command adapter.AdminDescribeACLs) (result adapter.AdminDescribeACLsResult, err error) {
	response, err := a.within(command.Timeout).DescribeACLs(context.Background(), &kafka.DescribeACLsRequest{Filter: filterOf(command.Filter.Coded())})
	if err != nil {
		return result, err
	}
	for _, resource := range response.Resources {
		for _, acl := range resource.ACLs {
			result.ACLs = append(result.ACLs, adapter.CodedACL{
				ResourceType: int8(resource.ResourceType), Name: resource.ResourceName, PatternType: int8(resource.PatternType),
				Principal: acl.Principal, Host: acl.Host, Operation: int8(acl.Operation), Permission: int8(acl.PermissionType),
			}.Reported())
		}
	}
	return result, response.Error
}

func (a admin) deleteACLs(command adapter.AdminDeleteACLs) (result adapter.AdminDeleteACLsResult, err error) {
	request := &kafka.DeleteACLsRequest{}
	for _, filter := range command.Filters {
		request.Filters = append(request.Filters, kafka.DeleteACLsFilter(filterOf(filter.Coded())))
	}
	response, err := a.within(command.Timeout).DeleteACLs(context.Background(), request)
	if err != nil {
		return result, err
	}
	for index, answer := range response.Results {
		deleted, err := []adapter.ReportedACL{}, answer.Error
		for _, acl := range answer.MatchingACLs {
			err = cmp.Or(err, acl.Error)
			deleted = append(deleted, adapter.CodedACL{
				ResourceType: int8(acl.ResourceType), Name: acl.ResourceName, PatternType: int8(acl.ResourcePatternType),
				Principal: acl.Principal, Host: acl.Host, Operation: int8(acl.Operation), Permission: int8(acl.PermissionType),
			}.Reported())
		}
		result.Outcomes = append(result.Outcomes,
			adapter.ACLDeletion{ACL: command.Filters[index].Coded().Reported(), Deleted: deleted, Error: adapter.Describe(err)})
	}
	return result, nil
}

func filterOf(acl adapter.CodedACL) kafka.ACLFilter {
	return kafka.ACLFilter{
		ResourceTypeFilter:        kafka.ResourceType(acl.ResourceType),
		ResourceNameFilter:        acl.Name,
		ResourcePatternTypeFilter: kafka.PatternType(acl.PatternType),
		PrincipalFilter:           acl.Principal,
		HostFilter:                acl.Host,
		Operation:                 kafka.ACLOperationType(acl.Operation),
		PermissionType:            kafka.ACLPermissionType(acl.Permission),
	}
}
