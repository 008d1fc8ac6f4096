"""Sorts a target's pods by revision, and those at fault by what is wrong with them."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.container import Container
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import REVISION_LABEL, Workload, pods_of
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds import daemonset, deployment, replicaset
from rolloutgate.judge.rules.pods.causes import describe, lingering
from rolloutgate.judge.rules.pods.exits import killing_probe
from rolloutgate.judge.rules.pods.symptoms import Symptom, diagnose
from rolloutgate.releases.revisions import REVISION_ANNOTATION


class Generation(NamedTuple):
    """The pods of one revision. The hash is empty for a kind that has no revisions."""

    hash: str
    number: int | None
    current: bool
    pods: Sequence[Pod]
    # Its ReplicaSet, which has Events of its own.
    owner: Record | None = None


class Detail(Enum):
    """Tells apart faults that share a reason and need different advice."""

    KILLED_FOR_LIVENESS = auto()
    KILLED_FOR_STARTUP = auto()
    FAILING_LIVENESS = auto()
    POST_START_HOOK = auto()
    NODE_BUSY = auto()
    OUT_OF_DISK = auto()
    REFUSED_BY_NODE = auto()
    INITIALIZING = auto()
    KEPT_ALIVE = auto()


class Group(NamedTuple):
    """Pods that fail in the same way."""

    reason: Reason
    message: str
    pods: Sequence[Pod]
    # In the first pod: the container whose log is most likely to say why.
    container: Container | None
    detail: Detail | None = None


def generations(record: Record, snapshot: Snapshot, revision: str) -> list[Generation]:
    """The current one first. `revision` is its hash, as the judge found it."""
    if isinstance(record, Pod):
        return [Generation("", None, True, [record])]
    if not isinstance(record, Workload | Job):
        return []
    if isinstance(record, Job) or record.meta.key.kind == kinds.REPLICA_SET:
        return [Generation("", None, True, _present(snapshot, record))]
    found = _of_replica_sets(record, snapshot) if record.meta.key.kind == kinds.DEPLOYMENT else None
    kept = (each for each in found or _by_label(record, snapshot, revision) if each.current or each.pods)
    return sorted(kept, key=lambda each: (not each.current, -(each.number or 0), each.hash))


def groups(pods: Sequence[Pod], look: RuleContext, *, slow_too: bool) -> list[Group]:
    """With `slow_too`, pods that are unready for no known cause make a group as well."""
    found: dict[tuple[Reason, str, str], list[tuple[Pod, Symptom]]] = {}
    # The one that has crashed most has a previous run to show, and the newest has the freshest Events.
    for pod in sorted(pods, key=lambda p: (sum(c.restarts for c in p.containers), p.meta.created), reverse=True):
        if symptom := _symptom(pod, look, slow_too):
            found.setdefault((symptom.reason, symptom.subject, symptom.predicate), []).append((pod, symptom))
    ranked = sorted(found.values(), key=lambda pairs: (not pairs[0][1].fails, -len(pairs)))
    return [_group([pod for pod, _ in pairs], pairs[0][1], look) for pairs in ranked]


def _present(snapshot: Snapshot, owner: Record) -> list[Pod]:
    return [pod for pod in pods_of(snapshot, owner) if not pod.meta.deleted]


def _of_replica_sets(workload: Workload, snapshot: Snapshot) -> list[Generation]:
    current = deployment.current_replica_set(snapshot, workload)
    return [
        Generation(
            replicaset.revision(each),
            fields.optional_integer(each.meta.annotations, REVISION_ANNOTATION),
            each is current,
            _present(snapshot, each),
            each,
        )
        for each in deployment.replica_sets(snapshot, workload)
    ]


def _by_label(workload: Workload, snapshot: Snapshot, revision: str) -> Iterator[Generation]:
    numbers = {
        each.meta.name.rpartition("-")[2]: each.number
        for each in snapshot.children(workload.meta.uid)
        if isinstance(each, daemonset.ControllerRevision)
    }
    pods: dict[str, list[Pod]] = {revision: []} if revision else {}
    for pod in _present(snapshot, workload):
        pods.setdefault(pod.meta.labels.get(REVISION_LABEL, "").rpartition("-")[2], []).append(pod)
    return (Generation(name, numbers.get(name), name == revision, each) for name, each in pods.items())


def _symptom(pod: Pod, context: RuleContext, slow_too: bool) -> Symptom | None:
    # An evicted pod whose containers obey SIGTERM may end as Succeeded.
    if pod.evicted:
        return Symptom(Reason.EVICTED, "", f"got evicted or refused by the node ({pod.reason})", False, pod.since)
    if pod.phase == "Succeeded":
        return None
    if symptom := diagnose(pod, context):
        return symptom
    if not slow_too or pod.ready:
        return None
    running = next((each for each in pod.containers if each.state == "running" and each.runs_once), None)
    if running:
        return Symptom(Reason.ROLLING_OUT, f"init container {running.name}", "has not finished", False, pod.since)
    if pod.restart_policy != "Always" and lingering(pod):
        name = next(each.name for each in pod.containers if each.state == "running" and not each.init)
        return Symptom(Reason.ROLLING_OUT, f"container {name}", "runs on after another has ended", False, pod.since)
    words = "failed" if pod.phase == "Failed" else "did not become ready so far"
    return Symptom(Reason.ROLLING_OUT, "", words, False, pod.since)


def _group(pods: Sequence[Pod], symptom: Symptom, context: RuleContext) -> Group:
    name, containers = symptom.subject.rpartition(" ")[2], pods[0].containers
    blamed = (
        each for each in containers if (each.name == name if name else each.state == "running" and not each.ready)
    )
    container = next((each for each in blamed if each.state == "running" or each.exit), None)
    return Group(
        symptom.reason, describe(symptom, pods), pods, container, _detail(pods[0], container, symptom, context)
    )


def _detail(pod: Pod, container: Container | None, symptom: Symptom, context: RuleContext) -> Detail | None:
    match symptom.reason:
        case Reason.CRASH_LOOP if "postStart hook" in symptom.predicate:
            return Detail.POST_START_HOOK
        case Reason.CRASH_LOOP if container and (probe := killing_probe(container, pod, context)):
            return Detail.KILLED_FOR_LIVENESS if probe == container.liveness else Detail.KILLED_FOR_STARTUP
        case Reason.NOT_READY if pod.ready:
            return Detail.FAILING_LIVENESS
        case Reason.POD_SANDBOX if symptom.subject:
            return Detail.NODE_BUSY
        case Reason.EVICTED if pod.reason != "Evicted" and not pod.reason.startswith("OutOf"):
            return Detail.REFUSED_BY_NODE
        case Reason.EVICTED if any(word in pod.message.lower() for word in ("ephemeral", "emptydir", "diskpressure")):
            return Detail.OUT_OF_DISK
        case Reason.ROLLING_OUT if container and symptom.subject:
            return Detail.INITIALIZING if container.runs_once else Detail.KEPT_ALIVE
    return None
