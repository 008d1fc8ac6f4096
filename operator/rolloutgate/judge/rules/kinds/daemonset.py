"""DaemonSet: an updated pod on every eligible node, less the nodes that `ignoreNodes` leaves out."""

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import CONTROLLER_REVISION, NODE, Key
from rolloutgate.api.reasons import Reason
from rolloutgate.api.spec import IgnoreNodes, Target
from rolloutgate.judge.finding import Finding
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Meta, PlainRecord, ReportedStatus, template_fingerprint
from rolloutgate.judge.objects.workload import REVISION_LABEL, Counts, Workload, pods_of, scaled, trim_workload
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds import workload_pods, workload_rule
from rolloutgate.judge.rules.kinds.node import Node
from rolloutgate.judge.rules.kinds.workload_pods import PodsByRevision
from rolloutgate.judge.rules.pods.stability import is_stable
from rolloutgate.judge.rules.pods.symptoms import CRASHES, diagnose, is_on_unready_node

TEMPLATE_GENERATION = "deprecated.daemonset.template.generation"


class ControllerRevision(PlainRecord, frozen=True, gc=False, kw_only=True):
    """A ControllerRevision. A DaemonSet's status does not name its current one."""

    template_fingerprint: str
    number: int


def trim_revision(meta: Meta, body: Json) -> ControllerRevision:
    return ControllerRevision(
        meta=meta,
        reading=ReportedStatus(Reason.ROLLOUT_COMPLETE, "it exists"),
        template_fingerprint=template_fingerprint(fields.mapping(body, "data", "spec", "template")),
        number=fields.count(body, "revision"),
    )


def trim(meta: Meta, body: Json) -> Workload:
    status = fields.mapping(body, "status")
    desired = fields.count(status, "desiredNumberScheduled")
    names = ("currentNumberScheduled", "updatedNumberScheduled", "numberReady", "numberAvailable")
    base = trim_workload(meta, body, desired, Counts(*(fields.count(status, name) for name in names)))
    rolling = fields.mapping(body, "spec", "updateStrategy", "rollingUpdate")
    unavailable = scaled(rolling, "maxUnavailable", desired, 1, round_up=True)
    misscheduled = fields.count(status, "numberMisscheduled")
    return replace(base, max_unavailable=0 if base.on_delete else unavailable, misscheduled=misscheduled)


def judge(daemon_set: Workload, target: Target, look: RuleContext) -> Finding:
    pods = pods_of(look.snapshot, daemon_set)
    daemon_set = _with_lost_nodes(daemon_set, pods, look)
    revision = _revision(daemon_set, pods, look)
    new = [pod for pod in pods if _is_new(pod, daemon_set, revision)]
    ignored, remark = [], ""
    if target.ignore_nodes and look.can_read(NODE):
        ignored = _ignored(daemon_set, target.ignore_nodes, pods, new, look)
    elif target.ignore_nodes:
        remark = "Nodes cannot be read, so ignoreNodes leaves none out"
    present = daemon_set.counts.present if look.counts_only else len({pod.node for pod in pods})
    # With maxSurge, a new pod is created before an old one goes.
    surging = not new and not daemon_set.on_delete
    by_revision = PodsByRevision(
        revision=revision,
        new=new,
        old=[pod for pod in pods if not _is_new(pod, daemon_set, revision)],
        refusal=workload_pods.refusal_event(daemon_set, pods, look)
        if present < daemon_set.desired or surging
        else None,
        ignored=ignored,
        ignored_desired=len(ignored) - _uncounted(daemon_set, ignored, look),
        remark=remark,
    )
    empty = Finding(Reason.NO_ELIGIBLE_NODES, "no node is eligible for its pods")
    return workload_rule.judge(daemon_set, target, by_revision, look, when_empty=empty)


def _with_lost_nodes(daemon_set: Workload, pods: list[Pod], context: RuleContext) -> Workload:
    """The controller drops nodes that are not ready from its counts. Past half, the rest must not pass for all."""
    if not daemon_set.misscheduled:
        return daemon_set
    down = {pod.node for pod in pods if pod.active and not pod.ready and is_on_unready_node(pod, context)}
    lost = min(len(down), daemon_set.misscheduled)
    if lost <= daemon_set.desired:
        return daemon_set
    return replace(daemon_set, desired=daemon_set.desired + lost, misscheduled=daemon_set.misscheduled - lost)


def _is_new(pod: Pod, daemon_set: Workload, revision: str) -> bool:
    """The controller's own test: either label will do."""
    return pod.meta.labels.get(REVISION_LABEL, "?") == revision or _same_generation(pod, daemon_set)


def _same_generation(pod: Pod, daemon_set: Workload) -> bool:
    return pod.meta.labels.get("pod-template-generation", "?") == daemon_set.meta.annotations.get(TEMPLATE_GENERATION)


def _revision(daemon_set: Workload, pods: list[Pod], context: RuleContext) -> str:
    revisions = [
        each for each in context.snapshot.children(daemon_set.meta.uid) if isinstance(each, ControllerRevision)
    ]
    equal = [each for each in revisions if each.template_fingerprint == daemon_set.fingerprint]
    if equal:
        current = max(equal, key=lambda each: (each.number, each.meta.name)).meta
        return current.labels.get(REVISION_LABEL, current.name.rpartition("-")[2])
    hashes = {pod.meta.labels.get(REVISION_LABEL, "?") for pod in pods if _same_generation(pod, daemon_set)}
    # With no ControllerRevision to be had, and after a rollback, only its own count says that its pods are current.
    unknowable = context.start is None or not context.can_read(CONTROLLER_REVISION, daemon_set.meta.key.namespace)
    active = [pod for pod in pods if pod.active]
    if not hashes and unknowable and daemon_set.counts.updated >= len(active):
        hashes = {pod.meta.labels.get(REVISION_LABEL, "?") for pod in active}
    return hashes.pop() if len(hashes) == 1 else ""


def _ignored(
    daemon_set: Workload, rule: IgnoreNodes, pods: list[Pod], new: list[Pod], context: RuleContext
) -> list[str]:
    crashing = {pod.node for pod in new if pod.active and (found := diagnose(pod, context)) and found.reason in CRASHES}
    fine = {pod.node for pod in new if pod.active and is_stable(pod, context, daemon_set.min_ready_seconds)}
    nodes = [name for name in {pod.node for pod in pods} - crashing if name and _left_out(name, rule, context)]
    # Never more than half: a rollout that takes nodes down must not excuse itself.
    half = (daemon_set.desired + _uncounted(daemon_set, nodes, context)) // 2
    return sorted(sorted(nodes, key=lambda name: (name in fine, name))[:half])


def _uncounted(daemon_set: Workload, names: list[str], context: RuleContext) -> int:
    """A node that is not ready gets a NoSchedule taint, and the controller itself then stops wanting a pod there."""
    nodes = (context.snapshot.get(Key(NODE, "", name)) for name in names)
    barred = sum(isinstance(node, Node) and (node.tainted or not node.ready) for node in nodes)
    return min(barred, daemon_set.misscheduled)


def _left_out(name: str, rule: IgnoreNodes, context: RuleContext) -> bool:
    node = context.snapshot.get(Key(NODE, "", name))
    if not isinstance(node, Node):
        return False
    young = rule.younger_than_seconds > 0 and not context.clock.due_or_requeue(
        node.meta.created, rule.younger_than_seconds
    )
    return young or (rule.not_ready and not node.ready) or (rule.cordoned and node.cordoned)
