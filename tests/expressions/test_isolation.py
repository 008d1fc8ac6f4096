"""A costly expression, a cancelled caller or a dead worker disturbs nobody else. Promptness is tested as order."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import uvloop

from rolloutgate.expressions import protocol
from rolloutgate.expressions.evaluator import UNAVAILABLE, Evaluator

CUBIC = "self.l.all(a, self.l.all(b, self.l.all(c, a + b + c >= 0)))"
LONG_LIST = json.dumps({"l": list(range(1000))}).encode()
TOO_SLOW = (None, protocol.TOO_SLOW)
YES = (True, "")


def run(scenario, runner=asyncio.run):
    async def main():
        async with Evaluator() as evaluator:
            await scenario(evaluator)

    runner(main())
    assert workers() == []


def workers(parent=None):
    found = subprocess.run(["ps", "-ww", "-A", "-o", "ppid=,pid=,args="], capture_output=True, text=True, check=True)
    rows = [line.split(None, 2) for line in found.stdout.splitlines()]
    return [
        int(pid) for ppid, pid, args in rows if int(ppid) == (parent or os.getpid()) and "expressions.worker" in args
    ]


def number(n):
    return b'{"n": %d}' % n


def test_the_worker_starts_on_demand_in_a_session_of_its_own():
    async def scenario(evaluator):
        assert workers() == []
        assert await evaluator.check("true") is None
        (pid,) = workers()
        assert os.getsid(pid) == pid

    run(scenario)


def test_the_worker_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "rolloutgate.expressions.worker"]
    imports = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    names = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "cel.stdlib" in names
    assert not names & {"kopf", "kubernetes", "aiohttp", "typer", "rich"}


@pytest.mark.parametrize("runner", [asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])
def test_a_costly_expression_runs_once_for_a_thousand_objects(runner):
    async def scenario(evaluator):
        bodies = [json.dumps({"n": n, "l": list(range(1000))}).encode() for n in range(1000)]
        assert set(await asyncio.gather(*(evaluator.evaluate(CUBIC, body) for body in bodies))) == {TOO_SLOW}
        assert await evaluator.evaluate("self.n == 1", number(1)) == YES
        survivor = workers()
        assert {await evaluator.evaluate(CUBIC, body) for body in bodies} == {TOO_SLOW}
        # Another gate has the same expression, and a small object.
        assert await evaluator.evaluate(CUBIC, b'{"l": [1, 2]}') == YES
        assert workers() == survivor

    run(scenario, runner)


def test_an_expression_is_tried_again_after_its_back_off(monkeypatch):
    async def scenario(evaluator):
        harmless = json.dumps({"l": [], "padding": " " * len(LONG_LIST)}).encode()
        assert await evaluator.evaluate(CUBIC, LONG_LIST) == TOO_SLOW
        assert await evaluator.evaluate(CUBIC, harmless) == TOO_SLOW
        clock = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: clock() + 16)
        assert await evaluator.evaluate(CUBIC, harmless) == YES

    run(scenario)


def test_expressions_take_turns():
    async def scenario(evaluator):
        crowd = [asyncio.create_task(evaluator.evaluate("self.n % 2 == 0", number(n))) for n in range(1000)]
        await crowd[0]
        assert await evaluator.evaluate("self.n == 1", number(1)) == YES
        assert sum(task.done() for task in crowd) < 20
        assert await asyncio.gather(*crowd) == [(n % 2 == 0, "") for n in range(1000)]

    run(scenario)


def test_a_cheap_expression_overtakes_many_costly_ones():
    async def scenario(evaluator):
        assert await evaluator.evaluate("self.n == 1", number(1)) == YES
        costly = [asyncio.create_task(evaluator.evaluate(f"{CUBIC} // {n}", LONG_LIST)) for n in range(100)]
        await asyncio.sleep(0.01)
        assert await evaluator.evaluate("self.n == 1", number(1)) == YES
        assert sum(task.done() for task in costly) <= 1
        await evaluator.close()
        assert (await asyncio.gather(*costly))[-1] == (None, UNAVAILABLE)
        assert await evaluator.evaluate("true", b"{}") == (None, UNAVAILABLE)

    run(scenario)


def test_costly_expressions_alternate_between_namespaces():
    async def scenario(evaluator):
        crowd = [asyncio.create_task(evaluator.evaluate(f"{CUBIC} // {n}", LONG_LIST, "ads")) for n in range(100)]
        await asyncio.sleep(0.01)
        assert await evaluator.evaluate("self.n == 1", number(1), "shop") == YES
        assert sum(task.done() for task in crowd) <= 1
        await evaluator.close()
        await asyncio.gather(*crowd)

    run(scenario)


def test_memory_is_bounded():
    async def scenario(evaluator):
        body = json.dumps({"s": "x" * 20_000}).encode()
        assert await evaluator.evaluate("self.s.replace('x', self.s) == ''", body) == (None, protocol.TOO_LARGE)
        assert await evaluator.evaluate("self.s.replace('x', '') == ''", body) == YES

    run(scenario)


def test_time_spent_off_the_cpu_is_not_counted():
    async def scenario(evaluator):
        assert await evaluator.check(CUBIC) is None
        (pid,) = workers()
        question = asyncio.create_task(evaluator.evaluate(CUBIC, json.dumps({"l": list(range(25))}).encode()))
        await asyncio.sleep(0.002)
        os.kill(pid, signal.SIGSTOP)
        await asyncio.sleep(2 * protocol.CPU_SECONDS)
        os.kill(pid, signal.SIGCONT)
        assert await question == YES

    run(scenario)


def test_a_cancelled_callers_answer_goes_to_nobody_else():
    async def scenario(evaluator):
        for steps in range(12):
            abandoned = asyncio.create_task(evaluator.evaluate("self.n == 1", number(0)))
            for _ in range(steps):
                await asyncio.sleep(0)
            abandoned.cancel()
            assert await evaluator.evaluate("self.n == 1", number(1)) == YES

    run(scenario)


@pytest.mark.parametrize("runner", [asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])
def test_a_worker_killed_from_outside_is_replaced_and_nobody_is_blamed(runner):
    async def scenario(evaluator):
        assert await evaluator.evaluate("self.n == 1", number(1)) == YES
        os.kill(workers()[0], signal.SIGKILL)
        assert await evaluator.evaluate("self.n == 1", number(1)) == YES

    run(scenario, runner)


def test_a_worker_that_cannot_start_fails_no_gate(monkeypatch, tmp_path):
    async def scenario(evaluator):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", str(tmp_path / "python"))
            assert await evaluator.check("1 +") is None
            assert await evaluator.evaluate("true", b"{}") == (None, UNAVAILABLE)
        assert "ends too soon" in await evaluator.check("1 +")

    run(scenario)


def test_the_worker_dies_with_its_parent(tmp_path):
    program = (
        "import asyncio; from rolloutgate.expressions.evaluator import Evaluator\n"
        "async def main(): evaluator = Evaluator(); print(await evaluator.check('true'), flush=True); input()\n"
        "asyncio.run(main())"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, **pipes) as parent:
        assert parent.stdout.readline() == b"None\n"
        (pid,) = workers(parent.pid)
        parent.kill()
    deadline = time.monotonic() + 10
    # A container's first process may never reap it.
    while subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout[:1] not in (b"", b"Z"):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert list(Path(tmp_path).iterdir()) == []
