package main

import (
	"github.com/IBM/sarama"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.createACLs)
	adapter.Answer(admin.describeACLs)
	adapter.Answer(admin.deleteACLs)
}

func (a admin) createACLs(command adapter.AdminCreateACLs) (adapter.AdminCreateACLsResult, error) {
	var all []*sarama.ResourceAcls
	for _, acl := range command.ACLs {
		f := filterOf(acl.Coded())
		all = append(all, &sarama.ResourceAcls{
			Resource: sarama.Resource{ResourceType: f.ResourceType, ResourceName: *f.ResourceName, ResourcePatternType: f.ResourcePatternTypeFilter},
			Acls:     []*sarama.Acl{{Principal: acl.Principal, Host: acl.Host, Operation: f.Operation, PermissionType: f.PermissionType}},
		})
	}
	return adapter.AdminCreateACLsResult{}, a.kafka.CreateACLs(all)
}

func (a admin) describeACLs(command adapter.AdminDescribeACLs) (result adapter.AdminDescribeACLsResult, err error) {
	resources, err := a.kafka.ListAcls(filterOf(command.Filter.Coded()))
	for _, resource := range resources {
		for _, acl := range resource.Acls {
			result.ACLs = append(result.ACLs, reported(resource.Resource, *acl))
		}
	}
	return result, err
}

func (a admin) deleteACLs(command adapter.AdminDeleteACLs) (result adapter.AdminDeleteACLsResult, err error) {
	for _, filter := range command.Filters {
		matching, err := a.kafka.DeleteACL(filterOf(filter.Coded()), false)
		outcome := adapter.ACLDeletion{ACL: filter.Coded().Reported(), Deleted: []adapter.ReportedACL{}, Error: adapter.Describe(err)}
		for _, each := range matching {
			outcome.Deleted = append(outcome.Deleted, reported(each.Resource, each.Acl))
			if each.Err != sarama.ErrNoError {
				outcome.Error = failureOf(each.Err)
			}
		}
		result.Outcomes = append(result.Outcomes, outcome)
	}
	return result, nil
}

func filterOf(acl adapter.CodedACL) sarama.AclFilter {
	return sarama.AclFilter{
		ResourceType:              sarama.AclResourceType(acl.ResourceType),
		ResourceName:              &acl.Name,
		ResourcePatternTypeFilter: sarama.AclResourcePatternType(acl.PatternType),
		Principal:                 adapter.NilIfEmpty(acl.Principal),
		Host:                      adapter.NilIfEmpty(acl.Host),
		Operation:                 sarama.AclOperation(acl.Operation),
		PermissionType:            sarama.AclPermissionType(acl.Permission),
	}
}

func reported(resource sarama.Resource, acl sarama.Acl) adapter.ReportedACL {
	return adapter.CodedACL{
		ResourceType: int8(resource.ResourceType), Name: resource.ResourceName, PatternType: int8(resource.ResourcePatternType),
		Principal: acl.Principal, Host: acl.Host, Operation: int8(acl.Operation), Permission: int8(acl.PermissionType),
	}.Reported()
}
