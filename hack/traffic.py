"""Made-up request counters for simulated pods, which serve nothing, and the check that a user would write on them."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

import yaml

from hack.api import Api, Json, Watch

_REQUESTS_PER_SECOND = 100
_ERROR_SHARE = 0.2
_ERROR_RATIO = """\
(sum(rate(http_requests_total{namespace="$(namespace)", pod=~"$(pods)", code=~"5.."}[$(window)])) or vector(0))
/ sum(rate(http_requests_total{namespace="$(namespace)", pod=~"$(pods)"}[$(window)]))
"""


def error_check(**settings: Any) -> Json:
    """An entry of `spec.checks`: at most 1% of the new pods' requests may fail."""
    return {"name": "errors", **settings, "prometheus": {"query": _ERROR_RATIO, "max": 0.01}}


def config_flag(folder: Path, prometheus_url: str | None, **sections: Any) -> str:
    """Writes an operator's configuration with at most this one source, and returns the flag that names the file."""
    path = folder / "operator-config.yaml"
    checks = {"prometheus": {"default": {"url": prometheus_url}}} if prometheus_url else {}
    path.write_text(yaml.safe_dump({"checks": checks, **sections}))
    return f"--config={path}"


def serves_errors(image: str) -> bool:
    """Whether the tag has the word `errors`, as in `localhost/app:2-errors`."""
    return "errors" in image.rpartition(":")[2].split("-")


class _Server(NamedTuple):
    labels: str
    since: float
    fails: bool


class Traffic:
    """Each pod answers requests from when it is first ready until it is gone. Give `lines` to an `Exporter`.

    As with a real client library, a pod that has had no error has no series for errors.
    """

    def __init__(self) -> None:
        self._servers: dict[str, _Server] = {}
        self._watch: Watch | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._watch:
            self._watch.stop()

    def follow(self, api: Api, namespace: str = "") -> None:
        """Watches the pods of one namespace, or of all. Prometheus can be started before there is a cluster."""
        self._watch = Watch(api, f"/api/v1/namespaces/{namespace}/pods" if namespace else "/api/v1/pods", self._see)

    def lines(self) -> Iterator[str]:
        servers, now = list(self._servers.values()), time.monotonic()
        for labels, since, fails in servers:
            requests = (now - since) * _REQUESTS_PER_SECOND
            errors = requests * _ERROR_SHARE if fails else 0
            yield f'http_requests_total{{{labels},code="200"}} {requests - errors}'
            if fails:
                yield f'http_requests_total{{{labels},code="500"}} {errors}'

    def _see(self, change: str, pod: Json) -> None:
        meta, conditions = pod["metadata"], pod.get("status", {}).get("conditions", [])
        if change == "DELETED":
            self._servers.pop(meta["uid"], None)
        elif any((each["type"], each["status"]) == ("Ready", "True") for each in conditions):
            labels = f'namespace="{meta["namespace"]}",pod="{meta["name"]}",uid="{meta["uid"]}"'
            fails = serves_errors(pod["spec"]["containers"][0]["image"])
            self._servers.setdefault(meta["uid"], _Server(labels, time.monotonic(), fails))
