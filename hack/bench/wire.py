"""A bare asynchronous client, for the load and for the baselines. It shares no code with the operator."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from typing import Self, TypeVar

import aiohttp

from hack.api import MERGE, Api, ApiError, Json

T = TypeVar("T")


class Wire:
    """An HTTP session with the API server."""

    def __init__(self, api: Api) -> None:
        self._session = aiohttp.ClientSession(
            api.server,
            connector=aiohttp.TCPConnector(limit=0, ssl=ssl.create_default_context(cafile=api.ca_file)),
            headers={"Authorization": f"Bearer {api.token}", "Accept-Encoding": "identity"},
            timeout=aiohttp.ClientTimeout(),
            read_bufsize=2**21,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def request(self, method: str, path: str, body: Json | None = None, **query: str) -> Json:
        headers = {"Content-Type": MERGE if method == "PATCH" else "application/json"}
        data = None if body is None else json.dumps(body)
        async with self._session.request(method, path, params=query, data=data, headers=headers) as response:
            if response.status >= 400:
                raise ApiError(response.status, await response.text())
            answer: Json = json.loads(await response.read())
            return answer

    async def set_status(self, path: str, status: Json, manager: str = "kube-controller-manager") -> Json:
        return await self.request("PATCH", f"{path}/status", {"status": status}, fieldManager=manager)

    async def count(self, path: str) -> int:
        """Lists and parses everything at `path`, in pages of 500."""
        total, token = 0, ""
        while True:
            page = await self.request("GET", path, None, **{"limit": "500", "continue": token})
            total += len(page["items"])
            if not (token := page["metadata"].get("continue", "")):
                return total

    async def changes(self, path: str, opened: Callable[[], object]) -> AsyncIterator[Json]:
        """Each object that is added or changed from now on."""
        version = (await self.request("GET", path, limit="1"))["metadata"]["resourceVersion"]
        # The API server may end a watch at any time, as when its reader falls behind.
        while True:
            query = {"watch": "1", "resourceVersion": version, "timeoutSeconds": "86400"}
            async with self._session.get(path, params=query, raise_for_status=True) as response:
                opened()
                async for line in response.content:
                    event = json.loads(line)
                    if event["type"] == "ERROR":
                        raise ApiError(event["object"]["code"], event["object"]["message"])
                    version = event["object"]["metadata"]["resourceVersion"]
                    if event["type"] != "DELETED":
                        yield event["object"]


async def each(items: Iterable[T], action: Callable[[T], Awaitable[object]], at_once: int = 16) -> None:
    pending = iter(items)

    async def work() -> None:
        for item in pending:
            await action(item)

    await asyncio.gather(*(work() for _ in range(at_once)))
