"""Latency, memory, idling and restarts, as the fleet grows."""

import asyncio
import statistics
import time
from typing import NamedTuple

from hack.bench import fleet, latency, scrapes
from hack.bench.fleet import App
from hack.bench.latency import Spread
from hack.bench.report import Report
from hack.bench.rig import Rig, cpu_seconds, mebibytes, mebibytes_of, rig, settle, start, total
from hack.bench.wire import each
from hack.objects import GATES
from hack.operator_process import Operator

_LISTS = ("/api/v1/pods", "/apis/apps/v1/replicasets", "/apis/apps/v1/deployments", f"/apis/{GATES}/rolloutgates")
_BURST_ROUNDS = 5


class Step(NamedTuple):
    """One size of the fleet, with its target for memory."""

    gates: int
    most_mebibytes: int


class Plan(NamedTuple):
    """The sizes of a run, and how often the operator resyncs. As many rollouts are timed as the first has gates."""

    steps: tuple[Step, ...]
    resync_seconds: int


QUICK = Plan((Step(50, 150), Step(500, 150)), 30)
FULL = Plan((Step(500, 150), Step(5000, 220)), 300)
LARGEST = FULL._replace(steps=(*FULL.steps, Step(15_000, 450)))


async def run(report: Report, plan: Plan) -> None:
    """The first size is only a baseline. The second has the bursts, and the last has scrapes and idling."""
    timed, resync = plan.steps[0].gates, f"--resync={plan.resync_seconds}s"
    async with rig() as bench:
        twins = await latency.start_floor(bench, timed)
        ratios: list[float] = []
        for number, step in enumerate(plan.steps):
            ungated, stride = await bench.grow(step.gates), step.gates // timed
            if number == 1:
                await _unwatched_pods(report, bench)
            async with bench.operator(resync) as operator:
                await bench.gate(ungated)
                report.heading(f"{step.gates} gates, {step.gates * fleet.PODS} pods of {bench.pod_bytes / 1000:.1f} KB")
                peak = await _restart(report, bench, operator, judged=number > 0)
                ratios.append(
                    await _one_by_one(report, bench, operator, bench.apps[::stride], twins, judged=number == 1)
                )
                if number:
                    what = f"That p50 ratio, against {plan.steps[number - 1].gates} gates"
                    report.figure(what, ratios[-1] / ratios[-2], "x", most=1.2)
                if number == 1:
                    await _all_at_once(report, bench, operator, bench.apps[1::stride], twins)
                if step is plan.steps[-1]:
                    await scrapes.run(report, bench, operator, bench.apps[2::stride])
                    await _idle(report, bench, operator, plan.resync_seconds)
                await asyncio.to_thread(operator.scrape)
                report.figure("Peak memory", max(peak, mebibytes(operator)), " MiB", most=step.most_mebibytes)
                report.figure("The API server's peak memory", mebibytes_of(bench.plane.apiserver.pid) / 1024, " GiB")
            for request, seconds in (await latency.server_share(bench, bench.apps[0], twins[0])).items():
                report.figure(f"{request}, by a bare client", seconds * 1000, " ms")


async def _restart(report: Report, bench: Rig, operator: Operator, *, judged: bool = True) -> float:
    """Returns the peak memory of the process that it stopped."""
    await settle(operator)
    peak = mebibytes(operator)
    operator.stop()
    began = time.perf_counter()
    objects = sum([await bench.wire.count(path) for path in _LISTS])
    bare = time.perf_counter() - began
    ready = await start(operator)
    await settle(operator)
    detail = f"{ready:.1f} s against {bare:.1f} s for {objects} objects"
    report.figure(
        "Restart to ready, against a bare list", ready / bare, "x", most=2.5 if judged else None, detail=detail
    )
    report.figure("Status writes after the restart", await total(operator, "status_writes_total"), "", most=0)
    return peak


async def _one_by_one(
    report: Report, bench: Rig, operator: Operator, apps: list[App], twins: list[App], *, judged: bool = True
) -> float:
    """Returns the median, against the floor's."""
    await latency.almost_finish(bench, operator, apps, twins)
    ours, floor = await latency.one_by_one(bench, apps, twins)
    for name, own, least, most in zip(Spread._fields, ours, floor, (1.75, 3), strict=True):
        detail = f"{own * 1000:.1f} ms against {least * 1000:.1f} ms"
        report.figure(
            f"Verdict {name}, against the floor", own / least, "x", most=most if judged else None, detail=detail
        )
    return ours.p50 / floor.p50


async def _all_at_once(report: Report, bench: Rig, operator: Operator, apps: list[App], twins: list[App]) -> None:
    async def requests() -> dict[str, float]:
        samples = await asyncio.to_thread(operator.metrics, "rolloutgate_api_requests_total")
        return {sample.labels["verb"]: sample.value for sample in samples if sample.labels["verb"] != "watch"}

    before, rounds = await requests(), []
    for _ in range(_BURST_ROUNDS):
        await latency.almost_finish(bench, operator, apps, twins)
        floor = await latency.finish(bench, twins)
        await settle(operator)
        rounds.append((await latency.finish(bench, apps), floor))
        await settle(operator)
    median = statistics.median(ours / floor for ours, floor in rounds)
    detail = ", ".join(f"{ours:.1f} s against {floor:.1f}" for ours, floor in rounds)
    report.figure(
        f"{len(apps)} verdicts at once, median of {_BURST_ROUNDS} rounds", median, "x", most=2.5, detail=detail
    )
    rollouts = len(apps) * _BURST_ROUNDS
    made = {verb: (count - before.get(verb, 0)) / rollouts for verb, count in (await requests()).items()}
    detail = ", ".join(f"{count:.1f} {verb}" for verb, count in made.items() if count)
    report.figure("API requests per rollout", sum(made.values()), "", detail=detail)


async def _idle(report: Report, bench: Rig, operator: Operator, seconds: int) -> None:
    """A resync leaves out a gate whose namespace has not changed, so first each has a change, and then none."""

    async def percent() -> float:
        cpu = cpu_seconds(operator)
        await asyncio.sleep(seconds)
        return (cpu_seconds(operator) - cpu) / seconds * 100

    async def touch(app: App) -> None:
        await bench.wire.request("PATCH", app.path("pods", app.pod_names[-1]), {"metadata": {"labels": {"new": "yes"}}})

    await each(bench.apps[:: fleet.APPS_PER_NAMESPACE], touch)
    await settle(operator, below=0.2)
    writes = await total(operator, "status_writes_total")
    report.figure(f"{seconds} s after a change in every namespace", await percent(), "%")
    report.figure(f"Idle over a resync of {seconds} s", await percent(), "%", most=1.5)
    report.figure("Status writes in both", await total(operator, "status_writes_total") - writes, "", most=0)


async def _unwatched_pods(report: Report, bench: Rig) -> None:
    """One gate, so that there is something to wake by mistake, and every other pod of no interest to it."""
    lone, others = bench.apps[0], bench.apps[1:]
    report.heading(f"{len(others) * fleet.PODS} pods that no gate cares about")
    await bench.wire.request("PATCH", lone.path("rolloutgates", lone.name), {"metadata": {"labels": {"lone": "yes"}}})
    async with bench.operator("--gate-selector=lone", "--resync=24h") as operator:
        await settle(operator)
        before, cpu = await total(operator, "reconcile_duration_seconds_count"), cpu_seconds(operator)
        await each(
            others, lambda app: fleet.set_ready(bench.wire, app, app.pod_names[-1], ready=True, since=fleet.stamp())
        )
        await settle(operator)
        detail = f"{(cpu_seconds(operator) - cpu) / len(others) * 1000:.2f} ms of processor for each"
        reconciles = await total(operator, "reconcile_duration_seconds_count") - before
        report.figure(f"Reconciles after {len(others)} of them change", reconciles, "", most=0, detail=detail)
        report.figure("Peak memory", mebibytes(operator), " MiB")
