"""Pods that their kubelet evicts or refuses. Each is replaced by a fresh one, so no restart count shows the loop.

Drains, preemption, lost or shut-down nodes and scaling end pods in other ways, and none of them counts here.
"""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Cause
from rolloutgate.judge.objects.event import Event, eviction_link
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods.stability import LONG_RUN_SECONDS

_LONG_RUN = timedelta(seconds=LONG_RUN_SECONDS)
# A replacement may be created just before the last write to the pod that it replaces.
_SLACK = timedelta(seconds=3)
# A kubelet looks for pods to evict every 10 s, and measures their disks less often, so lifetimes in one loop vary.
_LEAST_MARGIN_SECONDS = 20


class PodOwner(NamedTuple):
    """The controller of some pods, as far as it takes to find the Events of those that are gone."""

    kind: str
    namespace: str
    # How its pods' names begin.
    prefix: str
    replicas: int

    @property
    def link(self) -> str:
        return eviction_link(self.namespace, self.prefix)


class Eviction(NamedTuple):
    """The end of one pod. Both times are by the API server's clock."""

    ended: datetime
    # LONG_AGO if the pod is gone and nothing says when it was created.
    created: datetime
    reason: str
    message: str

    @property
    def refused(self) -> bool:
        """The node never let the pod start."""
        return self.reason != "Evicted" or "was rejected" in self.message or "node had condition" in self.message

    def __str__(self) -> str:
        return ": ".join(filter(None, (clip(self.reason, 80), clip(self.message))))


class EvictionLoop(NamedTuple):
    """Evictions of pods that had themselves just replaced evicted ones."""

    first: Eviction
    last: Eviction
    # The longest that one of those pods lasted, in seconds.
    lifetime: float

    def unproven_pods(self, active: Sequence[Pod], missing: int, context: RuleContext) -> int:
        """How many pods, present or missing, have followed it and have yet to outlive the pods before them."""
        seconds = self.lifetime + max(self.lifetime / 2, context.spec.stable_seconds, _LEAST_MARGIN_SECONDS)
        earliest, latest = self.first.ended - _SLACK, self.last.ended + _LONG_RUN
        followers = (pod for pod in active if earliest <= pod.meta.created <= latest)
        unproven = sum(not context.clock.due_or_requeue(_running_since(pod), seconds) for pod in followers)
        return unproven + (missing if missing and not context.clock.due_or_requeue(latest) else 0)

    def cause(self, context: RuleContext) -> Cause:
        lasted = (self.last.ended - self.first.ended).total_seconds() >= context.spec.failure_grace_seconds
        why = clip(self.last.message) or "the kubelet gives no reason"
        return Cause(
            reason=Reason.EVICTED,
            message=f"its pods keep being evicted and replaced: {why}",
            since=self.first.ended if lasted else context.clock.now,
            serving=True,
            recurred=self.last.ended,
        )


def owner_of(pod: Pod, replicas: int = 1) -> PodOwner:
    """A StatefulSet's pod has an ordinal at the end of its name, and any other five random characters."""
    name, kind = pod.meta.name, pod.meta.owner_kind
    prefix = name.rstrip("0123456789") if kind == kinds.STATEFUL_SET.name else name[:-5]
    return PodOwner(kind, pod.meta.key.namespace, prefix, replicas)


def find_evictions(pods: Sequence[Pod], owner: PodOwner, since: datetime, context: RuleContext) -> list[Eviction]:
    """Oldest first. A ReplicaSet leaves evicted pods lying. Of deleted ones, only Events since `since` tell."""
    ended_pods = {pod.meta.uid or pod.meta.name: pod for pod in pods if not pod.active}
    found = {
        uid: Eviction(pod.written or pod.since, pod.meta.created, pod.reason, pod.message)
        for uid, pod in ended_pods.items()
        if pod.evicted
    }
    # A pod whose containers obey SIGTERM may end as Succeeded, and then only its Event says that it was evicted.
    reports = (each for each in context.snapshot.children(owner.link) if isinstance(each, Event))
    relevant = {each.about: each for each in reports if each.about in ended_pods or each.meta.created >= since}
    vacated: dict[object, datetime] = {}
    for index, event in enumerate(sorted(relevant.values(), key=lambda each: (each.meta.created, each.meta.name))):
        # A pod that is gone was created when the one before it in its place was evicted. A ReplicaSet's pods have no
        # places, but once more of them have been evicted than it keeps, the rest were replacements.
        places = {kinds.STATEFUL_SET.name: event.about_name, kinds.DAEMON_SET.name: event.node}
        place = places.get(owner.kind, index % max(owner.replicas, 1))
        created = ended_pods[event.about].meta.created if event.about in ended_pods else vacated.get(place, LONG_AGO)
        found.setdefault(event.about, Eviction(event.meta.created, created, event.reason, event.message))
        vacated[place] = event.meta.created
    return sorted(found.values())


def find_loop(evictions: Sequence[Eviction]) -> EvictionLoop | None:
    ran = [each for each in evictions if not each.refused]
    repeats = [each for each in ran if each.ended - each.created < _LONG_RUN and _is_replacement(each, ran)]
    if not repeats:
        return None
    recent = [each for each in repeats if repeats[-1].ended - each.ended < 2 * _LONG_RUN]
    return EvictionLoop(recent[0], recent[-1], max(each.ended - each.created for each in recent).total_seconds())


def _is_replacement(eviction: Eviction, evictions: Sequence[Eviction]) -> bool:
    """Its pod was created soon after another's eviction. Pods that a node evicts together make no loop."""
    first = bisect_left(evictions, eviction.created - _LONG_RUN, key=lambda each: each.ended)
    end = bisect_left(evictions, eviction.created + _SLACK, key=lambda each: each.ended)
    return any(evictions[index].created < eviction.created for index in range(first, end))


def _running_since(pod: Pod) -> datetime:
    """A pod that waited long for a node has proved nothing meanwhile."""
    if not pod.ready:
        return pod.meta.created
    return min(max(pod.meta.created, pod.seen_ready or pod.written or pod.since), pod.meta.created + _LONG_RUN)
