"""Pods that their kubelet evicts or refuses. Each is replaced by a fresh one, so no restart count shows the loop.

Drains, preemption, lost or shut-down nodes and scaling end pods in other ways, and none of them counts here.
"""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.fields import LONG_AGO, clip
from rolloutgate.judge.finding import Cause, Look
from rolloutgate.judge.kinds.event import Event, eviction_link
from rolloutgate.judge.pods.record import Pod
from rolloutgate.judge.pods.stability import LONG_RUN_SECONDS
from rolloutgate.judge.records import Record

_LONG_RUN = timedelta(seconds=LONG_RUN_SECONDS)
# A replacement may be created just before the last write to the pod that it replaces.
_SLACK = timedelta(seconds=3)
# A kubelet looks for pods to evict every 10 s, and measures their disks less often, so lifetimes in one loop vary.
_LEAST_MARGIN_SECONDS = 20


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


def find_evictions(pods: Sequence[Pod], owner: Record | None, since: datetime, look: Look) -> list[Eviction]:
    """Oldest first. A ReplicaSet leaves evicted pods lying. Of deleted ones, only Events since `since` tell."""
    lying = {pod.meta.uid or pod.meta.name: pod for pod in pods if not pod.active}
    found = {
        uid: Eviction(pod.written or pod.since, pod.meta.created, pod.reason or "Evicted", pod.message)
        for uid, pod in lying.items()
        if pod.evicted
    }
    last_in_place: dict[str, datetime] = {}
    for event in _events(owner, look) if owner else ():
        # A pod whose containers obey SIGTERM may end as Succeeded, with no word of the eviction.
        pod = lying.get(event.about)
        if pod or event.meta.created >= since:
            place = event.about_name if owner and owner.meta.key.kind == kinds.STATEFUL_SET else event.node
            created = pod.meta.created if pod else last_in_place.get(place, LONG_AGO)
            found.setdefault(event.about, Eviction(event.meta.created, created, event.reason, event.message))
            # A ReplicaSet's pods share nodes, so there one eviction after another need not be of its replacement.
            if owner and owner.meta.key.kind != kinds.REPLICA_SET:
                last_in_place[place] = event.meta.created
    return sorted(found.values())


def eviction_loop(
    evictions: Sequence[Eviction], active: Sequence[Pod], missing: int, look: Look
) -> tuple[int, Cause | None]:
    """How many pods, present or missing, follow two evictions in a row and have yet to outlive the pods before them."""
    ran = [each for each in evictions if not each.refused]
    repeats = [each for each in ran if each.ended - each.created < _LONG_RUN and _is_replacement(each, ran)]
    if not repeats:
        return 0, None
    last = repeats[-1]
    recent = [each for each in repeats if last.ended - each.ended < 2 * _LONG_RUN]
    longest = max(each.ended - each.created for each in recent).total_seconds()
    probation = longest + max(longest / 2, look.spec.stable_seconds, _LEAST_MARGIN_SECONDS)
    replacements = [pod for pod in active if recent[0].ended - _SLACK <= pod.meta.created <= last.ended + _LONG_RUN]
    suspects = sum(not look.clock.reached(_running_since(pod), probation) for pod in replacements)
    if missing and not look.clock.reached(last.ended, LONG_RUN_SECONDS):
        suspects += missing
    if not suspects:
        return 0, None
    lasted = (last.ended - recent[0].ended).total_seconds() >= look.spec.failure_grace_seconds
    return suspects, Cause(
        reason=Reason.EVICTED,
        message=f"its pods keep being evicted and replaced: {clip(last.message) or 'the kubelet gives no reason'}",
        since=recent[0].ended if lasted else look.clock.now,
        serving=True,
        recurred=last.ended,
    )


def _events(owner: Record, look: Look) -> list[Event]:
    _, namespace, name = owner.meta.key
    found = (each for each in look.snapshot.children(eviction_link(namespace, f"{name}-")) if isinstance(each, Event))
    return sorted(found, key=lambda each: (each.meta.created, each.meta.name))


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
