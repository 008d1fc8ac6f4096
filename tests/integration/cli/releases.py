"""Releases for the command line to look at."""

from hack.cluster import eventually
from hack.objects import GATES, V2, expect, resource, target, workload
from tests.cli.newer import signed

CRASH = V2 + "-crash"
# An invalid name, which fails a gate at once.
BROKEN = "localhost/App:2"
QUICK = {"stableSeconds": 0, "failureGraceSeconds": 1}
KINDS = {"web": "Deployment", "db": "StatefulSet", "agent": "DaemonSet"}


def release(world, name, image, *, gate="gate", app="web", **spec):
    """A Deployment, and a gate that expects it."""
    world.gate(target(name=app, expect=expect(image)), name=gate, release=name, **{**QUICK, **spec})
    return world.apply(workload(name=app, image=image))


def gate_object(name="gate"):
    return resource(GATES, "RolloutGate", name)


def images(world, obj):
    return [each["image"] for each in world.get(obj)["spec"]["template"]["spec"]["containers"]]


def until_attempt(world, number, state):
    """For a release that leaves the gate's spec as it is."""

    def reached():
        now = world.now()
        return now.state == state and now.status["attempt"]["number"] >= number

    eventually(reached, 90, world.timeline)


def rewrite(world, change):
    """Does what another version of the operator would: answers the present spec, with a valid checksum."""
    gate = world.get(gate_object())
    status = {**gate["status"], "observedGeneration": gate["metadata"]["generation"]}
    change(status)
    world.set_status(gate_object(), **signed(gate["metadata"]["uid"], status))
