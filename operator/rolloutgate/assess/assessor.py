"""Gather, judge, confirm: one gate against the live view. The operator and `rolloutgate wait` both work this way."""

import asyncio
import time
from collections.abc import Callable, Mapping, Set
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from rolloutgate.api import kinds
from rolloutgate.api.fields import LONG_AGO, Json
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import CAUSES, DEADLINES, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.versions import Version, is_ordered
from rolloutgate.assess import cel_cache, live_reads
from rolloutgate.assess.pinned import PinnedSnapshot
from rolloutgate.judge import confirmation
from rolloutgate.judge.gate import Judgement, judge
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.matching.unread import UnreadTarget, unread_targets
from rolloutgate.judge.needs import Needs, Scope, Topic, needs
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Access, DeletedJob, Evidence, Snapshot
from rolloutgate.kube.view import View

_GATHER_ROUNDS, _CONFIRM_ROUNDS = 3, 8
# A verdict that has survived this many rounds of live reads in a row stands, whatever has newly come to match.
_ENOUGH_READS = 3
# An evaluation that its object outran counts as this much work at most, which makes the caller pause before the next.
_MOST_CHARGED_SECONDS = 0.1
# A deleted Job's result waits this long for a status to record it.
_DEPARTED_SECONDS = 600
# A clock that ran out this long ago had no operator. The whole cluster may have been down, so it gets as long again.
_ABSENCE = timedelta(seconds=30)
# The judge counts whole milliseconds, and so do timers.
TIMER_SLACK_SECONDS = 0.002
_NOTHING: frozenset[Scope] = frozenset()
_NO_EVIDENCE = Evidence()


class GateAssessor:
    """`wake` is called whenever the answer may have changed. A method that returns no answer will cause a call."""

    __slots__ = (
        "_answers",
        "_calm_until",
        "_departed",
        "_evidence",
        "_first_judged",
        "_generation",
        "_policy",
        "_scopes",
        "_snapshot",
        "_stirred",
        "_timer",
        "_topics",
        "_view",
        "_wake",
        "seconds_spent",
    )

    def __init__(self, view: View, policy: Policy, wake: Callable[[], None]) -> None:
        self._view, self._policy, self._wake = view, policy, wake
        self._scopes: Set[Scope] = _NOTHING
        self._topics: Set[Topic] = _NOTHING
        self._evidence = _NO_EVIDENCE
        self._answers: cel_cache.CelCache | None = None
        self._departed: dict[Key, tuple[DeletedJob, float]] = {}
        self._generation = 0
        self._snapshot: Snapshot = view.store
        self._stirred = False
        self._first_judged: datetime | None = None
        self._calm_until = LONG_AGO
        self._timer: asyncio.TimerHandle | None = None
        # Time in the judge, which the caller may reset.
        self.seconds_spent = 0.0

    def close(self) -> None:
        self._follow(_NOTHING, _NOTHING)
        self._wake_in(None)

    async def assess(self, gate: Gate) -> Judgement | None:
        """The gate's next status, with a new verdict confirmed. Raises ClusterError if a live read fails."""
        return await self.confirm(gate, self.judge(gate)) if await self.gather(gate) else None

    async def gather(self, gate: Gate) -> bool:
        """Returns whether all that the judge needs is at hand. If so, call `judge` before anything is awaited.

        Expressions take time, and objects may change meanwhile. Each object is then judged as it was when it was
        evaluated, which is never earlier than this call. Its change has called `wake`.
        """
        self._generation, store = gate.generation, self._view.store
        for rounds_left in reversed(range(_GATHER_ROUNDS)):
            self._stirred, self._snapshot = False, store
            departed = self._unrecorded(gate)
            self._evidence = Evidence(departed=departed) if departed else _NO_EVIDENCE
            needed, access = self._needs(gate)
            if Access.LOADING in access.values():
                return False
            if not needed.expressions:
                self._answers = None
                return True
            self._answers = self._answers or cel_cache.CelCache(self._view)
            self._evidence, began = Evidence(departed=departed), time.perf_counter()
            await self._answers.fill(self._evidence, needed.expressions, _to_evaluate(needed, access))
            if not self._stirred:
                return True
            needed, access_now = self._needs(gate)
            if Access.LOADING in access_now.values():
                return False
            evaluated, wanted = self._answers.evaluated, _to_evaluate(needed, access_now)
            if any(access_now.get(scope, was) is not was for scope, was in access.items()):
                continue
            answered = {key for key, record in evaluated.items() if record or key in departed}
            if rounds_left and (wanted.keys() != answered or self._departed.keys() != departed.keys()):
                continue
            pinned = {key: evaluated.get(key) for key in (*wanted, *evaluated)}
            if pinned := {key: record for key, record in pinned.items() if record is not store.get(key)}:
                self._snapshot = PinnedSnapshot(store, pinned)
                self.seconds_spent += min(time.perf_counter() - began, _MOST_CHARGED_SECONDS)
            self._evidence.departed = {key: job for key, job in departed.items() if not self._snapshot.get(key)}
            return True
        self._wake()
        return False

    def judge(self, gate: Gate) -> Judgement:
        now = datetime.now(UTC)
        self._first_judged = self._first_judged or now
        judgement = self._judge(gate, now, self._calm_until)
        if self._answers and self._answers.incomplete:
            retry = now + timedelta(seconds=cel_cache.RETRY_SECONDS)
            return judgement._replace(wake=min(judgement.wake or retry, retry))
        return judgement

    async def confirm(self, gate: Gate, judgement: Judgement, *, inherited: bool = False) -> Judgement | None:
        """Watches of different kinds are not ordered against each other, so a new verdict must survive a live read.

        `inherited` says that another process wrote the gate's status.
        """
        read: set[Key] = set()
        listed: set[Key] = set()
        # The verdicts that have had their live reads, in order.
        tested: list[tuple[State, int]] = []
        for _ in range(_CONFIRM_ROUNDS):
            outage = self._view.last_outage(self._scopes)
            vouched = confirmation.vouched_for(gate, judgement, self._snapshot, outage)
            if (seconds := (vouched - datetime.now(UTC)).total_seconds()) > 0:
                self._wake_in(seconds)
                return None
            unread, unlisted = self._unconfirmed(gate, judgement, inherited)
            unread, unlisted = unread - read, unlisted - listed
            verdict, versions = (judgement.status.state, judgement.status.attempt.number), {}
            # Where objects keep coming and going, each round has new ones to read.
            if (unread or unlisted) and tested[-_ENOUGH_READS:] != [verdict] * _ENOUGH_READS:
                versions = await live_reads.read_all(self._view, unread)
                for key in unlisted:
                    await (live_reads.list_warnings if key.kind == kinds.POD else live_reads.list_pods)(self._view, key)
                read |= unread
                listed |= unlisted
                tested.append(verdict)
            elif not self._excuse(gate, judgement, inherited):
                return judgement
            if self._stirred or outage != self._view.last_outage(self._scopes):
                if not await self.gather(gate):
                    return None
                judgement = self.judge(gate)
            read -= {key for key, version in versions.items() if self._may_predate(key, version)}
        self._wake()
        return None

    def unread(self, gate: Gate) -> tuple[UnreadTarget, ...]:
        """The targets that cannot be read. Call it after `gather`."""
        access = {self._view.availability(*scope).access for scope in self._scopes}
        if access <= {Access.READABLE} and not any(key[:2] in self._scopes for key in self._view.store.unreadable):
            return ()
        return unread_targets(gate, self._view.store, self._policy)

    def object_changed(self, record: Record, body: Json | None, *, gone: bool) -> None:
        key = record.meta.key
        if isinstance(record, Job):
            self._departed.pop(key, None)
            if gone and record.finished:
                self._departed[key] = DeletedJob(record, self._generation), time.monotonic() + _DEPARTED_SECONDS
        if self._answers:
            self._answers.object_changed(key, body)
        self.access_changed()

    def access_changed(self) -> None:
        self._stirred = True
        self._wake()

    def _needs(self, gate: Gate) -> tuple[Needs, dict[Scope, Access]]:
        began = time.perf_counter()
        needed = needs(gate, self._view.store, self._policy, self._evidence)
        self.seconds_spent += time.perf_counter() - began
        self._follow(needed.scopes, needed.topics)
        return needed, {scope: self._view.availability(*scope).access for scope in needed.scopes}

    def _may_predate(self, key: Key, read: Version) -> bool:
        """Where versions are not numbers, a watch that is behind can replace the copy that was read live."""
        record = self._snapshot.get(key)
        return not is_ordered(read) and record is not None and record.meta.version != read

    def _judge(self, gate: Gate, now: datetime, calm_until: datetime) -> Judgement:
        began = time.perf_counter()
        outage = self._view.last_outage(self._scopes)
        calm_until = max(calm_until, _once_stable(gate, outage.calm_until))
        controllers_back = _once_stable(gate, outage.controllers_back)
        judgement = judge(gate, self._snapshot, now, self._evidence, self._policy, calm_until, controllers_back)
        self.seconds_spent += time.perf_counter() - began
        return judgement

    def _unconfirmed(self, gate: Gate, judgement: Judgement, inherited: bool) -> tuple[set[Key], set[Key]]:
        """The objects to read, and the workloads whose pods to list, with the pods whose Events to list."""
        read, listed = (
            confirmation.unseen_optional(gate, judgement.status, self._topics),
            confirmation.unproven(judgement),
        )
        if inherited and gate.status:
            disputed, with_pods = confirmation.contradicted(gate.status, judgement.status)
            read, listed = read | disputed, listed | with_pods
        listed = {key for key in listed if key.kind != kinds.POD} | confirmation.probed(gate, judgement, self._snapshot)
        readable = {key for key in read if self._view.availability(*key[:2]).access is Access.READABLE}
        return readable.union(judgement.confirm), listed

    def _excuse(self, gate: Gate, judgement: Judgement, inherited: bool) -> bool:
        """Puts off a failure that is not the release's fault. Returns whether the gate must be judged again."""
        state, now = judgement.status.state, datetime.now(UTC)
        if state not in (State.FAILED, State.DEGRADED) or (gate.status and gate.status.state is state):
            return False
        until = confirmation.stable_in_time(gate, judgement.status, self._view.store, self._topics)
        awaited = _once_stable(gate, self._view.last_outage(self._scopes).controllers_back)
        # With no cause to name, it may be only a controller that has yet to act. Its delay also eats into a deadline.
        if awaited > now and confirmation.from_silence(judgement.status):
            named = judgement.status.reason not in DEADLINES and self._judge(gate, now, awaited).status.reason in CAUSES
            until = until if named else max(until, awaited)
        arrived = self._first_judged or now
        if inherited and now < arrived + _ABSENCE and self._was_long_overdue(gate, judgement, arrived):
            until = max(until, arrived + _ABSENCE)
        if until <= max(now, self._calm_until) or self._judge(gate, now, until).status.state is state:
            return False
        self._calm_until, self._stirred = until, True
        return True

    def _was_long_overdue(self, gate: Gate, judgement: Judgement, arrived: datetime) -> bool:
        """Whether the failure rests on a clock in the stored status that ran out long before this process came."""
        spec, status = gate.spec, judgement.status
        if not isinstance(spec, Spec) or not gate.status or gate.status.attempt.number != status.attempt.number:
            return False
        # A clock of no length that is not in the status would start and run out at whatever time it is asked about.
        spec = replace(
            spec,
            failure_grace_seconds=max(spec.failure_grace_seconds, 1),
            degraded_after_seconds=max(spec.degraded_after_seconds, 1),
        )
        return self._judge(replace(gate, spec=spec), arrived - _ABSENCE, LONG_AGO).status.state is status.state

    def _wake_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, self._wake)

    def _follow(self, scopes: Set[Scope], topics: Set[Topic]) -> None:
        if scopes != self._scopes:
            self._view.want(self, scopes - self._scopes)
            self._view.unwant(self, self._scopes - scopes)
            self._scopes = scopes
        if topics != self._topics:
            self._view.store.subscribe(self, topics - self._topics)
            self._view.store.unsubscribe(self, self._topics - topics)
            self._topics = topics

    def _unrecorded(self, gate: Gate) -> dict[Key, DeletedJob]:
        if self._departed:
            recorded = {row.uid for row in gate.status.targets if row.result} if gate.status else ()
            self._departed = {
                key: (departed, until)
                for key, (departed, until) in self._departed.items()
                if departed.record.meta.uid not in recorded and time.monotonic() < until
            }
        return {key: departed for key, (departed, _) in self._departed.items()}


def seconds_to_wake(judgement: Judgement) -> float | None:
    if judgement.wake is None:
        return None
    return max((judgement.wake - datetime.now(UTC)).total_seconds(), 0) + TIMER_SLACK_SECONDS


def _to_evaluate(needed: Needs, access: Mapping[Scope, Access]) -> dict[Key, set[str]]:
    return {key: each for key, each in needed.evaluations.items() if access.get(Scope(*key[:2])) is Access.READABLE}


def _once_stable(gate: Gate, moment: datetime) -> datetime:
    """When a pod that turns ready at that moment will count."""
    if moment == LONG_AGO or not isinstance(gate.spec, Spec):
        return moment
    return moment + timedelta(seconds=gate.spec.stable_seconds)
