"""One list-and-watch: it fills a sink, and knows whether what it delivered is current."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable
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
from rolloutgate.kube.sink import Cache, Name, Sink, name_of
from rolloutgate.kube.tombstones import ALL_VERSIONS

# Until reads have failed this long, gates wait in silence.
_PATIENCE_SECONDS = 10
# A resumed watch is trusted once it has had this long to deliver what it missed, or to report that it has expired.
_SETTLE_SECONDS = 0.3
# A refusal that has lasted is probably meant, and each try is a line in the cluster's audit log.
_REFUSED_RETRY_SECONDS, _LONGEST_REFUSED_RETRY_SECONDS = 3, 30
_ITEMS_PER_TURN = 50
# After this many watches in a row that lasted under a second, the view is stale, though none gave an error.
_MOST_BRIEF_WATCHES = 3


logger = logging.getLogger(__name__)


def _backoff(failures: int) -> float:
    return min(0.05 * 2.0 ** min(failures, 6), 2) * random.uniform(0.7, 1) if failures else 0


class Feed:
    """`follow` drives it. Where kopf makes the requests, their results are passed to the other methods."""

    def __init__(
        self,
        resource: Resource,
        namespace: str | None,
        sink: Sink,
        changed: Callable[["Feed"], None],
        query: Query | None = None,
    ) -> None:
        """A namespace of None is all of them. `changed` is called whenever `availability` has changed."""
        self.resource, self.namespace, self.query = resource, namespace, query or {}
        self.path = path_of(resource, namespace)
        self.availability = Availability(Access.LOADING, resource)
        # Why it is not readable, from the first error on.
        self.error: ClusterError | None = None
        self.last_outage = outage.NONE
        # An earlier feed was refused the same, and the log has said so.
        self.refusal_known = False
        # Until a list has been taken in whole, no watch makes it current.
        self.needs_list = True
        # Called when a list shows that the server's versions have gone back.
        self.on_restore: Callable[[], None] = lambda: None
        self._sink, self._changed = sink, changed
        self._cache = sink if isinstance(sink, Cache) else None
        # The highest version that the server has shown. It never goes back, unless etcd does.
        self._highest: Version = 0
        self._reading: asyncio.Timeout | None = None
        self._last_bug = ""
        self._listed_at: Version | None = None
        self._listing: set[Name] | None = None
        self._outage_began: float | None = None
        self._patient_until = self._opened_at = self._failing_since = 0.0
        self._brief_watches = 0
        self._settling: asyncio.TimerHandle | None = None

    def __str__(self) -> str:
        return self.resource.qualified + (f" in {self.namespace}" if self.namespace else "")

    @property
    def readable(self) -> bool:
        return self.availability.access is Access.READABLE

    async def follow(self, client: Client) -> None:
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
                    if isinstance(error, ApiError) and error.code in (404, 504):
                        self.needs_list = True
                    failures = failures + 1 if time.monotonic() - began < _PATIENCE_SECONDS else 1
                    pause = self.fail(error)
                await asyncio.sleep(max(pause, _backoff(failures)))
        finally:
            self._unsettle()

    async def _list(self, client: Client) -> str:
        self.begin_list()
        async with aclosing(client.pages(self.path, self.query)) as pages:
            async for page in pages:
                await self.take_page(page)
        return page.metadata.version

    async def check_resumable(self, client: Client) -> None:
        """After etcd is restored, the server accepts a watch from a version that has yet to come, and stays silent."""
        if self._outage_began is not None and not self.needs_list and is_ordered(self._highest):
            highest = self._highest_known()
            page = read_page(await client.read(self.path, {**self.query, "limit": "1"}, patient=False))
            if is_older(read_version(page.metadata.version), highest):
                self.invalidate()

    @asynccontextmanager
    async def until_invalidated(self) -> AsyncIterator[None]:
        """Whoever waits on the watch does so in here. Raises ClusterError once a new list is needed."""
        try:
            async with asyncio.timeout(0 if self.needs_list else None) as self._reading:
                yield
        except TimeoutError:
            if not self.needs_list:
                raise
            raise ApiError(410, {"message": "a new list is needed"}) from None
        finally:
            self._reading = None

    def invalidate(self) -> None:
        """What was delivered cannot be trusted. The watch is ended, and the kind is listed again."""
        self.needs_list = True
        if self._reading and not self._reading.expired():
            self._reading.reschedule(0)
        self._unsettle()
        if self.readable:
            self._become(Access.LOADING)

    def begin_list(self) -> None:
        self._listing, self._highest = set(), self._highest_known()
        self.invalidate()

    async def take_page(self, page: Page) -> None:
        """Raises ClusterError if the sink failed to take it. The list must then begin again."""
        assert self._listing is not None
        kind, version, listing = self.resource.kind, read_version(page.metadata.version), self._listing
        try:
            if is_older(version, self._highest) and not listing:
                logger.warning(
                    "Versions of %s went back from %s to %s, as after a restore of etcd", self, self._highest, version
                )
                self._sink.prune(kind, self.namespace, set(), ALL_VERSIONS)
                self._highest = 0
                self.on_restore()
            for index, item in enumerate(page.items or (), 1):
                body = decode(item, partial=True)
                listing.add(name_of(body))
                if self._cache:
                    self._cache.forget_contradictions(kind, body, version)
                self._sink.put(kind, body, witnessed=self._listed_at is not None)
                if index % _ITEMS_PER_TURN == 0:
                    await asyncio.sleep(0)
            if page.metadata.next:
                return
            self._sink.prune(kind, self.namespace, listing, version)
        except ClusterError:
            raise
        except Exception as error:
            raise self._met_bug(error) from None
        self._listing, self._listed_at, self._highest, self.needs_list = None, version, version, False
        # After a refusal, it may be only the watch that is refused.
        if self.availability.access is Access.LOADING:
            self._recover()

    def watch_opened(self) -> None:
        self._opened_at = time.monotonic()
        if not self.readable and not self._settling and not self.needs_list:
            self._settling = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._recover)

    def watch_ended(self) -> float:
        """Returns the time to wait before the next one."""
        self._unsettle()
        self._brief_watches = self._brief_watches + 1 if time.monotonic() - self._opened_at < 1 else 0
        if self._brief_watches >= _MOST_BRIEF_WATCHES:
            self.fail(UnreachableError("the server keeps ending the watch at once"))
        return _backoff(self._brief_watches)

    def take_event(self, change: str, body: Json) -> None:
        version = version_of(body)
        if is_older(self._highest, version) and not self.needs_list:
            self._highest = version
        try:
            if change == "DELETED":
                self._sink.delete(self.resource.kind, body)
            elif change != "BOOKMARK" and not is_same_or_older(version, self._listed_at or 0):
                self._sink.put(self.resource.kind, body)
        except Exception as error:
            self.invalidate()
            self.fail(self._met_bug(error))

    def fail(self, error: ClusterError) -> float:
        """Returns the least time to wait before the next try."""
        self._unsettle()
        code, now = error.code if isinstance(error, ApiError) else 0, time.monotonic()
        if code == 410:
            self.invalidate()
            return 0
        if self.error is None:
            level = logging.DEBUG if code == 403 and self.refusal_known else logging.WARNING
            logger.log(level, "Cannot watch %s: %s", self, error)
            self._failing_since, self._patient_until = now, now + _PATIENCE_SECONDS
        self.error = error
        if code == 403:
            self._become(Access.FORBIDDEN)
            return min(max((now - self._failing_since) / 4, _REFUSED_RETRY_SECONDS), _LONGEST_REFUSED_RETRY_SECONDS)
        if code == 404:
            self._changed(self)  # Each time, until discovery agrees that the kind has gone.
        elif self._outage_began is None:
            self._outage_began = now
        if now < self._patient_until:
            self._become(Access.LOADING)
        elif self.availability.access is not Access.FAILING:
            self._become(Access.FAILING, str(error))
        return error.retry_after

    def expect_recovery(self) -> None:
        """The server has just answered another feed, so this one will probably recover too."""
        self._patient_until = time.monotonic() + _PATIENCE_SECONDS
        if self.availability.access is Access.FAILING:
            self._become(Access.LOADING)

    def _highest_known(self) -> Version:
        """Live reads and writes may have taken the sink further than the watch."""
        held = self._cache.highest_version(self.resource.kind, self.namespace) if self._cache else 0
        return held if is_older(self._highest, held) else self._highest

    def _met_bug(self, error: Exception) -> ClusterError:
        if repr(error) != self._last_bug:
            logger.error("Cannot take in a change of %s, and will list them again", self, exc_info=error)
        self._last_bug = repr(error)
        return ClusterError("RolloutGate met a bug while taking in a change. See its log")

    def _recover(self) -> None:
        self._unsettle()
        seconds = 0 if self._outage_began is None else time.monotonic() - self._outage_began
        if seconds >= outage.LEAST_SECONDS:
            self.last_outage = self.last_outage.then(datetime.now(UTC), seconds)
        if self.error:
            logger.info("Watching %s again", self)
        self.error = self._outage_began = None
        self._become(Access.READABLE)

    def _unsettle(self) -> None:
        if self._settling:
            self._settling.cancel()
        self._settling = None

    def _become(self, access: Access, detail: str = "") -> None:
        if access is not self.availability.access:
            self.availability = Availability(access, self.resource, detail)
            self._changed(self)
