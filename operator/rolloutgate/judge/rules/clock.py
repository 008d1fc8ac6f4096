"""The time of one judgement, and when the gate must be judged again."""

from datetime import datetime, timedelta

from rolloutgate.api.fields import LONG_AGO


class Clock:
    """The only way for a rule to wait. Asking about a moment that has yet to come requeues the gate for then."""

    def __init__(self, now: datetime, calm_until: datetime = LONG_AGO, controllers_back: datetime = LONG_AGO) -> None:
        self.now = now
        # The earliest moment that was asked about and has yet to come.
        self.wake: datetime | None = None
        self.fail_not_before, self.controllers_back = calm_until, controllers_back

    def due_or_requeue(self, start: datetime, seconds: float = 0) -> bool:
        """Whether `seconds` have passed since `start`. If not, the gate is judged again when they have."""
        moment = start + timedelta(seconds=seconds) if seconds else start
        if moment <= self.now:
            return True
        # `now` is cut to the millisecond, so a wake within one would come too early.
        moment += timedelta(microseconds=-moment.microsecond % 1000)
        if self.wake is None or moment < self.wake:
            self.wake = moment
        return False

    def overdue_or_requeue(self, start: datetime, seconds: float = 0) -> bool:
        """The same, for a moment that fails or demotes a gate. It also waits for `fail_not_before`."""
        return self.due_or_requeue(start, seconds) and self.due_or_requeue(self.fail_not_before)
