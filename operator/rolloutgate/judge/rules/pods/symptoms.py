"""What is wrong with one pod."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.kinds import NODE, Key
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.container import Container
from rolloutgate.judge.objects.event import latest_event
from rolloutgate.judge.objects.images import plainly_differ
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds.node import Node
from rolloutgate.judge.rules.pods import liveness, stability
from rolloutgate.judge.rules.pods.exits import describe_exit, killing_probe

CRASHES = frozenset({Reason.CRASH_LOOP, Reason.OUT_OF_MEMORY})

_PULL_FAILURES = frozenset(
    {
        "ErrImagePull",
        "ImagePullBackOff",
        "ErrImageNeverPull",
        "ImageInspectError",
        "RegistryUnavailable",
        "SignatureValidationFailed",
    }
)
_CONFIG_FAILURES = frozenset({"CreateContainerConfigError", "CreateContainerError"})
_START_FAILURES = frozenset({"CrashLoopBackOff", "RunContainerError", "PostStartHookError", "PreStartHookError"})

# The kubelet or the runtime is slow, or is cut off for a moment. They try again, and nothing in the release is wrong.
_NODE_BUSY = re.compile(
    r"failed to reserve container name|is reserved|Kubelet may be retrying|deadline ?exceeded|context canceled"
    r"|timed out|\btimeout\b|failed to sync \w+ cache|have not yet been read|no relationship found between node"
    r"|host IP unknown|connection (refused|reset)|code = Unavailable|transport is closing|error reading from server"
    r"|ttrpc: closed|too many requests|etcdserver|unable to handle the request",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"')
_PULLED_IMAGE = re.compile(r'\bimage \\?"([^"\\]+)')
# A pod turns unready a moment after its container's crash, by which time the next run may have begun.
_UNREADY_WITHIN = timedelta(seconds=3)

# Why a pull failed: the pattern, our words for it, and whether it often heals by itself. The first match counts.
_PULL_ERRORS = tuple(
    (re.compile(pattern, re.IGNORECASE), words, heals)
    for pattern, words, heals in (
        (r"too ?many ?requests|rate limit|qps exceeded|(status|code)\D{0,8}429\b", "pulls are being throttled", True),
        (r"\btimeout\b|timed out|deadline exceeded|context canceled", "the pull timed out", True),
        (
            r"(status|code)\D{0,8}5\d\d\b|: 5\d\d [a-z]|bad gateway|(service|registry) ?unavailable|internal server",
            "the registry answers with a server error",
            True,
        ),
        (r"ErrImageNeverPull", "it is not on the node, and imagePullPolicy is Never", False),
        (r"no match for platform|no matching manifest", "it is not built for the node's platform", False),
        (r"unauthorized|denied|forbidden|authoriz|credentials", "access is denied. Check imagePullSecrets", False),
        (r"not found|manifest unknown|name unknown", "the registry has no such image or tag", False),
        (r"x509|certificate", "the node does not trust the registry's certificate", False),
        (r"no such host|connection refused|unreachable|no route", "the registry cannot be reached", False),
    )
)


class Symptom(NamedTuple):
    """The main thing that is wrong with one pod."""

    reason: Reason
    # How a message begins, as in "container app". Empty if it is the whole pod.
    subject: str
    # What follows the subject. For a whole pod, it must fit one pod or several.
    predicate: str
    # Whether it fails the target by lasting, or is left to a deadline.
    fails: bool
    since: datetime
    # One crash alone. It starts the grace period, but it takes another to fail the target.
    once: bool = False
    # The name of the container at fault. Empty if it is the whole pod.
    container: str = ""
    # The container's postStart hook failed.
    hook_failed: bool = False
    # The last of several kills for a probe. A kubelet reports one with the next start, so the pod may never be unready.
    recurred: datetime = LONG_AGO


def diagnose(pod: Pod, look: RuleContext) -> Symptom | None:
    """What is wrong with a pod that has not ended. The first check that finds something names it.

    A container's exit is worded in exits.py, which Jobs and ended pods use too. Evictions are in evictions.py.
    """
    node_trouble = None if pod.ready else _node_trouble(pod, look)
    for container in pod.containers:
        found = _container_symptom(container, pod, look)
        # On a node that is not ready, a container's status is stale. So the node is named, unless there was a crash.
        if found and (node_trouble is None or found.reason in CRASHES):
            return found
    if pod.ready:
        return _failing_liveness(pod, look)
    if pod.unschedulable:
        return _named_only(Reason.UNSCHEDULABLE, f"cannot be scheduled: {pod.unschedulable}", pod)
    return node_trouble or _not_started(pod, look) or _unready_since_crash(pod, look) or _not_ready(pod, look)


def _container_symptom(container: Container, pod: Pod, context: RuleContext) -> Symptom | None:
    waiting = container.waiting_reason
    if waiting == "InvalidImageName":
        return _in_container(
            container, pod, Reason.INVALID_IMAGE, f"has an invalid image name: {clip(container.image)}", fails=True
        )
    if waiting in _PULL_FAILURES:
        return _pull_failure(container, pod, context)
    if waiting in (*_CONFIG_FAILURES, "RunContainerError") and _is_node_busy(container.waiting_message):
        words = f"is held up by its node's kubelet or container runtime: {clip(container.waiting_message)}"
        return _in_container(container, pod, Reason.POD_SANDBOX, words, fails=False)
    if waiting in _CONFIG_FAILURES:
        words = f"cannot be created: {clip(container.waiting_message)}"
        return _in_container(container, pod, Reason.CONFIG_ERROR, words, fails=True)
    if container.exit is None and waiting not in _START_FAILURES:
        return None
    return _crash(container, pod, context)


def _is_node_busy(message: str) -> bool:
    # A missing Secret, ConfigMap or key may have any name.
    mistake = "couldn't find key" in message or message.endswith("not found")
    return not mistake and bool(_NODE_BUSY.search(_QUOTED.sub("", message)))


def _crash(container: Container, pod: Pod, context: RuleContext) -> Symptom | None:
    """A looping container shows as running or terminated for much of its first minute, so go by its restarts."""
    ended = container.exit
    if container.state == "terminated":
        crashing = ended is not None and (ended.code != 0 or ended.reason == "OOMKilled" or not _ends(container, pod))
        # The kubelet stops a pod's sidecars once its work is done.
        crashing = crashing and not (container.sidecar and _work_is_over(pod))
    else:
        crashing = (
            container.waiting_reason in _START_FAILURES
            or stability.may_crash_again(container, pod, context)
            or _may_be_killed_again(container, pod, context)
        )
    if not crashing:
        return None
    if ended is None:
        hook = container.waiting_reason == "PostStartHookError"
        words = "fails its postStart hook" if hook else f"keeps failing to start ({container.waiting_reason})"
        return _in_container(container, pod, Reason.CRASH_LOOP, words, fails=True)._replace(hook_failed=hook)
    backing_off = container.waiting_reason == "CrashLoopBackOff"
    # While it runs, its restart count includes the crash that is described.
    repeats = backing_off or container.restarts > (1 if container.state == "running" else 0)
    looping = backing_off or stability.crashes_repeatedly(container)
    restarted = pod.restart_policy != "Never" or not _ends(container, pod)
    once = restarted and not container.waiting_reason and (not repeats or ended.seconds >= stability.LONG_RUN_SECONDS)
    reason, words, hook_failed = describe_exit(container, ended, pod, context, repeats=repeats)
    # The kubelet gives no times for a container that it has lost (ContainerStatusUnknown).
    crashed = pod.since if ended.finished == LONG_AGO else ended.finished
    since = pod.meta.created if looping else crashed
    symptom = _in_container(container, pod, reason, words, fails=True)
    killed_again = not once and container.state == "running" and killing_probe(container, pod, context)
    recurred = stability.earliest_end(container, pod) if killed_again else LONG_AGO
    return symptom._replace(since=since, once=once, hook_failed=hook_failed, recurred=recurred)


def _ends(container: Container, pod: Pod) -> bool:
    """It is meant to run to completion."""
    return container.runs_once or (pod.restart_policy != "Always" and not container.init)


def _work_is_over(pod: Pod) -> bool:
    return pod.restart_policy != "Always" and all(
        each.state == "terminated" for each in pod.containers if not each.init
    )


def _may_be_killed_again(container: Container, pod: Pod, context: RuleContext) -> bool:
    """Kills for a liveness probe come far apart, so their grace period runs on from one to the next."""
    killed = container.liveness is not None and killing_probe(container, pod, context) == container.liveness
    return killed and stability.liveness_unproven(container, pod, context)


def _failing_liveness(pod: Pod, context: RuleContext) -> Symptom | None:
    if not context.snapshot.children(pod.meta.uid):
        return None  # It has no Events, like nearly every pod.
    for each in pod.containers:
        if each.liveness and liveness.is_failing(each, pod, context, stability.started(each, pod, context)):
            return _in_container(each, pod, Reason.NOT_READY, f"is failing its {each.liveness.title}", fails=False)
    return None


def _unready_since_crash(pod: Pod, context: RuleContext) -> Symptom | None:
    """A container that crashed runs again. That fails nothing, but is the likeliest reason that the pod is late."""
    for each in pod.containers:
        ended = each.exit
        # An init container counts as ready only once it has succeeded.
        if ended is None or each.state != "running" or each.ready or pod.since - each.started > _UNREADY_WITHIN:
            continue
        reason, words, hook_failed = describe_exit(each, ended, pod, context, repeats=False)
        # A node's restart, a new image or a resize also ends a run.
        stopped = ended.code in (0, 143) or ended.reason in ("Unknown", "ContainerStatusUnknown")
        if not stopped or reason is Reason.OUT_OF_MEMORY or killing_probe(each, pod, context):
            since = f"has not passed its {each.probe}" if each.probe else "is not ready yet"
            symptom = _in_container(each, pod, reason, f"{words}. It runs again, and {since}", fails=False)
            return symptom._replace(hook_failed=hook_failed)
    return None


def _pull_failure(container: Container, pod: Pod, context: RuleContext) -> Symptom:
    # The image of a volume is pulled on the container's behalf, and fails in the container's status.
    named = _PULLED_IMAGE.search(container.waiting_message)
    image = named[1] if named and plainly_differ(named[1], container.image) else container.image
    event = latest_event(context.snapshot, pod.meta.uid, "Failed", about=image)
    words, heals = "", False
    for report in (f"{container.waiting_reason} {container.waiting_message}", event.message if event else ""):
        # Names and URLs are quoted, and may hold any word.
        report = _QUOTED.sub("", report.replace(image, ""))
        if known := next((each for each in _PULL_ERRORS if each[0].search(report)), None):
            words, heals = f": {known[1]}", known[2]
            break
    return _in_container(container, pod, Reason.IMAGE_PULL, f"cannot pull image {clip(image)}{words}", fails=not heals)


def is_on_unready_node(pod: Pod, look: RuleContext) -> bool:
    """Where Nodes cannot be read, the pod's own conditions tell."""
    node = look.snapshot.get(Key(NODE, "", pod.node)) if pod.node else None
    return not node.ready if isinstance(node, Node) else pod.overruled


def _node_trouble(pod: Pod, context: RuleContext) -> Symptom | None:
    if is_on_unready_node(pod, context) and not pod.unschedulable:
        return _named_only(Reason.NODE_NOT_READY, f"cannot run, because node {clip(pod.node)} is not ready", pod)
    return None


def _not_started(pod: Pod, context: RuleContext) -> Symptom | None:
    """Until a container has started, only Events tell what holds the pod up."""
    if any(each.state in ("running", "terminated") for each in pod.containers):
        return None
    mounts = ("FailedMount", "FailedAttachVolume", "FailedMapVolume")
    event = latest_event(context.snapshot, pod.meta.uid, *mounts, "FailedCreatePodSandBox", "NetworkNotReady")
    if event is None:
        return None
    if event.reason in mounts:
        return _named_only(Reason.VOLUME_MOUNT, f"cannot mount a volume: {clip(event.message)}", pod)
    return _named_only(Reason.POD_SANDBOX, f"cannot get a sandbox: {clip(event.message)}", pod)


def _not_ready(pod: Pod, context: RuleContext) -> Symptom | None:
    for each in pod.containers:
        if each.probe and context.clock.due_or_requeue(stability.started(each, pod, context), each.probe_delay):
            return _in_container(each, pod, Reason.NOT_READY, f"has not passed its {each.probe}", fails=False)
    if pod.unmet_gates and all(each.ready or each.runs_once for each in pod.containers):
        return _named_only(Reason.NOT_READY, f"cannot pass readiness gate {clip(', '.join(pod.unmet_gates))}", pod)
    return None


def _in_container(container: Container, pod: Pod, reason: Reason, predicate: str, *, fails: bool) -> Symptom:
    subject = f"{'init container' if container.init else 'container'} {clip(container.name, 63)}"
    return Symptom(reason, subject, predicate, fails, pod.meta.created, container=container.name)


def _named_only(reason: Reason, predicate: str, pod: Pod) -> Symptom:
    """These can all heal by themselves, as when a node is added. So they are named, and left to a deadline."""
    return Symptom(reason, "", predicate, fails=False, since=pod.meta.created)
