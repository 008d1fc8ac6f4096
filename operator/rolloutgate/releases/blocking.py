"""Runs a coroutine for synchronous code that belongs to someone else."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def run_blocking(work: Coroutine[Any, Any, T]) -> T:
    """Uses a thread of its own. Ctrl-C, or any other exception in the caller's thread, cancels the work.

    In the caller's thread, `asyncio.run` would replace the SIGINT handler and the event loop, and fail if one runs.
    """
    interrupted: Future[None] = Future()

    async def until_interrupted() -> T:
        task = asyncio.create_task(work)
        interruption = asyncio.wrap_future(interrupted)
        interruption.add_done_callback(lambda _: task.cancel())
        try:
            return await task
        finally:
            interruption.cancel()

    with ThreadPoolExecutor(1, "rolloutgate") as pool:
        try:
            return pool.submit(asyncio.run, until_interrupted()).result()
        finally:
            interrupted.cancel()
