from itertools import pairwise

import pytest

from hack.cluster import eventually
from hack.objects import V1, V2, V3, expect, rule, target, workload
from tests.integration.cli.releases import CRASH, QUICK, gate_object, release
from tests.integration.cli.running import run, run_json, running

WAIT = ("wait", "--timeout=90s")


def test_a_gate_that_comes_later_passes(world):
    with running(world, *WAIT, "gate") as wait:
        wait.says("no such gate")
        release(world, "1.0", V1)
        output = wait.ends_with(0)
    assert "gate 1.0: Deployment/web Passed" in output
    assert output.splitlines()[-1].startswith("gate 1.0: Passed (RolloutComplete)")
    changes = [line.partition("] ")[2] for line in output.splitlines()[:-1]]
    assert all(one != other for one, other in pairwise(changes))
    assert "\x1b" not in output


def test_a_failure_is_explained(world):
    release(world, "1.0", V1)
    run(world, *WAIT, "rgate/gate")
    release(world, "1.1", CRASH)
    output = run(world, *WAIT, "gate", code=1).stdout
    for words in ("Revision 2", "code 3", "old, last passed: 1 of 1 pod ready", "rolloutgate undo gate -n"):
        assert words in output
    assert output.splitlines()[-1].startswith("gate 1.1: Failed (CrashLoop)")
    answer = run_json(world, *WAIT, "gate", code=1)
    assert (answer["outcome"], answer["exitCode"], answer["gates"][0]["reason"]) == ("Failed", 1, "CrashLoop")
    assert answer["explanations"][0]["targets"][0]["revisions"][0]["images"] == [CRASH]


def test_degraded_is_1_and_unfinished_is_3(world):
    web = release(world, "1.0", V1)
    world.until("Passed")
    world.delete(web)
    assert "Degraded (NotFound)" in run(world, *WAIT, "gate", code=1).stdout
    release(world, "1.1", V2 + "-unready")
    world.until("Progressing", says="1 of 1 pod updated")
    assert "Timed out (RollingOut)" in run(world, "wait", "gate", "--timeout=0", code=3).stdout
    assert run_json(world, "wait", "absent", "--timeout=1s", code=3)["gates"][0]["reason"] == "NotFound"


def test_several_gates(world):
    labelled = {"metadata": {"labels": {"team": "a"}}}
    with running(world, *WAIT, "-l", "team=a") as wait:
        wait.says("No gate matches")
        world.gate(target(name="late"), name="two", **labelled, **QUICK)
        release(world, "1", V1, gate="one", **labelled)
        wait.says("one 1: Deployment/web Passed")
        world.apply(workload(name="late"))
        assert "two: Passed" in wait.ends_with(0)
    release(world, "1", "localhost/App:1", gate="bad", app="bad")
    # One failure is enough, though another gate has no verdict.
    assert "bad 1: Failed (InvalidImage)" in run(world, *WAIT, "one", "absent", "bad", code=1).stdout
    run(world, *WAIT, "-f", "-", stdin=[gate_object("one"), gate_object("two")])


def test_releases(world):
    release(world, "1", V1)
    world.until("Passed")
    with running(world, *WAIT, "gate", "--release=2") as wait:
        wait.says("still at release 1")
        release(world, "2", V2 + "-unready")
        wait.says("gate 2: Deployment/web Progressing")
        release(world, "3", "localhost/App:3")
        assert "moved on to release 3" in wait.ends_with(4)
    world.until("Failed")
    release(world, "4", V3)
    world.until("Passed")
    for name, code in (("1", 0), ("2", 4), ("3", 1), ("4", 0)):
        assert run_json(world, *WAIT, "gate", "--release", name, code=code)["gates"][0]["release"] == name
    run(world, "wait", "gate", "--release=5", "--timeout=0", code=3)


def test_a_file_of_gates_is_not_satisfied_by_the_release_before(world):
    release(world, "1", V1)
    world.until("Passed")
    file = {**gate_object(), "spec": {"release": "2"}}
    assert "still at release 1" in run(world, "wait", "-f", "-", "--timeout=0", stdin=file, code=3).stdout
    run(world, *WAIT, "-f", "-", "--release=1", stdin=file)
    release(world, "2", V2)
    assert "gate 2: Passed" in run(world, *WAIT, "-f", "-", stdin=file).stdout


def test_an_earlier_pass_of_a_release_does_not_stand_for_its_second_try(world):
    for name, image in (("1", V1), ("2", V2)):
        release(world, name, image)
        world.until("Passed")
    release(world, "1", V1 + "-unready")
    with running(world, *WAIT, "gate", "--release=1") as wait:
        wait.says("Progressing")
        release(world, "3", V3)
        wait.ends_with(4)


def test_an_unreadable_spec_is_not_taken_for_the_awaited_release(world):
    # Too large for the operator, but not for the API server.
    labels = {f"key-{index}": "x" * 250 for index in range(16)}
    world.gate(*(target(name=f"web-{index}", expect={"annotations": labels}) for index in range(160)), release="1")
    world.until("Failed", "InvalidSpec")
    with running(world, *WAIT, "gate", "--release=2") as wait:
        wait.says("its release is not known")
        release(world, "2", V1)
        wait.ends_with(0)


def test_no_operator(solo_world):
    release(solo_world, "1", V1)
    error = run(solo_world, "wait", "gate", "--timeout=1s", code=5).stderr
    assert "No operator has judged this gate" in error
    assert run_json(solo_world, "wait", "gate", "--timeout=0", code=5)["outcome"] == "Unreachable"


def test_no_verdict_on_an_earlier_release_is_taken(solo_world, start_operator):
    """With the operator gone, every status stays as a busy operator would leave it for a moment."""
    world, broken = solo_world, "localhost/App:1"
    job = workload("Job", "job", ttlSecondsAfterFinished=0)
    selected = {"kind": "Deployment", "selector": {"matchExpressions": [in_apps("first", "second")]}}
    operator = start_operator(world, wait=False)
    for name in ("image", "deleted", "recreated", "retry", "spec", "scaled", "first", "same"):
        world.apply(workload(name=name))
        world.gate(selected if name == "first" else target(name=name), name=name, **QUICK)
    for name, image, replicas in (("fixed", broken, 1), ("dropped", broken, 1), ("woken", V1, 0)):
        world.apply(workload(name=name, image=image, replicas=replicas))
        world.gate(target(name=name), name=name, **QUICK)
    stamped = world.patch(world.apply(workload("StatefulSet", "stamp")), {"metadata": {"annotations": {"a": "1"}}})
    world.gate(target("StatefulSet", "stamp", expect={"annotations": {"a": "1"}}), name="stamp", **QUICK)
    world.gate(target("Job", "job", expect=expect(V1)), name="job", **QUICK)
    world.until("Progressing", "NotFound", name="job")
    world.apply(job)
    changed = ("image", "deleted", "recreated", "retry", "spec", "first", "fixed", "dropped", "woken", "stamp")
    for name in (*changed, "scaled", "same", "job"):
        world.until("Failed" if name in ("fixed", "dropped") else "Passed", name=name)
    eventually(lambda: not world.exists(job))
    operator.kill()

    world.apply(workload(name="image", image=CRASH))
    world.delete(workload(name="deleted"))
    world.delete(workload(name="recreated"))
    world.apply(workload(name="recreated"))
    world.patch(gate_object("retry"), {"metadata": {"annotations": {"rolloutgate.io/retry": "1"}}})
    world.patch(gate_object("spec"), {"spec": {"release": "2"}})
    world.apply(workload(name="second"))
    world.apply(workload(name="fixed"))
    world.apply(workload(name="dropped", image=broken, replicas=0))
    world.apply(workload(name="woken"))
    world.patch(stamped, {"metadata": {"annotations": {"a": "2"}}})
    world.apply(workload(name="scaled", replicas=2))
    states = {each["name"]: each["state"] for each in run_json(world, "wait", *changed, "--timeout=0", code=5)["gates"]}
    assert states == dict.fromkeys(changed, "Unjudged")
    run(world, *WAIT, "same", "scaled", "job")
    run(world, *WAIT, "image", "--trust-status")
    assert "since Deployment/image changed" in run(world, "explain", "image").stdout

    world.set_status(gate_object("retry"), attempt={"retry": "1"}, state="Failed")
    run(world, "wait", "retry", "--timeout=0", code=5)
    world.apply(workload("Job", "job", image=V1 + "-forever"))
    run(world, "wait", "job", "--timeout=0", code=5)


def in_apps(*names):
    return {"key": "app", "operator": "In", "values": list(names)}


def test_a_gate_with_no_expect_is_judged_anew_straight_after_an_apply(world):
    world.apply(workload())
    world.gate(stableSeconds=2, failureGraceSeconds=1)
    run(world, *WAIT, "gate")
    world.apply(workload(image="localhost/App:2"))
    run(world, *WAIT, "gate", code=1)
    world.apply(workload(image=V3))
    run(world, *WAIT, "gate")


def test_rights(world):
    release(world, "1", V1)
    world.until("Passed")
    one_gate = {**rule("rolloutgate.io", "rolloutgates"), "resourceNames": ["gate"]}
    blind = world.kubeconfig_for([one_gate], "blind")
    assert "--trust-status" in run(world, *WAIT, "gate", code=5, kubeconfig=blind).stderr
    run(world, *WAIT, "gate", "--trust-status", kubeconfig=blind)
    assert "forbidden" in run(world, *WAIT, "other", code=5, kubeconfig=blind).stderr
    run(world, *WAIT, "gate", kubeconfig=world.kubeconfig_for([one_gate, rule("apps", "deployments", "get")]))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ((), "say what to wait for"),
        (("gate", "-l", "a=b"), "in one way"),
        (("gate", "deploy/web"), "not both"),
        (("-l", "a b"), "--selector"),
        (("-l", ""), "--selector is empty"),
        (("gate", "--release="), "--release is empty"),
        (("gate", "--stable=0s"), "--stable is for KIND/NAME"),
        (("gate", "--require-endpoints"), "--require-endpoints is for KIND/NAME"),
        (("deploy/web", "--require-endpoints"), "needs a Service"),
        (("deploy/web", "--release=1"), "--release needs a gate"),
        (("deploy/web", "--exclude=job"), "goes with -f"),
        (("deploy/",), "KIND/NAME"),
        (("a,metadata.name=b",), "KIND/NAME"),
        (("deploy/\x1b[2J",), "KIND/NAME"),
        (("nonsense/web",), "no kind nonsense"),
        (("secret/a",), "a Secret cannot be a target"),
        (("deploy/web", "--min-ready=101%"), "--min-ready"),
        (("deploy/web", "--progress-deadline=0"), "at least 1s"),
        (("deploy/web", "--ready-when=1 +"), "Deployment/web: readyWhen does not compile"),
        (("-f", "absent.yaml"), "absent.yaml"),
        (("gate", "--context=absent"), "absent"),
    ],
)
def test_bad_usage(nowhere, args, words):
    result = run(nowhere, "wait", "--timeout=30s", *args, code=2)
    assert words in result.stderr
    assert result.stderr.count("\n") == 1
    assert "\x1b" not in result.output
