"""What the chart renders from its values, and which values it refuses."""

import json
import subprocess
import tomllib

import pytest
import yaml

from hack.manifests import CHART, CRD, generate
from hack.tools import ROOT, tool
from tests.deploy.rendering import EVERYTHING, container, kustomize, of_kind, only, render, template

SHARDS = {
    "default": {"gateSelector": "team notin (shop)"},
    "shop": {"gateSelector": "team=shop", "replicaCount": 3, "resources": {"limits": {"memory": "1Gi"}}},
}


def test_generated_files_are_current():
    stale = [str(path.relative_to(ROOT)) for path, text in generate().items() if path.read_text() != text]
    assert not stale, "run `make manifests`"


def test_kustomize_installs_what_the_chart_does():
    def names(objects):
        return {(o["kind"], o["metadata"].get("namespace"), o["metadata"]["name"]) for o in objects}

    chart, plain = render(namespace="rolloutgate-system"), kustomize(ROOT / "deploy")
    assert names(plain) == names(chart) | {("Namespace", None, "rolloutgate-system")}
    for objects in (chart, plain):
        assert only(objects, "CustomResourceDefinition")["spec"] == yaml.safe_load(CRD.read_text())["spec"]
    monitoring = kustomize(ROOT / "deploy/monitoring")
    assert {o["kind"] for o in monitoring} == {"ServiceMonitor", "PrometheusRule", "ConfigMap"}


def test_the_chart_runs_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert container(only(render(), "Deployment"))["image"] == f"localhost/rolloutgate:{version}"


def test_helm_3_and_4_agree():
    values = {**EVERYTHING, "shards": SHARDS, "metricLabels": ["team"]}
    assert render(values, helm="helm3") == render(values, helm="helm4")
    for helm in ("helm3", "helm4"):
        subprocess.run([tool(helm), "lint", "--strict", "--quiet", CHART], check=True)


def test_two_elected_replicas_spread_over_nodes_with_a_budget():
    objects = render()
    deployment, budget = only(objects, "Deployment"), only(objects, "PodDisruptionBudget")["spec"]
    selector = deployment["spec"]["selector"]
    (spread,) = deployment["spec"]["template"]["spec"]["topologySpreadConstraints"]
    assert deployment["spec"]["replicas"] == 2
    assert "--leader-elect" in container(deployment)["args"]
    assert (spread["topologyKey"], spread["labelSelector"]) == ("kubernetes.io/hostname", selector)
    assert (budget["maxUnavailable"], budget["selector"]) == (1, selector)


def test_no_value_moves_the_selector():
    """A Deployment's selector is immutable, so a change here would break every `helm upgrade`."""
    clash = {"app.kubernetes.io/name": "other", "rolloutgate.io/shard": "other", "team": "platform"}
    deployment = of_kind(render({"commonLabels": clash, "podLabels": clash, "shards": SHARDS}), "Deployment")
    spec = deployment["rolloutgate"]["spec"]
    assert spec["selector"]["matchLabels"] == {
        "app.kubernetes.io/name": "rolloutgate",
        "app.kubernetes.io/instance": "rolloutgate",
        "rolloutgate.io/shard": "default",
    }
    wanted = {**spec["selector"]["matchLabels"], "team": "platform"}
    assert wanted.items() <= spec["template"]["metadata"]["labels"].items()


def test_each_shard_has_its_own_lease_service_and_budget():
    objects = render({"shards": SHARDS, "watch": {"namespaces": ["a", "b"]}})
    deployments = of_kind(objects, "Deployment")
    assert list(deployments) == ["rolloutgate", "rolloutgate-shop"]
    for (name, deployment), shard in zip(deployments.items(), SHARDS.values(), strict=True):
        wanted = {f"--lease-name={name}", f"--gate-selector={shard['gateSelector']}", "--namespace=a", "--namespace=b"}
        assert wanted <= set(container(deployment)["args"])
        selector = deployment["spec"]["selector"]
        assert of_kind(objects, "Service")[name]["spec"]["selector"] == selector["matchLabels"]
        assert of_kind(objects, "PodDisruptionBudget")[name]["spec"]["selector"] == selector
    assert only(objects, "Role")["rules"][1]["resourceNames"] == list(deployments)
    assert [d["spec"]["replicas"] for d in deployments.values()] == [2, 3]
    assert [container(d)["resources"] for d in deployments.values()] == [
        {"requests": {"cpu": "50m", "memory": "192Mi"}, "limits": {"memory": limit}} for limit in ("512Mi", "1Gi")
    ]


def test_values_reach_the_pod():
    pod = {
        "imagePullSecrets": [{"name": "registry"}],
        "priorityClassName": "high",
        "tolerations": [{"operator": "Exists"}],
        "affinity": {"nodeAffinity": {}},
    }
    digest = "sha256:" + "a" * 64
    values = {
        "image": {"repository": "example.com/gate", "tag": "7", "digest": digest},
        "extraArgs": ["--resync=60s"],
        "extraEnv": [{"name": "NO_PROXY", "value": "*"}],
        "allowCrossNamespaceTargets": True,
        "metricLabels": ["example.com/team"],
        "watch": {"gateSelector": "!legacy"},
        "serviceAccount": {"create": False, "name": "mine"},
    }
    objects = render({**pod, **values})
    deployment = only(objects, "Deployment")
    assert {**pod, "serviceAccountName": "mine"}.items() <= deployment["spec"]["template"]["spec"].items()
    assert container(deployment)["image"] == f"example.com/gate:7@{digest}"
    assert container(deployment)["env"][-1] == {"name": "NO_PROXY", "value": "*"}
    assert container(deployment)["args"][-4:] == [
        "--gate-selector=!legacy",
        "--allow-cross-namespace-targets",
        "--metric-labels=example.com/team",
        "--resync=60s",
    ]
    assert not of_kind(objects, "ServiceAccount")


def test_monitoring_and_network_policy():
    alerts = {"RolloutGateFailed": {"for": "7m", "severity": "page"}, "RolloutGateDegraded": {"enabled": False}}
    rule = {"enabled": True, "alerts": alerts, "alertLabels": {"to": "ops"}, "runbookUrl": "https://example.com/a"}
    peers = [{"namespaceSelector": {"matchLabels": {"name": "monitoring"}}}]
    policy = {"enabled": True, "metricsFrom": peers}
    objects = render({**EVERYTHING, "prometheusRule": rule, "networkPolicy": policy, "ports": {"metrics": 9000}})
    monitor, service = only(objects, "ServiceMonitor")["spec"], only(objects, "Service")
    assert monitor["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    assert [(e["port"], e["honorLabels"]) for e in monitor["endpoints"]] == [("metrics", True)]
    failed, following, *_ = only(objects, "PrometheusRule")["spec"]["groups"][0]["rules"]
    assert (failed["for"], failed["labels"]) == ("7m", {"severity": "page", "to": "ops"})
    assert failed["annotations"]["runbook_url"] == "https://example.com/a#rolloutgatefailed"
    assert following["alert"] == "RolloutGateProgressingTooLong"
    assert json.loads(only(objects, "ConfigMap")["data"]["rolloutgate.json"])["title"] == "RolloutGate"
    ingress = only(objects, "NetworkPolicy")["spec"]["ingress"]
    assert ingress == [{"ports": [{"protocol": "TCP", "port": 9000}], "from": peers}]


def test_roles_alone_need_nothing_cluster_scoped():
    rbac = {"scope": "Namespaced", "aggregateToUserRoles": False}
    shards = {"a": {"namespaces": ["a"]}, "b": {"namespaces": ["b", "123"]}}
    objects = render({"rbac": rbac, "crds": {"enabled": False}, "shards": shards})
    assert all("namespace" in found["metadata"] for found in objects)
    assert {o["metadata"]["namespace"] for o in objects if o["kind"] == "Role"} == {"operators", "a", "b", "123"}


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"replicas": 3}, "replicas"),
        ({"rbac": {"scope": "Namespaced"}}, "needs watch.namespaces"),
        ({"rbac": {"extraResources": [{"apiGroups": [""], "resources": ["secrets"]}]}}, "extraResources"),
        ({"rbac": {"extraResources": [{"apiGroups": [""], "resources": ["pods/log"]}]}}, "extraResources"),
        ({"rbac": {"extraResources": [{"apiGroups": ["*"], "resources": ["things"]}]}}, "extraResources"),
        ({"shards": {"a": {}, "b": {"gateSelector": "team=b"}}}, "shards a and b would judge the same gates"),
        ({"shards": {"a": {"namespaces": ["x"]}, "b": {"namespaces": ["y", "x"]}}}, "would judge the same gates"),
        ({"rbac": {"scope": "Namespaced"}, "watch": {"namespaces": [f"n{n}" for n in range(101)]}}, "limit is 100"),
        ({"shards": {"s" * 60: {}}}, "over 63 characters"),
        ({"serviceAccount": {"create": False}}, "serviceAccount.name is required"),
    ],
)
def test_bad_values_are_refused(values, says):
    done = template(values)
    assert done.returncode and says in done.stderr


def test_every_value_and_alert_is_documented():
    values = yaml.safe_load((CHART / "values.yaml").read_text())
    install, runbook = (ROOT / "docs/install.md").read_text(), (ROOT / "docs/alerts.md").read_text()
    assert [name for name in values if f"`{name}" not in install] == []
    groups = yaml.safe_load((ROOT / "deploy/monitoring/rules.yaml").read_text())["groups"]
    rules = [rule for group in groups for rule in group["rules"]]
    assert [rule["alert"] for rule in rules] == list(values["prometheusRule"]["alerts"])
    for rule in rules:
        assert f"\n## {rule['alert']}\n" in runbook
        assert f"(#{rule['alert'].lower()}) | {rule['labels']['severity']} | {rule['for']} |" in runbook
