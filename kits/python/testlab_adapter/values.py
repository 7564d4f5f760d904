"""Translates between the protocol's values and Python's."""

import base64
import re
from collections.abc import Iterable
from importlib import metadata
from typing import Protocol

from .protocol import Bytes, DeliveredRecord, Place


class HasPlace(Protocol):
    @property
    def topic(self) -> str: ...

    @property
    def partition(self) -> int: ...


def decode(value: Bytes) -> bytes | None:
    if value is None:
        return None
    return value.encode() if isinstance(value, str) else base64.b64decode(value["base64"])


def encode(value: bytes | str | None) -> Bytes:
    if value is None or isinstance(value, str):
        return value
    try:
        return value.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(value).decode()}


def place(partition: HasPlace) -> Place:
    return {"topic": partition.topic, "partition": partition.partition}


def offset_or_none(value: int | None) -> str | None:
    """Clients have negative numbers for an offset or a timestamp that they don't know."""
    return None if value is None or value < 0 else str(value)


def delivered(
    topic: str,
    partition: int,
    offset: int,
    key: bytes | str | None,
    value: bytes | str | None,
    headers: Iterable[tuple[str, bytes | str | None]],
    timestamp: int | None,
) -> DeliveredRecord:
    return {
        "topic": topic,
        "partition": partition,
        "offset": str(offset),
        "key": encode(key),
        "value": encode(value),
        "headers": [{"key": name, "value": encode(content)} for name, content in headers],
        "timestamp": None if timestamp is None else str(timestamp),
    }


def version_of(package: str) -> tuple[int, ...]:
    """The first three numbers of an installed package's version, for an adapter whose calls differ between versions."""
    return tuple(int(number) for number in re.findall(r"\d+", metadata.version(package))[:3])
