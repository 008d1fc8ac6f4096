"""Whole rollouts, and what the status says of them."""

import pytest

from rolloutgate.api.kinds import DEPLOYMENT, POD
from tests.judge.objects import WIDGET, WORKLOADS, condition, deployment, expect, job, target, widget, workload
from tests.judge.replicas import crashing, ready, running, unready, unschedulable, waiting
from tests.judge.scene import Scene


@pytest.mark.parametrize("kind", WORKLOADS[:3])
def test_a_good_release_passes_once_its_last_pod_is_stable(kind):
    scene = Scene(workload(kind, ready(1), ready(1), revision=1), target(kind, expect=expect(2)), release="2")
    scene.see(workload(kind, ready(1), ready(1), status={"observedGeneration": 1}), at=1)
    scene.see(workload(kind, ready(1), waiting()), at=2)
    scene.see(workload(kind, ready(1), ready(at=5)), at=5)
    assert not scene.status.ready_release
    scene.see(workload(kind, ready(at=8), ready(at=8)), at=8)
    scene.until(1000)
    assert scene.timeline == [
        (0, "Progressing/AwaitingRelease"),
        (1, "Progressing/GenerationNotObserved"),
        (2, "Progressing/RollingOut"),
        (8, "Progressing/Stabilizing"),
        (18, "Passed/RolloutComplete"),
    ]
    assert (scene.status.ready_release, scene.outcomes, scene.judgement.wake) == ("2", ["Passed"], None)
    assert (scene.row.revision, scene.row.last_passed_revision) == ("hash2", "hash2")
    assert scene.body["status"]["metrics"] == {
        "targetsReady": 1,
        "targetsTotal": 1,
        "podsDesired": 2,
        "podsUpdated": 2,
        "podsAvailable": 2,
        "attemptsPassed": 1,
        "attemptsFailed": 0,
        "lastDurationSeconds": 18,
    }


@pytest.mark.parametrize("kind", WORKLOADS)
def test_a_broken_release_is_named_at_once_and_fails_after_the_grace_period(kind):
    scene = Scene(workload(kind, waiting(), waiting()), target(kind))
    scene.see(workload(kind, crashing(), crashing()), at=5)
    scene.until(1000)
    assert scene.timeline[1:] == [(5, "Progressing/CrashLoop"), (65, "Failed/CrashLoop")]
    assert scene.status.message == (
        f"{kind}/web: container app in 2 pods keeps exiting with code 3. See: rolloutgate explain shop -n shop"
    )
    assert (scene.outcomes, scene.status.metrics.attempts_failed, scene.row.last_passed_revision) == (["Failed"], 1, "")


@pytest.mark.parametrize("kind", WORKLOADS)
def test_a_long_running_workload_passes_at_once(kind):
    assert Scene(workload(kind, ready(), ready()), target(kind)).verdict == "Passed/RolloutComplete"


def test_a_gate_waits_for_every_target():
    scene = Scene(deployment(ready()) + job(running()), target(), target("Job", "migrate"))
    assert (scene.verdict, scene.status.metrics.targets_ready) == ("Progressing/RollingOut", 1)
    assert [row.last_passed_revision for row in scene.status.targets] == ["", ""]
    assert scene.see(deployment(ready()) + job(ended="Complete")) == "Passed/RolloutComplete"
    assert [row.last_passed_revision for row in scene.status.targets] == ["hash2", ""]


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize(
    ("lesser", "worse", "reason"),
    [
        ([ready()], [waiting()], "RollingOut"),
        ([waiting()], [unschedulable()], "Unschedulable"),
        ([unready()], [crashing()], "CrashLoop"),
        ([crashing()], [waiting("InvalidImageName")], "InvalidImage"),
        ([ready()], [], "ScaledToZero"),
    ],
)
def test_the_worst_target_gives_the_reason(lesser, worse, reason, flip):
    targets = [target(name="a"), target(name="b")]
    scene = Scene(deployment(*lesser, name="a") + deployment(*worse, name="b"), *targets[:: -1 if flip else 1])
    assert (scene.status.reason, scene.status.message.partition(":")[0]) == (reason, "Deployment/b")


def test_conditions_carry_the_generation_and_keep_their_transition_time():
    scene = Scene(deployment(waiting()))
    scene.see(deployment(ready(at=5)), at=5)
    scene.until(30)
    scene.edit(release="same pods")
    minutes = {each["type"]: each["lastTransitionTime"][-6:-1] for each in scene.body["status"]["conditions"]}
    assert minutes == {"Ready": "00:15", "Reconciling": "00:15", "Stalled": "00:00", "Degraded": "00:00"}
    assert {scene.status.observed_generation, *(each.observed_generation for each in scene.status.conditions)} == {2}


@pytest.mark.parametrize("replica", [ready(), waiting(), unready(), crashing()])
def test_nothing_in_the_status_ticks(replica):
    scene = Scene(deployment(replica))
    first = scene.status
    scene.until(59)
    assert scene.status == first


def test_only_a_new_verdict_asks_for_a_live_read_of_the_workload_and_three_pods():
    scene = Scene(deployment(*[waiting()] * 5))
    scene.see(deployment(*[ready(at=1)] * 5), at=1)
    assert scene.judgement.confirm == ()
    scene.until(11)
    assert [key.kind for key in scene.judgement.confirm] == [DEPLOYMENT, POD, POD, POD]
    scene.until(12)
    assert scene.judgement.confirm == ()


@pytest.mark.parametrize(("counted", "lagging"), [(1, []), (2, ["web"])])
def test_a_failure_names_the_blamed_pod_and_says_if_the_cache_may_be_behind(counted, lagging):
    scene = Scene(deployment(ready(), crashing(), status={"readyReplicas": counted}))
    assert scene.until(60) == "Failed/CrashLoop"
    assert [key.name for key in scene.judgement.confirm] == ["web", "web-hash2-1"]
    assert [key.name for key in scene.judgement.lagging] == lagging


def test_suspend_holds_the_gate_and_stops_every_clock():
    scene = Scene(deployment(crashing()), suspend=True, deadlineSeconds=100)
    assert (scene.until(5000), scene.judgement.wake) == ("Progressing/Suspended", None)
    scene.edit(suspend=False)
    scene.until(6000)
    assert scene.timeline[1:] == [(5000, "Progressing/CrashLoop"), (5060, "Failed/CrashLoop")]


def test_suspend_withdraws_a_pass():
    scene = Scene(widget(condition("Ready")), WIDGET, release="1")
    assert (scene.edit(suspend=True), scene.status.ready_release) == ("Progressing/Suspended", "")
    assert scene.edit(suspend=False) == "Passed/RolloutComplete"
