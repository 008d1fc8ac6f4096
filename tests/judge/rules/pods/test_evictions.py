"""Pods that are evicted and replaced, again and again, and the ways of ending a pod that must raise no alarm."""

import pytest

from tests.judge.objects import deployment, event, merged, pod, resource, selecting, stamp, target, workload
from tests.judge.replicas import evicted, exited, ready, unschedulable, waiting
from tests.judge.scene import Scene

FULL = "Pod ephemeral local storage usage exceeds the total limit of containers 1Mi."


def born(replica, at):
    return replica.but(metadata={"creationTimestamp": stamp(at)})


def lived(start, end, reason="Evicted", message=FULL):
    return born(evicted(at=end).but(status={"reason": reason, "message": message}), start)


def fresh(at):
    return born(ready(at=at), at)


def eviction(about, at, reason="Evicted", message=FULL, node="node-0"):
    """The Event outlives its pod."""
    meta = {"name": f"{about}.{at}", "creationTimestamp": stamp(at)}
    gone = resource("v1", "Pod", about, metadata={"uid": f"{about}-{at}"})
    return merged(event(gone, reason, message, at), {"metadata": meta, "source": {"host": node}})


def lying(ends):
    return deployment(*map(lived, [0, *ends], ends), fresh(ends[-1] if ends else 0), desired=1)


def lying_as_succeeded(ends):
    """A container that obeys SIGTERM can leave its pod Succeeded, with no reason."""
    done = (
        born(exited(at=end, code=0, phase="Succeeded"), start) for start, end in zip([0, *ends], ends, strict=False)
    )
    objects = deployment(*done, fresh(ends[-1] if ends else 0), desired=1)
    told = (
        merged(eviction(each["metadata"]["name"], end), {"involvedObject": {"uid": each["metadata"]["uid"]}})
        for each, end in zip(objects[2:], ends, strict=False)
    )
    return [*objects, *(merged(each, {"involvedObject": {"name": "web-hash2-abcde"}}) for each in told)]


def deleted(kind, names):
    def objects(ends):
        start = ends[-1] if ends else 0
        replica = fresh(start).but(metadata={"uid": f"pod-{start}"})
        return [*workload(kind, replica), *(eviction(names(end), end) for end in ends)]

    return objects


LOOPS = {
    "Deployment": (target(), lying),
    "Deployment, ending as Succeeded": (target(), lying_as_succeeded),
    "StatefulSet": (target("StatefulSet"), deleted("StatefulSet", lambda end: "web-0")),
    "DaemonSet": (target("DaemonSet"), deleted("DaemonSet", lambda end: f"web-x{end:04}")),
    "Deployment, cleaned up": (target(), deleted("Deployment", lambda end: f"web-hash2-x{end:04}")),
    "selected pods": (selecting("Pod"), lying),
    "a StatefulSet's selected pods": (selecting("Pod"), deleted("StatefulSet", lambda end: "web-0")),
}


def play(entry, objects, ends):
    scene = Scene(objects([]), entry)
    for count, end in enumerate(ends, 1):
        scene.see(objects(ends[:count]), at=end)
    return scene


@pytest.mark.parametrize(("entry", "objects"), LOOPS.values(), ids=LOOPS)
def test_a_loop_after_a_pass_degrades_the_gate_until_a_pod_outlives_it(entry, objects):
    scene = play(entry, objects, [30, 60, 90, 120, 150])
    assert "keep being evicted and replaced: Pod ephemeral local storage" in scene.status.message
    scene.until(1000)
    assert scene.timeline[1:] == [
        (11, "Passed/RolloutComplete"),
        (120, "Degraded/Evicted"),
        (200, "Passed/RolloutComplete"),
    ]


@pytest.mark.parametrize(("entry", "objects"), list(LOOPS.values())[:5], ids=list(LOOPS)[:5])
def test_a_loop_that_is_under_way_never_passes(entry, objects):
    scene = play(entry, objects, [8, 16, 36, 56, 76, 96])
    assert (scene.timeline[-1], scene.states) == ((76, "Failed/Evicted"), {"Progressing", "Failed"})


def test_a_loop_that_ends_within_the_grace_period_fails_nothing_however_long_the_next_pod_takes_to_prove_it():
    scene = Scene(deployment(lived(-400, -200), lived(-200, 0), fresh(0), desired=1))
    scene.until(500)
    assert scene.timeline == [(0, "Progressing/Evicted"), (300, "Passed/RolloutComplete")]


def test_the_cause_stays_while_the_next_pod_is_missing_or_waits():
    ends = (lived(-60, -30), lived(-30, 0))
    scene = Scene(deployment(*ends, desired=1))
    scene.see(deployment(*ends, born(waiting(), 1), desired=1), at=1)
    assert (scene.row.cause_since, scene.verdict) == (scene.status.attempt.start_time, "Progressing/Evicted")


@pytest.mark.parametrize(("replicas", "reason"), [(3, "RolloutComplete"), (2, "Evicted")])
def test_of_a_deployments_deleted_pods_only_more_evictions_than_replicas_make_a_loop(replicas, reason):
    written = {"managedFields": [{"time": stamp(-100), "fieldsV1": {"f:spec": {"f:template": {}}}}]}
    events = [eviction(f"web-hash2-x{-at:04}", at) for at in (-35, -25, -15)]
    assert Scene(deployment(*[fresh(-15)] * replicas, metadata=written) + events).status.reason == reason


def test_min_ready_tolerates_one_pod_in_a_loop():
    objects = deployment(lived(-90, -60), lived(-60, -30), fresh(-30), ready(), ready(), desired=3)
    assert Scene(objects).verdict == "Progressing/Evicted"
    assert Scene(objects, target(minReady=2)).status.state == "Passed"


def ended_thrice(reason, message=""):
    return [lived(start, start + 20, reason, message) for start in (-75, -55, -35)]


HARMLESS = {
    "one eviction": [lived(-3600, -15)],
    "pods that one node evicts together": [lived(-100, -35), lived(-100, -25), lived(-100, -15)],
    "evictions an hour apart": [lived(-9000, -3600), lived(-3600, -15)],
    "a loop long ago": [lived(-9000, -8970), lived(-8970, -8940)],
    "spot nodes": ended_thrice("Terminated", "Pod was terminated in response to imminent node shutdown."),
    "a node that came back": ended_thrice("NodeAffinity"),
    "drains": [born(ready(), start).leaving(start + 50) for start in (-75, -55, -35)],
    "a node under pressure that turned pods away": ended_thrice("Evicted", "Pod was rejected: DiskPressure"),
}


@pytest.mark.parametrize("earlier", HARMLESS.values(), ids=HARMLESS)
def test_no_loop(earlier):
    assert Scene(deployment(*earlier, fresh(-15), desired=1)).verdict == "Passed/RolloutComplete"


@pytest.mark.parametrize(("released", "reason"), [(-20, "RolloutComplete"), (-100, "Evicted")])
def test_the_evictions_of_an_earlier_revision_or_of_other_pods_are_not_this_ones(released, reason):
    written = {"managedFields": [{"time": stamp(released), "fieldsV1": {"f:spec": {"f:template": {}}}}]}
    objects = workload("StatefulSet", fresh(-15), metadata=written)
    objects += [eviction("web-0", at) for at in (-90, -60, -30)]
    objects += [eviction("web-cache-0", at) for at in (-19, -17, -15)]
    assert Scene(objects, target("StatefulSet")).status.reason == reason


SYSCTL = 'forbidden sysctl: "kernel.msgmax" not allowlisted'


@pytest.mark.parametrize(
    ("kind", "objects"),
    [
        ("Deployment", deployment(*[lived(0, 0, "SysctlForbidden", SYSCTL)] * 2, desired=1)),
        (
            "StatefulSet",
            workload("StatefulSet", desired=1) + [eviction("web-0", at, "SysctlForbidden", SYSCTL) for at in (0, 1)],
        ),
    ],
)
def test_a_nodes_refusal_is_named_and_left_to_the_deadline(kind, objects):
    scene = Scene(objects, target(kind))
    assert (scene.until(599), f"SysctlForbidden: {SYSCTL}" in scene.status.message) == ("Progressing/Evicted", True)


def test_a_bare_pod_that_was_refused_says_why():
    assert SYSCTL in Scene([pod(lived(0, 0, "SysctlForbidden", SYSCTL))], target("Pod")).status.message


def test_a_replacement_that_waited_for_a_node_must_still_outlive_the_loop():
    ends = (lived(-60, -30), lived(-30, 0))
    scene = Scene(deployment(*ends, born(unschedulable(), 0), desired=1))
    scene.see(deployment(*ends, born(ready(at=200), 0), desired=1), at=200)
    assert (scene.until(249), scene.until(250)) == ("Progressing/Evicted", "Passed/RolloutComplete")
