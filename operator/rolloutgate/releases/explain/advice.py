"""What to try. Reasons whose message already holds the remedy have no entry."""

from rolloutgate.api import messages
from rolloutgate.api.kinds import BUILT_IN, Kind
from rolloutgate.api.reasons import Reason
from rolloutgate.releases.explain import refusals
from rolloutgate.releases.explain.explanation import ContainerLog
from rolloutgate.releases.explain.faults import FaultDetail, FaultGroup
from rolloutgate.releases.reports import TargetReport

_FOR_PODS = {
    Reason.CRASH_LOOP: "Whole log: {logs}",
    Reason.OUT_OF_MEMORY: "Raise the container's resources.limits.memory, or find what makes it use more",
    Reason.IMAGE_PULL: "Check that the image was pushed under this name, and the pod's imagePullSecrets",
    Reason.INVALID_IMAGE: "Correct the image. Look for capitals, spaces or a variable that was not filled in",
    Reason.CONFIG_ERROR: "Create what is missing, or correct the pod's settings. The kubelet tries again by itself",
    Reason.UNSCHEDULABLE: "Lower the pod's requests, loosen its node selector or affinity, or add nodes",
    Reason.NOT_READY: "Check the probe's port and path, or the readiness gate, and what the program waits for",
    Reason.VOLUME_MOUNT: "Check that the Secret, ConfigMap or claim exists, and that no other node holds the volume",
    Reason.POD_SANDBOX: "Check the network plugin and the free addresses on node {node}",
    Reason.NODE_NOT_READY: "Look at the node: kubectl describe node {node}{flags}",
    Reason.EVICTED: "Compare the pod's requests with what it uses, and look for pressure on node {node}",
    Reason.ROLLING_OUT: "Look closer: kubectl describe pod {pod}{flags}",
}
_FOR_DETAILS = {
    FaultDetail.KILLED_FOR_LIVENESS: (
        "Check the liveness probe's port, path and timeout. If the program is slow to start, add a startupProbe. "
        "Whole log: {logs}"
    ),
    FaultDetail.KILLED_FOR_STARTUP: (
        "Check the startup probe's port and path. If the program needs longer, raise its failureThreshold. "
        "Whole log: {logs}"
    ),
    FaultDetail.FAILING_LIVENESS: "Check the liveness probe's port, path and timeout. A restart will follow",
    FaultDetail.POST_START_HOOK: "Check the command or address in the container's lifecycle.postStart",
    FaultDetail.NODE_BUSY: (
        "The kubelet tries again by itself. If this lasts, look at: kubectl describe node {node}{flags}"
    ),
    FaultDetail.OUT_OF_DISK: (
        "Compare what the pod writes with its ephemeral-storage limits and emptyDir sizes, and with the free disk on "
        "node {node}"
    ),
    FaultDetail.REFUSED_BY_NODE: (
        "Node {node} will not run such a pod. It says why in: kubectl describe pod {pod}{flags}"
    ),
    FaultDetail.INITIALIZING: "See what the init container waits for: {logs}",
    FaultDetail.KEPT_ALIVE: "If it is a proxy or an agent, make it an init container with restartPolicy: Always",
}
_DESCRIBE = "Look closer: kubectl describe {object}{flags}"
_FOR_TARGETS = {
    Reason.AWAITING_RELEASE: "Apply the release, or correct what is expected",
    Reason.NOT_FOUND: "Apply it, or check its name and namespace",
    Reason.GENERATION_NOT_OBSERVED: "If this lasts, check that its controller is running",
    Reason.NO_STATUS: "Check that its controller is running",
    Reason.TERMINATING: "If this lasts, look at its finalizers",
    Reason.JOB_FAILED: "A failed Job does not run again. Fix the cause, delete the Job and apply it anew",
    Reason.CONDITION_NOT_MET: _DESCRIBE,
    Reason.TARGET_FAILED: _DESCRIBE,
    Reason.UNAVAILABLE: _DESCRIBE,
    Reason.PROGRESS_DEADLINE_EXCEEDED: "If it is only slow, allow a longer progress deadline",
    Reason.DEADLINE_EXCEEDED: "If it is only slow, raise the gate's deadlineSeconds",
}
# For when the pods that showed it have been deleted.
_WITHOUT_PODS = {
    Reason.OUT_OF_MEMORY: _FOR_PODS[Reason.OUT_OF_MEMORY],
    Reason.EVICTED: "See why its pods were evicted: kubectl get events --field-selector reason=Evicted{flags}",
}
# With a pod at fault, these would only distract.
_LAST_RESORTS = (Reason.PROGRESS_DEADLINE_EXCEEDED, Reason.DEADLINE_EXCEEDED, Reason.UNAVAILABLE)


def for_pods(group: FaultGroup, log: ContainerLog | None, flags: str) -> str:
    pod, container = group.pods[0], group.container
    previous = log.previous if log else bool(container and container.exit and container.state != "terminated")
    which = (f" -c {container.name}" if container else "") + (" --previous" if previous else "")
    logs = f"kubectl logs {pod.meta.name}{which}{flags}"
    words = _FOR_DETAILS[group.detail] if group.detail else _FOR_PODS.get(group.reason, _FOR_PODS[Reason.ROLLING_OUT])
    return words.format(pod=pod.meta.name, node=pod.node, logs=logs, flags=flags)


def for_target(target: TargetReport, flags: str, *, pods_at_fault: bool) -> str:
    facts = messages.facts_of(target.message)
    if facts.scaled_to_zero:
        return "Its pods are gone, but the release is still at fault. Apply a fixed or an earlier one, and scale it up"
    if Reason.FAILED_CREATE in (target.reason, facts.waiting_reason):
        return refusals.advice_for(target.message, flags)
    if pods_at_fault and target.reason in _LAST_RESORTS:
        return ""
    words = _FOR_TARGETS.get(target.reason) or ("" if pods_at_fault else _WITHOUT_PODS.get(target.reason, ""))
    return words.format(object=kubectl_name(target), flags=flags)


def kubectl_name(target: TargetReport) -> str:
    """A custom kind gets its group, since Knative's Service, for one, is not what `service/web` means."""
    kind = Kind(target.api_version, target.kind)
    group = "" if kind in BUILT_IN or not kind.group else f".{kind.group}"
    return f"{kind.name.lower()}{group}/{target.name}"
