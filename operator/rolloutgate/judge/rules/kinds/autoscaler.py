"""A HorizontalPodAutoscaler is ready when it can reach its workload and compute a replica count."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import plural
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.records import ReportedStatus

# Mistakes in a spec. The other reasons are about metrics, which new pods lack for a while.
_MISCONFIGURED = ("InvalidSelector", "AmbiguousSelector", "InvalidMetricSourceType")

# What the controller's message holds when the API that serves a metric is missing or down.
_NO_METRICS_API = (
    "could not find the requested resource",
    "unable to handle the request",
    "no known available metric versions",
    "API (custom.metrics.k8s.io) registered",
)


def read(body: Json) -> ReportedStatus:
    found = read_conditions(fields.mapping(body, "status"))
    able, active = found.get("AbleToScale"), found.get("ScalingActive")
    if not able:
        return ReportedStatus(Reason.NO_STATUS, "its controller has not looked at it yet")
    if not able.true:
        return ReportedStatus(Reason.CONDITION_NOT_MET, f"{able}. Check its scaleTargetRef")
    if not active:
        return ReportedStatus(Reason.CONDITION_NOT_MET, "it has not read its metrics yet")
    if outside := _outside_bounds(body, "desiredReplicas") or _outside_bounds(body, "currentReplicas"):
        return ReportedStatus(Reason.ROLLING_OUT, outside)
    if active.true and _reports_other_metrics(body):
        return ReportedStatus(Reason.ROLLING_OUT, "its controller has not yet read the metrics that its spec names")
    if active.true:
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is active")
    if active.reason == "ScalingDisabled":
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is idle, because its workload is scaled to zero")
    if active.status == "False" and active.reason in _MISCONFIGURED:
        return ReportedStatus(Reason.TARGET_FAILED, str(active), active.since)
    return ReportedStatus(Reason.CONDITION_NOT_MET, f"{active}. {_advice(active.message)}")


def _outside_bounds(body: Json, field: str) -> str:
    spec, replicas = fields.mapping(body, "spec"), fields.count(fields.mapping(body, "status"), field)
    least, most = fields.count(spec, "minReplicas", 1), fields.count(spec, "maxReplicas", replicas)
    # A workload that is scaled to zero switches its autoscaler off.
    if replicas == 0 or least <= replicas <= most:
        return ""
    bound = f"minReplicas is {least}" if replicas < least else f"maxReplicas is {most}"
    return f"its {bound}, but its workload still has {plural(replicas, 'replica')}"


def _reports_other_metrics(body: Json) -> bool:
    """Its status names no generation. A metric that could not be read leaves an empty entry, which proves nothing."""
    wanted = [_metric(each) for each in fields.mappings(fields.mapping(body, "spec"), "metrics")]
    reported = [_metric(each) for each in fields.mappings(fields.mapping(body, "status"), "currentMetrics")]
    return bool(wanted and reported) and all(kind for kind, _ in reported) and not set(wanted) <= set(reported)


def _metric(entry: Json) -> tuple[str, str]:
    kind = fields.text(entry, "type")
    source = fields.mapping(entry, kind[:1].lower() + kind[1:])
    return kind, fields.text(source, "name") or fields.text(fields.mapping(source, "metric"), "name")


def _advice(message: str) -> str:
    if any(words in message for words in _NO_METRICS_API):
        return "The metrics API is not being served. Install or repair metrics-server, or the adapter for this metric"
    if "missing request for" in message:
        return "Utilization is measured against a request: set one on every container"
    return "New pods have no metrics for a while"
