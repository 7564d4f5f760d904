"""Direct consumers, and members of classic and KIP-848 groups."""

import confluent_kafka
import testlab_adapter as kit
from confluent_kafka import OFFSET_BEGINNING, KafkaError, KafkaException, Message, TopicPartition
from testlab_adapter import protocol as p
from testlab_adapter import style

from . import values
from .client import Client, Settings
from .values import topic_partitions

# The least and the default `message.max.bytes`. The client refuses a `fetch.max.bytes` below that setting.
MESSAGE_MAX_BYTES = (1_000, 1_000_000)
# How many records a poll asks for, in the style `batch`.
BATCH = 100


class Consumer(kit.PollingConsumer):
    def __init__(self, command: p.ConsumerOpen, client: Client) -> None:
        super().__init__(command)
        is_member = command["protocol"] != "direct"
        # A poll for several records holds the first ones back while rebalances are reported, so a member polls for one.
        batch = BATCH if style.get("poll") == "batch" and not is_member else None
        self._max_records = command["max_records"] or batch
        self._commits_on_revoke = command["commit_on_revoke"]
        # To unsubscribe is to leave the group, which a static member must not do as it closes.
        self._unsubscribes_first = style.get("close") == "unsubscribe_first" and command["instance_id"] is None
        self._is_subscribed = False
        self.kafka = confluent_kafka.Consumer(client.settings_for(self, command, _settings_of(command)))
        client.login_listeners.append(lambda *login: self.call(lambda: self.kafka.set_sasl_credentials(*login)))
        topics = command["topics"] + ([] if command["pattern"] is None else [f"^({command['pattern']})$"])
        if topics and is_member:
            self._subscribe(topics)

    def poll(self, timeout: float) -> None:
        messages, errors = values.sort_polled(self._poll(timeout))
        self.deliver([values.record(message) for message in messages])
        for error in errors:
            # The end of a partition is an event that the consumer has asked for, though it comes as an error.
            if error.code() != KafkaError._PARTITION_EOF or style.get("end_of_partition") != "reported":
                self.report(error)

    def close_client(self) -> None:
        if self._unsubscribes_first and self._is_subscribed:
            self._subscribe([])
        self.kafka.close()

    def assign(self, command: p.ConsumerAssign) -> None:
        if command["change"] == "remove":
            self.kafka.incremental_unassign(topic_partitions(command["partitions"]))
            return
        partitions = topic_partitions({**each, "offset": self._start_of(each)} for each in command["partitions"])
        if command["change"] == "add":
            self.kafka.incremental_assign(partitions)
        else:
            self.kafka.assign(partitions)

    def seek(self, command: p.ConsumerSeek) -> None:
        for partition in topic_partitions(command["offsets"]):
            self.kafka.seek(partition)

    def pause(self, command: p.ConsumerPause) -> None:
        self.kafka.pause(topic_partitions(command["partitions"]))

    def resume(self, command: p.ConsumerResume) -> None:
        self.kafka.resume(topic_partitions(command["partitions"]))

    def subscribe(self, command: p.ConsumerSubscribe) -> None:
        self._subscribe(command["topics"])

    def commit(self, command: p.ConsumerCommit) -> None:
        if command["offsets"] is None:
            outcomes = _commit_position(self.kafka)
        else:
            offsets = topic_partitions(command["offsets"])
            if (metadata := command["metadata"]) is not None:
                offsets = [TopicPartition(each.topic, each.partition, each.offset, metadata) for each in offsets]
            outcomes = self.kafka.commit(offsets=offsets, asynchronous=False)
        # It raises only if every partition failed.
        for outcome in outcomes:
            if outcome.error is not None:
                raise KafkaException(outcome.error)

    def position(self, command: p.ConsumerPosition) -> p.FoundOffsets:
        return {"offsets": [_found(each) for each in self.kafka.position(topic_partitions(command["partitions"]))]}

    def committed(self, command: p.ConsumerCommitted) -> p.ConsumerCommittedResult:
        found = self.kafka.committed(topic_partitions(command["partitions"]))
        return {"offsets": [{**_found(each), "metadata": getattr(each, "metadata", None)} for each in found]}

    def list_offsets(self, command: p.ConsumerListOffsets) -> p.FoundOffsets:
        at = command["at"]
        if at not in ("earliest", "latest"):
            times = topic_partitions({**each, "offset": at} for each in command["partitions"])
            return {"offsets": [_found(each) for each in self.kafka.offsets_for_times(times)]}
        offsets: list[p.FoundOffset] = []
        for partition in topic_partitions(command["partitions"]):
            low, high = self.kafka.get_watermark_offsets(partition)
            offsets.append({**kit.place(partition), "offset": kit.offset_or_none(low if at == "earliest" else high)})
        return {"offsets": offsets}

    def _poll(self, timeout: float) -> list[Message]:
        if self._max_records is not None:
            return self.kafka.consume(self._max_records, timeout)
        message = self.kafka.poll(timeout)
        return [] if message is None else [message]

    def _subscribe(self, topics: list[str]) -> None:
        self._is_subscribed = bool(topics)
        if not topics:
            self.kafka.unsubscribe()
            return
        self.kafka.subscribe(
            topics,
            on_assign=lambda kafka, partitions: self.assigned(partitions, member_id=kafka.memberid()),
            on_revoke=self._on_revoke,
            on_lost=lambda _, partitions: self.lost(partitions),
        )

    def _on_revoke(self, kafka: confluent_kafka.Consumer, partitions: list[TopicPartition]) -> None:
        try:
            if self._commits_on_revoke:
                _commit_position(kafka)
        except KafkaException as error:
            self.report(error)
        self.revoked(partitions)

    def _start_of(self, place: p.Start) -> int:
        if place["start"] == "latest":
            # The client looks OFFSET_END up in the background, and no call says when it has.
            return self.kafka.get_watermark_offsets(TopicPartition(place["topic"], place["partition"]))[1]
        return OFFSET_BEGINNING if place["start"] == "earliest" else int(place["start"])


def _settings_of(command: p.ConsumerOpen) -> Settings:
    own: Settings = {
        "group.id": command["group"],
        "group.instance.id": command["instance_id"],
        "auto.offset.reset": "error" if command["reset"] == "none" else command["reset"],
        "isolation.level": command["isolation"],
        "enable.auto.commit": command["auto_commit"] is not None,
        "auto.commit.interval.ms": command["auto_commit"],
        "enable.partition.eof": style.get("end_of_partition") == "reported",
        "max.poll.interval.ms": command["max_poll_interval"],
        # librdkafka checks a batch's checksum only if it is told to.
        "check.crcs": True,
        "client.rack": command["rack"],
        "fetch.wait.max.ms": command["fetch_max_wait"],
        "fetch.max.bytes": command["fetch_max_bytes"],
        "max.partition.fetch.bytes": command["partition_max_bytes"],
    }
    if command["fetch_max_bytes"] is not None:
        least, default = MESSAGE_MAX_BYTES
        own["message.max.bytes"] = max(least, min(default, command["fetch_max_bytes"]))
    if command["protocol"] == "kip848":
        own["group.protocol"] = "consumer"
    else:
        eager = command["assignor"] or "range"
        own["partition.assignment.strategy"] = "cooperative-sticky" if command["cooperative"] else eager
        own["session.timeout.ms"] = command["session_timeout"]
        own["heartbeat.interval.ms"] = command["heartbeat_interval"]
    return own


def _found(partition: TopicPartition) -> p.FoundOffset:
    if partition.error is not None:
        raise KafkaException(partition.error)
    return {**kit.place(partition), "offset": kit.offset_or_none(partition.offset)}


def _commit_position(kafka: confluent_kafka.Consumer) -> list[TopicPartition]:
    try:
        return kafka.commit(asynchronous=False)
    except KafkaException as error:
        # librdkafka documents this code, for a position that has not moved since its last commit, as no error.
        if error.args[0].code() != KafkaError._NO_OFFSET:
            raise
        return []
