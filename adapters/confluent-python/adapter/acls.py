"""An admin handle's calls on ACLs. The protocol's words are the names of the client's enums, in lower case."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, TypeVar

from confluent_kafka.admin import (
    AclBinding,
    AclBindingFilter,
    AclOperation,
    AclPermissionType,
    ResourcePatternType,
    ResourceType,
)
from testlab_adapter import protocol as p

from .calls import Calls, Fields, Later, outcomes, seconds

TARGETS = ["topic", "group", "transactional_id"]

B = TypeVar("B", bound=AclBinding)


class AclCalls(Calls):
    def create_acls(self, command: p.AdminCreateAcls) -> Later:
        bindings = [_native(AclBinding, each) for each in command["acls"]]
        return outcomes(self.kafka.create_acls(bindings, request_timeout=seconds(command)), _name)

    def describe_acls(self, command: p.AdminDescribeAcls) -> Later:
        future = self.kafka.describe_acls(
            _native(AclBindingFilter, command["filter"]), request_timeout=seconds(command)
        )
        return lambda: {"acls": [_show(each) for each in future.result()]}

    def delete_acls(self, command: p.AdminDeleteAcls) -> Later:
        filters = [_native(AclBindingFilter, each) for each in command["filters"]]
        futures = self.kafka.delete_acls(filters, request_timeout=seconds(command))
        return outcomes(futures, _name, lambda deleted: [{"deleted": [_show(each) for each in deleted]}])


def _native(kind: type[B], acl: Mapping[str, Any]) -> B:
    def name(field: str) -> str:
        return str(acl[field] or "any").upper()

    target = next(each for each in TARGETS if each in acl)
    return kind(
        ResourceType[target.upper()],
        acl[target],
        ResourcePatternType[name("pattern_type")],
        acl["principal"],
        acl["host"],
        AclOperation[name("operation")],
        AclPermissionType[name("permission")],
    )


def _name(acl: AclBinding) -> Fields:
    return {"acl": _show(acl)}


def _show(acl: AclBinding) -> Fields:
    # The protocol has no field for other resources, such as the cluster.
    return {
        **{target: acl.name for target in TARGETS if target == _word(acl.restype)},
        "pattern_type": _word(acl.resource_pattern_type),
        "principal": acl.principal,
        "host": acl.host,
        "operation": _word(acl.operation),
        "permission": _word(acl.permission_type),
    }


def _word(value: Enum | str | int) -> str | None:
    word = value.name.lower() if isinstance(value, Enum) else str(value)
    return None if word == "any" else word
