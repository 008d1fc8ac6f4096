"""`rolloutgate check` on files with many gates, and with a gate that has many selectors."""

import json
import subprocess
import time

from hack.api import Json
from hack.bench.report import Report
from hack.bench.tenants.large_gates import overlapping
from hack.objects import GATES, resource, workload
from hack.operator_process import PROGRAM

_ROUNDS = 3


def run(report: Report) -> None:
    report.heading("rolloutgate check")
    start, few, many = (_seconds(_with_own_gates(count)) for count in (1, 2000, 8000))
    detail = f"{many:.1f} s against {few:.1f} s, of which {start:.1f} s is its start. Linear is 4x"
    report.figure("8,000 Exists selectors, against 2,000", (many - start) / (few - start), "x", most=5, detail=detail)
    deployments = [_deployment(number, {"tier": "backend"}) for number in range(1000)]
    one, all_ = (_seconds([*deployments, _gate("wide", overlapping(count))]) for count in (1, 256))
    detail = f"{all_:.1f} s against {one:.1f} s"
    report.figure("256 selectors on 1,000 objects, against one", all_ / one, "x", most=2, detail=detail)


def _with_own_gates(count: int) -> list[Json]:
    objects = []
    for number in range(count):
        selector = {"matchExpressions": [{"key": f"part-{number}", "operator": "Exists"}]}
        objects.append(_deployment(number, {f"part-{number}": "yes"}))
        objects.append(_gate(f"gate-{number}", [{"kind": "Deployment", "selector": selector}]))
    return objects


def _deployment(number: int, labels: Json) -> Json:
    deployment = workload(name=f"service-{number}")
    deployment["metadata"] |= {"labels": labels, "generation": 1}
    counts = dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1)
    return {**deployment, "status": {"observedGeneration": 1, **counts}}


def _gate(name: str, targets: list[Json]) -> Json:
    return resource(GATES, "RolloutGate", name, spec={"targets": targets})


def _seconds(objects: list[Json]) -> float:
    """The best of a few runs, each of which must pass."""
    text, times = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}), []
    for _ in range(_ROUNDS):
        began = time.perf_counter()
        subprocess.run([PROGRAM, "check", "-f", "-"], input=text, text=True, check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return min(times)
