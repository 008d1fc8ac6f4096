"""A finished Job's result outlives the Job, but never passes for another release's."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property

from rolloutgate.api.gate import Gate, digest
from rolloutgate.api.kinds import JOB, Key
from rolloutgate.api.reasons import FAIL_AFTER_GRACE, FAIL_AT_ONCE, Reason
from rolloutgate.api.spec import Expect, Spec, Target
from rolloutgate.api.status import Result, TargetStatus
from rolloutgate.judge.finding import Finding, failing
from rolloutgate.judge.matching import expect
from rolloutgate.judge.matching.targets import ResolvedTarget
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.records import Record, Template
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot

_MOST_VALUES = 128
_LONGEST_IMAGE = 512


class JobResults:
    """The results of one gate's Jobs: those that its status holds, and those of Jobs deleted since."""

    def __init__(
        self, gate: Gate, spec: Spec, entries: Sequence[ResolvedTarget], snapshot: Snapshot, evidence: Evidence
    ):
        self._gate, self._spec, self._snapshot, self._evidence = gate, spec, snapshot, evidence
        self._entries = [entry for entry in entries if entry.kind == JOB]
        # `gate.status` is None if it was edited by hand or restored, and then no stored result counts.
        rows = gate.status.targets if gate.status and self._entries else ()
        self._rows = {row.key: row for row in rows if row.kind == JOB.name}
        # The rows that hold the result of a Job that is gone.
        self._gone = {key: row for key, row in self._rows.items() if row.result and not snapshot.get(key)}
        self._hashes: dict[object, str] = {}

    @property
    def any_deleted(self) -> bool:
        """If not, `departed` and `remembered` have nothing to give."""
        return bool(self._gone or self._evidence.departed)

    @cached_property
    def _named_keys(self) -> Expect:
        """Holds the key of every label and annotation that an entry selects by or expects."""
        targets = [entry.target for entry in self._entries]
        selected = {each.key: "" for target in targets if target.selector for each in target.selector.requirements()}
        expects = [Expect(labels=selected), *(target.expect for target in targets if target.expect)]
        return Expect(
            labels={key: "" for each in expects for key in each.labels},
            annotations={key: "" for each in expects for key in each.annotations},
            pod_labels={key: "" for each in expects for key in each.pod_labels},
            pod_annotations={key: "" for each in expects for key in each.pod_annotations},
        )

    @cached_property
    def _named_jobs(self) -> set[Key]:
        return {entry.key for entry in self._entries}

    def departed(self, entry: ResolvedTarget) -> list[Record]:
        """Jobs that finished and were deleted before status could record them."""
        found = []
        for key, (job, generation) in self._evidence.departed.items():
            row = self._rows.get(key)
            recorded = row is not None and row.result is not None and row.uid == job.meta.uid
            current = generation == self._gate.generation or bool(entry.target.expect)
            if current and not recorded and _covers(entry, key, job.meta.labels) and not self._snapshot.get(key):
                found.append(job)
        return found

    def remembered(self, entry: ResolvedTarget, present: Sequence[Record]) -> list[TargetStatus]:
        """The rows of Jobs that are gone, and whose results still count for this entry."""
        names = {job.meta.key for job in present}
        judged = self._gate.status is not None and bool(self._gate.status.attempt.outcomes)
        if judged and not names <= self._rows.keys():
            return []  # A new Job under a selector takes the place of those that are gone.
        return [
            row
            for key, row in self._gone.items()
            if row.result
            and key not in names
            and _covers(entry, key, row.result.labels)
            and (
                row.result.judged_for == self.judged_for(key, row.result.labels)
                or (entry.target.expect and not mismatch(row.result, entry.target))
            )
        ]

    def judged_for(self, key: Key, labels: Mapping[str, str]) -> str:
        """A hash of the release and of the entries that match this Job. A result counts only while it stays so."""
        alike = key if key in self._named_jobs else key.namespace, frozenset(labels.items())
        if alike not in self._hashes:
            targets = [entry.target for entry in self._entries if _covers(entry, key, labels)]
            self._hashes[alike] = digest([self._spec.release, targets])
        return self._hashes[alike]

    def record(self, job: Job, finding: Finding, before: TargetStatus | None) -> Result | None:
        """`finding` is the Job's own, whatever `expect` says: the gate that expects it may still be on its way."""
        if not job.finished or not (finding.passed or finding.causes):
            return None
        named, template = self._named_keys, job.template or Template()
        labels = _only(job.meta.labels, named.labels)
        # Seen under an earlier release, it stays that release's until this one passes with the Job still there.
        earlier = before.result if before and before.uid == job.meta.uid else None
        return Result(
            judged_for=earlier.judged_for if earlier else self.judged_for(job.meta.key, labels),
            containers=_bounded(template.containers),
            init_containers=_bounded(template.init_containers),
            labels=labels,
            annotations=_only(job.meta.annotations, named.annotations),
            pod_labels=_only(template.labels, named.pod_labels),
            pod_annotations=_only(template.annotations, named.pod_annotations),
            passed=finding.passed,
            reason=finding.reason,
        )


def mismatch(result: Result, target: Target) -> str | None:
    template = Template(result.containers, result.init_containers, result.pod_labels, result.pod_annotations)
    return expect.mismatch(target.expect, result.labels, result.annotations, template)


def recall(row: TargetStatus, result: Result, target: Target) -> Finding:
    if difference := mismatch(result, target):
        return Finding(Reason.AWAITING_RELEASE, difference)
    message = row.message if row.reason is result.reason else "it completed" if result.passed else "it failed"
    fails = result.reason in FAIL_AT_ONCE | FAIL_AFTER_GRACE
    return failing(result.reason, message) if fails else Finding(result.reason, message)


def _covers(entry: ResolvedTarget, key: Key, labels: Mapping[str, str]) -> bool:
    selector = entry.target.selector
    return key.namespace == entry.namespace and (selector.matches(labels) if selector else key == entry.key)


def _only(values: Mapping[str, str], keys: Container[str]) -> dict[str, str]:
    return _bounded({key: value for key, value in values.items() if key in keys})


def _bounded(values: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in sorted(values.items())[:_MOST_VALUES] if len(value) <= _LONGEST_IMAGE}
