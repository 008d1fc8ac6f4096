"""The gauges that describe the operator itself."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from prometheus_client.core import GaugeMetricFamily

from rolloutgate.api.gate import Gate


class Backlog(NamedTuple):
    """The changes of state that one destination has yet to be told of."""

    changes: int
    oldest_seconds: float


class OperatorGauges(NamedTuple):
    """The operator at one moment, which stays as it is while a scrape is sent."""

    leading: bool
    stale: bool
    queue_depth: int
    # By resource, such as `deployments.apps`: whether its watches are current.
    watches: dict[str, bool]
    gates: list[Gate]
    # By a gate's namespace and name: how many of its targets cannot be read, if any.
    unread: Mapping[tuple[str, str], int] = {}
    # By the name of a Prometheus source: whether it is up, as far as this replica knows.
    sources: Mapping[str, bool] = {}
    # By a release's namespace and name: why adoption cannot give it its gate.
    blocked: Mapping[tuple[str, str], str] = {}
    # By the name of a destination.
    backlogs: Mapping[str, Backlog] = {}

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("rolloutgate_leader", "1 if this replica writes status.", int(self.leading))
        yield GaugeMetricFamily("rolloutgate_view_stale", "1 while a main watch is not current.", int(self.stale))
        yield GaugeMetricFamily("rolloutgate_queue_depth", "Gates waiting or being judged.", self.queue_depth)
        watches = GaugeMetricFamily("rolloutgate_watch_healthy", "1 if the watch is current.", labels=["resource"])
        for resource, healthy in sorted(self.watches.items()):
            watches.add_metric([resource], int(healthy))
        yield watches
        help_text = "0 while gates wait for a Prometheus source that fails."
        sources = GaugeMetricFamily("rolloutgate_check_source_up", help_text, labels=["source"])
        for name, up in sorted(self.sources.items()):
            sources.add_metric([name], int(up))
        yield sources
        help_text = "1 for a release whose gate adoption cannot make, or keep up to date."
        blocked = GaugeMetricFamily("rolloutgate_adoption_blocked", help_text, labels=["namespace", "gate", "reason"])
        for release, reason in sorted(self.blocked.items()):
            blocked.add_metric([*release, reason], 1)
        yield blocked
        help_text = "Changes of state that a destination has yet to be told of."
        pending = GaugeMetricFamily("rolloutgate_notifications_pending", help_text, labels=["destination"])
        help_text = "How long the oldest of them has waited."
        oldest = GaugeMetricFamily("rolloutgate_notifications_oldest_seconds", help_text, labels=["destination"])
        for name, backlog in sorted(self.backlogs.items()):
            pending.add_metric([name], backlog.changes)
            oldest.add_metric([name], backlog.oldest_seconds)
        yield from (pending, oldest)
