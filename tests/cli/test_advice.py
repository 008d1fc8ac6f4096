"""What `explain` suggests. Refusals that a bare control plane can give are tested against one."""

import pytest

from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot
from rolloutgate.judge.rules.clock import Clock
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.releases.explain import advice, faults
from rolloutgate.releases.reports import TargetReport
from tests.judge.objects import T0, event, resource, stamp
from tests.judge.scene import record_of


def for_target(reason, message, api_version="apps/v1", kind="Deployment"):
    target = TargetReport(api_version, kind, "shop", "web", State.FAILED, reason, message, 1, 0, 0, "", "")
    return advice.for_target(target, " -n shop", pods_at_fault=False)


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        ('admission webhook "a.example.com" denied the request: exceeded quota: {x}', "as the admission webhook"),
        ('Internal error occurred: failed calling webhook "a.example.com": no endpoints', "gave no answer"),
        ("ValidatingAdmissionPolicy 'owners' with binding 'b' denied request", "admissionpolicy owners -n shop"),
        ("failed quota: compute: must specify limits.cpu for: app", "Give every container the requests"),
        ("insufficient quota to match these scopes", "kubectl describe quota -n shop"),
        ("unable to create new content in namespace shop because it is being terminated", "is being deleted"),
        ('Pod "web-1" is invalid: spec.containers[0].volumeMounts[0].name: Not found', "Correct the field"),
        ("it keeps creating ReplicaSets, because each is stored with", "webhook that changes ReplicaSets"),
        ("something else", "reason=FailedCreate -n shop"),
    ],
)
def test_advice_fits_the_refusal(refusal, words):
    assert words in for_target(Reason.FAILED_CREATE, f"pods cannot be created: {refusal}")


def test_a_refusal_that_ran_into_a_deadline_is_not_called_slow():
    message = "no progress for 600s (FailedCreate): pods cannot be created: exceeded quota: pods, requested: pods=1"
    assert for_target(Reason.PROGRESS_DEADLINE_EXCEEDED, message).endswith("kubectl describe quota pods -n shop")


def test_scaling_to_zero_is_not_taken_for_a_fix():
    assert "still at fault" in for_target(Reason.OUT_OF_MEMORY, "it was scaled to zero while failing: it ran out")


def test_a_custom_kind_is_named_with_its_group():
    words = for_target(Reason.TARGET_FAILED, "", "serving.knative.dev/v1", "Service")
    assert words.endswith("kubectl describe service.serving.knative.dev/web -n shop")


PROBE = {"tcpSocket": {"port": 9}, "periodSeconds": 3}
RUNNING = {"state": {"running": {"startedAt": stamp(-20)}}}


def ended(code):
    return {"terminated": {"exitCode": code, "startedAt": stamp(-20), "finishedAt": stamp(-5)}}


def looping(code, reason="CrashLoopBackOff"):
    return {"state": {"waiting": {"reason": reason}}, "lastState": ended(code), "restartCount": 2}


def pod(report, container=None, ready=False, more=None, **status):
    """Its container is `app`. `more` is a second one: its group in the spec, its name and its status."""
    spec = {"nodeName": "node-0", "containers": [{"name": "app", "image": "app:1", **(container or {})}]}
    status = {"phase": "Running", "containerStatuses": [{"name": "app", "ready": ready, **report}], **status}
    status["conditions"] = [{"type": "Ready", "status": str(ready), "lastTransitionTime": stamp(-20)}]
    if more:
        group, name, state = more
        spec["restartPolicy"] = "Never"
        spec.setdefault(group, []).append({"name": name, "image": "other:1"})
        status.setdefault(f"{group[:-1]}Statuses", []).append({"name": name, **state})
    return resource("v1", "Pod", "web", spec=spec, status=status)


def evicted(reason, message, phase="Failed"):
    return pod({"state": ended(0)}, phase=phase, reason=reason, message=message)


BUSY = {"state": {"waiting": {"reason": "CreateContainerError", "message": "context deadline exceeded"}}}
PODS = {
    "liveness kill": (pod(looping(0), {"livenessProbe": PROBE}), "Liveness", "app", "Check the liveness probe's"),
    "startup kill": (pod(looping(137), {"startupProbe": PROBE}), "Startup", "app", "Check the startup probe's"),
    "own crash": (pod(looping(3), {"livenessProbe": PROBE}), "", "app", "Whole log: kubectl logs web -c app --prev"),
    "failing liveness": (pod(RUNNING, {"livenessProbe": PROBE}, True), "Liveness", "app", "Check the liveness"),
    "unready": (pod(RUNNING, {"readinessProbe": PROBE}), "Readiness", "app", "Check the probe's port"),
    "hook": (pod(looping(0, "PostStartHookError")), "", "app", "Check the command or address"),
    "busy node": (pod(BUSY), "", None, "The kubelet tries again by itself"),
    "disk": (evicted("Evicted", "Usage of EmptyDir volume exceeds", "Succeeded"), "", None, "Compare what the pod wr"),
    "memory": (evicted("Evicted", "The node was low on resource: memory"), "", None, "Compare the pod's requests"),
    "refused": (evicted("SysctlForbidden", "forbidden sysctl"), "", None, "Node node-0 will not run such a pod"),
    "init": (
        pod({"state": {"waiting": {"reason": "PodInitializing"}}}, more=("initContainers", "setup", RUNNING)),
        "",
        "setup",
        "See what the init container waits for: kubectl logs web -c setup -n shop",
    ),
    "proxy": (
        pod({"state": ended(0)}, more=("containers", "proxy", {**RUNNING, "ready": True})),
        "",
        "proxy",
        "If it is a proxy",
    ),
}


@pytest.mark.parametrize("case", PODS)
def test_advice_and_log_fit_what_is_wrong_with_the_pod(case):
    body, probe, container, words = PODS[case]
    failures = event(body, "Unhealthy", f"{probe} probe failed: connection refused", at=-5, count=3)
    failures["involvedObject"]["fieldPath"] = "spec.containers{app}"
    records = [record_of(each) for each in (body, *([failures] if probe else []))]
    look = RuleContext(Snapshot(records), Evidence(), Spec(()), Clock(T0), None)
    (group,) = faults.group_by_fault(records[:1], look, slow_too=True)
    assert (group.container and group.container.name) == container
    assert advice.for_pods(group, None, " -n shop").startswith(words)


@pytest.mark.parametrize(("reason", "words"), [(Reason.OUT_OF_MEMORY, "limits.memory"), (Reason.EVICTED, "=Evicted")])
def test_there_is_advice_when_the_pods_are_gone(reason, words):
    assert words in for_target(reason, "")
