"""Direct consumers, and members of classic and KIP-848 groups."""

import confluent_kafka
from confluent_kafka import OFFSET_BEGINNING, KafkaError, KafkaException, Message, TopicPartition

from . import values
from .client import opened, settings_for
from .poller import Poller
from .registry import Json, answers, find, offer, style

offer("consumer.direct", "consumer.reset_none", "consumer.seek", "consumer.pause", "consumer.commit_position")
offer("consumer.direct_latest", "consumer.direct_reset", "consumer.commit_offsets", "consumer.read_committed")
offer("option.rack")
offer("consumer.detects_truncation", since=(2, 1))
offer("group.classic", "group.cooperative", "group.static", "group.pattern", "group.auto_commit")
offer("consumer.hold", "option.max_poll_interval", "group.background_heartbeats", "group.follows_new_topics")
offer("group.resubscribe", "group.unsubscribe", "group.commit_on_revoke", "assignor.range", "assignor.roundrobin")
offer("consumer.commit_metadata", since=(2, 1))
offer("group.kip848", since=(2, 12))
offer("option.fetch_max_bytes", "option.partition_max_bytes", "option.max_records")

# The least and the default `message.max.bytes`. The client refuses a `fetch.max.bytes` below that setting.
MESSAGE_MAX_BYTES = (1_000, 1_000_000)
# How many records a poll asks for, in the style `batch`.
BATCH = 100


class Consumer(Poller):
    def __init__(self, command: Json, settings: Json) -> None:
        super().__init__(command["handle"])
        is_member = command["protocol"] != "direct"
        # A poll for several records holds the first ones back while rebalances are reported, so a member polls for one.
        batch = BATCH if style.get("poll") == "batch" and not is_member else None
        self._max_records: int | None = command["max_records"] or batch
        self._commits_on_revoke: bool = command["commit_on_revoke"]
        # To unsubscribe is to leave the group, which a static member must not do as it closes.
        self._unsubscribes_first = style.get("close") == "unsubscribe_first" and command["instance_id"] is None
        self._is_subscribed = False
        # The record at which the handler is to stop, and whether it has.
        self.hold_at: tuple[str, int, int] | None = None
        self.is_held = False
        self.kafka = confluent_kafka.Consumer(settings)
        topics = command["topics"] + ([] if command["pattern"] is None else [f"^({command['pattern']})$"])
        if topics and is_member:
            self.subscribe(topics)

    def subscribe(self, topics: list[str]) -> None:
        self._is_subscribed = bool(topics)
        if topics:
            self.kafka.subscribe(topics, on_assign=self._assigned, on_revoke=self._revoked, on_lost=self._lost)
        else:
            self.kafka.unsubscribe()

    def can_poll(self) -> bool:
        return not self.is_held

    def poll(self, timeout: float) -> list[Message]:
        if self._max_records is not None:
            return self.kafka.consume(self._max_records, timeout)
        message = self.kafka.poll(timeout)
        return [] if message is None else [message]

    def receive(self, message: Message) -> Json:
        self.is_held |= self.hold_at == (message.topic(), message.partition(), message.offset())
        return super().receive(message)

    def close_client(self) -> None:
        if self._unsubscribes_first and self._is_subscribed:
            self.subscribe([])
        self.kafka.close()

    def change_login(self, user: str, password: str) -> None:
        self.call(lambda: self.kafka.set_sasl_credentials(user, password))

    def _assigned(self, kafka: confluent_kafka.Consumer, partitions: list[TopicPartition]) -> None:
        self.emit("assigned", partitions=[values.place(each) for each in partitions], member_id=kafka.memberid())

    def _revoked(self, kafka: confluent_kafka.Consumer, partitions: list[TopicPartition]) -> None:
        try:
            if self._commits_on_revoke:
                kafka.commit(asynchronous=False)
        except KafkaException as error:
            # librdkafka documents this code, for a position that has not moved, as no error.
            if error.args[0].code() != KafkaError._NO_OFFSET:
                self.emit("error", error=values.failure(error))
        self.emit("revoked", partitions=[values.place(each) for each in partitions])

    def _lost(self, _kafka: confluent_kafka.Consumer, partitions: list[TopicPartition]) -> None:
        self.emit("lost", partitions=[values.place(each) for each in partitions])


def kafka_of(command: Json) -> confluent_kafka.Consumer:
    return find(Consumer, command["handle"]).kafka


@answers("consumer.open")
def open_consumer(command: Json) -> Json:
    own = {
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
    settings = settings_for(command, own)
    return opened(command, Consumer(command, settings), settings)


@answers("consumer.assign")
def assign(command: Json) -> None:
    kafka = kafka_of(command)
    if command["change"] == "remove":
        kafka.incremental_unassign(values.topic_partitions(command["partitions"]))
        return
    partitions = values.topic_partitions({**each, "offset": _start(kafka, each)} for each in command["partitions"])
    if command["change"] == "add":
        kafka.incremental_assign(partitions)
    else:
        kafka.assign(partitions)


def _start(kafka: confluent_kafka.Consumer, place: Json) -> int:
    if place["start"] == "latest":
        # The client looks OFFSET_END up in the background, and no call says when it has.
        return kafka.get_watermark_offsets(TopicPartition(place["topic"], place["partition"]))[1]
    return OFFSET_BEGINNING if place["start"] == "earliest" else int(place["start"])


@answers("consumer.seek")
def seek(command: Json) -> None:
    for partition in values.topic_partitions(command["offsets"]):
        kafka_of(command).seek(partition)


@answers("consumer.pause")
def pause(command: Json) -> None:
    kafka_of(command).pause(values.topic_partitions(command["partitions"]))


@answers("consumer.resume")
def resume(command: Json) -> None:
    kafka_of(command).resume(values.topic_partitions(command["partitions"]))


@answers("consumer.subscribe")
def subscribe(command: Json) -> None:
    find(Consumer, command["handle"]).subscribe(command["topics"])


@answers("consumer.hold")
def hold(command: Json) -> None:
    find(Consumer, command["handle"]).hold_at = (command["topic"], command["partition"], int(command["offset"]))


@answers("consumer.release")
def release(command: Json) -> None:
    consumer = find(Consumer, command["handle"])
    consumer.hold_at, consumer.is_held = None, False


@answers("consumer.commit")
def commit(command: Json) -> None:
    if command["offsets"] is None:
        outcomes = kafka_of(command).commit(asynchronous=False)
    else:
        offsets = values.topic_partitions(command["offsets"])
        if command["metadata"] is not None:
            offsets = [TopicPartition(each.topic, each.partition, each.offset, command["metadata"]) for each in offsets]
        outcomes = kafka_of(command).commit(offsets=offsets, asynchronous=False)
    # It raises only if every partition failed.
    for outcome in outcomes:
        if outcome.error is not None:
            raise KafkaException(outcome.error)
