"""What Deployments, StatefulSets, DaemonSets and ReplicaSets have in common, as stored."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from rolloutgate.api.reasons import Reason
from rolloutgate.api.selectors import Selector
from rolloutgate.judge import fields
from rolloutgate.judge.fields import Json
from rolloutgate.judge.finding import Cause, Look
from rolloutgate.judge.kinds.event import latest_event
from rolloutgate.judge.pods.evictions import PodOwner
from rolloutgate.judge.pods.record import Pod
from rolloutgate.judge.records import Meta, Record, read_template, template_fingerprint
from rolloutgate.judge.snapshot import Snapshot

REVISION_LABEL = "controller-revision-hash"


class Counts(NamedTuple):
    """As the workload's controller reports them."""

    present: int
    updated: int
    ready: int
    available: int


class Workload(Record, frozen=True, gc=False, kw_only=True):
    desired: int
    counts: Counts
    observed: int | None
    has_status: bool
    selector: Selector | None
    min_ready_seconds: int
    # In pods. Zero where the strategy has no such figure.
    max_unavailable: int = 0
    on_delete: bool = False
    paused: bool = False
    partition: int = 0
    # A condition saying that pods, or a ReplicaSet, cannot be created.
    refusal: fields.Condition | None = None
    # Deployment.
    gave_up: datetime | None = None
    # DaemonSet: nodes that still have its pod, but that `desired` and `counts` leave out.
    misscheduled: int = 0
    # StatefulSet.
    first_ordinal: int = 0
    ordered: bool = False
    current_revision: str = ""
    update_revision: str = ""
    # By the API server's clock: the pod template has not changed since.
    template_written: datetime | None = None
    # Deployment: how often the name of the ReplicaSet that it wanted was taken by one with another template.
    collisions: int = 0


class Fleet(NamedTuple):
    """A workload's pods, sorted by its kind's rule. Terminating and finished pods are included."""

    revision: str
    new: Sequence[Pod]
    old: Sequence[Pod]
    # The old pods that a partition keeps as they are.
    partitioned: Sequence[Pod] = ()
    # Its controller counts pods that should go.
    surplus: int = 0
    # Why pods are missing, and what keeps the controller from going on.
    refusal: Cause | None = None
    blocker: Cause | None = None
    # By name: the nodes whose pods are left out.
    ignored: Sequence[str] = ()
    # How many of those nodes are among the workload's desired ones.
    ignored_desired: int = 0
    # What the message should add, about something that could not be read.
    remark: str = ""
    # Where only counts are known: how many of the available pods are new, if the kind can tell.
    new_available: int | None = None
    # The object that creates the new pods, where that is not the workload itself.
    owner: Workload | None = None
    # Pods of the current revision that its controller no longer wants.
    unwanted: Sequence[Pod] = ()


def trim(meta: Meta, body: Json, desired: int, counts: Counts) -> Workload:
    spec, status = fields.mapping(body, "spec"), fields.mapping(body, "status")
    template = fields.mapping(spec, "template")
    try:
        selector = msgspec.convert(spec.get("selector"), Selector)
    except msgspec.ValidationError:
        selector = None
    return Workload(
        meta=meta,
        fingerprint=template_fingerprint(template),
        template=read_template(template),
        desired=desired,
        counts=counts,
        observed=fields.observed_generation(status),
        has_status=bool(status),
        selector=selector,
        min_ready_seconds=fields.count(spec, "minReadySeconds"),
        on_delete=fields.mapping(spec, "updateStrategy").get("type") == "OnDelete",
        template_written=_template_written(body),
    )


def _template_written(body: Json) -> datetime | None:
    entries = fields.mappings(fields.mapping(body, "metadata"), "managedFields")
    times = (fields.time(e, "time") for e in entries if "f:template" in fields.mapping(e, "fieldsV1", "f:spec"))
    return max(times, default=None)


def as_owner(workload: Workload) -> PodOwner:
    kind, namespace, name = workload.meta.key
    return PodOwner(kind.name, namespace, f"{name}-", workload.desired)


def revision_start(workload: Workload, look: Look) -> datetime:
    """A moment since which it has had its present template, cut to the second as the API server's stamps are."""
    return min(filter(None, (workload.template_written, look.start)), default=fields.LONG_AGO).replace(microsecond=0)


def replica_counts(status: Json, updated: str = "updatedReplicas") -> Counts:
    names = ("replicas", updated, "readyReplicas", "availableReplicas")
    return Counts(*(fields.count(status, name) for name in names))


def scaled(parent: Json, name: str, total: int, default: int | str, *, round_up: bool) -> int:
    """A field that is a count or a percentage of `total`."""
    value = parent.get(name, default)
    if isinstance(value, str) and value.endswith("%"):
        hundredths = fields.count({name: value[:-1]}, name) * total
        return -(-hundredths // 100) if round_up else hundredths // 100
    return fields.count({name: value}, name)


def pods_of(snapshot: Snapshot, owner: Record) -> list[Pod]:
    return [each for each in snapshot.children(owner.meta.uid) if isinstance(each, Pod)]


def newest(pods: Iterable[Pod]) -> datetime:
    return max((pod.meta.created for pod in pods), default=fields.LONG_AGO)


def refusal(message: str, since: datetime, pods: Sequence[Pod]) -> Cause:
    """Each pod that does get created shows that the refusal is not for good, and starts its grace period again."""
    created = newest(pods)
    return Cause(
        reason=Reason.FAILED_CREATE,
        message=f"pods cannot be created: {fields.clip(message, 400)}",
        since=max(since, created),
        not_before=created,
    )


def refusal_event(owner: Record, pods: Sequence[Pod], look: Look) -> Cause | None:
    """For kinds whose controller reports a refusal only as an Event. One older than the newest pod is stale."""
    event = latest_event(look.snapshot, owner.meta.uid, "FailedCreate")
    return refusal(event.message, event.first, pods) if event and event.last >= newest(pods) else None
