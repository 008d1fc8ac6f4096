"""What only a real kubelet does: probes, hooks, evictions, refusals and resizes."""

import pytest

from hack.cluster import eventually
from hack.objects import V1, resource, target, workload

IDLE = "trap 'exit 0' TERM; sleep 99999 & wait"
CLOSED_PORT = {"tcpSocket": {"port": 9}, "periodSeconds": 5}


@pytest.mark.parametrize(
    ("container", "says"),
    [
        ({"livenessProbe": CLOSED_PORT}, "for failing its liveness probe (TCP port 9)"),
        ({"startupProbe": CLOSED_PORT}, "for failing its startup probe (TCP port 9)"),
        ({"lifecycle": {"postStart": {"exec": {"command": ["false"]}}}}, "postStart hook"),
    ],
    ids=["liveness", "startup", "hook"],
)
def test_a_kill_by_the_kubelet_never_passes_and_is_named(world, container, says):
    world.apply(workload("Deployment", container=container))
    world.gate(failureGraceSeconds=10)
    world.until("Failed", "CrashLoop", says=["killed by the kubelet", says])
    world.never("Passed")


def test_the_first_kill_after_the_grace_period_fails_it(world):
    """With these timings the kubelet restarts it at once, and never reports it as unready, until the fifth kill."""
    world.apply(workload("Deployment", container={"livenessProbe": {"tcpSocket": {"port": 9}}}))
    world.gate(failureGraceSeconds=20)
    world.until("Failed", "CrashLoop", within=150)
    (pod,) = world.pods()
    assert pod["status"]["containerStatuses"][0]["restartCount"] == 2


def test_a_liveness_probe_that_succeeds_passes(world):
    world.apply(workload("Deployment", container={"livenessProbe": {"exec": {"command": ["true"]}}}))
    world.gate()
    world.until("Passed")
    assert {each.reason for each in world.seen()} <= {
        "GenerationNotObserved",
        "RollingOut",
        "Stabilizing",
        "RolloutComplete",
    }


@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "DaemonSet"])
def test_a_loop_of_evictions(world, kind):
    limits = {"resources": {"limits": {"ephemeral-storage": "1Mi"}}}
    world.apply(workload(kind, run=f"busybox dd if=/dev/zero of=/tmp/x bs=1M count=5; {IDLE}", container=limits))
    world.gate(target(kind), failureGraceSeconds=5)
    eventually(
        lambda: world.now().state in ("Failed", "Degraded") and world.now().reason == "Evicted", 240, "a verdict"
    )
    assert "ephemeral local storage" in world.now().message


def test_a_pod_that_its_node_refuses(world):
    sysctls = {"securityContext": {"sysctls": [{"name": "kernel.msgmax", "value": "1"}]}}
    agent = world.apply(workload("DaemonSet", pod=sysctls))
    world.gate(target("DaemonSet"))
    world.until("Progressing", "Evicted", says=["kernel.msgmax"])
    world.delete(agent)


def test_a_jobs_failure_names_what_its_deleted_pod_showed(world):
    job = workload("Job", run="sleep 2; exit 7", backoffLimit=2)
    job["spec"]["template"]["spec"]["restartPolicy"] = "OnFailure"
    world.apply(job)
    world.gate(target("Job"))
    world.until("Failed", "JobFailed")
    eventually(lambda: not world.pods("web"), 60, "the Job's pod is deleted")
    world.holds("Failed", 2)
    assert "with code 7" in world.now().message


def test_a_resize_that_no_node_could_hold(world):
    def requesting(cpu):
        return {"containers": [{"name": "app", "image": V1, "resources": {"requests": {"cpu": cpu}}}]}

    world.apply(resource("v1", "Pod", "web", spec=requesting("10m")))
    world.gate(target("Pod"), failureGraceSeconds=3)
    world.until("Passed")
    patch = '{"spec": {"containers": [{"name": "app", "resources": {"requests": {"cpu": "999"}}}]}}'
    done = world.run("kubectl", "patch", "pod/web", "--subresource=resize", "--patch", patch)
    assert done.returncode == 0, done.stderr
    world.until("Failed", "TargetFailed", says=["resize"])
