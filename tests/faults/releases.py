"""Releases with known right answers. Each app is a Deployment and a gate of the same name."""

import time
from datetime import datetime
from itertools import groupby

from hack.audit import harm
from hack.cluster import eventually
from hack.objects import GATES, expect, resource, target, workload

# The pods of a held release cannot start until `let_go`.
HELD = {"volumes": [{"name": "go", "configMap": {"name": "go"}}]}


def image(tag):
    return f"localhost/app:{tag}"


def gate(name):
    return resource(GATES, "RolloutGate", name)


def release(world, name, tag, pod=None, replicas=1, **spec):
    """The tag is the release's name too, and tells the simulated node what the pods do."""
    world.gate(target(name=name, expect=expect(image(tag))), name=name, release=tag, **spec)
    return world.apply(workload(name=name, image=image(tag), pod=pod, replicas=replicas))


def let_go(world):
    world.apply(resource("v1", "ConfigMap", "go"))


def rolled_out(world, name):
    """Waits on the Deployment itself, whatever the operator knows."""

    def done():
        found = world.get(workload(name=name))
        counts = {found["status"].get(each) for each in ("replicas", "updatedReplicas", "availableReplicas")}
        current = found["status"].get("observedGeneration") == found["metadata"]["generation"]
        return current and counts == {found["spec"]["replicas"]}

    eventually(done, 120, f"{name} has rolled out")


def taken_up(world, name):
    eventually(lambda: world.now(name).state != "Unjudged", 120, f"{name} is judged")


def first_release(world, *names):
    for name in names:
        release(world, name, "1")
    for name in names:
        world.until("Passed", name=name)


def release_both(world):
    release(world, "good", "2-slow2")
    release(world, "bad", "2-absent")


def both_judged_rightly(world):
    world.until("Passed", name="good")
    world.until("Failed", "ImagePull", name="bad")
    told(world, "good", "1 Passed", "2-slow2 Passed")
    told(world, "bad", "1 Passed", "2-absent Failed")


def told(world, name, *verdicts):
    """The gate gave just these verdicts, each as `RELEASE STATE`, and no clock was reset or history lost."""
    shown = world.seen(name)
    assert harm(shown) == []
    steps = ((v.gate["metadata"]["uid"], v.status["attempt"]["number"], _words(v)) for v in shown)
    given = [words for (_, _, words), _ in groupby(step for step in steps if "Progressing" not in step[2])]
    assert given == list(verdicts)
    for _, attempt in groupby(shown, lambda v: (v.gate["metadata"]["uid"], v.status["attempt"]["number"])):
        # A missing image never heals, so its grace period must start only once.
        rows = [row for v in attempt for row in v.status.get("targets", ()) if row.get("cause") == "ImagePull"]
        assert len({row["causeSince"] for row in rows}) <= 1


def _words(shown):
    return f"{shown.status['attempt'].get('release', '-')} {shown.state}"


def sleep_until(timestamp, seconds):
    time.sleep(max(datetime.fromisoformat(timestamp).timestamp() + seconds - time.time(), 0))


def began(shown):
    return shown.status["attempt"]["startTime"]
