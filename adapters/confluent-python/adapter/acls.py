"""An admin handle's calls on ACLs. The protocol's words are the names of the client's enums, in lower case."""

from enum import Enum
from typing import TypeVar

from confluent_kafka.admin import (
    AclBinding,
    AclBindingFilter,
    AclOperation,
    AclPermissionType,
    AdminClient,
    ResourcePatternType,
    ResourceType,
)

from .admin import offered, outcomes
from .registry import Json, Later

TARGETS = ["topic", "group", "transactional_id"]

B = TypeVar("B", bound=AclBinding)


@offered("admin.create_acls")
def create_acls(kafka: AdminClient, command: Json, timeout: float) -> Later:
    bindings = [_native(AclBinding, each) for each in command["acls"]]
    return outcomes(kafka.create_acls(bindings, request_timeout=timeout), _name)


@offered("admin.describe_acls")
def describe_acls(kafka: AdminClient, command: Json, timeout: float) -> Later:
    future = kafka.describe_acls(_native(AclBindingFilter, command["filter"]), request_timeout=timeout)
    return lambda: {"acls": [_show(each) for each in future.result()]}


@offered("admin.delete_acls")
def delete_acls(kafka: AdminClient, command: Json, timeout: float) -> Later:
    filters = [_native(AclBindingFilter, each) for each in command["filters"]]
    futures = kafka.delete_acls(filters, request_timeout=timeout)
    return outcomes(futures, _name, lambda deleted: [{"deleted": [_show(each) for each in deleted]}])


def _native(kind: type[B], acl: Json) -> B:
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


def _name(acl: AclBinding) -> Json:
    return {"acl": _show(acl)}


def _show(acl: AclBinding) -> Json:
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
