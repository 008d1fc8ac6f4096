"""Adoption with few rights, in shards, through failover, and against an API server that refuses or lags."""

import time

from hack.cluster import eventually
from hack.objects import operator_rules, resource, rule, target, workload
from tests.support.adoption import (
    config_flag,
    events,
    gate,
    gate_names,
    history,
    judged,
    passed_releases,
    ship,
    targets,
)

MAY_ADOPT = rule("rolloutgate.io", "rolloutgates", "create update delete")


def writes(rig, since=0):
    calls = (call for call in list(rig.proxy.calls) if call.resource == "rolloutgates" and call.at >= since)
    return [call.verb for call in calls if call.verb in ("create", "update", "delete")]


def test_roles_alone_suffice_and_nothing_is_written_without_a_change(solo_world, proxied):
    world = solo_world
    user = {"token": world.cluster.token(world.namespace, "operator")}
    world.cluster.grant(world.namespace, "operator", [*operator_rules(), MAY_ADOPT])
    rig = proxied(world, config_flag(world), "--resync=2s", user=user)
    ship(world, "web", "worker")
    judged(world, "Passed", "1")
    assert rig.operator.metric("rolloutgate_attempts_total", outcome="Passed") == 1
    ship(world, "web", "worker", version="2")
    judged(world, "Passed", "2")
    assert writes(rig) == ["create", "update"]

    rig.operator.stop_cleanly()
    began = time.monotonic()
    rig.operator.start()
    world.patch(workload(), {"spec": {"replicas": 2}, "metadata": {"labels": {"unrelated": "yes"}}})
    world.holds("Passed", 8, "shop")
    idle = time.monotonic()
    world.holds("Passed", 5, "shop")
    assert writes(rig, began) == []
    optional = ("discovery", "nodes", "rollouts")
    needed = [call for call in list(rig.proxy.calls) if call.resource not in optional]
    assert {call.verb for call in needed if call.at > idle} <= {"watch"}
    assert not [call for call in needed if call.code == 403]
    assert history(world) == ["1 Passed", "2 Passed"]


def test_a_standby_takes_over_in_the_middle_of_an_apply(solo_world, proxied):
    world, flag = solo_world, config_flag(solo_world)
    ship(world, "web", "worker")
    leader = proxied(world, flag, "--leader-elect")
    judged(world, "Passed", "1")
    standby = proxied(world, flag, "--leader-elect")
    ship(world, "web", version="2")
    world.until("Progressing", "ReleaseChanged", name="shop")
    assert writes(standby) == []
    leader.operator.process.terminate()
    time.sleep(2)
    ship(world, "worker", version="2", script="crash")
    judged(world, "Failed", "2")
    assert history(world) == ["1 Passed", "2 Failed"]
    assert passed_releases(world) == {"1"}
    assert (writes(leader), writes(standby)) == (["create"], ["update"])


def test_a_release_while_no_operator_ran_does_not_pass_under_the_old_name(solo_world, proxied):
    world = solo_world
    ship(world)
    rig = proxied(world, config_flag(world))
    judged(world, "Passed", "1")
    rig.operator.kill()
    ship(world, "worker", version="2", script="crash")
    rig.operator.start()
    judged(world, "Failed", "2")
    assert history(world) == ["1 Passed", "2 Failed"]


def test_each_shard_adopts_what_it_would_judge(solo_world, proxied):
    world, flag = solo_world, config_flag(solo_world, copyLabels=["shard"])
    ship(world, "web", labels={"shard": "a"})
    ship(world, "blog", release="blog", labels={"shard": "b"})
    ship(world, "api", release="api", labels={"shard": "a"})
    world.gate(target(name="api"), name="own", metadata={"labels": {"shard": "b"}})
    a, b = (proxied(world, flag, f"--gate-selector=shard={each}") for each in "ab")
    judged(world, "Passed", "1")
    judged(world, "Passed", "1", "blog")
    assert gate_names(world) == ["blog", "own", "shop"]
    assert (writes(a), writes(b)) == (["create"], ["create"])

    ship(world, "web", version="2", labels={"shard": "b"})
    judged(world, "Passed", "2")
    eventually(lambda: b.operator.metric("rolloutgate_info", gate="shop"), 30, "the other shard has it")
    assert history(world) == ["1 Passed", "2 Passed"]

    world.patch(gate(), {"metadata": {"labels": {"shard": "none"}}})
    eventually(lambda: world.get(gate())["metadata"]["labels"]["shard"] == "b", 30, "it is brought back")


def refusing_policy(world, name):
    """An admission policy that refuses every write of one gate, but for those of its status."""
    version, rules = "admissionregistration.k8s.io/v1", rule("rolloutgate.io", "rolloutgates", "CREATE UPDATE")
    match = {"apiVersions": ["*"], "operations": rules.pop("verbs"), **rules}
    allowed = f"object.metadata.namespace != '{world.namespace}' || object.metadata.name != '{name}'"
    spec = {
        "matchConstraints": {"resourceRules": [match]},
        "validations": [{"expression": allowed, "message": "frozen"}],
    }
    world.apply(resource(version, "ValidatingAdmissionPolicy", world.namespace, spec=spec))
    spec = {"policyName": world.namespace, "validationActions": ["Deny"]}
    binding = world.apply(resource(version, "ValidatingAdmissionPolicyBinding", world.namespace, spec=spec))
    touch = "kubectl", "annotate", "rgate", name, "try=1", "--dry-run=server"
    eventually(lambda: "frozen" in world.run(*touch).stderr, 30, "the policy applies")
    return binding


def test_a_refused_write_is_reported_passes_nothing_and_touches_no_other_gate(solo_world, proxied):
    world = solo_world
    ship(world)
    ship(world, "blog", release="blog")
    rig = proxied(world, config_flag(world))
    judged(world, "Passed", "1")
    binding = refusing_policy(world, "shop")
    ship(world, "worker", version="2")
    ship(world, "blog", release="blog", version="2")
    judged(world, "Passed", "2", "blog")
    world.until("Progressing", "ReleaseChanged", says=["Cannot write gate shop", "frozen"], name="shop")
    world.holds("Progressing", 5, "shop")
    assert [each.labels["gate"] for each in rig.operator.metrics("rolloutgate_adoption_blocked")] == ["shop"]
    assert len(eventually(lambda: events(world, "WriteFailed"), 30, "an Event")) == 1
    assert len(writes(rig)) < 12

    world.delete(binding)
    judged(world, "Passed", "2")
    assert targets(world) == ["web", "worker"]
    assert rig.operator.metric("rolloutgate_adoption_blocked") is None


def test_lost_replies_make_one_gate_and_one_attempt(solo_world, proxied):
    world = solo_world
    rig = proxied(world, config_flag(world))
    with rig.proxy.lose_reply("create update", "rolloutgates") as fault:
        ship(world)
        judged(world, "Passed", "1")
        ship(world, version="2")
        judged(world, "Passed", "2")
    assert len(fault.hits) >= 2
    assert history(world) == ["1 Passed", "2 Passed"]


def test_a_stale_view_deletes_nothing(solo_world, proxied):
    world = solo_world
    ship(world)
    rig = proxied(world, config_flag(world, deleteAfterSeconds=3))
    uid = judged(world, "Passed", "1").gate["metadata"]["uid"]
    world.delete(workload())
    world.until("Progressing", "ReleaseChanged", name="shop")
    # The operator hears nothing of the reinstall, and its watch looks healthy.
    with rig.proxy.delay("deployments"):
        ship(world, version="2")
        assert judged(world, "Passed", "2").gate["metadata"]["uid"] == uid
    with rig.proxy.cut_off("statefulsets"):
        world.delete(workload())
        time.sleep(12)
        assert writes(rig) == ["create", "update"]
    eventually(lambda: not world.exists(gate()), 60, "it goes once the view is current")


def test_namespaces_that_cannot_be_read_delete_nothing(solo_world, proxied):
    world = solo_world
    world.patch(resource("v1", "Namespace", world.namespace), {"metadata": {"labels": {"adopt": "yes"}}})
    ship(world)
    rig = proxied(world, config_flag(world, namespaceSelector="adopt"))
    judged(world, "Passed", "1")
    rig.operator.stop_cleanly()
    with rig.proxy.refuse(403, "list watch", "namespaces"):
        rig.operator.start()
        world.holds("Passed", 8, "shop")
        assert rig.operator.metric("rolloutgate_watch_healthy", resource="namespaces") == 0
    ship(world, version="2")
    judged(world, "Passed", "2")
    assert history(world) == ["1 Passed", "2 Passed"]
