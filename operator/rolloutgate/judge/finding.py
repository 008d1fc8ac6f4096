"""What a kind's rule is given, and what it answers."""

from datetime import datetime

from msgspec import Struct

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import PASSES, Reason
from rolloutgate.api.status import Marks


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
