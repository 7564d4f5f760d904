"""Admin calls on the settings of topics, brokers and groups. `owner` is the protocol's word for one of those."""

from collections.abc import Mapping, Sequence
from typing import Any

from kafka.admin import ConfigResource, ConfigResourceType
from testlab_adapter import protocol as p

from .calls import IS_VERSION_3, Calls
from .values import outcome_error


class SettingCalls(Calls):
    def describe_settings(self, command: p.AdminDescribeSettings) -> p.SettingsOutcomes:
        return {"outcomes": self._describe("topic", command["topics"], command["names"])}

    def describe_group_settings(self, command: p.AdminDescribeGroupSettings) -> p.SettingsOutcomes:
        return {"outcomes": self._describe("group", command["groups"], command["names"])}

    def describe_broker_settings(self, command: p.AdminDescribeBrokerSettings) -> p.AdminDescribeBrokerSettingsResult:
        return {"outcomes": self._describe("broker", command["brokers"], command["names"])}

    def alter_settings(self, command: p.AdminAlterSettings) -> p.Outcomes:
        return {"outcomes": self._alter("topic", command["topics"], command["validate_only"])}

    def alter_group_settings(self, command: p.AdminAlterGroupSettings) -> p.Outcomes:
        return {"outcomes": self._alter("group", command["groups"])}

    def alter_broker_settings(self, command: p.AdminAlterBrokerSettings) -> p.AdminAlterBrokerSettingsResult:
        return {"outcomes": self._alter("broker", command["brokers"])}

    def _describe(self, owner: str, owners: Sequence[object], names: list[str]) -> list[Any]:
        resources = [_resource(owner, each, dict.fromkeys(names)) for each in owners]
        if IS_VERSION_3:
            # By default it leaves out the settings that nobody has changed.
            found = self.kafka.describe_configs(resources, config_filter="all").get(owner, {})
            return [
                {**_key(owner, name), "settings": {setting: entry["value"] for setting, entry in entries.items()}}
                for name, entries in found.items()
            ]
        return [
            {**_key(owner, name), "error": outcome_error(code), "settings": {entry[0]: entry[1] for entry in entries}}
            for response in self.kafka.describe_configs(resources)
            for code, _, _, name, entries in response.resources
        ]

    def _alter(self, owner: str, changes: Sequence[Mapping[str, Any]], validate_only: bool = False) -> list[Any]:
        resources = [
            _resource(owner, each[owner], {name: _change(value) for name, value in each["settings"].items()})
            for each in changes
        ]
        if IS_VERSION_3:
            errors = self.kafka.alter_configs(resources, validate_only).get(owner, {})
        else:
            errors = {name: code for code, _, _, name in self.kafka.alter_configs(resources).resources}
        return [{**_key(owner, name), "error": outcome_error(error)} for name, error in errors.items()]


def _change(value: str | None) -> object:
    return ("delete", None) if value is None else value


def _resource(owner: str, name: object, settings: Mapping[str, object]) -> ConfigResource:
    return ConfigResource(ConfigResourceType[owner.upper()], str(name), settings)


def _key(owner: str, name: str) -> dict[str, object]:
    return {owner: int(name) if owner == "broker" else name}
