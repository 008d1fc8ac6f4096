"""Work that can be paused. The judge reads no clock, so it only says where, and its caller decides whether."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

# Yields wherever it may be paused, and returns its result.
Steps = Generator[None, None, T]


def run_to_end(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
