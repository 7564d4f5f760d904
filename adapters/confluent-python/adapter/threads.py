"""Finds the threads that librdkafka has left running. Python doesn't know of them, so the kernel is asked."""

import time
from contextlib import suppress
from pathlib import Path

from .registry import Json

# How long the protocol gives a client to wind down, and how often to look meanwhile, in seconds.
CLOSING_TIME = 3
INTERVAL = 0.02
TASKS = Path("/proc/self/task")


def await_client() -> Json:
    """Waits for the client's threads to end, and gives the result of `finish`."""
    if not TASKS.exists():
        return {}
    deadline = time.monotonic() + CLOSING_TIME
    while (names := _client_threads()) and time.monotonic() < deadline:
        time.sleep(INTERVAL)
    return {"active": [{"kind": "thread", "name": name} for name in names]}


def _client_threads() -> list[str]:
    names = []
    for task in TASKS.iterdir():
        # A thread may end after it was listed.
        with suppress(OSError):
            names.append((task / "comm").read_text().strip())
    return [name for name in names if name.startswith("rdk:")]
