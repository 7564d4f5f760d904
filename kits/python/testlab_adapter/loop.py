"""The event loop on which the coroutines of an adapter run. It starts when this module is first imported."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from .leaks import background

T = TypeVar("T")

_loop = asyncio.new_event_loop()
background(_loop.run_forever)


def begin(coroutine: Coroutine[Any, Any, T]) -> Callable[[], T]:
    """Starts a coroutine from any thread, and gives a function that waits for its result."""
    return asyncio.run_coroutine_threadsafe(coroutine, _loop).result


def client_tasks() -> list[str]:
    """The tasks that are still running, by the names of their coroutines."""

    async def list_others() -> list[str]:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        return [f"the task {getattr(task.get_coro(), '__qualname__', task.get_name())}" for task in others]

    return begin(list_others())()
