"""A Service is ready when it has its address. What is behind it is judged in endpoints.py."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.records import ReportedStatus


def read(body: Json) -> ReportedStatus:
    spec = fields.mapping(body, "spec")
    kind = fields.text(spec, "type")
    if kind == "ExternalName":
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is an ExternalName Service, which needs no address")
    if kind == "LoadBalancer":
        if is_balanced(body):
            return ReportedStatus(Reason.ROLLOUT_COMPLETE, "its load balancer has an address")
        return ReportedStatus(
            Reason.CONDITION_NOT_MET,
            "its load balancer has no address yet. See its Events, and check that a load balancer controller runs",
        )
    address = fields.text(spec, "clusterIP")
    if address == "None":
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is headless, and needs no address")
    if address:
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it has a cluster IP")
    return ReportedStatus(Reason.CONDITION_NOT_MET, "it has no cluster IP yet")


def is_balanced(body: Json) -> bool:
    """Whether a load balancer has published an address. An Ingress says so in the same way."""
    points = fields.mappings(fields.mapping(body, "status", "loadBalancer"), "ingress")
    return any(fields.text(point, "ip") or fields.text(point, "hostname") for point in points)
