"""TODO"""

from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import Workload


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
