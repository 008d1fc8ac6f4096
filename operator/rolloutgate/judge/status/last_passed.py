"""What a pass leaves in each row for later: the revision that `undo` returns to, and whose result a Job's is."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api.status import Attempt, TargetStatus
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.clocks.examined import ExaminedTarget
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.objects.workload import fingerprint_without_restart


def record_fingerprints(rows: Sequence[TargetStatus], examined: Sequence[ExaminedTarget]) -> list[TargetStatus]:
    """For an adopted gate, which must know a rollback before any controller has acted on it."""
    found = {
        each.subject.key: fingerprint_without_restart(each.subject.record) for each in examined if each.subject.record
    }
    return [replace(row, last_passed_fingerprint=found.get(row.key, "")) for row in rows]


def record_pass(
    rows: Sequence[TargetStatus], examined: Sequence[ExaminedTarget], jobs: JobResults, attempt: Attempt
) -> list[TargetStatus]:
    """For when every row has passed."""
    proven = {each.subject.key for each in examined if each.finding.passed and each.finding.proven}
    recorded = []
    for row in rows:
        if row.revision and row.key in proven:
            row = replace(row, last_passed_revision=row.revision)
        if row.result and not attempts.has_passed(attempt):
            row = replace(row, result=replace(row.result, judged_for=jobs.judged_for(row.key, row.result.labels)))
        recorded.append(replace(row, marks=None))
    return recorded
