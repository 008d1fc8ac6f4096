"""Deployments and ReplicaSets."""

import pytest

from tests.judge.objects import condition, deployment, merged, stamp, target, workload
from tests.judge.replicas import crashing, ready, unready, waiting
from tests.judge.scene import Scene

QUOTA = condition("ReplicaFailure", reason="FailedCreate", message='pods "web" is forbidden: exceeded quota: small')


def gave_up(at):
    return {
        "conditions": [condition("Progressing", False, at, reason="ProgressDeadlineExceeded", lastUpdateTime=stamp(at))]
    }


def refusing(objects, name):
    """The ReplicaSet reports the refusal, and its Deployment mirrors it."""
    patch = {"status": {"conditions": [QUOTA]}}
    return [merged(each, patch) if each["metadata"]["name"] in ("web", name) else each for each in objects]


def test_after_a_rollback_the_current_replica_set_is_not_the_newest():
    scene = Scene(deployment(ready(1), crashing(2).leaving(30), revision=1, desired=1, metadata={"generation": 3}))
    assert (scene.verdict, scene.row.revision) == ("Passed/RolloutComplete", "hash1")


def test_with_no_current_replica_set_it_waits_whatever_the_counts_say():
    assert Scene(deployment(ready(2))[:1] + deployment(ready(1), revision=1)[1:]).verdict == "Progressing/RollingOut"


@pytest.mark.parametrize(
    "objects",
    [
        deployment(ready(), ready(1), desired=1),
        deployment(ready(), status={"replicas": 2}),
        workload("ReplicaSet", ready(), ready(), desired=1),
    ],
)
def test_other_pods_must_go(objects):
    assert Scene(objects, target(objects[0]["kind"])).verdict == "Progressing/RollingOut"


def test_old_pods_are_awaited_even_when_their_replica_set_has_been_pruned():
    objects = deployment(ready(), ready(1).leaving(30), desired=1)
    objects = [each for each in objects if each["metadata"]["name"] != "web-hash1"]
    assert Scene(objects, target(waitForOldPods=True)).verdict == "Progressing/OldPodsTerminating"


@pytest.mark.parametrize(
    ("replicas", "verdict"),
    [
        ([ready(), ready()], "Passed/RolloutComplete"),
        ([ready(1), ready(1)], "Progressing/Paused"),
        ([ready(1), ready()], "Progressing/Paused"),
        ([ready(1), crashing()], "Failed/CrashLoop"),
    ],
)
def test_paused(replicas, verdict):
    assert Scene(deployment(*replicas, spec={"paused": True})).until(5000) == verdict


def test_its_own_deadline_counts_only_if_it_passed_during_this_attempt():
    scene = Scene(deployment(unready(), status=gave_up(-5)))
    assert scene.until(100) == "Progressing/NotReady"
    assert scene.see(deployment(unready(), status=gave_up(100))) == "Failed/ProgressDeadlineExceeded"
    assert "its own progressDeadlineSeconds (NotReady)" in scene.status.message
    scene.until(101)
    assert scene.retry("2") == "Progressing/NotReady"


def test_the_gate_never_times_the_deployments_own_deadline():
    assert Scene(deployment(waiting(), spec={"progressDeadlineSeconds": 5})).until(599) == "Progressing/RollingOut"


@pytest.mark.parametrize(
    ("objects", "verdict"),
    [
        (refusing(deployment(desired=2), "web-hash2"), "Failed/FailedCreate"),
        (refusing(deployment(ready(), desired=2), "web-hash2"), "Failed/FailedCreate"),
        (refusing(deployment(ready(1), waiting()), "web-hash1"), "Progressing/RollingOut"),
        (workload("ReplicaSet", desired=2, status={"conditions": [QUOTA]}), "Failed/FailedCreate"),
    ],
)
def test_refused_pods(objects, verdict):
    scene = Scene(objects, target(objects[0]["kind"]))
    assert scene.until(60) == verdict
    assert ("exceeded quota" in scene.status.message) == verdict.endswith("FailedCreate")


def test_a_quota_that_only_slows_the_rollout_does_not_fail_it():
    scene = Scene(refusing(deployment(ready(1), ready(1), ready(1)), "web-hash2"))
    first, second = waiting(at=50, born=50), waiting(at=100, born=100)
    scene.see(refusing(deployment(ready(1), ready(1), first), "web-hash2"), at=50)
    scene.see(refusing(deployment(ready(1), first, second), "web-hash2"), at=100)
    assert (scene.until(400), scene.states) == ("Progressing/FailedCreate", {"Progressing"})


def test_a_quota_fails_the_rollout_once_nothing_is_making_room():
    scene = Scene(refusing(deployment(ready(1), ready(1), ready(2)), "web-hash2"))
    assert scene.until(70) == "Failed/FailedCreate"


def test_a_replica_set_keeps_its_old_pods_when_its_template_changes():
    scene = Scene(workload("ReplicaSet", ready(1), ready(1)), target("ReplicaSet"))
    assert scene.until(5000) == "Progressing/AwaitingPodDeletion"


@pytest.mark.parametrize(
    ("collisions", "created", "verdict"),
    [(2, 0, "Failed/FailedCreate"), (None, 0, "Progressing/RollingOut"), (2, -500, "Progressing/RollingOut")],
    ids=["a webhook", "no collision", "collisions in an earlier release"],
)
def test_replica_sets_that_are_altered_on_their_way_in(collisions, created, verdict):
    head, *owned = deployment(ready(0), ready(1), desired=1, status={"collisionCount": collisions})
    altered = [merged(each, {"metadata": {"creationTimestamp": stamp(created)}}) for each in owned[:-1]]
    scene = Scene([head, *altered])
    assert (scene.until(100), "webhook" in scene.status.message) == (verdict, verdict.startswith("Failed"))


def test_a_paused_rollout_gives_the_whole_command():
    message = Scene(deployment(ready(1), spec={"paused": True})).status.message
    assert "kubectl rollout resume deployment/web -n shop" in message
