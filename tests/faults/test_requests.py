"""Requests that are refused, or whose answer never comes."""

import time
from itertools import pairwise

import pytest

from hack.cluster import eventually
from hack.objects import resource, target, workload
from tests.faults.releases import (
    HELD,
    began,
    both_judged_rightly,
    first_release,
    image,
    let_go,
    release,
    release_both,
    rolled_out,
    sleep_until,
    told,
)


def test_cut_off_past_a_deadline_while_the_rollout_finishes(rig):
    world, proxy, operator = rig
    first_release(world, "settled")
    release(world, "web", "1", HELD, deadlineSeconds=10, stableSeconds=3)
    start = began(world.until("Progressing", name="web"))
    with proxy.cut_off() as fault:
        eventually(lambda: operator.metric("rolloutgate_view_stale") == 1, 60, "it says that its view is stale")
        assert not operator.ready()
        let_go(world)
        rolled_out(world, "web")
        sleep_until(start, 13)
        assert operator.healthy()
        assert operator.metric("rolloutgate_watch_healthy", resource="pods") == 0
    assert fault.hits
    world.until("Passed", name="web")
    eventually(lambda: operator.ready() and operator.metric("rolloutgate_view_stale") == 0, 60, "it is ready")
    told(world, "web", "1 Passed")
    world.holds("Passed", 0, "settled")
    told(world, "settled", "1 Passed")


def test_after_an_outage_a_pass_waits_for_the_kubelet_to_report(rig):
    world, proxy, operator = rig
    pod = world.apply(workload("Pod", image=image("1-manual")))

    def report(ready, state, **more):
        conditions = [
            {"type": "Ready", "status": str(ready), "lastTransitionTime": pod["metadata"]["creationTimestamp"]}
        ]
        app = {"name": "app", "image": image("1-manual"), "imageID": "", "ready": ready, "restartCount": 0}
        world.set_status(
            pod, phase="Running", conditions=conditions, containerStatuses=[{**app, "state": state, **more}]
        )

    world.gate(target("Pod"), name="web", release="1", stableSeconds=6)
    world.until("Progressing", "RollingOut", name="web")
    report(True, {"running": {"startedAt": pod["metadata"]["creationTimestamp"]}})
    world.until("Progressing", "Stabilizing", name="web")
    with proxy.cut_off() as fault:
        fault.wait()
        time.sleep(7)
    eventually(operator.ready, 60, "it is ready again")
    world.holds("Progressing", 2, "web")
    crash = {"terminated": {"exitCode": 3}}
    report(False, {"running": None, **crash}, restartCount=1, lastState=crash)
    world.until("Failed", "CrashLoop", name="web")
    told(world, "web", "1 Failed")


def test_after_an_outage_a_deadline_waits_for_the_controllers(rig):
    world, proxy, operator = rig
    world.gate(name="web", release="1", deadlineSeconds=6)
    world.until("Progressing", "NotFound", name="web")
    with proxy.cut_off() as fault:
        fault.wait()
        time.sleep(6)
    eventually(operator.ready, 60, "it is ready again")
    # Longer than a named cause would be waited for.
    world.holds("Progressing", 22, "web")
    world.apply(workload())
    world.until("Passed", name="web")
    told(world, "web", "1 Passed")


def test_a_server_that_hangs_past_a_deadline_and_breaks_no_watch(rig):
    world, proxy, _ = rig
    with proxy.hold("get", "deployments") as fault:
        world.gate(name="web", release="1", deadlineSeconds=2)
        fault.wait()
        time.sleep(5)
    world.holds("Progressing", 2, "web")
    world.apply(workload())
    world.until("Passed", name="web")
    told(world, "web", "1 Passed")


def test_one_kind_that_cannot_be_read_holds_up_only_its_gates(rig):
    world, proxy, operator = rig
    world.apply(resource("v1", "ConfigMap", "settings"))
    with proxy.refuse(503, resources="configmaps") as fault:
        world.gate(target("ConfigMap", "settings"), name="settings", release="1", progressDeadlineSeconds=1)
        first_release(world, "web")
        world.until("Progressing", "Unreadable", says="an injected fault", name="settings")
        assert operator.ready()
        assert operator.metric("rolloutgate_watch_healthy", resource="configmaps") == 0
    assert fault.hits
    world.until("Passed", name="settings")
    told(world, "settings", "1 Passed")


@pytest.mark.parametrize("code", [429, 500])
def test_every_request_is_refused(rig, code):
    world, proxy, operator = rig
    first_release(world, "good", "bad")
    with proxy.refuse(code, retry_after=1 if code == 429 else 0) as fault:
        with proxy.hang_up():
            eventually(lambda: {"pods", "deployments"} <= {call.resource for call in fault.hits}, 60)
        release_both(world)
        rolled_out(world, "good")
        assert not operator.ready()
    both_judged_rightly(world)
    assert operator.metric("rolloutgate_api_errors_total", code=str(code))


def test_a_throttled_write_waits_as_long_as_it_was_told(rig):
    world, proxy, _ = rig
    first_release(world, "web")
    fault = proxy.refuse(429, "patch", "rolloutgates", retry_after=2, times=3)
    release(world, "web", "2-slow1", replicas=3)
    world.until("Passed", name="web")
    assert len(fault.hits) == 3
    assert all(later.at - earlier.at > 1.9 for earlier, later in pairwise(fault.hits))
    told(world, "web", "1 Passed", "2-slow1 Passed")


@pytest.mark.parametrize("code", [409, 500])
def test_refused_writes_are_repeated_without_a_hot_loop(rig, code):
    world, proxy, _ = rig
    first_release(world, "good", "bad")
    with proxy.refuse(code, "patch", "rolloutgates") as fault:
        release_both(world)
        rolled_out(world, "good")
        fault.wait(4)
    assert len(fault.hits) < 16 + 2 * (fault.hits[-1].at - fault.hits[0].at)
    both_judged_rightly(world)


def test_no_verdict_is_given_while_live_reads_fail(rig):
    world, proxy, _ = rig
    first_release(world, "good", "bad")
    with proxy.refuse(500, "get", "deployments pods") as fault:
        release_both(world)
        for name in ("good", "bad"):
            eventually(lambda name=name: sum(call.path.endswith(f"/{name}") for call in fault.hits) > 1, 90)
            world.holds("Progressing", 0, name)
    both_judged_rightly(world)


def test_writes_whose_replies_are_lost_count_once(rig):
    world, proxy, operator = rig
    first_release(world, "good", "bad")
    with proxy.lose_reply("patch create", "rolloutgates events") as fault:
        release_both(world)
        both_judged_rightly(world)
    assert any(call.code == 200 for call in fault.hits)

    def failures():
        return [each for each in world.items("v1", "Event") if each.get("message", "").startswith("Failed: Deploy")]

    assert len(eventually(failures, 60, "the failure is announced")) == 1
    assert world.status("good")["metrics"]["attemptsPassed"] == 2
    eventually(lambda: operator.metric("rolloutgate_attempts_total") >= 4, 60, "the attempts are counted")
    assert operator.metric("rolloutgate_attempts_total", outcome="Passed") == 3
    assert operator.metric("rolloutgate_attempts_total", outcome="Failed") == 1
