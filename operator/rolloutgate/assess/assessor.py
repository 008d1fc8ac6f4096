"""Gather, judge, confirm: one gate against the live view. The operator and `rolloutgate wait` both work this way."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import State
from rolloutgate.api.versions import Version, is_ordered
from rolloutgate.assess import cel_cache, live_reads
from rolloutgate.assess.gatherer import Gatherer
from rolloutgate.judge.confirmation import LiveReads, reads_to_confirm
from rolloutgate.judge.gate import Judgement
from rolloutgate.judge.holdback import Hold, JudgeInputs, hold_back
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.kube.view import View

_CONFIRM_ROUNDS = 8
# Where objects keep coming and going, each round has new ones to read. A verdict that has survived this many rounds of
# live reads in a row stands.
_ENOUGH_ROUNDS = 3
# The judge counts whole milliseconds, and so do timers.
TIMER_SLACK_SECONDS = 0.002


class GateAssessor(Gatherer):
    """Works out one gate's next status. It writes nothing. When a method has no answer yet, `wake` will be called."""

    __slots__ = ("_fail_not_before", "_first_judged", "_pass_timer")

    def __init__(self, view: View, policy: Policy, wake: Callable[[], None]) -> None:
        super().__init__(view, policy, wake)
        self._first_judged: datetime | None = None
        # What `hold_back` has asked for.
        self._fail_not_before = LONG_AGO
        self._pass_timer: asyncio.TimerHandle | None = None

    def close(self) -> None:
        super().close()
        if self._pass_timer:
            self._pass_timer.cancel()

    async def assess(self, gate: Gate) -> Judgement | None:
        """The gate's next status, with a new verdict confirmed. Raises ClusterError if a live read fails."""
        judgement = await self.gather_and_judge(gate)
        return await self.confirm(gate, judgement) if judgement else None

    async def gather_and_judge(self, gate: Gate) -> Judgement | None:
        """The gate's next status by the watches alone. The two steps are one, since the store changes at any await."""
        return self._judge_gathered(gate) if await self.gather(gate) else None

    async def confirm(self, gate: Gate, judgement: Judgement, *, inherited: bool = False) -> Judgement | None:
        """Watches of different kinds are not ordered against each other, so a new verdict must survive live reads.

        `inherited` says that another process wrote the gate's status.
        """
        done = LiveReads(set(), set(), set())
        # The state and attempt number that each round of live reads was made for.
        read_for: list[tuple[State, int]] = []
        for _ in range(_CONFIRM_ROUNDS):
            inputs, versions = self._inputs(gate), {}
            hold = self._hold(inputs, judgement, inherited)
            if hold.pass_not_before != LONG_AGO:
                self._wake_at(hold.pass_not_before)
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
            else:
                return judgement

            if self._dirty or inputs.outage != self._view.last_outage(self._scopes):
                if (again := await self.gather_and_judge(gate)) is None:
                    return None
                judgement = again
            done.get.difference_update(key for key, read in versions.items() if self._may_be_older_than(key, read))
        self._wake()
        return None

    def _inputs(self, gate: Gate) -> JudgeInputs:
        return JudgeInputs(gate, self._snapshot, self._evidence, self._policy, self._view.last_outage(self._scopes))

    def _judge_gathered(self, gate: Gate) -> Judgement:
        now, began = datetime.now(UTC), time.perf_counter()
        self._first_judged = self._first_judged or now
        judgement = self._inputs(gate).judge(now, self._fail_not_before)
        self.seconds_spent += time.perf_counter() - began
        if self._cel and self._cel.incomplete:
            retry = now + timedelta(seconds=cel_cache.RETRY_SECONDS)
            return judgement._replace(wake=min(judgement.wake or retry, retry))
        return judgement

    def _hold(self, inputs: JudgeInputs, judgement: Judgement, inherited: bool) -> Hold:
        now, began = datetime.now(UTC), time.perf_counter()
        hold = hold_back(inputs, judgement, now, took_over=(self._first_judged or now) if inherited else None)
        self.seconds_spent += time.perf_counter() - began
        return hold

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
