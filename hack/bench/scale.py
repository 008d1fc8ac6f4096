"""Latency, memory, idling and restarts, with a tenth of the fleet and then with all of it."""

import asyncio
import gzip
import time
from typing import NamedTuple

from hack.bench import fleet, latency
from hack.bench.fleet import App
from hack.bench.latency import Spread
from hack.bench.report import Report
from hack.bench.rig import Rig, cpu_seconds, mebibytes, rig, settle, start, total
from hack.bench.wire import each
from hack.objects import GATES
from hack.operator_process import Operator

_LISTS = ("/api/v1/pods", "/apis/apps/v1/replicasets", "/apis/apps/v1/deployments", f"/apis/{GATES}/rolloutgates")


class Size(NamedTuple):
    """How many gates a run has, and how often the operator resyncs them."""

    gates: int
    resync_seconds: int


QUICK, FULL = Size(500, 30), Size(5000, 300)


async def run(report: Report, size: Size) -> None:
    tenth, resync = size.gates // 10, f"--resync={size.resync_seconds}s"
    async with rig() as bench:
        twins = await latency.start_floor(bench, tenth)
        async with bench.operator(resync) as operator:
            await bench.gate(await bench.grow(tenth))
            report.heading(f"{tenth} gates, {tenth * fleet.PODS} pods of {bench.pod_bytes / 1000:.1f} KB")
            peak = await _restart(report, bench, operator, judged=False)
            small = await _one_by_one(report, bench, operator, bench.apps, twins, judged=False)
            await asyncio.to_thread(operator.scrape)
            report.figure("Peak memory", max(peak, mebibytes(operator)), " MiB", most=150)
        ungated = await bench.grow(size.gates)
        await _unwatched_pods(report, bench)
        async with bench.operator(resync) as operator:
            await bench.gate(ungated)
            report.heading(f"{size.gates} gates, {size.gates * fleet.PODS} pods")
            peak = await _restart(report, bench, operator)
            large = await _one_by_one(report, bench, operator, bench.apps[::10], twins)
            growth = f"{large.p50 * 1000:.1f} ms against {small.p50 * 1000:.1f} ms"
            report.figure(f"Verdict p50, against {tenth} gates", large.p50 / small.p50, "x", most=1.2, detail=growth)
            await _all_at_once(report, bench, operator, bench.apps[5::10], twins)
            await _scrape(report, operator)
            await _idle(report, operator, size.resync_seconds)
            report.figure("Peak memory", max(peak, mebibytes(operator)), " MiB", most=400)
        report.heading("The API server's share of a verdict")
        for step, seconds in (await latency.server_share(bench, bench.apps[0], twins[0])).items():
            report.figure(step, seconds * 1000, " ms")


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
) -> Spread:
    await latency.almost_finish(bench, operator, apps, twins)
    ours, floor = await latency.one_by_one(bench, apps, twins)
    for name, own, least, most in zip(Spread._fields, ours, floor, (2, 3), strict=True):
        detail = f"{own * 1000:.1f} ms against {least * 1000:.1f} ms"
        report.figure(
            f"Verdict {name}, against the floor", own / least, "x", most=most if judged else None, detail=detail
        )
    return ours


async def _all_at_once(report: Report, bench: Rig, operator: Operator, apps: list[App], twins: list[App]) -> None:
    async def requests() -> dict[str, float]:
        samples = await asyncio.to_thread(operator.metrics, "rolloutgate_api_requests_total")
        return {sample.labels["verb"]: sample.value for sample in samples if sample.labels["verb"] != "watch"}

    before = await requests()
    await latency.almost_finish(bench, operator, apps, twins)
    floor = await latency.finish(bench, twins)
    await settle(operator)
    ours = await latency.finish(bench, apps)
    detail = f"{ours:.1f} s against {floor:.1f} s"
    report.figure(f"{len(apps)} verdicts at once, against the floor", ours / floor, "x", most=3, detail=detail)
    await settle(operator)
    made = {verb: (count - before.get(verb, 0)) / len(apps) for verb, count in (await requests()).items()}
    detail = ", ".join(f"{count:.1f} {verb}" for verb, count in made.items() if count)
    report.figure("API requests per rollout", sum(made.values()), "", detail=detail)


async def _scrape(report: Report, operator: Operator) -> None:
    began, cpu = time.perf_counter(), cpu_seconds(operator)
    text = await asyncio.to_thread(operator.scrape)
    seconds, cpu = time.perf_counter() - began, cpu_seconds(operator) - cpu
    series = sum(not line.startswith("#") for line in text.splitlines())
    sizes = f"{len(text) / 1e6:.1f} MB, {len(gzip.compress(text.encode())) / 1e6:.2f} MB compressed"
    report.figure("Scrape", seconds, " s", detail=f"{cpu:.2f} s of processor, {series} series, {sizes}")


async def _idle(report: Report, operator: Operator, seconds: int) -> None:
    writes = await total(operator, "status_writes_total")
    cpu = cpu_seconds(operator)
    await asyncio.sleep(seconds)
    report.figure(f"Idle over a resync of {seconds} s", (cpu_seconds(operator) - cpu) / seconds * 100, "%", most=2)
    report.figure("Status writes while idle", await total(operator, "status_writes_total") - writes, "", most=0)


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
