"""`rolloutgate wait` on a cluster that goes away, has no CRD, or has a later one."""

import subprocess
from contextlib import ExitStack

import yaml

from hack.cluster import eventually
from hack.objects import V1, V2, expect, target, workload
from hack.tools import ROOT
from tests.integration.cli.releases import CRASH, QUICK, gate_object, rewrite
from tests.integration.cli.running import run, run_json

WAIT = ("wait", "gate", "--timeout=90s")


def test_wait_rides_out_a_restart_and_needs_no_crd_for_objects(
    private_cluster, private_world, start_operator, tmp_path
):
    world = private_world
    operator = start_operator(world)
    world.apply(workload(image=V1 + "-unready"))
    world.gate(target(expect=expect(V2)))
    logs = {name: tmp_path / name.replace("/", "-") for name in ("gate", "deploy/web")}

    def all_say(words):
        eventually(lambda: all(words in log.read_text() for log in logs.values()), 90, shown)

    def shown():
        return "\n".join(log.read_text() for log in logs.values())

    with ExitStack() as stack:
        waits = []
        for name, log in logs.items():
            command = ["rolloutgate", "wait", name, "-n", world.namespace, "--timeout=4m"]
            command += ["--stable=0s"] if "/" in name else []
            output = stack.enter_context(log.open("w"))
            waits.append(stack.enter_context(subprocess.Popen(command, stdout=output, env=private_cluster.env())))
            stack.callback(waits[-1].kill)
        all_say("Deployment/web Progressing")
        private_cluster.stop_apiserver()
        all_say("Trying again")
        private_cluster.start_apiserver()
        all_say("answers again")
        world.apply(workload(image=V2))
        assert [wait.wait(180) for wait in waits] == [0, 0], shown()

    operator.stop()
    private_cluster.remove_crd()
    for command in ("wait", "status", "explain", "history", "undo"):
        assert "no RolloutGate CRD" in run(world, command, "gate", code=5).stderr
    run(world, "wait", "deploy/web", "--stable=0s", "--timeout=60s")


def newer_crd():
    crd = yaml.safe_load((ROOT / "crds/rolloutgates.yaml").read_text())
    parts = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]
    parts["spec"]["properties"]["soakSeconds"] = {"type": "integer"}
    status = parts["status"]["properties"]
    status["state"]["enum"].append("Waived")
    status["history"]["items"]["properties"]["outcome"]["enum"].append("Waived")
    return crd


def test_what_only_the_operator_understands_never_passes_unchecked(private_cluster, private_world, start_operator):
    world, operator = private_world, start_operator(private_world)
    for name, image in (("1", V1), ("2", V2)):
        world.apply(workload(image=image))
        world.gate(target(), release=name, **QUICK)
        run(world, *WAIT)
    operator.stop()
    private_cluster.install_crd(newer_crd())
    eventually(lambda: "soakSeconds" in world.patch(gate_object(), {"spec": {"soakSeconds": 5}})["spec"])
    # No verdict on this spec yet, and the history must not stand in for one.
    run(world, "wait", "gate", "--release=2", "--timeout=0", code=5)

    rewrite(world, lambda status: None)
    world.apply(workload(image=CRASH))
    assert "That was attempt 1" in run(world, *WAIT, "--release=1").stdout
    run(world, "wait", "gate", "--release=3", "--timeout=0", code=3)
    for flags in ((), ("--release=2",)):
        error = run(world, *WAIT, *flags, code=2).stderr
        assert "`soakSeconds`" in error
        assert "Upgrade this command line" in error
    assert "`soakSeconds`" in run(world, *WAIT, "--release=2", "--trust-status").stderr
    run(world, "wait", "gate", "--release=3", "--trust-status", "--timeout=0", code=3)
    assert "Nothing was changed" in run(world, "undo", "gate", "--yes", code=2).stderr
    assert "`soakSeconds`" in run(world, "status").stderr
    eventually(lambda: "code 3" in run(world, "explain", "gate").stdout)
    assert "may be that of an earlier release" in run(world, "explain", "gate").stdout
    assert [each["release"] for each in run_json(world, "history", "gate")["attempts"]] == ["1", "2"]

    def waive(status):
        status["state"] = status["history"][0]["outcome"] = "Waived"

    world.patch(gate_object(), {"spec": {"soakSeconds": None}})
    rewrite(world, waive)
    for flags in ((), ("--trust-status",), ("--release=1",)):
        assert "Waived, which this command line does not know" in run(world, *WAIT, *flags, code=2).stderr
    for command in (("status",), ("history", "gate")):
        assert "Waived" in run(world, *command).stdout

    # This version's CRD refuses those words, so its operator must not write them back.
    private_cluster.install_crd(yaml.safe_load((ROOT / "crds/rolloutgates.yaml").read_text()))
    operator.start()
    eventually(lambda: world.status()["state"] == "Failed", 90)
    assert [each["release"] for each in world.status()["history"]] == ["2", "2"]
    assert world.status()["targets"][0]["lastPassedRevision"]
