"""Sorts a target's pods by revision."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import REVISION_LABEL, Workload, pods_of
from rolloutgate.judge.rules.kinds import daemonset, deployment, replicaset
from rolloutgate.releases.revisions import REVISION_ANNOTATION


class RevisionPods(NamedTuple):
    """The pods of one revision. The hash is empty for a kind that has no revisions."""

    hash: str
    number: int | None
    current: bool
    pods: Sequence[Pod]
    # Its ReplicaSet, which has Events of its own.
    owner: Record | None = None


def pods_by_revision(record: Record, snapshot: Snapshot, revision: str) -> list[RevisionPods]:
    """The current one first. `revision` is its hash, as the judge found it."""
    if isinstance(record, Pod):
        return [RevisionPods("", None, True, [record])]
    if not isinstance(record, Workload | Job):
        return []
    if isinstance(record, Job) or record.meta.key.kind == kinds.REPLICA_SET:
        return [RevisionPods("", None, True, _present(snapshot, record))]
    found = _of_replica_sets(record, snapshot) if record.meta.key.kind == kinds.DEPLOYMENT else None
    kept = (each for each in found or _by_label(record, snapshot, revision) if each.current or each.pods)
    return sorted(kept, key=lambda each: (not each.current, -(each.number or 0), each.hash))


def _present(snapshot: Snapshot, owner: Record) -> list[Pod]:
    return [pod for pod in pods_of(snapshot, owner) if not pod.meta.deleted]


def _of_replica_sets(workload: Workload, snapshot: Snapshot) -> list[RevisionPods]:
    current = deployment.current_replica_set(snapshot, workload)
    return [
        RevisionPods(
            replicaset.revision(each),
            fields.optional_integer(each.meta.annotations, REVISION_ANNOTATION),
            each is current,
            _present(snapshot, each),
            each,
        )
        for each in deployment.replica_sets(snapshot, workload)
    ]


def _by_label(workload: Workload, snapshot: Snapshot, revision: str) -> Iterator[RevisionPods]:
    numbers = {
        each.meta.name.rpartition("-")[2]: each.number
        for each in snapshot.children(workload.meta.uid)
        if isinstance(each, daemonset.ControllerRevision)
    }
    pods: dict[str, list[Pod]] = {revision: []} if revision else {}
    for pod in _present(snapshot, workload):
        pods.setdefault(pod.meta.labels.get(REVISION_LABEL, "").rpartition("-")[2], []).append(pod)
    return (RevisionPods(name, numbers.get(name), name == revision, each) for name, each in pods.items())
