"""Each way to install RolloutGate, on a real kubelet, each shown to do the main job."""

import json
import math
import re
import shutil
import subprocess

import pytest
import yaml

from hack import image, installs
from hack.cluster import eventually
from hack.dashboard import DASHBOARD
from hack.manifests import CHART, CRD, NAMESPACE
from hack.objects import GATES, V1, V2, V3, expect, resource, target, workload
from hack.processes import Processes, free_port, tail
from hack.receivers import KEY, TOKEN, Webhook
from hack.tools import ROOT
from tests.conftest import show_on_failure
from tests.deploy.rendering import container, only, render
from tests.e2e.prometheus import Prometheus, dashboard_queries, fill_in

GATES_CRD = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "rolloutgates.rolloutgate.io")
CLOCKS = {"stableSeconds": 3, "failureGraceSeconds": 5}
CHECK = {"name": "seven", "prometheus": {"query": "vector(7)", "min": 7}, "successThreshold": 1}
PASSWORD, PASSWORD_BCRYPT = "s3cret", "$2b$04$ZKy6G8Qhw7On0Eh7G93cHefOHw8CssDgo0BsdhSajrwf3Llm4.XsC"


@pytest.fixture(scope="module")
def loaded_image(cluster):
    """The image of `python -m hack.image`, on the node under the name that the chart and deploy/ use by default."""
    name = container(only(render(), "Deployment"))["image"]
    for arguments in (["import", image.archive()], ["tag", "--force", image.IMAGE, name]):
        subprocess.run(["ctr", "-n", "k8s.io", "images", *arguments], check=True)


@pytest.fixture
def bare(request, cluster):
    """The cluster, with no trace of RolloutGate before or after."""

    def pods():
        selector = f"--namespace={NAMESPACE}", "--selector=app.kubernetes.io/name=rolloutgate"
        logs = cluster.run("kubectl", "logs", *selector, "--prefix", "--tail=40")
        return cluster.run("kubectl", "get", "pods,events", selector[0]).stdout + logs.stdout + logs.stderr

    show_on_failure(request, "operator pods", pods)
    cluster.remove_crd()
    yield cluster
    kinds = "deployments,services,pdb,leases,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings"
    cluster.run("helm", "uninstall", "rolloutgate", "-n", NAMESPACE)
    cluster.kubectl("delete", f"{kinds},pods", "-n", NAMESPACE, "-l", "app.kubernetes.io/name=rolloutgate")
    cluster.kubectl("delete", "leases", "--all", "-n", NAMESPACE)
    cluster.remove_crd()


@pytest.fixture
def processes():
    with Processes() as started:
        yield started


def make_namespace(cluster):
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    cluster.api.apply(resource("v1", "Namespace", NAMESPACE, metadata={"labels": labels}))


def node_address(cluster):
    (node,) = cluster.api.items("v1", "Node")
    return node["status"]["addresses"][0]["address"]


@pytest.fixture
def webhook(bare):
    with Webhook(host=node_address(bare)) as receiver:
        yield receiver


@pytest.fixture
def notifications(bare, webhook):
    """The chart's value, for that receiver, with its key and token in a Secret."""
    make_namespace(bare)
    held = {"signingKeyFile": KEY, "tokenFile": TOKEN}
    bare.api.apply(resource("v1", "Secret", "hook", metadata={"namespace": NAMESPACE}, stringData=held))
    files = {key: {"secretName": "hook", "key": key} for key in held}
    return [{"name": "deploys", "type": "webhook", "url": webhook.url, **files}]


@pytest.fixture
def checks(bare, processes):
    """The chart's value, for a Prometheus on the node that asks for the password in a Secret."""
    address = f"{node_address(bare)}:{free_port()}"
    (web := processes.dir / "web.json").write_text(json.dumps({"basic_auth_users": {"1234567": PASSWORD_BCRYPT}}))
    files = "--config.file=/dev/null", f"--web.config.file={web}", f"--storage.tsdb.path={processes.dir}/source"
    processes.start("source", ["prometheus", *files, f"--web.listen-address={address}"])
    make_namespace(bare)
    bare.api.apply(resource("v1", "Secret", "login", metadata={"namespace": NAMESPACE}, stringData={"a": PASSWORD}))
    login = {"username": 1234567, "passwordFile": {"secretName": "login", "key": "a"}}
    return {"prometheus": {"default": {"url": f"http://{address}", "basicAuth": login}}}


def install(cluster, helm, values, *flags, chart=CHART):
    make_namespace(cluster)
    command = "upgrade", "--install", "rolloutgate", chart, "-n", NAMESPACE, "-f-", "--wait", "--timeout=120s"
    done = cluster.run(helm, *command, *flags, stdin=json.dumps(values))
    assert done.returncode == 0, done.stderr


def release_good(world, release="1", image=V1, **gate):
    world.gate(target(expect=expect(image)), release=release, **CLOCKS, **gate)
    world.apply(workload(image=image))
    world.until("Passed", "RolloutComplete")


def release_broken(world, **gate):
    world.gate(target(expect=expect(V2)), release="2", **CLOCKS, **gate)
    world.apply(workload(image=V2, run="exit 3"))
    world.until("Failed", "CrashLoop", says=["web", "code 3"])
    world.never("Passed")


def holders(cluster):
    leases = cluster.api.items("coordination.k8s.io/v1", "Lease", NAMESPACE)
    return {lease["metadata"]["name"]: lease["spec"].get("holderIdentity") or "" for lease in leases}


def operator_pods(cluster):
    return cluster.api.items("v1", "Pod", NAMESPACE)


def assert_ran_cleanly(cluster, unreadable=None):
    for pod in operator_pods(cluster):
        assert pod["status"]["containerStatuses"][0]["restartCount"] == 0
        log = cluster.kubectl("logs", "-n", NAMESPACE, pod["metadata"]["name"])
        lines = [json.loads(line) for line in log.splitlines()]
        unexpected = [line for line in lines if not line["message"].startswith(f"Cannot watch {unreadable}:")]
        assert lines and not re.search("forbidden|traceback", str(unexpected), re.IGNORECASE), log


def check_dashboard(prometheus, world):
    """Every query has an answer, and those about the one gate have the right one. It has yet to recover."""

    def ask(expression):
        answer = prometheus.query(expression)
        assert answer and not any(math.isnan(value) for _, value in answer), (expression, answer)
        return answer

    queries = dashboard_queries()
    assert prometheus.query(*queries.pop("Mean recovery time")) == []
    panels = {title: [ask(query) for query in each] for title, each in queries.items()}
    assert {labels["state"]: value for labels, value in panels["Gates"][0] if value} == {"Failed": 1}
    ((row, _),) = panels["Gates that have not passed"][0]
    assert row == {
        "namespace": world.namespace,
        "gate": "gate",
        "state": "Failed",
        "reason": "CrashLoop",
        "release": "2",
    }
    assert panels["Top causes of failure, all namespaces"][0] == [({"reason": "CrashLoop"}, 1)]
    assert panels["Failure rate, all namespaces"][0][0][1] == pytest.approx(0.5, abs=0.1)
    assert panels["Sources of checks"] == [[({"source": "default"}, 1)]]
    assert panels["Deployment frequency"] == [[({"team": "pay"}, 2 * 24)]]
    assert panels["Change failure rate"] == [[({"team": "pay"}, 0.5)]]
    variables = [each for each in json.loads(DASHBOARD.read_text())["templating"]["list"] if each["type"] == "query"]
    menus = [re.fullmatch(r"label_values\((.*), (\w+)\)", fill_in(each["query"])) for each in variables]
    assert [{labels[menu[2]] for labels, _ in ask(menu[1])} for menu in menus] == [{"rolloutgate"}, {world.namespace}]


def check_releases_after_failover(prometheus, world):
    """Two releases under one leader, the second broken, and a third under the next."""
    queries, seconds = dashboard_queries(), world.status()["releases"]["recoverySeconds"]
    assert seconds > 0
    for title, value in {
        "Deployment frequency": 3 * 24,
        "Change failure rate": 1 / 3,
        "Mean recovery time": seconds,
    }.items():
        assert prometheus.query(*queries[title]) == [({"team": "pay"}, pytest.approx(value))], title
    assert len(prometheus.query("count by (pod) (last_over_time(rolloutgate_releases_total[1h]))")) == 2


def test_chart_cluster_wide_under_prometheus(bare, loaded_image, make_world, processes, checks, webhook, notifications):
    values = {
        "metricLabels": ["team"],
        "checks": checks,
        "notifications": notifications,
        "networkPolicy": {"enabled": True},
    }
    install(bare, "helm4", values)
    # The Prometheus Operator is not here to read a PrometheusRule, so its groups go into a rule file.
    monitored = {**values, "prometheusRule": {"enabled": True, "alerts": {"RolloutGateFailed": {"for": "3s"}}}}
    rules = only(render(monitored), "PrometheusRule")["spec"]
    prometheus = Prometheus(processes, bare, rules)
    eventually(lambda: sorted(v for _, v in prometheus.query("rolloutgate_leader")) == [0, 1], 60, "both are scraped")

    world, team = make_world(bare), {"labels": {"team": "pay"}}
    release_good(world, metadata=team, checks=[CHECK])
    assert [row["lastValue"] for row in world.status()["checks"]] == ["7"]
    assert prometheus.firing() == {}
    release_broken(world, metadata=team)
    alert = eventually(lambda: prometheus.firing().get("RolloutGateFailed"), 30, "the alert fires")
    assert {"namespace": world.namespace, "gate": "gate", "label_team": "pay"}.items() <= alert["labels"].items()
    assert alert["annotations"]["summary"] == f"Gate {world.namespace}/gate has failed (CrashLoop)"
    check_dashboard(prometheus, world)
    used = {
        name for group in rules["groups"] for r in group["rules"] for name in re.findall(r"rolloutgate_\w+", r["expr"])
    }
    # It has a series only while a release is blocked. The next test asks for that.
    assert [name for name in used if not prometheus.query(name)] == ["rolloutgate_adoption_blocked"]
    assert_ran_cleanly(bare)

    old = holders(bare)["rolloutgate"]
    (leader,) = [pod["metadata"]["name"] for pod in operator_pods(bare) if old.startswith(pod["metadata"]["name"])]
    bare.kubectl("delete", "pod", leader, "-n", NAMESPACE)
    eventually(lambda: holders(bare)["rolloutgate"] not in ("", old), 30, "the standby takes over")
    eventually(lambda: prometheus.query(f'rolloutgate_info{{pod!="{leader}"}}'), 30, "the new leader is scraped")
    assert prometheus.firing()["RolloutGateFailed"]["activeAt"] == alert["activeAt"]
    release_good(world, "3", V3, metadata=team)
    eventually(lambda: not prometheus.firing(), 30, "the alert resolves")
    eventually(lambda: prometheus.query("rolloutgate_recoveries_total == 1"), 30, "the pass is scraped")
    check_releases_after_failover(prometheus, world)
    # The receiver takes only what is signed with its key.
    eventually(lambda: webhook.states() == ["Passed", "Failed", "Passed"], 30, lambda: str(webhook.tried))
    assert {post.headers["authorization"] for post in webhook.tried} == {f"Bearer {TOKEN}"}
    assert not webhook.refused


def test_chart_with_one_policy_adopts_a_helm_release(bare, loaded_image, make_world, processes):
    policy = {"namespaceSelector": "rolloutgate.io/adopt=true", "spec": CLOCKS}
    install(bare, "helm4", {"adoption": [policy]})
    monitored = {"enabled": True, "alerts": {"RolloutGateAdoptionBlocked": {"for": "1s"}}}
    prometheus = Prometheus(processes, bare, only(render({"prometheusRule": monitored}), "PrometheusRule")["spec"])
    world = make_world(bare)
    bare.kubectl("label", "namespace", world.namespace, "rolloutgate.io/adopt=true")
    world.gate(target("ServiceAccount", "default"), name="taken")
    world.apply(workload(name="taken"))
    for values, code in (("version=1", 0), ("version=2,greeting=broken", 1)):
        done = world.run("helm4", "upgrade", "--install", "shop", ROOT / "tests/e2e/chart", f"--set={values}")
        assert done.returncode == 0, done.stderr
        assert world.run("rolloutgate", "wait", "shop", "--timeout=90s").returncode == code
    assert [(each["release"], each["outcome"]) for each in world.status("shop")["history"]] == [
        ("1", "Passed"),
        ("2", "Failed"),
    ]
    alert = eventually(lambda: prometheus.firing().get("RolloutGateAdoptionBlocked"), 30, "the clash is alerted")
    assert (alert["labels"]["gate"], "NameClash" in alert["annotations"]["summary"]) == ("taken", True)
    assert_ran_cleanly(bare)
    bare.kubectl("label", "namespace", world.namespace, "rolloutgate.io/adopt-")
    eventually(lambda: len(world.items(GATES, "RolloutGate")) == 1, 30, "the adopted gate goes")


def test_chart_with_roles_alone_in_shards_under_another_user(bare, loaded_image, make_world, checks):
    first, second, unwatched = (make_world(bare) for _ in range(3))
    values = {
        "rbac": {"scope": "Namespaced"},
        "replicaCount": 1,
        "shards": {"a": {"namespaces": [first.namespace]}, "b": {"namespaces": [second.namespace]}},
        "podSecurityContext": {"runAsUser": 1000670000, "runAsGroup": 1000670000},
        "checks": checks,
    }
    install(bare, "helm3", values)
    assert not bare.kubectl("get", "clusterrolebindings", "-l", "app.kubernetes.io/name=rolloutgate", "-o", "name")
    unwatched.gate()
    second.apply(workload())
    second.gate(**CLOCKS, checks=[CHECK])
    release_good(first)
    release_broken(first)
    second.until("Passed")
    assert unwatched.status() == {"observedGeneration": -1}
    assert [name for name, holder in holders(bare).items() if holder.startswith(name)] == [
        "rolloutgate-a",
        "rolloutgate-b",
    ]
    assert_ran_cleanly(bare, unreadable="nodes")


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_an_upgrade_updates_the_crd_and_an_uninstall_keeps_gates(bare, make_world, tmp_path, helm):
    def short_names():
        return bare.api.request("GET", bare.api.path(GATES_CRD))["spec"]["names"]["shortNames"]

    older = shutil.copytree(CHART, tmp_path / "older")
    template = older / "templates/crd.yaml"
    template.write_text(template.read_text().replace("- rgate\n", "- older\n"))
    install(bare, helm, {"replicaCount": 0}, chart=older)
    assert short_names() == ["older"]
    install(bare, helm, {"replicaCount": 0})
    assert short_names() == ["rgate"]

    world = make_world(bare)
    gate = world.gate()
    assert bare.run(helm, "uninstall", "rolloutgate", "-n", NAMESPACE, "--wait").returncode == 0
    assert not bare.api.items("apps/v1", "Deployment", NAMESPACE)
    assert "deletionTimestamp" not in bare.api.request("GET", bare.api.path(GATES_CRD))["metadata"]
    install(bare, helm, {"replicaCount": 0})
    assert world.get(gate)["metadata"]["uid"] == gate["metadata"]["uid"]


@pytest.mark.parametrize(("helm", "flags"), [("helm3", []), ("helm4", ["--force-conflicts"])])
def test_the_chart_can_take_over_a_crd(bare, helm, flags):
    bare.kubectl("apply", "-f", CRD)
    install(bare, helm, {"replicaCount": 0}, "--take-ownership", *flags)
    annotations = bare.api.request("GET", bare.api.path(GATES_CRD))["metadata"]["annotations"]
    assert annotations["helm.sh/resource-policy"] == "keep"


def test_kubectl_apply_k(bare, loaded_image, make_world):
    bare.kubectl("apply", "-k", ROOT / "deploy")
    bare.kubectl("rollout", "status", "deployment/rolloutgate", "-n", NAMESPACE, "--timeout=120s")
    world = make_world(bare)
    release_good(world)
    # An expression starts the worker process, which must also live with a read-only root.
    world.gate(target(failedWhen="self.spec.replicas == 1"), failureGraceSeconds=1)
    world.until("Failed", "TargetFailed")
    assert_ran_cleanly(bare)


@pytest.mark.parametrize("source", installs.SOURCES)
def test_the_package_alone(request, bare, make_world, processes, source):
    program = installs.environment(source) / "bin/rolloutgate"
    elsewhere = "env", f"--chdir={processes.dir}", program
    printed = bare.run(*elsewhere, "crd")
    assert yaml.safe_load(printed.stdout)["kind"] == "CustomResourceDefinition", printed.stderr
    bare.kubectl("apply", "-f", "-", stdin=printed.stdout)
    ports = f"--metrics-port={free_port()}", f"--health-port={free_port()}"
    processes.start("operator", [*elsewhere, "run", *ports], bare.env())
    show_on_failure(request, "operator", lambda: tail(processes.log("operator")))
    eventually(lambda: bare.api.answers(f"/apis/{GATES}/rolloutgates"), 30, "the CRD is served")
    world = make_world(bare)
    release_good(world)
    release_broken(world)
