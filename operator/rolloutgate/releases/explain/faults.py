"""Groups the pods at fault by what is wrong with them."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.container import Container
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods.causes import describe, lingering
from rolloutgate.judge.rules.pods.exits import killing_probe
from rolloutgate.judge.rules.pods.symptoms import Symptom, diagnose


class FaultDetail(Enum):
    """Tells apart faults that share a reason and need different advice."""

    KILLED_FOR_LIVENESS = auto()
    KILLED_FOR_STARTUP = auto()
    FAILING_LIVENESS = auto()
    POST_START_HOOK = auto()
    NODE_BUSY = auto()
    OUT_OF_DISK = auto()
    REFUSED_BY_NODE = auto()
    INITIALIZING = auto()
    KEPT_ALIVE = auto()


class FaultGroup(NamedTuple):
    """Pods that fail in the same way."""

    reason: Reason
    message: str
    pods: Sequence[Pod]
    # In the first pod: the container whose log is most likely to say why.
    container: Container | None
    detail: FaultDetail | None = None


def group_by_fault(pods: Sequence[Pod], look: RuleContext, *, slow_too: bool) -> list[FaultGroup]:
    """With `slow_too`, pods that are unready for no known cause make a group as well."""
    found: dict[tuple[Reason, str, str], list[tuple[Pod, Symptom]]] = {}
    # The one that has crashed most has a previous run to show, and the newest has the freshest Events.
    for pod in sorted(pods, key=lambda p: (sum(c.restarts for c in p.containers), p.meta.created), reverse=True):
        if symptom := _symptom(pod, look, slow_too):
            found.setdefault((symptom.reason, symptom.subject, symptom.predicate), []).append((pod, symptom))
    ranked = sorted(found.values(), key=lambda pairs: (not pairs[0][1].fails, -len(pairs)))
    return [_group([pod for pod, _ in pairs], pairs[0][1], look) for pairs in ranked]


def _symptom(pod: Pod, context: RuleContext, slow_too: bool) -> Symptom | None:
    # An evicted pod whose containers obey SIGTERM may end as Succeeded.
    if pod.evicted:
        return Symptom(Reason.EVICTED, "", f"got evicted or refused by the node ({pod.reason})", False, pod.since)
    if pod.phase == "Succeeded":
        return None
    if symptom := diagnose(pod, context):
        return symptom
    if not slow_too or pod.ready:
        return None
    running = next((each for each in pod.containers if each.state == "running" and each.runs_once), None)
    if running:
        subject = f"init container {running.name}"
        return Symptom(Reason.ROLLING_OUT, subject, "has not finished", False, pod.since, container=running.name)
    if pod.restart_policy != "Always" and lingering(pod):
        name = next(each.name for each in pod.containers if each.state == "running" and not each.init)
        words = "runs on after another has ended"
        return Symptom(Reason.ROLLING_OUT, f"container {name}", words, False, pod.since, container=name)
    words = "failed" if pod.phase == "Failed" else "did not become ready so far"
    return Symptom(Reason.ROLLING_OUT, "", words, False, pod.since)


def _group(pods: Sequence[Pod], symptom: Symptom, context: RuleContext) -> FaultGroup:
    name, containers = symptom.container, pods[0].containers
    blamed = (
        each for each in containers if (each.name == name if name else each.state == "running" and not each.ready)
    )
    container = next((each for each in blamed if each.state == "running" or each.exit), None)
    return FaultGroup(
        symptom.reason, describe(symptom, pods), pods, container, _detail(pods[0], container, symptom, context)
    )


def _detail(pod: Pod, container: Container | None, symptom: Symptom, context: RuleContext) -> FaultDetail | None:
    match symptom.reason:
        case Reason.CRASH_LOOP if symptom.hook_failed:
            return FaultDetail.POST_START_HOOK
        case Reason.CRASH_LOOP if container and (probe := killing_probe(container, pod, context)):
            return FaultDetail.KILLED_FOR_LIVENESS if probe == container.liveness else FaultDetail.KILLED_FOR_STARTUP
        case Reason.NOT_READY if pod.ready:
            return FaultDetail.FAILING_LIVENESS
        case Reason.POD_SANDBOX if symptom.container:
            return FaultDetail.NODE_BUSY
        case Reason.EVICTED if pod.reason != "Evicted" and not pod.reason.startswith("OutOf"):
            return FaultDetail.REFUSED_BY_NODE
        case Reason.EVICTED if any(word in pod.message.lower() for word in ("ephemeral", "emptydir", "diskpressure")):
            return FaultDetail.OUT_OF_DISK
        case Reason.ROLLING_OUT if container and symptom.container:
            return FaultDetail.INITIALIZING if container.runs_once else FaultDetail.KEPT_ALIVE
    return None
