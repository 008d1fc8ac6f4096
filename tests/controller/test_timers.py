"""The loops that kopf's startup handler starts."""

import asyncio

import pytest

from rolloutgate.controller.timers import Timers
from tests.support.virtual_time import in_virtual_time


def ticking(ticks):
    async def loop():
        while True:
            await asyncio.sleep(1)
            ticks.append("tick")

    return loop


@in_virtual_time
async def test_a_loop_runs_once_from_start_to_stop_however_often_kopf_starts():
    ticks = []
    timers = Timers(ticking(ticks))
    await asyncio.sleep(10)
    timers.start()
    timers.start()
    await asyncio.sleep(3.5)
    await timers.stop()
    await asyncio.sleep(10)
    assert len(ticks) == 3
    assert not timers.broken.done()


@in_virtual_time
async def test_a_kopf_that_starts_during_shutdown_starts_no_loop():
    ticks = []
    timers = Timers(ticking(ticks))
    await timers.stop()
    timers.start()
    await asyncio.sleep(10)
    assert not ticks


@in_virtual_time
async def test_a_bug_in_a_loop_is_reported():
    async def buggy():
        raise KeyError("web")

    timers = Timers(buggy)
    timers.start()
    with pytest.raises(KeyError, match="web"):
        await timers.broken
