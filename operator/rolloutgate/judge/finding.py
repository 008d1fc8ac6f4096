"""What a kind's rule is given, and what it answers."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from rolloutgate.api.kinds import POD, Key, Kind
from rolloutgate.api.reasons import PASSES, Reason
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Marks
from rolloutgate.judge.fields import LONG_AGO
from rolloutgate.judge.snapshot import Access, Evidence, Snapshot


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


class Look(Struct, frozen=True):
    snapshot: Snapshot
    evidence: Evidence
    spec: Spec
    clock: Clock
    # When this object's clocks began. None for saved objects, where there is no attempt.
    start: datetime | None
    # Shared by all targets of one judgement, for work that many of them would repeat.
    cache: dict[object, Any] = {}

    @property
    def counts_only(self) -> bool:
        """Saved objects without any pod: a workload's own counts must decide."""
        return self.start is None and not self.snapshot.has_any(POD)

    def can_read(self, kind: Kind, namespace: str = "") -> bool:
        return self.snapshot.availability(kind, namespace).access is Access.READABLE


class Cause(Struct, frozen=True, kw_only=True):
    """Something that will fail the target if it lasts."""

    reason: Reason
    message: str
    # By the objects' own timestamps: used where there is no attempt.
    since: datetime = LONG_AGO
    # It cannot have begun before this, whatever the attempt remembers: its pods did not exist.
    not_before: datetime = LONG_AGO
    # The pods are ready again, though not for long enough. Their next crash fails the target; time alone does not.
    serving: bool = False
    # When it last struck, for trouble that is over in a moment. A strike after the grace period fails the target.
    recurred: datetime = LONG_AGO


class Finding(Struct, frozen=True):
    """One object at one moment, before any clock or memory is applied."""

    reason: Reason
    message: str
    causes: tuple[Cause, ...] = ()
    marks: Marks | None = None
    revision: str = ""
    # Pods of this revision have run, so it is fit to return to.
    proven: bool = False
    # Work that takes as long as it takes is under way, so the progress clock stops.
    busy: bool = False
    # When the workload's controller gave up on the rollout.
    gave_up: datetime | None = None
    # After a pass. Enough pods are available, stable or not; none is; and when the last one became so.
    sufficient: bool = False
    empty: bool = False
    arrival: datetime = LONG_AGO
    # The pods that the verdict turns on, the most telling first.
    witnesses: tuple[tuple[datetime, Key], ...] = ()
    # The workload counts more ready pods than the snapshot holds: the snapshot may be behind.
    lagging: bool = False
    # It has passed, with something that the gate's own message must not leave out.
    noteworthy: bool = False
    # How a Job's pods have been failing. They may be deleted before the Job itself fails.
    last_failure: str = ""

    @property
    def passed(self) -> bool:
        return self.reason in PASSES


def failing(reason: Reason, message: str, since: datetime = LONG_AGO) -> Finding:
    return Finding(reason, message, (Cause(reason=reason, message=message, since=since),))
