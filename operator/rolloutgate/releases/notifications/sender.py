"""Sends messages to one destination. Its files are read for each, so they may rotate."""

import asyncio
import os
import ssl
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

import aiohttp
import msgspec
from yarl import URL

from rolloutgate.api.config import Destination, DestinationType
from rolloutgate.assess import outside_servers
from rolloutgate.assess.outside_servers import SourceError, TlsContexts
from rolloutgate.assess.sampling.bodies import read_up_to
from rolloutgate.kube.kubeconfig.proxies import basic_authorization, choose_proxy
from rolloutgate.kube.routes import Route
from rolloutgate.releases.notifications import chat, commits, webhook
from rolloutgate.releases.notifications.answers import Answer, Result, read_answer
from rolloutgate.releases.notifications.message import Notice, Request

TIMEOUT_SECONDS = 15
_ANSWER_BYTES = 4096
_PUBLIC = {DestinationType.GITHUB: "https://api.github.com", DestinationType.GITLAB: "https://gitlab.com"}


class _Login(NamedTuple):
    """What one message is sent with."""

    url: URL
    route: Route
    tls: ssl.SSLContext
    headers: dict[str, str]
    signing_keys: list[bytes]


class Sender:
    """Whatever the network, the destination or its files do, `send` gives an Answer."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self._headers = {"User-Agent": f"rolloutgate/{version('rolloutgate')}", "Accept-Encoding": "identity"}
        self._tls = TlsContexts()
        # A URL that has rotated may go through another proxy, or none.
        self._sessions: dict[Route, aiohttp.ClientSession] = {}

    def check_files(self) -> None:
        """Raises SourceError."""
        self._read_login()

    async def aclose(self) -> None:
        for session in self._sessions.values():
            await session.close()

    async def send(self, notices: Sequence[Notice]) -> Answer:
        """Only chat takes more than one."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await self._post(self._request(notices), await asyncio.to_thread(self._read_login))
        except SourceError as error:
            return Answer(Result.UNREACHABLE, f"cannot use its {error}")
        except TimeoutError:
            return Answer(Result.UNREACHABLE, f"gave no answer within {TIMEOUT_SECONDS}s")
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            return Answer(Result.UNREACHABLE, outside_servers.why_unreachable(error))

    def _request(self, notices: Sequence[Notice]) -> Request:
        match self._destination.type:
            case DestinationType.SLACK:
                return chat.slack(notices)
            case DestinationType.TEAMS:
                return chat.teams(notices)
            case DestinationType.GITHUB:
                return commits.github(*notices)
            case DestinationType.GITLAB:
                return commits.gitlab(*notices)
            case DestinationType.WEBHOOK:
                return webhook.cloud_event(*notices)

    async def _post(self, request: Request, login: _Login) -> Answer:
        kind, body, now = self._destination.type, msgspec.json.encode(request.body), datetime.now(UTC)
        headers = self._headers | request.headers | login.headers
        if event_id := headers.get(webhook.ID_HEADER):
            headers |= webhook.signature_headers(event_id, body, login.signing_keys, int(now.timestamp()))
        url = login.url.with_user(None)
        if request.path:
            base = url.raw_path.rstrip("/").removesuffix(commits.GITLAB_API)
            url = url.with_path(base + request.path, encoded=True)
        if login.route not in self._sessions:
            self._sessions[login.route] = login.route.session(
                cookie_jar=aiohttp.DummyCookieJar(), auto_decompress=False
            )
        async with self._sessions[login.route].post(
            url,
            data=body,
            headers=headers,
            allow_redirects=False,
            middlewares=(partial(login.route.send, tls=login.tls),),
        ) as response:
            text = (await read_up_to(response, _ANSWER_BYTES))[0].decode(errors="replace")
        secrets = outside_servers.secrets_in(login.url, login.headers.values())
        return read_answer(kind, response.status, response.headers, text, secrets, datetime.now(UTC))

    def _read_login(self) -> _Login:
        """Blocks while it reads files. Raises SourceError."""
        destination = self._destination
        key, text = "url", destination.url or _PUBLIC.get(destination.type, "")
        if destination.url_file:
            key, text = "urlFile", outside_servers.read_line("urlFile", destination.url_file)
        url = outside_servers.parse_url(key, text, "https://example.com/hook")
        # A signed address, as of a Teams workflow, must be sent with its escapes as they are.
        url = URL(text.strip(), encoded=True) if text.isascii() else url
        if destination.ca_file and url.scheme == "http":
            raise SourceError("caFile", "it needs a url that begins with https://")
        try:
            route = Route(choose_proxy(url, "", os.environ))
        except ValueError as error:
            raise SourceError(key, str(error)) from None
        keys = webhook.read_signing_keys(destination.signing_key_file) if destination.signing_key_file else []
        return _Login(url, route, self._tls.for_files(url, destination.ca_file), self._credentials(url), keys)

    def _credentials(self, url: URL) -> dict[str, str]:
        destination = self._destination
        if url.user or url.password:
            if destination.token_file:
                raise SourceError("tokenFile", "it cannot go with a user in the URL. Keep one")
            return {"Authorization": basic_authorization(url.user or "", url.password or "")}
        if not destination.token_file:
            return {}
        token = outside_servers.read_line("tokenFile", destination.token_file)
        is_gitlab = destination.type is DestinationType.GITLAB
        return {"PRIVATE-TOKEN": token} if is_gitlab else {"Authorization": f"Bearer {token}"}
