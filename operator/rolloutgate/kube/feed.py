"""One list-and-watch: it fills a sink, and knows whether what it delivered is current."""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Set
from contextlib import aclosing
from datetime import UTC, datetime
from typing import Protocol

from rolloutgate.api.kinds import Kind, Resource
from rolloutgate.api.versions import Version, is_older, is_same_or_older, read_version
from rolloutgate.api.versions import version_of as version_of
from rolloutgate.judge import fields
from rolloutgate.judge.fields import Json
from rolloutgate.judge.snapshot import Access, Availability
from rolloutgate.kube import outage
from rolloutgate.kube.client import Client, Page, Query, decode, path_of
from rolloutgate.kube.errors import ApiError, ClusterError, UnreachableError

# Until reads have failed this long, gates wait in silence.
_PATIENCE_SECONDS = 10
# A resumed watch is trusted once it has had this long to deliver what it missed, or to report that it has expired.
_SETTLE_SECONDS = 0.3
# A refusal that has lasted is probably meant, and each try is a line in the cluster's audit log.
_REFUSED_RETRY_SECONDS, _LONGEST_REFUSED_RETRY_SECONDS = 3, 30
_ITEMS_PER_TURN = 50
# After this many watches in a row that lasted under a second, the view is stale, though none gave an error.
_MOST_BRIEF_WATCHES = 3

Name = tuple[str, str]

logger = logging.getLogger(__name__)


class Sink(Protocol):
    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        """`witnessed` is False in a first list, where no change was seen to happen."""

    def delete(self, kind: Kind, body: Json) -> None: ...

    def prune(self, kind: Kind, namespace: str | None, listed: Set[Name], version: Version | float) -> None:
        """Removes what a list at this resourceVersion did not hold, unless it is newer."""


def name_of(body: Json) -> Name:
    meta = fields.mapping(body, "metadata")
    return fields.shared_text(meta, "namespace"), fields.text(meta, "name")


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
        self._sink, self._changed = sink, changed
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
                    version = version or await self._list(client)
                    async with aclosing(client.watch(self.path, self.query, version, self.watch_opened)) as events:
                        async for change, body in events:
                            self.take_event(change, body)
                            version = body["metadata"].get("resourceVersion") or version
                    failures, pause = 0, self.watch_ended()
                except ClusterError as error:
                    if isinstance(error, ApiError) and error.code in (404, 410, 504):
                        version = ""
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

    def begin_list(self) -> None:
        self._listing = set()
        self._unsettle()
        if self.readable:
            self._become(Access.LOADING)

    async def take_page(self, page: Page) -> None:
        assert self._listing is not None
        kind, version = self.resource.kind, read_version(page.metadata.version)
        if is_older(version, self._listed_at or 0) and not self._listing:
            # Versions went back, as when etcd is restored. Nothing that we hold can be compared with the new ones.
            self._sink.prune(kind, self.namespace, set(), float("inf"))
        for index, item in enumerate(page.items or (), 1):
            body = decode(item)
            self._listing.add(name_of(body))
            self._sink.put(kind, body, witnessed=self._listed_at is not None)
            if index % _ITEMS_PER_TURN == 0:
                await asyncio.sleep(0)
        if not page.metadata.next:
            self._sink.prune(kind, self.namespace, self._listing, version)
            self._listing, self._listed_at = None, version
            # After a refusal, it may be only the watch that is refused.
            if self.availability.access is Access.LOADING:
                self._recover()

    def watch_opened(self) -> None:
        self._opened_at = time.monotonic()
        if not self.readable and not self._settling:
            self._settling = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._recover)

    def watch_ended(self) -> float:
        """Returns the time to wait before the next one."""
        self._unsettle()
        self._brief_watches = self._brief_watches + 1 if time.monotonic() - self._opened_at < 1 else 0
        if self._brief_watches >= _MOST_BRIEF_WATCHES:
            self.fail(UnreachableError("the server keeps ending the watch at once"))
        return _backoff(self._brief_watches)

    def take_event(self, change: str, body: Json) -> None:
        if change == "DELETED":
            self._sink.delete(self.resource.kind, body)
        elif change != "BOOKMARK" and not is_same_or_older(version_of(body), self._listed_at or 0):
            self._sink.put(self.resource.kind, body)

    def fail(self, error: ClusterError) -> float:
        """Returns the least time to wait before the next try."""
        self._unsettle()
        code, now = error.code if isinstance(error, ApiError) else 0, time.monotonic()
        if code == 410:
            if self.readable:
                self._become(Access.LOADING)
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

    def be_patient(self) -> None:
        """The server has just answered another feed, so this one will probably recover too."""
        self._patient_until = time.monotonic() + _PATIENCE_SECONDS
        if self.availability.access is Access.FAILING:
            self._become(Access.LOADING)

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
