"""Direct consumers, and members of classic groups. One task reads, and commands run beside it on the same loop."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any

import testlab_adapter as kit
from aiokafka import (
    AIOKafkaConsumer,
    ConsumerRebalanceListener,
    ConsumerStoppedError,
    OffsetAndMetadata,
    TopicPartition,
)
from aiokafka.coordinator.assignors.range import RangePartitionAssignor
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from aiokafka.coordinator.assignors.sticky.sticky_assignor import StickyPartitionAssignor
from testlab_adapter import protocol as p
from testlab_adapter import style
from testlab_adapter.consumers import PAUSE_AFTER_ERROR

from .client import Client, Settings, start_or_stop
from .values import by_partition, topic_partitions

ASSIGNORS = {
    "range": RangePartitionAssignor,
    "roundrobin": RoundRobinPartitionAssignor,
    "sticky": StickyPartitionAssignor,
}
# How long one call for many records waits, in milliseconds.
WAIT = 200


class Consumer(kit.Consumer):
    _reader: asyncio.Task[None]

    def __init__(self, command: p.ConsumerOpen, client: Client) -> None:
        super().__init__(command)
        self.group = command["group"]
        self._listener = Listener(self, command["commit_on_revoke"])
        self._released = asyncio.Event()
        self._reads_one = style.get("read") == "getone"
        self.kafka = AIOKafkaConsumer(**client.settings_for(self, command, _settings_of(command)))
        if command["pattern"] is not None:
            # The client takes names or a pattern, and not both.
            choices = [command["pattern"], *map(re.escape, command["topics"])]
            self.kafka.subscribe(pattern=f"^(?:{'|'.join(choices)})$", listener=self._listener)
        elif command["protocol"] != "direct" and command["topics"]:
            self.kafka.subscribe(command["topics"], listener=self._listener)

    @classmethod
    async def open(cls, command: p.ConsumerOpen, client: Client) -> "Consumer":
        consumer = cls(command, client)
        await start_or_stop(consumer.kafka.start, consumer.kafka.stop)
        consumer._reader = asyncio.create_task(consumer._read())
        return consumer

    async def close(self, _command: p.Close) -> None:
        # An application leaves its loop, and then stops its consumer.
        self._reader.cancel()
        await asyncio.wait([self._reader])
        try:
            await self.kafka.stop()
        finally:
            self.stopped()

    async def release(self, command: p.ConsumerRelease) -> None:
        super().release(command)
        self._released.set()

    async def assign(self, command: p.ConsumerAssign) -> None:
        named = topic_partitions(command["partitions"])
        kept = set() if command["change"] == "replace" else self.kafka.assignment() - set(named)
        # The client only replaces its whole assignment, and forgets every position as it does. So an application that
        # changes a part of it notes the others' positions and pauses first. Nothing may be read until all is set again.
        self._reader.cancel()
        try:
            starts = {each: await self.kafka.position(each) for each in kept}
            paused = kept & self.kafka.paused()
            if command["change"] != "remove":
                for partition, place in zip(named, command["partitions"], strict=True):
                    starts[partition] = await self._offset_of(partition, place["start"])
            self.kafka.assign(list(starts))
            for partition, offset in starts.items():
                self.kafka.seek(partition, offset)
            self.kafka.pause(*paused)
        finally:
            self._reader = asyncio.create_task(self._read())

    async def seek(self, command: p.ConsumerSeek) -> None:
        for partition, offset in by_partition(command["offsets"]).items():
            self.kafka.seek(partition, offset)

    async def pause(self, command: p.ConsumerPause) -> None:
        self.kafka.pause(*topic_partitions(command["partitions"]))

    async def resume(self, command: p.ConsumerResume) -> None:
        self.kafka.resume(*topic_partitions(command["partitions"]))

    async def subscribe(self, command: p.ConsumerSubscribe) -> None:
        if command["topics"]:
            self.kafka.subscribe(command["topics"], listener=self._listener)
        else:
            self.kafka.unsubscribe()

    async def commit(self, command: p.ConsumerCommit) -> None:
        if command["offsets"] is None:
            await self.kafka.commit()
            return
        offsets = by_partition(command["offsets"]).items()
        await self.kafka.commit(
            {each: OffsetAndMetadata(offset, command["metadata"] or "") for each, offset in offsets}
        )

    async def position(self, command: p.ConsumerPosition) -> p.FoundOffsets:
        return _found({each: await self.kafka.position(each) for each in topic_partitions(command["partitions"])})

    async def committed(self, command: p.ConsumerCommitted) -> p.ConsumerCommittedResult:
        found = _found({each: await self.kafka.committed(each) for each in topic_partitions(command["partitions"])})
        return {"offsets": [{**each, "metadata": None} for each in found["offsets"]]}

    async def list_offsets(self, command: p.ConsumerListOffsets) -> p.FoundOffsets:
        partitions = topic_partitions(command["partitions"])
        if command["at"] in ("earliest", "latest"):
            return _found(await self._ends(partitions, command["at"]))
        found = await self.kafka.offsets_for_times(dict.fromkeys(partitions, int(command["at"])))
        return _found({partition: record and record.offset for partition, record in found.items()})

    async def positions(self) -> list[p.Position]:
        return [{**kit.place(each), "offset": str(await self.kafka.position(each))} for each in self.kafka.assignment()]

    async def _offset_of(self, partition: TopicPartition, start: str) -> int:
        return int((await self._ends([partition], start))[partition] if start in ("earliest", "latest") else start)

    async def _ends(self, partitions: list[TopicPartition], end: str) -> Any:
        return await (self.kafka.beginning_offsets if end == "earliest" else self.kafka.end_offsets)(partitions)

    async def _read(self) -> None:
        while True:
            while self.is_held:
                self._released.clear()
                await self._released.wait()
            try:
                polled = (
                    [[await self.kafka.getone()]]
                    if self._reads_one
                    else (await self.kafka.getmany(timeout_ms=WAIT)).values()
                )
            except ConsumerStoppedError:
                self.stopped()
                return
            except Exception as error:
                self.report(error)
                await asyncio.sleep(PAUSE_AFTER_ERROR)
            else:
                self.deliver([_delivered(each) for records in polled for each in records])


class Listener(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, consumer: Consumer, commits_on_revoke: bool) -> None:
        self._consumer = consumer
        self._commits_on_revoke = commits_on_revoke

    async def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        self._consumer.assigned(assigned, whole=True)

    async def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        try:
            if self._commits_on_revoke and revoked:
                await self._consumer.kafka.commit()
        except Exception as error:
            self._consumer.report(error)
        self._consumer.revoked(revoked)


def _settings_of(command: p.ConsumerOpen) -> Settings:
    return {
        "group_id": command["group"],
        "group_instance_id": command["instance_id"],
        "auto_offset_reset": command["reset"],
        "isolation_level": command["isolation"],
        "enable_auto_commit": command["auto_commit"] is not None,
        "auto_commit_interval_ms": command["auto_commit"],
        "partition_assignment_strategy": command["assignor"] and [ASSIGNORS[command["assignor"]]],
        "session_timeout_ms": command["session_timeout"],
        "heartbeat_interval_ms": command["heartbeat_interval"],
        "max_poll_interval_ms": command["max_poll_interval"],
        "max_poll_records": command["max_records"],
        "client_rack": command["rack"],
        "fetch_max_wait_ms": command["fetch_max_wait"],
        "fetch_max_bytes": command["fetch_max_bytes"],
        "max_partition_fetch_bytes": command["partition_max_bytes"],
    }


def _delivered(record: Any) -> p.DeliveredRecord:
    return kit.delivered(
        record.topic, record.partition, record.offset, record.key, record.value, record.headers, record.timestamp
    )


def _found(offsets: dict[TopicPartition, int | None]) -> p.FoundOffsets:
    return {"offsets": [{**kit.place(each), "offset": kit.offset_or_none(offset)} for each, offset in offsets.items()]}
