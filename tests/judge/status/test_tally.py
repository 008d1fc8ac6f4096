"""What counts as a release, and how long a recovery took."""

import pytest

from tests.judge.objects import deployment, expect, merged, pod, selecting, target, web
from tests.judge.replicas import crashing, ready
from tests.judge.scene import Scene


def ship(scene, replica, gate_first=True):
    steps = [
        lambda: scene.edit(target(expect=expect(replica.revision)), release=str(replica.revision)),
        lambda: scene.see(web(replica)),
    ]
    for step in steps if gate_first else reversed(steps):
        step()


def counts(scene):
    record = scene.status.releases
    return record.passed, record.failed, record.reverted


def recoveries(scene):
    return scene.status.releases.recoveries, scene.status.releases.recovery_seconds


def aftermath(scene):
    return [scene.status.releases.aftermath_of(each.number) for each in scene.status.history]


@pytest.fixture
def scene():
    return Scene(web(ready(1)), target(expect=expect(1)), release="1", stableSeconds=0)


@pytest.mark.parametrize("gate_first", [True, False])
def test_each_release_counts_once(scene, gate_first):
    ship(scene, ready(2), gate_first)
    ship(scene, crashing(3), gate_first)
    scene.until(100)
    assert counts(scene) == (2, 1, 0)
    assert [each.repeat for each in scene.status.history] == [False] * 3


def test_retries_edits_and_scaling_are_no_releases(scene):
    scene.edit(degradedAfterSeconds=5)
    scene.see(deployment(ready(1), ready(1), revision=1))
    ship(scene, crashing(2))
    scene.until(100)
    scene.retry("again")
    scene.until(200)
    assert counts(scene) == (1, 1, 0)
    assert [each.repeat for each in scene.status.history] == [False, True, False, True]


def test_pods_that_come_and_go_are_no_releases():
    scene = Scene([pod(ready(), "a")], selecting("Pod"))
    scene.see([pod(ready(), "b")])
    scene.retry("again")
    assert counts(scene) == (1, 0, 0)


def test_a_return_to_what_passed_is_a_recovery_and_no_release(scene):
    ship(scene, crashing(2))
    scene.until(100)
    history = scene.status.history
    ship(scene, ready(1))
    assert scene.status.history[:2] == history
    assert (counts(scene), recoveries(scene)) == ((1, 1, 0), (1, 40))
    assert [each.recovery_seconds for each in aftermath(scene)] == [None, 40, None]


def test_a_rollback_recovers_once_the_old_pods_are_healthy(scene):
    ship(scene, crashing(2))
    scene.see(web(crashing(1)), at=100)
    assert recoveries(scene) == (0, 0)
    scene.see(web(ready(1)), at=130)
    ship(scene, ready(3))
    assert (counts(scene), recoveries(scene)) == ((2, 1, 0), (1, 70))
    assert [each.rolled_back for each in aftermath(scene)] == [False, True, False]


def test_a_fix_that_fails_too_is_part_of_the_same_recovery(scene):
    ship(scene, crashing(2))
    scene.until(100)
    ship(scene, crashing(3))
    scene.until(300)
    ship(scene, ready(4))
    assert (counts(scene), recoveries(scene)) == ((2, 2, 0), (1, 240))


def test_a_release_that_passes_late_has_still_failed(scene):
    ship(scene, crashing(2))
    scene.see(web(ready(2)), at=100)
    assert (counts(scene), recoveries(scene), scene.status.history[-1].had_failed) == ((1, 1, 0), (1, 40), True)


def test_a_rollback_before_the_verdict_is_a_failure(scene):
    ship(scene, crashing(2))
    scene.see(web(ready(1)), at=10)
    assert (counts(scene), aftermath(scene)[-1].rolled_back) == ((1, 1, 0), True)


def test_a_pass_that_is_taken_back_is_reverted_once(scene):
    ship(scene, ready(2))
    scene.see(web(crashing(2)))
    scene.see(web(ready(1)), at=100)
    ship(scene, ready(1))
    assert (counts(scene), recoveries(scene)) == ((2, 0, 1), (1, 40))


def test_only_the_release_that_is_taken_back_is_marked(scene):
    ship(scene, ready(2))
    scene.edit(release="2.1")
    scene.see(web(ready(1)))
    assert (counts(scene), [each.rolled_back for each in aftermath(scene)]) == ((3, 0, 1), [False, True, False])


def test_a_mistake_in_the_gate_is_no_failed_release(scene):
    scene.see(web(ready(2)))
    assert scene.edit(target("Deploymnet"), release="2") == "Failed/InvalidSpec"
    scene.until(100)
    ship(scene, ready(2))
    assert (counts(scene), recoveries(scene)) == ((2, 0, 0), (0, 0))


def test_the_record_outlasts_a_restore(scene):
    ship(scene, ready(2))
    scene.body = merged(scene.body, {"metadata": {"uid": "restored"}})
    scene.judge()
    assert counts(scene) == (2, 0, 0)
