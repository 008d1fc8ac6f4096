"""Examines a matched object, and builds its row of the status before any clock is applied."""

from msgspec.structs import replace

from rolloutgate.api import kinds
from rolloutgate.api.reasons import CAUSES, UNREAD, Reason, State
from rolloutgate.api.status import TargetStatus
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Finding, failing
from rolloutgate.judge.matching import job_results
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.matching.matches import MatchedObject
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.judge.rules import examine, passes
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds.job import with_last_failure
from rolloutgate.judge.rules.pods.stability import is_ready
from rolloutgate.judge.steps import Steps, run_to_end

_NOT_THE_RELEASE = UNREAD | {Reason.AWAITING_RELEASE, Reason.RELEASE_CHANGED, Reason.TERMINATING}


def worst_finding(subject: MatchedObject, look: RuleContext) -> Finding:
    return run_to_end(worst_finding_in_steps(subject, look))


def worst_finding_in_steps(matched: MatchedObject, context: RuleContext) -> Steps[Finding]:
    """An object is examined once for each of its entries."""
    if matched.absence:
        return matched.absence
    findings = []
    for entry in matched.entries:
        yield
        if matched.record:
            findings.append(examine.examine(matched.record, entry.target, context))
        else:
            assert matched.remembered and matched.remembered.result
            findings.append(job_results.recall(matched.remembered, matched.remembered.result, entry.target))
    return max(findings, key=lambda each: (not each.passed, bool(each.causes), each.reason in CAUSES))


def recall_job_failure(matched: MatchedObject, finding: Finding, earlier: TargetStatus | None) -> Finding:
    """A Job's controller deletes the pods that are running when it gives up, and with them the reason why."""
    job = matched.record
    if not isinstance(job, Job) or finding.reason is not Reason.JOB_FAILED or finding.last_failure:
        return finding
    if earlier and earlier.uid == job.meta.uid and earlier.reason is Reason.JOB_FAILED:
        return failing(Reason.JOB_FAILED, earlier.message or finding.message, finding.causes[0].since)
    return with_last_failure(finding, _last_failure(job, earlier))


def _last_failure(job: Job, earlier: TargetStatus | None) -> str:
    return earlier.last_failure if earlier and earlier.uid == job.meta.uid else ""


def misses_expect(subject: MatchedObject) -> bool:
    record = subject.record
    return record is not None and any(examine.mismatch(record, entry.target) for entry in subject.entries)


def has_changed(subject: MatchedObject, before: TargetStatus | None) -> bool:
    """Whether the object is new, or has a new revision."""
    record = subject.record
    if record is None:
        return False
    return before is None or (before.uid, before.fingerprint) != (record.meta.uid, record.fingerprint)


def without_clocks(row: TargetStatus) -> TargetStatus:
    row = replace(row, start_time=None, cause=None, cause_since=None, short_since=None, empty_since=None)
    return replace(row, marks=None, rolled_back=False)


def only_last_passed_revision(row: TargetStatus) -> TargetStatus:
    """Of a status that was edited by hand or restored from a backup, keep only what `undo` needs."""
    kind, namespace, name = row.key
    return passes.carry_over(TargetStatus(*kind, row.state, row.reason, namespace, name), row, None)


def build_row(
    subject: MatchedObject, finding: Finding, earlier: TargetStatus | None, jobs: JobResults, look: RuleContext
) -> TargetStatus:
    kind, namespace, name = subject.key
    row = TargetStatus(
        api_version=kind.api_version,
        kind=kind.name,
        namespace=namespace,
        name=name,
        state=State.PASSED if finding.passed else State.PROGRESSING,
        reason=finding.reason,
        message=finding.message,
        fingerprint=subject.selector_hash,
    )
    record = subject.record
    row = passes.carry_over(row, earlier, record) if earlier else row
    if record is None:
        if earlier and (subject.remembered or finding.reason in UNREAD):
            return replace(without_clocks(earlier), state=row.state, reason=row.reason, message=row.message)
        # A workload that has gone is still short of the pods that it wanted.
        return replace(row, desired=earlier.desired, updated=0, available=0) if earlier and earlier.desired else row
    row = replace(row, uid=record.meta.uid, generation=record.meta.generation, fingerprint=record.fingerprint)
    if passes.can_roll_back(kind) and finding.reason not in _NOT_THE_RELEASE:
        row = passes.note_release(row, subject, record, look.spec)
    if record.request and not subject.selected_pod:
        row = replace(row, revision=record.request)
    if isinstance(record, Workload):
        known = earlier.revision if earlier and not has_changed(subject, earlier) else ""
        return replace(
            row,
            revision=(finding.revision or known)[:63],
            desired=record.desired,
            updated=record.counts.updated,
            available=record.counts.available,
            partition=record.partition,
        )
    if isinstance(record, Pod) and record.restart_policy == "Always":
        updated = not any(each.outdated for each in record.containers)
        return replace(row, desired=1, updated=int(updated), available=int(is_ready(record)))
    if isinstance(record, Job) and kind == kinds.JOB:
        own = finding
        if finding.reason is Reason.AWAITING_RELEASE:
            own = examine.examine_release(record, subject.entries[0].target, look)
        # A pod that has since got going has put the earlier trouble behind it.
        carried = "" if finding.marks and finding.marks.placed else _last_failure(record, earlier)
        failure = "" if record.finished else clip(finding.last_failure or carried, 400)
        return replace(row, result=jobs.record(record, own, earlier), last_failure=failure)
    return row
