"""Runs the commands of each handle and actor in order, and those of different ones side by side."""

import threading
from collections import deque
from collections.abc import Callable, Hashable

from .leaks import background

_lock = threading.Lock()
# A lane has a thread only while it has work. Otherwise a soak would count closed handles' threads as the client's leak.
_waiting: dict[Hashable, deque[Callable[[], object]]] = {}


def submit(lane: Hashable, work: Callable[[], object]) -> None:
    with _lock:
        is_running = lane in _waiting
        _waiting.setdefault(lane, deque()).append(work)
    if not is_running:
        background(lambda: _drain(lane))


def _drain(lane: Hashable) -> None:
    while True:
        with _lock:
            if not _waiting[lane]:
                del _waiting[lane]
                return
            work = _waiting[lane].popleft()
        work()
