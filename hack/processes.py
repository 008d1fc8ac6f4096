"""Child processes and a scratch folder that cannot outlive their owner, even if it is killed."""

import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from hack.tools import ROOT, SetupError

# Its input closes when the owner ends, however that happens. It then ends the owner's process group of children.
_GUARD = 'read _; kill -s KILL -- "-$1"; for try in 1 2 3; do rm -rf "$2" && break; sleep 1; done'


class Processes:
    """Owns a temporary folder and a process group. Each process logs to `dir/NAME.log`."""

    def __init__(self) -> None:
        self.dir = Path(tempfile.mkdtemp(prefix="rolloutgate-"))
        self._anchor = subprocess.Popen(["sleep", "2147483647"], stdin=subprocess.DEVNULL, process_group=0)
        self._guard = subprocess.Popen(
            ["sh", "-c", _GUARD, "guard", str(self._anchor.pid), str(self.dir)],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._children = [self._anchor]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(
        self, name: str, command: Sequence[str | Path], env: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        with self.log(name).open("ab") as log:
            child = subprocess.Popen(
                command,
                cwd=ROOT,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=self._anchor.pid,
            )
        self._children.append(child)
        return child

    def log(self, name: str) -> Path:
        return self.dir / f"{name}.log"

    def wait_until(
        self, name: str, child: subprocess.Popen[bytes], ready: Callable[[], object], within: float = 90
    ) -> None:
        """Waits for a process to come up, and explains with its log if it does not."""
        end = time.monotonic() + within
        while not ready():
            if child.poll() is not None:
                raise SetupError(f"{name} exited with code {child.returncode}:\n{tail(self.log(name))}")
            if time.monotonic() > end:
                raise SetupError(f"{name} was not ready within {within:g} s:\n{tail(self.log(name))}")
            time.sleep(0.1)

    def close(self) -> None:
        if self._guard.returncode is None:
            self._guard.communicate()
        for child in self._children:
            child.kill()
            child.wait()
        shutil.rmtree(self.dir, ignore_errors=True)


def tail(log: Path, lines: int = 20) -> str:
    return "\n".join(log.read_text(errors="replace").splitlines()[-lines:])


def free_port() -> int:
    """A loopback port below the ephemeral range, so that no outgoing connection takes it during a restart.

    A server binds it only seconds later. So this process holds the UDP port of the same number until it exits, which
    keeps any other call, in any process, from choosing it.
    """
    while True:
        port = random.SystemRandom().randrange(11000, 32000)
        with socket.socket(type=socket.SOCK_DGRAM) as reservation, socket.socket() as probe:
            try:
                reservation.bind(("127.0.0.1", port))
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            reservation.detach()
            return port


def interrupt_on_termination() -> None:
    """Makes SIGTERM and a closed terminal unwind a program as Ctrl-C does."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
