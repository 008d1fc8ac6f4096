"""The gate's record, from each status to the next: how its releases ended, and how long it took to recover."""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from rolloutgate.api import kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Outcome, Reason, State
from rolloutgate.api.status import Status, TargetStatus, whole_seconds
from rolloutgate.judge.status import rolled_back

_TROUBLE = (State.FAILED, State.DEGRADED)


def count(gate: Gate, status: Status, now: datetime) -> Status:
    """`status` is the next one of `gate`."""
    status = replace(status, releases=gate.kept.releases)
    before = gate.status
    if before and (before.targets, before.attempt, before.state) == (status.targets, status.attempt, status.state):
        return status
    arrives = _brings_release(before, status) if before else not gate.kept.targets
    if arrives and (status.attempt.ended or not status.attempt.already_running):
        status = replace(status, releases=replace(status.releases, uncounted=True))
    status = _count_verdict(before, status)
    return _time_recovery(before, _count_rollback(before, status) if before else status, now)


def _brings_release(before: Status, status: Status) -> bool:
    """A name that the history does not hold, or an object with a spec that has not passed. Pods come and go."""
    name = status.attempt.release
    if name not in ("", before.attempt.release) and all(entry.release != name for entry in before.history):
        return True
    earlier = {row.key: row for row in before.targets}
    objects = (row for row in status.targets if row.uid and row.kind != kinds.POD.name and not row.rolled_back)
    return any(_is_new(row, earlier.get(row.key)) for row in objects)


def _is_new(row: TargetStatus, before: TargetStatus | None) -> bool:
    if before is None:
        return True
    passed = before.last_passed_fingerprint, before.previous_pass and before.previous_pass.fingerprint
    return (row.uid, row.fingerprint) != (before.uid, before.fingerprint) and not (
        row.fingerprint and row.fingerprint in passed
    )


def _count_verdict(before: Status | None, status: Status) -> Status:
    attempt, record = status.attempt, status.releases
    if not attempt.outcomes or (before and before.attempt.number == attempt.number and before.attempt.outcomes):
        return status
    # A gate that cannot be judged says nothing of the release, which is counted once the gate is corrected.
    if not record.uncounted or status.reason is Reason.INVALID_SPEC:
        repeat = not attempt.already_running
        history = (replace(each, repeat=repeat) if each.number == attempt.number else each for each in status.history)
        return replace(status, history=tuple(history))
    passed = attempt.outcomes[0] is Outcome.PASSED
    record = replace(record, passed=record.passed + passed, failed=record.failed + (not passed), uncounted=False)
    return replace(status, releases=record)


def _count_rollback(before: Status, status: Status) -> Status:
    attempt, record = status.attempt, status.releases
    numbers = set(_passes_given_up(before, status))
    for entry in status.history:
        if entry.number in numbers and not (
            record.aftermath_of(entry.number).rolled_back or entry.repeat or entry.had_failed
        ):
            record = replace(record, reverted=record.reverted + 1)
    if status.any_rolled_back and not before.any_rolled_back and Outcome.PASSED not in attempt.outcomes:
        numbers.add(attempt.number)
        if not attempt.outcomes and record.uncounted:
            record = replace(record, failed=record.failed + 1, uncounted=False)
    status = replace(status, releases=record)
    for number in numbers:
        status = _with_aftermath(status, number, rolled_back=True)
    return status


def _passes_given_up(before: Status, status: Status) -> Iterator[int]:
    """The attempts that passed revisions from which workloads have just gone back."""
    earlier = {row.key: row.last_passed_fingerprint for row in before.targets}
    for row in status.targets:
        previous = row.previous_pass
        if previous and earlier.get(row.key) != row.last_passed_fingerprint == previous.fingerprint:
            yield previous.replaced_in


def _time_recovery(before: Status | None, status: Status, now: datetime) -> Status:
    record = status.releases
    if record.trouble_since is None:
        turned = before is None or (before.state, before.attempt.number) != (status.state, status.attempt.number)
        if turned and status.state in _TROUBLE and status.reason is not Reason.INVALID_SPEC:
            return replace(status, releases=replace(record, trouble_since=now, trouble_attempt=status.attempt.number))
        return status
    if status.state is not State.PASSED and not (status.any_rolled_back and rolled_back.is_healthy(status)):
        return status
    seconds = whole_seconds(record.trouble_since, now)
    record = replace(record, recoveries=record.recoveries + 1, recovery_seconds=record.recovery_seconds + seconds)
    status = replace(status, releases=replace(record, trouble_since=None, trouble_attempt=0))
    return _with_aftermath(status, record.trouble_attempt, recovery_seconds=seconds)


def _with_aftermath(status: Status, attempt: int, **changes: object) -> Status:
    """Also drops that of attempts which have left the history."""
    record = status.releases
    known = {each.attempt: each for each in (*record.aftermath, replace(record.aftermath_of(attempt), **changes))}
    kept = tuple(known[entry.number] for entry in status.history if entry.number in known)
    return replace(status, releases=replace(record, aftermath=kept))
