"""Admin handles, with their calls on the cluster, topics, logs and replicas."""

from typing import Any

import testlab_adapter as kit
from kafka.admin import NewPartitions, NewTopic
from testlab_adapter import protocol as p

import kafka
from kafka import KafkaAdminClient

from .acls import AclCalls
from .calls import IS_VERSION_3, partition_outcomes
from .client import Client
from .groups import GroupCalls
from .settings import SettingCalls
from .values import outcome_error, topic_partitions

PREFERRED_ELECTION = 0


class Admin(AclCalls, GroupCalls, SettingCalls):
    """The calls on topics raise their first error, unless they are told not to, and so succeed or fail as a whole."""

    def __init__(self, command: p.AdminOpen, client: Client) -> None:
        self.kafka = KafkaAdminClient(**client.settings_for(self, command, {}))

    def close(self, _command: p.Close) -> None:
        self.kafka.close()

    def describe_cluster(self, _command: p.AdminDescribeCluster) -> p.AdminDescribeClusterResult:
        cluster = self.kafka.describe_cluster()
        brokers = [each["broker_id" if IS_VERSION_3 else "node_id"] for each in cluster["brokers"]]
        return {"cluster_id": cluster["cluster_id"], "brokers": brokers, "controller": cluster["controller_id"]}

    def create_topics(self, command: p.AdminCreateTopics) -> p.Outcomes:
        topics = [
            NewTopic(each["topic"], each["partitions"], each["replicas"], topic_configs=each["settings"])
            for each in command["topics"]
        ]
        self.kafka.create_topics(topics, command["timeout"], command["validate_only"])
        return {}

    def add_partitions(self, command: p.AdminAddPartitions) -> p.Outcomes:
        counts = {each["topic"]: NewPartitions(each["partitions"]) for each in command["topics"]}
        self.kafka.create_partitions(counts, command["timeout"], command["validate_only"])
        return {}

    def delete_topics(self, command: p.AdminDeleteTopics) -> p.Outcomes:
        self.kafka.delete_topics(command["topics"], command["timeout"])
        return {}

    def describe_topics(self, command: p.AdminDescribeTopics) -> p.AdminDescribeTopicsResult:
        return {"outcomes": [_description(each) for each in self.kafka.describe_topics(command["topics"])]}

    def list_topics(self, _command: p.AdminListTopics) -> p.AdminListTopicsResult:
        return {"topics": self.kafka.list_topics()}

    def list_offsets(self, command: p.AdminListOffsets) -> p.OffsetOutcomes:
        return self._list_offsets(command, kafka.OffsetSpec[command["at"].upper()], command["isolation"])

    def offsets_by_time(self, command: p.AdminOffsetsByTime) -> p.OffsetOutcomes:
        return self._list_offsets(command, int(command["timestamp"]), None)

    def delete_records(self, command: p.AdminDeleteRecords) -> p.AdminDeleteRecordsResult:
        offsets = [int(each["offset"]) for each in command["offsets"]]
        wanted = dict(zip(topic_partitions(command["offsets"]), offsets, strict=True))
        deleted = self.kafka.delete_records(wanted, command["timeout"])
        return {
            "outcomes": [
                {"topic": each.topic, "partition": each.partition, "low": str(result["low_watermark"])}
                for each, result in deleted.items()
            ]
        }

    def reassign_partitions(self, command: p.AdminReassignPartitions) -> p.Outcomes:
        replicas = [each["replicas"] for each in command["partitions"]]
        moves = dict(zip(topic_partitions(command["partitions"]), replicas, strict=True))
        return partition_outcomes(self.kafka.alter_partition_reassignments(moves, command["timeout"]))

    def list_reassignments(self, command: p.AdminListReassignments) -> p.AdminListReassignmentsResult:
        moves = self.kafka.list_partition_reassignments(topic_partitions(command["partitions"]), command["timeout"])
        return {
            "reassignments": [
                {
                    **kit.place(each),
                    "replicas": move["replicas"],
                    "adding": move["adding_replicas"],
                    "removing": move["removing_replicas"],
                }
                for each, move in moves.items()
            ]
        }

    def elect_leaders(self, command: p.AdminElectLeaders) -> p.Outcomes:
        partitions: dict[str, list[int]] = {}
        for each in command["partitions"]:
            partitions.setdefault(each["topic"], []).append(each["partition"])
        elect = self.kafka.elect_leaders if IS_VERSION_3 else self.kafka.perform_leader_election
        elect(PREFERRED_ELECTION, partitions, command["timeout"])
        return {}

    def _list_offsets(
        self, command: p.AdminListOffsets | p.AdminOffsetsByTime, wanted: object, isolation: str | None
    ) -> p.OffsetOutcomes:
        options = {"isolation_level": kafka.IsolationLevel[isolation.upper()]} if isolation else {}
        specs = dict.fromkeys(topic_partitions(command["partitions"]), wanted)
        found = self.kafka.list_partition_offsets(specs, timeout_ms=command["timeout"], **options)
        return {
            "outcomes": [
                {"topic": each.topic, "partition": each.partition, "offset": str(record.offset)}
                for each, record in found.items()
            ]
        }


def _description(topic: dict[str, Any]) -> p.TopicDescription:
    name, index, leader, replicas, isr = (
        ("name", "partition_index", "leader_id", "replica_nodes", "isr_nodes")
        if IS_VERSION_3
        else ("topic", "partition", "leader", "replicas", "isr")
    )
    return {
        "topic": topic[name],
        "error": outcome_error(topic["error_code"]),
        "partitions": [
            {"partition": each[index], "leader": each[leader], "replicas": each[replicas], "isr": each[isr]}
            for each in topic["partitions"]
        ],
    }
