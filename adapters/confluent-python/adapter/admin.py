"""Admin handles, with their calls on the cluster, topics and logs."""

from collections.abc import Mapping
from typing import Any

import confluent_kafka
from confluent_kafka import IsolationLevel, TopicCollection
from confluent_kafka.admin import AdminClient, NewPartitions, NewTopic, OffsetSpec, TopicDescription
from testlab_adapter import place
from testlab_adapter import protocol as p

from . import values
from .acls import AclCalls
from .calls import Fields, Later, outcomes, seconds
from .client import Client
from .groups import GroupCalls
from .settings import SettingCalls


class Admin(AclCalls, GroupCalls, SettingCalls):
    def __init__(self, command: p.AdminOpen, client: Client) -> None:
        self._kafka = AdminClient(client.settings_for(self, command, {}))
        client.login_listeners.append(lambda *login: self.kafka.set_sasl_credentials(*login))

    def close(self, _command: p.Close) -> None:
        # Leaving a `with` block is its only close. An older client has none, and is destroyed once it is let go of.
        if values.VERSION >= (2, 13):
            self.kafka.__exit__(None, None, None)
        else:
            self._kafka = None

    def describe_cluster(self, command: p.AdminDescribeCluster) -> Later:
        future = self.kafka.describe_cluster(request_timeout=seconds(command))

        def wait() -> p.AdminDescribeClusterResult:
            cluster = future.result()
            return {
                "cluster_id": cluster.cluster_id,
                "brokers": [node.id for node in cluster.nodes],
                "controller": cluster.controller and cluster.controller.id,
            }

        return wait

    def create_topics(self, command: p.AdminCreateTopics) -> Later:
        topics = [
            NewTopic(each["topic"], each["partitions"], each["replicas"], config=each["settings"])
            for each in command["topics"]
        ]
        futures = self.kafka.create_topics(topics, validate_only=command["validate_only"], **_timeouts(command))
        return outcomes(futures, _topic)

    def add_partitions(self, command: p.AdminAddPartitions) -> Later:
        topics = [NewPartitions(each["topic"], each["partitions"]) for each in command["topics"]]
        futures = self.kafka.create_partitions(topics, validate_only=command["validate_only"], **_timeouts(command))
        return outcomes(futures, _topic)

    def delete_topics(self, command: p.AdminDeleteTopics) -> Later:
        return outcomes(self.kafka.delete_topics(command["topics"], **_timeouts(command)), _topic)

    def describe_topics(self, command: p.AdminDescribeTopics) -> Later:
        futures = self.kafka.describe_topics(TopicCollection(command["topics"]), request_timeout=seconds(command))
        return outcomes(futures, _topic, _description)

    def list_topics(self, command: p.AdminListTopics) -> p.AdminListTopicsResult:
        return {"topics": list(self.kafka.list_topics(timeout=seconds(command)).topics)}

    def list_offsets(self, command: p.AdminListOffsets) -> Later:
        end = OffsetSpec.earliest() if command["at"] == "earliest" else OffsetSpec.latest()
        options = {"isolation_level": IsolationLevel[command["isolation"].upper()]} if command["isolation"] else {}
        return self._list_offsets(command, end, options)

    def offsets_by_time(self, command: p.AdminOffsetsByTime) -> Later:
        return self._list_offsets(command, OffsetSpec.for_timestamp(int(command["timestamp"])), {})

    def delete_records(self, command: p.AdminDeleteRecords) -> Later:
        futures = self.kafka.delete_records(values.topic_partitions(command["offsets"]), **_timeouts(command))
        return outcomes(futures, place, lambda deleted: [{"low": str(deleted.low_watermark)}])

    def elect_leaders(self, command: p.AdminElectLeaders) -> Later:
        partitions = values.topic_partitions(command["partitions"])
        future = self.kafka.elect_leaders(confluent_kafka.ElectionType.PREFERRED, partitions, **_timeouts(command))
        return lambda: {
            "outcomes": [
                {**place(each), "error": None if error is None else values.failure(error)}
                for each, error in future.result().items()
            ]
        }

    def _list_offsets(
        self, command: p.AdminListOffsets | p.AdminOffsetsByTime, wanted: OffsetSpec, options: Mapping[str, Any]
    ) -> Later:
        partitions = dict.fromkeys(values.topic_partitions(command["partitions"]), wanted)
        futures = self.kafka.list_offsets(partitions, request_timeout=seconds(command), **options)
        return outcomes(futures, place, lambda found: [{"offset": str(found.offset)}])


def _timeouts(command: Mapping[str, Any]) -> dict[str, float]:
    return {"request_timeout": seconds(command), "operation_timeout": seconds(command)}


def _topic(name: str) -> Fields:
    return {"topic": name}


def _description(topic: TopicDescription) -> list[Fields]:
    partitions = [
        {
            "partition": each.id,
            "leader": -1 if each.leader is None else each.leader.id,
            "replicas": [node.id for node in each.replicas],
            "isr": [node.id for node in each.isr],
        }
        for each in topic.partitions
    ]
    return [{"partitions": partitions}]
