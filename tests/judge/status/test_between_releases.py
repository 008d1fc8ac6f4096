"""An adopted gate while a release is being applied, and after one was taken back."""

import pytest
from msgspec.structs import replace

from rolloutgate.api.adoption import Adoption
from rolloutgate.api.gate import read_gate
from rolloutgate.api.reasons import Outcome
from rolloutgate.judge.clocks.rollback import rolled_back_workloads
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.releases.adoption.members import target_of
from tests.judge.objects import deployment, expect, merged, resource, target, template
from tests.judge.replicas import crashing, ready, unready
from tests.judge.scene import Scene, as_json, record_of

VERSION = "app.kubernetes.io/version"
APPLYING = "Its workloads have changed"


def web(replica, version):
    return deployment(replica, revision=replica.revision, metadata={"labels": {VERSION: version}})


def follow(scene, revision, version):
    """What the operator does once the workloads have been left alone."""
    scene.evidence.release_change = ""
    return scene.edit(target(expect=expect(revision) | {"labels": {VERSION: version}}), release=version)


def apply(scene, replica, version):
    scene.evidence.release_change = APPLYING
    scene.see(web(replica, version))
    return follow(scene, replica.revision, version)


@pytest.fixture
def scene():
    """Release 1 has passed."""
    scene = Scene(web(ready(1), "1"), target(), stableSeconds=0)
    scene.body["metadata"]["labels"] = {"rolloutgate.io/adopted": "true"}
    del scene.body["status"]
    assert follow(scene, 1, "1") == "Passed/RolloutComplete"
    return scene


def entries(scene):
    return [f"{each.release} {each.outcome}" for each in scene.status.history]


def test_nothing_is_judged_while_a_release_is_applied(scene):
    scene.evidence.release_change = APPLYING
    assert scene.see(web(crashing(2), "2")) == "Progressing/ReleaseChanged"
    assert scene.until(3600) == "Progressing/ReleaseChanged"
    assert (scene.status.message, scene.attempt, entries(scene)) == (f"{APPLYING}.", 1, ["1 Passed"])


def test_a_change_under_the_same_spec_is_an_attempt_of_its_own(scene):
    scene.evidence.release_change = APPLYING
    scene.judge()
    scene.evidence.release_change = ""
    assert (scene.judge(), entries(scene)) == ("Passed/RolloutComplete", ["1 Passed", "1 Passed"])


def test_an_unfinished_release_is_superseded_once(scene):
    apply(scene, unready(2), "2")
    apply(scene, ready(3), "3")
    assert entries(scene) == ["1 Passed", "2 Superseded", "3 Passed"]


@pytest.mark.parametrize(("wait", "verdict"), [(100, "Failed/CrashLoop"), (1, "Progressing/ReleaseChanged")])
def test_old_pods_never_pass_under_the_name_of_the_release_that_was_undone(scene, wait, verdict):
    apply(scene, crashing(2), "2")
    scene.until(wait)
    assert scene.see(web(ready(1), "2")) == verdict
    assert (scene.until(7200), scene.status.rolled_back) == (verdict, True)
    assert scene.retry("again") == verdict
    scene.edit(suspend=True)
    assert scene.edit(suspend=False) == verdict
    assert (apply(scene, ready(3), "2"), scene.status.rolled_back) == ("Passed/RolloutComplete", False)


def test_undoing_a_release_that_had_passed_does_not_pass_its_name_again(scene):
    apply(scene, ready(2), "2")
    assert (scene.see(web(ready(1), "2")), scene.status.rolled_back) == ("Progressing/ReleaseChanged", True)
    assert (scene.until(7200), entries(scene)) == ("Progressing/ReleaseChanged", ["1 Passed", "2 Passed"])


@pytest.mark.parametrize("switched_on_in", ["2", "3"])
def test_switching_a_setting_back_while_the_rest_of_the_release_stands_is_an_ordinary_change(scene, switched_on_in):
    def release(version, worker, flag):
        marks = {"metadata": {"labels": {VERSION: version}}}
        setting = {"metadata": {"annotations": {"flag": "on"}}} if flag else {}
        objects = deployment(ready(1), revision=1, **marks)
        for each in objects[:2]:
            each["spec"]["template"] = merged(each["spec"]["template"], setting)
        objects += deployment(ready(worker), revision=worker, name="worker", **marks)
        scene.evidence.release_change = APPLYING
        scene.see(objects)
        scene.evidence.release_change = ""
        entries = [as_json(target_of(record_of(each))) for each in objects if each["kind"] == "Deployment"]
        return scene.edit(*entries, release=version) if entries != scene.body["spec"]["targets"] else scene.judge()

    release("1.1", 1, flag=False)
    release("2", 1, flag=switched_on_in == "2")
    release("3", 3, flag=True)
    assert (release("3", 3, flag=False), scene.status.rolled_back) == ("Passed/RolloutComplete", False)


def test_new_trouble_after_a_rollback_is_named(scene):
    apply(scene, unready(2), "2")
    scene.until(1000)
    scene.see(web(ready(1), "2"))
    assert scene.see(web(crashing(1), "2")) == "Failed/ProgressDeadlineExceeded"
    assert "Now, Deployment/web shows CrashLoop" in scene.status.message


def test_a_rollback_that_restores_the_labels_is_a_release(scene):
    apply(scene, crashing(2), "2")
    scene.until(100)
    assert apply(scene, ready(1), "1") == "Passed/RolloutComplete"
    assert entries(scene) == ["1 Passed", "2 Failed", "1 Passed"]


@pytest.mark.parametrize("changed", [crashing(2), ready(2)], ids=["failed", "passed"])
def test_undoing_a_change_of_configuration_passes_under_the_name_that_passed(scene, changed):
    apply(scene, changed, "1")
    scene.until(100)
    assert apply(scene, ready(1), "1") == "Passed/RolloutComplete"


RESTARTED = {"annotations": {"kubectl.kubernetes.io/restartedAt": "now"}}
# Each is a workload's image and what else is in its pod template.
OLD, NEW, NEWER, NEW_SETTING, OLD_RESTARTED = (
    (1, {}),
    (2, {}),
    (3, {}),
    (1, {"annotations": {"a": "b"}}),
    (1, RESTARTED),
)


@pytest.mark.parametrize(
    ("failed", "now", "back"),
    [
        ((NEW, NEW), (OLD, OLD), ["web", "worker"]),
        ((NEW, NEW), (NEW, OLD), ["worker"]),
        ((NEW, NEW), (OLD_RESTARTED, OLD), ["web", "worker"]),
        ((NEW_SETTING, OLD), (OLD, OLD), ["web"]),
        ((NEW, NEW), (NEWER, OLD), []),
        ((NEW, NEW_SETTING), (NEW, OLD), []),
        ((NEW, OLD), (NEW, OLD_RESTARTED), []),
        ((OLD, OLD), (OLD_RESTARTED, OLD), []),
        ((NEW, OLD), (NEW_SETTING, OLD), []),
    ],
)
def test_which_changes_after_a_failure_are_a_rollback(failed, now, back):
    def records(templates, version):
        return [
            record_of(
                resource(
                    "apps/v1",
                    "Deployment",
                    name,
                    metadata={"labels": {VERSION: version}},
                    spec={"template": merged(template(image), {"metadata": more})},
                )
            )
            for name, (image, more) in zip(("web", "worker"), templates, strict=True)
        ]

    scene = Scene(web(crashing(2), "2"), target(), release="2")
    scene.until(100)
    rows = tuple(
        replace(
            scene.row,
            name=each.meta.name,
            release_fingerprint=each.fingerprint,
            last_passed_fingerprint=old.fingerprint,
        )
        for each, old in zip(records(failed, "2"), records((OLD, OLD), "1"), strict=True)
    )
    passed = replace(scene.status.history[0], release="1", outcome=Outcome.PASSED)
    gate = read_gate(scene.body)
    gate = replace(
        gate,
        adoption=Adoption(),
        spec=replace(gate.spec, targets=tuple(map(target_of, records(failed, "2")))),
        status=replace(gate.status, targets=rows, history=(passed, *gate.status.history)),
    )
    assert [key.name for key in rolled_back_workloads(gate, Snapshot(records(now, "2")))] == back
