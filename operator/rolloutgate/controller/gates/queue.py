"""The work queue: each gate at most once at a time, with one timer, retries, and a fair share of the process."""

import asyncio
import logging
import random
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rolloutgate.kube.sink import Name

# Watch events get a turn after this many gates.
_STARTS_PER_TURN = 8
# A gate earns a token each tenth of a second. A run costs one, or more if it took over 10 ms of the processor.
_TOKEN_SECONDS, _MOST_TOKENS, _CPU_SECONDS_PER_TOKEN = 0.1, 30, 0.01
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.05, 5

logger = logging.getLogger(__name__)


class ReconcileResult(NamedTuple):
    # Run again after this long, if nothing else happens first.
    again: float | None = None
    # Run again with a growing pause, of at least `again`, whatever happens.
    failed: bool = False
    cpu_seconds: float = 0


class _Slot:
    __slots__ = ("dirty", "failures", "not_before", "paid_until", "queued", "task", "timer")

    def __init__(self) -> None:
        self.queued = self.dirty = False
        self.task: asyncio.Task[None] | None = None
        self.timer: asyncio.TimerHandle | None = None
        self.failures = 0
        self.paid_until = self.not_before = 0.0


class WorkQueue:
    def __init__(self, work: Callable[[Name], Awaitable[ReconcileResult]]) -> None:
        """`work` must not raise."""
        self._work = work
        self._loop = asyncio.get_running_loop()
        self._slots: dict[Name, _Slot] = {}
        self._waiting: deque[tuple[Name, _Slot]] = deque()
        self._running: set[asyncio.Task[None]] = set()
        self._dispatching = self._closed = False

    def __len__(self) -> int:
        return len(self._waiting) + len(self._running)

    def add(self, name: Name) -> None:
        slot = self._slots.get(name) or self._slots.setdefault(name, _Slot())
        if slot.task:
            slot.dirty = True
        elif self._loop.time() < slot.not_before:
            if not slot.dirty:
                slot.dirty = True
                self._set_timer(name, slot, slot.not_before - self._loop.time())
        else:
            self._enqueue(name, slot)

    def forget(self, name: Name) -> None:
        if slot := self._slots.pop(name, None):
            self._set_timer(name, slot, None)
            if slot.task:
                slot.task.cancel()

    async def close(self) -> None:
        self._closed = True
        running = list(self._running)
        for name in list(self._slots):
            self.forget(name)
        await asyncio.gather(*running, return_exceptions=True)

    def _enqueue(self, name: Name, slot: _Slot) -> None:
        if slot.queued or self._closed:
            return
        slot.queued = True
        self._set_timer(name, slot, None)
        self._waiting.append((name, slot))
        if not self._dispatching:
            self._dispatching = True
            self._loop.call_soon(self._dispatch)

    def _dispatch(self) -> None:
        for _ in range(min(len(self._waiting), _STARTS_PER_TURN)):
            name, slot = self._waiting.popleft()
            if self._slots.get(name) is slot:
                slot.queued = False
                slot.task = self._loop.create_task(self._run(name, slot))
                self._running.add(slot.task)
                slot.task.add_done_callback(self._running.discard)
        self._dispatching = bool(self._waiting)
        if self._dispatching:
            self._loop.call_soon(self._dispatch)

    async def _run(self, name: Name, slot: _Slot) -> None:
        slot.dirty = False
        outcome = await self._work(name)
        slot.task, now = None, self._loop.time()
        if self._slots.get(name) is not slot:
            return
        cost = max(outcome.cpu_seconds / _CPU_SECONDS_PER_TOKEN, 1) * _TOKEN_SECONDS
        slot.paid_until = max(slot.paid_until, now) + cost
        slot.not_before = slot.paid_until - _MOST_TOKENS * _TOKEN_SECONDS
        slot.failures = slot.failures + 1 if outcome.failed else 0
        if outcome.failed:
            pause = min(_FIRST_RETRY_SECONDS * 2 ** min(slot.failures - 1, 10), _LAST_RETRY_SECONDS)
            slot.not_before = max(slot.not_before, now + max(pause * random.uniform(0.7, 1), outcome.again or 0))
        if slot.dirty or outcome.failed:
            slot.dirty = False
            self.add(name)
        elif outcome.again is not None:
            self._set_timer(name, slot, max(outcome.again, slot.not_before - now))

    def _set_timer(self, name: Name, slot: _Slot, seconds: float | None) -> None:
        if slot.timer:
            slot.timer.cancel()
        slot.timer = None if seconds is None else self._loop.call_later(seconds, self._enqueue, name, slot)
