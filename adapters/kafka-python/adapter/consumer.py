"""Direct consumers, and members of classic groups."""

import importlib
import re
from collections.abc import Iterable
from typing import Any

import testlab_adapter as kit
from testlab_adapter import protocol as p
from testlab_adapter import style

from kafka import ConsumerRebalanceListener, KafkaConsumer, TopicPartition

from .client import Client, Settings
from .values import VERSION, offsets_to_commit, topic_partitions

# The module and the class of each assignor.
ASSIGNORS = {
    "range": ("range", "RangePartitionAssignor"),
    "roundrobin": ("roundrobin", "RoundRobinPartitionAssignor"),
    "sticky": ("sticky.sticky_assignor", "StickyPartitionAssignor"),
    "cooperative": ("cooperative_sticky", "CooperativeStickyAssignor"),
}


class Consumer(kit.PollingConsumer):
    def __init__(self, command: p.ConsumerOpen, client: Client) -> None:
        super().__init__(command)
        self.group = command["group"]
        self._listener = _listener_for(self, command["commit_on_revoke"])
        is_member = command["protocol"] != "direct"
        # To unsubscribe is to leave the group with no automatic commit, which is not what every member's close must do.
        may_unsubscribe = is_member and command["instance_id"] is None and command["auto_commit"] is None
        self._unsubscribes_first = may_unsubscribe and style.get("close") == "unsubscribe_first"
        self.kafka = KafkaConsumer(**client.settings_for(self, command, _settings_of(command)))
        if command["pattern"] is not None:
            # The client takes names or a pattern, and not both.
            choices = [command["pattern"], *map(re.escape, command["topics"])]
            self.kafka.subscribe(pattern=f"^(?:{'|'.join(choices)})$", listener=self._listener)
        elif is_member and command["topics"]:
            self.kafka.subscribe(command["topics"], listener=self._listener)

    def poll(self, timeout: float) -> None:
        polled = self.kafka.poll(timeout * 1000, max_records=1 if style.get("poll") == "single" else None)
        self.deliver(
            [
                kit.delivered(
                    each.topic, each.partition, each.offset, each.key, each.value, each.headers, each.timestamp
                )
                for records in polled.values()
                for each in records
            ]
        )

    def close_client(self) -> None:
        if self._unsubscribes_first and not self.has_stopped:
            self.kafka.unsubscribe()
        self.kafka.close()

    def assign(self, command: p.ConsumerAssign) -> None:
        named = topic_partitions(command["partitions"])
        kept = set() if command["change"] == "replace" else self.kafka.assignment() - set(named)
        if command["change"] == "remove":
            self.kafka.assign(list(kept))
            return
        self.kafka.assign([*kept, *named])
        for partition, start in zip(named, (each["start"] for each in command["partitions"]), strict=True):
            if start == "earliest":
                self.kafka.seek_to_beginning(partition)
            elif start == "latest":
                self.kafka.seek_to_end(partition)
                # The end is looked up only once the position is needed.
                self.kafka.position(partition)
            else:
                self.kafka.seek(partition, int(start))

    def seek(self, command: p.ConsumerSeek) -> None:
        for each in command["offsets"]:
            self.kafka.seek(TopicPartition(each["topic"], each["partition"]), int(each["offset"]))

    def pause(self, command: p.ConsumerPause) -> None:
        self.kafka.pause(*topic_partitions(command["partitions"]))

    def resume(self, command: p.ConsumerResume) -> None:
        self.kafka.resume(*topic_partitions(command["partitions"]))

    def subscribe(self, command: p.ConsumerSubscribe) -> None:
        if command["topics"]:
            self.kafka.subscribe(command["topics"], listener=self._listener)
        else:
            self.kafka.unsubscribe()

    def commit(self, command: p.ConsumerCommit) -> None:
        offsets = command["offsets"]
        self.kafka.commit(None if offsets is None else offsets_to_commit(offsets, command["metadata"] or ""))

    def position(self, command: p.ConsumerPosition) -> p.FoundOffsets:
        return _found({each: self.kafka.position(each) for each in topic_partitions(command["partitions"])})

    def committed(self, command: p.ConsumerCommitted) -> p.ConsumerCommittedResult:
        commits = {each: self.kafka.committed(each, metadata=True) for each in topic_partitions(command["partitions"])}
        return {
            "offsets": [
                {**kit.place(each), "offset": commit and str(commit.offset), "metadata": commit and commit.metadata}
                for each, commit in commits.items()
            ]
        }

    def list_offsets(self, command: p.ConsumerListOffsets) -> p.FoundOffsets:
        partitions = topic_partitions(command["partitions"])
        if command["at"] == "earliest":
            return _found(self.kafka.beginning_offsets(partitions))
        if command["at"] == "latest":
            return _found(self.kafka.end_offsets(partitions))
        found = self.kafka.offsets_for_times(dict.fromkeys(partitions, int(command["at"])))
        return _found({partition: record and record.offset for partition, record in found.items()})

    def positions(self) -> list[p.Position]:
        return [{**kit.place(each), "offset": str(self.kafka.position(each))} for each in self.kafka.assignment()]


class Listener(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, consumer: Consumer, commits_on_revoke: bool) -> None:
        self._consumer = consumer
        self._commits_on_revoke = commits_on_revoke

    def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        # A cooperative member is told only of what it has gained.
        self._consumer.assigned(assigned)

    def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        try:
            if self._commits_on_revoke and revoked:
                self._consumer.kafka.commit()
        except Exception as error:
            self._consumer.report(error)
        self._consumer.revoked(revoked)

    def on_partitions_lost(self, lost: Iterable[TopicPartition]) -> None:
        self._consumer.lost(lost)


def _listener_for(consumer: Consumer, commits_on_revoke: bool) -> Any:
    if not commits_on_revoke or VERSION < (3,):
        return Listener(consumer, commits_on_revoke)
    # From version 3 on, a listener runs on the client's own loop, where a commit must be awaited.
    from kafka import AsyncConsumerRebalanceListener

    class AwaitingListener(AsyncConsumerRebalanceListener):  # type: ignore[misc]
        async def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
            consumer.assigned(assigned)

        async def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
            try:
                if revoked:
                    await consumer.kafka.commit_async()
            except Exception as error:
                consumer.report(error)
            consumer.revoked(revoked)

        async def on_partitions_lost(self, lost: Iterable[TopicPartition]) -> None:
            consumer.lost(lost)

    return AwaitingListener()


def _settings_of(command: p.ConsumerOpen) -> Settings:
    assignors = [*(["cooperative"] if command["cooperative"] else []), *filter(None, [command["assignor"]])]
    return {
        "group_id": command["group"],
        "group_instance_id": command["instance_id"],
        "auto_offset_reset": command["reset"],
        "isolation_level": command["isolation"] if VERSION >= (2, 2) else None,
        "enable_auto_commit": command["auto_commit"] is not None,
        "auto_commit_interval_ms": command["auto_commit"],
        "partition_assignment_strategy": [_assignor(name) for name in assignors] or None,
        "session_timeout_ms": command["session_timeout"],
        "heartbeat_interval_ms": command["heartbeat_interval"],
        "max_poll_interval_ms": command["max_poll_interval"],
        "max_poll_records": command["max_records"],
        "client_rack": command["rack"],
        "fetch_max_wait_ms": command["fetch_max_wait"],
        "fetch_max_bytes": command["fetch_max_bytes"],
        "max_partition_fetch_bytes": command["partition_max_bytes"],
    }


def _assignor(name: str) -> Any:
    module, kind = ASSIGNORS[name]
    return getattr(importlib.import_module(f"kafka.coordinator.assignors.{module}"), kind)


def _found(offsets: dict[TopicPartition, int | None]) -> p.FoundOffsets:
    return {"offsets": [{**kit.place(each), "offset": kit.offset_or_none(offset)} for each, offset in offsets.items()]}
