"""Gives each command its thread and its answer. The thread that reads stdin never waits for the client."""

import faulthandler
import json
import platform
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from typing import Any, NoReturn, TypeVar

from .clients import Client
from .consumers import Consumer, ShareMember
from .handles import Admin, Handle, Producer, find, handles, style
from .lanes import submit
from .leaks import await_client, background
from .output import emit, errors, is_adapters_mistake, leave
from .protocol import AdminOpen, ClientOpen, ConsumerOpen, Failure, ProducerOpen, RefusalError, ShareOpen

C = TypeVar("C", bound=Client)
Command = dict[str, Any]

NEWEST_PROTOCOL = 2
KINDS = ("client", "producer", "consumer", "share", "admin")


def describe_as_other(error: object) -> Failure:
    return {"kind": "other", "message": repr(error)}


def serve(
    client: Callable[[ClientOpen], C],
    *,
    producer: Callable[[ProducerOpen, C], Producer | Awaitable[Producer]] | None = None,
    consumer: Callable[[ConsumerOpen, C], Consumer | Awaitable[Consumer]] | None = None,
    share: Callable[[ShareOpen, C], ShareMember | Awaitable[ShareMember]] | None = None,
    admin: Callable[[AdminOpen, C], Admin | Awaitable[Admin]] | None = None,
    describe: Callable[[Any], Failure] = describe_as_other,
    package: str | None = None,
    native_threads: str | None = None,
    capabilities: list[str] | None = None,
) -> NoReturn:
    """Speaks the protocol on stdin and stdout until `finish`.

    The first five make a handle of their kind, and may be coroutines. `describe` translates the client's errors.
    `package` is the client's name on PyPI, by which its version is checked. `native_threads` is the prefix of the names
    of threads that it starts outside Python. Only protocol 1 needs the `capabilities` here as well as in the manifest.
    """
    faulthandler.enable()
    threading.excepthook = _report_crash
    errors.describe = describe
    dispatcher = _Dispatcher(dict(zip(KINDS, (client, producer, consumer, share, admin), strict=True)))
    protocol = NEWEST_PROTOCOL
    for line in sys.stdin.buffer:
        command = json.loads(line)
        match command["command"]:
            case "hello":
                protocol = min(protocol, command["protocol"])
                style.update(command.get("style", {}))
                loaded = package and {"name": package, "version": metadata.version(package)}
                runtime = {"name": platform.python_implementation(), "version": platform.python_version()}
                own = {"capabilities": capabilities} if protocol == 1 else {"runtime": runtime}
                _complete(command, {"protocol": protocol, "client": loaded, **own})
            case "ping":
                _complete(command, None)
            case "finish":
                _complete(command, None if protocol == 1 else {"active": await_client(native_threads)})
                break
            case _:
                dispatcher.accept(command)
    leave()


class _Dispatcher:
    def __init__(self, openers: dict[str, Callable[..., object] | None]) -> None:
        self._openers = openers
        self._held: dict[str, list[Command]] = defaultdict(list)

    def accept(self, command: Command) -> None:
        if not (barrier := command.get("barrier")):
            submit(_lane_of(command), partial(self._start, command))
            return
        name = barrier["name"]
        self._held[name].append(command)
        if len(self._held[name]) < barrier["parties"]:
            return
        # The gate keeps the first party from finishing while the last one's thread is still being made.
        gate = threading.Event()
        for party in self._held.pop(name):
            submit(_lane_of(party), gate.wait)
            submit(_lane_of(party), partial(self._start, party))
        emit("released", {"barrier": name})
        gate.set()

    def _start(self, command: Command) -> None:
        kind, _, verb = command["command"].partition(".")
        handle = handles.get(command.get("handle", ""))
        if verb == "open":
            _answer(command, lambda: self._open(kind, command), partial(_keep, command))
        elif handle is None:
            emit("refused", {"id": command["id"], "reason": f"no handle is called {command.get('handle')}"})
        else:
            method = getattr(handle, verb if kind in KINDS else command["command"].replace(".", "_"), _refuse)
            handle.execute(lambda: _answer(command, lambda: method(command), partial(_complete, command)))

    def _open(self, kind: str, command: Command) -> object:
        opener = self._openers.get(kind) or _refuse
        return opener(command) if kind == "client" else opener(command, find(Client, command["client"]))


def _lane_of(command: Command) -> tuple[object, object]:
    return command.get("handle"), command.get("actor")


def _answer(command: Command, call: Callable[[], object], complete: Callable[[Any], None]) -> None:
    async def await_result(result: Awaitable[object]) -> None:
        # The answer comes from the loop, so that it keeps its order with the events of other tasks.
        with _failures(command):
            complete(await result)

    with _failures(command):
        result = call()
        if isinstance(result, Awaitable):
            # asyncio takes a while to load, and most adapters have no use for it.
            from .loop import begin

            begin(await_result(result))()
        elif callable(result):
            background(partial(_answer, command, result, complete))
        else:
            complete(result)


@contextmanager
def _failures(command: Command) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        emit("refused", {"id": command["id"], "reason": str(refusal)})
    except Exception as error:
        traceback.print_exc()
        if is_adapters_mistake(error):
            emit("refused", {"id": command["id"], "reason": f"the adapter does not fit this client: {error!r}"})
        else:
            emit("failed", {"id": command["id"], "error": errors.describe(error)})


def _keep(command: Command, handle: Handle) -> None:
    handles[command["handle"]] = handle
    _complete(command, None if handle.configuration is None else {"configuration": handle.configuration})
    handle.start()


def _complete(command: Command, result: object) -> None:
    emit("completed", {"id": command["id"], "result": result})


def _refuse(*_arguments: object) -> NoReturn:
    raise RefusalError("the adapter has no handler for it")


def _report_crash(crash: threading.ExceptHookArgs) -> None:
    emit("crashed", {"message": "".join(traceback.format_exception(crash.exc_value))})
