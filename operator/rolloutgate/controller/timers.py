"""The background loops that kopf's startup handler starts."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class Timers:
    """Loops that are started once and run until the operator stops, however often kopf is restarted."""

    def __init__(self, *loops: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._unstarted = list(loops)
        self._tasks: list[asyncio.Task[None]] = []
        # Gets an exception when a loop has ended, which is a bug.
        self.broken: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def start(self) -> None:
        """Does nothing the second time, or after `stop`."""
        while self._unstarted:
            task = asyncio.create_task(self._unstarted.pop(0)())
            task.add_done_callback(self._task_ended)
            self._tasks.append(task)

    async def stop(self) -> None:
        self._unstarted.clear()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and not self.broken.done():
            self.broken.set_exception(task.exception() or RuntimeError("a timer has ended"))
