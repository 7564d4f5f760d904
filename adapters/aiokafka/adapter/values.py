"""Translates between the protocol's values and the client's."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any

from aiokafka import TopicPartition, errors
from testlab_adapter.protocol import ErrorKind, Failure

# The first that fits counts.
_KINDS: list[tuple[tuple[type[BaseException], ...], ErrorKind]] = [
    ((errors.AuthenticationFailedError,), "authentication"),
    ((errors.CommitFailedError,), "rebalance"),
    ((errors.ProducerFenced,), "fenced"),
    ((errors.NoOffsetForPartitionError,), "no_offset"),
    ((errors.KafkaTimeoutError, asyncio.TimeoutError), "timeout"),
    ((errors.KafkaConnectionError, errors.NodeNotReadyError), "network"),
    (
        (errors.IllegalStateError, errors.IllegalOperation, errors.ProducerClosed, errors.ConsumerStoppedError),
        "invalid_state",
    ),
    ((errors.IllegalArgumentError, AssertionError, TypeError, ValueError), "invalid_argument"),
    ((asyncio.CancelledError,), "cancelled"),
]


def failure(error: BaseException) -> Failure:
    kind: ErrorKind = next((kind for classes, kind in _KINDS if isinstance(error, classes)), "other")
    code = error.errno if isinstance(error, errors.BrokerResponseError) else None
    return {"kind": kind, "code": code, "message": repr(error)}


def failure_of(code: int) -> Failure | None:
    """An admin call gives the broker's response as it is, with a code for each resource."""
    return failure(errors.for_code(code)()) if code else None


def topic_partitions(places: Iterable[Mapping[str, Any]]) -> list[TopicPartition]:
    return [TopicPartition(each["topic"], each["partition"]) for each in places]


def by_partition(places: Iterable[Mapping[str, Any]]) -> dict[TopicPartition, int]:
    return {TopicPartition(each["topic"], each["partition"]): int(each["offset"]) for each in places}
