"""A kind whose reads are slow, and kinds that are not installed."""

import asyncio
import time

from hack.bench import fleet
from hack.bench.fleet import App
from hack.bench.report import Report
from hack.bench.rig import Rig, total
from hack.bench.tenants import bystander
from hack.bench.wire import each
from hack.objects import custom_kind, resource, target
from hack.proxy import Proxy

_SLOW_GATES, _SLOW_SECONDS = 40, 4.2
_MISSING_KINDS, _COUNTING_SECONDS = 256, 30


async def slow(report: Report, bench: Rig) -> None:
    """The slow gates are in the bystander's own namespace, so that only their kind sets them apart."""
    app = bench.apps[0]
    report.heading(f"{_SLOW_GATES} gates on a kind whose reads take {_SLOW_SECONDS} s")
    bench.plane.api.apply(resource("v1", "ConfigMap", "settings"), app.namespace)
    gates = [App(app.namespace, f"slow-{number}") for number in range(_SLOW_GATES)]

    async def load() -> None:
        await each(gates, lambda gate: fleet.create_gate(bench.wire, gate, [target("ConfigMap", "settings")]))
        await bench.reached(gates, "Passed")

    with Proxy(bench.plane) as proxy:
        async with bench.operator(kubeconfig=proxy.kubeconfig()) as operator:
            await bench.gate([app])
            alone = await bystander.alone(bench, operator, app)
            with proxy.slow("get", "configmaps", _SLOW_SECONDS):
                seen = await bystander.during(bench, operator, app, load())
    report.figure("Slowest verdict on another kind", max(seen.verdicts), " s", most=1, detail=seen.against(alone))
    await each(gates, lambda gate: bench.wire.request("DELETE", gate.path("rolloutgates", gate.name)))


async def missing(report: Report, bench: Rig) -> None:
    report.heading(f"{_MISSING_KINDS} optional targets of kinds that are not installed")
    gate = App(bench.apps[0].namespace, "optional")
    groups = [f"group-{number}.example.com" for number in range(_MISSING_KINDS)]
    targets = [target("Widget", "w", apiVersion=f"{group}/v1", minMatches=0) for group in groups]
    async with bench.operator() as operator:
        await fleet.create_gate(bench.wire, gate, targets)
        await bench.reached([gate], "Passed")
        await asyncio.sleep(5)
        before, watches = [await total(operator, "api_requests_total", **only) for only in ({}, {"verb": "watch"})]
        await asyncio.sleep(_COUNTING_SECONDS)
        rate = (await total(operator, "api_requests_total") - before) / _COUNTING_SECONDS
        watches = (await total(operator, "api_requests_total", verb="watch") - watches) / _COUNTING_SECONDS
        report.figure("Requests a second", rate, "", most=1, detail=f"{watches:.2f} of them renew watches")

        await asyncio.to_thread(bench.plane.install_crd, custom_kind("Widget", groups[-1]))
        began = time.perf_counter()
        bench.plane.api.apply(resource(f"{groups[-1]}/v1", "Widget", "w"), gate.namespace)
        report.figure(
            "Until an installed one is judged", await bench.reached([gate], "Progressing") - began, " s", most=5
        )
    await bench.wire.request("DELETE", gate.path("rolloutgates", gate.name))
