"""Notes which revision each workload is rolling away from. With no gate, nothing else says where an undo should go."""

from collections import Counter

from rolloutgate.api import kinds
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import State
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import Workload, pods_of
from rolloutgate.judge.rules.kinds import deployment
from rolloutgate.releases import revisions


class ServingRevisions:
    """For each workload that a wait has seen in the middle of a rollout: the revision that was serving then."""

    def __init__(self) -> None:
        # By the workload and the fingerprint of the template that it was rolling out.
        self._seen: dict[tuple[Key, str], str] = {}

    def observe(self, status: Status, snapshot: Snapshot) -> None:
        for row in status.targets:
            workload = snapshot.get(row.key)
            if (
                not isinstance(workload, Workload)
                or workload.fingerprint != row.fingerprint
                or row.state is State.PASSED
            ):
                continue
            if (row.key, row.fingerprint) not in self._seen and (serving := _serving(workload, row, snapshot)):
                self._seen[row.key, row.fingerprint] = serving

    def of(self, row: TargetStatus) -> str:
        """The revision's hash, or empty if the rollout of this template was not seen."""
        return self._seen.get((row.key, row.fingerprint), "")


def _serving(workload: Workload, row: TargetStatus, snapshot: Snapshot) -> str:
    """Of the other revisions, the one with most ready pods. In a tie, a later one may be a release that failed too."""
    owners = [workload]
    if row.key.kind == kinds.DEPLOYMENT:
        owners = [each for each in deployment.replica_sets(snapshot, workload) if each.fingerprint != row.fingerprint]
    elif not row.revision:
        return ""
    pods = sorted((pod for owner in owners for pod in pods_of(snapshot, owner)), key=lambda pod: pod.meta.created)
    ready = Counter(revisions.hash_of(pod) for pod in pods if pod.ready)
    # A StatefulSet removes a pod before it makes the next, but names the revision that it last completed.
    # Under OnDelete it never moves that name on.
    completed = "" if workload.on_delete else workload.current_revision.rpartition("-")[2]
    candidates = (*(name for name, _ in ready.most_common()), completed)
    return next((each for each in candidates if each not in ("", row.revision)), "")
