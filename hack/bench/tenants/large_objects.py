"""Objects of hundreds of kilobytes that no gate names, of kinds that the operator must watch."""

from hack.api import Json
from hack.bench import fleet
from hack.bench.fleet import App
from hack.bench.report import Report
from hack.bench.rig import Rig, mebibytes, settle, start
from hack.bench.wire import each
from hack.objects import resource, target, workload
from hack.operator_process import Operator

_NAMESPACE = "hoard"


async def run(report: Report, bench: Rig) -> None:
    gate = App(bench.apps[0].namespace, "tiny")
    bench.plane.api.apply(resource("v1", "Namespace", _NAMESPACE))
    bench.plane.api.apply(resource("v1", "ConfigMap", "tiny"), gate.namespace)
    async with bench.operator() as operator:
        await fleet.create_gate(bench.wire, gate, [target("ConfigMap", "tiny")])
        await bench.reached([gate], "Passed")
        await settle(operator)
        before = mebibytes(operator)
        for what, count, make in (
            ("500 ConfigMaps of 500 KB", 500, _config_map),
            ("Also 500 pods with an annotation of 250 KB", 500, lambda n: _annotated("Pod", f"long-{n}", 1, 250_000)),
            ("Also 100 pods with 5,000 annotations", 100, lambda n: _annotated("Pod", f"many-{n}", 5000, 30)),
            ("Also 100 Deployments with as many", 100, lambda n: _annotated("Deployment", f"many-{n}", 5000, 30)),
        ):
            report.heading(f"{what}, which no gate names")
            await each(map(make, range(count)), lambda obj: _create(bench, obj), at_once=4)
            await _peaks(report, operator, before)


async def _peaks(report: Report, operator: Operator, before: float) -> None:
    await settle(operator)
    running = mebibytes(operator)
    operator.stop()
    await start(operator)
    await settle(operator)
    detail = f"{running:.0f} as they came, {mebibytes(operator):.0f} in a restart, and {before:.0f} with none of them"
    report.figure("Peak memory", max(running, mebibytes(operator)), " MiB", most=200, detail=detail)


async def _create(bench: Rig, obj: Json) -> None:
    await bench.wire.request("POST", bench.plane.api.collection(obj["apiVersion"], obj["kind"], _NAMESPACE), obj)


def _config_map(number: int) -> Json:
    return resource("v1", "ConfigMap", f"large-{number}", data={"blob": str(number).ljust(500_000, "x")})


def _annotated(kind: str, name: str, count: int, length: int) -> Json:
    obj = workload(kind, name)
    obj["metadata"]["annotations"] = {
        f"note-{number}": f"{name}-{number}".ljust(length, "x") for number in range(count)
    }
    return obj
