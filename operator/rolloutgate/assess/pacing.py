"""Runs the judge in slices, so that a large gate does not keep the event loop from all else."""

import asyncio
import time
from enum import Enum, auto
from typing import TypeVar

from rolloutgate.judge.steps import Steps

_SLICE_SECONDS = 0.01
T = TypeVar("T")


class Pace(Enum):
    """What happens between two slices."""

    IN_TURNS = auto()
    # Other tasks run once. For a verdict whose live reads would grow old during a longer wait.
    URGENT = auto()
    # Nothing, so the store stays as it is.
    UNBROKEN = auto()


class Pacer:
    """Lets other tasks run between slices. The operator's own also makes namespaces take turns."""

    __slots__ = ()

    def used(self, seconds: float) -> None:
        """Told of the processor time that a slice took."""

    async def pause(self) -> None:
        await asyncio.sleep(0)

    async def run(self, steps: Steps[T], pace: Pace = Pace.IN_TURNS) -> tuple[T, float]:
        """Returns the result, and the processor time that it took."""
        total = 0.0
        while True:
            began, until = time.thread_time(), time.perf_counter() + _SLICE_SECONDS
            try:
                next(steps)
                while pace is Pace.UNBROKEN or time.perf_counter() < until:
                    next(steps)
            except StopIteration as end:
                result: T = end.value
                return result, total + self._end_slice(began)
            total += self._end_slice(began)
            await (self.pause() if pace is Pace.IN_TURNS else asyncio.sleep(0))

    def _end_slice(self, began: float) -> float:
        self.used(seconds := time.thread_time() - began)
        return seconds


PLAIN = Pacer()
