"""Gather, judge, confirm: one gate against the live view. The operator and `rolloutgate wait` both work this way."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from msgspec.structs import replace

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import State
from rolloutgate.api.versions import Version, is_ordered
from rolloutgate.assess import cel_cache, live_reads
from rolloutgate.assess.gatherer import Gatherer
from rolloutgate.assess.pacing import PLAIN, Pace, Pacer
from rolloutgate.assess.sampling.gate_tries import GateTries
from rolloutgate.assess.sampling.sampler import Sampler
from rolloutgate.judge.confirmation import LiveReads, is_new_pass, reads_to_confirm
from rolloutgate.judge.gate import Judgement
from rolloutgate.judge.holdback import Hold, JudgeInputs, hold_back
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.judge.steps import Steps, run_to_end
from rolloutgate.kube.view import View

_CONFIRM_ROUNDS = 8
# Where objects keep coming and going, each round has new ones to read. A verdict that has survived this many rounds of
# live reads in a row stands.
_ENOUGH_ROUNDS = 3
# The judge counts whole milliseconds, and so do timers.
TIMER_SLACK_SECONDS = 0.002
_DISCOVERY_RETRY = timedelta(seconds=3)
T = TypeVar("T")


class GateAssessor(Gatherer):
    """Works out one gate's next status. It writes nothing. When a method has no answer yet, `wake` will be called."""

    __slots__ = ("_fail_not_before", "_first_judged", "_judged_after", "_pass_timer", "_release_change", "_tries")

    def __init__(
        self,
        view: View,
        policy: Policy,
        wake: Callable[[], None],
        pacer: Pacer = PLAIN,
        release_change: Callable[[Gate], str | None] | None = None,
    ) -> None:
        """`release_change` gives the Evidence of that name for an adopted gate, or None if it must not be judged."""
        super().__init__(view, policy, wake, pacer)
        self._release_change = release_change
        self._first_judged: datetime | None = None
        # `_changes`, as it was when the last judgement began.
        self._judged_after = 0
        # What `hold_back` has asked for.
        self._fail_not_before = LONG_AGO
        self._pass_timer: asyncio.TimerHandle | None = None
        # None unless the gate's checks are being sampled.
        self._tries: GateTries | None = None

    def close(self) -> None:
        super().close()
        self.stop_sampling()
        if self._pass_timer:
            self._pass_timer.cancel()

    async def assess(self, gate: Gate) -> Judgement | None:
        """The gate's next status, with a new verdict confirmed. Raises ClusterError if a live read fails."""
        judgement = await self.gather_and_judge(gate)
        return await self.confirm(gate, judgement) if judgement else None

    async def gather_and_judge(self, gate: Gate, pace: Pace = Pace.IN_TURNS) -> Judgement | None:
        """The gate's next status by the watches alone. Objects are matched with no await after they are gathered."""
        if not await self.gather(gate):
            return None
        if gate.adoption and self._release_change:
            if (change := self._release_change(gate)) is None:
                return None
            self._evidence = replace(self._evidence, release_change=change) if change else self._evidence
        access, self._judged_after = self._access(), self._changes
        judgement = await self._in_slices(self._judging(gate), pace)
        # A long judgement is paused now and then. It is void if a watch broke meanwhile, which has called `wake`.
        return None if self._dirty and access != self._access() else judgement

    async def confirm(self, gate: Gate, judgement: Judgement, *, inherited: bool = False) -> Judgement | None:
        """Watches of different kinds are not ordered against each other, so a new verdict must survive live reads.

        `inherited` says that another process wrote the gate's status.
        """
        done = LiveReads(set(), set(), set())
        checked_kinds, pace = False, Pace.URGENT
        # The state and attempt number that each round of live reads was made for.
        read_for: list[tuple[State, int]] = []
        for _ in range(_CONFIRM_ROUNDS):
            inputs, versions = self._inputs(gate), {}
            hold = await self._hold(inputs, judgement, inherited, pace)
            if hold.pass_not_before != LONG_AGO:
                self._wake_at(hold.pass_not_before)
                return None

            if not checked_kinds and is_new_pass(gate, judgement.status):
                checked_kinds = True
                if not await self._still_not_installed():
                    return None

            reads = reads_to_confirm(gate, judgement, self._snapshot, self._topics, inherited=inherited).without(done)
            verdict = judgement.status.state, judgement.status.attempt.number
            if any(reads) and read_for[-_ENOUGH_ROUNDS:] != [verdict] * _ENOUGH_ROUNDS:
                versions = await live_reads.perform(self._view, reads)
                done.add(reads)
                read_for.append(verdict)
            elif hold.fail_not_before > self._fail_not_before:
                # Only after the live reads, which may name a cause that needs no waiting.
                self._fail_not_before, self._dirty = hold.fail_not_before, True
            elif (read_for or checked_kinds) and self._changes != self._judged_after:
                # Something changed while the judge was paused, and may contradict the verdict.
                pace = Pace.UNBROKEN
            else:
                return judgement

            if self._dirty or inputs.outage != self._view.last_outage(self._scopes):
                if (again := await self.gather_and_judge(gate, pace)) is None:
                    return None
                judgement = again
            done.get.difference_update(key for key, read in versions.items() if self._may_be_older_than(key, read))
        self._wake()
        return None

    def take_samples(self, sampler: Sampler, gate: Gate, judgement: Judgement) -> None:
        """Starts the tries that are due. Call it only once the judgement's checks are stored, so that none is lost."""
        rows = judgement.status.checks
        if all(row.state is State.PASSED for row in rows) or any(row.failed_for_good for row in rows):
            self.stop_sampling()
        elif self._tries or judgement.requests:
            self._tries = self._tries or GateTries(sampler, gate, judgement.status, self.judge_again)
            self._tries.follow(judgement.requests)

    def stop_sampling(self) -> None:
        if self._tries:
            self._tries.follow(())
            self._tries = None

    def _inputs(self, gate: Gate) -> JudgeInputs:
        evidence = replace(self._evidence, samples=self._tries.latest) if self._tries else self._evidence
        return JudgeInputs(gate, self._snapshot, evidence, self._policy, self._view.last_outage(self._scopes))

    def _judge_gathered(self, gate: Gate) -> Judgement:
        """With no pause. Only for callers of 0.1's `Inquiry.judge`."""
        return run_to_end(self._judging(gate))

    def _judging(self, gate: Gate) -> Steps[Judgement]:
        now = datetime.now(UTC)
        self._first_judged = self._first_judged or now
        judgement = yield from self._inputs(gate).judge(now, self._fail_not_before)
        if self._cel and self._cel.incomplete:
            retry = now + timedelta(seconds=cel_cache.RETRY_SECONDS)
            return judgement._replace(wake=min(judgement.wake or retry, retry))
        return judgement

    async def _hold(self, inputs: JudgeInputs, judgement: Judgement, inherited: bool, pace: Pace) -> Hold:
        now = datetime.now(UTC)
        took_over = (self._first_judged or now) if inherited else None
        return await self._in_slices(hold_back(inputs, judgement, now, took_over), pace)

    async def _in_slices(self, steps: Steps[T], pace: Pace) -> T:
        result, seconds = await self._pacer.run(steps, pace)
        self.seconds_spent += seconds
        return result

    def _access(self) -> dict[Scope, Access]:
        return {scope: self._view.availability(*scope).access for scope in self._scopes}

    async def _still_not_installed(self) -> bool:
        """An optional target whose kind seems not to be installed is no obstacle to a pass, so the server is asked."""
        missing = {scope.kind for scope, access in self._access().items() if access is Access.NOT_INSTALLED}
        if not missing or await self._view.still_not_installed(missing):
            return True
        self._wake_at(datetime.now(UTC) + _DISCOVERY_RETRY)
        return False

    def _may_be_older_than(self, key: Key, read: Version) -> bool:
        """Where versions are not numbers, a watch that is behind can replace the copy that was read live."""
        record = self._snapshot.get(key)
        return not is_ordered(read) and record is not None and record.meta.version != read

    def _wake_at(self, moment: datetime) -> None:
        if self._pass_timer:
            self._pass_timer.cancel()
        seconds = (moment - datetime.now(UTC)).total_seconds()
        self._pass_timer = asyncio.get_running_loop().call_later(seconds, self._wake)


def seconds_to_wake(judgement: Judgement) -> float | None:
    if judgement.wake is None:
        return None
    return max((judgement.wake - datetime.now(UTC)).total_seconds(), 0) + TIMER_SLACK_SECONDS
