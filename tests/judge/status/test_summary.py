"""The largest gate fits in its status, and a larger one is refused."""

import json

import pytest

from rolloutgate.api import limits
from rolloutgate.judge.matching.targets import Policy
from tests.judge.objects import condition, deployment, job, selecting, target, widget
from tests.judge.replicas import waiting
from tests.judge.scene import Scene
from tests.judge.schema import check_status

# The API server stores each of these characters in six bytes.
COSTLY = "<" * 5000
NAMESPACE = "n" * 63
CUSTOM = {"apiVersion": "g" * 125 + "/v1", "kind": "K" * 63}


def stored(value):
    return len(json.dumps(value, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c").encode())


def longest(index):
    return {"name": f"{index:n>253}", "namespace": NAMESPACE, "uid": f"{index:036}"}


def deployments():
    broken = waiting("CreateContainerConfigError", COSTLY)
    for index in range(limits.MAX_MATCHES):
        head, replica_set, pod = deployment(broken, name=str(index), metadata=longest(index), desired=100_000)
        yield from (head, replica_set, pod)


def custom_objects():
    for index in range(limits.MAX_MATCHES):
        yield widget(condition("Stalled", message=COSTLY), metadata=longest(index))[0] | CUSTOM


@pytest.mark.parametrize(
    ("kind", "objects", "reason"),
    [({"kind": "Deployment"}, deployments, "ConfigError"), (CUSTOM, custom_objects, "TargetFailed")],
)
def test_the_largest_gate_fits(kind, objects, reason):
    def entry(team):
        return kind | {"namespace": NAMESPACE, "selector": {"matchLabels": {"team": team}}}

    objects = list(objects())
    scene = Scene(objects[:3], entry("shop"), policy=Policy(cross_namespace=True), failureGraceSeconds=0)
    for attempt in range(limits.MAX_HISTORY):
        scene.edit(release=COSTLY[: limits.MAX_RELEASE_LENGTH - 1] + str(attempt))
    unmatched = [entry(f"{index:t>63}") for index in range(limits.MAX_TARGETS - 1)]
    scene.edit(entry("shop"), *unmatched, failureGraceSeconds=10)
    scene.see(objects, at=1)
    scene.now = scene.judgement.wake.replace(second=11)
    assert scene.judge() == f"Failed/{reason}"
    status = scene.body["status"]
    assert (len(status["targets"]), len(status["history"])) == (1255, limits.MAX_HISTORY)
    assert ("<<<" in status["message"], status["message"].endswith("explain shop -n shop")) == (True, True)
    assert stored(status) <= limits.MAX_STATUS_BYTES
    check_status(status)


def test_results_too_large_to_keep_are_refused():
    spec = {"template": {"spec": {"containers": [{"name": f"c{i}", "image": "i" * 500} for i in range(100)]}}}
    jobs = [job(name=f"j{index}", ended="Complete", spec=spec)[0] for index in range(20)]
    scene = Scene(jobs[:10], selecting("Job"))
    assert (scene.verdict, scene.see(jobs)) == ("Passed/RolloutComplete", "Failed/InvalidSpec")
    assert "Split the gate" in scene.status.message
    assert stored(scene.body["status"]) <= limits.MAX_STATUS_BYTES


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        (
            lambda over: {"targets": [target(name=f"w{i}") for i in range(256 + over)]},
            "spec.targets: Expected `array` of length <= 256",
        ),
        (lambda over: {"release": "r" * (253 + over)}, "spec.release"),
        (lambda over: {"deadlineSeconds": limits.MAX_SECONDS + over}, "spec.deadlineSeconds"),
        (lambda over: {"targets": [target(readyWhen="x" * (2048 + over))]}, "spec.targets[0].readyWhen"),
        (
            lambda over: {
                "targets": [target(expect={"annotations": {f"a{i}": "v" * 4096 for i in range(127 + over)}})]
            },
            "524288",
        ),
    ],
)
def test_a_spec_at_a_limit_is_judged_and_one_beyond_it_is_refused(spec, says):
    scene = Scene([])
    assert scene.edit(**spec(0)) == "Progressing/NotFound"
    assert (scene.edit(**spec(1)), says in scene.status.message) == ("Failed/InvalidSpec", True)
