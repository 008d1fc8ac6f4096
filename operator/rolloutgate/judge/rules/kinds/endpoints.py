"""What is behind a Service: the pods that it selects, and the ready endpoints that `requireEndpoints` asks for."""

from msgspec.structs import asdict, replace

from rolloutgate.api import fields, messages
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import ENDPOINT_SLICE, POD
from rolloutgate.api.reasons import Reason
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Target
from rolloutgate.api.text import plural
from rolloutgate.judge.finding import Finding
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Meta, PlainRecord, read_labels
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds import plain


class Service(PlainRecord, frozen=True, gc=False, kw_only=True):
    """A Service, with what finds its pods and endpoints."""

    # None if its endpoints are managed by hand, or it is an ExternalName.
    selector: Selector | None
    has_ports: bool
    publishes_unready: bool

    @property
    def slice_selector(self) -> Selector:
        return Selector({"kubernetes.io/service-name": self.meta.name})


class EndpointSlice(PlainRecord, frozen=True, gc=False, kw_only=True):
    """Some of a Service's endpoints."""

    ready: int
    # It has none if its pods lack the port that the Service's targetPort names.
    has_ports: bool


def trim_service(meta: Meta, body: Json) -> Service:
    spec = fields.mapping(body, "spec")
    labels = {} if spec.get("type") == "ExternalName" else dict(read_labels(spec, "selector"))
    return Service(
        **asdict(plain.trim(meta, body)),
        selector=Selector(labels) if labels else None,
        has_ports=bool(fields.mappings(spec, "ports")),
        publishes_unready=fields.flag(spec, "publishNotReadyAddresses"),
    )


def trim_slice(meta: Meta, body: Json) -> EndpointSlice:
    # An endpoint that does not say whether it is ready is used.
    ready = sum(fields.mapping(e, "conditions").get("ready") is not False for e in fields.mappings(body, "endpoints"))
    return EndpointSlice(**asdict(plain.trim(meta, body)), ready=ready, has_ports=bool(fields.mappings(body, "ports")))


def judge(finding: Finding, service: Service, target: Target, context: RuleContext) -> Finding:
    """`finding` is what the Service says of itself."""
    if not finding.passed:
        return finding
    pods = _selected(service, context)
    unmatched = messages.selects_no_pod(str(service.selector)) if pods == [] else ""
    if not target.require_endpoints:
        return (
            replace(finding, message=f"{finding.message}, but {unmatched}", noteworthy=True) if unmatched else finding
        )
    slices = context.snapshot.select(ENDPOINT_SLICE, service.meta.key.namespace, service.slice_selector)
    ready = [each for each in slices if isinstance(each, EndpointSlice) and each.ready]
    usable = [each for each in ready if each.has_ports or not service.has_ports]
    # The slices trail the pods, and the Service's own selector.
    if pods is not None and not any(pod.ready or service.publishes_unready for pod in pods):
        why = unmatched or f"its selector matches {plural(len(pods), 'pod')}, and none is ready"
    elif not usable:
        why = "its pods have no port of the name that its targetPort gives" if ready else "no EndpointSlice lists one"
    else:
        message = f"{finding.message}, and a ready endpoint"
        return replace(finding, message=message, witnesses=((context.clock.now, usable[0].meta.key),))
    return Finding(Reason.CONDITION_NOT_MET, f"it has no ready endpoint: {why}")


def _selected(service: Service, context: RuleContext) -> list[Pod] | None:
    """None if it selects none by design, or if pods are not known."""
    namespace = service.meta.key.namespace
    if service.selector is None or context.counts_only or not context.can_read(POD, namespace):
        return None
    return [
        pod for pod in context.snapshot.select(POD, namespace, service.selector) if isinstance(pod, Pod) and pod.active
    ]
