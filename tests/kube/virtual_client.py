"""A client of the real API server, for tests that run in virtual time.

Its requests take no virtual time, so a test can live through a Lease's 15 seconds, or a feed's back-off, in a moment.
"""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext

from rolloutgate.kube.client import Client
from rolloutgate.kube.credentials import Credentials
from tests.support.virtual_time import clock_stopped

_STEP_SECONDS = 0.005
_MOST_STEPS = 3000


class VirtualTimeClient(Client):
    """Stops the clock until a request is answered, or a watch is accepted. `requests` has each one's verb and code."""

    def __init__(self, credentials):
        self.requests = []
        super().__init__(credentials, lambda verb, code: self.requests.append((verb, code)))

    @asynccontextmanager
    async def _request(self, method, path, query, timeout, **options):
        async with AsyncExitStack() as stack:
            with clock_stopped():
                response = await stack.enter_async_context(super()._request(method, path, query, timeout, **options))
            with nullcontext() if "watch" in (query or {}) else clock_stopped():
                yield response


@asynccontextmanager
async def connect(kubeconfig):
    with clock_stopped():
        credentials = await Credentials.load(kubeconfig)
    async with VirtualTimeClient(credentials) as client:
        yield client


async def until(check):
    """Waits for what a watch will bring. Meanwhile virtual time passes about as fast as real time."""
    for _ in range(_MOST_STEPS):
        if check():
            return
        time.sleep(_STEP_SECONDS)
        await asyncio.sleep(_STEP_SECONDS)
    raise AssertionError("the condition never came true")
