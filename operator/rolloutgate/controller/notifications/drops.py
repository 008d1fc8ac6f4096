"""Reports each change of state that a destination will never be told of: a log line, an Event and a counter."""

import logging
from collections.abc import Collection, Mapping, Sequence, Set

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATE, Key
from rolloutgate.api.status import StateChange
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.controller.notifications.undelivered import Delivery
from rolloutgate.controller.telemetry.metrics import DropReason, OperatorMetrics
from rolloutgate.kube.sink import Name

_WHY = {
    DropReason.PUSHED_OUT: "Later changes have filled the list of those that are undelivered",
    DropReason.NOT_CONFIGURED: "The operator's configuration no longer has it, or does not allow this",
}

logger = logging.getLogger(__name__)


class Drops:
    """What a write leaves out is reported once it is stored, so a write that fails or is repeated counts no extra."""

    def __init__(
        self,
        gates: Mapping[Name, Gate],
        destinations: Collection[str],
        recorder: EventRecorder,
        metrics: OperatorMetrics,
    ) -> None:
        self._gates, self._destinations, self._recorder, self._metrics = gates, destinations, recorder, metrics
        self._planned: dict[Name, dict[Delivery, DropReason]] = {}

    def plan(self, name: Name, dropping: dict[Delivery, DropReason]) -> None:
        """What the gate's next status leaves out undelivered."""
        if dropping:
            self._planned[name] = dropping

    def forget(self, name: Name) -> None:
        self._planned.pop(name, None)

    def stored(self, name: Name, before: Sequence[StateChange], still_listed: Set[Delivery]) -> None:
        """For each new version of a gate. `before` is what the last one had undelivered."""
        planned = self._planned.pop(name, {})
        for change in before:
            for destination in change.destinations:
                if (change.id, destination) not in still_listed and (reason := planned.get((change.id, destination))):
                    self.report(name, change, destination, reason, _WHY[reason])
        self.plan(name, {each: reason for each, reason in planned.items() if each in still_listed})

    def report(self, name: Name, change: StateChange, destination: str, reason: DropReason, why: str) -> None:
        # A name that the configuration lacks is anyone's text, and must not become a series.
        label = destination if destination in self._destinations else ""
        self._metrics.notifications_dropped.labels(label, reason).inc()
        message = f"Destination {destination} was not told that attempt {change.attempt} turned {change.state}. {why}"
        logger.warning("%s/%s: %s", *name, message)
        gate = self._gates.get(name)
        self._recorder.warn_about(Key(GATE, *name), gate.uid if gate else "", "NotificationDropped", message)
