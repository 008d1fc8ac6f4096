"""One list-and-watch: it fills a sink, and knows whether what it delivered is current.

A feed's `availability` is one of these:

    LOADING     no list has finished, a new one is needed, or requests have only just begun to fail
    READABLE    synced: a list has finished, and the watch has not broken since, or has resumed and caught up
    FORBIDDEN   the list or the watch got a 403
    FAILING     requests have been failing for a while
"""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable, Set
from contextlib import aclosing, asynccontextmanager
from datetime import UTC, datetime

from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Resource
from rolloutgate.api.versions import Version, is_older, is_ordered, is_same_or_older, read_version, version_of
from rolloutgate.judge import outage
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.client import Client, Query, path_of
from rolloutgate.kube.decoding import Page, decode, read_page
from rolloutgate.kube.errors import ApiError, ClusterError, UnreachableError
from rolloutgate.kube.sink import Name, Sink, VersionedSink, name_of
from rolloutgate.kube.tombstones import ALL_VERSIONS

# A feed whose requests fail is LOADING for this long, and FAILING after that.
_FAILING_AFTER_SECONDS = 10
# A resumed watch is trusted once it has had this long to deliver what it missed, or to report that it has expired.
_CATCH_UP_SECONDS = 0.3
# A 403 that has lasted is probably meant, and each try is a line in the cluster's audit log.
_FORBIDDEN_RETRY_SECONDS, _MAX_FORBIDDEN_RETRY_SECONDS = 3, 30
# A long list must not hold up the event loop.
_ITEMS_BETWEEN_YIELDS = 50
# After this many watches in a row that lasted under a second, the feed is stale, though none gave an error.
_MAX_SHORT_WATCHES = 3

logger = logging.getLogger(__name__)


def _backoff(failures: int) -> float:
    """Seconds to wait after this many failures in a row. They double from 0.1 to 2, less up to 30% of jitter."""
    return min(0.05 * 2.0 ** min(failures, 6), 2) * random.uniform(0.7, 1) if failures else 0


class Feed:
    """Lists and watches one resource into a sink: what client-go calls a reflector.

    `follow` makes the requests. Where kopf makes them instead, its adapter reports each step that `follow` would:
    `begin_list`, `take_page`, `watch_opened`, `take_event`, `watch_ended` and `fail`.
    """

    def __init__(
        self,
        resource: Resource,
        namespace: str | None,
        sink: Sink,
        changed: Callable[["Feed"], None],
        query: Query | None = None,
        only: Set[str] | None = None,
    ) -> None:
        """`changed` is called whenever `availability` has changed.

        A namespace of None is all of them. The feed then drops the objects of any namespace that `only` leaves out.
        """
        self._only = only if namespace is None and resource.namespaced else None
        self.resource, self.namespace, self.query = resource, namespace, query or {}
        self.path = path_of(resource, namespace)
        self.availability = Availability(Access.LOADING, resource)
        # Why it is not readable, from the first error on.
        self.error: ClusterError | None = None
        self.last_outage = outage.NONE
        # An earlier feed of this path got a 403 and warned of it, so this one does not warn again.
        self.forbidden_before = False
        # Until a list has been taken in whole, no watch makes it current.
        self.needs_list = True
        # Called when a list shows that the server's versions have gone back.
        self.on_restore: Callable[[], None] = lambda: None
        self._sink, self._changed = sink, changed
        self._versioned_sink = sink if isinstance(sink, VersionedSink) else None
        # The highest version that the server has shown. It never goes back, unless etcd does.
        self._highest_seen: Version = 0
        # Set while a watch is being read. `invalidate` makes it expire, which ends the watch.
        self._watch_interrupt: asyncio.Timeout | None = None
        self._last_sink_error = ""
        # The resourceVersion of the last finished list.
        self._listed_at: Version | None = None
        # The objects on the pages so far, while a list is under way.
        self._listed_names: set[Name] | None = None
        # These times are monotonic. Any error but a 403, 404 or 410 begins an outage.
        self._outage_began: float | None = None
        self._watch_opened_at = self._first_error_at = 0.0
        # From then on, an error makes the feed FAILING.
        self._failing_at = 0.0
        self._short_watches = 0
        self._catch_up_timer: asyncio.TimerHandle | None = None

    def __str__(self) -> str:
        return self.resource.qualified + (f" in {self.namespace}" if self.namespace else "")

    @property
    def readable(self) -> bool:
        return self.availability.access is Access.READABLE

    def covers(self, namespace: str) -> bool:
        return self.namespace == namespace or (self.namespace is None and (not self._only or namespace in self._only))

    async def follow(self, client: Client) -> None:
        """Lists and watches until it is cancelled, and retries every error."""
        version, failures = "", 0
        try:
            while True:
                began = time.monotonic()
                try:
                    await self.check_resumable(client)
                    if self.needs_list:
                        version = await self._list(client)
                    watch = client.watch(self.path, self.query, version, self.watch_opened)
                    async with aclosing(watch) as events, self.until_invalidated():
                        async for change, body in events:
                            self.take_event(change, body)
                            version = str(version_of(body) or version)
                    failures, pause = 0, self.watch_ended()
                except ClusterError as error:
                    # 404: the CRD may have been replaced. 504: the server has not reached this version.
                    if isinstance(error, ApiError) and error.code in (404, 504):
                        self.needs_list = True
                    failures = failures + 1 if time.monotonic() - began < _FAILING_AFTER_SECONDS else 1
                    pause = self.fail(error)
                await asyncio.sleep(max(pause, _backoff(failures)))
        finally:
            self._cancel_catch_up()

    async def _list(self, client: Client) -> str:
        """Returns the resourceVersion to watch from."""
        self.begin_list()
        async with aclosing(client.pages(self.path, self.query)) as pages:
            async for page in pages:
                await self.take_page(page)
        return page.metadata.version

    async def check_resumable(self, client: Client) -> None:
        """After an outage, asks for a new list if the server's version has gone back.

        After etcd is restored, the server accepts a watch from a version that has yet to come, and stays silent.
        """
        if self._outage_began is not None and not self.needs_list and is_ordered(self._highest_seen):
            highest = self._highest_known()
            page = read_page(await client.read(self.path, {**self.query, "limit": "1"}, patient=False))
            if is_older(read_version(page.metadata.version), highest):
                self.invalidate()

    @asynccontextmanager
    async def until_invalidated(self) -> AsyncIterator[None]:
        """Read the watch inside this block. It is interrupted with a 410 as soon as a new list is needed."""
        try:
            async with asyncio.timeout(0 if self.needs_list else None) as self._watch_interrupt:
                yield
        except TimeoutError:
            if not self.needs_list:
                raise
            raise ApiError(410, {"message": "a new list is needed"}) from None
        finally:
            self._watch_interrupt = None

    def invalidate(self) -> None:
        """What was delivered cannot be trusted. The watch is ended, and the kind is listed again."""
        self.needs_list = True
        if self._watch_interrupt and not self._watch_interrupt.expired():
            self._watch_interrupt.reschedule(0)
        self._cancel_catch_up()
        if self.readable:
            self._set_access(Access.LOADING)

    def begin_list(self) -> None:
        """Call it before asking for the first page of a list."""
        self._listed_names, self._highest_seen = set(), self._highest_known()
        self.invalidate()

    async def take_page(self, page: Page) -> None:
        """Stores a page of a list. After the last page, removes from the sink whatever the list did not hold.

        Raises ClusterError if the sink failed to take it. The list must then begin again.
        """
        assert self._listed_names is not None
        kind, version, listing = self.resource.kind, read_version(page.metadata.version), self._listed_names
        try:
            if is_older(version, self._highest_seen) and not listing:
                logger.warning(
                    "Versions of %s went back from %s to %s, as after a restore of etcd",
                    self,
                    self._highest_seen,
                    version,
                )
                self._sink.prune(kind, self.namespace, set(), ALL_VERSIONS)
                self._highest_seen = 0
                self.on_restore()
            for index, item in enumerate(page.items or (), 1):
                body = decode(item, partial=True)
                listing.add(name := name_of(body))
                if not self._only or name[0] in self._only:
                    if self._versioned_sink:
                        self._versioned_sink.forget_contradictions(kind, body, version)
                    self._sink.put(kind, body, witnessed=self._listed_at is not None)
                if index % _ITEMS_BETWEEN_YIELDS == 0:
                    await asyncio.sleep(0)
            if page.metadata.next:
                return
            self._sink.prune(kind, self.namespace, listing, version)
        except ClusterError:
            raise
        except Exception as error:
            raise self._sink_failed(error) from None
        self._listed_names, self._listed_at, self._highest_seen, self.needs_list = None, version, version, False
        # A FORBIDDEN or FAILING feed waits for its watch too: RBAC may allow list and not watch.
        if self.availability.access is Access.LOADING:
            self._mark_synced()

    def watch_opened(self) -> None:
        """Call it when the server has accepted a watch. If that stays open for a moment, the feed is synced again."""
        self._watch_opened_at = time.monotonic()
        if not self.readable and not self._catch_up_timer and not self.needs_list:
            self._catch_up_timer = asyncio.get_running_loop().call_later(_CATCH_UP_SECONDS, self._mark_synced)

    def watch_ended(self) -> float:
        """Call it when a watch has ended with no error. Returns the seconds to wait before the next one."""
        self._cancel_catch_up()
        self._short_watches = self._short_watches + 1 if time.monotonic() - self._watch_opened_at < 1 else 0
        if self._short_watches >= _MAX_SHORT_WATCHES:
            self.fail(UnreachableError("the server keeps ending the watch at once"))
        return _backoff(self._short_watches)

    def take_event(self, change: str, body: Json) -> None:
        """Applies one watch event. `change` is its type, such as ADDED."""
        version = version_of(body)
        if is_older(self._highest_seen, version) and not self.needs_list:
            self._highest_seen = version
        if self._only and name_of(body)[0] not in self._only:
            return
        try:
            if change == "DELETED":
                self._sink.delete(self.resource.kind, body)
            elif change != "BOOKMARK" and not is_same_or_older(version, self._listed_at or 0):
                self._sink.put(self.resource.kind, body)
        except Exception as error:
            self.invalidate()
            self.fail(self._sink_failed(error))

    def fail(self, error: ClusterError) -> float:
        """Call it when a list or a watch has failed. Returns the least seconds to wait before the next try."""
        self._cancel_catch_up()
        code, now = error.code if isinstance(error, ApiError) else 0, time.monotonic()
        if code == 410:
            self.invalidate()
            return 0
        if self.error is None:
            level = logging.DEBUG if code == 403 and self.forbidden_before else logging.WARNING
            logger.log(level, "Cannot watch %s: %s", self, error)
            self._first_error_at, self._failing_at = now, now + _FAILING_AFTER_SECONDS
        self.error = error
        if code == 403:
            self._set_access(Access.FORBIDDEN)
            return min(max((now - self._first_error_at) / 4, _FORBIDDEN_RETRY_SECONDS), _MAX_FORBIDDEN_RETRY_SECONDS)
        if code == 404:
            self._changed(self)  # Each time, until discovery agrees that the kind has gone.
        elif self._outage_began is None:
            self._outage_began = now
        if now < self._failing_at:
            self._set_access(Access.LOADING)
        elif self.availability.access is not Access.FAILING:
            self._set_access(Access.FAILING, str(error))
        return error.retry_after

    def expect_recovery(self) -> None:
        """Makes a FAILING feed LOADING for a while. Call it when the server has just answered another feed."""
        self._failing_at = time.monotonic() + _FAILING_AFTER_SECONDS
        if self.availability.access is Access.FAILING:
            self._set_access(Access.LOADING)

    def _highest_known(self) -> Version:
        """Live reads and writes may have taken the sink further than the watch."""
        held = self._versioned_sink.highest_version(self.resource.kind, self.namespace) if self._versioned_sink else 0
        return held if is_older(self._highest_seen, held) else self._highest_seen

    def _sink_failed(self, error: Exception) -> ClusterError:
        """Logs an exception from the sink, unless it repeats the last one, and returns the error to report."""
        if repr(error) != self._last_sink_error:
            logger.error("Cannot take in a change of %s, and will list them again", self, exc_info=error)
        self._last_sink_error = repr(error)
        return ClusterError("RolloutGate met a bug while taking in a change. See its log")

    def _mark_synced(self) -> None:
        """Becomes READABLE, and records the outage that this ends, if there was one."""
        self._cancel_catch_up()
        seconds = 0 if self._outage_began is None else time.monotonic() - self._outage_began
        if seconds >= outage.LEAST_SECONDS:
            self.last_outage = self.last_outage.then(datetime.now(UTC), seconds)
        if self.error:
            logger.info("Watching %s again", self)
        self.error = self._outage_began = None
        self._set_access(Access.READABLE)

    def _cancel_catch_up(self) -> None:
        if self._catch_up_timer:
            self._catch_up_timer.cancel()
        self._catch_up_timer = None

    def _set_access(self, access: Access, detail: str = "") -> None:
        if access is not self.availability.access:
            self.availability = Availability(access, self.resource, detail)
            self._changed(self)
