"""Gates on 1,000 Deployments each: many with one selector, and one with many selectors."""

from hack.api import Json
from hack.bench import fleet
from hack.bench.fleet import App
from hack.bench.report import Report
from hack.bench.rig import Rig, settle
from hack.bench.tenants import bystander
from hack.bench.wire import each
from hack.objects import resource

_NAMESPACE, _DEPLOYMENTS = "large", 1000
_EVERY = {"matchLabels": {"tier": "backend"}}


def overlapping(count: int, settings: int = 1) -> list[Json]:
    """Entries whose selectors all differ, and all match the same Deployments. They have so many values of minReady."""
    return [
        {
            "kind": "Deployment",
            "selector": {**_EVERY, "matchExpressions": [{"key": f"retired-{number}", "operator": "DoesNotExist"}]},
            "minReady": f"{100 - number % settings}%",
        }
        for number in range(count)
    ]


async def run(report: Report, bench: Rig) -> None:
    bench.plane.api.apply(resource("v1", "Namespace", _NAMESPACE))
    apps = [App(_NAMESPACE, f"service-{number}") for number in range(_DEPLOYMENTS)]
    await each(apps, lambda app: fleet.create_app(bench.wire, app))
    async with bench.operator("--leader-elect", "--lease-namespace=default") as operator:
        await bench.gate(bench.apps)
        alone = await bystander.alone(bench, operator, bench.apps[0])
        for what, count, targets in (
            ("25 gates on one selector", 25, overlapping(1)),
            ("60 gates on one selector", 60, overlapping(1)),
            ("One gate with one selector", 1, overlapping(1)),
            ("One gate with 256 selectors", 1, overlapping(256)),
            ("The same with 8 different settings", 1, overlapping(256, settings=8)),
        ):
            report.heading(f"{what}, on {_DEPLOYMENTS} Deployments of {fleet.PODS} pods")
            gates = [App(_NAMESPACE, f"gate-{len(bench.seen)}-{number}") for number in range(count)]
            seen = await bystander.during(bench, operator, bench.apps[0], _pass(bench, gates, targets))
            report.figure(
                "Slowest verdict in another namespace", max(seen.verdicts), " s", most=1, detail=seen.against(alone)
            )
            report.figure("Slowest answer of /healthz", seen.longest_probe * 1000, " ms", most=250)
            report.figure("Until they have passed", seen.took, " s")
            await each(gates, lambda gate: bench.wire.request("DELETE", gate.path("rolloutgates", gate.name)))
            await settle(operator)
        report.figure("Times that the Lease was lost", operator.log().count("No longer leading"), "", most=0)


async def _pass(bench: Rig, gates: list[App], targets: list[Json]) -> None:
    await each(gates, lambda gate: fleet.create_gate(bench.wire, gate, targets))
    await bench.reached(gates, "Passed")
