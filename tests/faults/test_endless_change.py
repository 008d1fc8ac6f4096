"""Targets and gates that never stand still get verdicts all the same."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from hack.objects import resource, target
from tests.faults.releases import gate, told

# Takes tens of milliseconds, in which its object changes more than once.
COSTLY = "self.data.state == 'up' && self.data.pad.split('').all(a, self.data.pad.split('').all(b, a == b))"


def settings(name, state="up"):
    return resource("v1", "ConfigMap", name, metadata={"labels": {"set": "a"}}, data={"state": state, "pad": "x" * 120})


@contextmanager
def endlessly(change, threads=2):
    """Calls `change(number)` about 30 times a second from each thread."""
    enough, numbers = threading.Event(), itertools.count(1)

    def repeat():
        while not enough.wait(0.02):
            change(str(next(numbers)))

    with ThreadPoolExecutor(threads) as pool:
        runs = [pool.submit(repeat) for _ in range(threads)]
        try:
            yield
        finally:
            enough.set()
    assert [each.result() for each in runs] == [None] * threads


def test_an_object_and_its_gate_change_faster_than_an_expression_runs(rig):
    world = rig.world
    restless = world.apply(settings("restless", "down"))
    world.gate(target("ConfigMap", "restless", readyWhen=COSTLY), name="web", release="1", degradedAfterSeconds=0)

    def change(number):
        world.patch(restless, {"data": {"n": number}})
        if number.endswith(("0", "5")):
            world.patch(gate("web"), {"metadata": {"annotations": {"heartbeat": number}}})

    def waited():
        return world.run("rolloutgate", "wait", "web", "--timeout=60s").returncode

    with endlessly(change):
        world.until("Progressing", "ConditionNotMet", says="is false", name="web")
        world.patch(restless, {"data": {"state": "up"}})
        assert waited() == 0
        world.patch(restless, {"data": {"state": "down"}})
        world.until("Degraded", says="is false", name="web")
        assert waited() == 1
    told(world, "web", "1 Passed", "1 Degraded")


def test_the_objects_under_a_selector_keep_being_replaced(rig):
    world = rig.world
    anchor = world.apply(settings("anchor"))
    world.apply(settings("item-0"))
    selected = {"kind": "ConfigMap", "selector": {"matchLabels": {"set": "a"}}, "minMatches": 2}

    def replace(number):
        world.apply(settings(f"item-{number}"))
        world.delete(settings(f"item-{int(number) - 1}"))

    with endlessly(replace, threads=1):
        world.gate(selected, name="plain")
        world.gate({**selected, "readyWhen": COSTLY}, name="cel")
        for name in ("plain", "cel"):
            world.until("Passed", name=name)
        world.patch(anchor, {"data": {"state": "down"}})
        world.until("Progressing", "ConditionNotMet", says="anchor", name="cel")


def test_a_wait_with_no_operator_ends_while_its_object_keeps_changing(solo_world):
    world = solo_world
    restless = world.apply(settings("restless"))
    with endlessly(lambda number: world.patch(restless, {"data": {"n": number}})):
        done = world.run("rolloutgate", "wait", "configmap/restless", f"--ready-when={COSTLY}", "--timeout=90s")
    assert done.returncode == 0, done.stdout + done.stderr
