"""After a pass."""

from datetime import timedelta

import pytest

from tests.judge.objects import T0, WIDGET, condition, deployment, expect, stamp, target, widget
from tests.judge.replicas import crashing, exited, ready, unready, unschedulable, waiting
from tests.judge.scene import Scene

UP = ready()
HEALTHY = deployment(UP, UP)
TROUBLES = {
    "deleted": ([], 0, "NotFound"),
    "being deleted": (deployment(UP, UP, metadata={"deletionTimestamp": stamp(0)}), 0, "NotFound"),
    "no pod at all": (deployment(desired=2), 60, "Unavailable"),
    "no ready pod": (deployment(unready(), unready()), 60, "NotReady"),
    "a crash loop": (deployment(UP, crashing()), 60, "CrashLoop"),
    "one pod short": (deployment(UP, waiting()), 120, "Unavailable"),
    "no room": (deployment(UP, unschedulable()), 120, "Unschedulable"),
}


@pytest.mark.parametrize(("objects", "after", "reason"), TROUBLES.values(), ids=TROUBLES)
def test_lasting_trouble_degrades_and_never_fails(objects, after, reason):
    scene = Scene(HEALTHY, release="1", deadlineSeconds=30)
    scene.see(objects, at=100)
    scene.until(5000)
    assert scene.timeline == [(0, "Passed/RolloutComplete"), (100 + after, f"Degraded/{reason}")]
    assert (scene.status.ready_release, scene.outcomes, scene.status.metrics.pods_desired) == ("", ["Passed"], 2)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_hold_stays_passed(trouble):
    scene = Scene(HEALTHY, afterPass="Hold")
    scene.see(TROUBLES[trouble][0])
    scene.until(5000)
    assert scene.states == {"Passed"}


def test_hold_still_judges_the_next_release():
    assert Scene(HEALTHY, afterPass="Hold").see(deployment(UP, UP, revision=3)) == "Progressing/RollingOut"
    scene = Scene(HEALTHY, target(expect=expect(2)), afterPass="Hold")
    assert scene.see(deployment(UP, UP, revision=3)) == "Progressing/ReleaseChanged"


@pytest.mark.parametrize(
    "steps",
    [
        [deployment(UP, exited(ran=3600)), deployment(UP, ready(at=50, restarts=1, ran=3600))],
        [deployment(UP, UP.leaving(30), waiting(), desired=2), deployment(UP, ready(at=50))],
        [
            deployment(UP, UP, desired=5, metadata={"generation": 3}, status={"observedGeneration": 2}),
            deployment(*[UP] * 5),
        ],
        [deployment(UP, UP, desired=1), deployment(UP)],
        [deployment(), deployment(desired=1), deployment(ready(at=100))],
        [deployment(*[UP] * up, *[waiting()] * (9 - up)) for up in range(2, 10)],
    ],
    ids=["a restart", "a drain", "scaling up", "scaling down", "to zero and back", "pods keep arriving"],
)
def test_passed_holds_through(steps):
    scene = Scene(HEALTHY)
    for index, objects in enumerate(steps):
        scene.see(objects, at=50 * index)
    scene.until(5000)
    assert (scene.states, scene.attempt) == ({"Passed"}, 1)


def test_a_pod_that_keeps_regaining_readiness_does_not_hide_a_lasting_shortfall():
    scene = Scene(deployment(UP, UP, UP))
    for second in range(0, 600, 40):
        scene.see(deployment(UP, unready(at=second, started=-3600), unschedulable()), at=second)
        scene.see(deployment(UP, ready(at=second + 20, started=-3600), unschedulable()), at=second + 20)
    assert [verdict.partition("/")[0] for _, verdict in scene.timeline[:2]] == ["Passed", "Degraded"]
    assert scene.timeline[1][0] == 120


def test_what_min_ready_tolerates_does_not_degrade():
    scene = Scene(HEALTHY, target(minReady=1))
    scene.see(deployment(UP, crashing()))
    assert scene.until(5000) == "Passed/ThresholdMet"


def test_degraded_does_not_flap_and_ends_by_itself():
    scene = Scene(HEALTHY)
    scene.see(deployment(UP, crashing(ran=20)))
    scene.see(deployment(UP, ready(at=100, restarts=4, ran=20)), at=100)
    scene.see(deployment(UP, crashing(at=120, restarts=4, ran=20)), at=120)
    scene.see(deployment(UP, ready(at=200, restarts=5, ran=20)), at=200)
    scene.until(1000)
    assert scene.timeline == [
        (0, "Passed/RolloutComplete"),
        (60, "Degraded/CrashLoop"),
        (230, "Passed/RolloutComplete"),
    ]
    assert (scene.attempt, scene.status.metrics.attempts_passed) == (1, 1)


@pytest.mark.parametrize(
    ("conditions", "change"),
    [
        ([condition("Ready", False)], (120, "Degraded/Unavailable")),
        ([condition("Stalled")], (60, "Degraded/TargetFailed")),
    ],
)
def test_a_custom_kind_degrades_too(conditions, change):
    scene = Scene(widget(condition("Ready")), WIDGET)
    scene.see(widget(*conditions))
    scene.until(1000)
    assert scene.timeline[1:] == [change]


def test_no_clock_degrades_a_gate_in_the_calm_after_an_outage():
    scene = Scene(HEALTHY)
    scene.calm_until = T0 + timedelta(seconds=300)
    scene.see(deployment(desired=2))
    scene.until(1000)
    assert scene.timeline[1:] == [(300, "Degraded/Unavailable")]
