"""Shares the event loop between namespaces, so that one with many gates, or large ones, delays no other."""

import asyncio
from collections import deque
from collections.abc import Callable

# A namespace must rest after it has kept the event loop for longer than this at one go.
_LONG_TURN_SECONDS = 0.005


class Turns:
    """Gives one turn in each pass of the event loop, so that watches and replies get theirs in between.

    Namespaces go in rotation, and each one's callers in the order in which they came.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[str, deque[Callable[[], object]]] = {}
        # The namespaces that have callers waiting, but for those that are resting.
        self._rotation: deque[str] = deque()
        self._resting: dict[str, asyncio.TimerHandle] = {}
        self._dispatching = False

    def call(self, namespace: str, start: Callable[[], object]) -> None:
        """Calls `start` in the namespace's turn. A task that it starts or wakes runs before the next turn is given."""
        if namespace not in self._waiting:
            self._waiting[namespace] = deque()
            self._join_rotation(namespace)
        self._waiting[namespace].append(start)

    async def wait(self, namespace: str) -> None:
        turn = self._loop.create_future()
        self.call(namespace, lambda: None if turn.done() else turn.set_result(None))
        await turn

    def used(self, namespace: str, seconds: float) -> None:
        """Call it at the end of a turn. All namespaces that take long turns get half of the processor between them."""
        if seconds < _LONG_TURN_SECONDS:
            return
        from_time = self._loop.time()
        if earlier := self._resting.pop(namespace, None):
            earlier.cancel()
            from_time = max(from_time, earlier.when())
        elif namespace in self._waiting:
            self._rotation.remove(namespace)
        # With n namespaces resting, each works for one part of the time in 2n.
        rest = seconds * (2 * len(self._resting) + 1)
        self._resting[namespace] = self._loop.call_at(from_time + rest, self._end_rest, namespace)

    def _end_rest(self, namespace: str) -> None:
        del self._resting[namespace]
        if namespace in self._waiting:
            self._join_rotation(namespace)

    def _join_rotation(self, namespace: str) -> None:
        if namespace in self._resting:
            return
        self._rotation.append(namespace)
        if not self._dispatching:
            self._dispatching = True
            self._loop.call_soon(self._dispatch)

    def _dispatch(self) -> None:
        if not self._rotation:
            self._dispatching = False
            return
        namespace = self._rotation.popleft()
        start = self._waiting[namespace].popleft()
        if self._waiting[namespace]:
            self._rotation.append(namespace)
        else:
            del self._waiting[namespace]
        start()
        self._loop.call_soon(self._dispatch)
