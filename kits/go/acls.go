package adapter

import "slices"

// Kafka's code for each of the protocol's words is its place in these lists. A filter has the empty word for any value.
var (
	patternTypes = []string{"unknown", "", "match", "literal", "prefixed"}
	permissions  = []string{"unknown", "", "deny", "allow"}
	operations   = []string{
		"unknown", "", "all", "read", "write", "create", "delete", "alter", "describe", "cluster_action", "describe_configs",
		"alter_configs", "idempotent_write", "create_tokens", "describe_tokens", "two_phase_commit",
	}
)

const (
	topicResource           = 2
	groupResource           = 3
	transactionalIDResource = 5
)

// A CodedACL is an ACL or a filter in Kafka's own codes, which clients use too. In a filter, an empty text matches anything.
type CodedACL struct {
	ResourceType, PatternType, Operation, Permission int8
	Name, Principal, Host                            string
}

func (a ACL) Coded() CodedACL {
	coded := CodedACL{
		PatternType: int8(slices.Index(patternTypes, a.PatternType)),
		Operation:   int8(slices.Index(operations, a.Operation)),
		Permission:  int8(slices.Index(permissions, a.Permission)),
		Principal:   a.Principal,
		Host:        a.Host,
	}
	for code, name := range map[int8]string{topicResource: a.Topic, groupResource: a.Group, transactionalIDResource: a.TransactionalID} {
		if name != "" {
			coded.ResourceType, coded.Name = code, name
		}
	}
	return coded
}

func (f ACLFilter) Coded() CodedACL {
	return ACL{f.Topic, f.Group, f.TransactionalID, f.PatternType, textOf(f.Principal), textOf(f.Host), f.Operation, f.Permission}.Coded()
}

func (f ACLDeletionFilter) Coded() CodedACL {
	return ACLFilter{f.Topic, f.Group, f.TransactionalID, f.PatternType, &f.Principal, f.Host, f.Operation, f.Permission}.Coded()
}

// Reported names no resource if the ACL is on one that the protocol has no field for, such as the cluster.
func (c CodedACL) Reported() ReportedACL {
	named := map[int8]*string{c.ResourceType: &c.Name}
	return ReportedACL{
		Topic:           named[topicResource],
		Group:           named[groupResource],
		TransactionalID: named[transactionalIDResource],
		PatternType:     wordOf(patternTypes, c.PatternType),
		Principal:       NilIfEmpty(c.Principal),
		Host:            NilIfEmpty(c.Host),
		Operation:       wordOf(operations, c.Operation),
		Permission:      wordOf(permissions, c.Permission),
	}
}

func NilIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func textOf(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}

func wordOf(words []string, code int8) *string {
	if code < 0 || int(code) >= len(words) {
		return &words[0]
	}
	return NilIfEmpty(words[code])
}
