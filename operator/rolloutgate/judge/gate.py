"""The judge. A gate, a snapshot and the time go in; the next status and the next moment worth looking come out."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api.downgrade import in_known_words
from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import UNREAD, Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Attempt, Status, TargetStatus
from rolloutgate.judge.clock import Clock
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.clocks.after_pass import monitor
from rolloutgate.judge.clocks.examined import ExaminedTarget, replaced_pod_row
from rolloutgate.judge.clocks.progress import advance
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.matching.matches import MatchedObject, earlier_rows, match_objects
from rolloutgate.judge.matching.targets import InvalidSpecError, Policy, resolve_targets
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot
from rolloutgate.judge.rules import rows
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.status import summary

_MOST_WITNESSES = 3
# As many as fit in a row's revision.
_MOST_FINGERPRINTS = 4


class Judgement(NamedTuple):
    status: Status
    # When the answer may change though no object does.
    wake: datetime | None = None
    # For a new verdict: the objects to read live before anyone is told.
    confirm: tuple[Key, ...] = ()
    # For a new failure: the workloads that count more ready pods than the snapshot holds.
    lagging: tuple[Key, ...] = ()


def judge(
    gate: Gate,
    snapshot: Snapshot,
    now: datetime,
    evidence: Evidence | None = None,
    policy: Policy | None = None,
    calm_until: datetime = LONG_AGO,
    controllers_back: datetime = LONG_AGO,
) -> Judgement:
    """Until `calm_until`, no clock fails or demotes the gate: the cluster is catching up after an outage.

    Until `controllers_back`, neither does a lack of progress with no cause: a controller may still be away.
    """
    gate = in_known_words(gate)
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    try:
        if isinstance(gate.spec, str):
            raise InvalidSpecError(gate.spec)
        clock = Clock(now, calm_until, controllers_back)
        return _judge(gate, gate.spec, snapshot, evidence or Evidence(), policy or Policy(), clock)
    except InvalidSpecError as error:
        return Judgement(_refuse(gate, str(error), now))


def _judge(gate: Gate, spec: Spec, snapshot: Snapshot, evidence: Evidence, policy: Policy, clock: Clock) -> Judgement:
    entries = resolve_targets(gate, spec, snapshot, evidence, policy)
    jobs = JobResults(gate, spec, entries, snapshot, evidence)
    subjects = match_objects(gate, entries, snapshot, jobs)
    earlier = earlier_rows(gate)
    current = attempts.current_status(gate)
    if current and current.reason is Reason.INVALID_SPEC:
        current = None
    continues = current is not None and not (
        attempts.is_outdated(current, subjects, earlier) or attempts.lost_its_failure(current, subjects)
    )
    attempt, history = (current.attempt, current.history) if current and continues else attempts.begin(gate, clock.now)
    if continues and attempt.outcomes:
        attempt = attempts.with_absent_pods(attempt, subjects, earlier.values())
    predecessor = replaced_pod_row(subjects, earlier) if attempts.has_passed(attempt) else None
    cache: dict[object, object] = {}

    def examine(subject: MatchedObject) -> ExaminedTarget:
        known = earlier.get(subject.id)
        changed = rows.has_changed(subject, known)
        before = known if continues and not changed else None
        if before is None and subject.selected_pod:
            before = (known or predecessor) if attempts.has_passed(attempt) else None
        start = (before.start_time if before else None) or attempt.start_time
        if changed and not subject.selected_pod and not attempts.has_passed(attempt):
            start = clock.now
        context = RuleContext(snapshot, evidence, spec, clock, start, cache)
        finding = rows.recall_failure(subject, rows.worst_finding(subject, context), known if gate.status else None)
        if finding.reason is Reason.AWAITING_RELEASE and current and attempts.awaits_gate(subject, known, current):
            message = f"it has moved to another release: {finding.message}. Update the gate's expect"
            finding = replace(finding, reason=Reason.RELEASE_CHANGED, message=message)
        # A status that is not the judge's own keeps only its way back.
        row = rows.build_row(subject, finding, known if gate.status else known and _way_back(known), jobs, context)
        if subject.selected_pod and not subject.key.name:
            fingerprints = sorted(attempts.pod_fingerprints(earlier.values()))
            row = replace(row, revision=" ".join(fingerprints[:_MOST_FINGERPRINTS]))
        return ExaminedTarget(subject, finding, row, before, start)

    cases = [examine(subject) for subject in subjects]
    if spec.suspend:
        held = [_suspended(case.row) for case in cases]
        return Judgement(summary.finish(gate, summary.SUSPENDED, summary.fit(held), attempt, history, clock.now))
    if attempts.has_passed(attempt):
        judged = monitor(cases, spec, clock)
    else:
        judged, attempt = advance(cases, attempt, spec, clock)
    if all(row.state is State.PASSED for row in judged):
        judged = _remember_pass(judged, cases, jobs, attempt)
    fitted = summary.fit(judged)
    verdict = summary.verdict_of(gate, fitted, noteworthy={c.subject.key for c in cases if c.finding.noteworthy})
    status = summary.finish(gate, verdict, fitted, attempt, history, clock.now)
    if status.state is State.PROGRESSING or (continues and current and current.state is status.state):
        return Judgement(status, clock.wake)
    return Judgement(status, clock.wake, *_to_confirm(status, cases))


def _way_back(row: TargetStatus) -> TargetStatus:
    kind = row.key.kind
    last_passed = row.last_passed_revision
    return TargetStatus(*kind, row.state, row.reason, row.namespace, row.name, last_passed_revision=last_passed)


def _suspended(row: TargetStatus) -> TargetStatus:
    return replace(row, state=State.PROGRESSING, reason=Reason.SUSPENDED, message="the gate is suspended")


def _remember_pass(
    judged: Sequence[TargetStatus], cases: Sequence[ExaminedTarget], jobs: JobResults, attempt: Attempt
) -> list[TargetStatus]:
    proven = {case.subject.key for case in cases if case.finding.passed and case.finding.proven}
    remembered = []
    for row in judged:
        if row.revision and row.key in proven:
            row = replace(row, last_passed_revision=row.revision)
        if row.result and not attempts.has_passed(attempt):
            row = replace(row, result=replace(row.result, judged_for=jobs.judged_for(row.key, row.result.labels)))
        remembered.append(replace(row, marks=None))
    return remembered


def _to_confirm(status: Status, cases: Sequence[ExaminedTarget]) -> tuple[tuple[Key, ...], tuple[Key, ...]]:
    deciding = {row.key for row in status.targets if row.state is status.state}
    cases = [case for case in cases if case.subject.key in deciding and case.finding.reason not in UNREAD]
    objects = [c.subject.key for c in cases if c.subject.key.name and c.finding.reason is not Reason.KIND_NOT_INSTALLED]
    pods = sorted((each for case in cases for each in case.finding.witnesses), key=lambda each: each[0], reverse=True)
    lagging = [case.subject.key for case in cases if case.finding.lagging and status.state is not State.PASSED]
    return tuple(dict.fromkeys([*objects, *(key for _, key in pods[:_MOST_WITNESSES])])), tuple(lagging)


def _refuse(gate: Gate, why: str, now: datetime) -> Status:
    """The earlier rows stay, so that a typo costs no `lastPassedRevision` and no Job's result."""
    verdict = summary.SUSPENDED if isinstance(gate.spec, Spec) and gate.spec.suspend else summary.invalid_spec(why)
    current = attempts.current_status(gate)
    continues = current is not None and current.reason is verdict.reason
    attempt, history = (current.attempt, current.history) if current and continues else attempts.begin(gate, now)
    kept = tuple(
        replace(
            rows.without_clocks(row if gate.status else _way_back(row)),
            state=verdict.state,
            reason=verdict.reason,
            message="",
        )
        for row in earlier_rows(gate).values()
        if row.name
    )
    return summary.finish(gate, verdict, kept, attempt, history, now)
