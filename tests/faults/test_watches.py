"""Watches that expire, break, fall silent or run late."""

import time
from datetime import UTC, datetime

import pytest

from hack.cluster import eventually
from hack.objects import resource, target, workload
from tests.faults.releases import (
    both_judged_rightly,
    first_release,
    gate,
    image,
    release,
    release_both,
    rolled_out,
    taken_up,
    told,
)

MAIN = "rolloutgates deployments statefulsets daemonsets jobs replicasets pods"


def struck(fault, resources):
    wanted = set(resources.split())
    eventually(lambda: wanted <= {call.resource for call in fault.hits}, 60, f"the fault strikes {resources}")


def test_silent_watches_are_noticed_and_resumed(rig):
    world, proxy, _ = rig
    first_release(world, "good", "bad")
    with proxy.silence() as fault:
        struck(fault, MAIN)
    release_both(world)
    both_judged_rightly(world)


def test_what_was_deleted_while_a_watch_expired_is_noticed(rig):
    world, proxy, operator = rig
    settings = world.apply(resource("v1", "ConfigMap", "settings"))
    world.gate(target("ConfigMap", "settings"), name="settings", release="1")
    first_release(world, "web", "dropped")
    world.until("Passed", name="settings")
    assert operator.metrics("rolloutgate_state", gate="dropped")
    with proxy.silence() as fault:
        struck(fault, f"{MAIN} configmaps")
        for each in (workload(name="web"), gate("dropped"), settings):
            world.delete(each)
        gap = time.monotonic()
        expiry = proxy.error_event(410)
    struck(expiry, f"{MAIN} configmaps")
    world.until("Degraded", "NotFound", name="web")
    world.until("Degraded", "NotFound", name="settings")
    eventually(lambda: not operator.metrics("rolloutgate_state", gate="dropped"), 60, "the deleted gate is forgotten")
    assert proxy.seen("list", "deployments", gap)
    release(world, "web", "2")
    world.until("Passed", name="web")
    told(world, "web", "1 Passed", "1 Degraded", "2 Passed")
    told(world, "settings", "1 Passed", "1 Degraded")


@pytest.mark.parametrize("late", ["pods", "deployments replicasets", "rolloutgates"])
def test_events_of_one_kind_arrive_late(rig, late):
    world, proxy, _ = rig
    first_release(world, "good", "bad")
    with proxy.delay(late, 6) as fault:
        release_both(world)
        both_judged_rightly(world)
    struck(fault, late)


def test_a_stale_healthy_workload_passes_no_new_release(rig):
    world, proxy, _ = rig
    world.apply(workload(name="web"))
    world.gate(name="web", release="1")
    world.until("Passed", name="web")
    with proxy.delay("deployments replicasets pods") as fault:
        world.apply(workload(name="web", image=image("2-absent")))
        struck(fault, "deployments pods")
        world.gate(name="web", release="2")
        taken_up(world, "web")
        time.sleep(2)
    world.until("Failed", "ImagePull", name="web")
    told(world, "web", "1 Passed", "2 Failed")


def test_a_crash_that_the_watch_has_yet_to_report_stops_a_pass(rig):
    world, proxy, _ = rig
    release(world, "web", "1-flaky8-backoff60", stableSeconds=12)
    world.until("Progressing", "Stabilizing", name="web")
    eventually(lambda: world.now("web").status["targets"][0]["available"], 60, "only time stands in the way of a pass")
    with proxy.delay("deployments replicasets pods") as fault:
        struck(fault, "pods")
        eventually(lambda: proxy.seen("get", "pods"), 60, "the pod is read live")
        world.holds("Progressing", 1, "web")
    world.until("Failed", "CrashLoop", name="web")
    told(world, "web", "1-flaky8-backoff60 Failed")


def test_a_failing_liveness_probe_that_the_watch_has_yet_to_report_stops_a_pass(rig):
    world, proxy, _ = rig
    probe = {"tcpSocket": {"port": 80}, "periodSeconds": 1, "failureThreshold": 120}
    pod = world.apply(workload("Pod", container={"livenessProbe": probe}))
    about = {"apiVersion": "v1", "kind": "Pod", "fieldPath": "spec.containers{app}"}
    about |= {key: pod["metadata"][key] for key in ("namespace", "name", "uid")}
    with proxy.delay("events"):
        world.gate(target("Pod"), name="web", stableSeconds=6)
        world.until("Progressing", "Stabilizing", name="web")
        eventually(lambda: proxy.seen("watch", "events"), 60, "Events are watched")
        for count in range(1, 120):
            now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            words = {"type": "Warning", "reason": "Unhealthy", "message": "Liveness probe failed: refused"}
            world.apply(resource("v1", "Event", "probe", involvedObject=about, count=count, lastTimestamp=now, **words))
            time.sleep(0.5)
            if world.now("web").reason != "Stabilizing":
                break
        assert "liveness probe" in world.now("web").message
        world.never("Passed", "web")


def test_a_recovery_that_the_watch_has_yet_to_report_stops_a_failure(rig):
    world, proxy, _ = rig
    world.apply(workload(name="web", container={"envFrom": [{"configMapRef": {"name": "settings"}}]}))
    world.gate(name="web", release="1", failureGraceSeconds=12)
    world.until("Progressing", "ConfigError", name="web")
    with proxy.delay("deployments replicasets pods") as fault:
        world.apply(resource("v1", "ConfigMap", "settings"))
        struck(fault, "pods")
        world.until("Passed", name="web")
    told(world, "web", "1 Passed")


def test_a_refusal_is_over_once_a_pod_exists_that_the_watch_has_yet_to_report(rig):
    world, proxy, _ = rig
    db = world.apply(workload("StatefulSet", image=image("1-unready"), pod={"serviceAccountName": "late"}))
    world.gate(target("StatefulSet"), name="web", failureGraceSeconds=10)
    world.until("Progressing", "FailedCreate", name="web")
    with proxy.delay("pods") as fault:
        world.apply(resource("v1", "ServiceAccount", "late"))
        world.patch(db, {"metadata": {"annotations": {"try": "again"}}})
        struck(fault, "pods")
        eventually(lambda: world.now("web").reason != "FailedCreate", 60, "it finds the pod")
    world.never("Failed", "web")


def test_a_late_watch_misses_no_deadline_that_the_pods_met(rig):
    world, proxy, _ = rig
    with proxy.delay("pods") as fault:
        world.apply(workload(name="web"))
        rolled_out(world, "web")
        struck(fault, "pods")
        time.sleep(3)  # Its pod is stable before the gate exists.
        world.gate(name="web", release="1", stableSeconds=3, deadlineSeconds=2)
        world.until("Passed", name="web")
    told(world, "web", "1 Passed")


def test_errors_inside_and_instead_of_a_watch(rig):
    world, proxy, operator = rig
    first_release(world, "good", "bad")
    for make in (lambda: proxy.error_event(500), lambda: proxy.refuse(410, "watch")):
        with make() as fault, proxy.hang_up("pods jobs"):
            struck(fault, "pods jobs")
        eventually(operator.ready, 60, "it is ready again")
    release_both(world)
    both_judged_rightly(world)


def test_watches_that_fail_at_the_same_moment_log_no_traceback(solo_world, proxied):
    world, proxy, operator = proxied(solo_world)

    def fail_all_watches(opened_since):
        eventually(lambda: all(proxy.seen("watch", each, opened_since) for each in MAIN.split()), 60, "it watches")
        # It finds all the errors at once when it thaws.
        operator.freeze()
        with proxy.error_event(500) as fault:
            struck(fault, MAIN)
        thawed = time.monotonic()
        operator.thaw()
        return thawed

    # asyncio logs a task's error when the task is freed, and `gc.freeze` keeps those of kopf's first run for ever.
    thawed = fail_all_watches(opened_since=0)
    fail_all_watches(opened_since=thawed)
    eventually(lambda: operator.log().count("Restarting the watches") >= 2, 60, "kopf is started again")
    first_release(world, "web")
    operator.stop_cleanly()
    assert "Traceback" not in operator.log()


def test_kopf_leaves_nothing_behind_when_it_is_started_again(rig):
    world, proxy, operator = rig
    with proxy.error_event(500, "jobs"):
        eventually(lambda: "Restarting the watches" in operator.log(), 60, "kopf is started again")
    first_release(world, "web")
    # Each open watch is struck once, so a watcher of the first kopf would make it two.
    with proxy.silence("statefulsets") as fault:
        fault.wait()
        time.sleep(1)
    assert len(fault.hits) == 1


def test_watches_that_end_at_once_are_not_reopened_in_a_hot_loop(rig):
    world, proxy, _ = rig
    first_release(world, "good", "bad")
    with proxy.hang_up() as fault:
        struck(fault, MAIN)
        start = time.monotonic()
        time.sleep(5)
        for each in MAIN.split():
            assert len(proxy.seen("watch", each, start)) < 3 * (time.monotonic() - start), each
        release_both(world)
    both_judged_rightly(world)
