"""A control plane with no controllers, the operator as a process of its own, and a watcher of verdicts."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hack.api import Json
from hack.bench import copies, fleet
from hack.bench.fleet import App
from hack.bench.wire import Wire, each
from hack.controlplane import ControlPlane
from hack.objects import GATES, resource
from hack.operator_process import Operator

_ORIGINAL = App("team-one", "service-one")
_BETWEEN_PROBES_SECONDS = 0.02


@dataclass
class Rig:
    """What a benchmark runs on, and the verdicts seen so far."""

    plane: ControlPlane
    wire: Wire
    tasks: asyncio.TaskGroup
    apps: list[App] = field(default_factory=list)
    pod_bytes: int = 0
    # By namespace and name: the state last seen for the current spec, and when it was first seen.
    seen: dict[tuple[str, str], tuple[str, float]] = field(default_factory=dict)
    watchers: list[asyncio.Task[None]] = field(default_factory=list)

    async def watch(self, path: str) -> None:
        opened = asyncio.Event()

        async def follow() -> None:
            async for obj in self.wire.changes(path, opened.set):
                self._record(obj)

        self.watchers.append(self.tasks.create_task(follow()))
        await opened.wait()

    def _record(self, obj: Json) -> None:
        meta, status = obj["metadata"], obj.get("status", {})
        current = status.get("observedGeneration", meta["generation"]) == meta["generation"]
        name, state = (meta["namespace"], meta["name"]), status.get("state", "") if current else ""
        if self.seen.get(name, ("",))[0] != state:
            self.seen[name] = state, time.perf_counter()

    async def reached(self, apps: list[App], state: str) -> float:
        """When the last of them was seen in this state."""
        for app in apps:
            await until(lambda app=app: self.seen.get((app.namespace, app.name), ("",))[0] == state, f"{app} {state}")  # type: ignore[misc]
        return max(self.seen[app.namespace, app.name][1] for app in apps)

    async def grow(self, size: int) -> list[App]:
        """Loads settled workloads until there are `size`. Returns the new ones, which have no gates yet."""
        new = [App.numbered(number) for number in range(len(self.apps), size)]
        for namespace in {app.namespace for app in (_ORIGINAL, *new)}:
            self.plane.api.apply(resource("v1", "Namespace", namespace))
        self.pod_bytes = await fleet.create_app(self.wire, _ORIGINAL)
        await copies.create(self.wire, self.plane.etcd_url, _ORIGINAL, new)
        await fleet.delete_workload(self.wire, _ORIGINAL)
        await _until_quiet(self.plane.apiserver.pid, below=0.3)
        self.apps += new
        return new

    async def gate(self, apps: list[App]) -> None:
        await each(apps, lambda app: fleet.create_gate(self.wire, app))
        await self.reached(apps, "Passed")

    @asynccontextmanager
    async def operator(self, *flags: str, kubeconfig: Path | None = None) -> AsyncIterator[Operator]:
        operator = Operator(self.plane, *flags, kubeconfig=kubeconfig)
        try:
            await start(operator)
            yield operator
        finally:
            operator.close()


@asynccontextmanager
async def rig() -> AsyncIterator[Rig]:
    flags = ["--disable-admission-plugins=ServiceAccount"]
    with ControlPlane(controllers=False, apiserver_flags=flags) as plane:
        plane.install_crd()
        async with Wire(plane.api) as wire, asyncio.TaskGroup() as tasks:
            made = Rig(plane, wire, tasks)
            await made.watch(f"/apis/{GATES}/rolloutgates")
            yield made
            for watcher in made.watchers:
                watcher.cancel()


async def start(operator: Operator) -> float:
    """Returns the seconds from the start of its process until it was ready."""
    began = time.perf_counter()
    operator.start(wait=False)
    while not await asyncio.to_thread(operator.ready):
        if not operator.running() or time.perf_counter() - began > 600:
            raise RuntimeError(f"the operator did not turn ready:\n{operator.log()}")
        await asyncio.sleep(0.1)
    return time.perf_counter() - began


async def until(check: Callable[[], object], what: str, within: float = 300) -> None:
    end = time.monotonic() + within
    while not check():
        if time.monotonic() > end:
            raise RuntimeError(f"not within {within:g} s: {what}")
        await asyncio.sleep(0.05)


def cpu_seconds(operator: Operator) -> float:
    return cpu_seconds_of(operator.process.pid)


def cpu_seconds_of(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def mebibytes(operator: Operator, figure: str = "VmHWM") -> float:
    return mebibytes_of(operator.process.pid, figure)


def mebibytes_of(pid: int, figure: str = "VmHWM") -> float:
    """Resident memory: its peak, or with VmRSS the present."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(figure)) / 1024


async def settle(operator: Operator, below: float = 0.05) -> None:
    """Waits until the operator uses less than this share of a core."""
    await _until_quiet(operator.process.pid, below)


async def _until_quiet(pid: int, below: float) -> None:
    for _ in range(900):
        before = cpu_seconds_of(pid)
        await asyncio.sleep(1)
        if cpu_seconds_of(pid) - before < below:
            return
    raise RuntimeError(f"process {pid} does not settle")


async def longest_probe(operator: Operator, load: asyncio.Future[Any]) -> float:
    """The seconds that the slowest answer of /healthz took, until the load ended."""

    def probe() -> float:
        longest = 0.0
        while not load.done():
            asked = time.perf_counter()
            operator.healthy()
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(_BETWEEN_PROBES_SECONDS)
        return longest

    return await asyncio.to_thread(probe)


async def total(operator: Operator, metric: str, **labels: str) -> float:
    return await asyncio.to_thread(lambda: operator.metric(f"rolloutgate_{metric}", **labels) or 0)
