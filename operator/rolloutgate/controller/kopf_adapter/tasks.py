"""Ends all of kopf's tasks, and no others.

When one of kopf's watchers fails, the rest outlive its root tasks. `kopf.run_tasks` deals with that by cancelling every
task of the process, ours too.
"""

import asyncio
import inspect
from collections.abc import Collection
from contextlib import suppress
from typing import Any

_ROUND_SECONDS = 0.25
_ORDERLY_ROUNDS = 4


async def end_kopf(roots: Collection[asyncio.Task[Any]]) -> None:
    """Runs to its end even if the caller is cancelled meanwhile."""
    ending = asyncio.create_task(_end(roots))
    try:
        await asyncio.shield(ending)
    finally:
        while not ending.done():
            with suppress(asyncio.CancelledError):
                await asyncio.shield(ending)


async def _end(roots: Collection[asyncio.Task[Any]]) -> None:
    # A watcher ends its own helpers, and fails an assertion if they go first. kopf can swallow a cancellation.
    for _ in range(_ORDERLY_ROUNDS):
        await _cancel({*roots, *(task for task in _kopf_tasks() if task.get_name().startswith("watcher for"))})
    while rest := _kopf_tasks():
        await _cancel(rest)


async def _cancel(tasks: Collection[asyncio.Task[Any]]) -> None:
    running = [task for task in tasks if task.cancel()]
    if running:
        await asyncio.wait(running, timeout=_ROUND_SECONDS)
    for task in tasks:
        if task.done() and not task.cancelled():
            task.exception()  # Or asyncio would log it.


def _kopf_tasks() -> list[asyncio.Task[Any]]:
    return [task for task in asyncio.all_tasks() if _module_of(task).startswith("kopf.")]


def _module_of(task: asyncio.Task[Any]) -> str:
    coroutine = task.get_coro()
    frame = coroutine.cr_frame if inspect.iscoroutine(coroutine) else None
    return str(frame.f_globals.get("__name__")) if frame else ""
