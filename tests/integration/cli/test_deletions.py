"""A wait ends when what it waits for is deleted, unless that is created again at once."""

import json

import pytest

from hack.objects import V1, V2, resource, target, workload
from rolloutgate.releases.wait import deletions
from tests.integration.cli.releases import QUICK, gate_object, release
from tests.integration.cli.running import run_json, running

WAIT = ("wait", "--timeout=90s")
STUCK = V1 + "-unready"
LABELLED = {"metadata": {"labels": {"team": "a"}}}


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(deletions, "RETURN_SECONDS", 1)


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(deletions, "RETURN_SECONDS", 80)


@pytest.mark.parametrize("args", [("gate",), ("gate", "--release=1"), ("-l", "team=a")])
def test_a_deleted_gate(world, brief, args):
    release(world, "1", STUCK, **LABELLED)
    with running(world, *WAIT, *args) as wait:
        wait.says("Deployment/web Progressing")
        world.delete(gate_object())
        last = wait.ends_with(4).splitlines()[-1]
    assert "Superseded (NotFound)" in last
    assert "The gate was deleted" in last


@pytest.mark.parametrize(("name", "code"), [("1", 0), ("2", 4)])
def test_a_gate_that_is_created_again(world, patient, name, code):
    release(world, "1", STUCK)
    with running(world, *WAIT, "gate", "--release=1") as wait:
        wait.says("Deployment/web Progressing")
        world.delete(gate_object())
        wait.says("for it to come back")
        release(world, name, V2)
        wait.ends_with(code)


@pytest.mark.parametrize(("gone", "code"), [("slow", 4), ("done", 0)])
def test_a_selector_forgets_only_a_gate_that_had_passed(world, brief, gone, code):
    release(world, "1", V1, gate="done", app="done", **LABELLED)
    world.gate(target(), name="slow", **LABELLED, **QUICK)
    with running(world, *WAIT, "-l", "team=a") as wait:
        wait.says("done 1: Deployment/done Passed")
        wait.says("slow: Deployment/web Progressing")
        world.delete(gate_object(gone))
        wait.says("was deleted")
        world.apply(workload())
        wait.ends_with(code)


def test_a_selector_forgets_a_pruned_gate_of_another_release(world, brief):
    release(world, "1", STUCK, gate="old", app="old", **LABELLED)
    with running(world, *WAIT, "-l", "team=a", "--release=2") as wait:
        wait.says("still at release 1")
        release(world, "2", V2, gate="new", **LABELLED)
        world.delete(gate_object("old"))
        wait.ends_with(0)


@pytest.mark.parametrize(("seconds", "code"), [(80, 0), (1, 4)])
def test_a_gate_of_another_release_gets_longer_to_be_reinstalled(world, monkeypatch, seconds, code):
    monkeypatch.setattr(deletions, "RETURN_SECONDS", 0)
    monkeypatch.setattr(deletions, "REINSTALL_SECONDS", seconds)
    release(world, "1", V1)
    with running(world, *WAIT, "gate", "--release=2") as wait:
        wait.says("still at release 1")
        world.delete(gate_object())
        wait.says("for it to come back")
        if code == 0:
            release(world, "2", V2)
        wait.ends_with(code)


def test_a_deleted_object(solo_world, brief):
    web = solo_world.apply(workload(image=STUCK))
    with running(solo_world, *WAIT, "deploy/web") as wait:
        wait.says("1 of 1 pod updated")
        solo_world.delete(web)
        assert "Deployment/web was deleted" in wait.ends_with(4)
    assert run_json(solo_world, "wait", "deploy/web", "--timeout=3s", code=3)["gates"][0]["reason"] == "NotFound"


def test_an_object_that_is_created_again(solo_world, patient):
    web = solo_world.apply(workload(image=STUCK))
    with running(solo_world, *WAIT, "deploy/web", "--stable=0s") as wait:
        wait.says("1 of 1 pod updated")
        solo_world.delete(web)
        wait.says("NotFound")
        solo_world.apply(workload())
        wait.ends_with(0)


@pytest.mark.parametrize(("awaited", "names"), [(("a", "b"), ["a", "b"]), (("deploy/web",), [""])])
def test_a_deleted_namespace_ends_a_wait_for_what_never_came(solo_world, awaited, names):
    with running(solo_world, *WAIT, *awaited, "-o", "json") as wait:
        wait.says("NotFound")
        solo_world.delete(resource("v1", "Namespace", solo_world.namespace))
        answer = json.loads("{" + wait.ends_with(4).partition("\n{")[2])
    assert f"Namespace {solo_world.namespace} was deleted" in answer["message"]
    assert [(each["name"], each["state"]) for each in answer["gates"]] == [(name, "Superseded") for name in names]


def test_a_namespace_that_has_yet_to_come_is_waited_for(nowhere):
    assert run_json(nowhere, "wait", "gate", "--timeout=3s", code=3)["outcome"] == "TimedOut"
