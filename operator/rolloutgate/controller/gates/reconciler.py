"""Brings each gate's status up to date: one write for each change, and none otherwise."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATES
from rolloutgate.api.reasons import State
from rolloutgate.api.status import Status
from rolloutgate.api.versions import is_older, version_of
from rolloutgate.assess.assessor import TIMER_SLACK_SECONDS, GateAssessor, seconds_to_wake
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.controller.gates.queue import ReconcileResult, WorkQueue
from rolloutgate.controller.settings import Settings
from rolloutgate.controller.telemetry.metrics import OperatorMetrics
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.matching.unread import UnreadTarget
from rolloutgate.kube.client import JSON_PATCH, path_of
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.gate_store import GateStore
from rolloutgate.kube.sink import Name
from rolloutgate.kube.view import View

# More would only queue at the API server, and lengthen the time between a live read and its write.
_WRITERS = 16
# A gate whose annotations keep changing meets a conflict now and then, though its verdict is still good.
_WRITE_TRIES = 5
# A change of counts waits a moment for the verdict that often follows it, and is written at most once a second.
_COUNTS_DELAY_SECONDS, _COUNTS_GAP_SECONDS = 0.2, 1
# The schema is still enforced. Without this, the server decodes the gate once more to warn of unknown fields.
_NO_WARNINGS = {"fieldValidation": "Ignore"}

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Case:
    inquiry: GateAssessor
    written_at: float = 0
    # When the counts that are being held back are due.
    counts_due: float | None = None
    # The status of the write that is under way. Seeing it come back is no reason to judge again.
    writing: Status | None = None
    # Another process wrote the status, and its view may have been ahead of ours.
    inherited: bool = True
    complaint: str = ""


class Reconciler:
    def __init__(
        self,
        view: View,
        settings: Settings,
        instruments: OperatorMetrics,
        announcer: EventRecorder,
        leading: Callable[[], bool],
    ) -> None:
        self._view, self._settings, self._instruments = view, settings, instruments
        self._announcer, self._leading = announcer, leading
        self._policy = Policy(settings.cross_namespace)
        self._cases: dict[Name, _Case] = {}
        self._writers = asyncio.Semaphore(_WRITERS)
        self.queue = WorkQueue(self._work)
        self.gates = GateStore(self._gate_changed)
        query = {"labelSelector": str(settings.gate_selector)} if str(settings.gate_selector) else None
        self.feeds = {
            namespace: Feed(GATES, namespace, self.gates, self._feed_changed, query)
            for namespace in settings.namespaces or (None,)
        }
        for feed in self.feeds.values():
            view.restores.add_feed(feed)
        # The gates that have targets which cannot be read.
        self.unread: dict[Name, tuple[UnreadTarget, ...]] = {}

    def wake_all(self) -> None:
        for name in self._cases:
            self.queue.add(name)

    async def resync(self) -> None:
        """Judges every gate again from memory, spread over the period. It only guards against a missed wake-up."""
        while True:
            names = list(self._cases)
            steps = max(round(self._settings.resync_seconds / 5), 1)
            for step in range(steps):
                await asyncio.sleep(self._settings.resync_seconds / steps)
                for name in names[step::steps]:
                    if name in self._cases:
                        self.queue.add(name)

    def _feed_changed(self, feed: Feed) -> None:
        if feed.readable:
            for other in list(self._view.feeds()):
                other.expect_recovery()
            self.wake_all()

    def _gate_changed(self, name: Name, before: Gate | None, gate: Gate | None) -> None:
        if before and (gate is None or gate.uid != before.uid):
            self._cases.pop(name).inquiry.close()
            self.queue.forget(name)
            self.unread.pop(name, None)
            before = None
        if gate is None:
            return
        if before is None:
            self._cases[name] = _Case(GateAssessor(self._view, self._policy, partial(self.queue.add, name)))
        elif self._leading():
            self._announcer.compare(before, gate)
        own_write = before and gate.status and gate.status == self._cases[name].writing
        if before and not own_write and gate.status != before.status:
            self._cases[name].inherited = True
        if not (own_write and before and _request(gate) == _request(before)) and self._is_current(gate):
            self.queue.add(name)

    def _is_current(self, gate: Gate) -> bool:
        return self._feed_of(gate).readable

    def _feed_of(self, gate: Gate) -> Feed:
        return self.feeds.get(None) or self.feeds[gate.namespace]

    async def _work(self, name: Name) -> ReconcileResult:
        case, gate, began = self._cases[name], self.gates.by_name[name], time.perf_counter()
        case.inquiry.seconds_spent = 0
        try:
            outcome = ReconcileResult()
            # A standby only gathers, to stay warm.
            if self._is_current(gate) and await case.inquiry.gather(gate) and self._leading():
                if unread := case.inquiry.unread(gate):
                    if name not in self.unread:
                        self._announcer.warn_unread(gate, unread)
                    self.unread[name] = unread
                outcome = ReconcileResult(await self._reconcile(case, gate))
                # Not before: the watch may work while the live read is still refused.
                if not unread:
                    self.unread.pop(name, None)
                case.complaint = ""
        except Exception as error:
            self._instruments.reconcile_errors.inc()
            expected = isinstance(error, ClusterError)
            if repr(error) != case.complaint:
                level, trace = (logging.WARNING, None) if expected else (logging.ERROR, error)
                logger.log(level, "Cannot update gate %s/%s, and will try again: %s", *name, error, exc_info=trace)
                if not expected and self._leading():
                    self._announcer.own_up(gate)
            case.complaint = repr(error)
            outcome = ReconcileResult(error.retry_after if isinstance(error, ClusterError) else None, failed=True)
        self._instruments.reconcile_seconds.observe(time.perf_counter() - began)
        return outcome._replace(cpu_seconds=case.inquiry.seconds_spent)

    async def _reconcile(self, case: _Case, gate: Gate) -> float | None:
        """Returns the seconds until the gate must be looked at again."""
        judgement = case.inquiry.judge(gate)
        if judgement.status == gate.status:
            case.counts_due = None
            return seconds_to_wake(judgement)
        if gate.status and _news(judgement.status) == _news(gate.status):
            now = time.monotonic()
            case.counts_due = case.counts_due or max(now + _COUNTS_DELAY_SECONDS, case.written_at + _COUNTS_GAP_SECONDS)
            if now < case.counts_due:
                wait = case.counts_due - now + TIMER_SLACK_SECONDS
                return min(wait, seconds_to_wake(judgement) or wait)
        async with self._writers:
            confirmed = await case.inquiry.confirm(gate, judgement, inherited=case.inherited)
            if confirmed is None or not self._leading():
                return None
            for _ in range(_WRITE_TRIES):
                latest = self.gates.by_name.get((gate.namespace, gate.name))
                if latest is None or replace(latest, version=gate.version) != gate or not self._leading():
                    break
                if confirmed.status == gate.status or await self._write(case, latest, confirmed.status):
                    return seconds_to_wake(confirmed)
        return 0

    async def _write(self, case: _Case, gate: Gate, status: Status) -> bool:
        """Returns False if the gate has changed since it was judged. The resourceVersion makes the server check."""
        patch = [
            {"op": "replace", "path": "/metadata/resourceVersion", "value": str(gate.version)},
            {"op": "add", "path": "/status", "value": status},
        ]
        case.writing = status
        try:
            path = path_of(GATES, gate.namespace, gate.name, "status")
            written = await self._view.client.write("PATCH", path, patch, JSON_PATCH, _NO_WARNINGS)
            self._instruments.status_writes.labels("ok").inc()
            case.written_at, case.counts_due, case.inherited = time.monotonic(), None, False
            self.gates.put_reply(written, overwritten=gate)
        except ClusterError as error:
            outdated = isinstance(error, ApiError) and (error.code == 409 or error.absent)
            self._instruments.status_writes.labels("conflict" if outdated else "error").inc()
            if not outdated:
                raise
            await self._read_again(gate)
            if self.gates.by_name.get((gate.namespace, gate.name)) is gate:
                raise  # Nothing has changed, so the same write at once would meet the same answer.
            return False
        finally:
            case.writing = None
        return True

    async def _read_again(self, gate: Gate) -> None:
        if self.gates.by_name.get((gate.namespace, gate.name)) is not gate:
            return
        body = await self._view.client.find(GATES, gate.namespace, gate.name, patient=False)
        if body and is_older(version_of(body), gate.version):
            self._view.restores.read_went_backwards(GATES.kind)
        elif body and self._settings.gate_selector.matches(fields.mapping(body, "metadata", "labels")):
            self.gates.put_reply(body)
        else:
            self.gates.forget(gate)


def _request(gate: Gate) -> object:
    return gate.generation, gate.retry, gate.labels


def _news(status: Status) -> object:
    """What must be written at once: the verdict, and whatever starts a clock or could be lost with its object."""
    troubled = (State.FAILED, State.DEGRADED)
    rows = [
        (
            row.key,
            row.state in troubled,
            row.cause_since,
            row.short_since,
            row.empty_since,
            row.result,
            row.last_failure,
        )
        for row in status.targets
    ]
    conditions = [(each.type, each.status) for each in status.conditions]
    return status.state, status.reason, status.observed_generation, status.attempt.number, conditions, rows
