"""Adoption, from a policy to a verdict. tests/faults has shards, failover and failing writes."""

import json
import time

import pytest
import yaml

from hack.cluster import eventually
from hack.objects import custom_kind, resource, rule, target, workload
from tests.integration.cli.running import run, run_json
from tests.support.adoption import (
    ADOPTED,
    config_flag,
    events,
    gate,
    gate_names,
    history,
    judged,
    member,
    passed_releases,
    ship,
    targets,
)

WAIT = ("wait", "shop", "--timeout=60s")


@pytest.fixture
def adopting(solo_world, start_operator):
    def start(**policy):
        return start_operator(solo_world, f"--namespace={solo_world.namespace}", config_flag(solo_world, **policy))

    return start


def test_one_release_is_one_attempt_and_the_first_is_no_deployment(solo_world, adopting):
    world = solo_world
    ship(world, "web", "worker", labels={"team": "tills", "app.kubernetes.io/instance": "shop"})
    operator = adopting(copyLabels=["team", "app.kubernetes.io/instance"])
    first = judged(world, "Passed", "1")
    assert first.gate["metadata"]["labels"] == {**world.labels, "team": "tills", ADOPTED: "true"}

    ship(world, "web", version="2")
    time.sleep(2)
    ship(world, "worker", version="2", script="crash")
    assert "Failed (CrashLoop)" in run(world, *WAIT, code=1).stdout
    assert history(world) == ["1 Passed", "2 Failed"]
    assert passed_releases(world) == {"1"}
    assert "team" not in world.get(gate())["metadata"]["labels"]
    counted = {each.labels["outcome"] for each in operator.metrics("rolloutgate_attempts_total") if each.value}
    assert counted == {"Failed"}
    eventually(lambda: any(each["message"].startswith("Failed") for each in events(world)), 30, "the failure's Event")
    assert not [each for each in events(world) if each["message"].startswith("Passed")]


def test_a_release_that_was_undone_never_passes(solo_world, adopting):
    world = solo_world
    ship(world)
    adopting()
    judged(world, "Passed", "1")
    ship(world, version="2", script="crash")
    judged(world, "Failed", "2")
    assert "gate shop" not in run(world, "undo", "shop", "--yes").stderr
    world.until("Failed", "CrashLoop", says="Release 2 was rolled back", name="shop")
    world.kubectl("rollout", "restart", "deploy/web")
    world.holds("Failed", 7, "shop")
    assert "rolled back" in run(world, *WAIT, code=1).stdout
    assert "No operator" not in run(world, "explain", "shop").stdout

    ship(world, version="3")
    assert run_json(world, *WAIT)["gates"][0]["release"] == "3"
    assert history(world) == ["1 Passed", "2 Failed", "3 Passed"]
    assert passed_releases(world) == {"1", "3"}
    to_the_failed = run(world, "undo", "shop", "--to-revision=2", "--dry-run").stderr
    assert "gate shop will give the older revision's verdict the name 3" in to_the_failed


def test_wait_takes_no_verdict_that_the_operator_has_yet_to_withdraw(solo_world, adopting):
    """The operator is gone, so the gate stays Passed, and only wait's own reads can tell."""
    world = solo_world
    ship(world, version="0")
    operator = adopting(selector="tier!=batch")
    judged(world, "Passed", "0")
    ship(world)
    judged(world, "Passed", "1")
    operator.stop_cleanly()

    def answer(code, *flags, **options):
        return run(world, "wait", "shop", "--timeout=0", *flags, code=code, **options).output

    ship(world, "reports", labels={"tier": "batch"})
    ship(world, "debug", annotations={"rolloutgate.io/ignore": "true"})
    ship(world, "blog", release="blog")
    answer(0)
    assert "attempt 1" in answer(0, "--release=0")

    ship(world, "db", kind="StatefulSet")
    assert "since StatefulSet/db was added" in answer(5)
    world.gate(target("StatefulSet", "db"), name="own")
    answer(0)
    may_not_list = [rule("rolloutgate.io", "rolloutgates"), rule("apps", "deployments")]
    assert "each kind of workload" in answer(5, kubeconfig=world.kubeconfig_for(may_not_list))

    for change, words in [
        ({"labels": {"helm.sh/chart": "shop-2"}}, "Deployment/web changed"),
        ({"annotations": {"rolloutgate.io/min-ready": "50%"}}, "Deployment/web changed"),
        ({"release": "other"}, "Deployment/web left the release"),
    ]:
        ship(world, **change)
        assert words in answer(5)
    # A return to an earlier name is a new release, whatever the history says of that name.
    ship(world, version="0")
    assert "still at release 1" in answer(3, "--release=0")


def test_a_gate_is_put_back_until_it_is_handed_over(solo_world, adopting):
    world = solo_world
    ship(world, annotations={"rolloutgate.io/min-ready": "most"})
    operator = adopting()
    planned = judged(world, "Passed", "1").gate["spec"]
    (warning,) = eventually(lambda: events(world, "InvalidAnnotation"), 30, "a warning of the annotation")
    assert "min-ready of Deployment/web is ignored" in warning["message"]

    theirs = {"labels": {"tier": "gold"}, "annotations": {"note": "ours"}}
    world.patch(gate(), {"metadata": theirs, "spec": {"stableSeconds": 0, "release": "x", "suspend": True}})
    eventually(lambda: world.get(gate())["spec"] == {**planned, "suspend": True}, 30, "the spec is put back")
    meta = world.patch(gate(), {"spec": {"suspend": None}})["metadata"]
    assert (meta["labels"]["tier"], meta["annotations"]["note"]) == ("gold", "ours")
    judged(world, "Passed", "1")
    assert passed_releases(world) == {"1"}
    assert len(eventually(lambda: events(world, "SpecRestored"), 30, "an Event says so")) == 1

    world.delete(gate())
    eventually(lambda: world.exists(gate()), 30, "it is made again")
    world.patch(gate(), {"metadata": {"labels": {ADOPTED: None}}, "spec": {"stableSeconds": 2}})
    ship(world, "worker")
    (clash,) = eventually(lambda: events(world, "NameClash"), 30, "the clash is reported")
    assert "Deployment/worker" in clash["message"]
    assert operator.metric("rolloutgate_adoption_blocked", gate="shop", reason="NameClash") == 1
    assert world.get(gate())["spec"] == {**planned, "stableSeconds": 2}

    ship(world, "worker", annotations={"rolloutgate.io/gate": "workers"})
    judged(world, "Passed", "1", "workers")
    assert operator.metric("rolloutgate_adoption_blocked") is None


def test_a_gate_that_a_team_applies_over_an_adopted_one_is_theirs(solo_world, adopting):
    world = solo_world
    ship(world)
    adopting()
    judged(world, "Passed", "1")
    own = {**gate(), "spec": {"targets": [target(), target("Job", "migrate")]}}
    world.kubectl("apply", "-f-", stdin=json.dumps(own))
    eventually(lambda: ADOPTED not in world.get(gate())["metadata"]["labels"], 30, "the label is taken off")
    world.until("Progressing", "NotFound", says="Job/migrate", name="shop")
    assert history(world) == ["1 Passed"]


def test_waiting_for_all_gates_includes_a_release_that_has_none_yet(solo_world, adopting):
    world = solo_world
    ship(world, labels={"team": "a"})
    adopting(copyLabels=["team"])
    judged(world, "Passed", "1")
    ship(world, "blog", release="blog", script="crash", labels={"team": "b"})
    assert "yet to be adopted" in run(world, "wait", "-l", "team", "--timeout=0", code=3).output
    assert "blog: Failed" in run(world, "wait", "--all", "--timeout=60s", code=1).stdout
    run(world, "wait", "-l", "team=a", "--timeout=0")


def test_a_label_on_the_namespace_brings_gates_and_takes_them_away(solo_world, adopting):
    world, namespace = solo_world, resource("v1", "Namespace", solo_world.namespace)
    ship(world, "web")
    ship(world, "blog", release="blog")
    ship(world, "api", release="api")
    world.gate(target(name="api"), name="own")
    adopting(namespaceSelector="example.com/adopt=true", copyLabels=["team"], deleteAfterSeconds=3)
    world.until("Passed", name="own")
    assert gate_names(world) == ["own"]

    world.patch(namespace, {"metadata": {"labels": {"example.com/adopt": "true", "team": "tills"}}})
    assert judged(world, "Passed", "1").gate["metadata"]["labels"]["team"] == "tills"
    judged(world, "Passed", "1", "blog")
    assert gate_names(world) == ["blog", "own", "shop"]

    world.delete(workload(name="blog"))
    world.until("Progressing", "ReleaseChanged", says="no workloads left", name="blog")
    eventually(lambda: gate_names(world) == ["own", "shop"], 30, "the gate follows its last workload")
    world.patch(namespace, {"metadata": {"labels": {"example.com/adopt": None}}})
    eventually(lambda: gate_names(world) == ["own"], 30, "only the user's own gate stays")


def test_argo_rollouts_are_members_once_the_cluster_has_them(solo_world, adopting):
    world, crd = solo_world, custom_kind("Rollout", "argoproj.io")
    ship(world)
    operator = adopting()
    judged(world, "Passed", "1")
    crd["spec"]["versions"][0]["name"] = "v1alpha1"
    world.cluster.install_crd(crd)
    rollout = world.apply({**member(world, "canary", "2"), "apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"})
    world.set_status(rollout, observedGeneration="1", phase="Degraded")
    assert judged(world, "Failed", "2").reason == "TargetFailed"
    assert targets(world) == ["web", "canary"]
    world.set_status(rollout, phase="Healthy", currentPodHash="a", stableRS="a")
    judged(world, "Passed", "2")
    operator.stop_cleanly()
    world.apply({**member(world, "second", "2"), "apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"})
    assert "Rollout/second was added" in run(world, "wait", "shop", "--timeout=0", code=5).output


def test_adopt_prints_gates_that_can_be_committed(world, tmp_path):
    ship(world, "web", "worker", labels={"team": "tills"})
    ship(world, "reports", release="reports", labels={"tier": "batch"})
    ship(world, "debug", annotations={"rolloutgate.io/ignore": "true"})
    ship(world, "api", "queue", release="own")
    world.gate(target(name="api"), name="own")
    reader = world.kubeconfig_for([rule("apps", "deployments statefulsets daemonsets"), rule("*", "rolloutgates")])

    everything = run(world, "adopt", kubeconfig=reader)
    assert [each["metadata"]["name"] for each in yaml.safe_load_all(everything.stdout)] == ["reports", "shop"]
    assert "Left out Deployment/api: gate own already covers it." in everything.stderr
    assert "Left out Deployment/debug: it is annotated rolloutgate.io/ignore." in everything.stderr
    assert "Left out Deployment/queue: A gate named own exists" in everything.stderr

    flag = config_flag(world, selector="tier!=batch", copyLabels=["team"])
    answer = run_json(world, "adopt", "-A", flag)
    left_out = {each["name"]: each["message"] for each in answer["leftOut"] if each["namespace"] == world.namespace}
    assert left_out["reports"] == "no policy's selector matches it"
    assert [each["metadata"] for each in answer["items"]] == [
        {"name": "shop", "namespace": world.namespace, "labels": {"team": "tills"}}
    ]
    elsewhere = run(world, "adopt", config_flag(world, namespaceSelector="example.com/absent"))
    assert (elsewhere.stdout, "no policy covers that namespace" in elsewhere.stderr) == ("", True)
    assert gate_names(world) == ["own"]

    world.kubectl("apply", "-f-", stdin=run(world, "adopt", flag).stdout)
    judged(world, "Passed", "1")
    assert targets(world) == ["web", "worker"]
    (empty := tmp_path / "config.yaml").write_text("clusterName: prod")
    assert "has no adoption policy" in run(world, "adopt", "--config", empty, code=2).stderr
