"""From the change that completes a rollout to its verdict, for the operator and for the floor in turn."""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from hack.bench import fleet, floor
from hack.bench.fleet import App
from hack.bench.rig import Rig, settle, until
from hack.bench.wire import each
from hack.objects import custom_kind, resource
from hack.operator_process import Operator

# Each rollout ends with this many pods turning ready, which is as many as a verdict reads live.
_LAST_PODS = 3
_PAUSE_SECONDS = 0.03


class Spread(NamedTuple):
    """The median and 99th percentile of a set of times."""

    p50: float
    p99: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Spread":
        return cls(statistics.median(seconds), statistics.quantiles(seconds, n=100, method="inclusive")[98])


async def start_floor(rig: Rig, size: int) -> list[App]:
    """Returns its Deployments: like the others, but with no gate."""
    twins = [App(floor.NAMESPACE, f"service-{number}") for number in range(size)]
    rig.plane.install_crd(custom_kind("Answer", floor.GROUP))
    rig.plane.api.apply(resource("v1", "Namespace", floor.NAMESPACE))

    async def create(app: App) -> None:
        await fleet.create_workload(rig.wire, app)
        await rig.wire.request("POST", floor.ANSWERS, resource(f"{floor.GROUP}/v1", "Answer", app.name))

    await each(twins, create)
    await rig.watch(floor.ANSWERS)
    rig.plane.processes.start("floor", [sys.executable, "-m", floor.__name__, rig.plane.kubeconfig])
    await until(lambda: "watching" in rig.plane.processes.log("floor").read_text(), "the floor watches")
    return twins


async def fall_short(rig: Rig, app: App) -> None:
    """Begins an attempt in which the Deployment counts too few pods."""
    await rig.wire.set_status(app.path("deployments", app.name), app.counts(app.pods - _LAST_PODS))
    if app.namespace == floor.NAMESPACE:
        await rig.wire.set_status(f"{floor.ANSWERS}/{app.name}", {"state": "Progressing"})
    else:
        await rig.wire.request("PATCH", app.path("rolloutgates", app.name), {"spec": {"release": str(time.time())}})


async def almost_finish(rig: Rig, operator: Operator, apps: list[App], twins: list[App]) -> None:
    """Leaves each in a new attempt that lacks only its Deployment's last status."""

    async def turn_ready(app: App) -> None:
        for pod in app.pod_names[:_LAST_PODS]:
            await fleet.set_ready(rig.wire, app, pod, ready=True, since=fleet.stamp())

    await each([*apps, *twins], lambda app: fall_short(rig, app))
    await rig.reached([*apps, *twins], "Progressing")
    await each(apps, turn_ready)
    await settle(operator)


async def finish(rig: Rig, apps: list[App]) -> float:
    """Seconds from sending the first change until the watcher has the last verdict."""
    began = time.perf_counter()
    await each(apps, lambda app: rig.wire.set_status(app.path("deployments", app.name), app.counts(app.pods)))
    return await rig.reached(apps, "Passed") - began


async def one_by_one(rig: Rig, apps: list[App], twins: list[App]) -> tuple[Spread, Spread]:
    """The operator's times, and the floor's."""
    times: tuple[list[float], list[float]] = ([], [])
    for pair in zip(apps, twins, strict=True):
        for app, taken in zip(pair, times, strict=True):
            taken.append(await finish(rig, [app]))
            await asyncio.sleep(_PAUSE_SECONDS)
    return Spread.of(times[0]), Spread.of(times[1])


async def server_share(rig: Rig, app: App, twin: App) -> dict[str, float]:
    """Median seconds of each request that a verdict takes, made by a bare client. Call it with no operator running."""
    reads = [app.path("deployments", app.name), *(app.path("pods", pod) for pod in app.pod_names[:_LAST_PODS])]
    gate, answer = app.path("rolloutgates", app.name), f"{floor.ANSWERS}/{twin.name}"
    steps: dict[str, Callable[[], Awaitable[object]]] = {
        "The four live reads": lambda: asyncio.gather(*(rig.wire.request("GET", path) for path in reads)),
        "A write of a gate's status": lambda: rig.wire.set_status(gate, {"message": str(time.time())}, "rolloutgate"),
        "The floor's write": lambda: rig.wire.set_status(answer, {"at": time.time()}),
    }
    times: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(100):
        for name, step in steps.items():
            began = time.perf_counter()
            await step()
            times[name].append(time.perf_counter() - began)
            await asyncio.sleep(_PAUSE_SECONDS)
    return {name: statistics.median(taken) for name, taken in times.items()}
