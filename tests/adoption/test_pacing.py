"""When adoption acts: after a pause in the changes, and behind the judging of gates."""

import asyncio
import time

import pytest

from rolloutgate.controller.adoption.backlog import Backlog
from rolloutgate.controller.adoption.quiet import QuietPeriods
from tests.support.virtual_time import in_virtual_time


@pytest.mark.parametrize(
    ("gaps", "ends"), [([0], [5]), ([0, 4, 4], [13]), ([0, 6], [5, 11]), ([0] + [3.5] * 18, [60, 68])]
)
@in_virtual_time
async def test_a_release_is_applied_after_five_quiet_seconds_or_a_minute(gaps, ends):
    began, ended = time.monotonic(), []
    applying = QuietPeriods(lambda _: ended.append(time.monotonic() - began))
    for gap in gaps:
        await asyncio.sleep(gap)
        applying.changed("shop")
    assert "shop" in applying
    await asyncio.sleep(100)
    assert ended == pytest.approx(ends)
    assert "shop" not in applying


async def reviewed(names, *, writes, busy):
    times = {}

    def review(name):
        times[name] = time.monotonic() - began
        return writes

    began, backlog = time.monotonic(), Backlog(review, lambda: busy)
    for namespace, count in names.items():
        backlog.add(namespace, map(str, range(count)))
    task = asyncio.create_task(backlog.run())
    await asyncio.sleep(3600)
    task.cancel()
    return times


@in_virtual_time
async def test_a_small_namespace_does_not_wait_for_a_large_one():
    order = list(await reviewed({"large": 1000, "small": 2}, writes=True, busy=False))
    assert (len(order), order.index(("small", "1"))) == (1002, 3)


@in_virtual_time
async def test_only_writes_are_paced_and_they_give_way_to_verdicts():
    async def seconds(**options):
        return (await reviewed({"shop": 100}, **options))["shop", "99"]

    assert await seconds(writes=False, busy=True) == 0
    assert 0 < 10 * await seconds(writes=True, busy=False) < await seconds(writes=True, busy=True) < 60
