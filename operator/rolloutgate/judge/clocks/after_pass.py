"""After a pass: hold through scaling, drains and single restarts, and turn Degraded on lasting trouble."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api import kinds, messages
from rolloutgate.api.reasons import CAUSES, FAIL_AFTER_GRACE, PASSES, UNREAD, Reason, State
from rolloutgate.api.spec import AfterPass, Spec
from rolloutgate.api.status import TargetStatus
from rolloutgate.judge.clock import Clock
from rolloutgate.judge.clocks.examined import ExaminedTarget
from rolloutgate.judge.clocks.grace import apply_grace_period

_GONE = (Reason.NOT_FOUND, Reason.TERMINATING, Reason.KIND_NOT_INSTALLED)
_BROKEN_PODS = FAIL_AFTER_GRACE | {Reason.EVICTED}


def monitor(cases: Sequence[ExaminedTarget], spec: Spec, clock: Clock) -> list[TargetStatus]:
    # The pods under a selector stand in for each other, as a workload's do.
    serving = {
        id(e.target) for c in cases if c.subject.selected_pod and c.finding.sufficient for e in c.subject.entries
    }
    rows = []
    for case in cases:
        if case.row.reason in UNREAD:
            rows += [case.before] if case.before else []
            continue
        if case.subject.selected_pod:
            empty = case.finding.empty or case.subject.record is None
            empty = empty and not any(id(entry.target) in serving for entry in case.subject.entries)
            case = case._replace(finding=replace(case.finding, empty=empty))
        rows.append(replace(_verdict(case, spec, clock), start_time=case.before.start_time if case.before else None))
    return rows


def _verdict(case: ExaminedTarget, spec: Spec, clock: Clock) -> TargetStatus:
    finding, before, now = case.finding, case.before, clock.now
    emptied = case.row.desired == 0 and case.row.reason not in (Reason.RELEASE_CHANGED, *_GONE)
    if emptied and before and before.state is State.DEGRADED and before.reason in _BROKEN_PODS:
        # Removing the broken pods is no recovery.
        message = messages.scaled_to_zero(before.message) if before.desired else before.message
        return replace(case.row, state=State.DEGRADED, reason=before.reason, message=message)
    if finding.passed or case.row.reason is Reason.RELEASE_CHANGED:
        return case.row
    if spec.after_pass is AfterPass.HOLD:
        # What it waited for may be cleaned up: that is no outage.
        gone = case.row.reason in _GONE
        return _held(replace(case.row, desired=None, updated=None, available=None) if gone else case.row, before)
    if case.row.reason in _GONE and not case.subject.selected_pod:
        return replace(case.row, state=State.DEGRADED, reason=Reason.NOT_FOUND)

    row, due = apply_grace_period(case, spec, clock)
    empty = finding.empty
    if row.reason is Reason.GENERATION_NOT_OBSERVED and case.subject.key.kind in kinds.WORKLOADS:
        empty = bool(row.desired) and row.available == 0
    if empty:
        empty_since = (before.empty_since if before else None) or now
        row = replace(row, empty_since=empty_since)
        due = clock.overdue_or_requeue(empty_since, spec.failure_grace_seconds) or due
    if not finding.sufficient:
        short_since = (before.short_since if before else None) or now
        row = replace(row, short_since=short_since)
        arrival = min(finding.arrival, now)
        due = clock.overdue_or_requeue(max(short_since, arrival), spec.degraded_after_seconds) or due

    was_degraded = before is not None and before.state is not State.PASSED
    if not due and not was_degraded:
        return _held(row, before)
    if row.reason in CAUSES or row.reason is Reason.NOT_FOUND:
        return replace(row, state=State.DEGRADED)
    if before and was_degraded and before.reason in CAUSES and not due:
        return replace(row, state=State.DEGRADED, reason=before.reason, message=before.message)
    message = row.message
    if row.desired and not finding.sufficient and row.reason in (Reason.ROLLING_OUT, Reason.STABILIZING):
        message = f"{row.available} of {row.desired} pods are available"
    return replace(row, state=State.DEGRADED, reason=Reason.UNAVAILABLE, message=message)


def _held(row: TargetStatus, before: TargetStatus | None) -> TargetStatus:
    if before and before.reason in PASSES:
        return replace(row, state=State.PASSED, reason=before.reason, message=before.message)
    return replace(row, state=State.PASSED, reason=Reason.ROLLOUT_COMPLETE, message="the gate has already passed")
