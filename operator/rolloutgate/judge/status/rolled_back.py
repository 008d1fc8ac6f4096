"""The status of a gate whose release was rolled back.

Its verdict stands, and no clock runs. Its workloads are examined as they now are, so that new trouble is named.
"""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from rolloutgate.api import limits, messages
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import CAUSES, UNREAD, Outcome, Reason, State
from rolloutgate.api.status import Attempt, HistoryEntry, Status, TargetStatus
from rolloutgate.api.text import clip
from rolloutgate.judge.clocks import attempts, rollback
from rolloutgate.judge.clocks.attempts import CurrentAttempt
from rolloutgate.judge.clocks.examined import ExaminedTarget, examine_all
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.matching.matches import MatchedObject, earlier_rows
from rolloutgate.judge.rules import passes, rows
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.status import summary
from rolloutgate.judge.status.summary import Verdict
from rolloutgate.judge.steps import Steps

_RETURNED = "has returned to the revision that last passed"


def status_of(
    gate: Gate, matches: Sequence[MatchedObject], back: Set[Key], jobs: JobResults, context: RuleContext
) -> Steps[Status]:
    """`back` holds the workloads that have returned."""
    before, now = gate.status, context.clock.now
    assert before
    # After a verdict, a change of the workloads begins the next attempt by itself, and waits for the gate's update.
    ends = gate.adoption or not before.attempt.outcomes
    attempt, history = attempts.end(gate, now) if ends else (replace(before.attempt, retry=gate.retry), before.history)
    history = attempts.in_words_of_spec(gate, history)
    current = CurrentAttempt(attempt, history, True, None, earlier_rows(gate))
    examined = yield from examine_all(gate, [_whichever_release(each) for each in matches], current, jobs, context)
    made = [_row(each, matched, current, matched.key in back) for each, matched in zip(examined, matches, strict=True)]
    fitted = summary.fit(made, summary.bytes_for_checks(len(before.checks), attempt, history))
    given_up = rollback.first_pass_given_up(attempt, (row for row in made if row.rolled_back))
    remaining = [each.row for each in examined if each.row.key not in back and _runs_the_release(each, given_up)]
    verdict = summary.SUSPENDED if context.spec.suspend else _verdict(gate, attempt, history, fitted, remaining)
    checks = before.checks if verdict.state is State.FAILED and context.spec.checks else ()
    return replace(summary.restate(gate, verdict, fitted, attempt, history, now, checks), rolled_back=not remaining)


def new_trouble(targets: Sequence[TargetStatus]) -> TargetStatus | None:
    """Among the rows of a gate that was rolled back: the worst that is not the release's own failure."""
    troubled = (
        row
        for row in targets
        if row.state is not State.FAILED
        and (row.reason in CAUSES or (row.reason is Reason.NOT_FOUND and row.last_passed_revision))
    )
    return max(troubled, key=summary.rank, default=None)


def is_healthy(status: Status) -> bool:
    """Whether the workloads of a gate that was rolled back are as its settings ask. One that is gone does not count."""
    workloads = (row for row in status.targets if passes.can_roll_back(row.key.kind) and (row.uid or row.rolled_back))
    return all(row.state is State.PASSED or row.reason is Reason.RELEASE_CHANGED for row in workloads)


def _whichever_release(matched: MatchedObject) -> MatchedObject:
    if matched.record is None:
        return matched
    entries = [entry._replace(target=replace(entry.target, expect=None)) for entry in matched.entries]
    return matched._replace(entries=entries)


def _runs_the_release(examined: ExaminedTarget, given_up: int | None) -> bool:
    record = examined.subject.record
    if record is None or record.meta.deleted or not passes.can_roll_back(record.meta.key.kind):
        return False
    return rollback.runs_the_release(examined.row, record, given_up)


def _row(examined: ExaminedTarget, matched: MatchedObject, current: CurrentAttempt, back: bool) -> TargetStatus:
    """`matched` still has the gate's `expect`."""
    row, before = replace(examined.row, rolled_back=back), examined.before
    # Examined with no `expect`, whatever runs now has been taken for the release.
    if stored := current.earlier_rows.get(matched.id):
        row = replace(row, release_fingerprint=stored.release_fingerprint, release_hash=stored.release_hash)
    if examined.start != current.attempt.start_time:
        row = replace(row, start_time=examined.start)
    if before and row.reason in UNREAD:
        return before
    if not examined.finding.passed:
        if before and before.state is State.FAILED and not back and row.uid == before.uid and before.message:
            return replace(row, state=State.FAILED, reason=before.reason, message=before.message)
        return row
    if back or rows.misses_expect(matched):
        what = _RETURNED if back else "is not of the release that the gate expects"
        message = f"it {what}: {row.message}"
        return replace(row, state=State.PROGRESSING, reason=Reason.RELEASE_CHANGED, message=message)
    return row


def _verdict(
    gate: Gate,
    attempt: Attempt,
    history: Sequence[HistoryEntry],
    targets: Sequence[TargetStatus],
    remaining: Sequence[TargetStatus],
) -> Verdict:
    release = f"Release {clip(attempt.release, 63)}" if attempt.release else "The release"
    returned = summary.title(next(row for row in targets if row.rolled_back), gate.namespace)
    if remaining:
        other = summary.title(remaining[0], gate.namespace)
        message = f"{release} was partly rolled back: {returned} {_RETURNED}, and {other} has not."
    else:
        message = f"{release} was rolled back: {returned} {_RETURNED}."
    if trouble := new_trouble(targets):
        message += f" Now, {summary.title(trouble, gate.namespace)} shows {trouble.reason}: {trouble.message}."
    else:
        message += " The next release is judged as usual."
    see = messages.see_explain(gate.name, gate.namespace) if trouble else ""
    verdict = Verdict(State.PROGRESSING, Reason.RELEASE_CHANGED, message)
    entry = next((each for each in history if each.number == attempt.number), None)
    # A mistake in the spec has been corrected, or the gate would not be judged. One in a check's query may not be.
    if entry and entry.outcome is Outcome.FAILED and (entry.reason is not Reason.INVALID_SPEC or entry.checks):
        failure = messages.without_see_explain(entry.message)
        verdict = Verdict(State.FAILED, entry.reason, f"{message} The release had failed: {failure}")
    return verdict._replace(message=summary.within(verdict.message, limits.MAX_MESSAGE_LENGTH - len(see)) + see)
