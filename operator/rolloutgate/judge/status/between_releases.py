"""The status of an adopted gate while a release is being applied, and the gate's spec has yet to follow it.

No clock runs, and the next judgement of the workloads begins a new attempt.
"""

from datetime import datetime

from msgspec.structs import replace

from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.api.text import clip
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.matching.matches import earlier_rows
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.judge.rules import passes, rows
from rolloutgate.judge.status import summary
from rolloutgate.judge.status.summary import Verdict


def status_of(gate: Gate, snapshot: Snapshot, release_change: str, now: datetime) -> Status:
    """For `release_change`, see Evidence."""
    if isinstance(gate.spec, Spec) and gate.spec.suspend:
        verdict = summary.SUSPENDED
    else:
        verdict = Verdict(State.PROGRESSING, Reason.RELEASE_CHANGED, f"{clip(release_change, 240)}.")
    keep = rows.without_clocks if gate.status else rows.only_last_passed_revision
    kept = [_row(keep(row), snapshot) for row in earlier_rows(gate).values() if row.name]
    return summary.restate(gate, verdict, summary.fit(kept), *attempts.end(gate, now), now, ())


def _row(row: TargetStatus, snapshot: Snapshot) -> TargetStatus:
    record = snapshot.get(row.key)
    row = replace(passes.carry_over(row, row, record), state=State.PROGRESSING, reason=Reason.RELEASE_CHANGED)
    if record is None:
        return replace(row, message="it has been removed", desired=None, updated=None, available=None)
    if isinstance(record, Workload):
        row = replace(row, desired=record.desired, updated=record.counts.updated, available=record.counts.available)
    revision = row.revision if (row.uid, row.fingerprint) == (record.meta.uid, record.fingerprint) else ""
    message = "it is judged with the next release"
    return replace(row, message=message, uid=record.meta.uid, fingerprint=record.fingerprint, revision=revision)
