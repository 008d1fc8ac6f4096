"""A Job's result after the Job has been cleaned up."""

import pytest

from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import deployment, expect, job, merged, selecting, target
from tests.judge.replicas import ready, running, waiting
from tests.judge.scene import Scene

MIGRATE = target("Job", "migrate")
DONE = job(ended="Complete")
PASSED, MISSING = "Passed/RolloutComplete", "Progressing/NotFound"


def expecting(revision):
    return MIGRATE | {"expect": expect(revision)}


@pytest.mark.parametrize("entry", [MIGRATE, expecting(2), selecting("Job")])
@pytest.mark.parametrize("at_once", [False, True], ids=["later", "with a TTL of 0"])
@pytest.mark.parametrize(("ended", "verdict"), [("Complete", PASSED), ("Failed", "Failed/JobFailed")])
def test_the_result_outlives_the_job(entry, at_once, ended, verdict):
    scene = Scene(job(running()), entry)
    assert (scene.glimpse if at_once else scene.see)(job(ended=ended)) == verdict
    scene.see([])
    scene.evidence.departed.clear()
    assert (scene.judge(), scene.until(5000), scene.attempt) == (verdict, verdict, 1)


def test_a_job_deleted_before_it_finished_leaves_nothing():
    assert Scene(job(running()), MIGRATE).see([]) == MISSING


@pytest.mark.parametrize(
    ("first", "then", "spec", "verdict"),
    [
        (MIGRATE, MIGRATE, {"stableSeconds": 5}, PASSED),
        (MIGRATE, MIGRATE, {"release": "next"}, MISSING),
        (MIGRATE, MIGRATE | {"failedWhen": "false"}, {}, MISSING),
        (MIGRATE, expecting(2), {"release": "next"}, PASSED),
        (expecting(2), expecting(2), {"release": "next"}, PASSED),
        (expecting(2), expecting(3), {}, MISSING),
        (expecting(2), MIGRATE | {"expect": {"annotations": {"schema": "8"}}}, {}, MISSING),
        (expecting(2), MIGRATE, {}, MISSING),
    ],
)
def test_whether_the_result_survives_an_edit(first, then, spec, verdict):
    scene = Scene(DONE, first)
    scene.see([])
    assert scene.edit(then, **spec) == verdict


def test_a_job_that_came_and_went_before_its_gate_was_updated_counts():
    scene = Scene(DONE, expecting(2))
    assert scene.glimpse(job(revision=3, ended="Complete")) == "Progressing/ReleaseChanged"
    assert scene.edit(expecting(3)) == PASSED


def test_a_glimpse_under_the_previous_release_does_not_pass_the_next():
    scene = Scene([], MIGRATE)
    scene.glimpse(DONE)
    assert (scene.edit(release="next"), scene.until(10)) == (MISSING, MISSING)


def test_the_previous_releases_job_does_not_pass_this_one_once_it_is_deleted():
    scene = Scene(DONE + deployment(ready()), MIGRATE, target(), release="1")
    scene.see(DONE + deployment(waiting(revision=3), revision=3))
    scene.edit(release="2")
    scene.see(deployment(ready(3), revision=3))
    assert scene.until(100) == MISSING


@pytest.mark.parametrize("entry", [MIGRATE, selecting("Job")])
def test_a_rerun_takes_the_place_of_a_failure(entry):
    name = entry.get("name", "migrate-again")
    scene = Scene(job(ended="Failed"), entry)
    scene.see([])
    assert scene.see(job(running(), name=name, revision=3)) == "Progressing/RollingOut"
    assert (scene.see(job(name=name, revision=3, ended="Complete")), scene.outcomes) == (PASSED, ["Failed", "Passed"])


def test_a_rerun_that_is_deleted_unfinished_does_not_bring_the_earlier_pass_back():
    scene = Scene(DONE, MIGRATE)
    scene.see([])
    scene.see(job(running(), revision=3), at=10)
    assert scene.see([], at=20) == MISSING


def test_the_result_survives_a_retry_a_typo_a_suspension_and_an_outage():
    scene = Scene(DONE, MIGRATE)
    scene.see([])
    scene.retry("1")
    scene.edit(target("job", "migrate"))
    scene.edit(MIGRATE, suspend=True)
    scene.access(Job=Access.FAILING)
    scene.edit(suspend=False)
    assert scene.access() == PASSED


def test_an_edited_status_vouches_for_no_result():
    scene = Scene(job(ended="Failed"), MIGRATE)
    scene.see([])
    (row,) = scene.body["status"]["targets"]
    scene.body["status"]["targets"] = [merged(row, {"result": {"passed": True, "reason": "RolloutComplete"}})]
    assert scene.judge() == MISSING


def test_status_keeps_only_the_annotations_that_expect_names():
    objects = job(ended="Complete", metadata={"annotations": {"schema": "8", "token": "hunter2"}})
    assert Scene(objects, MIGRATE | {"expect": {"annotations": {"schema": "8"}}}).row.result.annotations == {
        "schema": "8"
    }
