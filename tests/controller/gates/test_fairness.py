"""Namespaces share the event loop and the writers. Promptness is tested as order."""

import asyncio
import time
from functools import partial

import pytest

from rolloutgate.api import kinds
from rolloutgate.assess.pacing import Pacer
from rolloutgate.controller.gates.turns import Turns
from rolloutgate.controller.gates.write_slots import Pool, WriteSlots
from tests.support.virtual_time import in_virtual_time

PODS, JOBS = (Pool.of(frozenset({kind}), 1) for kind in (kinds.POD, kinds.JOB))


@in_virtual_time
async def test_namespaces_take_turns_however_many_gates_each_has():
    turns, order = Turns(), []
    for name in ("a1", "a2", "a3", "b1", "c1", "b2"):
        turns.call(name[0], partial(order.append, name))
    await asyncio.sleep(1)
    assert order == ["a1", "b1", "c1", "a2", "b2", "a3"]


@in_virtual_time
async def test_a_namespace_rests_after_a_long_turn_and_the_others_do_not():
    turns, began = Turns(), time.monotonic()
    turns.used("large", 0.5)
    turns.used("small", 0.001)
    await turns.wait("small")
    assert time.monotonic() == began
    await turns.wait("large")
    assert time.monotonic() - began == pytest.approx(0.5)


@in_virtual_time
async def test_a_long_judgement_lets_other_tasks_run():
    other = asyncio.create_task(asyncio.sleep(0))

    def steps():
        for _ in range(1000):
            if other.done():
                return "it ran"
            time.sleep(0.004)
            yield

    assert (await Pacer().run(steps()))[0] == "it ran"


class Writers:
    """Each holds its slot for a second."""

    def __init__(self):
        self.slots, self.began, self.tasks = WriteSlots(), time.monotonic(), []

    def start(self, count, pool, namespace):
        self.tasks += [asyncio.create_task(self.write(pool, namespace)) for _ in range(count)]
        return self.tasks[-1]

    async def write(self, pool, namespace):
        async with self.slots.hold(pool, namespace):
            waited = time.monotonic() - self.began
            await asyncio.sleep(1)
            return waited


@pytest.mark.parametrize(
    ("crowd", "pool", "namespace", "waits"),
    [
        pytest.param(PODS, PODS, "crowded", 10, id="in the crowd"),
        pytest.param(PODS, PODS, "other", 1, id="another namespace"),
        pytest.param(PODS, JOBS, "crowded", 0, id="another kind"),
        pytest.param(Pool.of(PODS.kinds, 1000), PODS, "crowded", 0, id="beside large gates"),
    ],
)
@in_virtual_time
async def test_how_long_a_writer_waits_behind_a_crowd(crowd, pool, namespace, waits):
    writers = Writers()
    writers.start(160, crowd, "crowded")
    assert await writers.start(1, pool, namespace) == waits


@in_virtual_time
async def test_a_namespace_gains_little_by_spreading_over_pools():
    writers = Writers()
    for number in range(10):
        writers.start(10, Pool.of(frozenset({kinds.Kind("example.com/v1", f"Kind{number}")}), 1), "shop")
    waits = await asyncio.gather(*writers.tasks)
    assert (waits.count(0), waits.count(1)) == (64, 36)


@pytest.mark.parametrize("after", [0.5, 1], ids=["while waiting", "as slots come free"])
@in_virtual_time
async def test_cancelled_writers_give_their_slots_back(after):
    writers = Writers()
    writers.start(40, PODS, "shop")
    await asyncio.sleep(after)
    for task in writers.tasks:
        task.cancel()
    await asyncio.wait(writers.tasks)
    writers.tasks.clear()
    writers.start(17, PODS, "shop")
    assert await asyncio.gather(*writers.tasks) == [after] * 16 + [after + 1]
