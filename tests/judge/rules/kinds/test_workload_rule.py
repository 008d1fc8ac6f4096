"""The rule that workloads share: minReady, updatedPods and old pods."""

import pytest

from tests.judge.objects import WORKLOADS, daemon_set, deployment, stateful_set, target, workload
from tests.judge.replicas import crashing, ready, unready, waiting
from tests.judge.scene import Scene

NEW, OLD, COMING = ready(), ready(1), waiting()


@pytest.mark.parametrize("kind", WORKLOADS)
@pytest.mark.parametrize(
    ("min_ready", "desired", "needed"),
    [
        (None, 3, 3),
        ("100%", 3, 3),
        ("28%", 25, 7),
        ("50%", 3, 2),
        ("1%", 3, 1),
        ("0%", 3, 1),
        (2, 3, 2),
        ("2", 3, 2),
        (9, 3, 3),
    ],
)
def test_min_ready(kind, min_ready, desired, needed):
    def verdict(stable):
        return Scene(
            workload(kind, *[NEW] * stable, *[COMING] * (desired - stable)), target(kind, minReady=min_ready)
        ).verdict

    assert verdict(needed - 1) == "Progressing/RollingOut"
    assert verdict(needed) == ("Passed/RolloutComplete" if needed == desired else "Passed/ThresholdMet")


@pytest.mark.parametrize(
    ("kind", "strategy", "needed"),
    [
        ("Deployment", {}, 8),
        ("Deployment", {"rollingUpdate": {"maxUnavailable": 4}}, 6),
        ("Deployment", {"rollingUpdate": {"maxUnavailable": 0}}, 10),
        ("Deployment", {"rollingUpdate": {"maxUnavailable": "5%", "maxSurge": 0}}, 9),
        ("Deployment", {"rollingUpdate": {"maxUnavailable": "100%"}}, 1),
        ("Deployment", {"type": "Recreate", "rollingUpdate": None}, 10),
        ("DaemonSet", {}, 9),
        ("DaemonSet", {"rollingUpdate": {"maxUnavailable": "25%"}}, 7),
        ("DaemonSet", {"type": "OnDelete"}, 10),
        ("StatefulSet", {}, 10),
        ("StatefulSet", {"rollingUpdate": {"maxUnavailable": 3}}, 7),
        ("ReplicaSet", {}, 10),
    ],
)
def test_max_unavailable_is_the_strategys_own_figure(kind, strategy, needed):
    spec = {"strategy" if kind == "Deployment" else "updateStrategy": strategy}
    for stable, state in ((needed - 1, "Progressing"), (needed, "Passed")):
        objects = workload(kind, *[NEW] * stable, *[COMING] * (10 - stable), spec=spec)
        assert Scene(objects, target(kind, minReady="MaxUnavailable")).status.state == state


@pytest.mark.parametrize("kind", WORKLOADS[:3])
@pytest.mark.parametrize(
    ("replicas", "options", "verdict"),
    [
        ([OLD, OLD, OLD], {}, "Progressing/RollingOut"),
        ([OLD, NEW, NEW], {}, "Progressing/RollingOut"),
        ([OLD, OLD, NEW], {"minReady": 2}, "Progressing/RollingOut"),
        ([OLD, NEW, NEW], {"minReady": 2}, "Passed/ThresholdMet"),
        ([OLD, NEW, NEW], {"minReady": 2, "updatedPods": "All"}, "Progressing/RollingOut"),
        ([COMING, NEW, NEW], {"minReady": 2, "updatedPods": "All"}, "Passed/ThresholdMet"),
        ([OLD, OLD, NEW], {"updatedPods": "Any"}, "Passed/ThresholdMet"),
        ([OLD, OLD, COMING], {"updatedPods": "Any"}, "Progressing/RollingOut"),
        ([OLD, OLD, crashing()], {"updatedPods": "Any", "minReady": 2}, "Progressing/CrashLoop"),
        ([OLD, OLD, crashing()], {"minReady": 0}, "Passed/ThresholdMet"),
        ([NEW, NEW, NEW], {"minReady": 0}, "Passed/RolloutComplete"),
        ([OLD, OLD, NEW], {"minReady": 0, "updatedPods": "All"}, "Progressing/RollingOut"),
        ([COMING, COMING, NEW], {"minReady": 0, "updatedPods": "All"}, "Passed/ThresholdMet"),
        ([NEW, NEW, NEW.leaving(30)], {}, "Progressing/RollingOut"),
        ([NEW, NEW, ready(at=-5)], {}, "Progressing/Stabilizing"),
        ([NEW, NEW, ready(at=-5)], {"minReady": 2}, "Passed/ThresholdMet"),
    ],
)
def test_which_pods_count(kind, replicas, options, verdict):
    assert Scene(workload(kind, *replicas), target(kind, **options)).verdict == verdict


@pytest.mark.parametrize("kind", WORKLOADS)
@pytest.mark.parametrize("min_ready", [None, 0])
@pytest.mark.parametrize("observed", [1, None])
def test_a_status_of_another_generation_is_not_heard(kind, min_ready, observed):
    objects = workload(kind, NEW, status={"observedGeneration": observed})
    assert Scene(objects, target(kind, minReady=min_ready)).verdict == "Progressing/GenerationNotObserved"


@pytest.mark.parametrize(
    ("objects", "options", "verdict"),
    [
        (deployment(), {}, "Passed/ScaledToZero"),
        (stateful_set(), {"minReady": "50%"}, "Passed/ScaledToZero"),
        (deployment(), {"minReady": 0}, "Passed/ScaledToZero"),
        (deployment(), {"minReady": 1}, "Progressing/RollingOut"),
        (daemon_set(), {}, "Passed/NoEligibleNodes"),
        (daemon_set(), {"minReady": 1}, "Progressing/RollingOut"),
    ],
)
def test_nothing_desired(objects, options, verdict):
    scene = Scene(objects, target(objects[0]["kind"], **options))
    assert (scene.verdict, scene.row.last_passed_revision) == (verdict, "")


@pytest.mark.parametrize("kind", WORKLOADS)
def test_the_workload_and_its_pods_must_agree(kind):
    """Either watch may be the one that is behind."""
    pods_behind = workload(kind, NEW, NEW)[:1] + workload(kind, NEW, COMING)[1:]
    workload_behind = workload(kind, NEW, COMING)[:1] + workload(kind, NEW, NEW)[1:]
    assert Scene(pods_behind, target(kind)).verdict == "Progressing/RollingOut"
    assert Scene(workload_behind, target(kind)).verdict == "Progressing/RollingOut"


@pytest.mark.parametrize("kind", WORKLOADS)
def test_pods_belong_by_uid_and_not_by_name(kind):
    predecessor = workload(kind, crashing(), metadata={"uid": "deleted"})[1:]
    assert Scene(workload(kind, desired=1)[:1] + predecessor, target(kind)).until(100) == "Progressing/RollingOut"


@pytest.mark.parametrize("kind", ["Deployment", "DaemonSet"])
@pytest.mark.parametrize(
    ("waits", "verdict"), [(False, "Passed/RolloutComplete"), (True, "Progressing/OldPodsTerminating")]
)
def test_wait_for_old_pods(kind, waits, verdict):
    scene = Scene(workload(kind, NEW, OLD.leaving(30), desired=1), target(kind, waitForOldPods=waits))
    assert scene.verdict == verdict
    assert scene.see(workload(kind, NEW)) == "Passed/RolloutComplete"


@pytest.mark.parametrize(
    ("replicas", "min_ready", "verdict"),
    [
        ([NEW, NEW, NEW, crashing()], None, "Failed/CrashLoop"),
        ([NEW, NEW, NEW, crashing()], 3, "Passed/ThresholdMet"),
        ([NEW, NEW, COMING, crashing()], 3, "Progressing/CrashLoop"),
        ([NEW, NEW, crashing(), crashing()], 3, "Failed/CrashLoop"),
        ([OLD, OLD, OLD, crashing()], 1, "Failed/CrashLoop"),
        ([crashing(1), crashing(1), crashing(1), COMING], None, "Progressing/RollingOut"),
        ([NEW, NEW, NEW, crashing().leaving(30)], None, "Progressing/RollingOut"),
        ([NEW, NEW, unready(), unready()], 3, "Progressing/NotReady"),
    ],
)
def test_a_cause_fails_when_it_breaks_more_than_is_tolerated_or_every_new_pod(replicas, min_ready, verdict):
    assert Scene(deployment(*replicas), target(minReady=min_ready)).until(100) == verdict
