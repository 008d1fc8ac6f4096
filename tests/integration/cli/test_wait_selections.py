"""`wait` with -l and --all, as kubectl's users type them."""

import pytest

from hack.objects import V1, custom_kind, resource, target, workload
from rolloutgate.releases.wait import deletions
from tests.integration.cli.running import TERMINAL, run, run_json, running

WAIT = ("wait", "--timeout=60s", "--stable=0s")
UNREADY = V1 + "-unready"


def labelled(obj, **labels):
    return {**obj, "metadata": {**obj["metadata"], "labels": labels}}


def awaited(answer):
    return sorted(f"{each['kind']}/{each['name']}" for each in answer["gates"][0]["targets"])


def test_kinds_are_selected_by_labels_or_all(solo_world):
    world = solo_world
    world.apply(labelled(workload(), team="shop"))
    world.apply(labelled(workload("StatefulSet", "db", image=V1 + "-slow1"), team="shop"))
    world.apply(labelled(workload(name="api", image=V1 + "-crash-backoff1"), team="ads"))
    assert awaited(run_json(world, *WAIT, "deploy", "-l", "team=shop")) == ["Deployment/web"]
    both = run_json(world, *WAIT, "deploy,sts,ds,deployments.apps", "-l", "team in (shop,blog)")
    assert awaited(both) == ["Deployment/web", "StatefulSet/db"]
    assert awaited(run_json(world, *WAIT, "statefulsets", "--all")) == ["StatefulSet/db"]
    assert awaited(run_json(world, *WAIT, "pods", "-l", "app=db")) == ["Pod/db-0"]
    output = run(world, *WAIT, "deploy", "--all", "--failure-grace=1s", code=1).stdout
    assert "kubectl logs api-" in output
    assert output.splitlines()[-1].startswith("Failed (CrashLoop)")


def test_a_selection_that_matches_nothing_never_passes(solo_world):
    world = solo_world
    world.apply(workload())
    world.apply(workload("Job", "hook"))
    world.patch(workload("Job", "hook"), {"metadata": {"annotations": {"helm.sh/hook": "pre-install"}}})
    answer = run_json(world, "wait", "deploy,sts", "-l", "team=shop", "--timeout=0", code=3)
    assert answer["message"] == f"No Deployment or StatefulSet in namespace {world.namespace} matches team=shop."
    assert "only by name" in run(world, "wait", "jobs", "--all", "--timeout=0", code=3).stdout
    assert (
        "DaemonSet" in run(world, "wait", "ds", "--all", "--check-http=80", "--timeout=0", code=3, env=TERMINAL).stdout
    )
    output = run(world, *WAIT, "sts", "--all", "--progress-deadline=1s", code=1).stdout
    assert output.splitlines()[-1].startswith("Failed (ProgressDeadlineExceeded)")


def test_objects_that_appear_join_the_wait(solo_world):
    world = solo_world
    with running(world, *WAIT, "deploy,sts", "--all", "--failure-grace=1s") as wait:
        wait.says("none was found")
        world.apply(workload(image=UNREADY))
        wait.says("Deployment/web")
        world.apply(workload("StatefulSet", "db", image=V1 + "-crash-backoff1"))
        assert "Failed (CrashLoop)" in wait.ends_with(1)


def test_an_unfinished_object_that_leaves_is_no_pass(solo_world, monkeypatch):
    world, api = solo_world, workload(name="api", image=UNREADY)
    world.apply(workload())
    world.apply(api)
    with running(world, *WAIT, "deploy", "--all") as wait:
        wait.says("Deployment/web Passed")
        world.delete(api)
        wait.says("no longer selected")
        world.apply(workload(name="api", image=V1 + "-slow1"))
        assert "Deployment/api Passed" in wait.ends_with(0)
    world.apply(api)
    monkeypatch.setattr(deletions, "RETURN_SECONDS", 1)
    with running(world, *WAIT, "deploy", "-l", "!retired") as wait:
        wait.says("Deployment/api Progressing")
        world.patch(api, {"metadata": {"labels": {"retired": "yes"}}})
        assert "Deployment/api was deleted, or is no longer selected" in wait.ends_with(4)


def test_an_object_that_has_passed_may_leave(solo_world):
    world = solo_world
    world.apply(workload())
    world.apply(workload(name="api", image=UNREADY))
    with running(world, *WAIT, "deploy", "--all") as wait:
        wait.says("Deployment/web Passed")
        world.delete(workload())
        world.apply(workload(name="api"))
        assert "no longer selected" not in wait.ends_with(0)


def test_a_pods_replacement_must_pass_too(solo_world, monkeypatch):
    monkeypatch.setattr(deletions, "RETURN_SECONDS", 3)
    world = solo_world
    first, second = (workload("Pod", name, image=V1 + "-manual") for name in ("first", "second"))
    world.apply(workload("Pod"))
    world.apply(first)
    with running(world, "wait", "pods", "--all", "--stable=0s", "--timeout=12s") as wait:
        wait.says("Pod/web Passed")
        world.delete(first)
        wait.says("no longer selected")
        world.apply(second)
        assert "Pod/second" in wait.ends_with(3).splitlines()[-1]
    with running(world, *WAIT, "pods", "--all") as wait:
        wait.says("Pod/second")
        world.delete(second)
        assert "no longer selected" in wait.ends_with(0)


def test_a_custom_kind_is_selected(solo_world):
    world, group = solo_world, f"{solo_world.namespace}.example.com"
    world.cluster.install_crd(custom_kind("Parcel", group))
    world.apply(resource(f"{group}/v1", "Parcel", "a", spec={"sent": True}))
    assert awaited(run_json(world, *WAIT, f"parcels.{group}", "--all", "--ready-when=self.spec.sent")) == ["Parcel/a"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("deploy,widgetz", "--all"), "the cluster has no kind widgetz"),
        (("secrets", "--all"), "error: a Secret cannot be a target"),
        (("deploy", "--all", "--require-endpoints"), "needs a Service"),
        (("deploy", "--all", "--ready-when=("), "Deployment: readyWhen does not compile"),
    ],
)
def test_bad_usage(nowhere, args, words):
    assert words in run(nowhere, *WAIT, *args, code=2).stderr


def test_all_gates(world):
    assert "No gate" in run(world, "wait", "--all", "--timeout=0", code=3).stdout
    world.apply(workload())
    world.gate(target(), name="shop", metadata={"labels": {"team": "shop"}})
    world.gate(target(), name="blog")
    for form, names in [
        (["--all"], ["blog", "shop"]),
        (["rgate", "--all"], ["blog", "shop"]),
        (["-l", "team=shop"], ["shop"]),
        (["rolloutgates", "-l", "team=shop"], ["shop"]),
    ]:
        assert [each["name"] for each in run_json(world, "wait", "--timeout=60s", *form)["gates"]] == names
    world.gate(target(name="absent"), name="ads", progressDeadlineSeconds=1)
    assert "ads: Failed" in run(world, "wait", "--all", "--timeout=60s", code=1).stdout
