"""The objects that commands open and then name."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .protocol import AdminCalls, ProducerCalls, RefusalError


class Handle:
    # The settings that were really used, less secrets. They are kept in the evidence.
    configuration: dict[str, Any] | None = None

    def start(self) -> None:
        """Called once the command that opened the handle has its answer."""

    def execute(self, work: Callable[[], None]) -> None:
        """Runs one of the handle's commands, on the thread that the client needs."""
        work()


class Producer(Handle, ProducerCalls):
    pass


class Admin(Handle, AdminCalls):
    pass


H = TypeVar("H", bound=Handle)

# A closed handle stays here, so that a late call reaches the client.
handles: dict[str, Handle] = {}
# The run's choice among the manifest's styles, by job.
style: dict[str, str] = {}


def find(kind: type[H], name: str) -> H:
    handle = handles.get(name)
    if not isinstance(handle, kind):
        raise RefusalError(f"no {kind.__name__} is called {name}")
    return handle


def given(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Drops the settings that are None, which means that the client's default applies."""
    return {name: value for name, value in settings.items() if value is not None}
