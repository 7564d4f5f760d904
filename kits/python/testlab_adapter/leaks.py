"""Finds what a client has left running once its last handle has closed."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .protocol import Leftover

# How long the protocol gives a client to wind down, and how often to look meanwhile, in seconds.
CLOSING_TIME = 3
INTERVAL = 0.02
# The second is the pool in which asyncio looks up host names.
OWN_THREADS = ("testlab", "asyncio_")


def background(work: Callable[[], object]) -> threading.Thread:
    """Starts a thread of the adapter's own. Any other thread is taken to be the client's."""
    thread = threading.Thread(target=work, name=OWN_THREADS[0])
    thread.start()
    return thread


def await_client(native_threads: str | None) -> list[Leftover]:
    deadline = time.monotonic() + CLOSING_TIME
    while (active := _find_active(native_threads)) and time.monotonic() < deadline:
        time.sleep(INTERVAL)
    return active


def _find_active(native_threads: str | None) -> list[Leftover]:
    # A dummy stands for a native thread that has called into Python, and may be listed long after that has ended.
    names = [
        thread.name
        for thread in threading.enumerate()
        if thread is not threading.main_thread() and not thread.name.startswith((*OWN_THREADS, "Dummy-"))
    ]
    if native_threads is not None:
        names += [name for name in _native_names() if name.startswith(native_threads)]
    loop = sys.modules.get(f"{__package__}.loop")
    tasks: list[str] = loop.client_tasks() if loop else []
    return [
        *(Leftover(kind="thread", name=name) for name in names),
        *(Leftover(kind="other", name=name) for name in tasks),
    ]


def _native_names() -> list[str]:
    """Only Linux lists the threads that Python doesn't know of."""
    names = []
    for name in Path("/proc/self/task").glob("*/comm"):
        # A thread may end after it was listed.
        with suppress(OSError):
            names.append(name.read_text().strip())
    return names
