"""Admin handles. Most calls give the broker's response as it is, whose fields are tuples."""

from collections.abc import Sequence
from typing import Any

import testlab_adapter as kit
from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic, RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource
from aiokafka.coordinator.protocol import ConsumerProtocolMemberAssignment
from testlab_adapter import protocol as p

from .client import Client, start_or_stop
from .values import by_partition, failure_of, topic_partitions


class Admin(kit.Admin):
    def __init__(self, command: p.AdminOpen, client: Client) -> None:
        self._kafka = AIOKafkaAdminClient(**client.settings_for(self, command, {}))

    @classmethod
    async def open(cls, command: p.AdminOpen, client: Client) -> "Admin":
        admin = cls(command, client)
        await start_or_stop(admin._kafka.start, admin._kafka.close)
        return admin

    async def close(self, _command: p.Close) -> None:
        await self._kafka.close()

    async def describe_cluster(self, _command: p.AdminDescribeCluster) -> p.AdminDescribeClusterResult:
        cluster = await self._kafka.describe_cluster()
        brokers = [broker["node_id"] for broker in cluster["brokers"]]
        return {"cluster_id": cluster["cluster_id"], "brokers": brokers, "controller": cluster["controller_id"]}

    async def create_topics(self, command: p.AdminCreateTopics) -> p.Outcomes:
        topics = [
            NewTopic(each["topic"], each["partitions"], each["replicas"], topic_configs=each["settings"])
            for each in command["topics"]
        ]
        response = await self._kafka.create_topics(topics, command["timeout"], command["validate_only"])
        return _topic_outcomes(response.topic_errors)

    async def add_partitions(self, command: p.AdminAddPartitions) -> p.Outcomes:
        counts = {each["topic"]: NewPartitions(each["partitions"]) for each in command["topics"]}
        # This one raises its first error.
        await self._kafka.create_partitions(counts, command["timeout"], command["validate_only"])
        return {}

    async def delete_topics(self, command: p.AdminDeleteTopics) -> p.Outcomes:
        return _topic_outcomes(
            (await self._kafka.delete_topics(command["topics"], command["timeout"])).topic_error_codes
        )

    async def describe_topics(self, command: p.AdminDescribeTopics) -> p.AdminDescribeTopicsResult:
        def partition(each: Any) -> p.PartitionDescription:
            return {
                "partition": each["partition"],
                "leader": each["leader"],
                "replicas": each["replicas"],
                "isr": each["isr"],
            }

        return {
            "outcomes": [
                {
                    "topic": each["topic"],
                    "error": failure_of(each["error_code"]),
                    "partitions": [*map(partition, each["partitions"])],
                }
                for each in await self._kafka.describe_topics(command["topics"])
            ]
        }

    async def list_topics(self, _command: p.AdminListTopics) -> p.AdminListTopicsResult:
        return {"topics": await self._kafka.list_topics()}

    async def delete_records(self, command: p.AdminDeleteRecords) -> p.AdminDeleteRecordsResult:
        wanted = {each: RecordsToDelete(offset) for each, offset in by_partition(command["offsets"]).items()}
        lows = await self._kafka.delete_records(wanted, command["timeout"])
        return {
            "outcomes": [{"topic": topic, "partition": index, "low": str(low)} for (topic, index), low in lows.items()]
        }

    async def describe_settings(self, command: p.AdminDescribeSettings) -> p.SettingsOutcomes:
        return {"outcomes": await self._describe("topic", command["topics"], command["names"])}

    async def describe_broker_settings(
        self, command: p.AdminDescribeBrokerSettings
    ) -> p.AdminDescribeBrokerSettingsResult:
        return {"outcomes": await self._describe("broker", command["brokers"], command["names"])}

    async def alter_settings(self, command: p.AdminAlterSettings) -> p.Outcomes:
        resources = [ConfigResource("topic", each["topic"], each["settings"]) for each in command["topics"]]
        responses = await self._kafka.alter_configs(resources)
        return _topic_outcomes([(topic, code) for response in responses for code, _, _, topic in response.resources])

    async def list_groups(self, _command: p.AdminListGroups) -> p.AdminListGroupsResult:
        return {"groups": [group for group, *_ in await self._kafka.list_consumer_groups()]}

    async def describe_groups(self, command: p.AdminDescribeGroups) -> p.AdminDescribeGroupsResult:
        return {
            "outcomes": [
                {
                    "group": group,
                    "error": failure_of(code),
                    "state": state,
                    "members": [_member(*each) for each in members],
                }
                for response in await self._kafka.describe_consumer_groups(command["groups"])
                for code, group, state, _, _, members, *_ in response.groups
            ]
        }

    async def list_group_offsets(self, command: p.AdminListGroupOffsets) -> p.OffsetOutcomes:
        asked = None if command["partitions"] is None else topic_partitions(command["partitions"])
        return {
            "outcomes": [
                {"group": group, "topic": topic, "partition": index, "offset": str(commit.offset)}
                for group in command["groups"]
                for (topic, index), commit in (
                    await self._kafka.list_consumer_group_offsets(group, partitions=asked)
                ).items()
            ]
        }

    async def _describe(self, owner: str, owners: Sequence[object], names: list[str]) -> list[Any]:
        resources = [ConfigResource(owner, str(each), dict.fromkeys(names)) for each in owners]
        return [
            {
                owner: int(name) if owner == "broker" else name,
                "error": failure_of(code),
                "settings": {setting: value for setting, value, *_ in entries},
            }
            for response in await self._kafka.describe_configs(resources)
            for code, _, _, name, entries in response.resources
        ]


def _topic_outcomes(codes: list[Any]) -> p.Outcomes:
    return {"outcomes": [{"topic": topic, "error": failure_of(code)} for topic, code, *_ in codes]}


def _member(member_id: str, client_id: str, _host: str, _subscription: bytes, assignment: bytes) -> p.Member:
    partitions = ConsumerProtocolMemberAssignment.decode(assignment).partitions() if assignment else []
    return {"member_id": member_id, "client_id": client_id, "partitions": [kit.place(each) for each in partitions]}
