"""What a pass leaves in each row for later: the revision that `undo` returns to, and whose result a Job's is."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api.status import Attempt, TargetStatus
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.clocks.examined import ExaminedTarget
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.rules import passes


def record_pass(
    rows: Sequence[TargetStatus], examined: Sequence[ExaminedTarget], jobs: JobResults, attempt: Attempt
) -> list[TargetStatus]:
    """For when every row has passed."""
    passed = {each.subject.key: each for each in examined if each.finding.passed}
    recorded = []
    for row in rows:
        if each := passed.get(row.key):
            row = passes.remember(row, each.subject, attempt.number, proven=each.finding.proven)
        if row.result and not attempts.has_passed(attempt):
            row = replace(row, result=replace(row.result, judged_for=jobs.judged_for(row.key, row.result.labels)))
        recorded.append(replace(row, marks=None))
    return recorded
