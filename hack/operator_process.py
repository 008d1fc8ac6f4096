"""The installed `rolloutgate run` as a process of its own, observed only from outside."""

import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import urllib3
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.samples import Sample

from hack.cluster import Cluster, eventually
from hack.processes import Processes, free_port

PROGRAM = Path(sys.executable).parent / "rolloutgate"


@dataclass
class OperatorView:
    """An operator's endpoints and log, whichever process started it."""

    metrics_port: int
    health_port: int
    log_file: Path

    def log(self) -> str:
        return self.log_file.read_text(errors="replace")

    def _probe(self, path: str) -> bool:
        with suppress(urllib3.exceptions.HTTPError):
            url = f"http://127.0.0.1:{self.health_port}{path}"
            return urllib3.request("GET", url, retries=False, timeout=5).status == 200
        return False

    def ready(self) -> bool:
        return self._probe("/readyz")

    def readiness(self) -> str:
        """What /readyz says, or nothing if it does not answer."""
        with suppress(urllib3.exceptions.HTTPError):
            url = f"http://127.0.0.1:{self.health_port}/readyz"
            return urllib3.request("GET", url, retries=False, timeout=5).data.decode()
        return ""

    def healthy(self) -> bool:
        return self._probe("/healthz")

    def scrape(self) -> str:
        return urllib3.request("GET", f"http://127.0.0.1:{self.metrics_port}/metrics", timeout=30).data.decode()

    def metrics(self, name: str | None = None, /, **labels: str) -> list[Sample]:
        """The samples (`.name`, `.labels`, `.value`) that have this name and at least these labels."""
        samples = (sample for family in text_string_to_metric_families(self.scrape()) for sample in family.samples)
        return [s for s in samples if name in (None, s.name) and labels.items() <= s.labels.items()]

    def metric(self, name: str, /, **labels: str) -> float | None:
        """The sum of the matching samples, or None if there are none."""
        samples = self.metrics(name, **labels)
        return sum(sample.value for sample in samples) if samples else None


class Operator(OperatorView):
    """Runs on free loopback ports. It can be ended and started again, with the same flags, ports and log."""

    def __init__(
        self, cluster: Cluster, *flags: str, kubeconfig: Path | None = None, env: Mapping[str, str] | None = None
    ) -> None:
        self._processes = Processes()
        super().__init__(free_port(), free_port(), self._processes.log("operator"))
        self.log_file.touch()
        kubeconfig = kubeconfig or cluster.kubeconfig
        self._env = {**cluster.env(), "KUBECONFIG": str(kubeconfig), **(env or {})}
        ports = f"--metrics-port={self.metrics_port}", f"--health-port={self.health_port}"
        self.command = [str(PROGRAM), "run", f"--kubeconfig={kubeconfig}", "--bind-address=127.0.0.1", *ports, *flags]

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, wait: bool = True) -> Self:
        self.process = self._processes.start("operator", self.command, self._env)
        if wait:
            self._processes.wait_until("operator", self.process, self.ready)
        return self

    def running(self) -> bool:
        return self.process.poll() is None

    def stop(self, within: float = 30) -> int:
        """Sends SIGTERM, and returns the exit code."""
        self.process.terminate()
        return self.process.wait(within)

    def stop_cleanly(self) -> None:
        """SIGTERM must end it, if it runs, well within a pod's grace period, with code 0 and no traceback."""
        if not self.running():
            return
        self.thaw()
        # Until it has started, it has no handler for the signal.
        eventually(self.healthy, 60, "the operator answers")
        start = len(self.log())
        try:
            code: int | str = self.stop(within=15)
        except subprocess.TimeoutExpired:
            code = "no exit"
        if code != 0 or any(word in self.log()[start:] for word in ("Traceback", "Error:", "Warning:")):
            raise AssertionError(f"SIGTERM led to {code}, and this log:\n{self.log()[start:]}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def close(self) -> None:
        self._processes.close()
