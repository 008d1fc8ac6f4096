"""The work queue: each gate at most once at a time, with one timer, retries, and a fair share of the process."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from rolloutgate.controller.gates.turns import Turns
from rolloutgate.kube.sink import Name

# Each gate has a token bucket, which gains a token each tenth of a second. A run costs one token, or one for each 10 ms
# of processor time if that is more. A gate whose bucket is empty waits.
_TOKEN_SECONDS, _BUCKET_TOKENS, _CPU_SECONDS_PER_TOKEN = 0.1, 30, 0.01
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.05, 5


class ReconcileResult(NamedTuple):
    """What one run of a gate tells the queue."""

    # Requeue after this many seconds, unless the gate is added sooner.
    again: float | None = None
    # Retry with exponential backoff, and not before `again`, even if the gate is added sooner.
    failed: bool = False
    # The processor time that the run took, for the rate limit.
    cpu_seconds: float = 0


class _Item:
    """The queue's state for one gate. Times are on the event loop's clock."""

    __slots__ = ("bucket_full_at", "dirty", "failures", "not_before", "queued", "task", "timer")

    def __init__(self) -> None:
        self.queued = False
        # It was added while it was running or rate limited, so it must run once more.
        self.dirty = False
        self.task: asyncio.Task[None] | None = None
        self.timer: asyncio.TimerHandle | None = None
        self.failures = 0
        self.bucket_full_at = 0.0
        # The end of its backoff or rate limit.
        self.not_before = 0.0


class WorkQueue:
    """A rate-limited queue of gate names, like client-go's workqueue. It calls `work` for each, in a task."""

    def __init__(self, work: Callable[[Name], Awaitable[ReconcileResult]]) -> None:
        """`work` must not raise."""
        self._work = work
        self._loop = asyncio.get_running_loop()
        self._items: dict[Name, _Item] = {}
        self.turns = Turns()
        self._waiting = 0
        self._running: set[asyncio.Task[None]] = set()
        self._closed = False

    def __len__(self) -> int:
        """Counts the gates that are due or running, and not those that wait for a timer."""
        return self._waiting + len(self._running)

    def add(self, name: Name) -> None:
        """Asks for a run. Any number of calls before that run starts are served by it."""
        item = self._items.get(name) or self._items.setdefault(name, _Item())
        if item.task:
            item.dirty = True
        elif self._loop.time() < item.not_before:
            if not item.dirty:
                item.dirty = True
                self._set_timer(name, item, item.not_before - self._loop.time())
        else:
            self._enqueue(name, item)

    def forget(self, name: Name) -> None:
        """Drops a deleted gate: its run is cancelled, and so are its timer and backoff."""
        if item := self._items.pop(name, None):
            self._set_timer(name, item, None)
            if item.task:
                item.task.cancel()

    async def close(self) -> None:
        """Cancels every run and waits for it to end. Nothing runs afterwards."""
        self._closed = True
        running = list(self._running)
        for name in list(self._items):
            self.forget(name)
        await asyncio.gather(*running, return_exceptions=True)

    def _enqueue(self, name: Name, item: _Item) -> None:
        if item.queued or self._closed:
            return
        item.queued = True
        self._set_timer(name, item, None)
        self._waiting += 1
        self.turns.call(name[0], partial(self._start, name, item))

    def _start(self, name: Name, item: _Item) -> None:
        self._waiting -= 1
        if self._items.get(name) is item:
            item.queued = False
            item.task = self._loop.create_task(self._run(name, item))
            self._running.add(item.task)
            item.task.add_done_callback(self._running.discard)

    async def _run(self, name: Name, item: _Item) -> None:
        item.dirty = False
        result = await self._work(name)
        item.task, now = None, self._loop.time()
        if self._items.get(name) is not item:
            return
        cost = max(result.cpu_seconds / _CPU_SECONDS_PER_TOKEN, 1) * _TOKEN_SECONDS
        item.bucket_full_at = max(item.bucket_full_at, now) + cost
        item.not_before = item.bucket_full_at - _BUCKET_TOKENS * _TOKEN_SECONDS
        item.failures = item.failures + 1 if result.failed else 0
        if result.failed:
            backoff = min(_FIRST_RETRY_SECONDS * 2 ** min(item.failures - 1, 10), _LONGEST_RETRY_SECONDS)
            item.not_before = max(item.not_before, now + max(backoff * random.uniform(0.7, 1), result.again or 0))
        if item.dirty or result.failed:
            item.dirty = False
            self.add(name)
        elif result.again is not None:
            self._set_timer(name, item, max(result.again, item.not_before - now))

    def _set_timer(self, name: Name, item: _Item, seconds: float | None) -> None:
        if item.timer:
            item.timer.cancel()
        item.timer = None if seconds is None else self._loop.call_later(seconds, self._enqueue, name, item)
