"""Runs kopf with the operator's handlers, and restarts it when it ends.

`kopf.run` is not used: some watch errors end it, and it then cancels every task in the process.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any

import kopf

from rolloutgate.api.kinds import GATE
from rolloutgate.controller import handlers
from rolloutgate.controller.kopf_adapter.session import FeedReporter, no_crd_error
from rolloutgate.controller.kopf_adapter.settings import kopf_settings
from rolloutgate.controller.kopf_adapter.tasks import end_kopf, handle_loop_error
from rolloutgate.controller.timers import Timers
from rolloutgate.kube.client import Client
from rolloutgate.kube.discovery import served
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.feed import Feed

_RETRY_SECONDS = 1
# Each start of kopf lists all of its kinds, so starts in quick succession are spaced out, up to this.
_LONGEST_RESTART_SECONDS = 16

logger = logging.getLogger(__name__)


class KopfRunner:
    """Keeps kopf running. `feeds` has one feed for each kind in handlers.py, in each watched namespace."""

    def __init__(
        self,
        client: Client,
        feeds: Sequence[Feed],
        identity: str,
        started: Callable[[], None],
        timers: Timers | None = None,
    ) -> None:
        """`started` is called each time that kopf has started, and has taken over SIGINT and SIGTERM."""
        self._client, self._identity, self._started, self._timers = client, identity, started, timers
        self._feeds = {(feed.resource.plural, feed.namespace): feed for feed in feeds}
        self._namespaces = sorted({feed.namespace for feed in feeds if feed.namespace})

    async def run(self) -> None:
        """kopf gives up on some errors, such as one inside a watch stream. Then it is started again."""
        asyncio.get_running_loop().set_exception_handler(handle_loop_error)
        pause = 0
        while True:
            await self._wait_for_crd()
            began = time.monotonic()
            error = await self._run_kopf()
            brief = pause and time.monotonic() - began < _LONGEST_RESTART_SECONDS
            pause = min(2 * pause, _LONGEST_RESTART_SECONDS) if brief else _RETRY_SECONDS
            logger.warning("Restarting the watches: %s", error)
            await asyncio.sleep(pause)

    async def _wait_for_crd(self) -> None:
        """kopf looks for its kinds once, at its start."""
        while True:
            try:
                if await served(self._client, GATE.api_version):
                    return
                error: ClusterError = no_crd_error()
            except ClusterError as failure:
                error = failure
            for feed in self._feeds.values():
                if feed.resource.kind == GATE or not isinstance(error, ApiError):
                    feed.fail(error)
            await asyncio.sleep(max(error.retry_after, _RETRY_SECONDS))

    async def _run_kopf(self) -> BaseException | None:
        """Returns the error that ended kopf."""
        reporter = FeedReporter(self._client, self._feeds.values())
        async with reporter.new_session() as session:
            login = kopf.AiohttpSession(server=str(self._client.credentials.server), aiohttp_session=session)
            tasks: Collection[asyncio.Task[Any]] = ()
            try:
                tasks = await kopf.spawn_tasks(
                    registry=handlers.registry,
                    memo=handlers.Memo(login, self._feeds, self._timers or Timers()),
                    settings=kopf_settings(self._feeds.values()),
                    identity=self._identity,  # type: ignore[arg-type]
                    standalone=True,
                    clusterwide=not self._namespaces,
                    namespaces=self._namespaces,
                )
                self._started()
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                reporter.kopf_is_stopping()
                await end_kopf(tasks)
        return next((task.exception() for task in done if not task.cancelled()), None)
