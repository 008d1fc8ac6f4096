"""Goes through whole namespaces in the background, as after a start, at a pace that delays no verdict."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable

from rolloutgate.kube.sink import Name

_WRITE_GAP_SECONDS = 0.005
# An operator that is always busy still adopts.
_LONGEST_WAIT_SECONDS = 0.25


class Backlog:
    """Takes one release from each namespace in turn."""

    def __init__(self, review: Callable[[Name], bool], busy: Callable[[], bool]) -> None:
        """`review` returns whether it has queued a write."""
        self._review, self._busy = review, busy
        self._names: dict[str, deque[str]] = {}
        self._added = asyncio.Event()

    def add(self, namespace: str, names: Iterable[str]) -> None:
        """Those that are waiting keep their places, so a namespace that keeps changing is still gone through."""
        if waiting := deque(dict.fromkeys([*self._names.get(namespace, ()), *names])):
            self._names[namespace] = waiting
            self._added.set()

    async def run(self) -> None:
        while True:
            await self._added.wait()
            self._added.clear()
            while self._names:
                namespace = next(iter(self._names))
                waiting = self._names.pop(namespace)
                name = waiting.popleft()
                if waiting:
                    self._names[namespace] = waiting
                await (self._give_way() if self._review((namespace, name)) else asyncio.sleep(0))

    async def _give_way(self) -> None:
        until = time.monotonic() + _LONGEST_WAIT_SECONDS
        await asyncio.sleep(_WRITE_GAP_SECONDS)
        while self._busy() and time.monotonic() < until:
            await asyncio.sleep(_WRITE_GAP_SECONDS)
