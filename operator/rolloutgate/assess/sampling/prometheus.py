"""Sends instant queries to one source."""

import asyncio
import os
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any

import aiohttp
from multidict import CIMultiDict, MultiDict

from rolloutgate.api import limits
from rolloutgate.api.config import PrometheusSource
from rolloutgate.assess.outside_servers import SourceError, why_unreachable
from rolloutgate.assess.sampling.bodies import read_up_to
from rolloutgate.assess.sampling.query_answers import Refusal, read_answer
from rolloutgate.assess.sampling.source_login import Login, SourceLogin
from rolloutgate.judge.checks.grading import Series
from rolloutgate.kube.kubeconfig.proxies import choose_proxy
from rolloutgate.kube.routes import Route

# Some proxies allow only GET, and some refuse a long URL. So only a long query is sent by POST.
_LONGEST_URL = 4000
# It reaches the source's storage, and matches nothing there.
_CHEAP_QUERY, _CHEAP_SECONDS = "absent(rolloutgate_no_such_series)", 2


class PrometheusClient:
    """It raises SourceError for a source that cannot work. Once it is made, every failure is a Refusal."""

    def __init__(self, source: PrometheusSource) -> None:
        self._login, self._namespace_parameter = SourceLogin(source), source.namespace_parameter
        try:
            self._route = Route(choose_proxy(self._login.url, "", os.environ))
        except ValueError as error:
            raise SourceError("url", str(error)) from None
        self._session: aiohttp.ClientSession | None = None

    def check_files(self) -> None:
        self._login.read()

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def query(self, query: str, namespace: str, seconds: int) -> list[Series] | Refusal:
        with suppress(TimeoutError):
            return await self._query_within(query, namespace, seconds)
        # One tenant's costly query must not raise the alert that the source is down.
        with suppress(TimeoutError):
            if not isinstance(await self._query_within(_CHEAP_QUERY, namespace, min(seconds, _CHEAP_SECONDS)), Refusal):
                return Refusal(f"answers other queries, but not this one within {seconds}s", source_at_fault=False)
        return Refusal(f"gave no answer within {seconds}s")

    async def _query_within(self, query: str, namespace: str, seconds: int) -> list[Series] | Refusal:
        """Raises TimeoutError."""
        try:
            async with asyncio.timeout(seconds):
                login = await asyncio.to_thread(self._login.read)
                return await self._send(query, self._parameters(namespace, seconds), login)
        except SourceError as error:
            return Refusal(f"cannot use its {error}")
        except TimeoutError:
            raise
        except (aiohttp.ClientError, OSError) as error:
            return Refusal(why_unreachable(error))

    def _parameters(self, namespace: str, seconds: int) -> MultiDict[str]:
        """Those in the source's URL replace ours, and one with an empty value is not sent."""
        # Without nocache, VictoriaMetrics answers for 30 seconds ago, so that a window would reach into the warm-up.
        parameters = MultiDict(timeout=f"{seconds}s", nocache="1")
        parameters.update(self._login.parameters)
        if self._namespace_parameter:
            parameters[self._namespace_parameter] = namespace
        return MultiDict((name, value) for name, value in parameters.items() if value and name != "query")

    async def _send(self, query: str, parameters: MultiDict[str], login: Login) -> list[Series] | Refusal:
        self._session = self._session or self._route.session(cookie_jar=aiohttp.DummyCookieJar(), auto_decompress=False)
        headers = CIMultiDict({"User-Agent": f"rolloutgate/{version('rolloutgate')}", "Accept": "application/json"})
        headers.update({**login.headers, "Accept-Encoding": "identity"})
        url = self._login.url.with_query(parameters)
        request: dict[str, Any] = {"method": "GET", "url": url.extend_query(query=query)}
        if len(str(request["url"])) > _LONGEST_URL:
            request = {"method": "POST", "url": url, "data": {"query": query}}
        send = partial(self._route.send, tls=login.tls)
        async with self._session.request(
            **request, headers=headers, allow_redirects=False, middlewares=(send,)
        ) as response:
            body, whole = await read_up_to(response, limits.MAX_ANSWER_BYTES)
        if not whole:
            too_large = f"sent over {limits.MAX_ANSWER_BYTES // 2**20} MiB. Aggregate the query, as with sum() or max()"
            return Refusal(too_large, source_at_fault=False)
        return read_answer(response.status, body, login.secrets)
