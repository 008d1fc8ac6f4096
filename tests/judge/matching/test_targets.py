"""The usual mistakes in a gate, each beside the nearest thing that is allowed."""

import pytest

from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.objects.snapshot import Evidence
from tests.judge.objects import deployment, expect, node, selecting, target
from tests.judge.replicas import ready
from tests.judge.scene import Scene

GATE = {"apiVersion": "rolloutgate.io/v1alpha1", "kind": "RolloutGate"}


@pytest.mark.parametrize(
    ("wrong", "right", "says"),
    [
        (target("deployment"), target(), "Did you mean Deployment?"),
        (target("Deployments"), target(), "Did you mean Deployment?"),
        (target("sts"), target("StatefulSet"), "Did you mean StatefulSet?"),
        (target("Certificate"), target("Certificate", apiVersion="cert-manager.io/v1"), "needs an apiVersion"),
        (target(apiVersion="extensions/v1beta1"), target(apiVersion="apps/v1"), "served as apps/v1"),
        (
            target("Service", apiVersion="apps/v1"),
            target("Service", apiVersion="serving.knative.dev/v1"),
            "served as v1",
        ),
        (target("Secret"), target("ConfigMap"), "Secret cannot be a target"),
        (
            target("secrets", apiVersion="v1"),
            target("Secret", apiVersion="example.com/v1"),
            "Secret cannot be a target",
        ),
        (target("Event"), target("Pod"), "Event cannot be a target"),
        (target("Service", minReady=1), target(minReady=1), "minReady counts the pods"),
        (target("Job", updatedPods="All"), target(updatedPods="All"), "updatedPods"),
        (target("Pod", waitForOldPods=True), target(waitForOldPods=True), "waitForOldPods"),
        (
            target(ignoreNodes={"cordoned": True}),
            target("DaemonSet", ignoreNodes={"cordoned": True}),
            "only to a DaemonSet",
        ),
        (target("Service", expect=expect(2)), target("Service", expect={"labels": {"a": "b"}}), "no pod template"),
        (selecting(name="web"), selecting(), "exactly one of name and selector"),
        ({"kind": "Job"}, target("Job"), "exactly one of name and selector"),
        (target(name="../secrets/db"), target(name="a.b"), "not a name"),
        (target(minMatches=2), selecting(minMatches=2), "needs a selector"),
        (selecting() | {"selector": {"matchLabels": {"a": "b,c=d"}}}, selecting(), "not a valid label value"),
        (target(minReady="120%"), target(minReady="100%"), "minReady"),
        (target(minready=1), target(minReady=1), "unknown field `minready`"),
        (GATE | {"name": "shop"}, GATE | {"name": "database"}, "targets itself"),
        (GATE | {"selector": {}}, selecting() | GATE, "targets itself"),
        (target(namespace="ads"), target(namespace="shop"), "--allow-cross-namespace-targets"),
        (target("Node"), target("CustomResourceDefinition"), "--allow-cross-namespace-targets"),
        (target("ClusterRole"), target("APIService"), "cluster-scoped"),
    ],
)
def test_mistake(wrong, right, says):
    scene = Scene([], wrong)
    assert (scene.verdict, scene.status.message[:15]) == ("Failed/InvalidSpec", "spec.targets[0]")
    assert says in scene.status.message
    assert (scene.edit(right), scene.outcomes) == ("Progressing/NotFound", ["Failed"])


def test_the_same_object_named_twice():
    scene = Scene([], target(), target(apiVersion="apps/v1", namespace="shop"))
    assert "spec.targets[1]: Deployment/web is named twice, here and in spec.targets[0]" in scene.status.message
    assert scene.edit(target(), target("Service")) == "Progressing/NotFound"


def test_the_operator_may_allow_other_namespaces_and_cluster_scoped_kinds():
    objects = [*deployment(ready()), node(0)]
    scene = Scene(objects, target(namespace="ads"), target("Node", "node-0"), policy=Policy(cross_namespace=True))
    assert scene.status.message == "Deployment/web in ads: it does not exist."
    assert [row.state for row in scene.status.targets] == ["Progressing", "Passed"]


@pytest.mark.parametrize("field", ["readyWhen", "failedWhen"])
def test_an_expression_that_does_not_compile(field):
    scene = Scene([], target(**{field: "self."}), evidence=Evidence(compile_errors={"self.": "column 6"}))
    assert scene.status.message == f"spec.targets[0]: {field} does not compile: column 6."
