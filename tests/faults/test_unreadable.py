"""What the operator cannot read is named, hurts nothing else, and is never taken for healthy."""

import json
import secrets

import pytest
import urllib3

from hack.cluster import eventually
from hack.objects import custom_kind, operator_rules, resource, rule, target, workload
from tests.faults.releases import first_release, gate, release, told

READY = {"observedGeneration": 1, "conditions": [{"type": "Ready", "status": "True"}]}
# Python runs this as the operator starts.
SABOTAGE = """
from rolloutgate.kube import store

sound_trim = store.trim

def crashing_trim(kind, body):
    if body["metadata"]["name"] == "poison":
        raise ZeroDivisionError("a planted bug in a rule")
    return sound_trim(kind, body)

def crashing_delete(self, kind, body):
    raise ZeroDivisionError("a planted bug in a handler")

store.trim, store.Store.delete = crashing_trim, crashing_delete
"""


def patch_deeply(world, obj, patch, depth, part=""):
    """Puts maps nested that deep in place of "DEEP". The harness's own JSON library would give up on them."""
    body = json.dumps(patch).replace('"DEEP"', '{"f:a":' * depth + "{}" + "}" * depth)
    headers = {"Authorization": f"Bearer {world.api.token}", "Content-Type": "application/merge-patch+json"}
    with urllib3.PoolManager(ca_certs=str(world.api.ca_file)) as pool:
        reply = pool.request(
            "PATCH", world.api.server + world.api.path(obj, world.namespace) + part, body=body, headers=headers
        )
    assert reply.status == 200, reply.data[:500]


@pytest.fixture
def group():
    return f"g{secrets.token_hex(4)}.example.com"


def widget(world, group, name):
    made = world.apply(resource(f"{group}/v1", "Widget", name))
    world.set_status(made, **READY)
    return made


def unreadable(operator, name):
    return operator.metric("rolloutgate_targets_unreadable", gate=name)


def warnings(world, name, reason):
    events = world.items("v1", "Event", fieldSelector=f"involvedObject.name={name},reason={reason},type=Warning")
    return [each["message"] for each in events]


def test_an_object_nested_too_deeply_hurts_only_its_own_gates(rig, group):
    world, _, operator = rig
    world.cluster.install_crd(custom_kind("Widget", group))
    listed, watched, _ = (widget(world, group, name) for name in ("listed", "watched", "sound"))
    patch_deeply(world, listed, {"status": {"tree": "DEEP"}}, 1100, "/status")
    for name in ("listed", "watched", "sound"):
        world.gate(target("Widget", name, apiVersion=f"{group}/v1", readyWhen="true"), name=name, release="1")
    world.until("Progressing", "Unreadable", says=["Widget/listed", "1103 levels deep"], name="listed")
    for name in ("watched", "sound"):
        world.until("Passed", name=name)

    patch_deeply(world, watched, {"status": {"tree": "DEEP"}}, 1100, "/status")
    eventually(lambda: unreadable(operator, "watched") == 1, 60, "the metric says so")
    assert "Widget/watched: it is nested" in eventually(lambda: warnings(world, "watched", "Unreadable"), 60)[0]
    assert unreadable(operator, "sound") == 0
    assert operator.metric("rolloutgate_watch_healthy", resource=f"widgets.{group}") == 1
    for what in ("watched", f"widgets.{group}/watched"):
        done = world.run("rolloutgate", "wait", what, "--timeout=2s")
        assert done.returncode not in (0, 1)
        assert "Widget/watched: it is nested" in done.stdout + done.stderr
        assert "Traceback" not in done.stderr

    world.set_status(listed, tree=None)
    world.until("Passed", name="listed")
    world.kubectl("delete", f"widgets.{group}", "watched", "sound")
    eventually(lambda: world.now("watched").reason == "NotFound", 60, "its deletion is seen")
    world.until("Degraded", "NotFound", name="sound")
    told(world, "sound", "1 Passed", "1 Degraded")
    assert unreadable(operator, "watched") == 0


def test_deep_managed_fields_hurt_nothing_that_kopf_watches(cluster, solo_world, proxied):
    world, _, operator = proxied(solo_world)
    first_release(world, "web")
    entry = {"manager": "deep", "operation": "Update", "apiVersion": "apps/v1", "fieldsType": "FieldsV1"}
    patch_deeply(world, workload(), {"metadata": {"managedFields": [{**entry, "fieldsV1": "DEEP"}]}}, 1100)
    assert world.kubectl("get", "--raw", world.api.path(workload(), world.namespace)).count('"f:a"') == 1100
    for number, restart in (("2", False), ("3", True)):
        if restart:
            operator.stop_cleanly()
            operator.start()
        world.patch(gate("web"), {"spec": {"release": number}})
        world.until("Passed", name="web")
    world.kubectl("delete", "deployment/web")
    world.until("Degraded", "NotFound", name="web")
    assert "Restarting the watches" not in operator.log()


def test_bugs_in_a_rule_and_in_a_handler_pass_nothing(solo_world, proxied, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SABOTAGE)
    world, _, operator = proxied(solo_world, env={"PYTHONPATH": str(tmp_path)})
    for name in ("poison", "sound"):
        world.apply(resource("v1", "ConfigMap", name))
        world.gate(target("ConfigMap", name, readyWhen="true"), name=name, release="1")
    release(world, "web", "1")
    world.until("Progressing", "Unreadable", says=["ConfigMap/poison", "a bug"], name="poison")
    for name, gone in (("sound", resource("v1", "ConfigMap", "sound")), ("web", workload())):
        world.until("Passed", name=name)
        world.delete(gone)
        world.until("Degraded", "NotFound", name=name)
    world.never("Passed", "poison")
    # The garbage collector's deletions come later, and their tracebacks must be logged before the operator stops.
    for kind in ("deployments", "replicasets", "pods"):
        eventually(lambda kind=kind: f"Cannot take in a change of {kind}" in operator.log(), 60, f"{kind} meet the bug")


def test_a_passed_gate_loses_its_right_to_read(solo_world, start_operator):
    world, rules = solo_world, [*operator_rules(), rule("", "configmaps")]
    operator = start_operator(world, f"--namespace={world.namespace}", kubeconfig=world.kubeconfig_for(rules))
    world.gate(target("ConfigMap", world.apply(resource("v1", "ConfigMap", "settings"))["metadata"]["name"]))
    world.until("Passed")

    def signals():
        return unreadable(operator, "gate"), operator.metric("rolloutgate_watch_healthy", resource="configmaps")

    assert signals() == (0, 1)
    world.cluster.grant(world.namespace, "limited", operator_rules())
    eventually(lambda: signals() == (1, 0), 60, "the metrics say so")
    assert "reading configmaps is forbidden" in eventually(lambda: warnings(world, "gate", "Forbidden"), 60)[0]
    operator.stop_cleanly()
    operator.start()
    eventually(lambda: signals() == (1, 0), 60, "a new process says so too")
    world.cluster.grant(world.namespace, "limited", rules)
    eventually(lambda: signals() == (0, 1), 60, "it can read again")
    assert {each.state for each in world.seen()} == {"Passed"}


def test_a_right_to_get_that_is_lost_is_told_once(rig):
    world, proxy, operator = rig
    first_release(world, "web")
    with proxy.refuse(403, "get", "deployments") as fault:
        world.delete(workload())
        fault.wait(3)
        assert unreadable(operator, "web") == 1
        assert operator.log().count("can no longer be checked") == 1
    world.until("Degraded", "NotFound", name="web")
    eventually(lambda: unreadable(operator, "web") == 0, 60, "it can read again")


def test_a_crd_is_replaced_by_one_of_another_scope(rig, group):
    world = rig.world
    crd = custom_kind("Widget", group, "Cluster")
    world.cluster.install_crd(crd)
    world.gate(target("Widget", "w", apiVersion=f"{group}/v1"))
    world.until("Failed", "InvalidSpec", says="cluster-scoped")
    for scope, state in (("Namespaced", "Passed"), ("Cluster", "Failed")):
        world.kubectl("delete", "crd", crd["metadata"]["name"])
        world.cluster.install_crd(custom_kind("Widget", group, scope))
        if scope == "Namespaced":
            widget(world, group, "w")
        world.until(state)
