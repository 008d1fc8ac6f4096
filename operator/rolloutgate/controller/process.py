"""Puts the operator together, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import os
import resource
import secrets
import signal
import socket
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from rolloutgate.api import kinds
from rolloutgate.api.reasons import State
from rolloutgate.assess.sampling.pod_requests import DirectRoute
from rolloutgate.assess.sampling.sampler import Sampler
from rolloutgate.controller import handlers
from rolloutgate.controller.adoption.adopter import Adopter
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.controller.gates.reconciler import Reconciler
from rolloutgate.controller.kopf_adapter.runner import KopfRunner
from rolloutgate.controller.notifications.notifier import Notifier
from rolloutgate.controller.settings import MAX_SEPARATE_NAMESPACES, Settings
from rolloutgate.controller.telemetry import check_series, endpoints
from rolloutgate.controller.telemetry.gauges import OperatorGauges
from rolloutgate.controller.telemetry.metrics import OperatorMetrics
from rolloutgate.controller.timers import Timers
from rolloutgate.judge.matching.unread import UnreadTarget
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.client import Client
from rolloutgate.kube.credentials import Credentials
from rolloutgate.kube.errors import ConfigurationError
from rolloutgate.kube.lease import Elector
from rolloutgate.kube.sink import Name
from rolloutgate.kube.view import View

# Always watched, but not by kopf: these are numerous, and kopf takes three times as long over an event.
_DIRECT_KINDS = (kinds.POD, kinds.REPLICA_SET)
_FLUSH_SECONDS = 0.5
_ALLOCATIONS_PER_COLLECTION = 10_000

logger = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    """Raises ClusterError or ListenError if it cannot start. An API server that is away is waited for."""
    _tune_process()
    metrics = OperatorMetrics(settings.config.checks, [each.name for each in settings.config.notifications])
    credentials = await Credentials.load(settings.kubeconfig, settings.context, settings.act_as)
    cluster_wide = settings.watched_namespaces == (None,)
    async with (
        Client(credentials, metrics.count_request, compress=False) as client,
        View(client, all_namespaces=cluster_wide, only=frozenset(settings.namespaces), abridged=True) as view,
        Sampler(client, settings.config.checks.prometheus, DirectRoute(), metrics.count_try) as sampler,
    ):
        await _Operator(settings, view, metrics, sampler).run()


def _tune_process() -> None:
    # Decoding one page or one burst of events makes thousands of containers, none of which is in a cycle.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    # Each watch has a connection of its own, and some container runtimes set a soft limit of 1,024 files.
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))


class _Operator:
    """The parts of a running operator, and the order in which they start and stop."""

    def __init__(self, settings: Settings, view: View, metrics: OperatorMetrics, sampler: Sampler) -> None:
        self._settings, self._view, self._metrics, self._sampler = settings, view, metrics, sampler
        client = view.client
        identity = f"{os.environ.get('POD_NAME') or socket.gethostname()}_{secrets.token_hex(4)}"
        self._stop = asyncio.Event()
        self._recorder = EventRecorder(client, metrics, identity)
        self._reconciler = Reconciler(view, settings, metrics, self._recorder, self._leading, sampler)
        self._notifier = Notifier(client, settings.config, self._reconciler, self._recorder, metrics, self._leading)
        self._reconciler.notifications = self._notifier
        self._adopter = None
        if settings.config.adoption:
            self._adopter = Adopter(view, settings, self._reconciler, self._recorder, self._leading)
            self._reconciler.adoption = self._adopter
        self._elector = None
        if settings.leader_elect:
            lease_namespace = settings.lease_namespace or client.credentials.home_namespace
            self._elector = Elector(client, lease_namespace, settings.lease_name, identity, self._elected, view.outages)
        self._namespaces = settings.watched_namespaces
        # The watches that always run. The operator is ready while all of them are current.
        self._main_feeds = [
            view.add_permanent_feed(kind, namespace, follow=False)
            for kind in handlers.WORKLOAD_KINDS
            for namespace in self._namespaces
        ]
        self._main_feeds += self._reconciler.feeds.values()
        self._timers = Timers(self._reconciler.resync, self._send_events)
        self._kopf = KopfRunner(client, self._main_feeds, identity, self._catch_signals, self._timers)

    async def run(self) -> None:
        self._catch_signals()
        async with endpoints.serve(self._settings, self._metrics.registry, self._gauges, self._unready_reasons):
            # These begin to list at once, so not before the ports are known to be free.
            self._main_feeds += [
                self._view.add_permanent_feed(kind, namespace)
                for kind in _DIRECT_KINDS
                for namespace in self._namespaces
            ]
            named = self._settings.namespaces
            where = f"{len(named)} namespaces" if len(named) > 20 else ", ".join(named) or "all namespaces"
            server = self._view.client.credentials.server.origin()
            cluster = f"{name} ({server})" if (name := self._settings.config.cluster_name) else server
            logger.info("RolloutGate %s is watching %s at %s", version("rolloutgate"), where, cluster)
            await self._run_until_stopped()

    async def _run_until_stopped(self) -> None:
        # Not a startup handler's job: kopf is not started while the CRD is missing, and the Lease does not wait for it.
        election = asyncio.create_task(self._run_election())
        notifying = asyncio.create_task(self._notifier.run())
        tasks = [election, notifying, asyncio.create_task(self._stop.wait()), asyncio.create_task(self._kopf.run())]
        if self._adopter:
            tasks.insert(0, asyncio.create_task(self._adopter.run()))
        try:
            endings: list[asyncio.Future[Any]] = [*tasks, self._view.broken, self._timers.broken]
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            for each in done:
                each.result()
            logger.info("Stopping")
        finally:
            # A standby takes over once the Lease is released, so stop writing and release it before anything slow.
            election.cancel()
            notifying.cancel()
            if self._adopter:
                await self._adopter.close()
            await self._reconciler.close()
            if self._elector:
                await self._elector.release()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._recorder.flushed(), _FLUSH_SECONDS)
            for task in tasks:
                task.cancel()
            await self._timers.stop()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _send_events(self) -> None:
        await self._recorder.send_events(busy=lambda: len(self._reconciler.queue) > 0)

    async def _run_election(self) -> None:
        """A replica that has yet to load its view must not take the Lease from one that could use it."""
        while any(feed.availability.access is Access.LOADING for feed in self._main_feeds):
            self._refuse_too_many_namespaces()
            await asyncio.sleep(0.05)
        self._refuse_too_many_namespaces()
        # What is loaded now mostly stays, and need not be walked at each collection.
        gc.freeze()
        await (self._elector.run() if self._elector else asyncio.Event().wait())

    def _refuse_too_many_namespaces(self) -> None:
        """Only at the start. A right that is revoked later is waited for, as with any number of namespaces."""
        named = len(self._settings.namespaces)
        forbidden = (feed for feed in self._main_feeds if feed.availability.access is Access.FORBIDDEN)
        if named > MAX_SEPARATE_NAMESPACES and (feed := next(forbidden, None)):
            raise ConfigurationError(
                f"--namespace names {named} namespaces, and with Roles alone the limit is {MAX_SEPARATE_NAMESPACES}. "
                f"Split them between shards, or let the operator list and watch {feed} across the cluster"
            )

    def _catch_signals(self) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, self._stop.set)

    def _elected(self) -> None:
        self._reconciler.enqueue_all()
        self._notifier.elected()
        if self._adopter:
            self._adopter.namespace_changed(None)

    def _leading(self) -> bool:
        return self._elector is None or self._elector.leading

    def _unready_reasons(self) -> list[str]:
        reasons = [f"{feed}: {feed.error or 'loading'}" for feed in self._main_feeds if not feed.readable]
        if not reasons and self._elector and not self._elector.healthy:
            reasons.append(f"Lease {self._settings.lease_name} cannot be used")
        return reasons

    def _gauges(self) -> OperatorGauges:
        unread = self._reconciler.unread if self._leading() else {}
        gates = list(self._reconciler.gates.by_name.values())
        sources = self._settings.config.checks.prometheus if self._leading() else {}
        return OperatorGauges(
            leading=self._leading(),
            stale=not all(feed.readable for feed in self._main_feeds),
            queue_depth=len(self._reconciler.queue),
            watches=self._watch_health(unread),
            gates=gates,
            unread={name: len(targets) for name, targets in unread.items()},
            sources=check_series.sources_up(sources, self._sampler.failing, gates),
            blocked=self._adopter.blocked() if self._adopter and self._leading() else {},
            backlogs=self._notifier.backlogs() if self._leading() else {},
        )

    def _watch_health(self, unread: Mapping[Name, Sequence[UnreadTarget]]) -> dict[str, bool]:
        """By resource. A forbidden watch is left out, unless it always runs or a gate with a verdict needs it.

        A Progressing gate says in its own status that a right is missing. One that has a verdict cannot.
        """
        gates = self._reconciler.gates.by_name
        decided = (name for name in unread if (status := gates[name].status) and status.state is not State.PROGRESSING)
        needed = {target.kind for name in decided for target in unread[name]}
        if self._adopter and self._adopter.selects_namespaces:
            needed.add(kinds.NAMESPACE)
        healthy: dict[str, bool] = {}
        main = {*self._main_feeds, *(self._adopter.feeds if self._adopter else ())}
        for feed in (*main, *self._view.feeds()):
            forbidden = feed.availability.access is Access.FORBIDDEN
            if not forbidden or feed in main or feed.resource.kind in needed:
                healthy[feed.resource.qualified] = healthy.get(feed.resource.qualified, True) and feed.readable
        return healthy
