"""An admin handle's calls on ACLs. The protocol's words are the names of the client's enums, in lower case."""

from collections.abc import Mapping
from typing import Any, cast

from testlab_adapter import protocol as p

from kafka import admin

from .calls import IS_VERSION_3, Calls
from .values import outcome_error

TARGETS = ["topic", "group", "transactional_id"]


class AclCalls(Calls):
    def create_acls(self, command: p.AdminCreateAcls) -> p.AdminCreateAclsResult:
        acls = [_native(admin.ACL, admin.ResourcePattern, each) for each in command["acls"]]
        result = self.kafka.create_acls(acls)
        failed = result["failed"]
        if IS_VERSION_3:
            # It gives only the errors, in the order of their ACLs.
            failed = zip([each for each in acls if each not in result["succeeded"]], failed, strict=True)
        outcomes = [*((each, None) for each in result["succeeded"]), *failed]
        return {"outcomes": [{"acl": _show(acl), "error": outcome_error(error)} for acl, error in outcomes]}

    def describe_acls(self, command: p.AdminDescribeAcls) -> p.AdminDescribeAclsResult:
        found, error = self.kafka.describe_acls(_filter(command["filter"]))
        if outcome_error(error):
            raise error()
        return {"acls": [_show(each) for each in found]}

    def delete_acls(self, command: p.AdminDeleteAcls) -> p.AdminDeleteAclsResult:
        results = self.kafka.delete_acls([_filter(each) for each in command["filters"]])
        return {
            "outcomes": [
                {
                    "acl": _show(asked),
                    "deleted": [_show(each if IS_VERSION_3 else each[0]) for each in deleted],
                    "error": outcome_error(error),
                }
                for asked, deleted, error in results
            ]
        }


def _filter(acl: Mapping[str, Any]) -> Any:
    return _native(admin.ACLFilter, admin.ResourcePatternFilter, acl)


def _native(kind: Any, pattern: Any, acl: Mapping[str, Any]) -> Any:
    def name(field: str) -> str:
        return str(acl[field] or "any").upper()

    target = next(each for each in TARGETS if each in acl)
    resource = pattern(
        admin.ResourceType[target.upper()], acl[target], admin.ACLResourcePatternType[name("pattern_type")]
    )
    operation, permission = admin.ACLOperation[name("operation")], admin.ACLPermissionType[name("permission")]
    return kind(acl["principal"], acl["host"], operation, permission, resource)


def _show(acl: Any) -> p.ReportedAcl:
    def word(value: Any) -> str | None:
        return None if value.name == "ANY" else str(value.name).lower()

    resource = acl.resource_pattern
    # The protocol has no field for other resources, such as the cluster.
    shown = {
        **{target: resource.resource_name for target in TARGETS if target == word(resource.resource_type)},
        "pattern_type": word(resource.pattern_type),
        "principal": acl.principal,
        "host": acl.host,
        "operation": word(acl.operation),
        "permission": word(acl.permission_type),
    }
    return cast(p.ReportedAcl, shown)
