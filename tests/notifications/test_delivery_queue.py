"""Order, pace and retries of one destination's deliveries, in virtual time."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest

from rolloutgate.controller.notifications.delivery_queue import RETRY_FOR_SECONDS, DeliveryQueue
from rolloutgate.controller.notifications.pacing import RATES
from rolloutgate.releases.notifications.answers import Answer, Result
from tests.support.notifications import notice
from tests.support.virtual_time import in_virtual_time

OK, DOWN = Answer(Result.DELIVERED), Answer(Result.REFUSED, "answered 503")


class Gates:
    """Undelivered changes in memory, and a destination that gives whatever `answer` returns."""

    def __init__(self, kind):
        self.queue = DeliveryQueue(RATES[kind], self, self._send)
        self.waiting, self.sent, self.given_up = {}, [], []
        self.answer, self.takes, self.leading = lambda _: OK, 0.01, True
        self._began = time.monotonic()

    def change(self, gate, *states):
        self.waiting.setdefault(("shop", gate), []).extend(notice(state, gate) for state in states)
        self.queue.add(("shop", gate))

    def times(self, gate=None):
        return [at for at, notices, _ in self.sent if gate in (None, notices[0].gate)]

    def told(self, gate):
        delivered = (each for _, notices, answer in self.sent if answer is OK for each in notices)
        return [each.change.state for each in delivered if each.gate == gate]

    async def read(self, name):
        return list(self.waiting[name])

    def may_send(self):
        return self.leading

    def record(self, notices, answer, given_up):
        self.given_up += [(time.monotonic() - self._began, each.change.state) for each in given_up]
        for each in notices if answer is OK else given_up:
            self.waiting["shop", each.gate].remove(each)
            self.queue.add(("shop", each.gate))

    async def _send(self, notices):
        self.sent.append((time.monotonic() - self._began, notices, answer := self.answer(notices[0])))
        await asyncio.sleep(self.takes)
        return answer


@asynccontextmanager
async def delivering(kind="webhook"):
    gates = Gates(kind)
    task = asyncio.create_task(gates.queue.run())
    yield gates
    assert not task.done()
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


@in_virtual_time
async def test_a_gates_changes_wait_for_the_one_before_and_hold_up_no_other_gate():
    async with delivering() as gates:
        gates.answer = lambda each: DOWN if each.gate == "web" else OK
        gates.change("web", "Failed", "Passed")
        await asyncio.sleep(100)
        gates.change("db", "Passed")
        await asyncio.sleep(1)
        assert (gates.told("web"), gates.told("db")) == ([], ["Passed"])
        gates.answer = lambda _: OK
        await asyncio.sleep(31)
        assert gates.told("web") == ["Failed", "Passed"]


@in_virtual_time
async def test_retries_back_off_and_each_change_gets_its_full_time():
    async with delivering() as gates:
        gates.answer = lambda _: DOWN
        gates.change("web", "Failed")
        await asyncio.sleep(1000)
        gates.change("web", "Passed")
        await asyncio.sleep(3 * RETRY_FOR_SECONDS)
    pauses = [after - before for before, after in pairwise(gates.times())]
    assert (pauses[0] <= 1.1, 24 <= pauses[6] <= 31, 240 <= max(pauses) <= 301) == (True, True, True)
    (first, failed), (second, passed) = gates.given_up
    assert (failed, passed) == ("Failed", "Passed")
    assert 3600 <= RETRY_FOR_SECONDS <= first <= second - 600


@in_virtual_time
async def test_retry_after_holds_for_every_gate():
    async with delivering() as gates:
        gates.answer = lambda _: DOWN._replace(pause=120) if not gates.sent else OK
        gates.change("web", "Failed")
        await asyncio.sleep(1)
        gates.change("db", "Failed")
        await asyncio.sleep(200)
    assert [at >= 120 for at in gates.times()] == [False, True, True]


@in_virtual_time
async def test_a_rejected_change_is_given_up_at_once_and_the_next_goes():
    async with delivering() as gates:
        gates.answer = lambda each: Answer(Result.REJECTED) if each.change.state == "Failed" else OK
        gates.change("web", "Failed", "Passed")
        await asyncio.sleep(1)
    assert (len(gates.given_up), gates.told("web")) == (1, ["Passed"])


@in_virtual_time
async def test_a_destination_that_is_down_gets_one_retry_a_second():
    async with delivering() as gates:
        gates.answer = lambda _: DOWN
        for index in range(200):
            gates.change(f"gate-{index}", "Passed")
        await asyncio.sleep(120)
        assert sum(at >= 20 for at in gates.times()) <= 101
        gates.answer = lambda _: OK
        await asyncio.sleep(45)
        assert not any(gates.waiting.values())


@pytest.mark.parametrize(
    ("kind", "count", "seconds"),
    [("webhook", 20, 1), ("slack", 1, 1), ("teams", 25, 300), ("teams", 1, 1), ("github", 1, 1), ("github", 500, 3600)],
)
@in_virtual_time
async def test_no_period_holds_more_than_the_service_allows(kind, count, seconds):
    async with delivering(kind) as gates:
        gates.change("web", *["Passed"] * 520)
        await asyncio.sleep(10_000)
    times = gates.times()
    assert len(times) == 520
    assert min(later - first for first, later in zip(times, times[count:], strict=False)) >= seconds - 1e-6


@pytest.mark.parametrize(("kind", "messages"), [("webhook", 100), ("gitlab", 100), ("slack", 1), ("teams", 1)])
@in_virtual_time
async def test_only_chat_sums_up_a_flood(kind, messages):
    async with delivering(kind) as gates:
        for index in range(50):
            gates.change(f"gate-{index}", "Failed", "Passed")
        await asyncio.sleep(100)
    assert (len(gates.sent), gates.told("gate-49")) == (messages, ["Failed", "Passed"])


@in_virtual_time
async def test_a_slow_webhook_gets_eight_at_once_and_a_former_leader_sends_nothing():
    async with delivering() as gates:
        gates.takes = 10
        for index in range(20):
            gates.change(f"gate-{index}", "Passed")
        await asyncio.sleep(9)
        gates.leading = False
        await asyncio.sleep(100)
    assert len(gates.sent) == 8
