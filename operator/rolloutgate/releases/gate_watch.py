"""Watches some gates, through restarts of the API server."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATES
from rolloutgate.kube.client import Client, Query
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.gate_store import GateStore
from rolloutgate.kube.sink import Name
from rolloutgate.releases.session import NO_CRD


class ReadFailure(NamedTuple):
    """Why the cluster cannot be read."""

    message: str
    # True if a right or the CRD is missing. Trying again helps only while the API server is starting.
    refused: bool = False
    # What is at fault, to begin the sentence that says that it is back.
    subject: str = "The API server"


def read_failure_of(error: ClusterError) -> ReadFailure:
    return ReadFailure(str(error), isinstance(error, ApiError) and error.code in (401, 403))


class GateWatch:
    """Keeps a current copy of some gates, and calls `wake` at each change."""

    def __init__(
        self, client: Client, names: Sequence[Name], namespace: str | None, query: Query, wake: Callable[[], None]
    ) -> None:
        """Follows `names` or, if there are none, what `query` selects. A Role may allow a watch by name alone."""
        self._client, self._wake, self.query = client, wake, query
        self._stores: list[GateStore] = []
        self._feeds: list[Feed] = []
        self._tasks: list[asyncio.Task[None]] = []
        for gate_namespace, name in names:
            self._add(gate_namespace, {"fieldSelector": f"metadata.name={name}"})
        if not names:
            self._add(namespace, query)

    async def __aenter__(self) -> Self:
        self._tasks = [asyncio.create_task(feed.follow(self._client)) for feed in self._feeds]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def gates(self) -> dict[Name, Gate] | ReadFailure | None:
        """None while loading."""
        for task in self._tasks:
            if task.done():
                task.result()
        for error in (feed.error for feed in self._feeds if feed.error):
            return (
                ReadFailure(NO_CRD, True)
                if isinstance(error, ApiError) and error.code == 404
                else read_failure_of(error)
            )
        if not all(feed.readable for feed in self._feeds):
            return None
        return {name: gate for store in self._stores for name, gate in store.by_name.items()}

    def _add(self, namespace: str | None, query: Query) -> None:
        self._stores.append(GateStore(lambda *_: self._wake()))
        self._feeds.append(Feed(GATES, namespace, self._stores[-1], lambda _: self._wake(), query))
