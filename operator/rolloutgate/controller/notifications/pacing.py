"""How fast each type of destination may be sent messages. docs/notifications.md gives the source of each figure."""

import time
from typing import NamedTuple

from rolloutgate.api.config import DestinationType


class Rate(NamedTuple):
    """Times are in seconds."""

    # Between any two messages.
    gap: float
    at_once: int = 1
    # After `burst` messages, one in each `interval`.
    burst: int = 1
    interval: float = 0
    # With changes of more gates than this waiting, one message sums them up. 0 for never.
    sums_up_over: int = 0


RATES = {
    DestinationType.WEBHOOK: Rate(gap=0.05, at_once=8),
    DestinationType.SLACK: Rate(gap=1, sums_up_over=5),
    # 25 in 5 minutes.
    DestinationType.TEAMS: Rate(gap=1, burst=5, interval=15, sums_up_over=3),
    # 500 in an hour.
    DestinationType.GITHUB: Rate(gap=1, burst=100, interval=9),
    DestinationType.GITLAB: Rate(gap=0.2),
}


class Pace:
    """When the next message may go."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._not_before = 0.0
        # When the whole burst will be available again.
        self._refilled = 0.0

    @property
    def seconds_to_wait(self) -> float:
        within_burst = self._refilled - (self._rate.burst - 1) * self._rate.interval
        return max(self._not_before, within_burst) - time.monotonic()

    def count_message(self) -> None:
        self._refilled = max(self._refilled, time.monotonic()) + self._rate.interval

    def pause(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)
