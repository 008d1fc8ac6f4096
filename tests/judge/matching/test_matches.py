"""Selectors, optional targets, and kinds that cannot be read."""

import pytest

from rolloutgate.api.kinds import Kind
from rolloutgate.judge.objects.snapshot import Access, Availability
from tests.judge.objects import WIDGET, deployment, expect, job, pod, resource, selecting, target
from tests.judge.replicas import crashing, evicted, exited, ready, waiting
from tests.judge.scene import Scene

A, B = deployment(ready(), name="a"), deployment(ready(), name="b")
NIGHTLY = {"ownerReferences": [{"kind": "CronJob", "name": "nightly", "uid": "cron", "controller": True}]}


@pytest.mark.parametrize(
    ("objects", "entry", "verdict", "names"),
    [
        (B + A, selecting(), "Passed/RolloutComplete", ["a", "b"]),
        (A + deployment(waiting()), selecting(), "Progressing/RollingOut", ["a", "web"]),
        (A + deployment(waiting(), metadata={"labels": {"team": "ads"}}), selecting(), "Passed/RolloutComplete", ["a"]),
        (A + deployment(waiting(), metadata={"namespace": "ads"}), selecting(), "Passed/RolloutComplete", ["a"]),
        ([], selecting(), "Progressing/NotFound", [""]),
        (A, selecting(minMatches=2), "Progressing/NotFound", ["a", ""]),
        (A + B, selecting(minMatches=2), "Passed/RolloutComplete", ["a", "b"]),
        ([], selecting(minMatches=0), "Passed/RolloutComplete", []),
        ([], target(minMatches=0), "Passed/RolloutComplete", []),
        (deployment(waiting()), target(minMatches=0), "Progressing/RollingOut", ["web"]),
        (A, {"kind": "Deployment", "selector": {}}, "Passed/RolloutComplete", ["a"]),
        (
            [pod(ready()), pod(evicted(), "b"), pod(ready().leaving(9), "c")],
            selecting("Pod"),
            "Passed/RolloutComplete",
            ["web"],
        ),
        (job(ended="Failed", metadata=NIGHTLY), selecting("Job"), "Progressing/NotFound", [""]),
        (job(ended="Failed", metadata=NIGHTLY), target("Job", "migrate"), "Failed/JobFailed", ["migrate"]),
        (job(metadata={"annotations": {"helm.sh/hook": "test"}}), selecting("Job"), "Progressing/NotFound", [""]),
        (
            job(metadata={"annotations": {"argocd.argoproj.io/hook": "PreSync"}}),
            selecting("Job"),
            "Progressing/NotFound",
            [""],
        ),
    ],
)
def test_matches(objects, entry, verdict, names):
    scene = Scene(objects, entry)
    assert (scene.verdict, [row.name for row in scene.status.targets]) == (verdict, names)


def test_an_object_under_two_entries_has_one_row_and_must_satisfy_both():
    scene = Scene(A, selecting(), target(name="a", expect=expect(3)))
    assert (scene.verdict, scene.row.name) == ("Progressing/AwaitingRelease", "a")


def test_a_selector_follows_objects_as_they_come_go_and_change_labels():
    scene = Scene(A, selecting())
    assert (scene.see(A + deployment(waiting())), scene.attempt) == ("Progressing/RollingOut", 2)
    relabelled = deployment(waiting(), metadata={"labels": {"team": None}})
    assert scene.see(A + relabelled) == "Passed/RolloutComplete"
    assert scene.see(relabelled) == "Degraded/NotFound"


@pytest.mark.parametrize("gap", [False, True])
@pytest.mark.parametrize(
    ("revision", "verdict", "attempt"), [(2, "Passed/RolloutComplete", 1), (3, "Progressing/RollingOut", 2)]
)
def test_a_pod_that_replaces_another_is_an_attempt_only_with_new_images(gap, revision, verdict, attempt):
    scene = Scene([pod(ready(), "a")], selecting("Pod"))
    if gap:
        assert scene.see([], at=5) == "Passed/RolloutComplete"
    assert (scene.see([pod(waiting(revision=revision), "b")], at=10), scene.attempt) == (verdict, attempt)


@pytest.mark.parametrize("phase", ["Failed", "Succeeded"])
@pytest.mark.parametrize(("owner", "state"), [(A[1], "Passed"), (None, "Failed")])
def test_a_pod_that_a_node_shutdown_ended_is_skipped_if_it_has_an_owner_to_replace_it(phase, owner, state):
    scene = Scene([pod(ready()), pod(exited(code=0, phase=phase), "b", owner)], selecting("Pod"))
    assert scene.until(100).startswith(state)


def test_the_first_pod_of_an_optional_selector_is_judged():
    assert Scene([], selecting("Pod", minMatches=0)).see([pod(waiting())]) == "Progressing/RollingOut"


def test_selected_pods_of_the_next_release_wait_for_their_gate():
    scene = Scene([pod(ready(), "a")], selecting("Pod", expect=expect(2)))
    scene.see([pod(ready(), "a"), pod(ready(3), "b")])
    scene.see([pod(ready(3), "b")])
    scene.see([pod(ready(3), "c")])
    assert (scene.until(5000), len(scene.timeline)) == ("Progressing/ReleaseChanged", 2)
    assert scene.see([]) == "Degraded/NotFound"


@pytest.mark.parametrize("gap", [False, True])
def test_replacing_a_broken_pod_ends_degraded_only_once_the_new_one_is_stable(gap):
    scene = Scene([pod(ready(), "a")], selecting("Pod"))
    scene.see([pod(crashing(), "a")])
    if gap:
        scene.see([], at=90)
    scene.see([pod(waiting(), "b")], at=100)
    scene.see([pod(ready(at=110), "b")], at=110)
    scene.until(1000)
    assert [time for time, verdict in scene.timeline if verdict.startswith("Passed")] == [0, 120]


def test_pods_that_keep_being_replaced_and_never_serve_degrade_the_gate():
    scene = Scene([pod(ready())], selecting("Pod"))
    for second in range(0, 200, 25):
        scene.see([pod(waiting(), f"p{second}")], at=second)
    assert scene.timeline[1:] == [(60, "Degraded/Unavailable")]


def test_selected_pods_that_stay_away_degrade_the_gate():
    scene = Scene([pod(ready())], selecting("Pod"))
    scene.see([])
    scene.until(1000)
    assert scene.timeline[1:] == [(60, "Degraded/NotFound")]


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        ("Deployment", '{apiGroups: ["apps"], resources: ["deployments"], verbs: [get, list, watch]}'),
        ("ReplicaSet", '["replicasets"]'),
        ("Pod", '{apiGroups: [""], resources: ["pods"]'),
    ],
)
def test_forbidden_names_the_rule_fails_nothing_and_recovers(kind, rule):
    scene = Scene(deployment(ready()), deadlineSeconds=60, access={kind: Access.FORBIDDEN})
    assert (scene.until(5000), rule in scene.status.message) == ("Progressing/Forbidden", True)
    assert scene.access() == "Passed/RolloutComplete"


@pytest.mark.parametrize("entry", [target(), target(minMatches=0), selecting(minMatches=0)])
@pytest.mark.parametrize("how", [Access.FAILING, Access.LOADING])
def test_a_read_error_is_not_absence(entry, how):
    assert Scene([], entry, access={"Deployment": how}).until(5000) == "Progressing/Unreadable"


@pytest.mark.parametrize("how", [Access.FAILING, Access.FORBIDDEN])
@pytest.mark.parametrize(
    ("entry", "first", "then", "verdict"),
    [
        (target(name="a"), A, A, "Passed/RolloutComplete"),
        (selecting(), A + B, A + B, "Passed/RolloutComplete"),
        (target(name="a"), A, [], "Degraded/NotFound"),
        (selecting(minMatches=2), A + B, A, "Degraded/NotFound"),
        (selecting(), deployment(crashing()), deployment(crashing()), "Failed/CrashLoop"),
        (selecting(minMatches=2), A, A, "Failed/ProgressDeadlineExceeded"),
    ],
)
def test_a_read_error_changes_no_verdict(how, entry, first, then, verdict):
    scene = Scene(first, entry)
    scene.see(then)
    assert scene.until(1000) == verdict
    assert (scene.access(Deployment=how), scene.until(5000), scene.access(), scene.attempt) == (*[verdict] * 3, 1)


@pytest.mark.parametrize(
    ("entry", "meant", "verdict", "says"),
    [
        (WIDGET, None, "Progressing/KindNotInstalled", "Install its CustomResourceDefinition"),
        (
            WIDGET,
            Kind("example.com/v2", "Widget"),
            "Progressing/KindNotInstalled",
            "Did you mean apiVersion example.com/v2?",
        ),
        (WIDGET | {"kind": "widgets"}, Kind("example.com/v1", "Widget"), "Failed/InvalidSpec", "Did you mean Widget?"),
        (WIDGET | {"minMatches": 0}, None, "Passed/RolloutComplete", "optional"),
    ],
)
def test_a_kind_that_is_not_installed(entry, meant, verdict, says):
    scene = Scene([], entry, access={entry["kind"]: Availability(Access.NOT_INSTALLED, meant=meant)})
    assert (scene.verdict, says in scene.status.message) == (verdict, True)


def test_a_selector_beyond_the_limit_is_refused_until_it_matches_fewer():
    maps = [resource("v1", "ConfigMap", f"c{index}") for index in range(1001)]
    scene = Scene(maps, selecting("ConfigMap"))
    assert (scene.verdict, "limit of 1000 objects" in scene.status.message) == ("Failed/InvalidSpec", True)
    assert scene.see(maps[1:]) == "Passed/RolloutComplete"
