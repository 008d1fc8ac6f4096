"""The warning for a Service that selects none of the release's pods, and its twins that must stay silent."""

import json

import pytest

from hack.objects import resource, workload
from tests.cli.offline import run

POD_NAME = "statefulset.kubernetes.io/pod-name"
TEMPLATE = workload()["spec"]["template"]
ROLLOUT = resource("argoproj.io/v1alpha1", "Rollout", "web", spec={"template": TEMPLATE})
CRON_JOB = resource("batch/v1", "CronJob", "web", spec={"jobTemplate": {"spec": {"template": TEMPLATE}}})
CLUSTER = resource("example.com/v1", "Cluster", "db", spec={"groups": [{"podTemplate": TEMPLATE}]})


def service(selector, **spec):
    return resource("v1", "Service", "web", spec={"selector": selector, **spec})


def placed(obj, namespace):
    return {**obj, "metadata": {**obj["metadata"], "namespace": namespace}}


def warnings(objects, *flags):
    result = run("generate", "shop", "-f", "-", *flags, stdin=objects)
    assert result.exit_code == 0
    return [line for line in result.stderr.splitlines() if "selects" in line]


@pytest.mark.parametrize(
    "objects",
    [
        *([workload(kind), service({"app": "web"})] for kind in ("Deployment", "DaemonSet", "Job", "Pod")),
        *([each, service({"app": "web"})] for each in (ROLLOUT, CRON_JOB, CLUSTER)),
        [workload(replicas=0), service({"app": "web"})],
        [workload(), service(None)],
        [workload(), service({})],
        [workload(), service({"app": "other"}, type="ExternalName")],
        [workload("StatefulSet"), service({POD_NAME: "web-0"})],
        [workload("StatefulSet"), service({"app": "web", "apps.kubernetes.io/pod-index": "1"})],
        [workload("Job"), service({"job-name": "web"})],
        [ROLLOUT, service({"app": "web", "rollouts-pod-template-hash": "abc"})],
        [placed(workload(), "shop"), service({"app": "web"})],
        [workload(), resource("serving.knative.dev/v1", "Service", "web", spec={"selector": {"a": "b"}})],
    ],
)
def test_no_warning(objects):
    assert warnings(objects) == []


@pytest.mark.parametrize(
    ("objects", "ending"),
    [
        ([workload(name="db"), workload(), service({"app": "wbe"})], "The pods of Deployment/web have app=web"),
        ([workload(), service({"app": "web", "tier": "front"})], "The pods of Deployment/web have no tier"),
        ([workload(), service({"app": "web", POD_NAME: "web-0"})], f"have no {POD_NAME}"),
        ([workload("StatefulSet"), service({POD_NAME: "db-0"})], "in the input"),
        ([workload("Job"), service({"job-name": "db"})], "in the input"),
        ([ROLLOUT, service({"app": "wbe"})], "The pods of Rollout/web have app=web"),
        ([ROLLOUT, service({"name": "web"})], "in the input"),
        ([placed(workload(), "other"), service({"app": "web"})], "in the input"),
        ([service({"version": 1})], "selects version=1, which matches no pod template in the input"),
    ],
)
def test_a_warning(objects, ending):
    (line,) = warnings(objects, "-n", "shop")
    assert line.startswith("warning: Service/web selects ")
    assert line.endswith(ending)


@pytest.mark.parametrize(("flags", "required"), [((), []), (("--require-endpoints",), ["web", "by-hand"])])
def test_endpoints_are_required_only_when_asked_and_where_there_can_be_some(flags, required):
    others = [
        resource("v1", "Service", "by-hand", spec={}),
        resource("v1", "Service", "alias", spec={"type": "ExternalName"}),
    ]
    printed = run("generate", "shop", "-f-", "-ojson", *flags, stdin=[workload(), service({"app": "web"}), *others])
    targets = json.loads(printed.stdout)["spec"]["targets"]
    assert len(targets) == 4
    assert [(each["kind"], each["name"]) for each in targets if "requireEndpoints" in each] == [
        ("Service", name) for name in required
    ]


@pytest.mark.parametrize(("app", "said"), [("web", False), ("wbe", True)])
def test_check_shows_that_a_passed_service_has_no_pod(app, said):
    output = run("check", "-", stdin=[workload("Pod"), service({"app": app}, clusterIP="10.0.0.1")]).stdout
    assert "Passed       Service/web\n" in output
    assert ("matches no pod" in output) == said


def test_excluded_workloads_still_have_pods_and_excluded_services_do_not_matter():
    assert warnings([workload(), service({"app": "web"})], "--exclude=deploy") == []
    assert warnings([workload(), service({"app": "wbe"})], "--exclude=svc") == []
