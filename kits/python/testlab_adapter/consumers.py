"""Consumers and share members: what they report, and the thread that polls them."""

import queue
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

from .handles import Handle
from .leaks import background
from .output import emit, errors, is_adapters_mistake, leave
from .protocol import (
    Answer,
    Close,
    ConsumerCalls,
    ConsumerHold,
    ConsumerOpen,
    ConsumerRelease,
    DeliveredRecord,
    ShareCalls,
    ShareOpen,
)
from .values import HasPlace, place

T = TypeVar("T")

# The longest that a command waits for its turn, in seconds.
POLL = 0.025
# Some errors come from every poll at once, which would otherwise spin.
PAUSE_AFTER_ERROR = 0.1


class Reader(Handle):
    """Reports what a consumer or a share member says as it runs."""

    def __init__(self, command: ConsumerOpen | ShareOpen) -> None:
        self._name = command["handle"]
        self.has_stopped = False
        # While this is set, the application's handler is at work, and nothing is to be polled.
        self.is_held = False
        self.error_count = 0

    def deliver(self, records: list[DeliveredRecord]) -> None:
        if records:
            self._emit("records", records=records)

    def assigned(self, partitions: Iterable[HasPlace], *, whole: bool = False, member_id: str | None = None) -> None:
        """Set `whole` if these are all of the member's partitions, and not those that were added."""
        self._emit("assigned", partitions=[place(each) for each in partitions], whole=whole, member_id=member_id)

    def revoked(self, partitions: Iterable[HasPlace]) -> None:
        self._emit("revoked", partitions=[place(each) for each in partitions])

    def lost(self, partitions: Iterable[HasPlace]) -> None:
        self._emit("lost", partitions=[place(each) for each in partitions])

    def report(self, error: object) -> None:
        self.error_count += 1
        self._emit("error", error=errors.describe(error))

    def stopped(self) -> None:
        """Says that the stream of records has ended. A later call says nothing more."""
        if not self.has_stopped:
            self.has_stopped = True
            self._emit("stopped")

    def _emit(self, event: str, **fields: object) -> None:
        emit(event, {"handle": self._name, **fields})


class Poller(Reader, ABC):
    """One thread polls the client and runs its commands, so all that the handle says has one order."""

    def __init__(self, command: ConsumerOpen | ShareOpen) -> None:
        super().__init__(command)
        self._work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._is_running = False

    @abstractmethod
    def poll(self, timeout: float) -> None:
        """Waits up to this many seconds for records, and gives them to `deliver`. What it raises is reported."""

    @abstractmethod
    def close_client(self) -> None: ...

    def close(self, _command: Close, /) -> Answer[None]:
        try:
            self.close_client()
        finally:
            self.stopped()
        return None

    def start(self) -> None:
        with self._lock:
            if not self._is_running:
                self._is_running = True
                background(self._run)

    def execute(self, work: Callable[[], None]) -> None:
        self._work.put(work)
        # The thread of a closed handle has ended, and a late call needs another.
        self.start()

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

    def _run(self) -> None:
        pause = 0.0
        while self._goes_on():
            try:
                work = self._work.get(timeout=None if self.is_held else pause)
            except queue.Empty:
                pause = self._poll_once()
            else:
                work()

    def _goes_on(self) -> bool:
        with self._lock:
            self._is_running = not (self.has_stopped and self._work.empty())
            return self._is_running

    def _poll_once(self) -> float:
        """Returns how long to pause before the next poll."""
        before = self.error_count
        try:
            self.poll(POLL)
        except Exception as error:
            if is_adapters_mistake(error):
                traceback.print_exc()
                leave(status=1)
            self.report(error)
        return 0 if self.error_count == before else PAUSE_AFTER_ERROR


class Consumer(Reader, ConsumerCalls):
    """A consumer whose adapter has its own way to keep it running."""

    _hold_at: tuple[str, int, str] | None = None

    def deliver(self, records: list[DeliveredRecord]) -> None:
        super().deliver(records)
        if self._hold_at in [(each["topic"], each["partition"], each["offset"]) for each in records]:
            self.is_held = True

    def hold(self, command: ConsumerHold) -> Answer[None]:
        self._hold_at = (command["topic"], command["partition"], command["offset"])
        return None

    def release(self, _command: ConsumerRelease) -> Answer[None]:
        self._hold_at, self.is_held = None, False
        return None


class PollingConsumer(Poller, Consumer):
    pass


class ShareMember(Poller, ShareCalls):
    pass
