"""Finishes a status: the gate's one verdict, its conditions, history and figures, within the size limit."""

from bisect import bisect_right
from collections.abc import Sequence, Set
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api import limits, messages
from rolloutgate.api.gate import Gate, checks_checksum, checksum, stored_size
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import AWAITS_PERSON, CAUSES, FAIL_BY_DEADLINE, Outcome, Reason, State
from rolloutgate.api.status import (
    Attempt,
    CheckStatus,
    Condition,
    HistoryEntry,
    Metrics,
    Status,
    TargetStatus,
    whole_seconds,
)
from rolloutgate.api.text import clip, object_title
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.matching.targets import InvalidSpecError
from rolloutgate.judge.rules import passes

# The rest is left for history and conditions: 13 messages, 12 release names of up to six bytes a character, and keys.
_ROWS_BYTES = limits.MAX_STATUS_BYTES - 13 * limits.MAX_MESSAGE_LENGTH - 12 * 6 * limits.MAX_RELEASE_LENGTH - 5000
# And for the attempt's absent pods: a name and a fingerprint each.
_ROWS_BYTES -= limits.MAX_ABSENT_PODS * 280
# The most that a check takes in a history entry, and in its own row without the query.
_SUMMARY_BYTES, _CHECK_BYTES = 400, 5500
_CHECK_RANKS = {Reason.CHECK_SKIPPED: 1, Reason.NO_DATA: 1, Reason.CHECK_UNAVAILABLE: 2}
_ROUTINE = (Reason.ROLLOUT_COMPLETE, Reason.STABILIZING, Reason.GENERATION_NOT_OBSERVED, Reason.ROLLING_OUT)


class Verdict(NamedTuple):
    """A gate's state, reason and message."""

    state: State
    reason: Reason
    message: str


SUSPENDED = Verdict(State.PROGRESSING, Reason.SUSPENDED, "The gate is suspended. Set spec.suspend to false to resume.")


def invalid_spec(why: str) -> Verdict:
    why = within(clip(why, limits.MAX_MESSAGE_LENGTH), limits.MAX_MESSAGE_LENGTH - 1)
    return Verdict(State.FAILED, Reason.INVALID_SPEC, why if why.endswith("?") else f"{why}.")


def rank(row: TargetStatus) -> tuple[int, bool, bool, bool, int]:
    """Higher is worse: by state, then a cause that can fail, any cause, a person awaited, anything not routine."""
    named = row.reason in CAUSES
    routine = _ROUTINE.index(row.reason) if row.reason in _ROUTINE else len(_ROUTINE)
    return row.state.severity, named and row.reason not in FAIL_BY_DEADLINE, named, row.reason in AWAITS_PERSON, routine


def title(row: TargetStatus, namespace: str) -> str:
    return object_title(row.kind, row.name, row.namespace, relative_to=namespace)


def verdict_of(
    gate: Gate, rows: Sequence[TargetStatus], *, remedy: bool = True, noteworthy: Set[Key] = frozenset()
) -> Verdict:
    """A pass repeats the message of the first `noteworthy` target."""
    worst = max(rows, key=rank, default=None)
    if worst is None:
        return Verdict(State.PASSED, Reason.ROLLOUT_COMPLETE, "Every target is optional, and none exists.")
    if worst.reason is Reason.ROLLOUT_COMPLETE and len(rows) > 1:
        notes = (f" {title(row, gate.namespace)}: {row.message}." for row in rows if row.key in noteworthy)
        message = f"All {len(rows)} targets have passed.{next(notes, '')}"
        return Verdict(State.PASSED, Reason.ROLLOUT_COMPLETE, within(message, limits.MAX_MESSAGE_LENGTH))
    message = f"{title(worst, gate.namespace)}: {worst.message or worst.reason}"
    message += "" if message.endswith("?") else "."
    explainable = remedy and (worst.reason in CAUSES or worst.state in (State.FAILED, State.DEGRADED))
    see = messages.see_explain(gate.name, gate.namespace) if explainable else ""
    return Verdict(worst.state, worst.reason, within(message, limits.MAX_MESSAGE_LENGTH - len(see)) + see)


def with_checks(gate: Gate, of_targets: Verdict, checks: Sequence[CheckStatus]) -> Verdict:
    """The checks decide once every target has passed, and a failed one whatever the targets do afterwards."""
    if not checks:
        return of_targets
    worst = max(checks, key=lambda row: (row.failed_for_good, row.state.severity, _CHECK_RANKS.get(row.reason, 0)))
    # A deadline that a check has missed stands while the targets cannot be read.
    stands = worst.failed_for_good or worst.state.severity > of_targets.state.severity
    if of_targets.state is not State.PASSED and not stands:
        return of_targets
    if worst.reason is Reason.ROLLOUT_COMPLETE:
        passed = f" Check {worst.name} has passed." if len(checks) == 1 else f" All {len(checks)} checks have passed."
        return of_targets._replace(message=within(of_targets.message, limits.MAX_MESSAGE_LENGTH - len(passed)) + passed)
    see = messages.see_explain(gate.name, gate.namespace) if worst.state is State.FAILED else ""
    message = within(f"Check {worst.name}: {worst.message}.", limits.MAX_MESSAGE_LENGTH - len(see))
    return Verdict(worst.state, worst.reason, message + see)


def bytes_for_checks(count: int, attempt: Attempt, history: Sequence[HistoryEntry]) -> int:
    """The room that checks need, queries aside. No sample changes it, so none makes a gate too large."""
    summaries = [entry.checks for entry in history if entry.checks and entry.number != attempt.number]
    return count * (_SUMMARY_BYTES + _CHECK_BYTES) + (stored_size(summaries) if summaries else 0)


def fit_queries(
    checks: tuple[CheckStatus, ...], rows: Sequence[TargetStatus], reserved: int
) -> tuple[CheckStatus, ...]:
    """The queries as they were sent are kept only if the targets' rows have left room for them."""
    queries = [row.query for row in checks if row.query]
    if not queries or stored_size([rows, queries]) <= _ROWS_BYTES - reserved:
        return checks
    return tuple(replace(row, query="") for row in checks)


def within(words: str, size: int) -> str:
    """The longest beginning that is stored in `size` bytes, quotes aside."""
    if stored_size(words) - 2 <= size:
        return words
    return words[: bisect_right(range(size + 1), size, key=lambda length: stored_size(words[:length]) - 2) - 1]


def fit(rows: Sequence[TargetStatus], reserved: int = 0) -> tuple[TargetStatus, ...]:
    """Shortens messages, all but the worst row's, until the rows fit. Raises InvalidSpecError if they cannot.

    The last resort is to keep nothing of earlier passes but `lastPassedRevision`.
    """
    longest = limits.MAX_TARGET_MESSAGE_LENGTH
    rows = [row if len(row.message) <= longest else replace(row, message=row.message[:longest]) for row in rows]
    worst = max(rows, key=rank, default=None)
    for length in (160, 40, 0, None):
        if stored_size(rows) <= _ROWS_BYTES - reserved:
            return tuple(rows)
        if length is not None:
            rows = [row if row is worst else _shortened(row, length) for row in rows]
    rows = list(map(passes.forget_all_but_revision, rows))
    if stored_size(rows) <= _ROWS_BYTES - reserved:
        return tuple(rows)
    raise InvalidSpecError(
        f"the status of these {len(rows)} targets would exceed {limits.MAX_STATUS_BYTES} bytes. Split the gate"
    )


def _shortened(row: TargetStatus, length: int) -> TargetStatus:
    return replace(row, message=row.message[:length], last_failure=row.last_failure[:length])


def finish(
    gate: Gate,
    verdict: Verdict,
    rows: tuple[TargetStatus, ...],
    attempt: Attempt,
    history: tuple[HistoryEntry, ...],
    now: datetime,
    checks: tuple[CheckStatus, ...] = (),
) -> Status:
    """Records the verdict, if it is one, in the attempt, the history and the counts."""
    concluded = attempts.conclude(attempt, verdict.state, now)
    completed = None if attempts.has_passed(attempt) else concluded.completion_time
    if completed:
        outcome = Outcome(verdict.state)
        history = attempts.record(history, concluded, outcome, verdict.reason, verdict.message, completed, checks)
    status = restate(gate, verdict, rows, concluded, history, now, checks)
    if not completed or attempt.already_running:
        return status
    reached = concluded.outcomes[len(attempt.outcomes) :]
    metrics = replace(
        status.metrics,
        attempts_passed=status.metrics.attempts_passed + (Outcome.PASSED in reached),
        attempts_failed=status.metrics.attempts_failed + (Outcome.FAILED in reached),
        last_duration_seconds=whole_seconds(concluded.start_time, completed),
    )
    return replace(status, metrics=metrics)


def restate(
    gate: Gate,
    verdict: Verdict,
    rows: tuple[TargetStatus, ...],
    attempt: Attempt,
    history: tuple[HistoryEntry, ...],
    now: datetime,
    checks: tuple[CheckStatus, ...],
) -> Status:
    """A status that shows this verdict, with the attempt, the history and the counts of attempts as they are."""
    earlier = gate.kept.metrics
    status = Status(
        observed_generation=gate.generation,
        state=verdict.state,
        reason=verdict.reason,
        message=verdict.message,
        conditions=_conditions(gate, verdict, now),
        attempt=attempt,
        metrics=Metrics(
            targets_ready=sum(row.state is State.PASSED for row in rows),
            targets_total=len(rows),
            pods_desired=sum(row.desired or 0 for row in rows),
            pods_updated=sum(row.updated or 0 for row in rows),
            pods_available=sum(row.available or 0 for row in rows),
            attempts_passed=earlier.attempts_passed if earlier else 0,
            attempts_failed=earlier.attempts_failed if earlier else 0,
            last_duration_seconds=earlier.last_duration_seconds if earlier else None,
        ),
        targets=rows,
        history=history,
        ready_release=attempt.release if verdict.state is State.PASSED else "",
        checks=checks,
    )
    return replace(status, checksum=checksum(gate.uid, status), checks_checksum=checks_checksum(gate.uid, status))


def _conditions(gate: Gate, verdict: Verdict, now: datetime) -> tuple[Condition, ...]:
    earlier = (
        {(each.type, each.status): each.last_transition_time for each in gate.status.conditions} if gate.status else {}
    )
    conditions = []
    for state in (State.PASSED, State.PROGRESSING, State.FAILED, State.DEGRADED):
        value = str(state is verdict.state)
        since = earlier.get((state.condition, value)) or now.replace(microsecond=0)
        # Many tools show only Ready, so it says why even when it is False.
        message = verdict.message if state in (verdict.state, State.PASSED) else ""
        conditions.append(Condition(state.condition, value, verdict.reason.value, message, gate.generation, since))
    return tuple(conditions)
