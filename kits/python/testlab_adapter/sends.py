"""Reports what becomes of each record that a producer is given."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .output import emit, errors, is_adapters_mistake
from .protocol import OutgoingRecord, ProducerSend, RefusalError, Terminal
from .values import decode, offset_or_none


class Send:
    """One record. None is not empty, and a partition or a timestamp of None is the client's choice."""

    def __init__(self, record: OutgoingRecord) -> None:
        self.topic = record["topic"]
        self.partition = record["partition"]
        self.key = decode(record["key"])
        self.value = decode(record["value"])
        self.headers = [(header["key"], decode(header["value"])) for header in record["headers"]]
        self.timestamp = None if record["timestamp"] is None else int(record["timestamp"])
        self._operation = record["operation"]
        self._lock = threading.Lock()
        # The client may say how a send ended before its call has returned. That waits here. Afterwards this is None.
        self._early: list[Terminal] | None = []

    @contextmanager
    def admission(self) -> Iterator[None]:
        """Hand the record to the client inside this. An exception means that the client refused it at once."""
        try:
            yield
        except RefusalError:
            raise
        except Exception as error:
            if is_adapters_mistake(error):
                raise
            emit("rejected", {"operation": self._operation, "error": errors.describe(error)})
            return
        with self._lock:
            emit("accepted", {"operation": self._operation})
            for terminal in self._early or []:
                emit("terminal", terminal)
            self._early = None

    def acknowledge(self, partition: int | None = None, offset: int | None = None) -> None:
        """Leave out what the client doesn't say."""
        stored = offset_or_none(offset)
        self._end({"operation": self._operation, "terminal": "acknowledged", "partition": partition, "offset": stored})

    def fail(self, error: object, *, is_unsent: bool = False) -> None:
        """Set `is_unsent` only where the client promises that nothing was stored."""
        self._end(
            {
                "operation": self._operation,
                "terminal": "definitely_not_sent" if is_unsent else "possibly_sent",
                "error": errors.describe(error),
            }
        )

    def _end(self, terminal: Terminal) -> None:
        with self._lock:
            if self._early is None:
                emit("terminal", terminal)
            else:
                self._early.append(terminal)


def sends_of(command: ProducerSend) -> list[Send]:
    return [Send(record) for record in command["records"]]
