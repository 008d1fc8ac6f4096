"""A container's probe, trimmed."""

from functools import lru_cache
from typing import NamedTuple

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.text import clip


class Probe(NamedTuple):
    """A probe's timings, in seconds, with Kubernetes' defaults filled in."""

    # Such as "liveness probe (TCP port 80)". It leaves out commands and query strings, which may hold secrets.
    title: str
    delay: int
    period: int
    timeout: int
    failure_threshold: int
    # How long a container that fails it may take to stop.
    termination_grace: int

    @property
    def earliest_kill(self) -> int:
        """The shortest run that can end in a kill for this probe."""
        return self.delay + (self.failure_threshold - 1) * self.period


# Many pods have equal probes, so they share one.
_shared = lru_cache(maxsize=4096)(Probe)


def read_probe(name: str, container: Json, pod_spec: Json) -> Probe | None:
    """`name` is liveness, readiness or startup."""
    probe = fields.mapping(container, f"{name}Probe")
    if not probe:
        return None
    how = "exec"
    for handler, label in (("httpGet", "HTTP"), ("tcpSocket", "TCP"), ("grpc", "gRPC")):
        if handler in probe:
            action = fields.mapping(probe, handler)
            how = f"{label} port {action.get('port')} {fields.text(action, 'path').partition('?')[0]}"
    grace = "terminationGracePeriodSeconds"
    return _shared(
        f"{name} probe ({clip(how, 100)})",
        fields.count(probe, "initialDelaySeconds"),
        fields.count(probe, "periodSeconds") or 10,
        fields.count(probe, "timeoutSeconds") or 1,
        fields.count(probe, "failureThreshold") or 3,
        fields.count(probe if grace in probe else pod_spec, grace, 30),
    )
