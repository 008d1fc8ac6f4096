"""Runs async tests in virtual time: whenever every task is waiting, the clock jumps to the next timer.

    @in_virtual_time
    async def test_a_retry_waits():
        began = time.monotonic()
        await asyncio.sleep(3600)  # Returns at once.
        assert time.monotonic() - began == pytest.approx(3600)

The loop's clock and `time.monotonic()` are virtual, in the test's thread only. `datetime.now()` and
`time.perf_counter()` stay real. Wait for a real server or process inside `clock_stopped()`, or the clock will jump to
the request's timeout.
"""

import asyncio
import functools
import selectors
import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

# Not zero, which code that keeps a monotonic time uses for "never".
_START = 1000.0
# No timeout of the code under test fires while the clock is stopped, so this one keeps a test from hanging.
_REAL_TIMEOUT_SECONDS = 60


class _JumpingSelector(selectors.DefaultSelector):
    """A selector that moves its clock forward where another would sleep."""

    def __init__(self):
        super().__init__()
        self.now = _START
        # How many `clock_stopped` blocks are open.
        self.stops = 0

    def select(self, timeout=None):
        events = super().select(0)
        if events or timeout == 0:
            return events
        if self.stops:
            if events := super().select(_REAL_TIMEOUT_SECONDS):
                return events
            raise TimeoutError("the clock is stopped, and no input came")
        if timeout is None:
            raise RuntimeError("every task is waiting, and no timer is set")
        self.now += timeout
        return []


class _VirtualLoop(asyncio.SelectorEventLoop):
    """An event loop on the clock of a `_JumpingSelector`."""

    def __init__(self):
        self.clock = _JumpingSelector()
        super().__init__(self.clock)

    def time(self):
        return self.clock.now

    async def shutdown_default_executor(self, *args):
        with clock_stopped():
            await super().shutdown_default_executor(*args)


def run(coroutine):
    """Like `asyncio.run`, in virtual time. An exception in a timer's callback or a forgotten task is raised too."""
    real, thread, unhandled = time.monotonic, threading.get_ident(), []
    with asyncio.Runner(loop_factory=_VirtualLoop) as runner:
        loop = runner.get_loop()
        loop.set_exception_handler(lambda _, context: unhandled.append(context))
        with patch("time.monotonic", lambda: loop.time() if threading.get_ident() == thread else real()):
            result = runner.run(coroutine)
    for context in unhandled:
        raise context.get("exception") or RuntimeError(context["message"])
    return result


def in_virtual_time(test):
    """Makes an `async def` test one that pytest can run. Fixtures and parameters work as usual."""

    @functools.wraps(test)
    def wrapper(*args, **kwargs):
        run(test(*args, **kwargs))

    return wrapper


@contextmanager
def clock_stopped():
    """No virtual time passes, for any task, while this block waits for real input."""
    clock = asyncio.get_running_loop().clock
    clock.stops += 1
    try:
        yield
    finally:
        clock.stops -= 1
