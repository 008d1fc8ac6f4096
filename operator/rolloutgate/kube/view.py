"""A live view of the cluster. It watches a kind from when a gate first needs it until the last one stops."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Protocol, Self

from rolloutgate.api import kinds
from rolloutgate.api.kinds import BUILT_IN, Kind, Resource
from rolloutgate.expressions.evaluator import Evaluator
from rolloutgate.judge import outage
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.client import Client
from rolloutgate.kube.discovery import Lookup
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.store import Store

# An unused watch stays for a while, as a gate's edit may need it again. Each rollout needs Events and Nodes anew.
_LINGER_SECONDS = 2
_LONG_LINGER_SECONDS = {kinds.EVENT: 600, kinds.NODE: 600}
_REFUSAL_SECONDS = 3
_STALL_SECONDS = 4
# A server that is always slow must not put off every failure for good.
_BETWEEN_STALLS = timedelta(minutes=5)
_BETWEEN_RESTORES = timedelta(minutes=1)

logger = logging.getLogger(__name__)


class Reader(Protocol):
    def access_changed(self) -> None: ...


class View:
    def __init__(self, client: Client, *, all_namespaces: bool = False) -> None:
        """With `all_namespaces`, one watch serves every namespace, unless that is forbidden."""
        self.client = client
        self.store = Store(self.availability)
        self.evaluator = Evaluator()
        # Fails when a watch has ended for a reason that no retry can cure.
        self.broken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._wide = all_namespaces
        self._feeds: dict[Kind, dict[str | None, Feed]] = {}
        self._standing: set[Feed] = set()
        self._tasks: dict[Feed, asyncio.Task[None]] = {}
        self._lookups: dict[Kind, Lookup] = {}
        self._readers: dict[Kind, dict[str, set[Reader]]] = {}
        self._sweeps: dict[Kind, asyncio.TimerHandle] = {}
        self._refused: set[Scope] = set()
        self._stall = self._inherited = outage.NONE
        self._others: list[Feed] = []
        self._restored: datetime | None = None
        self._began = datetime.now(UTC)
        # The paths whose last watch was forbidden.
        self._forbidden: set[str] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for sweep in self._sweeps.values():
            sweep.cancel()
        tasks = [*self._tasks.values(), *(lookup.task for lookup in self._lookups.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.evaluator.close()

    def keep(self, kind: Kind, namespace: str | None, *, follow: bool = True) -> Feed:
        """A feed that stays whether or not a gate needs it. Without `follow`, the caller drives it."""
        feed = self._start(BUILT_IN[kind], namespace, follow=follow)
        self._standing.add(feed)
        return feed

    def feeds(self) -> Iterator[Feed]:
        """The feeds in use."""
        for kind, feeds in self._feeds.items():
            serving = {self._serving(kind, namespace) for namespace in self._readers.get(kind, ())}
            yield from (feed for feed in feeds.values() if feed in serving or feed in self._standing)

    def want(self, reader: Reader, scopes: Iterable[Scope]) -> None:
        for kind, namespace in scopes:
            self._readers.setdefault(kind, {}).setdefault(namespace, set()).add(reader)
            self._supply(kind, namespace)

    def unwant(self, reader: Reader, scopes: Iterable[Scope]) -> None:
        for kind, namespace in scopes:
            readers = self._readers[kind]
            readers[namespace].discard(reader)
            if not readers[namespace]:
                del readers[namespace]
                self._sweep_later(kind)

    def availability(self, kind: Kind, namespace: str) -> Availability:
        resource = self.resource(kind)
        if resource is None:
            return self._lookups[kind].answer if kind in self._lookups else Availability(Access.LOADING)
        if namespace and not resource.namespaced:
            return Availability(Access.READABLE, resource)  # Only its scope was asked about.
        if self._refused and (kind, namespace) in self._refused:
            return Availability(Access.FORBIDDEN, resource)
        feed = self._serving(kind, namespace)
        return feed.availability if feed else Availability(Access.LOADING, resource)

    def resource(self, kind: Kind) -> Resource | None:
        return BUILT_IN.get(kind) or (self._lookups[kind].answer.resource if kind in self._lookups else None)

    def last_outage(self, scopes: Iterable[Scope]) -> outage.Outage:
        feeds = (self._serving(*scope) for scope in scopes)
        return outage.latest([self._stall, self._inherited, *(feed.last_outage for feed in feeds if feed)])

    def read_took(self, seconds: float) -> None:
        """A server that hangs for a while breaks no watch, so only a slow live read shows that it was away."""
        if seconds >= _STALL_SECONDS and (now := datetime.now(UTC)) > self._stall.ended + _BETWEEN_STALLS:
            logger.warning("The API server took %.0f s over a read. Treating that as an outage", seconds)
            self._stall = self._stall.then(now, seconds)

    def went_back(self, kind: Kind) -> None:
        """A live read gave an older copy than one that came before it, as after a restore of etcd."""
        for feed in (*self._feeds.get(kind, {}).values(), *self._others):
            if feed.resource.kind == kind:
                feed.invalidate()
        self._suspect_restore(kind)

    def share_restores_with(self, feed: Feed) -> None:
        """For a feed of the same cluster that is not this view's own."""
        self._others.append(feed)
        feed.went_back = partial(self._suspect_restore, feed.resource.kind)

    def latest_outage(self) -> outage.Outage:
        """Of the API server as a whole: one that every standing feed has been through, or that `inherit` told of."""
        return outage.latest([self._inherited, outage.shared([feed.last_outage for feed in self._standing])])

    def inherit(self, earlier: outage.Outage) -> None:
        """Takes over an outage that another process has seen, unless this one watched undisturbed through it."""
        if earlier.ended < self._began or self.latest_outage() != outage.NONE:
            self._inherited = outage.latest([self._inherited, earlier])

    def refuse(self, scope: Scope) -> None:
        """A live read was forbidden, though the watch runs. For a moment, say so to the gates that read here."""

        def relent() -> None:
            self._refused.discard(scope)
            self._tell(*scope)

        if scope not in self._refused:
            self._refused.add(scope)
            asyncio.get_running_loop().call_later(_REFUSAL_SECONDS, relent)
            self._tell(*scope)

    def _suspect_restore(self, kind: Kind) -> None:
        """Another kind's versions may have caught up before its feed could notice. An aggregated API proves nothing."""
        now = datetime.now(UTC)
        if (kind in BUILT_IN or kind == kinds.GATE) and (
            not self._restored or now > self._restored + _BETWEEN_RESTORES
        ):
            self._restored = now
            for feed in (*self._others, *(each for feeds in self._feeds.values() for each in feeds.values())):
                feed.invalidate()

    def _serving(self, kind: Kind, namespace: str) -> Feed | None:
        feeds = self._feeds.get(kind, {})
        wide, narrow = feeds.get(None), feeds.get(namespace)
        return wide if wide and (wide.readable or narrow is None) else narrow

    def _supply(self, kind: Kind, namespace: str) -> None:
        if kind not in BUILT_IN and kind not in self._lookups:
            self._lookups[kind] = Lookup(self.client, kind, self._looked_up)
            self._lookups[kind].task.add_done_callback(self._ended)
        resource = self.resource(kind)
        if resource is None or (namespace and not resource.namespaced):
            return
        feed = self._serving(kind, namespace)
        if feed is None:
            self._start(resource, None if self._wide or not namespace else namespace)
        elif namespace and feed.namespace is None and feed.availability.access is Access.FORBIDDEN:
            self._start(resource, namespace)

    def _start(self, resource: Resource, namespace: str | None, *, follow: bool = True) -> Feed:
        query = {"fieldSelector": "type=Warning"} if resource.kind == kinds.EVENT else None
        feed = Feed(resource, namespace, self.store, self._feed_changed, query)
        feed.went_back = partial(self._suspect_restore, resource.kind)
        feed.refusal_known = feed.path in self._forbidden
        self._feeds.setdefault(resource.kind, {})[namespace] = feed
        if follow:
            logger.debug("Starting to watch %s", feed)
            self._tasks[feed] = asyncio.create_task(feed.follow(self.client))
            self._tasks[feed].add_done_callback(self._ended)
        return feed

    def _stop(self, feed: Feed) -> None:
        logger.debug("No longer watching %s", feed)
        kind = feed.resource.kind
        self._tasks.pop(feed).cancel()
        others = self._feeds[kind]
        del others[feed.namespace]
        for record in self.store.all(kind, feed.namespace):
            if None not in others and record.meta.key.namespace not in others:
                self.store.remove(record.meta.key)
        if not others:
            del self._feeds[kind]

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and not self.broken.done():
            self.broken.set_exception(task.exception() or RuntimeError("a watch has ended"))

    def _feed_changed(self, feed: Feed) -> None:
        kind = feed.resource.kind
        # A CRD that is deleted and made again, perhaps with another scope, makes the watch expire or answer 404.
        if not feed.readable and kind in self._lookups:
            self._lookups[kind].doubt()
        forbidden = feed.availability.access is Access.FORBIDDEN
        if forbidden:
            self._forbidden.add(feed.path)
        elif feed.readable:
            self._forbidden.discard(feed.path)
        if forbidden or (feed.namespace is None and len(self._feeds.get(kind, ())) > 1):
            self._sweep_later(kind)
        self._tell(kind, feed.namespace)

    def _looked_up(self, kind: Kind) -> None:
        for feed in list(self._feeds.get(kind, {}).values()):
            if feed.resource != self.resource(kind):
                self._stop(feed)
        self._tell(kind, None)

    def _tell(self, kind: Kind, namespace: str | None) -> None:
        for each, readers in self._readers.get(kind, {}).items():
            if namespace in (None, each):
                self._supply(kind, each)
                for reader in readers:
                    reader.access_changed()

    def _sweep_later(self, kind: Kind) -> None:
        loop, feeds = asyncio.get_running_loop(), self._feeds.get(kind, {}).values()
        forbidden = any(feed.availability.access is Access.FORBIDDEN for feed in feeds)
        when = loop.time() + (_LINGER_SECONDS if forbidden else _LONG_LINGER_SECONDS.get(kind, _LINGER_SECONDS))
        if kind in self._sweeps:
            if self._sweeps[kind].when() <= when:
                return
            self._sweeps[kind].cancel()
        self._sweeps[kind] = loop.call_at(when, self._sweep, kind)

    def _sweep(self, kind: Kind) -> None:
        del self._sweeps[kind]
        wanted = self._readers.get(kind, {})
        for feed in list(self._feeds.get(kind, {}).values()):
            # A forbidden watch of all namespaces keeps trying, so that it can take over once it is allowed.
            namespace = feed.namespace
            used = bool(wanted) if namespace is None else namespace in wanted and self._serving(kind, namespace) is feed
            if not used and feed not in self._standing:
                self._stop(feed)
        if not wanted:
            self._readers.pop(kind, None)
            if kind in self._lookups:
                self._lookups.pop(kind).task.cancel()
