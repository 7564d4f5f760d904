"""Translates between the protocol's values and the client's."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from kafka.structs import OffsetAndMetadata
from testlab_adapter import version_of
from testlab_adapter.protocol import ErrorKind, Failure, Position

from kafka import TopicPartition, errors

PACKAGE = "kafka-python"
VERSION = version_of(PACKAGE)

# By the name of the error's class, or of one of its bases. Not every version has them all.
_KINDS: dict[str, ErrorKind] = {
    "AssertionError": "invalid_argument",
    "AuthenticationFailedError": "authentication",
    "Cancelled": "cancelled",
    "CommitFailedError": "rebalance",
    "IllegalArgumentError": "invalid_argument",
    "IllegalStateError": "invalid_state",
    "KafkaConnectionError": "network",
    "KafkaTimeoutError": "timeout",
    "LogTruncationError": "offset_out_of_range",
    "NoBrokersAvailable": "network",
    "NodeNotReadyError": "network",
    "NoOffsetForPartitionError": "no_offset",
    "SSLError": "tls",
    "TransactionAbortedError": "cancelled",
    "TypeError": "invalid_argument",
    "ValueError": "invalid_argument",
}


def failure(error: BaseException) -> Failure:
    causes = [error]
    while (cause := causes[-1].__cause__ or _first_error_in(causes[-1].args)) and cause not in causes:
        causes.append(cause)
    codes = [each.errno for each in causes if isinstance(each, errors.BrokerResponseError) and each.errno]
    kinds = [_KINDS[base.__name__] for each in causes for base in type(each).__mro__ if base.__name__ in _KINDS]
    return {"kind": kinds[0] if kinds else "other", "code": codes[0] if codes else None, "message": repr(error)}


def _first_error_in(arguments: Iterable[object]) -> BaseException | None:
    return next((each for each in arguments if isinstance(each, BaseException)), None)


def outcome_error(said: int | str | type[BaseException] | None) -> Failure | None:
    """An admin call gives a resource's error as a code, a class, a class's name, or a text that starts with a code."""
    if said in (None, 0, "OK", errors.NoError):
        return None
    if isinstance(said, str):
        numbered = re.match(r"\[Error (-?\d+)\]", said)
        kind = errors.for_code(int(numbered[1])) if numbered else getattr(errors, said, errors.KafkaError)
        return failure(kind(said))
    return failure(said() if callable(said) else errors.for_code(said)())


def topic_partitions(places: Iterable[Mapping[str, Any]]) -> list[TopicPartition]:
    return [TopicPartition(each["topic"], each["partition"]) for each in places]


def offsets_to_commit(offsets: list[Position], metadata: str = "") -> dict[TopicPartition, OffsetAndMetadata]:
    no_epoch = [-1] if VERSION >= (2, 1) else []
    commits = [OffsetAndMetadata(int(each["offset"]), metadata, *no_epoch) for each in offsets]
    return dict(zip(topic_partitions(offsets), commits, strict=True))
