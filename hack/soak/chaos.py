"""Deals faults from a shuffled deck, so that a long run meets every one."""

import random
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import urllib3

from hack.controlplane import ControlPlane
from hack.operator_process import Operator
from hack.processes import tail
from hack.proxy import Fault, Proxy
from hack.soak.review import Span, clock

_PAST_THE_LEASE = 19
_STOP_SECONDS = 30


class Replica(NamedTuple):
    """One operator process, and the proxy that it reaches the API server through."""

    operator: Operator
    proxy: Proxy


class Chaos:
    """Injects one fault after another, and records when each held."""

    def __init__(self, cluster: ControlPlane, replicas: Sequence[Replica], seed: int) -> None:
        # Only the faults that really struck.
        self.dealt: Counter[str] = Counter()
        self.faults: list[Span] = []
        # The times when the API server was down.
        self.outages: list[Span] = []
        self.problems: list[str] = []
        self.enough = threading.Event()
        self._cluster, self._replicas, self._dice = cluster, replicas, random.Random(f"faults {seed}")

    def run(self) -> None:
        deck: dict[str, Callable[[], bool]] = {
            "leader killed": lambda: self._restart([self._leader()], Operator.kill),
            "both replicas killed": lambda: self._restart(self._replicas, Operator.kill),
            "leader stopped": lambda: self._restart([self._leader()], self.stop),
            "leader frozen": self._freeze,
            "API server restarted": self._restart_apiserver,
            "cut off": lambda: self._spoil(Proxy.cut_off),
            "429": lambda: self._spoil(lambda proxy: proxy.refuse(429, retry_after=2)),
            "500": lambda: self._spoil(lambda proxy: proxy.refuse(500, "get patch")),
            "409": lambda: self._spoil(lambda proxy: proxy.refuse(409, "patch")),
            "replies lost": lambda: self._spoil(lambda proxy: proxy.lose_reply("patch update create")),
            "writes held": lambda: self._spoil(lambda proxy: proxy.hold("patch")),
            "pods late": lambda: self._spoil(lambda proxy: proxy.delay("pods")),
            "workloads late": lambda: self._spoil(lambda p: p.delay("deployments statefulsets daemonsets jobs")),
            "gates late": lambda: self._spoil(lambda proxy: proxy.delay("rolloutgates")),
            "watches silent": lambda: self._spoil(Proxy.silence),
            "watches expired": lambda: self._spoil(Proxy.silence) and self._spoil(lambda p: p.error_event(410)),
            "error in watches": lambda: self._spoil(lambda proxy: proxy.error_event(500)),
        }
        while True:
            for name in self._dice.sample(list(deck), len(deck)):
                if self.enough.wait(self._dice.uniform(2, 10)):
                    return
                for replica in self._replicas:
                    if not replica.operator.running():
                        raise AssertionError(f"an operator ended by itself:\n{replica.operator.log()[-4000:]}")
                began = time.time()
                print(f"{clock(began)} {name}", flush=True)
                self.dealt[name] += deck[name]()
                self.faults.append(Span(name, began, time.time()))

    def stop(self, operator: Operator) -> None:
        """Sends SIGTERM. Anything but a prompt exit with code 0 is a problem."""
        try:
            if not (code := operator.stop(_STOP_SECONDS)):
                return
            problem = f"an operator exited with code {code} on SIGTERM"
        except subprocess.TimeoutExpired:
            operator.kill()
            problem = f"an operator still ran {_STOP_SECONDS} s after SIGTERM"
        self.problems.append(f"{problem}:\n{tail(operator.log_file)}")

    def _leader(self) -> Replica:
        """Or any replica, between leaders."""
        for replica in self._replicas:
            with suppress(urllib3.exceptions.HTTPError):
                if "\nrolloutgate_leader 1" in replica.operator.scrape():
                    return replica
        return self._replicas[0]

    def _restart(self, replicas: Sequence[Replica], end: Callable[[Operator], object]) -> bool:
        for replica in replicas:
            end(replica.operator)
        self._linger()
        for replica in replicas:
            replica.operator.start()
        return True

    def _freeze(self) -> bool:
        operator = self._leader().operator
        operator.freeze()
        time.sleep(_PAST_THE_LEASE)
        operator.thaw()
        return True

    def _restart_apiserver(self) -> bool:
        began = time.time()
        self._cluster.stop_apiserver()
        self._linger()
        self._cluster.start_apiserver()
        self.outages.append(Span("API server down", began, time.time()))
        return True

    def _spoil(self, inject: Callable[[Proxy], Fault]) -> bool:
        """Both replicas suffer, so that neither can stand in for the other."""
        faults = [inject(replica.proxy) for replica in self._replicas]
        self._linger()
        for fault in faults:
            fault.lift()
        return any(fault.hits for fault in faults)

    def _linger(self) -> None:
        time.sleep(self._dice.uniform(1, 10))
