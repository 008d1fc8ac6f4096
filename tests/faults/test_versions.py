"""resourceVersions that are not numbers, and ones that go back when etcd is restored."""

import json

import pytest

from hack.cluster import eventually
from hack.controlplane import ControlPlane
from hack.objects import resource, target, workload
from tests.faults.releases import both_judged_rightly, first_release, gate, release_both, told

HEALTHY = "self.data.state == 'up'"


def settings(name, state="up"):
    return resource("v1", "ConfigMap", name, data={"state": state})


def test_versions_that_are_not_numbers(solo_world, proxied):
    world, proxy, operator = proxied(solo_world, "--leader-elect", opaque_versions=True)
    first_release(world, "good", "bad", "deleted")
    world.apply(settings("settings"))
    world.gate(target("ConfigMap", "settings", readyWhen=HEALTHY), name="cel", release="1", degradedAfterSeconds=0)
    world.until("Passed", name="cel")
    with proxy.delay("rolloutgates deployments configmaps", 2):
        release_both(world)
        world.delete(workload(name="deleted"))
        world.apply(settings("settings", "down"))
        both_judged_rightly(world)
    world.until("Degraded", "NotFound", name="deleted")
    world.until("Degraded", name="cel")
    told(world, "cel", "1 Passed", "1 Degraded")
    eventually(lambda: operator.metric("rolloutgate_attempts_total") == 6, 60, "each attempt is counted once")
    events = eventually(lambda: world.items("v1", "Event", fieldSelector="involvedObject.kind=RolloutGate"), 60)
    shown = {
        each.gate["metadata"]["resourceVersion"]
        for name in ("good", "bad", "deleted", "cel")
        for each in world.seen(name)
    }
    assert {each["involvedObject"]["resourceVersion"] for each in events} <= shown
    world.delete(gate("cel"))
    eventually(lambda: not operator.metrics("rolloutgate_state", gate="cel"), 60, "the deleted gate is forgotten")


@pytest.mark.parametrize("jump", [0, 10**9], ids=["versions go back", "versions are moved on"])
def test_etcd_is_restored_from_a_snapshot(alone, make_world, start_operator, jump):
    with ControlPlane(controllers=False, first_version=1763000000000000000) as cluster:
        cluster.install_crd()
        world = make_world(cluster)
        operator = start_operator(world)

        def shows(name, state):
            eventually(lambda: world.status(name).get("state") == state, 90, lambda: json.dumps(world.status(name)))

        for name, state, verdict in (("fixed", "down", "Progressing"), ("deleted", "up", "Passed")):
            world.apply(settings(name, state))
            world.gate(target("ConfigMap", name, readyWhen=HEALTHY), name=name, degradedAfterSeconds=0)
            shows(name, verdict)
        snapshot = cluster.back_up()

        # Far more writes than the server makes by itself when it starts.
        for number in range(300):
            world.apply(settings("busy", str(number)))
        world.apply(settings("fixed"))
        world.apply(settings("later"))
        world.delete(settings("deleted"))
        world.gate(target("ConfigMap", "later"), name="later")
        for name, state in (("fixed", "Passed"), ("later", "Passed"), ("deleted", "Degraded")):
            shows(name, state)

        cluster.stop_apiserver()
        cluster.restore(snapshot, jump)
        cluster.start_apiserver()
        world.gate(target("ConfigMap", "later"), name="ghost")
        world.gate(target("ConfigMap", "deleted", readyWhen=HEALTHY), name="returned")
        shows("returned", "Passed")
        shows("ghost", "Progressing")
        assert world.status("ghost")["reason"] == "NotFound"
        assert (world.status("fixed")["state"], world.status("deleted")["state"]) == ("Progressing", "Passed")
        assert operator.metric("rolloutgate_state", gate="fixed", state="Passed") == 0
        assert not operator.metrics("rolloutgate_state", gate="later")
        world.apply(settings("fixed"))
        world.apply(settings("deleted", "down"))
        shows("fixed", "Passed")
        shows("deleted", "Degraded")
        assert "Traceback" not in operator.log()
        operator.stop_cleanly()
