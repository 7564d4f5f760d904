"""Translates between the protocol's values and the client's."""

import base64
from collections.abc import Iterable

from confluent_kafka import OFFSET_INVALID, TIMESTAMP_NOT_AVAILABLE, KafkaError, KafkaException, Message, TopicPartition

from .registry import Json

# librdkafka's own errors have negative codes, which mean nothing to Kafka.
_KINDS = {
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


def failure(error: BaseException | KafkaError) -> Json:
    match error:
        case KafkaException(args=(KafkaError() as cause, *_)):
            return failure(cause)
        case KafkaError():
            code = error.code()
            kind = _KINDS.get(code, "other")
            return {"kind": kind, "code": code if code > 0 else None, "fatal": error.fatal(), "message": str(error)}
        case ValueError() | TypeError():
            return {"kind": "invalid_argument", "message": repr(error)}
        case RuntimeError() | ReferenceError():
            return {"kind": "invalid_state", "message": repr(error)}
        case _:
            return {"kind": "other", "message": repr(error)}


def decode(value: str | Json | None) -> bytes | None:
    if value is None:
        return None
    return value.encode() if isinstance(value, str) else base64.b64decode(value["base64"])


def encode(value: bytes | str | None) -> str | Json | None:
    if not isinstance(value, bytes):
        return value
    try:
        return value.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(value).decode()}


def topic_partitions(places: Iterable[Json]) -> list[TopicPartition]:
    return [
        TopicPartition(each["topic"], each["partition"], int(each.get("offset", OFFSET_INVALID))) for each in places
    ]


def place(partition: TopicPartition) -> Json:
    return {"topic": partition.topic, "partition": partition.partition}


def offset(value: int | None) -> str | None:
    """The client has negative numbers for an offset that it doesn't know."""
    return None if value is None or value < 0 else str(value)


def record(message: Message) -> Json:
    kind, timestamp = message.timestamp()
    headers = message.headers() or []
    pairs = headers.items() if isinstance(headers, dict) else headers
    return {
        "topic": message.topic(),
        "partition": message.partition(),
        "offset": str(message.offset()),
        "key": encode(message.key()),
        "value": encode(message.value()),
        "headers": [{"key": key, "value": encode(value)} for key, value in pairs],
        "timestamp": None if kind == TIMESTAMP_NOT_AVAILABLE else str(timestamp),
    }
