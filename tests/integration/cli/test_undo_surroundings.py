"""What `undo` says of all that a pod template does not hold, and what the next apply does."""

import json
import time

import pytest

from hack.cluster import eventually
from hack.objects import V1, V2, expect, resource, rule, target, workload
from tests.integration.cli.releases import BROKEN, QUICK, images, release, until_attempt
from tests.integration.cli.running import run, run_json


def config(name="settings", **data):
    return resource("v1", "ConfigMap", name, data=data or {"mode": "old"})


def reading(*names, **fields):
    return workload(container={"envFrom": [{"configMapRef": {"name": name}} for name in names]}, **fields)


def ship(world, number, state, *objects):
    """The API server stamps objects to the second, so releases are kept that far apart."""
    time.sleep(1.1 if number > 1 else 0)
    for each in objects:
        world.apply(each)
    image = objects[-1]["spec"]["template"]["spec"]["containers"][0]["image"]
    world.gate(target(expect=expect(image)), release=str(number), **QUICK)
    world.until(state)


def warnings(world, *flags, **options):
    return " ".join(run_json(world, "undo", "gate", "--dry-run", *flags, **options)["warnings"])


def refused(world):
    """Why a wait does not undo the failed release."""
    answer = run_json(world, "wait", "gate", "--undo-on-failure", "--tail=0", "--timeout=60s", code=1)
    (undo,) = answer["undo"]
    assert (undo["result"], images(world, workload())) == ("NotUndone", [BROKEN])
    return undo["message"]


def test_what_the_old_template_needs_is_gone(world):
    secret = resource("v1", "Secret", "login", stringData={"old": "hunter2"})
    env = [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "login", "key": "old"}}}]
    old = workload(container={"env": env, "envFrom": [{"configMapRef": {"name": "settings"}}]})
    ship(world, 1, "Passed", config(), secret, old)
    ship(world, 2, "Failed", workload(image=BROKEN))
    assert "is gone" not in warnings(world)

    limited = [rule("rolloutgate.io", "rolloutgates"), rule("apps", "deployments replicasets", "get list patch")]
    unread = warnings(world, kubeconfig=world.kubeconfig_for(limited))
    assert "check that it still exists: ConfigMap/settings, Secret/login" in unread
    assert "you may not list Jobs" in unread

    world.delete(config())
    world.patch(secret, {"data": {"old": None, "new": "aHVudGVyMg=="}})
    gone = "needs what is gone: ConfigMap/settings, key old of Secret/login"
    assert (gone in warnings(world), gone in refused(world)) == (True, True)


@pytest.mark.parametrize("checksum", [True, False], ids=["checksum", "none"])
def test_a_changed_config_map_stays_as_it_is(world, checksum):
    def web(image, digest):
        return reading("settings", "other", image=image, annotations={"checksum/config": digest} if checksum else None)

    ship(world, 1, "Passed", config(), config("other"), web(V1, "a"))
    ship(world, 2, "Failed", web(BROKEN, "a"))
    assert "ConfigMap" not in warnings(world)
    ship(world, 3, "Failed", config(mode="new"), web(BROKEN, "b"))
    for words in (warnings(world), refused(world)):
        assert ("ConfigMap/settings" in words, "ConfigMap/other" in words) == (True, False)
        assert "the old pods will read the new values" in words


def test_a_job_of_the_release_has_run(world):
    def run_job(name, **metadata):
        job = workload("Job", name, image="localhost/tool:1")
        job["metadata"] |= metadata
        world.apply(job)
        eventually(lambda: world.get(job).get("status", {}).get("succeeded"))
        return job

    run_job("seed", labels={"app": "web"})
    world.apply(workload())
    time.sleep(1.1)
    world.gate(target(expect=expect(V1)), target("Job", "seed"), release="1", **QUICK)
    world.until("Passed")

    migrate = run_job("migrate")
    run_job("hook", labels={"app": "web"}, annotations={"helm.sh/hook": "pre-upgrade"})
    run_job("test", labels={"app": "web"}, annotations={"helm.sh/hook": "test"})
    run_job("theirs")
    jobs = (target("Job", name) for name in ("seed", "migrate"))
    world.gate(target(expect=expect(BROKEN)), *jobs, release="2", **QUICK)
    world.apply(workload(image=BROKEN))
    world.until("Failed")
    world.delete(migrate)
    ran = "has already run Job/hook, Job/migrate, and"
    assert (ran in warnings(world), ran in refused(world)) == (True, True)


def test_a_migration_counts_though_the_gate_passed_again_before_the_workload_changed(world):
    world.apply(workload())
    world.gate(target(), {"kind": "Job", "selector": {}, "minMatches": 0}, **QUICK)
    world.until("Passed")
    world.apply(
        workload("Job", "migrate", image=V2 + "-crash", annotations={"simnode.rolloutgate.io/script": "succeed0"})
    )
    until_attempt(world, 2, "Passed")
    world.apply(workload(image=V2 + "-crash"))
    world.until("Failed")
    assert "has already run Job/migrate" in warnings(world)


def test_previous_takes_back_no_earlier_release_unasked(world):
    for name, image in (("1", V1), ("2", V2), ("3", V2)):
        release(world, name, image)
        world.until("Passed")
    assert "would take back release 2" in run(world, "undo", "gate", "--previous", "--yes", code=1).stderr
    run(world, "undo", "gate", "--previous", "--target=deploy/web", "--yes")
    assert images(world, workload()) == [V1]


def test_healthy_workloads_under_a_selector_can_be_left_alone(world):
    ours, theirs = world.apply(workload()), world.apply(workload(name="theirs"))
    world.gate({"kind": "Deployment", "selector": {}}, **QUICK)
    world.until("Passed")

    def fail():
        number = world.status()["attempt"]["number"]
        world.apply(workload(image=BROKEN))
        until_attempt(world, number + 1, "Failed")

    fail()
    world.apply(workload(name="theirs", image=V2))
    eventually(
        lambda: [row["state"] for row in world.status()["targets"] if row["generation"] == 2] == ["Passed", "Failed"]
    )
    assert "has not failed: Deployment/theirs. A selector matches those" in warnings(world)
    assert "--failed-only" not in warnings(world, "--failed-only")
    run(world, "wait", "gate", "--undo-on-failure", "--timeout=60s", code=1)
    assert (images(world, ours), images(world, theirs)) == ([V1], [V2])

    world.until("Passed")
    fail()
    world.apply(workload(name="theirs", image=V1))
    assert "Deployment/theirs has not failed" in run(world, "undo", "gate", "--failed-only", "--yes").stdout
    assert images(world, ours) == [V1]


def with_sidecar(name, image, kind="Deployment"):
    made = workload(kind, container={"env": [{"name": name.upper(), "value": "1"}]})
    made["spec"]["template"]["spec"]["containers"].append(
        {"name": name, "image": image, "ports": [{"containerPort": 9}]}
    )
    return made


@pytest.mark.parametrize("kind", ["Deployment", "DaemonSet"])
def test_the_next_apply_gives_what_its_file_says(world, kind):
    def apply(name, image):
        world.kubectl("apply", "-f", "-", stdin=json.dumps(with_sidecar(name, image, kind)))
        return world.get(workload(kind))

    apply("old", V1)
    world.kubectl("set", "env", f"{kind}/web", "-c", "app", "BY_HAND=1")
    world.kubectl("rollout", "restart", f"{kind}/web")
    world.gate(target(kind), **QUICK)
    world.until("Passed")
    passed = world.get(workload(kind))["spec"]["template"]
    apply("new", BROKEN)
    world.until("Failed")
    assert "apply" not in run(world, "undo", "gate", "--yes").stderr
    containers = apply("new", V1)["spec"]["template"]["spec"]["containers"]
    assert sorted(each["name"] for each in containers) == ["app", "new"]
    assert sorted(each["name"] for one in containers for each in one.get("env", ())) == ["BY_HAND", "NEW"]

    # The file of the release that is back changes nothing, and so restarts no pod.
    first = [
        each
        for each in run_json(world, "history", f"{kind}/web")["workloads"][0]["revisions"]
        if "old" in each["images"]
    ]
    run(world, "undo", f"{kind}/web", f"--to-revision={first[-1]['number']}", "--yes")
    assert apply("old", V1)["spec"]["template"] == passed


def test_the_warnings_on_server_side_apply_come_true(world):
    def apply(made, *flags):
        return world.run("kubectl", "apply", "--server-side", *flags, "-f", "-", stdin=json.dumps(made))

    apply(with_sidecar("old", V1))
    world.gate(**QUICK)
    world.until("Passed")
    newer = with_sidecar("new", V1)
    newer["spec"]["template"]["spec"]["containers"][0]["image"] = BROKEN
    apply(newer)
    world.until("Failed")
    said = run(world, "undo", "gate", "--yes").stderr
    assert (
        "by kubectl conflicts if it changes these, unless it has --force-conflicts: spec.containers.app.image" in said
    )
    assert "remove them by hand then: spec.containers.app.env.OLD, spec.containers.old" in said
    assert "conflict" in apply(newer).stderr
    apply(newer, "--force-conflicts")
    assert len(images(world, newer)) == 3


@pytest.mark.parametrize("guarded", [True, False], ids=["with expect", "without"])
def test_a_release_that_breaks_after_its_pass_goes_back_once(world, guarded):
    def go(name, image, state):
        number = world.status()["attempt"]["number"] if name > "1" else 0
        if guarded:
            release(world, name, image)
        else:
            world.apply(workload(image=image))
            world.gate(**QUICK)
        until_attempt(world, number + 1, state)

    web = workload()
    go("1", V1, "Passed")
    assert "no earlier pass" in run(world, "undo", "gate", "--previous", code=1).stderr
    go("2", V2 + "-flaky4-backoff1", "Degraded")
    for command in ("undo", "explain"):
        assert f"rolloutgate undo gate --previous -n {world.namespace}" in run(world, command, "gate").stdout
    assert "passed before" in run(world, "history", "gate").stdout
    assert "--previous" in run(world, "wait", "gate", "--undo-on-failure", "--timeout=60s", code=1).stdout
    assert images(world, web) != [V1]

    run(world, "undo", "gate", "--previous", "--yes")
    for settled in (False, True):
        if settled:
            world.until("Progressing", says="was rolled back") if guarded else world.until("Passed")
        for flags in ([], ["--previous"]):
            assert "nothing to undo" in run(world, "undo", "gate", "--yes", *flags).stdout
    go("3", BROKEN, "Failed")
    run(world, "undo", "gate", "--yes")
    assert images(world, web) == [V1]
