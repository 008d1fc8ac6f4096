"""The adoption loop: what queues a release, and when an adopted gate must not be judged."""

import asyncio
from collections.abc import Callable

from rolloutgate.api.adoption import ADOPTED_LABEL, QUIET_SECONDS
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATE, Key
from rolloutgate.api.spec import Spec
from rolloutgate.controller.adoption.backlog import Backlog
from rolloutgate.controller.adoption.gate_index import GateIndex
from rolloutgate.controller.adoption.namespaces import CoveredNamespaces
from rolloutgate.controller.adoption.problems import Problems
from rolloutgate.controller.adoption.quiet import QuietPeriods
from rolloutgate.controller.adoption.reconciler import AdoptionReconciler
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.controller.gates.queue import ReconcileResult, WorkQueue
from rolloutgate.controller.gates.reconciler import Reconciler
from rolloutgate.controller.settings import Settings
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.sink import Name
from rolloutgate.kube.view import View
from rolloutgate.releases.adoption import plan, policies
from rolloutgate.releases.adoption.coverage import Coverage

_CHANGING = f"Its workloads have changed. The release is judged once they have been left alone for {QUIET_SECONDS}s"
_EDITED = "Its spec is not what its adoption policy gives, and is being put back"
_RESTORED = f"An edit of the spec is put back. To make the gate your own, remove its label {ADOPTED_LABEL} first"
# The backlog waits while this many gates are being judged, or this many releases written.
_BUSY_GATES, _BUSY_RELEASES = 2, 4


class Adopter:
    """A standby follows the workloads too, so that it knows which releases are being applied when it takes over."""

    def __init__(
        self, view: View, settings: Settings, judging: Reconciler, recorder: EventRecorder, leading: Callable[[], bool]
    ) -> None:
        self._view, self._judging, self._recorder, self._leading = view, judging, recorder, leading
        self._gates = GateIndex(judging, settings, self._gate_changed, self.namespace_changed)
        parsed = [policies.parse(each) for each in settings.config.adoption]
        self._namespaces = CoveredNamespaces(view, parsed, settings.namespaces, self)
        self._problems = Problems(recorder, judging.judge_again)
        self._applying = QuietPeriods(self._release_is_applied)
        self._to_review = QuietPeriods(self._review_namespace, longest=2 * QUIET_SECONDS)
        self._reconciler = AdoptionReconciler(
            view, self._namespaces, self._gates, self._problems, settings.gate_selector, leading, self._is_changing
        )
        self._queue = WorkQueue(self._run)
        self._backlog = Backlog(self._review, self._is_busy)
        # By namespace: the gates whose judging waits for a watch to load.
        self._unjudged: dict[str, set[str]] = {}

    @property
    def feeds(self) -> list[Feed]:
        """The watches that it runs beside the view's."""
        return list(self._gates.own_feeds.values())

    @property
    def selects_namespaces(self) -> bool:
        return self._namespaces.selects

    def blocked(self) -> dict[Name, str]:
        return self._problems.blocked()

    async def run(self) -> None:
        """Until it is cancelled."""
        self._namespaces.start()
        for feed in self.feeds:
            self._view.restores.add_feed(feed)
        async with asyncio.TaskGroup() as tasks:
            for loop in (self._backlog.run(), *(feed.follow(self._view.client) for feed in self.feeds)):
                tasks.create_task(loop)

    async def close(self) -> None:
        """Stops writing."""
        self._applying.close()
        self._to_review.close()
        await self._queue.close()

    # What the loop that judges gates asks and tells.

    def release_change(self, gate: Gate) -> str | None:
        """Why an adopted gate's workloads cannot be judged now. Empty if they can, and None if that is not known."""
        name, workloads = (gate.namespace, gate.name), self._namespaces.by_name.get(gate.namespace)
        loading = (feed.availability.access is Access.LOADING for feed in self.feeds if feed.covers(gate.namespace))
        if self._namespaces.access is Access.LOADING or any(loading) or (workloads and workloads.loading):
            self._unjudged.setdefault(gate.namespace, set()).add(gate.name)
            return None
        if workloads is None:
            return ""
        if name in self._applying:
            return _CHANGING
        release = workloads.release(gate.name)
        if not release.members:
            seconds = release.policies.delete_after_seconds
            gone = f"It has no workloads left, and is deleted unless one comes back within {seconds}s"
            return "" if plan.unread_targets(release, gate) else gone
        if obstacle := plan.obstacle(release, gate):
            return obstacle.message
        planned = plan.plan_gate(release, gate, self._view.store).spec
        same_targets = isinstance(gate.spec, Spec) and gate.spec.targets == planned.targets
        # After a change of policy, a gate is judged by its old settings until its turn comes to be updated.
        if gate.spec == planned or (same_targets and attempts.current_status(gate)):
            return ""
        self._enqueue(name)
        blocking = self._problems.blocking(name)
        return blocking.message if blocking else _EDITED if same_targets else _CHANGING

    def gate_changed(self, name: Name, before: Gate | None, gate: Gate | None) -> None:
        self._gates.changed_in_shard(name, before, gate)
        if before and gate and gate.adoption and gate.generation != before.generation and self._was_edited(gate):
            self._recorder.warn_about(Key(GATE, *name), gate.uid, "SpecRestored", _RESTORED)

    def _was_edited(self, gate: Gate) -> bool:
        """Call it for a new spec. One that adoption wrote is the one that it would write."""
        name, workloads = (gate.namespace, gate.name), self._namespaces.by_name.get(gate.namespace)
        if not self._leading() or not workloads or not workloads.current or name in self._applying:
            return False
        release = workloads.release(gate.name)
        return bool(release.members) and plan.plan_gate(release, gate, self._view.store).spec != gate.spec

    def gate_feed_changed(self, feed: Feed) -> None:
        self._gates.feed_changed(feed)

    # What the workloads tell. See Listener.

    def coverage(self, namespace: str) -> Coverage:
        return self._gates.coverage(namespace)

    def release_changed(self, name: Name, *, deployed: bool) -> None:
        if deployed and self._gates.any(name) is None:
            self._reconciler.deployed.add(name)
        self._applying.changed(name)
        self._judging.judge_again(name)

    def metadata_changed(self, name: Name) -> None:
        self._enqueue(name)

    def namespace_changed(self, namespace: str | None) -> None:
        known = (
            {*self._namespaces.by_name, *self._gates.namespaces_with_adopted()} if namespace is None else {namespace}
        )
        for each in known:
            self._to_review.changed(each)
        for each in list(self._unjudged) if namespace is None else [namespace]:
            for name in self._unjudged.pop(each, ()):
                self._judging.judge_again((each, name))

    # The queue is for single releases, and the backlog for whole namespaces.

    def _gate_changed(self, name: Name) -> None:
        if self._gates.any(name):
            self._reconciler.deployed.discard(name)
        else:
            self._reconciler.empty_since.pop(name, None)
            if self._is_gone(name):
                self._queue.add(name)  # The queue forgets it after that run, and so cuts no deletion short.
        self._enqueue(name)

    def _release_is_applied(self, name: Name) -> None:
        self._queue.add(name)
        self._judging.judge_again(name)

    def _enqueue(self, name: Name) -> None:
        """After a start, every gate arrives at once. They are left to the review of their namespace."""
        if name[0] not in self._to_review and self._reconciler.has_work(name):
            self._queue.add(name)

    def _review_namespace(self, namespace: str) -> None:
        workloads = self._namespaces.by_name.get(namespace)
        troubled = (name for each, name in self._problems.names() if each == namespace)
        names = {*(workloads.gate_names() if workloads else ()), *self._gates.adopted(namespace), *troubled}
        self._backlog.add(namespace, sorted(names))

    def _review(self, name: Name) -> bool:
        has_work = name[0] not in self._to_review and self._reconciler.has_work(name)
        if has_work:
            self._queue.add(name)
        gate = self._gates.in_shard(name)
        if has_work or (gate and gate.status and gate.status.attempt.ended):
            self._judging.judge_again(name)
        return has_work

    async def _run(self, name: Name) -> ReconcileResult:
        result = await self._reconciler.reconcile(name)
        asyncio.get_running_loop().call_soon(self._forget_if_gone, name)
        return result

    def _forget_if_gone(self, name: Name) -> None:
        if self._is_gone(name):
            self._queue.forget(name)
            self._reconciler.deployed.discard(name)

    def _is_gone(self, name: Name) -> bool:
        workloads = self._namespaces.by_name.get(name[0])
        return name[1] not in self._gates.adopted(name[0]) and not (workloads and name[1] in workloads.gate_names())

    def _is_changing(self, name: Name) -> bool:
        return name in self._applying

    def _is_busy(self) -> bool:
        return len(self._judging.queue) >= _BUSY_GATES or len(self._queue) >= _BUSY_RELEASES
