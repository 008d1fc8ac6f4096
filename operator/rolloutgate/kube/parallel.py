"""Many reads at once, within a bound."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import TypeVar

T = TypeVar("T")


async def for_each(items: Collection[T], read: Callable[[T], Awaitable[object]], *, at_once: int) -> None:
    """Raises the first error, but only when no read is under way any more."""
    pending = iter(items)

    async def work() -> None:
        for item in pending:
            await read(item)

    for error in await asyncio.gather(*(work() for _ in range(min(len(items), at_once))), return_exceptions=True):
        if error is not None:
            raise error
