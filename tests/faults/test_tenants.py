"""Loads within every limit, by which one tenant could slow or starve the others. `make bench` has their times."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hack.cluster import eventually
from hack.objects import V2, custom_kind, operator_rules, resource, target, workload
from tests.faults.releases import both_judged_rightly, first_release, release, release_both, told
from tests.integration.cli.running import run

UNUSED_NAMESPACES = [f"--namespace=unused-{number}" for number in range(400)]


def test_gates_whose_reads_hang_occupy_no_other_gates_writer(rig):
    world, proxy, _ = rig
    first_release(world, "good", "bad")
    world.apply(resource("v1", "ConfigMap", "settings"))
    names = [f"slow-{number}" for number in range(20)]
    with proxy.hold("get", "configmaps") as held:
        for name in names:
            world.gate(target("ConfigMap", "settings"), name=name)
        held.wait(16)
        release_both(world)
        both_judged_rightly(world)
        assert {world.now(name).state for name in names} == {"Unjudged"}
    for name in names:
        world.until("Passed", name=name)


def test_a_slow_read_is_an_outage_only_for_the_gates_on_its_kind(rig):
    world, proxy, operator = rig
    world.apply(resource("v1", "ConfigMap", "settings"))
    with proxy.slow("get", "configmaps", 4.2):
        world.gate(target("ConfigMap", "settings"), name="slow")
        eventually(lambda: "as an outage for gates on ConfigMap" in operator.log(), 60, "it names the kind")
    world.gate(target("ConfigMap", "absent"), name="same-kind", deadlineSeconds=1)
    world.until("Progressing", name="same-kind")
    world.gate(target(name="absent"), name="other-kind", deadlineSeconds=2)
    world.until("Failed", name="other-kind")
    assert world.now("same-kind").state == "Progressing"


def test_missing_kinds_share_their_requests_and_an_installed_one_is_noticed(rig):
    world, proxy, _ = rig
    groups = [f"g{number}.{world.namespace}.example.com" for number in range(40)]
    targets = [target("Widget", "w", apiVersion=f"{group}/v1", minMatches=0) for group in groups]
    world.gate(*targets)
    world.until("Passed")
    passed = time.monotonic()
    eventually(lambda: sum(call.path == "/apis" and call.at > passed for call in proxy.calls) >= 3, 60, "it asks again")
    assert not [call.path for call in proxy.calls if "example.com" in call.path and call.at > passed]

    # This new attempt comes before the operator would next ask of itself.
    crd = custom_kind("Widget", groups[0])
    world.cluster.install_crd(crd)
    try:
        widget = world.apply(resource(f"{groups[0]}/v1", "Widget", "w"))
        world.gate(*targets, release="2")
        world.until("Progressing")
        told(world, "gate", "- Passed")
        world.set_status(widget, conditions=[{"type": "Ready", "status": "True"}], observedGeneration=1)
        world.until("Passed")
    finally:
        world.delete(crd)


def test_hundreds_of_namespaces_share_their_watches(cluster, make_world, solo_world, proxied):
    world, proxy, operator = proxied(solo_world, *UNUSED_NAMESPACES)
    outside = make_world(cluster, solo=True)
    release(outside, "web", "1")
    first_release(world, "good", "bad")
    release_both(world)
    both_judged_rightly(world)
    assert outside.now("web").state == "Unjudged"
    assert {each.labels["namespace"] for each in operator.metrics("rolloutgate_info")} == {world.namespace}
    assert {call.path for call in proxy.seen("watch", "pods")} == {"/api/v1/pods"}


def test_hundreds_of_namespaces_are_refused_with_roles_alone(solo_world, start_operator):
    kubeconfig = solo_world.kubeconfig_for(operator_rules())
    operator = start_operator(solo_world, *UNUSED_NAMESPACES, kubeconfig=kubeconfig, wait=False)
    assert operator.process.wait(120) == 2
    assert "with Roles alone the limit is 100" in " ".join(operator.log().split())
    assert "Traceback" not in operator.log()


def test_large_gates_are_confirmed_by_lists_and_a_small_one_overtakes_them(cluster, make_world, solo_world, proxied):
    crowded, other = solo_world, make_world(cluster, solo=True)
    maps = [resource("v1", "ConfigMap", f"map-{n}", metadata={"labels": {"app": "web"}}) for n in range(200)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(crowded.apply, maps))
    other.apply(resource("v1", "ConfigMap", "settings"))
    _, proxy, _ = proxied(crowded, f"--namespace={other.namespace}")
    selecting = {"kind": "ConfigMap", "selector": {"matchLabels": {"app": "web"}}}
    names = [f"large-{number}" for number in range(20)]
    with proxy.hold("patch", "rolloutgates", times=2) as held:
        for name in names:
            crowded.gate(selecting, name=name)
        held.wait(2)
        other.gate(target("ConfigMap", "settings"))
        other.until("Passed")
        assert {crowded.now(name).state for name in names} == {"Unjudged"}
    for name in names:
        assert len(crowded.until("Passed", name=name).status["targets"]) == len(maps)
    assert not [call for call in proxy.seen("get", "configmaps") if crowded.namespace in call.path]


def test_a_list_that_confirms_a_pass_finds_what_the_watch_has_not_reported(rig):
    world, proxy, _ = rig
    maps = [world.apply(resource("v1", "ConfigMap", f"map-{n}", data={"state": "up"})) for n in range(20)]
    selecting = {"kind": "ConfigMap", "selector": {}, "readyWhen": "!('state' in self.data) || self.data.state == 'up'"}
    world.gate(selecting, release="1")
    world.until("Passed")
    with proxy.delay("configmaps"):
        world.patch(maps[7], {"data": {"state": "down"}})
        world.gate(selecting, release="2")
        world.until("Progressing", "ConditionNotMet", says="map-7")
    told(world, "gate", "1 Passed")


def test_large_objects_are_listed_in_smaller_pages(solo_world, proxied):
    """kopf lists the Jobs."""
    world, names = solo_world, [f"large-{number}" for number in range(30)]
    for name in names:
        job = workload("Job", name, suspend=True)
        job["metadata"]["annotations"] = {"notes": "x" * 240_000}
        world.apply(job)
    _, proxy, _ = proxied(world)
    assert len(proxy.seen("list", "jobs")) > 2
    world.gate({"kind": "Job", "selector": {}})
    assert {row["name"] for row in world.until("Progressing").status["targets"]} == set(names)


@pytest.mark.parametrize("opaque_versions", [False, True])
def test_a_gate_can_expect_what_was_left_out_before_it_came(solo_world, proxied, opaque_versions):
    world = solo_world
    world.apply(workload("Pod", "lone", annotations={"build": "7"}))
    world.apply(workload(annotations={"build": "7"}))
    world.gate()
    proxied(world, opaque_versions=opaque_versions)
    world.until("Passed")
    (replica_set,) = world.items("apps/v1", "ReplicaSet")
    for build, state, reason in (("7", "Passed", None), ("8", "Progressing", "AwaitingRelease")):
        pod = target("Pod", "lone", expect={"annotations": {"build": build}})
        revision = target("ReplicaSet", replica_set["metadata"]["name"], expect={"podAnnotations": {"build": build}})
        for name, each in (("pod", pod), ("revision", revision)):
            world.gate(each, name=name)
            world.until(state, reason, name=name)


def test_a_resync_judges_a_settled_gate_only_after_a_change_in_its_namespace(solo_world, proxied):
    world, _, operator = proxied(solo_world, "--resync=1s")
    first_release(world, "web")

    def runs():
        return operator.metric("rolloutgate_reconcile_duration_seconds_count")

    def rests():
        before = runs()
        time.sleep(3)
        return runs() == before

    eventually(rests, 60, "a resync leaves the gate out")
    before = runs()
    world.apply(workload(name="unrelated", replicas=0))
    eventually(lambda: runs() > before, 60, "a resync judges it, though nothing that it depends on has changed")
    eventually(rests, 60, "it is left out again")


def test_a_waiter_lists_once_for_many_selectors_and_sees_a_change(solo_world, proxied):
    world, proxy, operator = proxied(solo_world)
    world.apply(workload())
    lacking = ({"matchExpressions": [{"key": f"absent-{n}", "operator": "DoesNotExist"}]} for n in range(50))
    world.gate(*({"kind": "Deployment", "selector": selector} for selector in lacking))
    world.until("Passed")
    operator.stop_cleanly()
    wait, began = ("wait", "gate", "--timeout=0"), time.monotonic()
    run(world, *wait, kubeconfig=proxy.kubeconfig())
    assert len(proxy.seen("list", "deployments", began)) == 1
    world.apply(workload(image=V2))
    assert "Deployment/web changed" in run(world, *wait, code=5).stderr
