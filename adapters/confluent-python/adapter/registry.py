"""The commands that the adapter knows, the capabilities that they give, and the handles that they open."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import metadata
from typing import Any, TypeVar

Json = dict[str, Any]
# Waits for a call that has been started. The handle's next command need not wait with it.
Later = Callable[[], Json]
# Returning completes the command, and raising fails it.
Handler = Callable[[Json], Json | Later | None]

CLIENT = {"name": "confluent-kafka", "version": metadata.version("confluent-kafka")}
VERSION = tuple(int(number) for number in re.findall(r"\d+", CLIENT["version"])[:2])


class RefusalError(Exception):
    """The adapter cannot honour a command. Any other exception is the client's."""


class Handle(ABC):
    def start(self) -> None:  # noqa: B027
        """Called once the command that opened the handle has its answer."""

    def execute(self, work: Callable[[], None]) -> None:
        """Runs one of the handle's commands, on the thread that the client needs."""
        work()

    def change_login(self, _user: str, _password: str) -> None:
        raise RefusalError(f"the credentials of a {type(self).__name__} can't be changed")

    @abstractmethod
    def close(self) -> None: ...


capabilities: set[str] = set()
handlers: dict[str, Handler] = {}
handles: dict[str, Handle] = {}
# The run's choice among the manifest's styles, by job.
style: dict[str, str] = {}

H = TypeVar("H", bound=Handle)


def offer(*names: str, since: tuple[int, int] = (0, 0)) -> None:
    """The manifest must declare the same capabilities, for the same versions."""
    if since <= VERSION:
        capabilities.update(names)


def answers(name: str) -> Callable[[Handler], Handler]:
    return lambda handler: handlers.setdefault(name, handler)


def find(kind: type[H], name: str) -> H:
    handle = handles.get(name)
    if not isinstance(handle, kind):
        raise RefusalError(f"no {kind.__name__} is called {name}")
    return handle


@answers("close")
def close(command: Json) -> None:
    if command["handle"] not in handles:
        raise RefusalError(f"no handle is called {command['handle']}")
    handles[command["handle"]].close()
