"""Starts the worker when it is first needed, and again whenever an expression has killed it."""

import asyncio
import contextlib
import json
import logging
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process

from rolloutgate.expressions import protocol
from rolloutgate.expressions.protocol import Answer, Request

logger = logging.getLogger(__name__)

# Only for a worker that is frozen. A busy one is stopped by its own CPU limit.
_TIMEOUT_SECONDS = 30
# Rust aborts when an allocation is refused. A stack overflow is SIGSEGV, or SIGBUS on macOS.
_ERROR_BY_SIGNAL = {
    "SIGPROF": protocol.TOO_SLOW,
    "SIGABRT": protocol.TOO_LARGE,
    "SIGSEGV": protocol.CRASHED,
    "SIGBUS": protocol.CRASHED,
}


class WorkerProcess:
    """The child process that runs `worker.py`. It serves one caller at a time."""

    def __init__(self) -> None:
        self._process: Process | None = None

    async def ask(self, expression: str, body: bytes | None) -> Answer | None:
        """None if the worker failed twice through no fault of the expression."""
        header = json.dumps(Request(expression, None if body is None else len(body)))
        request = b"%b\n%b" % (header.encode(), body or b"")
        for _ in range(2):
            try:
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    answer = await self._exchange(request)
            except OSError as error:
                logger.warning("The CEL worker failed: %s", str(error) or "it did not answer")
                await self.stop()
                continue
            if answer.fatal:
                await self.stop()
            return answer
        return None

    async def stop(self) -> None:
        if process := self._process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            assert process.stdin
            process.stdin.close()
            await process.wait()
            self._process = None

    async def _exchange(self, request: bytes) -> Answer:
        if self._process is None or self._process.returncode is not None:
            # -B writes no files, and -P imports nothing from the current directory. A panic would print an
            # object's data to stderr. In a session of its own, the worker does not get the terminal's Ctrl-C.
            command = (sys.executable, "-B", "-P", "-m", "rolloutgate.expressions.worker")
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
        process = self._process
        assert process.stdin
        assert process.stdout
        if not process.stdin.is_closing():
            process.stdin.write(request)
        line = await process.stdout.readline()
        if line.endswith(b"\n"):
            return Answer(*json.loads(line))
        code = await process.wait()
        for name, cause in _ERROR_BY_SIGNAL.items():
            if -code == getattr(signal, name, None):
                return Answer(error=cause, fatal=True)
        raise ChildProcessError(f"it exited with code {code}")
