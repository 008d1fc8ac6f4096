"""Waits until a release has been applied in whole. Nothing announces that, so a pause is taken for it."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from rolloutgate.api.adoption import QUIET_SECONDS

# Workloads that never stop changing are still judged.
LONGEST_WAIT_SECONDS = 60
T = TypeVar("T", bound=Hashable)


class QuietPeriods(Generic[T]):
    """Calls `ended` once something has not changed for QUIET_SECONDS."""

    def __init__(self, ended: Callable[[T], None], longest: float = LONGEST_WAIT_SECONDS) -> None:
        self._ended, self._longest = ended, longest
        # Each timer, with the time of the first change that it waits after.
        self._waiting: dict[T, tuple[asyncio.TimerHandle, float]] = {}

    def __contains__(self, what: T) -> bool:
        return what in self._waiting

    def changed(self, what: T) -> None:
        loop = asyncio.get_running_loop()
        began = loop.time()
        if what in self._waiting:
            timer, began = self._waiting[what]
            timer.cancel()
        due = min(loop.time() + QUIET_SECONDS, began + self._longest)
        self._waiting[what] = loop.call_at(due, self._end, what), began

    def close(self) -> None:
        for timer, _ in self._waiting.values():
            timer.cancel()

    def _end(self, what: T) -> None:
        del self._waiting[what]
        self._ended(what)
