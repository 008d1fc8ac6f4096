"""A proxy on loopback that passes requests to a real API server, and spoils those that it is told to.

    with Proxy(cluster) as proxy:
        operator = Operator(cluster, kubeconfig=proxy.kubeconfig())
        with proxy.refuse(429, "patch", "rolloutgates", retry_after=2) as fault:
            fault.wait()

Verbs are get, list, watch, create, update and patch, and resources are plurals. Both may be several words, or empty for
all. A fault lasts until it is lifted, its `with` block ends, or it has struck `times` times.
"""

import asyncio
import json
import math
import re
import secrets
import ssl
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Self

import aiohttp
from aiohttp import web
from yarl import URL

from hack.api import Json
from hack.cluster import Cluster, eventually, write_kubeconfig
from hack.processes import free_port

_POLL_SECONDS = 0.2
_PASSED_ON = ("Authorization", "Accept", "Content-Type", "User-Agent", "Retry-After", "ETag", "If-None-Match")
_VERSION = re.compile(rb'("resourceVersion":")([0-9]+)"')
_OPAQUE_VERSION = re.compile(rb"rv-([0-9]+)-x")
_BARE_VERSION = re.compile(rb'resourceVersion(=|":"|","value":")[0-9]')


@dataclass
class Call:
    """One request. `code` is the API server's answer, or 0 while it has given none."""

    verb: str
    resource: str
    path: str
    token: str
    at: float
    code: int = 0


class _Does(Enum):
    """What a fault does to a request."""

    REFUSE = auto()
    HOLD = auto()
    SLOW = auto()
    LOSE_REPLY = auto()
    CUT_OFF = auto()
    DELAY = auto()
    SILENCE = auto()
    ERROR_EVENT = auto()
    HANG_UP = auto()


@dataclass(eq=False)
class Fault:
    """One way to spoil the requests that match. It is lifted at the end of a `with` block."""

    does: _Does
    verbs: str
    resources: str
    times: float = math.inf
    code: int = 0
    seconds: float = 0
    lifted: bool = False
    # A call for each time that it struck.
    hits: list[Call] = field(default_factory=list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.lift()

    def lift(self) -> None:
        self.lifted = True

    def wait(self, hits: int = 1, within: float = 90) -> None:
        eventually(lambda: len(self.hits) >= hits, within, f"{self.does.name} strikes {self.resources} {hits} times")

    def applies(self, call: Call) -> bool:
        if self.lifted or len(self.hits) >= self.times:
            return False
        if self.does is _Does.ERROR_EVENT and any(hit.path == call.path for hit in self.hits):
            return False
        wanted = (call.verb, self.verbs), (call.resource, self.resources)
        return all(not words or word in words.split() for word, words in wanted)


class Proxy:
    """Serves on a thread of its own. It records every request, and applies the faults that are set."""

    def __init__(self, cluster: Cluster, *, opaque_versions: bool = False) -> None:
        """With `opaque_versions`, the client sees resourceVersions that are not numbers, and have no order as text."""
        self._opaque = opaque_versions
        self.calls: list[Call] = []
        self._cluster, self._port = cluster, free_port()
        self._faults: list[Fault] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._open(), self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def kubeconfig(self, user: Json | None = None, namespace: str = "default") -> Path:
        """Leads through the proxy, as the administrator unless a kubeconfig's `user` is given."""
        api, path = self._cluster.api, self._cluster.dir / f"proxy-{secrets.token_hex(4)}.kubeconfig"
        server = f"http://127.0.0.1:{self._port}"
        return write_kubeconfig(path, server, api.ca_file, user or {"token": api.token}, namespace)

    def seen(self, verb: str, resource: str, since: float = 0) -> list[Call]:
        return [c for c in list(self.calls) if (c.verb, c.resource) == (verb, resource) and c.at >= since]

    def refuse(
        self, code: int, verbs: str = "", resources: str = "", retry_after: int = 0, times: float = math.inf
    ) -> Fault:
        """Answers with this status code itself. Open watches go on."""
        return self._add(Fault(_Does.REFUSE, verbs, resources, times, code, retry_after))

    def hold(self, verbs: str, resources: str = "", times: float = math.inf) -> Fault:
        """Keeps requests back until it is lifted. Then they are sent, even if their sender has gone."""
        return self._add(Fault(_Does.HOLD, verbs, resources, times))

    def slow(self, verbs: str, resources: str, seconds: float) -> Fault:
        """Keeps each request back for this long."""
        return self._add(Fault(_Does.SLOW, verbs, resources, seconds=seconds))

    def lose_reply(self, verbs: str, resources: str = "", times: float = math.inf) -> Fault:
        """The API server acts on the request, and then the connection breaks."""
        return self._add(Fault(_Does.LOSE_REPLY, verbs, resources, times))

    def cut_off(self, resources: str = "") -> Fault:
        """Breaks open watches and every new request."""
        return self._add(Fault(_Does.CUT_OFF, "", resources))

    def delay(self, resources: str, seconds: float = math.inf) -> Fault:
        """Watch events arrive this late, or when it is lifted. It strikes once for each that it keeps back."""
        return self._add(Fault(_Does.DELAY, "watch", resources, seconds=seconds))

    def silence(self, resources: str = "") -> Fault:
        """Watches stay open and never deliver again, even once it is lifted, as behind a balancer that forgot them."""
        return self._add(Fault(_Does.SILENCE, "watch", resources))

    def error_event(self, code: int, resources: str = "") -> Fault:
        """Ends each watch, once, with an ERROR event. Code 410 says that it has expired."""
        return self._add(Fault(_Does.ERROR_EVENT, "watch", resources, code=code))

    def hang_up(self, resources: str = "") -> Fault:
        """Watches are accepted, and end at once with no error."""
        return self._add(Fault(_Does.HANG_UP, "watch", resources))

    def _add(self, fault: Fault) -> Fault:
        self._faults = [*(each for each in self._faults if not each.lifted), fault]
        return fault

    def _find(self, does: _Does, call: Call) -> Fault | None:
        return next((each for each in self._faults if each.does is does and each.applies(call)), None)

    def _strike(self, does: _Does, call: Call) -> Fault | None:
        if fault := self._find(does, call):
            fault.hits.append(call)
        return fault

    async def _open(self) -> None:
        connector = aiohttp.TCPConnector(limit=0, ssl=ssl.create_default_context(cafile=self._cluster.api.ca_file))
        self._session = aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout())
        app = web.Application(client_max_size=2**23)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()

    async def _close(self) -> None:
        for site in self._runner.sites:
            await site.stop()
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
        await self._runner.cleanup()
        await self._session.close()

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        call = _read_call(request)
        self.calls.append(call)
        with suppress(aiohttp.ClientError, OSError):
            if reply := await self._answer(request, call, await request.read()):
                return reply
        if request.transport:
            request.transport.abort()
        return web.Response()

    async def _answer(self, request: web.Request, call: Call, body: bytes) -> web.StreamResponse | None:
        """None breaks the connection."""
        if self._strike(_Does.CUT_OFF, call):
            return None
        if fault := self._strike(_Does.REFUSE, call):
            wait = {"Retry-After": str(fault.seconds)} if fault.seconds else {}
            return web.json_response(_status(fault.code), status=fault.code, headers=wait)
        if fault := self._strike(_Does.HOLD, call):
            while not fault.lifted:
                await asyncio.sleep(_POLL_SECONDS)
        if fault := self._strike(_Does.SLOW, call):
            await asyncio.sleep(fault.seconds)
        path = request.raw_path.encode()
        if self._opaque:
            if _BARE_VERSION.search(path + body):
                return web.json_response(_status(409), status=409)
            path, body = (_OPAQUE_VERSION.sub(lambda found: found[1][::-1], each) for each in (path, body))
        url = URL(self._cluster.api.server + path.decode(), encoded=True)
        headers = {key: request.headers[key] for key in _PASSED_ON if key in request.headers}
        async with self._session.request(request.method, url, headers=headers, data=body or None) as upstream:
            call.code = upstream.status
            headers = {key: upstream.headers[key] for key in _PASSED_ON if key in upstream.headers}
            if call.verb == "watch" and upstream.ok:
                return await self._relay(request, call, upstream, web.StreamResponse(headers=headers))
            reply = web.Response(status=upstream.status, body=self._disguised(await upstream.read()), headers=headers)
        return None if self._strike(_Does.LOSE_REPLY, call) else reply

    async def _relay(
        self, request: web.Request, call: Call, upstream: aiohttp.ClientResponse, reply: web.StreamResponse
    ) -> web.StreamResponse | None:
        await reply.prepare(request)
        waiting: deque[tuple[float, bytes]] = deque()
        rest, ended, dead = b"", False, False
        while request.transport and not self._strike(_Does.CUT_OFF, call):
            if fault := self._strike(_Does.ERROR_EVENT, call):
                await reply.write(json.dumps({"type": "ERROR", "object": _status(fault.code)}).encode() + b"\n")
                return reply
            if self._strike(_Does.HANG_UP, call):
                return reply
            dead = dead or bool(self._strike(_Does.SILENCE, call))
            while waiting and not dead:
                delay = self._find(_Does.DELAY, call)
                if delay and time.monotonic() < waiting[0][0] + delay.seconds:
                    break
                await reply.write(waiting.popleft()[1] + b"\n")
            if ended and not waiting and not dead:
                return reply
            if ended:
                await asyncio.sleep(_POLL_SECONDS)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    chunk = await upstream.content.readany()
                *lines, rest = (rest + chunk).split(b"\n")
                ended = not chunk
                for line in lines:
                    self._strike(_Does.DELAY, call)
                    waiting.append((time.monotonic(), self._disguised(line)))
        return None

    def _disguised(self, text: bytes) -> bytes:
        return _VERSION.sub(lambda found: found[1] + b"rv-" + found[2][::-1] + b'-x"', text) if self._opaque else text


def _read_call(request: web.Request) -> Call:
    parts = request.path.strip("/").split("/")
    parts = parts[2:] if parts[0] == "api" else parts[3:]
    if len(parts) > 2 and parts[0] == "namespaces":
        parts = parts[2:]
    verb = {"POST": "create", "PUT": "update"}.get(request.method, request.method.lower())
    if verb == "get" and len(parts) == 1:
        verb = "watch" if "watch" in request.query else "list"
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    return Call(verb, parts[0] if parts else "discovery", request.path, token, time.monotonic())


def _status(code: int) -> Json:
    return {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": code, "message": "an injected fault"}
