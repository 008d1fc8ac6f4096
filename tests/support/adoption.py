"""Workloads as a chart would make them, and operators that adopt them."""

import json
import secrets

from hack.audit import harm
from hack.cluster import eventually
from hack.objects import GATES, resource, workload
from tests.support.shared import PRIVATE

VERSION = "app.kubernetes.io/version"
ADOPTED = "rolloutgate.io/adopted"
CLOCKS = {"stableSeconds": 1, "failureGraceSeconds": 3}


def gate(name="shop"):
    return resource(GATES, "RolloutGate", name)


def member(world, name="web", version="1", script="", release="shop", labels=(), annotations=(), **options):
    """`script` tells the simulated node what the pods do. The world's labels keep the shared operator away."""
    body = workload(name=name, image=f"localhost/app:{version}" + (f"-{script}" if script else ""), **options)
    body["metadata"]["labels"] |= {**world.labels, VERSION: version, **dict(labels)}
    body["metadata"]["annotations"] = {"meta.helm.sh/release-name": release, **dict(annotations)}
    return body


def ship(world, *names, **options):
    for name in names or ["web"]:
        world.apply(member(world, name, **options))


def config_flag(*worlds, **policy):
    """One policy, for these namespaces unless it has a `namespaceSelector`."""
    named = {} if "namespaceSelector" in policy else {"namespaces": [each.namespace for each in worlds]}
    policy = {**named, "spec": CLOCKS, **policy, "copyLabels": [PRIVATE, *policy.get("copyLabels", ())]}
    path = worlds[0].cluster.dir / f"config-{secrets.token_hex(4)}.json"
    path.write_text(json.dumps({"adoption": [policy]}))
    return f"--config={path}"


def judged(world, state, release, name="shop"):
    def reached():
        shown = world.now(name)
        return shown if shown.state == state and shown.status["attempt"].get("release") == release else None

    return eventually(reached, 90, lambda: f"{name} is {state} at {release}, but is {world.now(name)}")


def history(world, name="shop"):
    """Each entry as `RELEASE OUTCOME`. No clock may have been reset on the way, or an entry lost."""
    assert harm(world.seen(name)) == []
    return [f"{each.get('release')} {each['outcome']}" for each in world.status(name).get("history", ())]


def passed_releases(world, name="shop"):
    return {each.status["attempt"].get("release") for each in world.seen(name) if each.state == "Passed"}


def targets(world, name="shop"):
    return [each["name"] for each in world.get(gate(name))["spec"]["targets"]]


def gate_names(world):
    return sorted(each["metadata"]["name"] for each in world.items(GATES, "RolloutGate"))


def events(world, reason=None):
    about_us = (each for each in world.items("v1", "Event") if each.get("reportingComponent") == "rolloutgate")
    return [each for each in about_us if reason in (None, each["reason"])]
