"""Writes events. Importing this module takes stdout for the protocol, and sends all other output to stderr."""

import json
import os
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

from .protocol import Failure

_stream = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
_lock = threading.Lock()


class Errors:
    """Holds the adapter's function that translates its client's errors."""

    describe: Callable[[Any], Failure]


errors = Errors()


def is_adapters_mistake(error: Exception) -> bool:
    """Whether the adapter's own code asked for a missing name, as happens with a version that it can't serve."""
    if not isinstance(error, AttributeError | ImportError | KeyError | NameError):
        return False
    place = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    return place.parent == Path(sys.argv[0]).absolute().parent


def emit(event: str, fields: Mapping[str, object]) -> None:
    line = json.dumps({"event": event, **fields}).encode() + b"\n"
    with _lock:
        _stream.write(line)
        _stream.flush()


def leave(status: int = 0) -> NoReturn:
    """Exits between two lines, without waiting for threads that are still inside the client."""
    with _lock:
        os._exit(status)
