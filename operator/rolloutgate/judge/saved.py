"""Judges saved objects. There is no attempt, so grace and stability count from the objects' own timestamps."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import FAIL_AT_ONCE, Reason, State
from rolloutgate.api.spec import Spec, Target
from rolloutgate.api.status import TargetStatus
from rolloutgate.judge import rows, summary
from rolloutgate.judge.entries import Entry, InvalidSpecError, Policy, read_entries
from rolloutgate.judge.finding import Clock, Finding, Look
from rolloutgate.judge.matching import Subject, find_subjects
from rolloutgate.judge.progress import own_deadline_message
from rolloutgate.judge.records import Record
from rolloutgate.judge.results import Results
from rolloutgate.judge.snapshot import Evidence, Snapshot
from rolloutgate.judge.summary import Verdict

# Whoever holds the files can read them all.
POLICY = Policy(cross_namespace=True)


class Assessment(NamedTuple):
    verdict: Verdict
    targets: Sequence[TargetStatus] = ()


def judge_gate(gate: Gate, snapshot: Snapshot, now: datetime, evidence: Evidence | None = None) -> Assessment:
    """The gate's stored status is heard only for the results of Jobs that have been cleaned up."""
    spec, evidence = gate.spec, evidence or Evidence()
    try:
        if isinstance(spec, str):
            raise InvalidSpecError(spec)
        entries = read_entries(gate, spec, snapshot, evidence, POLICY)
        jobs = Results(gate, spec, entries, snapshot, evidence)
        subjects = find_subjects(gate, entries, snapshot, jobs)
    except InvalidSpecError as error:
        return Assessment(summary.refusal(str(error)))
    if spec.suspend:
        return Assessment(summary.SUSPENDED)
    look = Look(snapshot, evidence, spec, Clock(now), None)
    found = [(subject, rows.find(subject, look)) for subject in subjects]
    judged = [_row(subject, finding, jobs, look) for subject, finding in found]
    noteworthy = {subject.key for subject, finding in found if finding.noteworthy}
    return Assessment(summary.verdict_of(gate, judged, remedy=False, noteworthy=noteworthy), judged)


def judge_object(record: Record, snapshot: Snapshot, now: datetime, settings: Spec | None = None) -> Assessment:
    """One object, as a gate that named only it would judge it. The first target of `settings` lends its options."""
    key: Key = record.meta.key
    spec = settings or Spec(targets=(Target(kind=key.kind.name),))
    gate = Gate(namespace=key.namespace, name=key.name, spec=spec)
    entry = Entry(spec.targets[0], key.kind, key.namespace, snapshot.availability(key.kind, key.namespace))
    look = Look(snapshot, Evidence(), spec, Clock(now), None)
    subject = Subject(key, [entry], record)
    row = _row(subject, rows.find(subject, look), Results(gate, spec, [], snapshot, look.evidence), look)
    return Assessment(summary.verdict_of(gate, [row], remedy=False), [row])


def _row(subject: Subject, finding: Finding, jobs: Results, look: Look) -> TargetStatus:
    row = rows.lay_out(subject, finding, None, jobs, look)
    for cause in finding.causes:
        if cause.reason in FAIL_AT_ONCE or look.clock.reached(cause.since, look.spec.failure_grace_seconds):
            return replace(row, state=State.FAILED, reason=cause.reason, message=cause.message)
    if finding.gave_up and not finding.passed and finding.reason is not Reason.STABILIZING:
        message = own_deadline_message(row.reason, row.message)
        return replace(row, state=State.FAILED, reason=Reason.PROGRESS_DEADLINE_EXCEEDED, message=message)
    return row
