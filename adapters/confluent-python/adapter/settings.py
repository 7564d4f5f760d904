"""Admin calls on the settings of topics, brokers and groups. `owner` is the protocol's word for one of those."""

from collections.abc import Mapping, Sequence
from typing import Any

from confluent_kafka.admin import AlterConfigOpType, ConfigEntry, ConfigResource, ResourceType
from testlab_adapter import protocol as p

from .calls import Calls, Fields, Later, outcomes, seconds


class SettingCalls(Calls):
    def describe_settings(self, command: p.AdminDescribeSettings) -> Later:
        return self._describe("topic", command["topics"], seconds(command))

    def describe_group_settings(self, command: p.AdminDescribeGroupSettings) -> Later:
        return self._describe("group", command["groups"], seconds(command))

    def describe_broker_settings(self, command: p.AdminDescribeBrokerSettings) -> Later:
        return self._describe("broker", command["brokers"], seconds(command))

    def alter_settings(self, command: p.AdminAlterSettings) -> Later:
        return self._alter("topic", command["topics"], seconds(command), command["validate_only"])

    def alter_group_settings(self, command: p.AdminAlterGroupSettings) -> Later:
        return self._alter("group", command["groups"], seconds(command))

    def alter_broker_settings(self, command: p.AdminAlterBrokerSettings) -> Later:
        return self._alter("broker", command["brokers"], seconds(command))

    def _describe(self, owner: str, names: Sequence[object], timeout: float) -> Later:
        resources = [ConfigResource(ResourceType[owner.upper()], str(name)) for name in names]
        futures: dict[ConfigResource, Any] = {}
        for batch in _batches(owner, resources):
            futures |= self.kafka.describe_configs(batch, request_timeout=timeout)
        return outcomes(
            futures,
            lambda resource: _key(owner, resource),
            lambda entries: [{"settings": {name: entry.value for name, entry in entries.items()}}],
        )

    def _alter(
        self, owner: str, changes: Sequence[Mapping[str, Any]], timeout: float, validate_only: bool = False
    ) -> Later:
        resources = [
            ConfigResource(
                ResourceType[owner.upper()],
                str(each[owner]),
                incremental_configs=[_entry(*pair) for pair in each["settings"].items()],
            )
            for each in changes
        ]
        futures: dict[ConfigResource, Any] = {}
        for batch in _batches(owner, resources):
            futures |= self.kafka.incremental_alter_configs(batch, validate_only=validate_only, request_timeout=timeout)
        return outcomes(futures, lambda resource: _key(owner, resource))


def _batches(owner: str, resources: list[ConfigResource]) -> list[list[ConfigResource]]:
    """The client takes one broker at a time."""
    return [[each] for each in resources] if owner == "broker" else [resources]


def _entry(name: str, value: str | None) -> ConfigEntry:
    operation = AlterConfigOpType.DELETE if value is None else AlterConfigOpType.SET
    return ConfigEntry(name, value, incremental_operation=operation)


def _key(owner: str, resource: ConfigResource) -> Fields:
    return {owner: int(resource.name) if owner == "broker" else resource.name}
