"""An operator that is given hundreds of namespaces by name."""

import asyncio
import time

from hack.bench import fleet
from hack.bench.fleet import App
from hack.bench.report import Report
from hack.bench.rig import Rig, cpu_seconds, mebibytes, settle, start
from hack.bench.wire import each
from hack.objects import operator_rules, resource
from hack.operator_process import Operator

_MANY, _MOST_WITH_ROLES = 400, 100
_IDLE_SECONDS = 15


async def run(report: Report, bench: Rig) -> None:
    apps = [App(f"tenant-{number}", "web", pods=1) for number in range(_MANY)]

    async def create(app: App) -> None:
        await bench.wire.request("POST", "/api/v1/namespaces", resource("v1", "Namespace", app.namespace))
        await fleet.create_app(bench.wire, app)
        await fleet.create_gate(bench.wire, app)

    await each(apps, create)
    flags = [f"--namespace={app.namespace}" for app in apps]
    for count, how in ((_MOST_WITH_ROLES, "each with its own watches"), (_MANY, "watched across the cluster")):
        report.heading(f"{count} namespaces, {how}")
        operator = Operator(bench.plane, *flags[:count])
        try:
            report.figure("Start to ready", await start(operator), " s", most=60)
            await bench.reached(apps[:count], "Passed")
            await settle(operator, below=0.3)
            cpu = cpu_seconds(operator)
            await asyncio.sleep(_IDLE_SECONDS)
            report.figure("Idle", (cpu_seconds(operator) - cpu) / _IDLE_SECONDS * 100, "%")
            report.figure("Peak memory", mebibytes(operator), " MiB", most=300)
            began = time.perf_counter()
            operator.stop_cleanly()
            report.figure("SIGTERM to exit", time.perf_counter() - began, " s", most=10)
        finally:
            operator.close()

    operator = Operator(bench.plane, *flags, kubeconfig=bench.plane.kubeconfig_for(apps[0].namespace, operator_rules()))
    try:
        began = time.perf_counter()
        code = await asyncio.to_thread(operator.start(wait=False).process.wait, 60)
        report.figure(
            "With Roles alone, start to refusal", time.perf_counter() - began, " s", most=10, detail=f"exit {code}"
        )
    finally:
        operator.close()
