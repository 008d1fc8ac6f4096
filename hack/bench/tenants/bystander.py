"""What the rest of the cluster sees of a load: how long a small gate's verdict takes, and an answer of /healthz."""

import asyncio
import statistics
import time
from collections.abc import Awaitable
from typing import NamedTuple

from hack.bench import latency
from hack.bench.fleet import App
from hack.bench.rig import Rig, longest_probe
from hack.operator_process import Operator

# With this pause a gate stays within its own rate limit.
_BETWEEN_ROLLOUTS_SECONDS = 0.3


class Seen(NamedTuple):
    """Seconds, over the whole of a load."""

    verdicts: list[float]
    longest_probe: float
    took: float

    def against(self, alone: "Seen") -> str:
        medians = (statistics.median(each.verdicts) * 1000 for each in (self, alone))
        return "{} verdicts, median {:.0f} ms against {:.0f} ms alone".format(len(self.verdicts), *medians)


async def during(bench: Rig, operator: Operator, app: App, load: Awaitable[object]) -> Seen:
    """Releases the app again and again until the load has ended."""
    began, running = time.perf_counter(), asyncio.ensure_future(load)
    probing, verdicts = asyncio.ensure_future(longest_probe(operator, running)), []
    try:
        while not running.done():
            await latency.fall_short(bench, app)
            await bench.reached([app], "Progressing")
            verdicts.append(await latency.finish(bench, [app]))
            await asyncio.sleep(_BETWEEN_ROLLOUTS_SECONDS)
    finally:
        running.cancel()
    await running
    return Seen(verdicts, await probing, time.perf_counter() - began)


async def alone(bench: Rig, operator: Operator, app: App) -> Seen:
    return await during(bench, operator, app, asyncio.sleep(3))
