"""Looks again at every change, until there is a verdict or no more time."""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rolloutgate.kube.errors import ClusterError
from rolloutgate.releases.errors import Code
from rolloutgate.releases.gate_watch import ReadFailure, read_failure_of
from rolloutgate.releases.reports import CHECK_OPERATOR, UNJUDGED
from rolloutgate.releases.wait.observation import Observation, VerdictSource, overall_code
from rolloutgate.releases.wait.progress import Progress

# A watch that starts to fail wakes nobody.
_TICK_SECONDS = 0.5
# A cluster that has never answered is more often a wrong kubeconfig than a restart.
_FIRST_CONTACT_SECONDS = 20
# With no --timeout: how long the API server or the operator may stay away.
_ABSENCE_SECONDS = 120
# An API server that is starting refuses everyone for a moment.
_REFUSAL_SECONDS = 20
_OPERATOR_HINT_SECONDS = 5
# However short the timeout, a look that has begun gets this long.
LEAST_LOOK_SECONDS = 10


class WaitOutcome(NamedTuple):
    code: Code
    standings: Sequence[Observation]
    # Why the API server or the operator counts as unreachable.
    problem: str = ""


async def until_verdict(
    source: VerdictSource, stirred: asyncio.Event, display: Progress, timeout: float | None
) -> WaitOutcome:
    began = heard = judged = troubled = time.monotonic()
    deadline = math.inf if timeout is None else began + timeout
    patience = _ABSENCE_SECONDS if timeout is None else math.inf
    standings: Sequence[Observation] = ()
    trouble: ReadFailure | None = None
    while True:
        stirred.clear()
        seen = await _look(source, max(min(deadline - time.monotonic(), _ABSENCE_SECONDS), LEAST_LOOK_SECONDS))
        now = time.monotonic()
        if isinstance(seen, ReadFailure):
            if not standings and (seen.refused or now - began >= _FIRST_CONTACT_SECONDS):
                return WaitOutcome(Code.UNREACHABLE, (), seen.message)
            if seen != trouble:
                troubled = now
            if seen.refused and now - troubled >= _REFUSAL_SECONDS:
                return WaitOutcome(Code.UNREACHABLE, standings, seen.message)
            if trouble is None:
                display.note(f"{seen.message}. Trying again")
            trouble = seen
        elif seen is not None:
            if trouble:
                display.note("The API server answers again")
                judged = now
            standings, trouble, heard = seen, None, now
            display.show(standings)
            if (code := overall_code(standings)) is not None:
                return WaitOutcome(code, standings)
        unjudged = [each.report for each in standings if each.report.state == UNJUDGED]
        if trouble and (now >= deadline or now - heard >= patience):
            return WaitOutcome(Code.UNREACHABLE, standings, trouble.message)
        if not unjudged or trouble:
            judged = now
        elif now >= deadline or now - judged >= patience:
            return WaitOutcome(
                Code.UNREACHABLE, standings, f"{unjudged[0].name}: {unjudged[0].message} {CHECK_OPERATOR}"
            )
        elif now - judged >= _OPERATOR_HINT_SECONDS:
            display.note(f"No operator is answering. {CHECK_OPERATOR}")
        if now >= deadline and standings:
            return WaitOutcome(Code.UNFINISHED, standings)
        if not standings and now >= max(min(deadline, began + patience), began + LEAST_LOOK_SECONDS):
            return WaitOutcome(Code.UNREACHABLE, (), "the API server gave no answer in time")
        display.tick()
        with suppress(TimeoutError):
            due = _TICK_SECONDS if source.due is None else source.due
            async with asyncio.timeout(min(_TICK_SECONDS, due, deadline - now if deadline > now else math.inf)):
                await stirred.wait()


async def _look(source: VerdictSource, seconds: float) -> Sequence[Observation] | ReadFailure | None:
    try:
        async with asyncio.timeout(seconds):
            return await source.look()
    except TimeoutError:
        return ReadFailure("the API server gave no answer in time")
    except ClusterError as error:
        # Changes keep waking the wait, and a server that is refusing must not be asked at that rate.
        await asyncio.sleep(min(error.retry_after or _TICK_SECONDS, seconds))
        return read_failure_of(error)
