"""The chart's rights, as a real API server's authorizer and Pod Security admission see them."""

import json

import pytest

from hack.cluster import eventually
from hack.manifests import CHART
from hack.objects import resource, rule
from rolloutgate.api.kinds import BUILT_IN, ONLY_EXIST
from tests.deploy.rendering import only, render

RBAC = "rbac.authorization.k8s.io"
GATES = "rolloutgates.rolloutgate.io"


@pytest.fixture
def install(solo_world):
    """Installs the chart with no pods, and returns its service account's user name."""
    world, name = solo_world, solo_world.namespace[-30:].lstrip("-0123456789")

    def run(**values):
        values = {"fullnameOverride": "gate-" + name, "replicaCount": 0, "crds": {"enabled": False}, **values}
        done = world.run("helm", "install", "gate", CHART, "--values=-", stdin=json.dumps(values))
        assert done.returncode == 0, done.stderr
        return f"system:serviceaccount:{world.namespace}:gate-{name}"

    yield run
    world.run("helm", "uninstall", "gate")


def may(world, user, verb, what, namespace=None, name=""):
    """`what` is written as for kubectl: `deployments.apps`, `pods/log`. The namespace "" means all."""
    qualified, _, subresource = what.partition("/")
    plural, _, group = qualified.partition(".")
    namespace = world.namespace if namespace is None else namespace
    asked = {"verb": verb, "group": group, "resource": plural, "subresource": subresource, "name": name}
    review = {"spec": {"user": user, "resourceAttributes": {**asked, "namespace": namespace}}}
    return world.api.request("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)["status"]["allowed"]


def bind(world, role):
    reference = {"apiGroup": RBAC, "kind": "ClusterRole", "name": role}
    subjects = [{"kind": "User", "name": f"some-{role}"}]
    world.apply(resource(f"{RBAC}/v1", "RoleBinding", role, roleRef=reference, subjects=subjects))
    return f"some-{role}"


@pytest.mark.parametrize("scope", ["Cluster", "Namespaced"])
def test_the_operator_writes_only_status_events_and_its_lease(scope):
    objects = render({"rbac": {"scope": scope, "aggregateToUserRoles": False}, "watch": {"namespaces": ["a"]}})
    rules = [rule for found in objects for rule in found.get("rules", [])]
    rights = {(kind, verb) for rule in rules for kind in rule["resources"] for verb in rule["verbs"]}
    assert {right for right in rights if right[1] not in ("get", "list", "watch")} == {
        ("rolloutgates/status", "patch"),
        ("events", "create"),
        ("leases", "create"),
        ("leases", "update"),
    }
    assert {kind for kind, _ in rights if "/" in kind or kind == "secrets"} == {"rolloutgates/status"}
    assert "*" not in json.dumps(rules)


def test_cluster_wide_rights(solo_world, install):
    world = solo_world
    extra = [{"apiGroups": ["example.com"], "resources": ["widgets"]}]
    operator = install(allowCrossNamespaceTargets=True, rbac={"extraResources": extra})
    viewer, editor, admin = (bind(world, role) for role in ("view", "edit", "admin"))
    eventually(lambda: may(world, admin, "create", GATES) and may(world, viewer, "watch", GATES), 30, "aggregation")

    for found in BUILT_IN.values():
        reads = may(world, operator, "watch", found.qualified, "")
        if found.namespaced:
            assert reads == may(world, viewer, "watch", found.qualified), found.qualified
        elif found.kind not in ONLY_EXIST:
            assert reads, found.qualified
    assert not may(world, operator, "get", "secrets") and not may(world, operator, "get", "pods/log")
    assert may(world, operator, "patch", f"{GATES}/status", "default") and not may(world, operator, "patch", GATES)
    leases = "leases.coordination.k8s.io"
    assert may(world, operator, "update", leases, name=operator.rpartition(":")[2])
    assert not may(world, operator, "update", leases, name="another")

    assert may(world, editor, "patch", GATES) and not may(world, viewer, "patch", GATES)
    for user in (viewer, editor, admin):
        assert not any(may(world, user, verb, f"{GATES}/status") for verb in ("patch", "update"))

    assert may(world, operator, "watch", "widgets.example.com")
    gadgets = f"gadgets.{world.namespace}.example.com"
    assert not may(world, operator, "watch", gadgets)
    labels = {"labels": {"rolloutgate.io/aggregate-to-operator": "true"}}
    rules = [rule(gadgets.partition(".")[2], "gadgets")]
    role = world.apply(resource(f"{RBAC}/v1", "ClusterRole", world.namespace, metadata=labels, rules=rules))
    eventually(lambda: may(world, operator, "watch", gadgets), 30, "the labelled role is aggregated")
    world.delete(role)


def test_roles_alone_reach_only_the_watched_namespaces(solo_world, install):
    world = solo_world
    operator = install(rbac={"scope": "Namespaced"}, watch={"namespaces": [world.namespace]})
    eventually(lambda: may(world, operator, "patch", f"{GATES}/status"), 30, "the Role applies")
    assert may(world, operator, "watch", "pods")
    assert not may(world, operator, "get", "pods", "default")
    assert not may(world, operator, "list", GATES, "") and not may(world, operator, "get", "nodes", "")


@pytest.mark.parametrize("scope", ["Cluster", "Namespaced"])
def test_adoption_may_write_gates_and_no_workload(solo_world, install, scope):
    world, everywhere = solo_world, scope == "Cluster"
    here = {"namespaces": [world.namespace]}
    policy = {"namespaceSelector": "rolloutgate.io/adopt=true"} if everywhere else here
    operator = install(adoption=[policy], rbac={"scope": scope}, watch={} if everywhere else here)
    eventually(lambda: may(world, operator, "create", GATES), 30, "the role applies")
    for verb in ("create", "update", "delete"):
        assert may(world, operator, verb, GATES) and may(world, operator, verb, GATES, "default") == everywhere
    assert not any(may(world, operator, verb, GATES) for verb in ("patch", "deletecollection"))
    assert not any(may(world, operator, verb, "deployments.apps") for verb in ("patch", "update", "delete"))
    assert may(world, operator, "watch", "namespaces", "") == everywhere


def test_the_pod_meets_the_restricted_level(solo_world):
    world = solo_world
    world.kubectl("label", "namespace", world.namespace, "pod-security.kubernetes.io/enforce=restricted")

    def refusal(**values):
        spec = only(render(values), "Deployment")["spec"]["template"]["spec"]
        pod = resource("v1", "Pod", "trial", spec={**spec, "serviceAccountName": "default"})
        return world.run("kubectl", "create", "--dry-run=server", "-f-", stdin=json.dumps(pod)).stderr

    eventually(lambda: "violates PodSecurity" in refusal(securityContext=None), 30, "a loose pod is refused")
    assert refusal() == ""
