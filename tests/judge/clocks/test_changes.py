"""Changes that make no new revision: resizes, autoscalers' bounds, and scaling to zero."""

from fractions import Fraction

import pytest

from rolloutgate.judge.objects.quantities import parse_quantity
from tests.judge.objects import (
    WORKLOADS,
    condition,
    deployment,
    event,
    merged,
    pod,
    resource,
    selecting,
    target,
    workload,
)
from tests.judge.replicas import crashing, ready, unready, waiting
from tests.judge.scene import Scene

DATA = target("PersistentVolumeClaim", "data")
USER = pod(ready().but(spec={"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}]}))
NODE_NEXT = {"conditions": [condition("FileSystemResizePending")]}
REFUSED = {"allocatedResourceStatuses": {"storage": "ControllerResizeInfeasible"}}
FASTER = {"volumeAttributesClassName": "fast"}


def claim(asks="2Gi", has="1Gi", spec=(), **status):
    spec = {"resources": {"requests": {"storage": asks}}, **dict(spec)}
    status = {"phase": "Bound", "capacity": {"storage": has}, **status}
    return resource("v1", "PersistentVolumeClaim", "data", spec=spec, status=status)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1Gi", 2**30),
        ("1.5G", 15 * 10**8),
        ("1e3", 1000),
        ("1E", 10**18),
        ("500m", Fraction(1, 2)),
        (7, 7),
        ("2k", 2000),
    ]
    + [(each, None) for each in ("", "1K", "Gi", "-1", "1e999", "9" * 5000, None, "²")],
    ids=lambda each: str(each)[:9],
)
def test_quantity(text, value):
    assert parse_quantity(text) == value


@pytest.mark.parametrize(
    ("objects", "verdict", "says"),
    [
        ([claim()], "Progressing/RollingOut", "resize from 1Gi to 2Gi has not finished"),
        ([claim("1024Mi")], "Passed/RolloutComplete", "bound"),
        ([claim("1G")], "Passed/RolloutComplete", "bound"),
        ([claim(), event(claim(), "VolumeResizeFailed", "quota")], "Progressing/RollingOut", "(quota)"),
        ([claim(**NODE_NEXT)], "Passed/AwaitingConsumer", "when a pod next mounts it"),
        ([claim(**NODE_NEXT), USER], "Progressing/RollingOut", "restart the pod"),
        ([claim("3Gi", **NODE_NEXT, allocatedResources={"storage": "2Gi"})], "Progressing/RollingOut", "not finished"),
        ([claim(**REFUSED)], "Failed/TargetFailed", "was refused"),
        ([claim(**REFUSED, allocatedResources={"storage": "9Ti"})], "Progressing/RollingOut", "not finished"),
        ([claim("1Gi", spec=FASTER)], "Progressing/RollingOut", "VolumeAttributesClass fast"),
        ([claim("1Gi", spec=FASTER, currentVolumeAttributesClassName="fast")], "Passed/RolloutComplete", "bound"),
        (
            [
                claim(
                    "1Gi",
                    spec=FASTER,
                    modifyVolumeStatus={"status": "Infeasible", "targetVolumeAttributesClassName": "fast"},
                )
            ],
            "Failed/TargetFailed",
            "refused",
        ),
    ],
)
def test_claim(objects, verdict, says):
    scene = Scene(objects, DATA)
    assert (scene.until(100), scene.attempt, says in scene.status.message) == (verdict, 1, True)


def resizing(*conditions, applied="1", observed=2, **status):
    replica = ready()
    (container,) = replica.patch["status"]["containerStatuses"]
    status |= {"conditions": [condition("Ready"), *conditions], "observedGeneration": observed}
    status |= {"containerStatuses": [container | {"resources": {"limits": {"cpu": applied}}}]}
    spec = {"containers": [{"name": "app", "image": "example.com/web:2", "resources": {"limits": {"cpu": "2"}}}]}
    return merged(pod(replica.but(spec=spec, status=status)), {"metadata": {"generation": 2}})


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (resizing(applied="2"), "Passed/RolloutComplete"),
        (resizing(applied="2", observed=1), "Passed/RolloutComplete"),
        (resizing(observed=1), "Progressing/RollingOut"),
        (resizing(condition("PodResizeInProgress")), "Progressing/RollingOut"),
        (resizing(condition("PodResizePending", reason="Deferred")), "Progressing/RollingOut"),
        (resizing(condition("PodResizePending", reason="Infeasible")), "Failed/TargetFailed"),
        (resizing(condition("PodResizePending", reason="Infeasible", observedGeneration=1)), "Progressing/RollingOut"),
        (resizing(resize="Infeasible"), "Failed/TargetFailed"),
    ],
)
def test_pod(body, verdict):
    scene = Scene([body], target("Pod"))
    assert (scene.until(100), "resize" in scene.status.message) == (verdict, "Passed" not in verdict)


def autoscaler(floor, current, desired):
    status = {"conditions": [condition("AbleToScale"), condition("ScalingActive")]}
    status |= {"currentReplicas": current, "desiredReplicas": desired}
    spec = {"minReplicas": floor, "maxReplicas": 9}
    return resource("autoscaling/v2", "HorizontalPodAutoscaler", "web", spec=spec, status=status)


@pytest.mark.parametrize(
    ("entry", "before", "asked", "done"),
    [
        (DATA, claim("1Gi"), claim(), claim(has="2Gi")),
        (target("Pod"), pod(ready()), resizing(observed=1), resizing(applied="2")),
        (target("HorizontalPodAutoscaler"), autoscaler(1, 1, 1), autoscaler(3, 1, 1), autoscaler(3, 3, 3)),
    ],
)
def test_a_request_withdraws_a_pass_until_it_is_carried_out(entry, before, asked, done):
    scene = Scene([before], entry)
    assert (scene.see([asked], at=50), scene.attempt) == ("Progressing/RollingOut", 2)
    scene.see([done], at=60)
    assert (scene.until(80), scene.attempt) == ("Passed/RolloutComplete", 2)


def test_a_service_that_becomes_a_load_balancer_waits_for_its_address():
    service = resource("v1", "Service", "web", spec={"type": "ClusterIP", "clusterIP": "10.96.0.7"})
    scene = Scene([service], target("Service"))
    assert scene.see([merged(service, {"spec": {"type": "LoadBalancer"}})]) == "Progressing/ConditionNotMet"


def test_a_resize_that_0_1_passed_begins_no_attempt_after_an_upgrade():
    scene = Scene([claim("1Gi")], DATA)
    del scene.body["status"]["targets"][0]["revision"]
    scene.see([claim()])
    assert (scene.until(1000), scene.attempt) == ("Passed/RolloutComplete", 1)


def test_a_resize_of_a_selected_pod_begins_no_attempt():
    scene = Scene([pod(ready())], selecting("Pod"))
    scene.see([resizing(condition("PodResizeInProgress"))])
    assert (scene.until(500), scene.attempt) == ("Passed/RolloutComplete", 1)


def at_zero(kind, *replicas, **patch):
    return workload(kind, *replicas, desired=0, metadata={"generation": 3}, **patch)


@pytest.mark.parametrize("kind", WORKLOADS)
@pytest.mark.parametrize(
    ("replica", "scaled", "fails", "reason"),
    [
        (crashing(), 100, 60, "CrashLoop"),
        (crashing(), 20, 60, "CrashLoop"),
        (unready(), 700, 600, "ProgressDeadlineExceeded"),
    ],
)
def test_scaling_to_zero_is_no_recovery(kind, replica, scaled, fails, reason):
    scene = Scene(workload(kind, replica), target(kind))
    scene.see(at_zero(kind, replica, status={"observedGeneration": 2}), at=scaled)
    scene.see(at_zero(kind, replica.leaving(scaled + 5)))
    scene.see(at_zero(kind), at=scaled + 5)
    scene.until(5000)
    assert (scene.timeline[1:], scene.outcomes) == ([(fails, f"Failed/{reason}")], ["Failed"])
    assert scene.status.message.count("scaled to zero while failing") == 1
    scene.see(workload(kind, ready(at=5000), metadata={"generation": 4}))
    assert (scene.until(5010), scene.attempt) == ("Passed/RolloutComplete", 1)


def test_nor_is_it_for_a_gate_that_is_degraded():
    scene = Scene(deployment(ready()))
    scene.see(deployment(crashing()))
    scene.see(at_zero("Deployment"), at=100)
    assert (scene.until(1000), scene.status.message.count("scaled to zero")) == ("Degraded/CrashLoop", 1)
    scene.see(deployment(ready(at=1000), metadata={"generation": 4}))
    assert scene.until(1010) == "Passed/RolloutComplete"


def test_nor_does_it_rewrite_the_failure_of_selected_pods():
    scene = Scene([pod(ready(), "api"), pod(crashing(), "web")], selecting("Pod"))
    scene.see([pod(ready(), "api")], at=100)
    assert scene.outcomes == ["Failed", "Passed"]


def test_old_pods_leaving_with_the_failed_ones_is_no_progress():
    scene = Scene(deployment(ready(1), crashing(), desired=1))
    scene.see(at_zero("Deployment"), at=100)
    assert scene.until(1000) == "Failed/CrashLoop"


def test_a_rollout_with_nothing_wrong_may_be_scaled_to_zero_and_a_retry_accepts_a_failed_one():
    scene = Scene(deployment(unready(), waiting()))
    assert scene.see(at_zero("Deployment"), at=30) == "Passed/ScaledToZero"
    scene = Scene(deployment(crashing()))
    scene.see(at_zero("Deployment"), at=100)
    assert (scene.retry("1"), scene.outcomes) == ("Passed/ScaledToZero", ["Failed", "Passed"])


@pytest.mark.parametrize("kind", WORKLOADS)
@pytest.mark.parametrize(
    ("replica", "options", "reason"),
    [
        (ready(), {}, "RollingOut"),
        (ready(1), {}, "RollingOut"),
        (ready(), {"minReady": 0}, None),
        (ready().leaving(30), {}, None),
        (ready().leaving(30), {"waitForOldPods": True}, "OldPodsTerminating"),
    ],
)
def test_at_zero_the_pods_must_go(kind, replica, options, reason):
    scene = Scene(at_zero(kind, replica), target(kind, **options))
    assert (scene.status.reason if scene.status.state != "Passed" else None) == reason
    assert scene.see(at_zero(kind), at=700).startswith("Passed")
