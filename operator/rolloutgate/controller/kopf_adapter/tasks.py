"""Ends all of kopf's tasks, and no others, and takes the errors that they leave.

When one of kopf's watchers fails, the rest outlive its root tasks. `kopf.run_tasks` deals with that by cancelling every
task of the process, ours too.
"""

import asyncio
import inspect
import logging
import os
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import kopf

_KOPF_FOLDER = os.path.join(os.path.dirname(kopf.__file__), "")
_ROUND_SECONDS = 0.25
_ORDERLY_ROUNDS = 4

logger = logging.getLogger(__name__)


def handle_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The event loop's exception handler. It keeps the errors of kopf's tasks to the debug log.

    When several watchers fail at once, kopf raises the error of one, which the runner logs, and never reads the others.
    asyncio would log each with a traceback when its task is freed, which can be hours later.
    """
    task = context.get("future")
    if isinstance(task, asyncio.Task) and _is_kopf_task(task):
        logger.debug("kopf's task %r had failed: %s", task.get_name(), context.get("exception"))
    else:
        loop.default_exception_handler(context)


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


def _kopf_tasks() -> list[asyncio.Task[Any]]:
    return [task for task in asyncio.all_tasks() if _is_kopf_task(task)]


def _is_kopf_task(task: asyncio.Task[Any]) -> bool:
    coroutine = task.get_coro()
    return inspect.iscoroutine(coroutine) and coroutine.cr_code.co_filename.startswith(_KOPF_FOLDER)
