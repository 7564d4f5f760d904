"""Gives each command its thread and its answer. The thread that reads stdin never waits for the client."""

import faulthandler
import json
import platform
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .output import emit, leave
from .registry import CLIENT, Json, Later, RefusalError, capabilities, handlers, handles, style
from .threads import await_client
from .values import failure

PROTOCOL = 2
RUNTIME = {"name": platform.python_implementation(), "version": platform.python_version()}

_lanes: dict[object, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(max_workers=1))
_held: dict[str, list[Json]] = defaultdict(list)


def serve() -> None:
    faulthandler.enable()
    threading.excepthook = _report_crash
    for line in sys.stdin.buffer:
        command = json.loads(line)
        match command["command"]:
            case "hello":
                style.update(command.get("style", {}))
                result = {
                    "protocol": PROTOCOL,
                    "capabilities": sorted(capabilities),
                    "client": CLIENT,
                    "runtime": RUNTIME,
                }
                emit("completed", id=command["id"], result=result)
            case "ping":
                emit("completed", id=command["id"])
            case "finish":
                emit("completed", id=command["id"], result=await_client())
                break
            case _ if command.get("barrier"):
                _hold(command)
            case _:
                _lane_of(command).submit(_start, command)
    leave()


def _hold(command: Json) -> None:
    name = command["barrier"]["name"]
    _held[name].append(command)
    if len(_held[name]) < command["barrier"]["parties"]:
        return
    # The gate keeps the first party from finishing while the last one's thread is still being made.
    gate = threading.Event()
    for party in _held.pop(name):
        _lane_of(party).submit(gate.wait)
        _lane_of(party).submit(_start, party)
    emit("released", barrier=name)
    gate.set()


def _lane_of(command: Json) -> ThreadPoolExecutor:
    return _lanes[command.get("handle"), command.get("actor")]


def _start(command: Json) -> None:
    def work() -> None:
        _answer(command, lambda: handlers.get(command["command"], _refuse)(command))

    name = command.get("handle")
    if name in handles:
        handles[name].execute(work)
        return
    work()
    if name in handles:
        handles[name].start()


def _answer(command: Json, call: Callable[[], Json | Later | None]) -> None:
    try:
        result = call()
    except RefusalError as refusal:
        emit("refused", id=command["id"], reason=str(refusal))
    except Exception as error:
        traceback.print_exc()
        emit("failed", id=command["id"], error=failure(error))
    else:
        if callable(result):
            threading.Thread(target=_answer, args=(command, result)).start()
        else:
            emit("completed", id=command["id"], result=result)


def _refuse(_command: Json) -> None:
    raise RefusalError("the adapter has no handler for it")


def _report_crash(crash: threading.ExceptHookArgs) -> None:
    emit("crashed", message="".join(traceback.format_exception(crash.exc_value)))
