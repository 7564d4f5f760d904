package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func init() {
	administer("admin.create_acls", createACLs)
	administer("admin.describe_acls", describeACLs)
	administer("admin.delete_acls", deleteACLs)
}

// An acl is also a filter, in which an empty field matches anything.
type acl struct {
	Topic           string `json:"topic,omitempty"`
	Group           string `json:"group,omitempty"`
	TransactionalID string `json:"transactional_id,omitempty"`
	PatternType     string `json:"pattern_type,omitempty"`
	Principal       string `json:"principal,omitempty"`
	Host            string `json:"host,omitempty"`
	Operation       string `json:"operation,omitempty"`
	Permission      string `json:"permission,omitempty"`
}

// A builder stands for every combination of its fields, so each ACL and each filter gets a call of its own.
func (a acl) builder() *kadm.ACLBuilder {
	// The protocol's words are all Kafka's own, so these always parse.
	pattern, _ := kmsg.ParseACLResourcePatternType(cmp.Or(a.PatternType, "any"))
	operation, _ := kmsg.ParseACLOperation(cmp.Or(a.Operation, "any"))
	builder := kadm.NewACLs().ResourcePatternType(pattern).Operations(operation)
	builder.MaybeTopics(listOf(a.Topic)...).MaybeGroups(listOf(a.Group)...).MaybeTransactionalIDs(listOf(a.TransactionalID)...)
	if a.Permission != "deny" {
		builder.Allow(listOf(a.Principal)...).AllowHosts(listOf(a.Host)...)
	}
	if a.Permission != "allow" {
		builder.Deny(listOf(a.Principal)...).DenyHosts(listOf(a.Host)...)
	}
	return builder
}

func listOf(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}

// The protocol has no field for other resources, such as the cluster, so an ACL on one of those names none.
func aclOf(found kadm.DescribedACL) acl {
	named := map[kmsg.ACLResourceType]string{found.Type: found.Name}
	return acl{
		Topic:           named[kmsg.ACLResourceTypeTopic],
		Group:           named[kmsg.ACLResourceTypeGroup],
		TransactionalID: named[kmsg.ACLResourceTypeTransactionalId],
		PatternType:     strings.ToLower(found.Pattern.String()),
		Principal:       found.Principal,
		Host:            found.Host,
		Operation:       strings.ToLower(found.Operation.String()),
		Permission:      strings.ToLower(found.Permission.String()),
	}
}

func createACLs(ctx context.Context, calls *kadm.Client, command struct{ ACLs []acl }) (any, error) {
	all := []object{}
	for _, asked := range command.ACLs {
		created, err := calls.CreateACLs(ctx, asked.builder())
		if err != nil {
			return nil, err
		}
		for _, c := range created {
			made := kadm.DescribedACL{
				Principal: c.Principal, Host: c.Host, Type: c.Type, Name: c.Name,
				Pattern: c.Pattern, Operation: c.Operation, Permission: c.Permission,
			}
			all = append(all, object{"acl": aclOf(made), "error": describe(c.Err)})
		}
	}
	return object{"outcomes": all}, nil
}

func describeACLs(ctx context.Context, calls *kadm.Client, command struct{ Filter acl }) (any, error) {
	results, err := calls.DescribeACLs(ctx, command.Filter.builder())
	found := []acl{}
	for _, result := range results {
		err = cmp.Or(err, result.Err)
		for _, each := range result.Described {
			found = append(found, aclOf(each))
		}
	}
	return object{"acls": found}, err
}

// kadm may split a filter into one for each permission. Their results are joined again here.
func deleteACLs(ctx context.Context, calls *kadm.Client, command struct{ Filters []acl }) (any, error) {
	all := []object{}
	for _, filter := range command.Filters {
		results, err := calls.DeleteACLs(ctx, filter.builder())
		if err != nil {
			return nil, err
		}
		deleted := []acl{}
		for _, result := range results {
			err = cmp.Or(err, result.Err)
			for _, d := range result.Deleted {
				err = cmp.Or(err, d.Err)
				deleted = append(deleted, aclOf(kadm.DescribedACL{
					Principal: d.Principal, Host: d.Host, Type: d.Type, Name: d.Name,
					Pattern: d.Pattern, Operation: d.Operation, Permission: d.Permission,
				}))
			}
		}
		all = append(all, object{"acl": filter, "deleted": deleted, "error": describe(err)})
	}
	return object{"outcomes": all}, nil
}
