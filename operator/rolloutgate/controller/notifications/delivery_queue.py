"""Delivers to one destination: one change of a gate at a time, oldest first, at the destination's pace."""

import asyncio
import logging
import random
import time
import traceback
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Protocol

from rolloutgate.controller.notifications.pacing import Pace, Rate
from rolloutgate.kube import parallel
from rolloutgate.kube.errors import ClusterError
from rolloutgate.kube.sink import Name
from rolloutgate.releases.notifications.answers import Answer, Result
from rolloutgate.releases.notifications.message import Notice

RETRY_FOR_SECONDS = 2 * 3600
# The pause between tries doubles up to the first figure. In a long outage, it grows slowly to the second.
_USUAL_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 30, 300
# After this many failures in a row the destination is taken to be down, and gets one retry a second for all gates.
_DOWN_AFTER, _GAP_WHILE_DOWN = 5, 1
_MOST_GATES_SUMMED_UP, _READS_AT_ONCE = 500, 8

logger = logging.getLogger(__name__)


class Undelivered(Protocol):
    """One destination's part of the gates' statuses."""

    async def read(self, name: Name) -> Sequence[Notice]:
        """The gate's changes, oldest first. Empty if none may be sent now. Raises ClusterError."""

    def may_send(self) -> bool:
        """False once another replica may be sending."""

    def record(self, notices: Sequence[Notice], answer: Answer, given_up: Sequence[Notice]) -> None:
        """The result of one message."""


@dataclass(slots=True)
class _Retries:
    """The tries for one gate since its last success."""

    count: int = 0
    timer: asyncio.TimerHandle | None = None
    # By the id of each change that has waited for them: since when.
    since: dict[str, float] = field(default_factory=dict)


class DeliveryQueue:
    """A gate whose message fails waits by itself, and holds up no other."""

    def __init__(
        self, rate: Rate, undelivered: Undelivered, send: Callable[[Sequence[Notice]], Awaitable[Answer]]
    ) -> None:
        self._rate, self._pace, self._undelivered, self._send = rate, Pace(rate), undelivered, send
        # Sets in order of arrival. First tries go before retries.
        self._new: dict[Name, None] = {}
        self._due_again: dict[Name, None] = {}
        # The gates that are being sent, and whether each was added again meanwhile.
        self._sending: dict[Name, bool] = {}
        self._retries: dict[Name, _Retries] = {}
        self._failures_in_a_row, self._last_retry = 0, 0.0
        self._changed = asyncio.Event()

    def add(self, name: Name) -> None:
        if name in self._sending:
            self._sending[name] = True
        elif name not in self._retries:
            self._new[name] = None
            self._changed.set()

    async def run(self) -> None:
        slots = asyncio.Semaphore(self._rate.at_once)
        try:
            async with asyncio.TaskGroup() as tasks:
                while True:
                    await slots.acquire()
                    await self._until_one_may_go()
                    self._pace.pause(self._rate.gap)
                    tasks.create_task(self._deliver(self._take())).add_done_callback(lambda _: slots.release())
        finally:
            for timer in (each.timer for each in self._retries.values() if each.timer):
                timer.cancel()

    async def _until_one_may_go(self) -> None:
        while True:
            self._changed.clear()
            wait: float | None = self._pace.seconds_to_wait
            if not self._new and not self._due_again:
                wait = None
            elif not self._new and self._failures_in_a_row >= _DOWN_AFTER:
                wait = max(self._pace.seconds_to_wait, self._last_retry + _GAP_WHILE_DOWN - time.monotonic())
            if wait is not None and wait <= 0:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), wait)

    def _take(self) -> list[Name]:
        flood = 0 < self._rate.sums_up_over < len(self._new) + len(self._due_again)
        names = list(
            islice((n for each in (self._new, self._due_again) for n in each), _MOST_GATES_SUMMED_UP if flood else 1)
        )
        if not self._new:
            self._last_retry = time.monotonic()
        for name in names:
            self._new.pop(name, None)
            self._due_again.pop(name, None)
            self._sending[name] = False
        return names

    async def _deliver(self, names: Sequence[Name]) -> None:
        waiting: dict[Name, Sequence[Notice]] = {}

        async def read(name: Name) -> None:
            waiting[name] = await self._undelivered.read(name)

        try:
            await parallel.for_each(names, read, at_once=_READS_AT_ONCE)
            failed = await self._send_message({name: waiting[name] for name in names if waiting[name]}, len(names) > 1)
        except ClusterError:
            failed = set(names)
        except Exception as error:
            # One gate's message must not stop the operator. The error's text is left out, since it may hold a URL.
            frames = "".join(traceback.format_tb(error.__traceback__))
            logger.error("Cannot notify of gate %s/%s: %s\n%s", *names[0], type(error).__name__, frames)
            failed = set(names)
        pause = random.uniform(0.8, 1)
        for name in names:
            added_again = self._sending.pop(name)
            if name in failed:
                self._retry_later(name, pause)
            else:
                self._retries.pop(name, None)
                if added_again:
                    self.add(name)

    async def _send_message(self, waiting: dict[Name, Sequence[Notice]], summed_up: bool) -> set[Name]:
        """Returns the gates to try again."""
        if not waiting or not self._undelivered.may_send():
            return set()
        notices = [each for changes in waiting.values() for each in (changes if summed_up else changes[:1])]
        self._pace.count_message()
        answer = await self._send(notices)
        # Counted from the answer, the gap holds however long the message was on its way.
        self._pace.pause(max(answer.pause, self._rate.gap if self._rate.at_once == 1 else 0))
        final = answer.result in (Result.DELIVERED, Result.REJECTED)
        self._failures_in_a_row = 0 if final else self._failures_in_a_row + 1
        self._changed.set()
        if final:
            self._undelivered.record(notices, answer, notices if answer.result is Result.REJECTED else ())
            return set()
        now, expired = time.monotonic(), []
        for name, changes in waiting.items():
            retries = self._retries.setdefault(name, _Retries())
            retries.since = {each.change.id: retries.since.get(each.change.id, now) for each in changes}
            expired += [each for each in changes if now - retries.since[each.change.id] >= RETRY_FOR_SECONDS]
        self._undelivered.record(notices, answer, expired)
        return set(waiting)

    def _retry_later(self, name: Name, jitter: float) -> None:
        retries = self._retries.setdefault(name, _Retries())
        lasted = time.monotonic() - min(retries.since.values(), default=time.monotonic())
        longest = min(max(lasted / 10, _USUAL_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
        seconds = min(2 ** min(retries.count, 10), longest) * jitter
        retries.count += 1
        retries.timer = asyncio.get_running_loop().call_later(seconds, self._fall_due, name)

    def _fall_due(self, name: Name) -> None:
        self._due_again[name] = None
        self._changed.set()
