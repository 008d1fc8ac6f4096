"""What Deployments, StatefulSets, DaemonSets and ReplicaSets have in common, as stored."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from rolloutgate.api import fields
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Cause
from rolloutgate.judge.objects.event import latest_event
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods.evictions import PodOwner


class PodsByRevision(NamedTuple):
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


def as_owner(workload: Workload) -> PodOwner:
    kind, namespace, name = workload.meta.key
    return PodOwner(kind.name, namespace, f"{name}-", workload.desired)


def revision_start(workload: Workload, context: RuleContext) -> datetime:
    """A moment since which it has had its present template, cut to the second as the API server's stamps are."""
    return min(filter(None, (workload.template_written, context.start)), default=fields.LONG_AGO).replace(microsecond=0)


def newest(pods: Iterable[Pod]) -> datetime:
    return max((pod.meta.created for pod in pods), default=fields.LONG_AGO)


def refusal(message: str, since: datetime, pods: Sequence[Pod]) -> Cause:
    """Each pod that does get created shows that the refusal is not for good, and starts its grace period again."""
    created = newest(pods)
    return Cause(
        reason=Reason.FAILED_CREATE,
        message=f"pods cannot be created: {clip(message, 400)}",
        since=max(since, created),
        not_before=created,
    )


def refusal_event(owner: Record, pods: Sequence[Pod], look: RuleContext) -> Cause | None:
    """For kinds whose controller reports a refusal only as an Event. One older than the newest pod is stale."""
    event = latest_event(look.snapshot, owner.meta.uid, "FailedCreate")
    return refusal(event.message, event.first, pods) if event and event.last >= newest(pods) else None
