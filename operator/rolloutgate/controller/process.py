"""Puts the operator together, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import os
import secrets
import signal
import socket
from collections.abc import Coroutine
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from rolloutgate.api import kinds
from rolloutgate.api.reasons import State
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.controller.gates.reconciler import Reconciler
from rolloutgate.controller.kopf_adapter.runner import KopfRunner
from rolloutgate.controller.settings import Settings
from rolloutgate.controller.telemetry import endpoints
from rolloutgate.controller.telemetry.gauges import OperatorGauges
from rolloutgate.controller.telemetry.metrics import OperatorMetrics
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.client import Client
from rolloutgate.kube.credentials import Credentials
from rolloutgate.kube.lease import Elector
from rolloutgate.kube.view import View

_THROUGH_KOPF = (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.JOB)
# These are numerous, and kopf takes three times as long over an event.
_RAW = (kinds.POD, kinds.REPLICA_SET)
_FLUSH_SECONDS = 0.5

logger = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    """Raises ClusterError or ListenError if it cannot start. An API server that is away is waited for."""
    instruments = OperatorMetrics()
    credentials = await Credentials.load(settings.kubeconfig, settings.context, settings.act_as)
    async with (
        Client(credentials, instruments.count_request, compress=False) as client,
        View(client, all_namespaces=not settings.namespaces) as view,
    ):
        await _Operator(settings, view, instruments).run()


class _Operator:
    def __init__(self, settings: Settings, view: View, instruments: OperatorMetrics) -> None:
        self._settings, self._view, self._instruments = settings, view, instruments
        client = view.client
        identity = f"{os.environ.get('POD_NAME') or socket.gethostname()}_{secrets.token_hex(4)}"
        self._stop = asyncio.Event()
        self._announcer = EventRecorder(client, instruments, identity)
        self._reconciler = Reconciler(view, settings, instruments, self._announcer, self._leading)
        self._elector = None
        if settings.leader_elect:
            namespace = settings.lease_namespace or client.credentials.home_namespace
            self._elector = Elector(
                client, namespace, settings.lease_name, identity, self._reconciler.wake_all, view.outages
            )
        self._scopes = settings.namespaces or (None,)
        self._main_feeds = [
            view.add_permanent_feed(kind, scope, follow=False) for kind in _THROUGH_KOPF for scope in self._scopes
        ]
        self._main_feeds += self._reconciler.feeds.values()
        self._watches = KopfRunner(client, self._main_feeds, identity, self._catch_signals)

    async def run(self) -> None:
        self._catch_signals()
        async with endpoints.serve(self._settings, self._instruments.registry, self._standing, self._troubles):
            # These begin to list at once, so not before the ports are known to be free.
            self._main_feeds += [self._view.add_permanent_feed(kind, scope) for kind in _RAW for scope in self._scopes]
            where = ", ".join(self._settings.namespaces) or "all namespaces"
            server = self._view.client.credentials.server.origin()
            logger.info("RolloutGate %s is watching %s at %s", version("rolloutgate"), where, server)
            await self._work()

    async def _work(self) -> None:
        jobs: list[Coroutine[Any, Any, object]] = [self._lead(), self._stop.wait(), self._reconciler.resync()]
        jobs += self._watches.run(), self._announcer.send_events(lambda: len(self._reconciler.queue) > 0)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            endings: list[asyncio.Future[Any]] = [*tasks, self._view.broken]
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            for each in done:
                each.result()
            logger.info("Stopping")
        finally:
            # The standby takes over at the release, so it comes before anything that takes time.
            tasks[0].cancel()
            await self._reconciler.queue.close()
            if self._elector:
                await self._elector.release()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._announcer.flushed(), _FLUSH_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _lead(self) -> None:
        """A replica that has yet to load its view must not take the Lease from one that could use it."""
        while any(feed.availability.access is Access.LOADING for feed in self._main_feeds):
            await asyncio.sleep(0.05)
        # What is loaded now mostly stays, and need not be walked at each collection.
        gc.freeze()
        await (self._elector.run() if self._elector else asyncio.Event().wait())

    def _catch_signals(self) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, self._stop.set)

    def _leading(self) -> bool:
        return self._elector is None or self._elector.leading

    def _troubles(self) -> list[str]:
        found = [f"{feed}: {feed.error or 'loading'}" for feed in self._main_feeds if not feed.readable]
        if not found and self._elector and not self._elector.healthy:
            found.append(f"Lease {self._settings.lease_name} cannot be used")
        return found

    def _standing(self) -> OperatorGauges:
        watches: dict[str, bool] = {}
        gates, unread = self._reconciler.gates.by_name, self._reconciler.unread if self._leading() else {}
        # A gate under way says in its status that a right is missing. One that has a verdict cannot.
        settled = (name for name in unread if (status := gates[name].status) and status.state is not State.PROGRESSING)
        lost = {each.kind for name in settled for each in unread[name]}
        for feed in (*self._main_feeds, *self._view.feeds()):
            if (
                feed.availability.access is not Access.FORBIDDEN
                or feed in self._main_feeds
                or feed.resource.kind in lost
            ):
                watches[feed.resource.qualified] = watches.get(feed.resource.qualified, True) and feed.readable
        return OperatorGauges(
            leading=self._leading(),
            stale=not all(feed.readable for feed in self._main_feeds),
            queue_depth=len(self._reconciler.queue),
            watches=watches,
            gates=list(gates.values()),
            unread={name: len(targets) for name, targets in unread.items()},
        )
