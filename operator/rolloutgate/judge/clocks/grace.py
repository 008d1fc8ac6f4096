"""The grace period: how long a cause has lasted, and whether that is long enough."""

from datetime import datetime

from msgspec.structs import replace

from rolloutgate.api.reasons import FAIL_AT_ONCE, Reason
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import TargetStatus
from rolloutgate.judge.clocks.examined import ExaminedTarget
from rolloutgate.judge.finding import Cause
from rolloutgate.judge.rules.clock import Clock
from rolloutgate.judge.rules.pods.symptoms import CRASHES


def apply_grace_period(case: ExaminedTarget, spec: Spec, clock: Clock) -> tuple[TargetStatus, bool]:
    """The row with its cause and that cause's clock, and whether the cause has outlasted the grace period."""
    row, before, causes = case.row, case.before, case.finding.causes
    if not causes:
        # While the controller has not acted, as after each scaling, the pods go unexamined. Their clock runs on.
        if before and row.reason is Reason.GENERATION_NOT_OBSERVED:
            return replace(row, cause=before.cause, cause_since=before.cause_since), False
        return row, False
    cause, since = _choose_cause(causes, before, clock.now)
    row = replace(row, reason=cause.reason, message=cause.message, cause=cause.reason, cause_since=since)
    if cause.reason in FAIL_AT_ONCE:
        return row, True
    began = max(since, cause.not_before)
    happened_again = (cause.recurred - began).total_seconds() >= spec.failure_grace_seconds
    awaits_another_crash = cause.serving and not happened_again
    return row, clock.overdue_or_requeue(began, spec.failure_grace_seconds) and not awaits_another_crash


def _choose_cause(causes: tuple[Cause, ...], before: TargetStatus | None, now: datetime) -> tuple[Cause, datetime]:
    """A different cause gets a grace period of its own, so prefer the one whose clock is already running."""
    if before and before.cause_since:
        for cause in causes[:1] if causes[0].reason in FAIL_AT_ONCE else causes:
            if cause.reason is before.cause or (cause.reason in CRASHES and before.cause in CRASHES):
                return cause, before.cause_since
    return causes[0], now
