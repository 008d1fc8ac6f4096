"""Adopting a whole fleet at once: its memory, what it costs a gate that is there already, and the quiet afterwards."""

import asyncio
import json
import statistics

from hack.bench import fleet
from hack.bench.report import Report
from hack.bench.rig import cpu_seconds, mebibytes, rig, settle, start, total
from hack.bench.scale import FULL
from hack.bench.tenants import bystander
from hack.bench.wire import each
from hack.operator_process import Operator

_SIZE = FULL.steps[-1]
_POLICY = {
    "namespaceSelector": "rolloutgate.io/adopt=true",
    "copyLabels": ["app.kubernetes.io/part-of"],
    "spec": {"stableSeconds": 0},
}
# Longer than the wait for quiet, after which a new leader reviews every namespace.
_REVIEW_SECONDS, _IDLE_SECONDS = 10, 30


async def run(report: Report) -> None:
    async with rig() as bench:
        own, *others = await bench.grow(_SIZE.gates + 1)
        (config := bench.plane.dir / "adoption.json").write_text(json.dumps({"adoption": [_POLICY]}))
        report.heading(f"Adopting {len(others)} releases with {len(others) * fleet.PODS} pods")

        async def adopt_all() -> None:
            label = {"metadata": {"labels": {"rolloutgate.io/adopt": "true"}}}
            namespaces = sorted({app.namespace for app in others})
            await each(namespaces, lambda name: bench.wire.request("PATCH", f"/api/v1/namespaces/{name}", label))
            await bench.reached(others, "Passed")

        async with bench.operator(f"--config={config}") as operator:
            await bench.gate([own])
            await settle(operator)
            alone = await bystander.during(bench, operator, own, asyncio.sleep(_IDLE_SECONDS))
            seen = await bystander.during(bench, operator, own, adopt_all())
            ratio = statistics.median(seen.verdicts) / statistics.median(alone.verdicts)
            report.figure("An existing gate's verdict, against alone", ratio, "x", most=2, detail=seen.against(alone))
            report.figure("Its slowest verdict", max(seen.verdicts), " s", most=1)
            report.figure("The slowest answer of /healthz", seen.longest_probe * 1000, " ms", most=250)
            report.figure("Until all have passed", seen.took, " s")
            await asyncio.to_thread(operator.scrape)
            peak = mebibytes(operator)
            await _restart_and_idle(report, operator)
            report.figure("Peak memory", max(peak, mebibytes(operator)), " MiB", most=_SIZE.most_mebibytes)


async def _restart_and_idle(report: Report, operator: Operator) -> None:
    operator.stop()
    await start(operator)
    await asyncio.sleep(_REVIEW_SECONDS)
    await settle(operator)
    cpu = cpu_seconds(operator)
    await asyncio.sleep(_IDLE_SECONDS)
    report.figure("Idle after a restart", (cpu_seconds(operator) - cpu) / _IDLE_SECONDS * 100, "%", most=1.5)
    verbs = ("create", "update", "patch", "delete")
    writes = sum([await total(operator, "api_requests_total", verb=verb) for verb in verbs])
    report.figure("Writes of any kind since the restart", writes, "", most=0)
