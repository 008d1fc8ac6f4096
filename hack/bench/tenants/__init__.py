"""Loads that are within every documented limit, and by which one tenant could slow or starve the others."""

from hack.bench.report import Report
from hack.bench.rig import rig
from hack.bench.tenants import kinds, large_gates, large_objects, namespaces, saved


async def run(report: Report) -> None:
    for loads in ((large_gates.run,), (kinds.slow, kinds.missing, namespaces.run, large_objects.run)):
        async with rig() as bench:
            await bench.grow(1)
            for load in loads:
                await load(report, bench)
    saved.run(report)
