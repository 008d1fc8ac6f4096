"""Plays one app's releases, each until its verdict comes."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from hack.api import ApiError, Json
from hack.objects import GATES, resource
from hack.soak.plan import Release
from hack.world import World

T = TypeVar("T")
_VERDICT_SECONDS = 300
_OUTAGE_SECONDS = 120


@dataclass
class Result:
    """How far an app got. `applied` has the time of each release, in seconds since the epoch."""

    applied: list[float] = field(default_factory=list)
    judged: list[Release] = field(default_factory=list)
    abandoned: int = 0
    problems: list[str] = field(default_factory=list)


def play(world: World, releases: Sequence[Release], give_up: threading.Event) -> Result:
    result, name = Result(), releases[0].app
    for release in releases:
        if give_up.is_set():
            return result
        result.applied.append(time.time())
        _apply(world, release)
        if release.abandoned_after is not None:
            time.sleep(release.abandoned_after)
            result.abandoned += 1
            continue
        problem = _await(world, release, give_up)
        if give_up.is_set():
            return result
        if problem:
            result.problems.append(f"{release}: {problem}")
            break
        result.judged.append(release)
    gate = resource(GATES, "RolloutGate", name)
    if not _await_deliveries(world, gate, give_up):
        result.problems.append(f"{name}: changes of state were still undelivered after {_VERDICT_SECONDS} s")
    for each in (gate, releases[0].manifest()):
        _insist(partial(world.delete, each), absent_is_fine=True)
    return result


def _apply(world: World, release: Release) -> None:
    def gate() -> None:
        world.gate(release.gate_target(), name=release.app, **release.gate_spec())

    def app() -> None:
        if release.kind == "Job":
            _insist(partial(world.delete, release.manifest()), absent_is_fine=True)
        world.apply(release.manifest())

    for step in (gate, app) if release.gate_first else (app, gate):
        _insist(step)


def _await(world: World, release: Release, give_up: threading.Event) -> str | None:
    end = time.monotonic() + _VERDICT_SECONDS
    while time.monotonic() < end and not give_up.is_set():
        shown = world.now(release.app)
        if shown.state == "Passed":
            # A broken release that passes is caught in the review, which knows whether its node kept time.
            return _insist(partial(_unfinished, world, release)) if release.state == "Passed" else None
        if shown.state == "Failed" and (release.state == "Passed" or release.behaviour.says in shown.message):
            return None
        time.sleep(0.25)
    return f"wanted {release.state} {release.behaviour.reason} {release.behaviour.says}, and it never came"


def _await_deliveries(world: World, gate: Json, give_up: threading.Event) -> bool:
    """A deleted gate takes its undelivered changes along, so they would not outlast the operator that holds them."""
    end = time.monotonic() + _VERDICT_SECONDS
    while (_insist(partial(world.get, gate)) or {})["status"].get("notifications") and not give_up.wait(0.5):
        if time.monotonic() > end:
            return False
    return True


def _unfinished(world: World, release: Release) -> str | None:
    """A good release can be passed wrongly too: before its pods are there."""
    pods = [pod for pod in world.pods(release.app) if pod["spec"]["containers"][0]["image"] == release.image]
    if release.kind == "Job":
        done = sum(pod["status"]["phase"] == "Succeeded" for pod in pods)
    else:
        done = sum(
            c["type"] == "Ready" and c["status"] == "True" for p in pods for c in p["status"].get("conditions", [])
        )
    return None if done >= release.pods else f"passed with {done} of {release.pods} pods"


def _insist(request: Callable[[], T], absent_is_fine: bool = False) -> T | None:
    """The API server is restarted under us too."""
    end = time.monotonic() + _OUTAGE_SECONDS
    while True:
        try:
            return request()
        except ApiError as error:
            if absent_is_fine and error.code == 404 and error.message.endswith("not found"):
                return None
            if time.monotonic() > end:
                raise
            time.sleep(0.5)
