"""A gate whose workloads went back, while its `expect` still names the release."""

import pytest

from rolloutgate.api.gate import read_gate
from rolloutgate.controller.telemetry.gate_series import unavailable_targets
from rolloutgate.judge.matching.targets import CheckPolicy, Policy
from rolloutgate.judge.objects.snapshot import Access, Snapshot
from rolloutgate.releases.freshness import unjudged_change
from tests.judge.objects import deployment, expect, job, query_check, target, web
from tests.judge.replicas import crashing, ready, unready, waiting
from tests.judge.scene import Scene, record_of
from tests.judge.schema import check_status

KINDS = ("Deployment", "StatefulSet", "DaemonSet")
RESTARTED = {"spec": {"template": {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": "now"}}}}}


def ship(scene, replica, kind="Deployment"):
    scene.edit(target(kind, expect=expect(replica.revision)), release=str(replica.revision))
    return scene.see(web(replica, kind))


def passed(kind="Deployment", **spec):
    return Scene(web(ready(1), kind), target(kind, expect=expect(1)), release="1", stableSeconds=0, **spec)


def failed(kind="Deployment"):
    scene = passed(kind)
    ship(scene, crashing(2), kind)
    assert scene.until(100) == "Failed/CrashLoop"
    return scene


def undone():
    scene = failed()
    scene.see(web(ready(1)))
    return scene


@pytest.mark.parametrize("kind", KINDS)
def test_it_stays_failed_with_the_same_reason_and_attempt(kind):
    scene = failed(kind)
    scene.see(web(waiting(revision=1), kind, status={"observedGeneration": 0}))
    scene.see(web(waiting(revision=1), kind))
    scene.see(web(ready(1), kind))
    scene.until(100_000)
    assert scene.timeline[-1] == (60, "Failed/CrashLoop")
    assert (scene.attempt, scene.status.rolled_back, scene.outcomes) == (2, True, ["Passed", "Failed"])
    assert scene.status.message.startswith(f"Release 2 was rolled back: {kind}/web has returned to the revision")
    assert ("should" in scene.status.message, scene.status.metrics.attempts_failed) == (False, 1)
    check_status(scene.body["status"])


@pytest.mark.parametrize(
    ("objects", "reason"),
    [(web(waiting("ErrImagePull", revision=1)), "ImagePull"), (web(unready(1)), "NotReady"), ([], "NotFound")],
)
def test_new_trouble_is_named_for_as_long_as_it_lasts(objects, reason):
    scene = undone()
    scene.see(objects)
    assert (scene.until(5000), scene.row.reason) == ("Failed/CrashLoop", reason)
    assert f"Now, Deployment/web shows {reason}: " in scene.status.message
    assert unavailable_targets(read_gate(scene.body), scene.status) == 1
    scene.see(web(ready(1)))
    assert ("Now," in scene.status.message, scene.status.rolled_back, scene.attempt) == (False, True, 2)


def test_it_outlasts_a_restart_of_the_workload_and_a_failure_to_read_it():
    scene = undone()
    assert (scene.see(web(ready(1), **RESTARTED)), scene.status.rolled_back) == ("Failed/CrashLoop", True)
    assert (scene.access(Deployment=Access.FORBIDDEN), scene.status.rolled_back) == ("Failed/CrashLoop", True)
    assert (scene.access(), scene.status.rolled_back) == ("Failed/CrashLoop", True)


@pytest.mark.parametrize("gate_first", [True, False])
@pytest.mark.parametrize("revision", [1, 2, 3])
def test_the_next_release_is_one_attempt(gate_first, revision):
    scene = undone()
    steps = [
        lambda: scene.edit(target(expect=expect(revision)), release="next"),
        lambda: scene.see(web(waiting(revision=revision))),
    ]
    for step in steps if gate_first else reversed(steps):
        step()
    assert (scene.see(web(ready(revision))), scene.status.rolled_back) == ("Passed/RolloutComplete", False)
    assert [each.release for each in scene.status.history] == ["1", "2", "next"]


def test_the_same_release_can_be_applied_again():
    scene = undone()
    assert (scene.see(web(ready(2))), scene.outcomes) == ("Passed/RolloutComplete", ["Passed", "Failed", "Passed"])


def test_a_rollback_before_the_verdict_runs_no_deadline():
    scene = passed(deadlineSeconds=300)
    ship(scene, crashing(2))
    scene.see(web(ready(1)), at=20)
    assert (scene.until(5000), scene.status.rolled_back) == ("Progressing/ReleaseChanged", True)
    assert (scene.see(web(waiting(revision=2))), scene.attempt) == ("Progressing/RollingOut", 3)


@pytest.mark.parametrize("start", [passed, failed])
def test_a_release_that_never_arrived_was_not_rolled_back(start):
    scene = start()
    scene.edit(target(expect=expect(3)), release="3")
    scene.see(web(ready(1)))
    assert (scene.until(5000), scene.status.rolled_back) == ("Failed/ProgressDeadlineExceeded", False)


def test_a_move_to_a_revision_that_never_passed_is_no_rollback():
    scene = failed()
    assert (scene.see(web(ready(3))), scene.status.rolled_back) == ("Progressing/ReleaseChanged", False)


@pytest.mark.parametrize("entry", [target(), target(expect={"labels": {"team": "shop"}})])
def test_a_gate_that_does_not_name_the_release_passes_again(entry):
    scene = Scene(web(ready(1)), entry, stableSeconds=0)
    scene.see(web(crashing(2)))
    scene.until(100)
    assert (scene.see(web(ready(1))), scene.status.rolled_back) == ("Passed/RolloutComplete", False)


def test_a_stamp_that_the_rollback_left_behind_does_not_pass_the_release():
    def stamped(replica, stamp):
        return web(replica, "StatefulSet", metadata={"annotations": {"stamp": stamp}})

    def entry(stamp):
        return target("StatefulSet", expect={"annotations": {"stamp": stamp}})

    scene = Scene(stamped(ready(1), "a"), entry("a"), stableSeconds=0)
    scene.edit(entry("b"))
    scene.see(stamped(crashing(2), "b"))
    scene.until(100)
    assert (scene.see(stamped(ready(1), "b")), scene.status.rolled_back) == ("Failed/CrashLoop", True)
    assert (scene.retry("again"), scene.edit(stableSeconds=1)) == ("Failed/CrashLoop",) * 2
    assert (scene.edit(suspend=True), scene.edit(suspend=False)) == ("Progressing/Suspended", "Failed/CrashLoop")
    assert (scene.until(5000), scene.attempt) == ("Failed/CrashLoop", 2)
    scene.edit(target("Deploymnet"))
    assert (scene.edit(entry("b")), scene.status.rolled_back) == ("Progressing/ReleaseChanged", True)


@pytest.mark.parametrize("suspended", [True, False])
def test_a_release_that_keeps_the_template_that_passed_is_no_rollback(suspended):
    """The workload is made again, as for a change to an immutable field, or had failed with another template."""
    scene = failed() if suspended else passed()
    scene.edit(target(expect={"annotations": {"stamp": "c"}}), release="3", suspend=suspended)
    if not suspended:
        scene.see([])
    scene.see(web(ready(1), metadata={"uid": "again", "annotations": {"stamp": "c"}}))
    assert (scene.edit(suspend=False), scene.status.releases.reverted) == ("Passed/RolloutComplete", 0)


def test_a_workload_that_passed_with_no_pods_is_not_of_a_later_release():
    def cluster(replica, idle):
        return web(replica) + deployment(*[ready(1)] * (idle == 1), name="idle", revision=idle)

    scene = Scene(cluster(ready(1), 1), target(expect=expect(1)), target(name="idle"), stableSeconds=0)
    assert scene.see(cluster(ready(1), 2)) == "Passed/ScaledToZero"
    scene.edit(target(expect=expect(3)), target(name="idle"))
    scene.see(cluster(crashing(3), 2))
    assert (scene.see(cluster(ready(1), 2), at=100), scene.status.rolled_back) == ("Failed/CrashLoop", True)


def test_a_release_that_had_passed_is_partly_rolled_back_too():
    def cluster(first, second):
        return web(ready(first)) + web(ready(second), name="worker")

    def entries(revision):
        return (target(name=name, expect=expect(revision)) for name in ("web", "worker"))

    scene = Scene(cluster(1, 1), *entries(1), stableSeconds=0)
    scene.edit(*entries(2))
    scene.see(cluster(2, 2))
    assert (scene.see(cluster(1, 2)), scene.status.rolled_back) == ("Progressing/ReleaseChanged", False)
    assert (scene.see(cluster(1, 1)), scene.status.rolled_back) == ("Progressing/ReleaseChanged", True)
    assert scene.status.releases.reverted == 1


@pytest.mark.parametrize("first", ["web", "worker"])
def test_it_is_partly_rolled_back_until_every_changed_workload_is(first):
    def cluster(**replicas):
        replicas["cache"] = ready(1)
        return [each for name, replica in replicas.items() for each in web(replica, name=name)]

    def entries(revision):
        changed = (target(name=name, expect=expect(revision)) for name in ("web", "worker"))
        return *changed, target(name="cache", expect=expect(1))

    scene = Scene(cluster(web=ready(1), worker=ready(1)), *entries(1), stableSeconds=0)
    scene.edit(*entries(2))
    release = {"web": crashing(2), "worker": ready(2)}
    scene.see(cluster(**release))
    scene.see(cluster(**release | {first: ready(1)}), at=100)
    assert (scene.until(5000), scene.status.rolled_back) == ("Failed/CrashLoop", False)
    assert f"was partly rolled back: Deployment/{first} has" in scene.status.message
    assert (scene.see(cluster(web=ready(1), worker=ready(1))), scene.status.rolled_back) == ("Failed/CrashLoop", True)
    assert scene.timeline[-1] == (60, "Failed/CrashLoop")


def test_the_releases_failed_job_is_no_new_trouble():
    scene = passed()
    scene.edit(target(expect=expect(2)), target("Job", "migrate"))
    assert scene.see(web(ready(2)) + job(ended="Failed")) == "Failed/JobFailed"
    assert scene.see(web(ready(1)) + job(ended="Failed")) == "Failed/JobFailed"
    assert (scene.status.rolled_back, "Now," in scene.status.message) == (True, False)


def test_a_failed_check_stays_and_takes_no_further_sample():
    policy = Policy(checks=CheckPolicy(False, {"default": None}))
    scene = passed(policy=policy, checks=[query_check(successThreshold=1)], answers={"errors": "gb"})
    assert scene.until(30) == "Passed/RolloutComplete"
    ship(scene, ready(2))
    assert scene.until(100) == "Failed/CheckFailed"
    tries = len(scene.tries)
    scene.see(web(ready(1)))
    assert (scene.until(5000), scene.status.rolled_back, len(scene.tries)) == ("Failed/CheckFailed", True, tries)
    assert scene.check.reason == "CheckFailed"


@pytest.mark.parametrize(("replica", "unjudged"), [(ready(1), False), (ready(2), True), (ready(3), True)])
def test_a_waiter_believes_it_only_while_the_workloads_are_back(replica, unjudged):
    gate, live = read_gate(undone().body), Snapshot([record_of(web(replica)[0])])
    assert bool(unjudged_change(gate, live)) is unjudged


def passes(scene):
    return scene.row.last_passed_revision, scene.row.previous_pass and scene.row.previous_pass.revision


def test_the_pass_before_the_last_is_remembered_through_edits_and_failures():
    scene = passed()
    assert passes(scene) == ("hash1", None)
    ship(scene, ready(2))
    scene.retry("again")
    scene.edit(targets=[{"kind": "Deploymnet", "name": "web"}])
    ship(scene, crashing(3))
    assert passes(scene) == ("hash2", "hash1")
    ship(scene, ready(4))
    assert passes(scene) == ("hash4", "hash2")


def test_a_restart_of_a_bad_release_does_not_become_the_way_back():
    scene = passed()
    ship(scene, ready(2))
    restarted = deployment(ready(2), **RESTARTED)
    restarted[1]["spec"]["template"]["metadata"] |= RESTARTED["spec"]["template"]["metadata"]
    assert (scene.see(restarted), scene.attempt, passes(scene)[1]) == ("Passed/RolloutComplete", 3, "hash1")


@pytest.mark.parametrize("guarded", [True, False], ids=["with expect", "without"])
def test_a_pass_that_was_taken_back_is_never_a_way_back_again(guarded):
    scene = passed()
    ship(scene, ready(2))
    if not guarded:
        scene.edit(target())
    scene.see(web(crashing(2)))
    assert scene.until(100) == "Degraded/CrashLoop"
    scene.see(web(waiting(revision=1)))
    assert (passes(scene), scene.status.rolled_back) == (("hash1", "hash1"), guarded)
    assert scene.see(web(ready(1))) == ("Progressing/ReleaseChanged" if guarded else "Passed/RolloutComplete")
    ship(scene, crashing(3))
    assert passes(scene) == ("hash1", "hash1")
    ship(scene, ready(4))
    assert passes(scene) == ("hash4", "hash1")
