"""An application's chart with the shipped gate template, installed and upgraded on a real kubelet."""

import json

import pytest

from tests.deploy.rendering import RECIPES

APP = "test $GREETING != broken || exit 3; trap 'exit 0' TERM; sleep 9999 & wait"


def release(world, helm, *flags, tag="1", greeting="hello"):
    values = {
        "replicaCount": 1,
        "image": {"repository": "localhost/app", "tag": tag},
        "command": ["sh", "-c", APP],
        "config": {"GREETING": greeting},
        "gate": {"stableSeconds": 5, "failureGraceSeconds": 10},
    }
    return world.run(helm, "upgrade", "--install", "shop", RECIPES / "helm", "-f-", *flags, stdin=json.dumps(values))


def wait(world, *flags):
    done = world.run("rolloutgate", "wait", "shop", "--timeout=90s", *flags)
    return done.returncode, world.status("shop")["reason"]


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_upgrades(world, helm):
    def verdict(**change):
        assert release(world, helm, **change).returncode == 0
        return wait(world)

    assert verdict() == (0, "RolloutComplete")
    assert verdict(tag="2") == (0, "RolloutComplete")
    assert verdict(tag="2", greeting="hi") == (0, "RolloutComplete")
    good = world.status("shop")["readyRelease"]
    assert verdict(tag="2", greeting="broken") == (1, "CrashLoop")
    world.never("Passed", "shop")
    bad = world.status("shop")["attempt"]["release"]
    assert world.run(helm, "rollback", "shop").returncode == 0
    assert wait(world) == (0, "RolloutComplete")
    status = world.status("shop")
    assert status["readyRelease"] == good
    assert [entry["outcome"] for entry in status["history"]] == ["Passed", "Passed", "Passed", "Failed", "Passed"]
    assert world.run("rolloutgate", "wait", "shop", "--release", bad, "--timeout=30s").returncode == 1


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_a_broken_first_install(world, helm):
    assert release(world, helm, "--set-string=releaseName=1234e56", tag="absent").returncode == 0
    assert wait(world, "--release=1234e56") == (1, "ImagePull")


@pytest.mark.parametrize(("helm", "waits"), [("helm3", False), ("helm4", True)])
def test_only_helm_4_waits_for_a_gate(world, helm, waits):
    """The Deployment is healthy throughout, so only the gate can make the difference."""
    passing = release(world, helm, "--wait", "--timeout=90s")
    assert passing.returncode == 0, passing.stderr
    if waits:
        assert world.status("shop")["state"] == "Passed"
    hopeless = "--set=gate.stableSeconds=600,gate.deadlineSeconds=1"
    failing = release(world, helm, "--wait", "--timeout=90s", hopeless)
    world.until("Failed", "DeadlineExceeded", name="shop")
    assert bool(failing.returncode) == waits, failing.stderr
