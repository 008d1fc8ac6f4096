"""Decides which feeds run. A kind is watched from when a gate first needs it until shortly after the last one stops."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from typing import Protocol, Self

from rolloutgate.api import kinds
from rolloutgate.api.kinds import BUILT_IN, Kind, Resource
from rolloutgate.expressions.evaluator import Evaluator
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.judge.outage import Outage
from rolloutgate.kube.client import Client
from rolloutgate.kube.discovery import Discovery, Lookup
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.outage_tracker import OutageTracker
from rolloutgate.kube.restores import RestoreHandler
from rolloutgate.kube.store import Store

# An unused feed runs on for a while, as an edited gate may need it again. Each rollout needs Events and Nodes anew.
_LINGER_SECONDS = 2
_LONG_LINGER_SECONDS = {kinds.EVENT: 600, kinds.NODE: 600}
# How long a scope counts as forbidden after a live read of it was.
_FORBIDDEN_READ_SECONDS = 3
_COMPLETIONS_AT_ONCE = 16

logger = logging.getLogger(__name__)


class Reader(Protocol):
    """Something that reads from a View, such as the assessor of one gate."""

    def access_changed(self) -> None:
        """Called when the availability of a scope that it reads may have changed."""


class View:
    """A live copy of the objects that its readers need: what controller-runtime calls the informer cache.

    Readers name their scopes, each a kind in a namespace. The view runs a Feed for each, and all feeds fill `store`.
    """

    def __init__(
        self, client: Client, *, all_namespaces: bool = False, only: Set[str] | None = None, abridged: bool = False
    ) -> None:
        """With `all_namespaces`, one feed of a kind serves every namespace, or those of `only`, unless it is forbidden.

        For `abridged`, see Store.
        """
        self.client = client
        self.store = Store(self.availability, abridged=abridged)
        self.evaluator = Evaluator()
        # Gets an exception when the task of a feed or a lookup has ended. They retry every error, so that is a bug.
        self.broken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._all_namespaces, self._only = all_namespaces, only
        # By kind, then by namespace. A namespace of None is a feed of all namespaces.
        self._feeds: dict[Kind, dict[str | None, Feed]] = {}
        # By kind, then by namespace, which is "" for a kind that has none.
        self._readers: dict[Kind, dict[str, set[Reader]]] = {}
        # The feeds that run whether or not they have a reader.
        self._permanent_feeds: set[Feed] = set()
        self._feed_tasks: dict[Feed, asyncio.Task[None]] = {}
        # Discovery, for each kind in use that is not built in.
        self._lookups: dict[Kind, Lookup] = {}
        self._discovery = Discovery(client)
        # The timers that will stop a kind's unused feeds.
        self._cleanup_timers: dict[Kind, asyncio.TimerHandle] = {}
        # The scopes in which a live read has just been forbidden.
        self._forbidden_reads: set[Scope] = set()
        # The URL paths whose last watch was forbidden. A later feed of such a path does not warn of it again.
        self._forbidden_paths: set[str] = set()
        self.outages = OutageTracker(self._permanent_feeds)
        self.restores = RestoreHandler()
        # Bounds the live reads of each kind that only fetch what the store had abridged.
        self.completion_slots = defaultdict[Kind, asyncio.Semaphore](lambda: asyncio.Semaphore(_COMPLETIONS_AT_ONCE))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for timer in self._cleanup_timers.values():
            timer.cancel()
        tasks = [*self._feed_tasks.values(), *(lookup.task for lookup in self._lookups.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._discovery.close()
        await self.evaluator.close()

    def add_permanent_feed(self, kind: Kind, namespace: str | None, *, follow: bool = True) -> Feed:
        """Starts a feed that runs whether or not it has a reader. Without `follow`, the caller makes its requests."""
        feed = self._start_feed(BUILT_IN[kind], namespace, follow=follow)
        self._permanent_feeds.add(feed)
        return feed

    def add_reader(self, reader: Reader, scopes: Iterable[Scope]) -> None:
        """Starts the feeds that these scopes need, and tells the reader whenever their availability changes."""
        for kind, namespace in scopes:
            self._readers.setdefault(kind, {}).setdefault(namespace, set()).add(reader)
            self._ensure_feed(kind, namespace)

    def remove_reader(self, reader: Reader, scopes: Iterable[Scope]) -> None:
        """A feed that is left with no reader stops a little later."""
        for kind, namespace in scopes:
            readers = self._readers[kind]
            readers[namespace].discard(reader)
            if not readers[namespace]:
                del readers[namespace]
                self._schedule_cleanup(kind)

    def feeds(self) -> Iterator[Feed]:
        """The feeds that are permanent or serve a reader."""
        for kind, feeds in self._feeds.items():
            serving = {self._feed_for(kind, namespace) for namespace in self._readers.get(kind, ())}
            yield from (feed for feed in feeds.values() if feed in serving or feed in self._permanent_feeds)

    def availability(self, kind: Kind, namespace: str) -> Availability:
        """Whether the store is current for this kind and namespace, and if it is not, why."""
        resource = self.resource(kind)
        if resource is None:
            return self._lookups[kind].answer if kind in self._lookups else Availability(Access.LOADING)
        if namespace and not resource.namespaced:
            # No feed is needed. The caller learns from the resource that the kind has no namespace, and asks again.
            return Availability(Access.READABLE, resource)
        if self._forbidden_reads and (kind, namespace) in self._forbidden_reads:
            return Availability(Access.FORBIDDEN, resource)
        feed = self._feed_for(kind, namespace)
        return feed.availability if feed else Availability(Access.LOADING, resource)

    def resource(self, kind: Kind) -> Resource | None:
        """Where the server serves this kind. None until discovery has found it."""
        return BUILT_IN.get(kind) or (self._lookups[kind].answer.resource if kind in self._lookups else None)

    def last_outage(self, scopes: Collection[Scope]) -> Outage:
        """The latest outage that may have left objects in these scopes out of date."""
        return self.outages.affecting([feed for scope in scopes if (feed := self._feed_for(*scope))], scopes)

    async def still_not_installed(self, kinds: Collection[Kind]) -> bool:
        """Asks the server about kinds that were found not to be. Raises ClusterError."""
        served = await self._discovery.index.read()
        doubted = {kind: self._lookups[kind].answer for kind in kinds if not self._lookups[kind].agrees_with(served)}
        return await asyncio.gather(*map(self._discovery.look_up, doubted)) == list(doubted.values())

    def read_took(self, seconds: float, kind: Kind | None = None, namespace: str | None = None) -> None:
        """Call it after each live read. A slow one counts as an outage of that kind and namespace, or of all."""
        self.outages.read_took(seconds, kind, namespace)

    def read_was_forbidden(self, scope: Scope) -> None:
        """Call it when a live read got a 403. The scope counts as forbidden for a moment, even if its watch runs."""
        if scope not in self._forbidden_reads:
            self._forbidden_reads.add(scope)
            asyncio.get_running_loop().call_later(_FORBIDDEN_READ_SECONDS, self._expire_forbidden_read, scope)
            self._availability_changed(*scope)

    def _expire_forbidden_read(self, scope: Scope) -> None:
        self._forbidden_reads.discard(scope)
        self._availability_changed(*scope)

    def _feed_for(self, kind: Kind, namespace: str) -> Feed | None:
        """The feed of all namespaces, unless that is not readable and the namespace has a feed of its own."""
        feeds = self._feeds.get(kind, {})
        of_all, own = feeds.get(None), feeds.get(namespace)
        return of_all if of_all and (own is None or of_all.readable) and of_all.covers(namespace) else own

    def _ensure_feed(self, kind: Kind, namespace: str) -> None:
        """Starts what the scope lacks: a lookup, a feed, or its own feed if that of all namespaces is forbidden."""
        if kind not in BUILT_IN and kind not in self._lookups:
            self._lookups[kind] = Lookup(self.client, kind, self._lookup_changed, self._discovery)
            self._lookups[kind].task.add_done_callback(self._task_ended)
        resource = self.resource(kind)
        if resource is None or (namespace and not resource.namespaced):
            return
        feed = self._feed_for(kind, namespace)
        if feed is None:
            shared = self._all_namespaces and (not self._only or namespace in self._only)
            self._start_feed(resource, None if shared or not namespace else namespace)
        elif namespace and feed.namespace is None and feed.availability.access is Access.FORBIDDEN:
            self._start_feed(resource, namespace)

    def _start_feed(self, resource: Resource, namespace: str | None, *, follow: bool = True) -> Feed:
        query = {"fieldSelector": "type=Warning"} if resource.kind == kinds.EVENT else None
        feed = Feed(resource, namespace, self.store, self._feed_changed, query, self._only)
        feed.forbidden_before = feed.path in self._forbidden_paths
        self._feeds.setdefault(resource.kind, {})[namespace] = feed
        self.restores.add_feed(feed)
        if follow:
            logger.debug("Starting to watch %s", feed)
            self._feed_tasks[feed] = asyncio.create_task(feed.follow(self.client))
            self._feed_tasks[feed].add_done_callback(self._task_ended)
        return feed

    def _stop_feed(self, feed: Feed) -> None:
        """Also drops its objects from the store, but for those that another feed keeps current."""
        logger.debug("No longer watching %s", feed)
        kind = feed.resource.kind
        self._feed_tasks.pop(feed).cancel()
        self.restores.remove_feed(feed)
        remaining = self._feeds[kind]
        del remaining[feed.namespace]
        for record in self.store.all(kind, feed.namespace):
            if self._feed_for(kind, record.meta.key.namespace) is None:
                self.store.remove(record.meta.key)
        if not remaining:
            del self._feeds[kind]

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and not self.broken.done():
            self.broken.set_exception(task.exception() or RuntimeError("a watch has ended"))

    def _feed_changed(self, feed: Feed) -> None:
        kind = feed.resource.kind
        # A CRD that is deleted and made again, perhaps with another scope, makes the watch expire or answer 404.
        if not feed.readable and kind in self._lookups:
            self._lookups[kind].refresh_soon()
        forbidden = feed.availability.access is Access.FORBIDDEN
        if forbidden:
            self._forbidden_paths.add(feed.path)
        elif feed.readable:
            self._forbidden_paths.discard(feed.path)
        # A forbidden feed must not linger, and a feed of all namespaces may have made those of single ones needless.
        if forbidden or (feed.namespace is None and len(self._feeds.get(kind, ())) > 1):
            self._schedule_cleanup(kind)
        self._availability_changed(kind, feed.namespace)

    def _lookup_changed(self, kind: Kind) -> None:
        for feed in list(self._feeds.get(kind, {}).values()):
            if feed.resource != self.resource(kind):
                self._stop_feed(feed)
        self._availability_changed(kind, None)

    def _availability_changed(self, kind: Kind, namespace: str | None) -> None:
        """Starts any feed that the change calls for, and tells the readers. A namespace of None is all of them."""
        by_namespace = self._readers.get(kind, {})
        for each in by_namespace if namespace is None else by_namespace.keys() & {namespace}:
            self._ensure_feed(kind, each)
            self.store.changes.record(each)
            for reader in by_namespace[each]:
                reader.access_changed()

    def _schedule_cleanup(self, kind: Kind) -> None:
        """Sets the timer for `_stop_unused_feeds`, unless it is set for an earlier time."""
        loop, feeds = asyncio.get_running_loop(), self._feeds.get(kind, {}).values()
        forbidden = any(feed.availability.access is Access.FORBIDDEN for feed in feeds)
        when = loop.time() + (_LINGER_SECONDS if forbidden else _LONG_LINGER_SECONDS.get(kind, _LINGER_SECONDS))
        if kind in self._cleanup_timers:
            if self._cleanup_timers[kind].when() <= when:
                return
            self._cleanup_timers[kind].cancel()
        self._cleanup_timers[kind] = loop.call_at(when, self._stop_unused_feeds, kind)

    def _stop_unused_feeds(self, kind: Kind) -> None:
        del self._cleanup_timers[kind]
        for feed in list(self._feeds.get(kind, {}).values()):
            if not self._is_needed(feed):
                self._stop_feed(feed)
        if not self._readers.get(kind):
            self._readers.pop(kind, None)
            if kind in self._lookups:
                self._lookups.pop(kind).task.cancel()

    def _is_needed(self, feed: Feed) -> bool:
        if feed in self._permanent_feeds:
            return True
        kind = feed.resource.kind
        namespaces_read = self._readers.get(kind, {})
        if feed.namespace is None:
            # Even if it is forbidden: it keeps trying, so that it can take over once it is allowed.
            return any(map(feed.covers, namespaces_read))
        return feed.namespace in namespaces_read and self._feed_for(kind, feed.namespace) is feed
