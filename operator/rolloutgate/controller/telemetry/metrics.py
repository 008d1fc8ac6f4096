"""The metrics that count what happens. Those that describe a state are in gauges.py and gate_series.py."""

from collections.abc import Sequence
from enum import StrEnum
from importlib.metadata import version

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, disable_created_metrics

from rolloutgate.api import reasons
from rolloutgate.api.checks import Check
from rolloutgate.api.config import ChecksConfig
from rolloutgate.api.reasons import Outcome
from rolloutgate.judge.objects.sample import SampleResult

_ROLLOUT_BUCKETS = (1, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600, 7200)
_RECONCILE_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_TRY_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class DropReason(StrEnum):
    """Why a destination was never told of a change."""

    REJECTED = "Rejected"
    EXPIRED = "Expired"
    PUSHED_OUT = "PushedOut"
    NOT_CONFIGURED = "NotConfigured"


class OperatorMetrics:
    """The operator's counters and histograms, in a registry of their own."""

    def __init__(self, checks: ChecksConfig | None = None, destinations: Sequence[str] = ()) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        build = Gauge("rolloutgate_build_info", "The operator's version.", ["version"], registry=self.registry)
        build.labels(version("rolloutgate")).set(1)
        self.attempts = self._counter("attempts", "Attempts that reached an outcome.", "outcome", "reason")
        self.reconcile_errors = self._counter("reconcile_errors", "Reconciles that failed, and will be tried again.")
        self.status_writes = self._counter("status_writes", "Writes of a gate's status.", "result")
        self._requests = self._counter("api_requests", "Requests to the API server.", "verb")
        self._errors = self._counter("api_errors", "Requests that failed. Code 0 is no answer.", "verb", "code")
        self.rollout_seconds = Histogram(
            "rolloutgate_rollout_duration_seconds",
            "Time from the start of an attempt to its verdict.",
            ["outcome"],
            buckets=_ROLLOUT_BUCKETS,
            registry=self.registry,
        )
        self.reconcile_seconds = Histogram(
            "rolloutgate_reconcile_duration_seconds",
            "Time to judge one gate, with any live read and write.",
            buckets=_RECONCILE_BUCKETS,
            registry=self.registry,
        )
        self._tries = self._counter("check_samples", "Tries of checks, by what they gave.", "type", "source", "result")
        self._try_seconds = Histogram(
            "rolloutgate_check_duration_seconds",
            "Time that a try of a check took.",
            ["type", "source"],
            buckets=_TRY_BUCKETS,
            registry=self.registry,
        )
        self.notifications = self._counter("notifications", "Messages sent to a destination.", "destination", "result")
        self.notifications_dropped = self._counter(
            "notifications_dropped", "Changes of state that a destination was never told of.", "destination", "reason"
        )
        # increase() misses the first count of a series that did not start at zero.
        for outcome, possible in (
            (Outcome.PASSED, reasons.PASSES),
            (Outcome.FAILED, reasons.FAIL_AFTER_GRACE | reasons.FAIL_AT_ONCE | {reasons.Reason.EVICTED}),
        ):
            self.rollout_seconds.labels(outcome)
            for reason in sorted(possible):
                self.attempts.labels(outcome, reason)
        for result in ("ok", "conflict", "error"):
            self.status_writes.labels(result)
        for name in destinations:
            for result in ("delivered", "failed"):
                self.notifications.labels(name, result)
            for why in DropReason:
                self.notifications_dropped.labels(name, why)
        checks = checks or ChecksConfig()
        for labels in [("prometheus", name) for name in checks.prometheus] + [("http", "")] * checks.http:
            self._try_seconds.labels(*labels)
            for result in SampleResult:
                self._tries.labels(*labels, result)

    def count_try(self, check: Check, result: SampleResult, seconds: float) -> None:
        labels = ("prometheus", check.prometheus.source) if check.prometheus else ("http", "")
        self._tries.labels(*labels, result).inc()
        self._try_seconds.labels(*labels).observe(seconds)

    def count_request(self, verb: str, code: int) -> None:
        self._requests.labels(verb).inc()
        # That an object is absent, or was changed by someone else, is an answer.
        if code == 0 or (code >= 400 and code != 409 and (verb, code) != ("get", 404)):
            self._errors.labels(verb, str(code)).inc()

    def _counter(self, name: str, help_text: str, *labels: str) -> Counter:
        return Counter(f"rolloutgate_{name}_total", help_text, labels, registry=self.registry)
