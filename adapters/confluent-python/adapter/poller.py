"""What consumers and share members have in common."""

import queue
import threading
from abc import abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

from confluent_kafka import KafkaError, Message

from . import values
from .output import emit
from .registry import Handle, Json, style

T = TypeVar("T")

# The longest that a command waits for its turn, in seconds.
POLL = 0.025
# Some errors come from every poll at once, which would otherwise spin.
PAUSE_AFTER_ERROR = 0.1


class Poller(Handle):
    """One thread polls the client and runs its commands, so all that the handle says has one order."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._is_closed = False

    @abstractmethod
    def poll(self, timeout: float) -> Iterable[Message]: ...

    @abstractmethod
    def close_client(self) -> None: ...

    def can_poll(self) -> bool:
        return True

    def receive(self, message: Message) -> Json:
        return values.record(message)

    def start(self) -> None:
        threading.Thread(target=self._run).start()

    def execute(self, work: Callable[[], None]) -> None:
        self._work.put(work)

    def call(self, question: Callable[[], T]) -> T:
        """Asks the client something from another handle's thread."""
        answer: Future[T] = Future()

        def ask() -> None:
            try:
                answer.set_result(question())
            except Exception as error:
                answer.set_exception(error)

        self.execute(ask)
        return answer.result()

    def close(self) -> None:
        try:
            self.close_client()
        finally:
            if not self._is_closed:
                self.emit("stopped")
            self._is_closed = True

    def emit(self, event: str, **fields: object) -> None:
        emit(event, handle=self._name, **fields)

    def _run(self) -> None:
        pause = 0.0
        while True:
            try:
                work = self._work.get(timeout=pause if self.can_poll() and not self._is_closed else None)
            except queue.Empty:
                pause = 0 if self._poll_and_report() else PAUSE_AFTER_ERROR
            else:
                work()

    def _poll_and_report(self) -> bool:
        """False if the client gave an error, which it may raise, or put among its records."""
        records = []
        errors: list[Exception | KafkaError] = []
        try:
            for message in self.poll(POLL):
                if (error := message.error()) is None:
                    records.append(self.receive(message))
                # The end of a partition is an event that the consumer has asked for, though it comes as an error.
                elif error.code() != KafkaError._PARTITION_EOF or style.get("end_of_partition") != "reported":
                    errors.append(error)
        except Exception as raised:
            errors.append(raised)
        if records:
            self.emit("records", records=records)
        for each in errors:
            self.emit("error", error=values.failure(each))
        return not errors
