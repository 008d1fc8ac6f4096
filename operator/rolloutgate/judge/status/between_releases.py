"""The status of an adopted gate whose workloads are no longer what its attempt was judging.

Either a release is being applied, and the gate's spec has yet to follow it, or the last one was rolled back. No clock
runs, and the next judgement of the workloads begins a new attempt.
"""

from collections.abc import Collection
from datetime import datetime

from msgspec.structs import replace

from rolloutgate.api import limits, messages
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import Outcome, Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Attempt, HistoryEntry, Status, TargetStatus
from rolloutgate.api.text import clip
from rolloutgate.judge.clocks import attempts, rollback
from rolloutgate.judge.matching.matches import earlier_rows
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.judge.rules import rows
from rolloutgate.judge.status import summary
from rolloutgate.judge.status.summary import Verdict


def status_of(gate: Gate, snapshot: Snapshot, release_change: str, now: datetime) -> Status | None:
    """None if the workloads can be judged. For `release_change`, see Evidence."""
    back = rollback.rolled_back_workloads(gate, snapshot)
    if not back and not release_change:
        return None
    attempt, history = _end_attempt(gate, now)
    if isinstance(gate.spec, Spec) and gate.spec.suspend:
        verdict = summary.SUSPENDED
    elif back:
        verdict = _rolled_back(attempt, history, back[0])
    else:
        verdict = Verdict(State.PROGRESSING, Reason.RELEASE_CHANGED, f"{clip(release_change, 240)}.")
    keep = rows.without_clocks if gate.status else rows.only_last_passed_revision
    kept = [_row(keep(row), snapshot, back) for row in earlier_rows(gate).values() if row.name]
    checks = gate.status.checks if gate.status and verdict.state is State.FAILED else ()
    status = summary.restate(gate, verdict, summary.fit(kept), attempt, history, now, checks)
    return replace(status, rolled_back=bool(back))


def _end_attempt(gate: Gate, now: datetime) -> tuple[Attempt, tuple[HistoryEntry, ...]]:
    status = gate.status
    attempt, history = (status.attempt, status.history) if status else attempts.begin(gate, now)
    if status and not attempt.outcomes and not attempt.ended:
        history = attempts.record(
            history, attempt, Outcome.SUPERSEDED, status.reason, status.message, now, status.checks
        )
    return replace(attempt, ended=True, retry=gate.retry), history


def _rolled_back(attempt: Attempt, history: tuple[HistoryEntry, ...], workload: Key) -> Verdict:
    message = (
        f"Release {clip(attempt.release, 63)} was rolled back: {workload.kind.name}/{clip(workload.name, 63)} has "
        "returned to the revision that last passed. The next release is judged as usual."
    )
    entry = next((each for each in history if each.number == attempt.number), None)
    if entry is None or entry.outcome is not Outcome.FAILED:
        return Verdict(State.PROGRESSING, Reason.RELEASE_CHANGED, message)
    message += f" It had failed: {messages.without_see_explain(entry.message)}"
    return Verdict(State.FAILED, entry.reason, summary.within(message, limits.MAX_MESSAGE_LENGTH))


def _row(row: TargetStatus, snapshot: Snapshot, back: Collection[Key]) -> TargetStatus:
    record = snapshot.get(row.key)
    row = replace(row, state=State.PROGRESSING, reason=Reason.RELEASE_CHANGED)
    if record is None:
        return replace(row, message="it has been removed", desired=None, updated=None, available=None)
    if isinstance(record, Workload):
        row = replace(row, desired=record.desired, updated=record.counts.updated, available=record.counts.available)
    if row.key in back:
        # The row keeps the fingerprint of the release that was taken back, by which the rollback is known.
        return replace(row, message="it has returned to the revision that last passed")
    revision = row.revision if (row.uid, row.fingerprint) == (record.meta.uid, record.fingerprint) else ""
    message = "it is judged with the next release"
    return replace(row, message=message, uid=record.meta.uid, fingerprint=record.fingerprint, revision=revision)
