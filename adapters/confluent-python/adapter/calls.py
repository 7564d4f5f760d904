"""What an admin handle's calls share. Nearly every one gives a future for each resource, so they can overlap."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, TypeVar

import testlab_adapter as kit
from confluent_kafka.admin import AdminClient

from . import values

K = TypeVar("K")
V = TypeVar("V")
Fields = Mapping[str, object]
# Waits for a call that has begun. Its result has the form that the protocol gives for that call.
Later = Callable[[], Any]


class Calls(kit.Admin):
    _kafka: AdminClient | None

    @property
    def kafka(self) -> AdminClient:
        if self._kafka is None:
            raise ReferenceError("the admin no longer exists")
        return self._kafka


def seconds(command: Mapping[str, Any]) -> float:
    return float(command["timeout"]) / 1000


def outcomes(
    futures: Mapping[K, Future[V]], name: Callable[[K], Fields], show: Callable[[V], list[Fields]] = lambda _: [{}]
) -> Later:
    """Gives each future's error, or the outcomes in its value, under its resource's name."""

    def wait() -> Fields:
        all_found = []
        for resource, future in futures.items():
            error = future.exception()
            found = show(future.result()) if error is None else [{"error": values.failure(error)}]
            all_found += [{**name(resource), **each} for each in found]
        return {"outcomes": all_found}

    return wait
