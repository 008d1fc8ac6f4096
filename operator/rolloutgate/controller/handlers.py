"""The operator's kopf handlers.

    watch event -> handler -> feed -> store -> work queue -> reconciler: gather, judge, confirm, write

A handler does not judge. It updates the store, which queues every gate that depends on the object. So a burst of events
costs one readiness check, and a gate is never checked twice at once.

kopf's other handlers are not used, because they write to what they watch: `@kopf.timer` and `@kopf.daemon` add a
finalizer, and `@kopf.on.create`, `update` and `resume` add annotations.

Some changes reach the same stores without a handler:

- Lists, through `kopf_adapter/session.py`. A handler cannot tell when a list is complete, or what is missing from it.
- Bookmarks and watch errors, through `kopf_adapter/stream.py`. kopf shows them to no handler.
- Pods and ReplicaSets, through `Feed.follow`. They are numerous, and kopf takes three times as long over an event.
- Any other kind that a gate names, likewise. kopf cannot add a kind while it runs.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import kopf

from rolloutgate.api import kinds
from rolloutgate.controller.timers import Timers
from rolloutgate.kube.feed import Feed

# The kinds that `on_workload_event` is registered for. Each needs a feed in the memo.
WORKLOAD_KINDS = (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.JOB)

# Not kopf's default registry, so that importing this module adds no handler to another operator.
registry = kopf.OperatorRegistry()


@dataclass(frozen=True, slots=True)
class Memo:
    """What the handlers share. kopf passes it to each of them as `memo`."""

    session: kopf.AiohttpSession
    # By plural and namespace. A namespace of None is all of them.
    feeds: Mapping[tuple[str, str | None], Feed]
    timers: Timers

    def feed_for(self, resource: kopf.Resource, namespace: str | None) -> Feed:
        return self.feeds.get((resource.plural, None)) or self.feeds[resource.plural, namespace]


@kopf.on.startup(registry=registry)
async def start_timers(memo: Memo, **_: Any) -> None:
    """Starts the periodic resync of all gates, and the sending of Events.

    A gate's own timer, as for the end of `stableSeconds`, is set in the work queue by each of its readiness checks.
    """
    memo.timers.start()


@kopf.on.login(registry=registry)
async def login(memo: Memo, **_: Any) -> kopf.AiohttpSession:
    """Gives kopf the operator's own HTTP session, which signs each request and renews its credentials."""
    return memo.session


@kopf.on.event("rolloutgate.io", "v1alpha1", "rolloutgates", registry=registry)
async def on_gate_event(
    event: kopf.RawEvent, resource: kopf.Resource, namespace: str | None, memo: Memo, **_: Any
) -> None:
    """Queues the readiness check of a gate that was created or changed, and drops that of one that was deleted."""
    memo.feed_for(resource, namespace).take_event(event["type"] or "ADDED", event["object"])


@kopf.on.event("apps", "v1", "deployments", registry=registry)
@kopf.on.event("apps", "v1", "statefulsets", registry=registry)
@kopf.on.event("apps", "v1", "daemonsets", registry=registry)
@kopf.on.event("batch", "v1", "jobs", registry=registry)
async def on_workload_event(
    event: kopf.RawEvent, resource: kopf.Resource, namespace: str | None, memo: Memo, **_: Any
) -> None:
    """Queues the readiness check of every gate that names or selects the workload."""
    memo.feed_for(resource, namespace).take_event(event["type"] or "ADDED", event["object"])
