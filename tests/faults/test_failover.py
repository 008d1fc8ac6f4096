"""Two replicas and one Lease."""

import time

import pytest

from hack.cluster import eventually
from hack.objects import resource, workload
from tests.faults.releases import (
    HELD,
    both_judged_rightly,
    first_release,
    let_go,
    release,
    release_both,
    taken_up,
    told,
)

LEASE = resource("coordination.k8s.io/v1", "Lease", "rolloutgate")


def leads(replica):
    return replica.operator.metric("rolloutgate_leader") == 1


@pytest.fixture
def replicas(solo_world, proxied):
    leader = proxied(solo_world, "--leader-elect")
    eventually(lambda: leads(leader), 60, "the first replica leads")
    return leader, proxied(solo_world, "--leader-elect")


def test_a_leader_that_starts_after_an_outage_still_allows_for_it(solo_world, proxied):
    world, proxy, first = proxied(solo_world, "--leader-elect")
    with proxy.cut_off() as fault:
        fault.wait()
        time.sleep(8)

    def noted():
        return "rolloutgate.io/last-outage" in world.get(LEASE)["metadata"].get("annotations", {})

    eventually(lambda: first.ready() and noted(), 60, "the Lease records the outage")
    first.stop_cleanly()
    world.gate(name="web", release="1", deadlineSeconds=1)
    proxied(world, "--leader-elect")
    world.until("Progressing", "NotFound", name="web")
    world.holds("Progressing", 4, "web")
    world.apply(workload())
    world.until("Passed", name="web")
    told(world, "web", "1 Passed")


def test_a_leader_frozen_past_its_lease_writes_no_older_verdict(solo_world, replicas):
    world, (leader, standby) = solo_world, replicas
    first_release(world, "web")
    release(world, "web", "2", HELD)
    world.until("Progressing", "VolumeMount", name="web")
    with leader.proxy.hold("patch", "rolloutgates") as in_flight:
        let_go(world)
        in_flight.wait()
        leader.operator.freeze()
        newer = world.until("Passed", name="web")
        assert leads(standby)
    assert eventually(lambda: in_flight.hits[0].code, 60, "the old write is answered") == 409
    leader.operator.thaw()
    assert not leads(leader)
    assert not leader.operator.metrics("rolloutgate_state")
    eventually(leader.operator.ready, 60, "it stands by")
    assert world.status("web") == newer.status
    release(world, "web", "3-absent")
    world.until("Failed", name="web")
    assert leader.proxy.seen("patch", "rolloutgates")[-1] is in_flight.hits[-1]
    told(world, "web", "1 Passed", "2 Passed", "3-absent Failed")


def test_a_leader_that_is_cut_off_steps_down(solo_world, replicas):
    world, (leader, standby) = solo_world, replicas
    first_release(world, "good", "bad")
    with leader.proxy.cut_off() as fault:
        release_both(world)
        eventually(lambda: leads(standby), 90, "the standby takes over")
        assert not leads(leader)
        assert not leader.operator.ready()
    assert fault.hits
    both_judged_rightly(world)
    eventually(leader.operator.ready, 60, "it stands by")
    assert leads(standby)


def test_takeover_after_a_kill(solo_world, replicas):
    world, (leader, standby) = solo_world, replicas
    first_release(world, "good", "bad")
    release_both(world)
    taken_up(world, "bad")
    leader.operator.kill()
    both_judged_rightly(world)
    eventually(lambda: leads(standby), 90, "the standby takes over")


def test_a_warm_standby_takes_over_after_a_clean_stop(solo_world, replicas):
    world, (leader, standby) = solo_world, replicas
    first_release(world, "good", "bad")
    assert standby.operator.ready()
    assert not leads(standby)
    assert leader.operator.metrics(gate="good")
    assert not [sample for sample in standby.operator.metrics() if "gate" in sample.labels]
    assert not standby.proxy.seen("patch", "rolloutgates")
    assert not standby.proxy.seen("create", "events")
    release_both(world)
    taken_up(world, "bad")
    assert leader.operator.stop() == 0
    assert "Released Lease" in leader.operator.log()
    both_judged_rightly(world)
    eventually(lambda: standby.operator.metrics(gate="good"), 60, "the standby takes over")
    assert len(standby.proxy.seen("list", "deployments")) == 1


def test_a_standby_that_is_behind_writes_no_older_verdict(solo_world, replicas):
    world, (leader, standby) = solo_world, replicas
    first_release(world, "good", "bad")
    with standby.proxy.delay("deployments replicasets pods") as fault:
        release(world, "good", "2")
        release(world, "bad", "2-absent", failureGraceSeconds=20)
        world.until("Progressing", "ImagePull", name="bad")
        passed = world.until("Passed", name="good")
        leader.operator.stop()
        world.gate(name="witness")
        world.until("Progressing", "NotFound", name="witness")
        world.holds("Passed", 2, "good")
    assert fault.hits
    world.until("Failed", "ImagePull", name="bad")
    assert world.status("good")["attempt"] == passed.status["attempt"]
    told(world, "good", "1 Passed", "2 Passed")
    told(world, "bad", "1 Passed", "2-absent Failed")


def test_the_lease_is_deleted_and_a_renewal_loses_its_reply(solo_world, replicas):
    world = solo_world
    first_release(world, "good", "bad")
    replicas[0].proxy.lose_reply("update", "leases", times=1).wait()
    world.delete(LEASE)
    release_both(world)
    both_judged_rightly(world)
    eventually(lambda: world.exists(LEASE) and sum(map(leads, replicas)) == 1, 60, "one replica leads")
