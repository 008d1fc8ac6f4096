"""When an attempt begins, and what the history keeps of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api import kinds, limits
from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import WITHOUT_CHECKS, Outcome, Reason, State
from rolloutgate.api.status import Attempt, CheckStatus, CheckSummary, HistoryEntry, Status, TargetStatus
from rolloutgate.judge.matching.matches import MatchedObject, RowId, earlier_rows
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.judge.rules.rows import has_changed, misses_expect

_PASSED_EMPTY = (Reason.SCALED_TO_ZERO, Reason.NO_ELIGIBLE_NODES)
_ORDINAL = re.compile(r"-[0-9]{1,4}$")
_ONE_APPLY = timedelta(seconds=5)


class CurrentAttempt(NamedTuple):
    """The attempt that a judgement belongs to, and what the stored status lends it."""

    attempt: Attempt
    history: tuple[HistoryEntry, ...]
    # False if the attempt begins with this judgement.
    continues: bool
    # The stored status, if it judged this very spec and retry.
    status: Status | None
    # The stored rows, whichever attempt they are of.
    earlier_rows: Mapping[RowId, TargetStatus]


def continue_or_begin(gate: Gate, matches: Sequence[MatchedObject], now: datetime) -> CurrentAttempt:
    status, earlier = current_status(gate), earlier_rows(gate)
    # A query that its source refuses is found within an attempt. Any other mistake keeps one from beginning.
    if status and status.reason is Reason.INVALID_SPEC and not status.checks:
        status = None
    if (
        status is None
        or status.attempt.ended
        or is_outdated(status, matches, earlier)
        or _failed_object_is_gone(status, matches)
    ):
        return CurrentAttempt(*begin(gate, now), False, status, earlier)
    attempt = (
        _with_absent_pods(status.attempt, matches, earlier.values()) if status.attempt.outcomes else status.attempt
    )
    return CurrentAttempt(attempt, status.history, True, status, earlier)


def current_status(gate: Gate) -> Status | None:
    """The gate's status, if it was written for its present generation and retry annotation."""
    status = gate.status
    if status and (status.observed_generation, status.attempt.retry) == (gate.generation, gate.retry):
        return status
    return None


def is_outdated(status: Status, subjects: Sequence[MatchedObject], earlier: Mapping[RowId, TargetStatus]) -> bool:
    """Whether something has happened, after a verdict, that deserves a verdict of its own."""
    if not status.attempt.outcomes:
        return False
    known_images = pod_fingerprints(earlier.values())
    for matched in subjects:
        record, before = matched.record, earlier.get(matched.id)
        if record is None or awaits_gate_update(matched, before, status):
            continue
        if matched.selected_pod and (before is None or before.uid != record.meta.uid):
            # One pod replacing another is no release, unless it brings new images.
            returns = status.attempt.absent_pods.get(record.meta.name) == record.fingerprint
            if (record.fingerprint not in known_images and not returns) or (
                before and before.reason is Reason.RELEASE_CHANGED
            ):
                return True
        elif (
            before is None
            or has_changed(matched, before)
            or before.reason is Reason.RELEASE_CHANGED
            or (isinstance(record, Workload) and _gets_more_untested_pods(record, before))
            or _has_new_request(matched, before)
        ):
            return True
    return False


def _failed_object_is_gone(status: Status, matches: Sequence[MatchedObject]) -> bool:
    """A failed object has left an optional target or a selector. What remains is judged in an attempt of its own."""
    present = {matched.key for matched in matches}
    failed = [row for row in status.targets if row.state is State.FAILED or row.rolled_back]
    if not failed or any(not row.name or row.key in present for row in failed):
        return False
    # A pod that takes a failed one's place, or the lack of one, is judged in the same attempt.
    known = {row.key for row in status.targets if row.state is State.PASSED}
    return all(key in known for key in present if key.kind == kinds.POD)


def _with_absent_pods(attempt: Attempt, matches: Sequence[MatchedObject], earlier: Iterable[TargetStatus]) -> Attempt:
    """Remembers the images of pods with an ordinal for as long as they are gone, so that their return is no release."""
    left = {row.name: row.fingerprint for row in earlier if row.kind == kinds.POD.name and _ORDINAL.search(row.name)}
    if not left and not attempt.absent_pods:
        return attempt
    present = {matched.key.name for matched in matches if matched.key.kind == kinds.POD}
    absent = [(name, images) for name, images in (left | attempt.absent_pods).items() if images and name not in present]
    return replace(attempt, absent_pods=dict(sorted(absent)[: limits.MAX_ABSENT_PODS]))


def _has_new_request(matched: MatchedObject, before: TargetStatus) -> bool:
    """It was asked for a change, such as a resize, and has yet to carry it out. A row from 0.1 has no `revision`."""
    record = matched.record
    asked = record is not None and record.change_pending and before.revision not in ("", record.request)
    return asked and not matched.selected_pod


def pod_fingerprints(rows: Iterable[TargetStatus]) -> set[str]:
    """Those of the Pod targets, and those that a selector short of pods remembers in its row's `revision`."""
    pods = (row for row in rows if (row.api_version, row.kind) == kinds.POD)
    return {each for row in pods for each in (row.fingerprint if row.name else row.revision).split()}


def _gets_more_untested_pods(workload: Workload, before: TargetStatus) -> bool:
    """The revision has yet to prove itself, and now gets its first pods, or more than its canaries."""
    if before.revision and before.last_passed_revision == before.revision:
        return False
    return (before.reason in _PASSED_EMPTY and workload.desired > 0) or workload.partition < before.partition


def awaits_gate_update(subject: MatchedObject, before: TargetStatus | None, status: Status) -> bool:
    """After its verdict, a target has moved off an unchanged `expect`. The gate's update is probably on its way."""
    if before is None:
        judged = subject.selected_pod and (has_passed(status.attempt) or status.reason is Reason.RELEASE_CHANGED)
    else:
        judged = before.state in (State.PASSED, State.DEGRADED) or before.reason is Reason.RELEASE_CHANGED
        judged = judged or before.rolled_back
        # A failed release is being rolled back, or fixed.
        judged = judged or bool(status.attempt.outcomes and before.uid and has_changed(subject, before))
    if judged and subject.remembered and before:
        return before.reason is Reason.RELEASE_CHANGED
    return judged and misses_expect(subject)


def has_passed(attempt: Attempt) -> bool:
    return Outcome.PASSED in attempt.outcomes


def begin(gate: Gate, now: datetime) -> tuple[Attempt, tuple[HistoryEntry, ...]]:
    previous = gate.status
    history = gate.kept.history
    release = "" if isinstance(gate.spec, str) else gate.spec.release
    unfinished = previous and not previous.attempt.outcomes and not previous.attempt.ended
    if previous and unfinished and not _began_midway(previous, release, now):
        ended = previous.attempt, Outcome.SUPERSEDED, previous.reason, previous.message
        history = record(history, *ended, now, previous.checks)
    history = in_words_of_spec(gate, history)
    number = max([previous.attempt.number if previous else 0, *(entry.number for entry in history)]) + 1
    attempt = Attempt(number=number, start_time=now, last_progress_time=now, release=release, retry=gate.retry)
    if not isinstance(gate.spec, str) and gate.spec.source:
        attempt = replace(attempt, commit=gate.spec.source.commit)
    if number == 1 and gate.adoption and gate.adoption.already_running:
        attempt = replace(attempt, already_running=True)
    return attempt, history[-limits.MAX_HISTORY :]


def in_words_of_spec(gate: Gate, history: tuple[HistoryEntry, ...]) -> tuple[HistoryEntry, ...]:
    """See WITHOUT_CHECKS."""
    if isinstance(gate.spec, str) or gate.spec.checks:
        return history
    return tuple(replace(e, reason=WITHOUT_CHECKS[e.reason]) if e.reason in WITHOUT_CHECKS else e for e in history)


def end(gate: Gate, now: datetime) -> tuple[Attempt, tuple[HistoryEntry, ...]]:
    """The gate's attempt gets no further verdict, and the next judgement of its targets begins another."""
    status = gate.status
    attempt, history = (status.attempt, status.history) if status else begin(gate, now)
    if status and not attempt.outcomes and not attempt.ended:
        history = record(history, attempt, Outcome.SUPERSEDED, status.reason, status.message, now, status.checks)
    return replace(attempt, ended=True, retry=gate.retry), history


def _began_midway(status: Status, next_release: str, now: datetime) -> bool:
    """A tool changed an object a moment before the gate, so the attempt bears the name of a release that had ended."""
    attempt, last = status.attempt, status.history[-1] if status.history else None
    ended = last is not None and last.outcome is not Outcome.SUPERSEDED and last.release == attempt.release
    moving = attempt.release not in ("", next_release) or any(
        r.reason is Reason.RELEASE_CHANGED for r in status.targets
    )
    return ended and moving and now - attempt.start_time < _ONE_APPLY


def record(
    history: tuple[HistoryEntry, ...],
    attempt: Attempt,
    outcome: Outcome,
    reason: Reason,
    message: str,
    when: datetime,
    checks: Sequence[CheckStatus] = (),
) -> tuple[HistoryEntry, ...]:
    """An attempt has one entry, which holds its last outcome."""
    begun = tuple(CheckSummary(c.name, c.reason, c.good, c.bad, c.bound, c.last_value) for c in checks if c.start_time)
    entry = HistoryEntry(attempt.number, attempt.start_time, when, outcome, reason, message, attempt.release, begun)
    had_failed = outcome is Outcome.PASSED and Outcome.FAILED in attempt.outcomes
    repeat = any(each.repeat for each in history if each.number == attempt.number)
    entry = replace(entry, already_running=attempt.already_running, had_failed=had_failed, repeat=repeat)
    return (*(each for each in history if each.number != attempt.number), entry)[-limits.MAX_HISTORY :]


def conclude(attempt: Attempt, state: State, now: datetime) -> Attempt:
    if has_passed(attempt):
        return attempt
    if state not in (State.PASSED, State.FAILED):
        return replace(attempt, completion_time=None)
    outcome = Outcome(state.value)
    if state is State.FAILED and attempt.completion_time:
        return attempt
    outcomes = attempt.outcomes if outcome in attempt.outcomes else (*attempt.outcomes, outcome)
    attempt = replace(attempt, completion_time=now, outcomes=outcomes)
    return replace(attempt, stopped_since=None, stopped_millis=0) if state is State.PASSED else attempt
