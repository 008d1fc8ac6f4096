"""kopf's watches: gates, Deployments, StatefulSets, DaemonSets and Jobs.

Only `on.event` handlers are used, since every other sort writes to the objects that it sees. Handlers never learn
that a list is complete or that a stream broke, and after a 410 they miss the deletions in the gap. So kopf is handed a
session that reports each request, and each page of a list, to that kind's feed.
"""

import asyncio
import itertools
import logging
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, cast

import aiohttp
import kopf
from aiohttp import ClientHandlerType, ClientRequest, ClientResponse

from rolloutgate.api import fields
from rolloutgate.api.kinds import GATE
from rolloutgate.controller.kopf_adapter.stream import WatchStream
from rolloutgate.controller.kopf_adapter.tasks import end_kopf
from rolloutgate.kube import client as api
from rolloutgate.kube import decoding
from rolloutgate.kube.client import Client
from rolloutgate.kube.discovery import served
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.transport import verb_of

_RETRY_SECONDS = 1
# Each start of kopf lists all of its kinds, so starts in quick succession are spaced out, up to this.
_LONGEST_RESTART_SECONDS = 16

logger = logging.getLogger(__name__)


class _NoDiffBase(kopf.DiffBaseStorage):
    """kopf would copy each object to compare it with an annotation that we never write."""

    def build(self, **_: Any) -> kopf.BodyEssence:
        return {}

    def fetch(self, **_: Any) -> None:
        return None

    def store(self, **_: Any) -> None:
        return None


class _Backoffs:
    """Endless, or a 403 on one kind would end kopf."""

    def __iter__(self) -> "itertools.chain[float]":
        return itertools.chain((0.1, 0.3, 1), itertools.repeat(2))


class KopfRunner:
    def __init__(self, client: Client, feeds: Sequence[Feed], identity: str, started: Callable[[], None]) -> None:
        """`started` is called each time that kopf has started, and has taken over SIGINT and SIGTERM."""
        self._client, self._identity, self._started = client, identity, started
        base = client.credentials.server.path.rstrip("/")
        self._by_path = {base + feed.path: feed for feed in feeds}
        self._by_scope = {(feed.resource.plural, feed.namespace): feed for feed in feeds}
        self._namespaces = sorted({feed.namespace for feed in feeds if feed.namespace})
        self._streams: dict[Feed, ClientResponse] = {}
        self._stopping = False

    async def run(self) -> None:
        """kopf gives up on some errors, such as one inside a watch stream. Then it is started again."""
        pause = 0
        while True:
            await self._await_crd()
            began = time.monotonic()
            error = await self._run_kopf()
            brief = pause and time.monotonic() - began < _LONGEST_RESTART_SECONDS
            pause = min(2 * pause, _LONGEST_RESTART_SECONDS) if brief else _RETRY_SECONDS
            logger.warning("Restarting the watches: %s", error)
            await asyncio.sleep(pause)

    async def _await_crd(self) -> None:
        """kopf looks for its kinds once, at its start."""
        while True:
            try:
                if await served(self._client, GATE.api_version):
                    return
                error: ClusterError = _no_crd()
            except ClusterError as failure:
                error = failure
            for feed in self._by_path.values():
                if feed.resource.kind == GATE or not isinstance(error, ApiError):
                    feed.fail(error)
            await asyncio.sleep(max(error.retry_after, _RETRY_SECONDS))

    async def _run_kopf(self) -> BaseException | None:
        async with self._client.new_session(self._report, response_class=self._response_class()) as session:
            tasks: Collection[asyncio.Task[Any]] = ()
            try:
                tasks = await kopf.spawn_tasks(
                    registry=self._registry(session),
                    settings=self._settings(),
                    identity=self._identity,  # type: ignore[arg-type]
                    standalone=True,
                    clusterwide=not self._namespaces,
                    namespaces=self._namespaces,
                )
                self._stopping = False
                self._started()
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                self._stopping = True
                self._streams.clear()
                for feed in self._by_path.values():
                    feed.begin_list()
                await end_kopf(tasks)
        return next((task.exception() for task in done if not task.cancelled()), None)

    def _registry(self, session: aiohttp.ClientSession) -> kopf.OperatorRegistry:
        registry = kopf.OperatorRegistry()

        async def login(**_: Any) -> kopf.AiohttpSession:
            return kopf.AiohttpSession(server=str(self._client.credentials.server), aiohttp_session=session)

        async def on_event(event: kopf.RawEvent, resource: kopf.Resource, **_: Any) -> None:
            body = event["object"]
            namespace = fields.text(fields.mapping(body, "metadata"), "namespace") if self._namespaces else None
            self._by_scope[resource.plural, namespace].take_event(event["type"] or "ADDED", body)

        kopf.on.login(registry=registry)(login)
        for resource in {feed.resource for feed in self._by_path.values()}:
            group, version = resource.kind.api_version.split("/")
            kopf.on.event(group, version, resource.plural, registry=registry)(on_event)
        return registry

    def _settings(self) -> kopf.OperatorSettings:
        settings = kopf.OperatorSettings()
        settings.scanning.disabled = True
        settings.posting.enabled = False
        settings.process.ultimate_exiting_timeout = None
        # kopf strips its default finalizer from whatever it watches, even one that another operator put there.
        settings.persistence.finalizer = "rolloutgate.io/never-set"
        settings.persistence.diffbase_storage = _NoDiffBase()
        settings.queueing.idle_timeout = 0.1
        settings.networking.error_backoffs = _Backoffs()
        settings.networking.connect_timeout = api.CONNECT_SECONDS
        settings.networking.request_timeout = api.PAGE_SECONDS
        # Only a list tells a feed what has been deleted, and that it has it all.
        settings.watching.initial_streaming = False
        settings.watching.chunk_size = api.PAGE_SIZE
        settings.watching.server_timeout = api.WATCH_SECONDS
        settings.watching.inactivity_timeout = api.SILENCE_SECONDS
        settings.watching.reconnect_backoff = 0.1
        for feed in self._by_path.values():
            if selector := feed.query.get("labelSelector"):
                settings.watching.label_selectors[feed.resource.kind.group, feed.resource.plural] = selector
        return settings

    async def _report(self, request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
        feed, verb = self._by_path.get(request.url.path), verb_of(request)
        previous = self._streams.pop(feed, None) if feed else None
        if feed and verb == "list" and "continue" not in request.url.query:
            feed.begin_list()
        elif feed and previous and not previous.content.is_eof():
            feed.fail(self._client.unreachable(ConnectionError("the watch broke off")))
        try:
            if feed and previous:
                # kopf would open the next watch at once, however briefly the last one lasted.
                await asyncio.sleep(feed.watch_ended())
            if feed and verb == "watch":
                await feed.check_resumable(self._client)
            response = await send(request)
        except ClusterError as error:
            if feed is None:
                raise
            await asyncio.sleep(feed.fail(_explained(feed, error)))
            raise aiohttp.ClientConnectionError(str(error)) from None
        except (aiohttp.ClientError, OSError, asyncio.CancelledError) as error:
            # kopf times a request out by cancelling it.
            if feed and not self._stopping:
                feed.fail(self._client.unreachable(error if isinstance(error, Exception) else TimeoutError()))
            raise
        if response.status == 200:
            if feed and verb == "watch":
                self._streams[feed] = response
                response.content = cast(aiohttp.StreamReader, WatchStream(response.content, feed))
                feed.watch_opened()
            return response
        refused = await api.refusal(response)
        if feed:
            feed.fail(_explained(feed, refused))
        # After a 401 kopf would close the session. A kind that is missing at its start, it would never watch.
        if refused.code == 401 or (refused.code == 404 and (feed or GATE.group in request.url.path)):
            raise aiohttp.ClientConnectionError(str(refused))
        return response

    def _response_class(self) -> type[ClientResponse]:
        feeds = self._by_path

        class Response(ClientResponse):
            async def json(self, **options: Any) -> Any:
                """Pages go straight to the feed. kopf would spend a task on each item, and gets none."""
                feed = feeds.get(self.url.path)
                if feed is None or self.status != 200:
                    return await super().json(**options)
                try:
                    page = decoding.read_page(await self.read())
                    await feed.take_page(page)
                except ClusterError as error:
                    await asyncio.sleep(max(feed.fail(error), _RETRY_SECONDS))
                    raise aiohttp.ClientConnectionError(str(error)) from None
                return {"metadata": {"resourceVersion": page.metadata.version, "continue": page.metadata.next}}

        return Response


def _explained(feed: Feed, error: ClusterError) -> ClusterError:
    return _no_crd() if isinstance(error, ApiError) and error.code == 404 and feed.resource.kind == GATE else error


def _no_crd() -> ApiError:
    return ApiError(404, {"message": "the CRD is not installed. Run: rolloutgate crd | kubectl apply -f -"})
