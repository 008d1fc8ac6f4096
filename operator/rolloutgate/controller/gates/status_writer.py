"""Writes a gate's status: in one PATCH, and only over the version of the gate that was judged."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATES
from rolloutgate.api.reasons import State
from rolloutgate.api.selectors import Selector
from rolloutgate.api.status import Status
from rolloutgate.api.versions import is_older, version_of
from rolloutgate.assess.assessor import TIMER_SLACK_SECONDS
from rolloutgate.controller.telemetry.metrics import OperatorMetrics
from rolloutgate.kube.client import JSON_PATCH, path_of
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.gate_store import GateStore
from rolloutgate.kube.view import View

# A gate whose annotations keep changing meets a conflict now and then, though its verdict is still good.
_TRIES = 5
# A change of counts waits a moment for the verdict that often follows it, and is written at most once a second.
_COUNTS_DELAY_SECONDS, _COUNTS_GAP_SECONDS = 0.2, 1
# The schema is still enforced. Without this, the server decodes the gate once more to warn of unknown fields.
_NO_WARNINGS = {"fieldValidation": "Ignore"}


@dataclass(slots=True)
class WriteState:
    """What this process knows about the writes of one gate's status. Times are monotonic."""

    written_at: float = 0
    # When a delayed change of counts is to be written.
    counts_due: float | None = None
    # The status in the PATCH that is under way.
    in_flight: Status | None = None
    # Another process wrote the status, and its view may have been ahead of ours.
    inherited: bool = True

    def delay(self, old: Status | None, new: Status) -> float:
        """The seconds to wait before writing `new`. It is 0 unless only counts and messages have changed."""
        if old is None or _urgent_fields(new) != _urgent_fields(old):
            return 0
        if new.notifications and new.notifications != old.notifications:
            return 0  # The next one is sent only once the last is recorded as delivered.
        now = time.monotonic()
        self.counts_due = self.counts_due or max(now + _COUNTS_DELAY_SECONDS, self.written_at + _COUNTS_GAP_SECONDS)
        return self.counts_due - now + TIMER_SLACK_SECONDS if now < self.counts_due else 0


class StatusWriter:
    """Patches the status of gates, and puts each reply in the gate store without waiting for the watch."""

    def __init__(
        self, view: View, gates: GateStore, selector: Selector, metrics: OperatorMetrics, leading: Callable[[], bool]
    ) -> None:
        self._view, self._gates, self._selector = view, gates, selector
        self._metrics, self._leading = metrics, leading

    async def write(self, gate: Gate, status: Status, writes: WriteState) -> bool:
        """Returns whether the gate now has this status. If not, it must be judged again. Raises ClusterError."""
        for _ in range(_TRIES):
            latest = self._latest(gate)
            if latest is None or replace(latest, version=gate.version) != gate or not self._leading():
                return False
            if status == gate.status or await self._patch(latest, status, writes):
                return True
        return False

    async def _patch(self, gate: Gate, status: Status, writes: WriteState) -> bool:
        """Returns False if the gate has changed since it was judged. The resourceVersion makes the server check."""
        patch = [
            {"op": "replace", "path": "/metadata/resourceVersion", "value": str(gate.version)},
            {"op": "add", "path": "/status", "value": status},
        ]
        writes.in_flight = status
        try:
            path = path_of(GATES, gate.namespace, gate.name, "status")
            written = await self._view.client.write("PATCH", path, patch, JSON_PATCH, _NO_WARNINGS)
            self._metrics.status_writes.labels("ok").inc()
            writes.written_at, writes.counts_due, writes.inherited = time.monotonic(), None, False
            self._gates.put_reply(written, overwritten=gate)
        except ClusterError as error:
            conflict = isinstance(error, ApiError) and (error.code == 409 or error.absent)
            self._metrics.status_writes.labels("conflict" if conflict else "error").inc()
            if not conflict:
                raise
            await self._refresh(gate)
            if self._latest(gate) is gate:
                raise  # Nothing has changed, so the same write at once would meet the same answer.
            return False
        finally:
            writes.in_flight = None
        return True

    async def _refresh(self, gate: Gate) -> None:
        """Reads the gate live, unless the watch has already delivered a newer version."""
        if self._latest(gate) is not gate:
            return
        body = await self._view.client.find(GATES, gate.namespace, gate.name, patient=False)
        if body and is_older(version_of(body), gate.version):
            self._view.restores.read_went_backwards(GATES.kind)
        elif body and self._selector.matches(fields.mapping(body, "metadata", "labels")):
            self._gates.put_reply(body)
        else:
            self._gates.forget(gate)

    def _latest(self, gate: Gate) -> Gate | None:
        return self._gates.by_name.get((gate.namespace, gate.name))


def _urgent_fields(status: Status) -> object:
    """What must be written at once: the verdict, samples, and what starts a clock or could go with its object."""
    rows = [
        (
            row.key,
            row.state in (State.FAILED, State.DEGRADED),
            row.cause_since,
            row.short_since,
            row.empty_since,
            row.result,
            row.last_failure,
        )
        for row in status.targets
    ]
    conditions = [(each.type, each.status) for each in status.conditions]
    verdict = status.state, status.reason, status.observed_generation, status.attempt.number, status.rolled_back
    return verdict, conditions, rows, status.checks
