"""Keeps at hand what one gate depends on: watches on its kinds, CEL results, and Jobs that were deleted unrecorded."""

import time
from collections.abc import Callable, Mapping, Set
from functools import lru_cache

from rolloutgate.api.fields import Json
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.assess import live_reads
from rolloutgate.assess.cel_cache import CelCache
from rolloutgate.assess.pacing import PLAIN, Pacer
from rolloutgate.assess.pinned import PinnedSnapshot
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.matching.unread import UnreadTarget, unread_targets
from rolloutgate.judge.needs import Needs, Scope, Topic, Unabridged, needs
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Access, DeletedJob, Evidence, Snapshot
from rolloutgate.kube.view import View

_ROUNDS = 3
# If objects change faster than they are evaluated, up to this much of the time counts in `seconds_spent`. The
# operator's queue then pauses before the gate's next run.
_MOST_CHARGED_SECONDS = 0.1
# A deleted Job's result waits this long for a status to record it.
_DELETED_JOB_SECONDS = 600
_NOTHING: frozenset[Scope] = frozenset()
_NO_EVIDENCE = Evidence()


class Gatherer:
    """One gate's subscription to the view. It calls `wake` whenever something that the gate depends on has changed."""

    __slots__ = (
        "_cel",
        "_changes",
        "_deleted_jobs",
        "_dirty",
        "_evidence",
        "_gathered_at",
        "_generation",
        "_pacer",
        "_policy",
        "_scopes",
        "_snapshot",
        "_topics",
        "_view",
        "_wake",
        "seconds_spent",
    )

    def __init__(self, view: View, policy: Policy, wake: Callable[[], None], pacer: Pacer = PLAIN) -> None:
        self._view, self._policy, self._wake, self._pacer = view, policy, wake, pacer
        # The kinds that are watched for this gate, and the changes that wake it.
        self._scopes: Set[Scope] = _NOTHING
        self._topics: tuple[Topic, ...] = ()
        # What the last `gather` found, for which generation of the gate, and whether anything has changed since.
        self._snapshot: Snapshot = view.store
        self._evidence = _NO_EVIDENCE
        self._generation = 0
        self._dirty = False
        # Counts the times that the gate has been woken by a change.
        self._changes = 0
        # The number of the store's latest change when the gate was last gathered, or found undisturbed.
        self._gathered_at = 0
        # None for a gate with no expression.
        self._cel: CelCache | None = None
        # Each with the monotonic time at which it is dropped.
        self._deleted_jobs: dict[Key, tuple[DeletedJob, float]] = {}
        # Processor time spent on this gate. The caller may reset it.
        self.seconds_spent = 0.0

    def close(self) -> None:
        self._subscribe(_NOTHING, _NOTHING)

    async def gather(self, gate: Gate) -> bool:
        """Returns whether all that the judge needs is at hand. If not, `wake` will be called."""
        self._generation = gate.generation
        for rounds_left in reversed(range(_ROUNDS)):
            needed, access = self._begin_round(gate)
            if Access.LOADING not in access.values() and (abridged := self._abridged(needed, access)):
                await live_reads.complete(self._view, abridged)
                needed, access = self._begin_round(gate)
                if self._abridged(needed, access):
                    continue
            if Access.LOADING in access.values():
                return False
            if not needed.expressions:
                self._cel = None
                return True

            cel = self._cel = self._cel or CelCache(self._view, gate.namespace)
            deleted = self._evidence.departed
            self._evidence, began = Evidence(departed=deleted), time.perf_counter()
            await cel.fill(self._evidence, needed.expressions, _to_evaluate(needed, access))
            if not self._dirty:
                return True

            # Something changed while the expressions ran. Start again if it changed which objects there are.
            needed, access_now = self._follow_needs(gate)
            if Access.LOADING in access_now.values():
                return False
            if any(access_now.get(scope, was) is not was for scope, was in access.items()):
                continue
            wanted = _to_evaluate(needed, access_now).keys()
            # An object with expressions is pinned below, as it was evaluated. Any other is judged as it is now.
            if any(key not in wanted for key in self._abridged(needed, access_now)):
                continue
            answered = {key for key, record in cel.evaluated.items() if record or key in deleted}
            if rounds_left and (wanted != answered or self._deleted_jobs.keys() != deleted.keys()):
                continue
            self._pin({key: cel.evaluated.get(key) for key in (*wanted, *cel.evaluated)}, time.perf_counter() - began)
            return True
        self._wake()
        return False

    def is_undisturbed(self) -> bool:
        """Whether nothing at all has changed since the last `gather`, in any namespace that the gate reads."""
        changes = self._view.store.changes
        if any(changes.any_since(self._gathered_at, scope.namespace) for scope in self._scopes):
            return False
        self._gathered_at = changes.latest
        return True

    def unread(self, gate: Gate) -> tuple[UnreadTarget, ...]:
        """Those of the gate's targets that cannot be read, among the kinds that were last gathered."""
        access = {self._view.availability(*scope).access for scope in self._scopes}
        if access <= {Access.READABLE} and not any(key[:2] in self._scopes for key in self._view.store.unreadable):
            return ()
        return unread_targets(gate, self._view.store, self._policy)

    def object_changed(self, record: Record, body: Json | None, *, gone: bool) -> None:
        """The store calls this for each change under one of the gate's topics."""
        key = record.meta.key
        if isinstance(record, Job):
            self._deleted_jobs.pop(key, None)
            if gone and record.finished:
                self._deleted_jobs[key] = DeletedJob(record, self._generation), time.monotonic() + _DELETED_JOB_SECONDS
        if self._cel:
            self._cel.object_changed(key, body)
        self.judge_again()

    def access_changed(self) -> None:
        """The view calls this when one of the gate's kinds has become readable, or stopped being so."""
        self.judge_again()

    def judge_again(self) -> None:
        """Voids a judgement that is under way, and calls `wake`."""
        self._dirty = True
        self._changes += 1
        self._wake()

    def _begin_round(self, gate: Gate) -> tuple[Needs, dict[Scope, Access]]:
        self._dirty, self._snapshot = False, self._view.store
        self._gathered_at = self._view.store.changes.latest
        deleted = self._unrecorded_jobs(gate)
        self._evidence = Evidence(departed=deleted) if deleted else _NO_EVIDENCE
        return self._follow_needs(gate)

    def _follow_needs(self, gate: Gate) -> tuple[Needs, dict[Scope, Access]]:
        began = time.thread_time()
        needed = needs(gate, self._view.store, self._policy, self._evidence)
        self._subscribe(needed.scopes, needed.topics)
        self._pacer.used(seconds := time.thread_time() - began)
        self.seconds_spent += seconds
        return needed, {scope: self._view.availability(*scope).access for scope in needed.scopes}

    def _abridged(self, needed: Needs, access: Mapping[Scope, Access]) -> list[Key]:
        """The objects that the store abridged before this gate asked for them whole."""
        keys = (topic.key for topic in needed.topics if type(topic) is Unabridged)
        readable = (key for key in keys if access[Scope(key.kind, key.namespace)] is Access.READABLE)
        return [key for key in readable if (record := self._view.store.get(key)) and record.abridged]

    def _subscribe(self, scopes: Set[Scope], topics: Set[Topic]) -> None:
        if scopes != self._scopes:
            self._view.add_reader(self, scopes - self._scopes)
            self._view.remove_reader(self, self._scopes - scopes)
            self._scopes = _shared_scopes(frozenset(scopes))
        if topics != (before := set(self._topics)):
            self._view.store.subscribe(self, added := topics - before)
            self._view.store.unsubscribe(self, before - topics)
            self._topics = (*(topic for topic in self._topics if topic in topics), *added)

    def _pin(self, evaluated: Mapping[Key, Record | None], seconds: float) -> None:
        """Has each object judged as it was when its expressions ran. Its later change has already called `wake`."""
        store = self._view.store
        if changed := {key: record for key, record in evaluated.items() if record is not store.get(key)}:
            self._snapshot = PinnedSnapshot(store, changed)
            self.seconds_spent += min(seconds, _MOST_CHARGED_SECONDS)
        deleted = self._evidence.departed
        self._evidence.departed = {key: job for key, job in deleted.items() if not self._snapshot.get(key)}

    def _unrecorded_jobs(self, gate: Gate) -> dict[Key, DeletedJob]:
        """Drops the deleted Jobs whose results the gate's status now holds, and returns the rest."""
        if self._deleted_jobs:
            recorded = {row.uid for row in gate.status.targets if row.result} if gate.status else ()
            self._deleted_jobs = {
                key: (job, until)
                for key, (job, until) in self._deleted_jobs.items()
                if job.record.meta.uid not in recorded and time.monotonic() < until
            }
        return {key: job for key, (job, _) in self._deleted_jobs.items()}


@lru_cache(maxsize=1024)
def _shared_scopes(scopes: frozenset[Scope]) -> frozenset[Scope]:
    """Most gates of a namespace watch the same kinds."""
    return scopes


def _to_evaluate(needed: Needs, access: Mapping[Scope, Access]) -> dict[Key, set[str]]:
    return {key: each for key, each in needed.evaluations.items() if access.get(Scope(*key[:2])) is Access.READABLE}
