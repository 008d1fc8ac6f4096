"""When an attempt begins, what history keeps, and what is left of a status that was tampered with."""

import pytest

from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import (
    WIDGET,
    condition,
    daemon_set,
    deployment,
    expect,
    merged,
    pod,
    resource,
    selecting,
    stamp,
    target,
    widget,
)
from tests.judge.replicas import crashing, ready, waiting
from tests.judge.scene import Scene
from tests.judge.schema import check_status

V2, V3 = deployment(ready()), deployment(ready(3), revision=3)
READY = condition("Ready")


def config(**data):
    return [resource("v1", "ConfigMap", "web", data=data)]


@pytest.mark.parametrize(
    ("entry", "first", "then", "attempts"),
    [
        (target(), V2, V3, 2),
        (target(), V2, deployment(ready(), metadata={"uid": "recreated"}), 2),
        (target(), V2, deployment(ready(), ready(), metadata={"generation": 3}), 1),
        (target(), V2, deployment(ready(), metadata={"generation": 3, "annotations": {"note": "x"}}), 1),
        (target(), deployment(), deployment(desired=1), 2),
        (target("DaemonSet"), daemon_set()[:1], daemon_set(waiting()), 2),
        (target(minMatches=0), [], V2, 2),
        (WIDGET, widget(READY), widget(READY, generation=2), 2),
        (WIDGET, widget(READY), widget(READY, generation=2, spec={"size": 1, "replicas": 5}), 1),
        (target("ConfigMap"), config(a="1"), config(a="2"), 1),
    ],
)
def test_what_begins_an_attempt_after_a_pass(entry, first, then, attempts):
    scene = Scene(first, entry)
    assert scene.status.state == "Passed"
    scene.see(then, at=100)
    assert scene.attempt == attempts


def test_a_new_template_withdraws_the_pass_before_any_controller_has_acted():
    scene = Scene(V2, release="1")
    edited = merged(V3[0], {"status": V2[0]["status"]})
    assert (scene.see([edited, *V2[1:]]), scene.status.ready_release) == ("Progressing/GenerationNotObserved", "")


def test_a_fix_after_a_failure_gets_fresh_clocks():
    scene = Scene(deployment(crashing()), deadlineSeconds=90)
    assert (
        scene.see(deployment(crashing(), waiting(revision=3), revision=3, desired=1), at=100)
        == "Progressing/RollingOut"
    )
    assert (scene.until(189), scene.attempt, scene.outcomes) == ("Progressing/RollingOut", 2, ["Failed"])


@pytest.mark.parametrize("value", ["1", "x" * 5000])
def test_retry_acts_once_for_each_value(value):
    scene = Scene(deployment(crashing()))
    scene.until(100)
    assert scene.retry(value) == "Progressing/CrashLoop"
    scene.until(200)
    assert (scene.retry(value), scene.attempt, scene.timeline[-1][0]) == ("Failed/CrashLoop", 2, 160)
    assert (scene.retry(value + "2"), scene.status.metrics.attempts_failed) == ("Progressing/CrashLoop", 2)


def test_history_has_one_entry_an_attempt_and_keeps_the_last_ten():
    scene = Scene(deployment(waiting()), release="0")
    scene.edit(release="1")
    scene.see(V2, at=1)
    scene.until(20)
    assert [(each.release, each.outcome) for each in scene.status.history] == [("0", "Superseded"), ("1", "Passed")]
    for release in range(2, 15):
        scene.edit(release=str(release))
    assert [each.release for each in scene.status.history] == [str(release) for release in range(5, 15)]
    assert (scene.attempt, scene.status.metrics.attempts_passed) == (15, 14)


def test_the_gate_applied_first_waits_for_its_release():
    scene = Scene(V2, target(expect=expect(2)))
    assert scene.edit(target(expect=expect(3))) == "Progressing/AwaitingRelease"
    scene.see(V3, at=5)
    assert (scene.until(15), scene.outcomes) == ("Passed/RolloutComplete", ["Passed", "Passed"])


def test_the_workload_applied_first_waits_for_its_gate_with_no_deadline():
    scene = Scene(V2, target(expect=expect(2)), deadlineSeconds=60)
    scene.see(V3, at=5)
    assert (scene.until(5000), scene.attempt, scene.row.last_passed_revision) == (
        "Progressing/ReleaseChanged",
        1,
        "hash2",
    )
    assert (scene.edit(target(expect=expect(3))), scene.outcomes) == ("Passed/RolloutComplete", ["Passed", "Passed"])


def test_a_second_target_moving_does_not_pass_the_one_that_is_off_its_expect():
    scene = Scene(V2 + widget(READY), target(expect=expect(2)), WIDGET)
    scene.see(V3 + widget(READY))
    scene.see(V3 + widget(READY, generation=2, observed=2))
    assert scene.until(5000) == "Progressing/ReleaseChanged"


def test_an_outage_or_a_deletion_does_not_turn_release_changed_into_a_pass():
    scene = Scene(V2, target(expect=expect(2)))
    scene.see(V3)
    assert (scene.access(Deployment=Access.FAILING), scene.access()) == ("Progressing/ReleaseChanged",) * 2
    assert scene.see([]) == "Degraded/NotFound"


def test_a_return_to_the_expected_release_is_judged_afresh():
    scene = Scene(V2, target(expect=expect(2)))
    scene.see(V3)
    assert (scene.see(deployment(waiting(), metadata={"generation": 4})), scene.attempt) == (
        "Progressing/RollingOut",
        2,
    )


def test_last_passed_revision_survives_failures_edits_typos_and_outages():
    scene = Scene(V2)
    scene.see(deployment(crashing(3), revision=3))
    scene.until(100)
    assert scene.edit(target("deployment")) == "Failed/InvalidSpec"
    scene.edit(target(minReady=1))
    scene.access(Deployment=Access.FAILING)
    scene.access()
    assert (scene.row.revision, scene.row.last_passed_revision) == ("hash3", "hash2")


def test_a_revision_that_never_ran_is_no_way_back():
    scene = Scene(V2, target(minReady=0))
    assert scene.see(deployment(crashing(3), revision=3)) == "Passed/ThresholdMet"
    assert scene.row.last_passed_revision == "hash2"


@pytest.mark.parametrize(
    "patch",
    [
        {"status": {"state": "Passed"}},
        {"status": {"attempt": {"outcomes": ["Passed"]}}},
        {"status": {"attempt": {"startTime": stamp(-9000), "lastProgressTime": stamp(-9000)}}},
        {"status": {"attempt": "soon", "reason": "Whatever"}},
        {"status": {"checksum": None}},
        {"metadata": {"uid": "restored-from-a-backup"}},
    ],
)
def test_a_status_that_is_not_the_judges_own_starts_afresh_and_keeps_the_record(patch):
    scene = Scene(V2)
    scene.see(deployment(crashing(3), revision=3))
    scene.until(59)
    scene.body = merged(scene.body, patch)
    assert (scene.judge(), scene.until(118), scene.until(119)) == (*["Progressing/CrashLoop"] * 2, "Failed/CrashLoop")
    assert (scene.outcomes, scene.status.metrics.attempts_passed) == (["Passed", "Failed"], 1)
    assert scene.row.last_passed_revision == "hash2"


@pytest.mark.parametrize("wiped", [None, {}, {"observedGeneration": -1}])
def test_a_wiped_status_starts_a_first_attempt(wiped):
    scene = Scene(V2)
    scene.see(deployment(waiting()))
    scene.body["status"] = wiped
    assert (scene.judge(), scene.attempt, scene.outcomes) == ("Progressing/RollingOut", 1, [])


@pytest.mark.parametrize("guarded", [True, False], ids=["with expect", "without"])
@pytest.mark.parametrize("gate_first", [True, False])
def test_rolling_back_a_failed_release_adds_one_entry(guarded, gate_first):
    def entry(revision):
        return target(expect=expect(revision)) if guarded else target()

    scene = Scene(deployment(crashing(3), revision=3), entry(3), release="3")
    scene.until(100)
    back = deployment(waiting(), metadata={"generation": 4})
    steps = [lambda: scene.edit(entry(2), release="2"), lambda: scene.see(back)]
    for step in steps if gate_first else reversed(steps):
        step()
    scene.see(deployment(ready(at=101), metadata={"generation": 4}), at=101)
    scene.until(200)
    assert [(each.release, each.outcome) for each in scene.status.history] == [("3", "Failed"), ("2", "Passed")]


def test_a_failed_target_that_is_rolled_back_without_its_gate_fails_no_second_time():
    scene = Scene(deployment(crashing(3), revision=3), target(expect=expect(3)))
    scene.see(deployment(ready(), metadata={"generation": 4}), at=100)
    assert (scene.until(5000), scene.attempt, scene.status.history[-1].reason) == (
        "Progressing/ReleaseChanged",
        1,
        "CrashLoop",
    )


def test_a_second_attempt_that_really_ran_is_superseded():
    scene = Scene(V2, release="2")
    scene.see(deployment(waiting(revision=3), revision=3), at=100)
    scene.until(130)
    scene.edit(release="3")
    assert scene.outcomes == ["Passed", "Superseded"]


@pytest.mark.parametrize("entry", [selecting(), target(name="canary", minMatches=0)])
def test_deleting_a_failed_object_does_not_rewrite_its_failure(entry):
    scene = Scene(V2 + deployment(crashing(), name="canary"), target(), entry)
    assert (scene.until(100), scene.see(V2), scene.outcomes) == (
        "Failed/CrashLoop",
        "Passed/RolloutComplete",
        ["Failed", "Passed"],
    )


@pytest.mark.parametrize("gap", [True, False])
@pytest.mark.parametrize(("revision", "attempt"), [(2, 1), (3, 2)])
def test_a_selected_pod_that_returns_under_its_name_is_a_release_only_with_new_images(gap, revision, attempt):
    other = pod(ready(1), "cache")
    scene = Scene([other, pod(ready(), "db-0")], selecting("Pod"))
    if gap:
        scene.see([other], at=10)
        check_status(scene.body["status"])
    scene.see([other, pod(waiting(revision=revision).but(metadata={"uid": "again"}), "db-0")], at=20)
    assert (scene.attempt, scene.status.state == "Passed", scene.status.attempt.absent_pods) == (
        attempt,
        attempt == 1,
        {},
    )
