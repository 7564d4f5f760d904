package main

import (
	"cmp"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kmsg"
	"testlab/adapter"
)

func init() {
	adapter.Answer(admin.createACLs)
	adapter.Answer(admin.describeACLs)
	adapter.Answer(admin.deleteACLs)
}

// A builder stands for every combination of its fields, so each ACL and each filter gets a call of its own.
func builderOf(acl adapter.CodedACL) *kadm.ACLBuilder {
	builder := kadm.NewACLs().ResourcePatternType(kadm.ACLPattern(acl.PatternType)).Operations(kadm.ACLOperation(acl.Operation))
	named := map[kmsg.ACLResourceType][]string{kmsg.ACLResourceType(acl.ResourceType): {acl.Name}}
	builder.MaybeTopics(named[kmsg.ACLResourceTypeTopic]...).MaybeGroups(named[kmsg.ACLResourceTypeGroup]...).
		MaybeTransactionalIDs(named[kmsg.ACLResourceTypeTransactionalId]...)
	permission := kmsg.ACLPermissionType(acl.Permission)
	if permission != kmsg.ACLPermissionTypeDeny {
		builder.Allow(listOf(acl.Principal)...).AllowHosts(listOf(acl.Host)...)
	}
	if permission != kmsg.ACLPermissionTypeAllow {
		builder.Deny(listOf(acl.Principal)...).DenyHosts(listOf(acl.Host)...)
	}
	return builder
}

func listOf(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}

func reported(acl kadm.DescribedACL) adapter.ReportedACL {
	return adapter.CodedACL{
		ResourceType: int8(acl.Type), PatternType: int8(acl.Pattern), Operation: int8(acl.Operation), Permission: int8(acl.Permission),
		Name: acl.Name, Principal: acl.Principal, Host: acl.Host,
	}.Reported()
}

func (a admin) createACLs(command adapter.AdminCreateACLs) (adapter.AdminCreateACLsResult, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	result := adapter.AdminCreateACLsResult{Outcomes: []adapter.ACLOutcome{}}
	for _, asked := range command.ACLs {
		created, err := calls.CreateACLs(ctx, builderOf(asked.Coded()))
		if err != nil {
			return result, err
		}
		for _, c := range created {
			made := kadm.DescribedACL{
				Principal: c.Principal, Host: c.Host, Type: c.Type, Name: c.Name,
				Pattern: c.Pattern, Operation: c.Operation, Permission: c.Permission,
			}
			result.Outcomes = append(result.Outcomes, adapter.ACLOutcome{ACL: reported(made), Error: adapter.Describe(c.Err)})
		}
	}
	return result, nil
}

func (a admin) describeACLs(command adapter.AdminDescribeACLs) (result adapter.AdminDescribeACLsResult, err error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	answers, err := calls.DescribeACLs(ctx, builderOf(command.Filter.Coded()))
	for _, answer := range answers {
		err = cmp.Or(err, answer.Err)
		for _, each := range answer.Described {
			result.ACLs = append(result.ACLs, reported(each))
		}
	}
	return result, err
}

// kadm may split a filter into one for each permission. Their results are joined again here.
func (a admin) deleteACLs(command adapter.AdminDeleteACLs) (adapter.AdminDeleteACLsResult, error) {
	ctx, calls, cancel := a.within(command.Timeout)
	defer cancel()
	result := adapter.AdminDeleteACLsResult{Outcomes: []adapter.ACLDeletion{}}
	for _, filter := range command.Filters {
		answers, err := calls.DeleteACLs(ctx, builderOf(filter.Coded()))
		if err != nil {
			return result, err
		}
		deleted := []adapter.ReportedACL{}
		for _, answer := range answers {
			err = cmp.Or(err, answer.Err)
			for _, d := range answer.Deleted {
				err = cmp.Or(err, d.Err)
				deleted = append(deleted, reported(kadm.DescribedACL{
					Principal: d.Principal, Host: d.Host, Type: d.Type, Name: d.Name,
					Pattern: d.Pattern, Operation: d.Operation, Permission: d.Permission,
				}))
			}
		}
		result.Outcomes = append(result.Outcomes, adapter.ACLDeletion{ACL: filter.Coded().Reported(), Deleted: deleted, Error: adapter.Describe(err)})
	}
	return result, nil
}
