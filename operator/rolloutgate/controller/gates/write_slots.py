"""Bounds how many gates make their live reads and status write at once, without letting any hold up the rest."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from rolloutgate.api.kinds import Kind

# More would only queue at the API server, and lengthen the time between a live read and its write.
_SLOTS, _LARGE_SLOTS = 16, 2
_LARGE_TARGETS = 50
# In all pools together. A namespace could otherwise have a pool for each combination of kinds.
_SLOTS_PER_NAMESPACE = 64


class Pool(NamedTuple):
    """Gates that wait for the same slots. A kind whose reads are slow, or a large gate, fills only its own pool."""

    kinds: frozenset[Kind]
    large: bool

    @classmethod
    def of(cls, kinds: frozenset[Kind], targets: int) -> "Pool":
        return cls(kinds, targets >= _LARGE_TARGETS)


class WriteSlots:
    """A semaphore for each pool. A slot that comes free goes to the namespaces in rotation."""

    def __init__(self) -> None:
        self._held: Counter[Pool | str] = Counter()
        # The namespace that has waited longest for a slot of the pool comes first.
        self._waiting: dict[Pool, dict[str, deque[asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def hold(self, pool: Pool, namespace: str) -> AsyncIterator[None]:
        granted = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(pool, {}).setdefault(namespace, deque()).append(granted)
        self._grant(pool)
        try:
            await granted
            yield
        finally:
            if not granted.cancelled():
                self._release(pool, namespace)

    def _release(self, pool: Pool, namespace: str) -> None:
        was_at_limit = self._held[namespace] == _SLOTS_PER_NAMESPACE
        for holder in (pool, namespace):
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]
        for each in list(self._waiting) if was_at_limit else [pool]:
            self._grant(each)

    def _grant(self, pool: Pool) -> None:
        waiting = self._waiting.get(pool, {})
        while self._held[pool] < (_LARGE_SLOTS if pool.large else _SLOTS):
            namespace = next((each for each in waiting if self._held[each] < _SLOTS_PER_NAMESPACE), None)
            if namespace is None:
                break
            queue = waiting.pop(namespace)
            granted = queue.popleft()
            if queue:
                waiting[namespace] = queue
            if not granted.cancelled():
                granted.set_result(None)
                self._held.update((pool, namespace))
        if not waiting:
            self._waiting.pop(pool, None)
