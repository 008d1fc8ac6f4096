"""Adds each change of state to its gate's status, has it delivered, and takes it out again.

Only the gates' reconciler writes a status. What has been delivered is kept here until it has done so, and a gate's next
change waits until then. So after a restart or a failover, only the last one that was sent can be sent again.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, aclosing
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api.config import Config
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import GATES
from rolloutgate.api.status import StateChange, Status
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.controller.gates.reconciler import Reconciler
from rolloutgate.controller.notifications import undelivered
from rolloutgate.controller.notifications.delivery_queue import DeliveryQueue
from rolloutgate.controller.notifications.drops import Drops
from rolloutgate.controller.notifications.pacing import RATES
from rolloutgate.controller.notifications.undelivered import Delivery, deliveries
from rolloutgate.controller.telemetry.gauges import Backlog
from rolloutgate.controller.telemetry.metrics import DropReason, OperatorMetrics
from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ApiError
from rolloutgate.kube.sink import Name
from rolloutgate.releases.notifications.answers import Answer, Result
from rolloutgate.releases.notifications.destinations import Subscription
from rolloutgate.releases.notifications.message import Notice
from rolloutgate.releases.notifications.sender import Sender

logger = logging.getLogger(__name__)


class Notifier:
    """It runs with no destination too, to account for the changes that an earlier configuration left."""

    def __init__(
        self,
        client: Client,
        config: Config,
        reconciler: Reconciler,
        recorder: EventRecorder,
        metrics: OperatorMetrics,
        leading: Callable[[], bool],
    ) -> None:
        self._client, self._cluster, self._reconciler = client, config.cluster_name, reconciler
        self._metrics, self._leading = metrics, leading
        self._gates = reconciler.gates.by_name
        self._subscriptions = {each.name: Subscription(each) for each in config.notifications}
        self._senders = {each.name: Sender(each) for each in config.notifications}
        self._queues = {
            each.name: DeliveryQueue(RATES[each.type], _OfDestination(self, each.name), self._senders[each.name].send)
            for each in config.notifications
        }
        # Delivered or given up, and still in the stored status.
        self._settled: dict[Name, set[Delivery]] = {}
        self._drops = Drops(self._gates, self._queues.keys(), recorder, metrics)
        # The changes of gates that have been deleted, with the gate's UID. No status holds these any more.
        self._orphans: dict[Name, dict[str, tuple[StateChange, ...]]] = {}
        # By destination: why its last message failed. The same failure is logged once.
        self._failing: dict[str, str] = {}

    async def run(self) -> None:
        async with AsyncExitStack() as senders, asyncio.TaskGroup() as tasks:
            for name, queue in self._queues.items():
                await senders.enter_async_context(aclosing(self._senders[name]))
                tasks.create_task(queue.run())
            await asyncio.Event().wait()

    def elected(self) -> None:
        for name in {*self._gates, *self._orphans}:
            self._queue(name)

    def backlogs(self) -> dict[str, Backlog]:
        """By destination."""
        times: dict[str, list[datetime]] = {name: [] for name in self._queues}
        for name in {*self._gates, *self._orphans} if times else ():
            for change in self._waiting(name):
                for destination in times.keys() & change.destinations:
                    times[destination].append(change.time)
        now = datetime.now(UTC)
        return {
            name: Backlog(len(each), (now - min(each, default=now)).total_seconds()) for name, each in times.items()
        }

    # For the gates' reconciler.

    def with_notifications(self, gate: Gate, status: Status) -> Status:
        """`status` is the gate's next."""
        name, changes = (gate.namespace, gate.name), gate.kept.notifications
        dropping: dict[Delivery, DropReason] = {}
        if changes:
            changes = undelivered.without(changes, self._settled.get(name, set()))
            dropping = dict.fromkeys(self._unwanted(gate.namespace, changes), DropReason.NOT_CONFIGURED)
            changes = undelivered.without(changes, dropping.keys())
        now, subscriptions = datetime.now(UTC), self._subscriptions.values()
        changes, pushed_out = undelivered.add_change(changes, gate, status, subscriptions, now)
        self._drops.plan(name, dropping | dict.fromkeys(deliveries(pushed_out), DropReason.PUSHED_OUT))
        return status if changes == status.notifications else replace(status, notifications=changes)

    def gate_changed(self, name: Name, before: Gate | None, gate: Gate | None) -> None:
        if gate and name in self._orphans:
            self._keep_orphans(name, gate.uid, ())  # It had only left the gate selector.
        if before and before.kept.notifications:
            settled = self._settled.pop(name, set())
            left = undelivered.without(before.kept.notifications, settled)
            if gate is None or gate.uid != before.uid:
                self._drops.forget(name)
                if self._leading():
                    self._keep_orphans(name, before.uid, undelivered.without(left, set(self._unwanted(name[0], left))))
            else:
                still_listed = deliveries(gate.kept.notifications)
                self._drops.stored(name, left, still_listed)
                if settled & still_listed:
                    self._settled[name] = settled & still_listed
        self._queue(name)

    # For the destinations' queues.

    async def read(self, name: Name, destination: str) -> list[Notice]:
        """The gate is read live. A watch that is behind may still list a change that another replica has delivered."""
        if not self._leading():
            return []
        try:
            body = await self._client.find(GATES, *name, patient=False)
        except ApiError as error:
            if error.code != 403 or name in self._gates:
                raise
            body = None  # Its namespace has been deleted, and the operator's Role with it.
        live, known = read_gate(body) if body else None, self._gates.get(name)
        if live and name in self._orphans:
            self._keep_orphans(name, live.uid, ())  # Another shard has it now.
        changes = [each for listed in self._orphans.get(name, {}).values() for each in listed]
        if live and known and live.uid == known.uid:
            # What the reconciler has yet to see would be settled in vain.
            changes += (
                each for each in live.kept.notifications if any(each.id == seen.id for seen in known.kept.notifications)
            )
        allows, settled = self._subscriptions[destination].allows, self._settled.get(name, ())
        changes = [each for each in changes if destination in each.destinations and allows(name[0], each)]
        if any((each.id, destination) in settled for each in changes):
            return []
        return [Notice(self._cluster, *name, each) for each in changes]

    def may_send(self) -> bool:
        return self._leading()

    def record(self, destination: str, notices: Sequence[Notice], answer: Answer, given_up: Sequence[Notice]) -> None:
        delivered = answer.result is Result.DELIVERED
        self._metrics.notifications.labels(destination, "delivered" if delivered else "failed").inc()
        if delivered and destination in self._failing:
            del self._failing[destination]
            logger.info("Destination %s takes notifications again", destination)
        elif not delivered and self._failing.get(destination) != answer.why:
            self._failing[destination] = answer.why
            logger.warning("Destination %s %s", destination, answer.why)
        reason = DropReason.REJECTED if answer.result is Result.REJECTED else DropReason.EXPIRED
        for notice in notices if delivered else given_up:
            name = notice.namespace, notice.gate
            if not delivered:
                self._drops.report(name, notice.change, destination, reason, f"It {answer.why}")
            self._settle(name, (notice.change.id, destination))

    def _settle(self, name: Name, delivery: Delivery) -> None:
        for uid, changes in list(self._orphans.get(name, {}).items()):
            self._keep_orphans(name, uid, undelivered.without(changes, {delivery}))
        if (gate := self._gates.get(name)) and delivery in deliveries(gate.kept.notifications):
            self._settled.setdefault(name, set()).add(delivery)
            self._reconciler.queue.add(name)
        else:
            self._queue(name)

    def _queue(self, name: Name) -> None:
        if self._queues and self._leading():
            unstored = {destination for _, destination in self._settled.get(name, ())}
            for destination in {each for change in self._waiting(name) for each in change.destinations} - unstored:
                if queue := self._queues.get(destination):
                    queue.add(name)

    def _waiting(self, name: Name) -> Iterator[StateChange]:
        for changes in self._orphans.get(name, {}).values():
            yield from changes
        if (gate := self._gates.get(name)) and (listed := gate.kept.notifications):
            yield from undelivered.without(listed, self._settled.get(name, set()))

    def _keep_orphans(self, name: Name, uid: str, changes: tuple[StateChange, ...]) -> None:
        kept = {key: listed for key, listed in {**self._orphans.pop(name, {}), uid: changes}.items() if listed}
        if kept:
            self._orphans[name] = kept

    def _unwanted(self, namespace: str, changes: Iterable[StateChange]) -> Iterator[Delivery]:
        for change in changes:
            for destination in change.destinations:
                subscription = self._subscriptions.get(destination)
                if not (subscription and change.state.known and subscription.allows(namespace, change)):
                    yield change.id, destination


class _OfDestination(NamedTuple):
    """The Notifier as one destination's queue sees it."""

    notifier: Notifier
    destination: str

    async def read(self, name: Name) -> Sequence[Notice]:
        return await self.notifier.read(name, self.destination)

    def may_send(self) -> bool:
        return self.notifier.may_send()

    def record(self, notices: Sequence[Notice], answer: Answer, given_up: Sequence[Notice]) -> None:
        self.notifier.record(self.destination, notices, answer, given_up)
