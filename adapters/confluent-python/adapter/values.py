"""Translates between the protocol's values and the client's."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from confluent_kafka import OFFSET_INVALID, TIMESTAMP_NOT_AVAILABLE, KafkaError, KafkaException, Message, TopicPartition
from testlab_adapter import delivered, version_of
from testlab_adapter.protocol import DeliveredRecord, ErrorKind, Failure

PACKAGE = "confluent-kafka"
VERSION = version_of(PACKAGE)

# librdkafka's own errors have negative codes, which mean nothing to Kafka.
_KINDS: dict[int, ErrorKind] = {
    KafkaError._ALL_BROKERS_DOWN: "network",
    KafkaError._ASSIGNMENT_LOST: "rebalance",
    KafkaError._AUTHENTICATION: "authentication",
    KafkaError._AUTO_OFFSET_RESET: "no_offset",
    KafkaError._FENCED: "fenced",
    KafkaError._INVALID_ARG: "invalid_argument",
    KafkaError._MSG_TIMED_OUT: "timeout",
    KafkaError._NO_OFFSET: "no_offset",
    KafkaError._PURGE_INFLIGHT: "cancelled",
    KafkaError._PURGE_QUEUE: "cancelled",
    KafkaError._RESOLVE: "network",
    KafkaError._SSL: "tls",
    KafkaError._STATE: "invalid_state",
    KafkaError._TIMED_OUT: "timeout",
    KafkaError._TIMED_OUT_QUEUE: "timeout",
    KafkaError._TRANSPORT: "network",
    KafkaError._UNKNOWN_GROUP: "unknown_group",
    KafkaError._UNKNOWN_PARTITION: "unknown_topic",
    KafkaError._UNKNOWN_TOPIC: "unknown_topic",
}


def failure(error: BaseException | KafkaError) -> Failure:
    match error:
        case KafkaException(args=(KafkaError() as cause, *_)):
            return failure(cause)
        case KafkaError():
            code = error.code()
            kind = _KINDS.get(code, "other")
            # A consumer's poll gives a fatal error as this code, and without its flag.
            is_fatal = error.fatal() or code == KafkaError._FATAL
            return {"kind": kind, "code": code if code > 0 else None, "fatal": is_fatal, "message": str(error)}
        case ValueError() | TypeError():
            return {"kind": "invalid_argument", "message": repr(error)}
        case RuntimeError() | ReferenceError():
            return {"kind": "invalid_state", "message": repr(error)}
        case _:
            return {"kind": "other", "message": repr(error)}


def topic_partitions(places: Iterable[Mapping[str, Any]]) -> list[TopicPartition]:
    return [
        TopicPartition(each["topic"], each["partition"], int(each.get("offset", OFFSET_INVALID))) for each in places
    ]


def record(message: Message) -> DeliveredRecord:
    kind, timestamp = message.timestamp()
    headers = message.headers() or []
    # Only a message that holds an error lacks these.
    topic, partition, offset = cast(tuple[str, int, int], (message.topic(), message.partition(), message.offset()))
    return delivered(
        topic,
        partition,
        offset,
        message.key(),
        message.value(),
        headers.items() if isinstance(headers, dict) else headers,
        None if kind == TIMESTAMP_NOT_AVAILABLE else timestamp,
    )


def sort_polled(messages: Iterable[Message]) -> tuple[list[Message], list[KafkaError]]:
    """The client puts errors among its records."""
    polled = [(message, message.error()) for message in messages]
    return [message for message, error in polled if error is None], [error for _, error in polled if error is not None]
