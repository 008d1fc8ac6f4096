"""Requests to the API server, in raw JSON. The generated models of `kubernetes` cost ten times the memory."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote

import aiohttp
import msgspec
from aiohttp import ClientMiddlewareType, ClientResponse
from yarl import URL

from rolloutgate.api.kinds import Resource
from rolloutgate.api.text import clip
from rolloutgate.kube.credentials import Credentials
from rolloutgate.kube.decoding import Page, decode, read_event
from rolloutgate.kube.errors import ApiError, UnreachableError
from rolloutgate.kube.kubeconfig.impersonation import Impersonation
from rolloutgate.kube.paging import PageLimit
from rolloutgate.kube.transport import Observer, open_session

JSON = "application/json"
JSON_PATCH = "application/json-patch+json"
# Objects with their metadata alone, where the server can do that.
METADATA_LIST = f"{JSON};as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,{JSON}"
# The server is asked to end each watch after WATCH_SECONDS. So one that is silent for SILENCE_SECONDS is dead.
WATCH_SECONDS, SILENCE_SECONDS = 15, 20
CONNECT_SECONDS, REQUEST_SECONDS, PAGE_SECONDS = 5, 15, 65
_THROTTLED_TRIES = 4
_LONGEST_RETRY_AFTER = 60

Query = Mapping[str, str]
T = TypeVar("T")


def api_path(api_version: str) -> str:
    return f"/{'apis' if '/' in api_version else 'api'}/{quote(api_version)}"


def path_of(resource: Resource, namespace: str | None, name: str = "", subresource: str = "") -> str:
    """With no namespace, the path is that of all of them."""
    scope = ("namespaces", namespace) if namespace and resource.namespaced else ()
    parts = (quote(part, safe="") for part in (*scope, resource.plural, name, subresource) if part)
    return "/".join((api_path(resource.kind.api_version), *parts))


class Client:
    """A client of one API server. Whatever the network or the server does, its methods raise only ClusterError."""

    def __init__(self, credentials: Credentials, observer: Observer | None = None, *, compress: bool = True) -> None:
        self.credentials = credentials
        self._observer = observer or (lambda verb, code: None)
        self._base = str(credentials.server).rstrip("/")
        self._headers = {"User-Agent": f"rolloutgate/{version('rolloutgate')}", "Accept": JSON}
        if not compress:
            self._headers["Accept-Encoding"] = "identity"
        self._session = self.new_session()

    @classmethod
    async def connect(
        cls, kubeconfig: str | Path | None = None, context: str | None = None, act_as: Impersonation | None = None
    ) -> Self:
        return cls(await Credentials.load(kubeconfig, context, act_as))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    def new_session(
        self, *middlewares: ClientMiddlewareType, response_class: type[ClientResponse] = ClientResponse
    ) -> aiohttp.ClientSession:
        """A session whose requests are signed and counted."""
        return open_session(self.credentials, self._observer, self._headers, middlewares, response_class)

    async def read(self, path: str, query: Query | None = None, *, patient: bool = True, accept: str = JSON) -> bytes:
        """A GET. If `patient`, a 429 is retried a few times, after the Retry-After that it names."""
        timeout = _timeout(PAGE_SECONDS if query and "limit" in query else REQUEST_SECONDS)

        async def once() -> bytes:
            async with self._request("GET", path, query, timeout, headers={"Accept": accept}) as response:
                return await response.read()

        return await (_patiently(once) if patient else once())

    async def read_if_changed(self, path: str, accept: str, etag: str) -> tuple[bytes, str] | None:
        """A GET, which gives the body and its ETag, or None if that is still `etag`."""
        headers = {"Accept": accept, "If-None-Match": etag} if etag else {"Accept": accept}
        try:
            async with self._request("GET", path, None, _timeout(REQUEST_SECONDS), headers=headers) as response:
                return await response.read(), response.headers.get("ETag", "")
        except ApiError as error:
            if error.code == 304:
                return None
            raise

    async def get(self, path: str, query: Query | None = None, *, patient: bool = True) -> dict[str, Any]:
        return decode(await self.read(path, query, patient=patient))

    async def find(
        self, resource: Resource, namespace: str, name: str, *, patient: bool = True, partial: bool = False
    ) -> dict[str, Any] | None:
        """The object, read live, or None if the server says that it does not exist. For `partial`, see `decode`."""
        try:
            raw = await self.read(path_of(resource, namespace, name), patient=patient)
            return decode(raw, partial=partial, kind=resource.kind.name)
        except ApiError as error:
            if error.absent:
                return None
            raise

    async def write(
        self, method: str, path: str, body: object, content_type: str = JSON, query: Query | None = None
    ) -> dict[str, Any]:
        """A POST, PUT or PATCH. It is never retried here, since the body may be out of date by then."""
        options = {"data": msgspec.json.encode(body), "headers": {"Content-Type": content_type}}
        async with self._request(method, path, query, _timeout(REQUEST_SECONDS), **options) as response:
            return decode(await response.read())

    async def pages(
        self, path: str, query: Query | None = None, *, patient: bool = True, accept: str = JSON
    ) -> AsyncGenerator[Page, None]:
        """A consistent list. The server prepares each page while the caller works on the one before."""
        limit, timeout = PageLimit(), _timeout(PAGE_SECONDS)

        async def read_page(position: Query) -> Page:
            while True:
                asked = {**(query or {}), "limit": str(limit.objects), **position}
                async with self._request("GET", path, asked, timeout, headers={"Accept": accept}) as response:
                    if page := await limit.read(response):
                        return page

        def start_reading(position: Query) -> asyncio.Future[Page]:
            return asyncio.ensure_future(_patiently(lambda: read_page(position)) if patient else read_page(position))

        next_page = start_reading({})
        try:
            while True:
                page = await next_page
                if not page.metadata.next:
                    yield page
                    return
                next_page = start_reading({"continue": page.metadata.next})
                await asyncio.sleep(0)
                yield page
        finally:
            if not next_page.cancel() and not next_page.cancelled():
                next_page.exception()

    async def items(
        self, resource: Resource, namespace: str | None, query: Query | None = None
    ) -> list[dict[str, Any]]:
        return [each async for each in self.each_item(resource, namespace, query)]

    async def each_item(
        self, resource: Resource, namespace: str | None, query: Query | None = None, *, accept: str = JSON
    ) -> AsyncIterator[dict[str, Any]]:
        """For a caller that keeps only a part of each object."""
        async with aclosing(self.pages(path_of(resource, namespace), query, accept=accept)) as pages:
            async for page in pages:
                for item in page.items or ():
                    yield decode(item, kind=resource.kind.name)

    async def watch(
        self, path: str, query: Query, since: str, opened: Callable[[], None]
    ) -> AsyncGenerator[tuple[str, dict[str, Any]], None]:
        """One watch, as pairs of change and object, until the server ends it."""
        query = {**query, "watch": "true", "allowWatchBookmarks": "true", "resourceVersion": since}
        query["timeoutSeconds"] = str(WATCH_SECONDS)
        timeout = aiohttp.ClientTimeout(connect=CONNECT_SECONDS, sock_read=SILENCE_SECONDS)
        async with self._request("GET", path, query, timeout) as response:
            opened()
            rest = b""
            async for chunk in response.content.iter_any():
                *lines, rest = (rest + chunk).split(b"\n")
                for change, body in map(read_event, filter(None, lines)):
                    if change == "ERROR":
                        raise ApiError(body.get("code", 500), body)
                    yield change, body

    @asynccontextmanager
    async def through_proxy(self, path_and_query: str, headers: Mapping[str, str]) -> AsyncIterator[ClientResponse]:
        """A GET of a `proxy` subresource, whatever its status: that may be the pod's answer. It has no time limit."""
        url = URL(self._base + path_and_query, encoded=True)
        try:
            async with self._session.get(
                url, headers=headers, allow_redirects=False, auto_decompress=False
            ) as response:
                yield response
        except (aiohttp.ClientError, OSError) as error:
            raise self.unreachable(error) from error

    @asynccontextmanager
    async def _request(
        self, method: str, path: str, query: Query | None, timeout: aiohttp.ClientTimeout, **options: Any
    ) -> AsyncIterator[ClientResponse]:
        url = URL(self._base + path, encoded=True).with_query(query)
        try:
            async with self._session.request(
                method, url, timeout=timeout, allow_redirects=False, **options
            ) as response:
                if response.status >= 300:
                    raise await refusal(response)
                yield response
        except (aiohttp.ClientError, OSError) as error:
            raise self.unreachable(error) from error

    def unreachable(self, error: BaseException) -> UnreachableError:
        cause = getattr(error, "certificate_error", None) or getattr(error, "os_error", None) or error
        words = "no answer in time" if isinstance(error, TimeoutError) else clip(str(cause)) or type(cause).__name__
        return UnreachableError(f"cannot reach the API server at {self.credentials.server.origin()}: {words}")


async def refusal(response: ClientResponse) -> ApiError:
    """The error for a response that is not a success, with its Status and Retry-After."""
    wait = response.headers.get("Retry-After", "")
    try:
        status = msgspec.json.decode(await response.read())
    except msgspec.DecodeError:
        status = {"message": response.reason}
    return ApiError(response.status, status, min(int(wait), _LONGEST_RETRY_AFTER) if wait.isdecimal() else 0)


async def _patiently(request: Callable[[], Awaitable[T]]) -> T:
    for _ in range(_THROTTLED_TRIES - 1):
        try:
            return await request()
        except ApiError as error:
            if error.code != 429:
                raise
            await asyncio.sleep(error.retry_after or 1)
    return await request()


def _timeout(seconds: float) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=seconds, connect=CONNECT_SECONDS)
