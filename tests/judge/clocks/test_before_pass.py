"""The clocks of an attempt: grace, progress, the overall deadline, and the calm after an outage."""

from datetime import timedelta

import pytest

from tests.judge.objects import T0, deployment, expect, job, stateful_set, target
from tests.judge.replicas import crashing, ready, running, unready, unschedulable, waiting
from tests.judge.scene import Scene

OLD, COMING = ready(1), waiting()
MIGRATE = target("Job", "migrate")
NO_PULL = waiting("ErrImagePull", "not found")


def fails_at(scene):
    scene.until(5000)
    return next((time for time, verdict in scene.timeline if verdict.startswith("Failed")), None)


@pytest.mark.parametrize(
    ("first", "then", "fails"),
    [
        (crashing(), crashing(at=40, restarts=4), 60),
        (crashing(), crashing(at=40, code=137, reason="OOMKilled"), 60),
        (NO_PULL, crashing(at=40), 100),
        (crashing(), crashing(at=40, born=40), 100),
        (NO_PULL, ready(at=40), None),
    ],
)
def test_the_grace_period_times_one_cause(first, then, fails):
    scene = Scene(deployment(first))
    scene.see(deployment(then), at=40)
    assert fails_at(scene) == fails


@pytest.mark.parametrize("grace", [0, 7])
def test_grace_counts_within_the_attempt_however_old_the_crash(grace):
    assert fails_at(Scene(deployment(crashing(at=-3000)), failureGraceSeconds=grace)) == grace


def test_a_cause_that_clears_starts_afresh():
    scene = Scene(deployment(NO_PULL))
    scene.see(deployment(COMING), at=50)
    scene.see(deployment(NO_PULL), at=55)
    assert fails_at(scene) == 115


def test_scaling_does_not_reset_the_grace_period():
    scene = Scene(deployment(crashing()))
    scene.see(deployment(crashing(), desired=2, metadata={"generation": 3}, status={"observedGeneration": 2}), at=30)
    scene.see(deployment(crashing(), COMING, metadata={"generation": 3}), at=31)
    assert fails_at(scene) == 60


@pytest.mark.parametrize(
    ("then", "fails"),
    [
        ([OLD, OLD, COMING, COMING], 700),
        ([OLD, OLD, ready(at=100)], 710),
        ([OLD, COMING], 700),
        ([OLD, OLD, unready()], 600),
        ([OLD, OLD, OLD], 600),
    ],
    ids=["more updated", "more stable", "fewer old", "no better", "worse"],
)
def test_progress_is_a_new_high_water_mark(then, fails):
    scene = Scene(deployment(OLD, OLD, COMING))
    scene.see(deployment(*then, desired=3), at=100)
    assert (fails_at(scene), scene.status.reason) == (fails, "ProgressDeadlineExceeded")


def test_regaining_a_mark_is_no_progress():
    scene = Scene(deployment(ready(), COMING))
    for second in (100, 300, 500):
        scene.see(deployment(unready(at=second), COMING), at=second)
        scene.see(deployment(ready(at=second + 50), COMING), at=second + 50)
    assert fails_at(scene) == 600


def test_a_passed_target_and_a_completion_are_progress():
    scene = Scene(job() + job(name="seed"), MIGRATE, target("Job", "seed"))
    scene.see(job(succeeded=1) + job(name="seed"), at=500)
    scene.see(job(succeeded=1) + job(name="seed", ended="Complete"), at=1000)
    assert fails_at(scene) == 1600


@pytest.mark.parametrize(
    ("objects", "entry", "fails"),
    [
        (job(running()), MIGRATE, None),
        (job(COMING), MIGRATE, 600),
        (job(spec={"suspend": True}), MIGRATE, None),
        (deployment(OLD.leaving(900), desired=1), target(), 1500),
        (stateful_set(OLD, partition=1), target("StatefulSet"), None),
        ([], target(), 600),
        (deployment(ready()), target(expect=expect(3)), 600),
    ],
)
def test_what_stops_the_progress_clock(objects, entry, fails):
    assert fails_at(Scene(objects, entry)) == fails


def test_a_stopped_clock_resumes_where_it_was():
    scene = Scene(deployment(OLD, COMING))
    scene.see(deployment(OLD, COMING, spec={"paused": True}), at=200)
    scene.see(deployment(OLD, COMING), at=2000)
    assert fails_at(scene) == 2400


def test_a_long_stable_seconds_does_not_run_into_the_progress_deadline():
    scene = Scene(deployment(ready(at=-1)), stableSeconds=900)
    assert (fails_at(scene), scene.verdict) == (None, "Passed/RolloutComplete")


@pytest.mark.parametrize(
    ("objects", "entry"), [(job(running()), MIGRATE), (deployment(OLD, spec={"paused": True}), target())]
)
def test_the_overall_deadline_never_stops(objects, entry):
    scene = Scene(objects, entry, deadlineSeconds=900)
    assert (fails_at(scene), scene.status.reason) == (900, "DeadlineExceeded")


@pytest.mark.parametrize(("deadline", "fails"), [(None, 110), (80, 80)])
def test_a_change_in_mid_attempt_resets_the_objects_clocks_but_not_the_deadline(deadline, fails):
    scene = Scene(deployment(crashing()), deadlineSeconds=deadline)
    scene.see(deployment(crashing(3), revision=3), at=50)
    assert (fails_at(scene), scene.attempt) == (fails, 1)


def test_it_leaves_the_other_objects_clocks_alone():
    scene = Scene(deployment(crashing()) + job(), target(), MIGRATE)
    scene.see(deployment(crashing()) + job(revision=3), at=50)
    assert fails_at(scene) == 60


def test_failed_ends_only_with_the_failed_targets_own_progress():
    stuck = deployment(unschedulable(), unschedulable())
    scene = Scene(stuck + job(), target(), MIGRATE, progressDeadlineSeconds=100)
    done = job(ended="Complete")
    assert scene.see(stuck + done, at=150) == "Failed/ProgressDeadlineExceeded"
    assert scene.see(deployment(COMING, COMING) + done, at=160) == "Failed/ProgressDeadlineExceeded"
    scene.see(deployment(ready(at=170), COMING) + done, at=170)
    assert scene.until(180) == "Progressing/RollingOut"
    scene.see(deployment(ready(at=170), ready(at=180)) + done)
    assert (scene.until(190), scene.outcomes, scene.attempt) == ("Passed/RolloutComplete", ["Passed"], 1)


def test_deleting_the_crashing_pod_does_not_end_a_failure():
    scene = Scene(deployment(crashing()))
    assert scene.see(deployment(waiting(born=70)), at=70) == "Failed/CrashLoop"


@pytest.mark.parametrize(
    ("replica", "spec", "fails"),
    [
        (crashing(), {}, 1000),
        (COMING, {}, 1000),
        (COMING, {"deadlineSeconds": 5}, 1000),
        (waiting("InvalidImageName"), {}, 0),
    ],
)
def test_no_clock_fails_a_gate_in_the_calm_after_an_outage(replica, spec, fails):
    scene = Scene(deployment(replica), **spec)
    scene.calm_until = T0 + timedelta(seconds=1000)
    scene.judge()
    assert fails_at(scene) == fails


def test_a_rollout_that_finished_during_an_outage_passes_though_its_deadline_is_gone():
    scene = Scene(deployment(COMING), deadlineSeconds=100)
    scene.now, scene.calm_until = T0 + timedelta(seconds=900), T0 + timedelta(seconds=930)
    scene.see(deployment(ready(at=50)))
    assert (fails_at(scene), scene.verdict) == (None, "Passed/RolloutComplete")


@pytest.mark.parametrize("names", [["migrate"], ["migrate", "seed"]])
def test_a_target_that_arrives_late_gets_its_whole_deadline_after_the_clock_has_stopped(names):
    scene = Scene([], *(target("Job", name) for name in names))
    for count in range(1, len(names) + 1):
        scene.see([each for name in names[:count] for each in job(running(), name=name)], at=590 + count)
    scene.see([each for name in names for each in job(name=name)], at=3000)
    assert fails_at(scene) == 3600


def test_a_pod_that_finds_a_node_is_progress():
    scene = Scene(deployment(unschedulable()))
    scene.see(deployment(COMING), at=590)
    scene.until(2000)
    assert scene.timeline[-1] == (1190, "Failed/ProgressDeadlineExceeded")


def test_marks_that_an_earlier_release_stored_are_no_progress():
    scene = Scene(deployment(COMING))
    scene.until(500)
    del scene.body["status"]["targets"][0]["marks"]["placed"]
    scene.judge()
    assert scene.until(600) == "Failed/ProgressDeadlineExceeded"


@pytest.mark.parametrize(
    ("then", "last"),
    [
        (None, (650, "Failed/CrashLoop")),
        (ready(at=620), (630, "Passed/RolloutComplete")),
        (waiting("ErrImagePull", "not found"), (620, "Failed/ProgressDeadlineExceeded")),
    ],
)
def test_the_progress_deadline_does_not_cut_a_grace_period_short_nor_wait_for_a_second_one(then, last):
    scene = Scene(deployment(COMING))
    scene.see(deployment(crashing(at=590)), at=590)
    if then:
        scene.see(deployment(then), at=620)
    scene.until(660)
    assert scene.timeline[-1] == last


@pytest.mark.parametrize(
    ("wait", "replica", "fails"),
    [("calm_until", unready(), 700), ("controllers_back", COMING, 700), ("controllers_back", unready(), 600)],
)
def test_the_wait_after_an_outage_outlasts_the_operator_that_saw_it(wait, replica, fails):
    scene = Scene(deployment(replica))
    scene.until(580)
    setattr(scene, wait, T0 + timedelta(seconds=700))
    scene.judge()
    setattr(scene, wait, T0)
    scene.until(1000)
    assert scene.timeline[-1] == (fails, "Failed/ProgressDeadlineExceeded")


@pytest.mark.parametrize("old", [[], [OLD, OLD]], ids=["alone", "in a rolling update"])
def test_nor_does_it_fail_pods_that_are_ready_between_crashes(old):
    def beside_old(replica):
        return deployment(*old, replica, desired=len(old) or 1)

    scene = Scene(beside_old(COMING))
    scene.see(beside_old(crashing(at=560, ran=40)), at=560)
    scene.see(beside_old(ready(at=595, restarts=4, ran=40)), at=595)
    scene.see(beside_old(crashing(at=635, restarts=4, ran=40)), at=635)
    assert scene.timeline[-2:] == [(560, "Progressing/CrashLoop"), (635, "Failed/CrashLoop")]
