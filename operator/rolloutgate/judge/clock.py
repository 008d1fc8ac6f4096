"""The time of one judgement, and when the gate must be judged again."""

from datetime import datetime, timedelta

from rolloutgate.api.fields import LONG_AGO


class Clock:
    """The time of one judgement. It remembers the next moment that a rule was waiting for."""

    def __init__(self, now: datetime, calm_until: datetime = LONG_AGO, controllers_back: datetime = LONG_AGO) -> None:
        self.now = now
        self.wake: datetime | None = None
        self.calm_until, self.controllers_back = calm_until, controllers_back

    def reached(self, start: datetime, seconds: float = 0) -> bool:
        moment = start + timedelta(seconds=seconds) if seconds else start
        if moment <= self.now:
            return True
        # `now` is cut to the millisecond, so a wake within one would come too early.
        moment += timedelta(microseconds=-moment.microsecond % 1000)
        if self.wake is None or moment < self.wake:
            self.wake = moment
        return False

    def overdue(self, start: datetime, seconds: float = 0) -> bool:
        """For moments that fail or demote a gate. After an outage they wait, while the cluster catches up."""
        return self.reached(start, seconds) and self.reached(self.calm_until)
