"""The work queue, in virtual time."""

import asyncio
import time
from itertools import pairwise

import pytest

from rolloutgate.controller.gates.queue import ReconcileResult, WorkQueue
from tests.support.virtual_time import in_virtual_time

WEB, DB = ("shop", "web"), ("shop", "db")
DONE, FAILED = ReconcileResult(), ReconcileResult(failed=True)
HOUR = 3600


class Worker:
    """A queue whose runs take `seconds`, and return `results` in turn and after them `then`."""

    def __init__(self, *results, then=DONE, seconds=0):
        self.queue = WorkQueue(self._work)
        self.runs, self.cancelled = [], []
        self._results, self._then, self._seconds = list(results), then, seconds
        self._began = time.monotonic()

    async def _work(self, name):
        self.runs.append((name, round(time.monotonic() - self._began, 6)))
        try:
            await asyncio.sleep(self._seconds)
        except asyncio.CancelledError:
            await asyncio.sleep(0.01)  # As when a connection is closed.
            self.cancelled.append(name)
            raise
        return self._results.pop(0) if self._results else self._then

    def starts(self, name=WEB):
        return [at for each, at in self.runs if each == name]

    def gaps(self):
        return [later - earlier for earlier, later in pairwise(self.starts())]

    async def add_at(self, *moments, name=WEB):
        for moment in moments:
            await asyncio.sleep(self._began + moment - time.monotonic())
            self.queue.add(name)

    async def keep_adding(self, seconds):
        """Adds the gate a hundred times a second."""
        await self.add_at(*(step / 100 for step in range(seconds * 100)))


# Coalescing


@in_virtual_time
async def test_adds_before_a_run_make_one_run_at_once():
    worker = Worker()
    for name in (WEB, DB, WEB, DB, WEB):
        worker.queue.add(name)
    await asyncio.sleep(HOUR)
    assert worker.runs == [(WEB, 0), (DB, 0)]


@in_virtual_time
async def test_adds_during_a_run_make_one_more_run_after_it():
    worker = Worker(seconds=10)
    await worker.add_at(0, 1, 2, 3)
    await asyncio.sleep(HOUR)
    assert worker.starts() == [0, 10]


@pytest.mark.parametrize("turns", range(6))
@in_virtual_time
async def test_an_add_on_any_turn_of_the_loop_is_followed_by_a_run_that_overlaps_no_other(turns):
    worker = Worker(seconds=10)
    worker.queue.add(WEB)
    for _ in range(turns):
        await asyncio.sleep(0)
    already_started = bool(worker.runs)
    worker.queue.add(WEB)
    await asyncio.sleep(HOUR)
    assert worker.starts() == ([0, 10] if already_started else [0])


@in_virtual_time
async def test_length_counts_gates_that_are_due_or_running_but_not_timers():
    worker = Worker(then=ReconcileResult(again=60), seconds=10)
    worker.queue.add(WEB)
    worker.queue.add(DB)
    assert len(worker.queue) == 2
    await asyncio.sleep(5)
    assert len(worker.queue) == 2
    await asyncio.sleep(10)
    assert len(worker.queue) == 0


# Timers


@pytest.mark.parametrize("again", [0, 0.5, 600])
@in_virtual_time
async def test_a_gate_is_requeued_when_it_asks(again):
    worker = Worker(ReconcileResult(again), seconds=1)
    worker.queue.add(WEB)
    await asyncio.sleep(HOUR)
    assert worker.starts() == [0, 1 + again]


@pytest.mark.parametrize(("second_result", "starts"), [(DONE, [0, 5]), (ReconcileResult(100), [0, 5, 105])])
@in_virtual_time
async def test_an_add_does_not_wait_for_the_timer_and_replaces_it(second_result, starts):
    worker = Worker(ReconcileResult(60), second_result)
    await worker.add_at(0, 5)
    await asyncio.sleep(HOUR)
    assert worker.starts() == starts


@in_virtual_time
async def test_an_add_during_a_run_does_not_wait_for_the_timer_that_the_run_asks_for():
    worker = Worker(ReconcileResult(60), seconds=10)
    await worker.add_at(0, 5)
    await asyncio.sleep(HOUR)
    assert worker.starts() == [0, 10]


# Backoff


@in_virtual_time
async def test_backoff_doubles_up_to_five_seconds_with_jitter():
    longest = [0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, *[5] * 20]
    worker = Worker(*[FAILED] * len(longest))
    worker.queue.add(WEB)
    await asyncio.sleep(HOUR)
    shares = [round(gap / most, 3) for gap, most in zip(worker.gaps(), longest, strict=True)]
    assert 0.7 <= min(shares) < max(shares) <= 1


@in_virtual_time
async def test_a_gate_that_has_failed_for_hours_is_still_retried():
    worker = Worker(then=FAILED)
    worker.queue.add(WEB)
    await asyncio.sleep(2 * HOUR)
    assert worker.starts()[-1] >= 2 * HOUR - 5


@in_virtual_time
async def test_a_success_resets_the_backoff():
    worker = Worker(*[FAILED] * 8, ReconcileResult(60), FAILED)
    worker.queue.add(WEB)
    await asyncio.sleep(HOUR)
    assert worker.gaps()[-2] == pytest.approx(60)
    assert worker.gaps()[-1] < 0.051


@in_virtual_time
async def test_a_retry_waits_as_long_as_the_server_asked_whatever_is_added():
    worker = Worker(ReconcileResult(again=30, failed=True))
    await worker.add_at(0, 1, 29)
    await asyncio.sleep(HOUR)
    assert worker.starts() == [0, 30]


@in_virtual_time
async def test_one_gates_backoff_does_not_delay_another():
    worker = Worker(ReconcileResult(again=30, failed=True))
    await worker.add_at(0)
    await worker.add_at(1, name=DB)
    await asyncio.sleep(HOUR)
    assert worker.runs == [(WEB, 0), (DB, 1), (WEB, 30)]


# Fairness


@in_virtual_time
async def test_gates_start_in_order_and_wait_for_no_slow_one():
    worker, names = Worker(seconds=10), [("shop", str(number)) for number in range(100)]
    for name in names:
        worker.queue.add(name)
    await asyncio.sleep(HOUR)
    assert worker.runs == [(name, 0) for name in names]


@in_virtual_time
async def test_other_tasks_get_a_turn_after_each_gate():
    worker, started = Worker(), [0]
    for number in range(100):
        worker.queue.add(("shop", str(number)))
    for _ in range(110):
        await asyncio.sleep(0)
        started.append(len(worker.runs))
    assert started[-1] == 100
    assert max(later - earlier for earlier, later in pairwise(started)) == 1


# The rate limit


@in_virtual_time
async def test_a_gate_that_keeps_changing_gets_a_burst_and_then_ten_runs_a_second():
    worker = Worker()
    await worker.keep_adding(seconds=5)
    assert worker.gaps()[:30] == pytest.approx([0.01] * 30)
    assert worker.gaps()[-30:] == pytest.approx([0.1] * 30)


@in_virtual_time
async def test_a_gate_that_keeps_requeueing_itself_is_limited_too():
    worker = Worker(*[ReconcileResult(again=0)] * 100)
    worker.queue.add(WEB)
    await asyncio.sleep(HOUR)
    assert worker.gaps()[-30:] == pytest.approx([0.1] * 30)


@in_virtual_time
async def test_a_costly_gate_gets_a_tenth_of_the_processor():
    worker = Worker(then=ReconcileResult(cpu_seconds=0.05))
    await worker.keep_adding(seconds=5)
    assert worker.gaps()[-5:] == pytest.approx([0.5] * 5)


@in_virtual_time
async def test_a_limited_gate_runs_once_more_after_its_last_change_and_delays_no_other():
    worker = Worker(ReconcileResult(cpu_seconds=1))
    await worker.add_at(0, 1, 2)
    await worker.add_at(3, name=DB)
    await asyncio.sleep(HOUR)
    assert worker.runs == [(WEB, 0), (DB, 3), (WEB, 7)]


@in_virtual_time
async def test_a_quiet_hour_earns_one_burst_and_no_more():
    worker = Worker(DONE, *[ReconcileResult(again=0)] * 100)
    await worker.add_at(0, HOUR)
    await asyncio.sleep(HOUR)
    assert 30 <= worker.starts().count(HOUR) <= 31


# Deletion and shutdown


@in_virtual_time
async def test_a_forgotten_gate_that_was_due_does_not_run():
    worker = Worker()
    worker.queue.add(WEB)
    worker.queue.add(DB)
    worker.queue.forget(WEB)
    await asyncio.sleep(HOUR)
    assert worker.runs == [(DB, 0)]


@in_virtual_time
async def test_forgetting_a_gate_cancels_its_run():
    worker = Worker(seconds=10)
    await worker.add_at(0, 1)
    worker.queue.forget(WEB)
    await asyncio.sleep(HOUR)
    assert (worker.starts(), worker.cancelled, len(worker.queue)) == ([0], [WEB], 0)


@in_virtual_time
async def test_a_gate_that_is_created_again_inherits_no_backoff_or_timer():
    worker = Worker(ReconcileResult(again=30, failed=True))
    await worker.add_at(0, 1)
    worker.queue.forget(WEB)
    await worker.add_at(2)
    await asyncio.sleep(HOUR)
    assert worker.starts() == [0, 2]


@in_virtual_time
async def test_close_returns_once_every_run_has_been_cancelled():
    worker = Worker(seconds=10)
    worker.queue.add(WEB)
    worker.queue.add(DB)
    await asyncio.sleep(1)
    await worker.queue.close()
    assert sorted(worker.cancelled) == [DB, WEB]


@in_virtual_time
async def test_nothing_runs_after_close():
    worker = Worker(then=ReconcileResult(again=60))
    await worker.add_at(0)
    await worker.add_at(1, name=DB)
    await worker.queue.close()
    worker.queue.add(("shop", "late"))
    await asyncio.sleep(HOUR)
    assert worker.runs == [(WEB, 0)]
