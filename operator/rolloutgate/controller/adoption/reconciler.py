"""Brings one release's gate into line with its workloads: one write for each change, and none otherwise."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

from rolloutgate.api.adoption import ADOPTED_LABEL
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Spec
from rolloutgate.api.text import clip
from rolloutgate.assess import live_reads
from rolloutgate.controller.adoption.gate_index import GateIndex
from rolloutgate.controller.adoption.namespaces import CoveredNamespaces
from rolloutgate.controller.adoption.problems import INVALID_ANNOTATION, WRITE_FAILED, Problems
from rolloutgate.controller.adoption.writer import AlteredError, ConflictError, GateWriter
from rolloutgate.controller.gates.queue import ReconcileResult
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.sink import Name
from rolloutgate.kube.view import View
from rolloutgate.releases.adoption import members, plan
from rolloutgate.releases.adoption.plan import Problem, Release

# A namespace whose writes hang, as on its own admission webhook, holds up no other.
_WRITES_PER_NAMESPACE = 4

# A write to make, the seconds until there may be one, or None if all is as it should be.
Step = Callable[[], Awaitable[None]] | float | None

logger = logging.getLogger(__name__)


class AdoptionReconciler:
    """Decides from the cache what a release's gate needs, and does it."""

    def __init__(
        self,
        view: View,
        namespaces: CoveredNamespaces,
        gates: GateIndex,
        problems: Problems,
        shard: Selector,
        leading: Callable[[], bool],
        is_changing: Callable[[Name], bool],
    ) -> None:
        """`is_changing` says whether a release is being applied."""
        self._view, self._namespaces, self._gates, self._problems = view, namespaces, gates, problems
        self._shard, self._leading, self._is_changing = shard, leading, is_changing
        self._writer = GateWriter(view.client, gates, leading)
        self._slots: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        # The releases that have no gate yet, and were seen being deployed.
        self.deployed: set[Name] = set()
        # By gate: the monotonic time since which it has had no member.
        self.empty_since: dict[Name, float] = {}

    async def reconcile(self, name: Name) -> ReconcileResult:
        """What the queue calls. It turns any error into a retry."""
        try:
            async with self._slots.setdefault(name[0], asyncio.Semaphore(_WRITES_PER_NAMESPACE)):
                step = self._next_step(name)
                if not callable(step):
                    return ReconcileResult(step)
                await step()
        except ClusterError as error:
            if isinstance(error, AlteredError) or (isinstance(error, ApiError) and error.code != 429):
                return self._write_failed(name, str(error), error.retry_after)
            if not isinstance(error, ConflictError):
                logger.debug("Cannot write gate %s/%s, and will try again: %s", *name, error)
            return ReconcileResult(error.retry_after, failed=True)
        except Exception:
            if not self._problems.blocking(name):
                logger.exception("Cannot adopt %s/%s", *name)
            return self._write_failed(name, "the operator met a bug. See its log")
        return ReconcileResult()

    def has_work(self, name: Name) -> bool:
        """Also reports a problem that it finds, and clears one that has gone."""
        try:
            return self._next_step(name) is not None
        except Exception:
            return True  # `reconcile` reports it for this release alone. The caller may be a watch that all share.

    def _next_step(self, name: Name) -> Step:
        if not self._leading() or self._is_changing(name) or not self._is_current(name[0]):
            return None
        gate = self._gates.in_shard(name)
        if gate and gate.adoption is None and gate.labels.get(ADOPTED_LABEL) == "true":
            return partial(self._writer.hand_over, gate)
        workloads = self._namespaces.by_name.get(name[0])
        release = workloads.release(name[1]) if workloads else None
        if release and release.members:
            self.empty_since.pop(name, None)
            return self._for_members(release)
        if gate is None or gate.adoption is None or (release and plan.unread_targets(release, gate)):
            self.empty_since.pop(name, None)
            self._problems.clear(name)
            return None
        return self._for_no_members(gate, release)

    def _for_members(self, release: Release) -> Step:
        name = release.namespace, release.name
        in_shard = self._gates.in_shard(name)
        gate = in_shard or self._gates.any(name)
        adopted = gate if gate and gate.adoption else None
        planned = plan.plan_gate(release, adopted, self._view.store, already_running=name not in self.deployed)
        # Of several shards, the one that judges the gate writes it, or else the one that would judge it.
        if not (adopted and in_shard) and not self._shard.matches(
            planned.labels_over(adopted.labels if adopted else {})
        ):
            self._problems.clear(name)
            return None
        if obstacle := plan.obstacle(release, gate):
            self._problems.report(name, gate, release.members, obstacle)
            return None
        if gate is None:
            return partial(self._writer.create, planned)
        if in_shard is None:
            # If its labels match already, this shard's watch is about to deliver it.
            return None if self._shard.matches(gate.labels) else partial(self._writer.relabel, gate, planned)
        if not planned.is_met_by(gate):
            return partial(self._writer.update, gate, planned)
        if mistake := max(members.annotation_mistake(each.meta) for each in release.members):
            self._problems.report(name, gate, release.members, Problem(INVALID_ANNOTATION, mistake))
        else:
            self._problems.clear(name)
        return None

    def _for_no_members(self, gate: Gate, release: Release | None) -> Step:
        """`release` is None in a namespace that no policy covers."""
        name, now = (gate.namespace, gate.name), time.monotonic()
        if self._namespaces.access is not Access.READABLE:
            return None
        if release:
            due = self.empty_since.setdefault(name, now) + release.policies.delete_after_seconds
            if now < due:
                self._problems.clear(name)
                return due - now
        return partial(self._delete, gate)

    async def _delete(self, gate: Gate) -> None:
        """A watch may have fallen silent, so what the deletion rests on is read live first."""
        name = gate.namespace, gate.name
        await self._namespaces.read_live(gate.namespace)
        if covered := gate.namespace in self._namespaces.by_name:
            targets = gate.spec.targets if isinstance(gate.spec, Spec) else ()
            named = [(members.kind_in(each), each.name) for each in targets if each.name]
            keys = [Key(kind, gate.namespace, each) for kind, each in named if kind and self._view.resource(kind)]
            await live_reads.read_all(self._view, keys)
        step = self._next_step(name)
        if isinstance(step, partial) and step.func == self._delete:
            await self._writer.delete(gate, "it has no workloads left" if covered else plan.NAMESPACE_NOT_COVERED)
        else:
            raise ConflictError("the gate may still be needed")

    def _is_current(self, namespace: str) -> bool:
        workloads = self._namespaces.by_name.get(namespace)
        return (
            self._namespaces.access is not Access.LOADING
            and all(feed.readable for feed in self._gates.feeds(namespace))
            and (workloads is None or workloads.current)
        )

    def _write_failed(self, name: Name, why: str, retry_after: float = 0) -> ReconcileResult:
        workloads = self._namespaces.by_name.get(name[0])
        found = workloads.release(name[1]).members if workloads else ()
        problem = Problem(WRITE_FAILED, f"Cannot write gate {name[1]}: {clip(why, 600)}")
        self._problems.report(name, self._gates.any(name), found, problem)
        return ReconcileResult(max(self._problems.seconds_to_retry(name), retry_after), failed=True)
