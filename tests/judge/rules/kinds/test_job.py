"""Jobs and bare Pods."""

import pytest

from tests.judge.objects import condition, event, job, merged, pod, stamp, target
from tests.judge.replicas import crashing, evicted, exited, ready, running, unready, unschedulable, waiting
from tests.judge.scene import Scene

MIGRATE = target("Job", "migrate")
ONCE = {"restartPolicy": "Never"}


@pytest.mark.parametrize(
    ("objects", "at_once", "later"),
    [
        (job(ended="Complete"), "Passed/RolloutComplete", None),
        (job(ended="Complete", status={"failed": 4}), "Passed/RolloutComplete", None),
        (job(ended="Complete", metadata={"deletionTimestamp": stamp(0)}), "Passed/RolloutComplete", None),
        (job(running(), metadata={"deletionTimestamp": stamp(0)}), "Progressing/Terminating", None),
        (job(ended="Failed", succeeded=1), "Failed/JobFailed", None),
        (job(succeeded=1), "Progressing/RollingOut", None),
        (job(status={"conditions": [condition("Complete", False)]}), "Progressing/RollingOut", None),
        (job(status={"conditions": [condition("Suspended", False)]}), "Progressing/RollingOut", None),
        (job(spec={"suspend": True}), "Progressing/Suspended", None),
        (job(crashing()), "Progressing/RollingOut", None),
        (job(exited(phase="Failed"), unready()), "Progressing/RollingOut", None),
        (job(unschedulable()), "Progressing/Unschedulable", None),
        (job(waiting("ErrImagePull", "not found")), "Progressing/ImagePull", "Failed/ImagePull"),
        ([*job(), event(job()[0], "FailedCreate", "quota")], "Progressing/FailedCreate", "Failed/FailedCreate"),
        ([*job(running()), event(job()[0], "FailedCreate", "quota")], "Progressing/RollingOut", None),
    ],
)
def test_job(objects, at_once, later):
    scene = Scene(objects, MIGRATE)
    assert (scene.verdict, scene.until(100)) == (at_once, later or at_once)


def test_a_failed_job_says_why():
    assert "BackoffLimitExceeded" in Scene(job(ended="Failed"), MIGRATE).status.message


@pytest.mark.parametrize(
    ("replica", "verdict"),
    [
        (ready(), "Passed/RolloutComplete"),
        (waiting(), "Progressing/RollingOut"),
        (crashing(), "Failed/CrashLoop"),
        (evicted(), "Failed/TargetFailed"),
        (ready().leaving(30), "Progressing/Terminating"),
        (ready().but(spec=ONCE), "Progressing/RollingOut"),
        (exited(code=0, phase="Succeeded").but(spec=ONCE), "Passed/RolloutComplete"),
        (exited(code=0, phase="Succeeded"), "Failed/TargetFailed"),
        (exited(phase="Failed").but(spec=ONCE), "Failed/TargetFailed"),
        (exited(code=137, reason="OOMKilled", phase="Failed").but(spec=ONCE), "Failed/OutOfMemory"),
    ],
)
def test_pod(replica, verdict):
    assert Scene([pod(replica)], target("Pod")).until(100) == verdict


@pytest.mark.parametrize("generation", [2, None])
def test_ready_lingers_after_an_image_is_changed_in_place(generation):
    def changed(replica):
        spec = {"containers": [{"name": "app", "image": "example.com/web:2"}]}
        return [merged(pod(replica.but(spec=spec)), {"metadata": {"generation": generation, "uid": "same"}})]

    scene = Scene([pod(ready(1).but(metadata={"uid": "same"}))], target("Pod"))
    scene.see(changed(ready(1)), at=5)
    scene.see(changed(ready(2, at=50, restarts=1, ran=3650)), at=50)
    scene.until(100)
    assert scene.timeline[1:] == [
        (5, "Progressing/RollingOut"),
        (50, "Progressing/Stabilizing"),
        (60, "Passed/RolloutComplete"),
    ]
    assert Scene(changed(ready(1)), target("Pod")).verdict == "Progressing/RollingOut"


KILLED = {"code": 137, "reason": "OOMKilled"}


@pytest.mark.parametrize(
    ("replica", "reason", "says"),
    [
        (crashing(**KILLED), "OutOfMemory", "container app in pod migrate-0 keeps running out of memory"),
        (exited(**KILLED, phase="Failed"), "OutOfMemory", "ran out of memory"),
        (running(restarts=1), "RollingOut", "exited with code 3"),
        (evicted(), "RollingOut", "was evicted"),
        (unschedulable(), "Unschedulable", "Insufficient cpu"),
    ],
)
def test_what_goes_wrong_in_a_jobs_pod_is_named_and_outlives_the_pod(replica, reason, says):
    scene = Scene(job(replica), MIGRATE)
    assert (scene.until(100), says in scene.status.message) == (f"Progressing/{reason}", True)
    scene.see(job())
    for objects in (job(ended="Failed"), []):
        assert (scene.see(objects), scene.status.message.count(says)) == ("Failed/JobFailed", 1)
    assert says not in scene.see(job(ended="Failed", revision=3)) + scene.status.message


@pytest.mark.parametrize(("code", "named"), [(3, True), (137, False)])
def test_a_pod_that_is_stopped_with_its_job_has_not_failed(code, named):
    scene = Scene(job(exited(code=code).leaving(5), ended="Failed"), MIGRATE)
    assert ("exited with code" in scene.status.message) == named


@pytest.mark.parametrize(
    ("injected", "verdict"), [(True, "Failed/ProgressDeadlineExceeded"), (False, "Progressing/RollingOut")]
)
def test_a_proxy_that_keeps_a_job_alive_is_named_and_does_no_work_if_it_was_injected(injected, verdict):
    containers = [{"name": name, "image": "example.com/web:2"} for name in ("app", "proxy")]
    spec = {} if injected else {"template": {"spec": {"containers": containers}}}
    scene = Scene(job(exited(code=0).beside(running()), spec=spec), MIGRATE)
    assert scene.until(1000) == verdict
    assert "container app has ended, but pod migrate-0 runs on for container proxy" in scene.status.message


@pytest.mark.parametrize(
    ("manager", "status", "state"),
    [
        ("kueue.x-k8s.io/multikueue", {"active": 1}, "Progressing"),
        ("kueue.x-k8s.io/multikueue", {"startTime": stamp(0)}, "Progressing"),
        ("example.com/not-installed", {}, "Failed"),
        ("kubernetes.io/job-controller", {"active": 1}, "Failed"),
    ],
)
def test_a_job_that_runs_elsewhere_needs_no_pod_here(manager, status, state):
    scene = Scene(job(spec={"managedBy": manager}, status=status), MIGRATE)
    assert (scene.until(1000).partition("/")[0], manager in scene.status.message) == (state, "job-" not in manager)


@pytest.mark.parametrize("phase", ["Running", "Failed"])
def test_a_sidecar_that_was_stopped_with_its_pod_is_not_blamed(phase):
    replica = exited(phase=phase).beside(exited(code=143), init=True, restartPolicy="Always").but(spec=ONCE)
    scene = Scene([pod(replica)], target("Pod"))
    assert (scene.until(60).partition("/")[0], "container app" in scene.status.message) == ("Failed", True)


def test_trouble_that_a_jobs_pod_got_over_is_not_blamed_for_its_failure():
    scene = Scene(job(unschedulable()), MIGRATE)
    scene.see(job(running()), at=30)
    scene.see(job(ended="Failed"), at=500)
    assert "scheduled" not in scene.status.message
