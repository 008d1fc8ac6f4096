import json
import re
import subprocess

import pytest

from hack.cluster import write_kubeconfig
from hack.objects import V1, V2, V3, custom_kind, resource, rule, workload
from hack.processes import free_port
from tests.integration.cli.releases import CRASH, KINDS
from tests.integration.cli.running import TERMINAL, run, run_json, running

WAIT = ("wait", "--timeout=90s", "--stable=0s")


def test_read_rights_in_the_namespace_are_enough(solo_world):
    world = solo_world
    reader = world.kubeconfig_for(
        [
            rule("apps", "deployments replicasets statefulsets daemonsets controllerrevisions"),
            rule("batch", "jobs"),
            rule("", "pods events"),
        ]
    )
    for name, kind in {**KINDS, "migrate": "Job"}.items():
        world.apply(workload(kind, name, image=V1 + "-slow1"))
    names = ("deploy/web", "statefulsets.apps/db", "DaemonSet/agent", "job/migrate", "deployment/web")
    answer = run_json(world, *WAIT, *names, kubeconfig=reader)
    assert [each["state"] for each in answer["gates"][0]["targets"]] == ["Passed"] * 4
    run(world, *WAIT, "deployment", "web", kubeconfig=reader)
    assert "services in namespace" in run(world, *WAIT, "svc/web", code=5, kubeconfig=reader).stderr


def test_a_pod_that_turns_ready_and_then_crashes_fails(solo_world):
    solo_world.apply(workload(image=V1 + "-flaky1-backoff1"))
    output = run(solo_world, "wait", "deploy/web", "--failure-grace=1s", "--timeout=90s", code=1).stdout
    assert "kubectl logs web-" in output
    assert output.splitlines()[-1].startswith("Failed (CrashLoop)")
    assert "rolloutgate explain" not in output


def test_settings(solo_world):
    solo_world.apply(workload(image=V1 + "-unready"))
    assert "Timed out" in run(solo_world, "wait", "deploy/web", "--timeout=1s", code=3).stdout
    assert "ProgressDeadlineExceeded" in run(solo_world, *WAIT, "deploy/web", "--progress-deadline=1s", code=1).stdout
    assert "ThresholdMet" in run(solo_world, *WAIT, "deploy/web", "--min-ready=0").stdout
    run(solo_world, *WAIT, "deploy/web", "--ready-when=self.status.updatedReplicas == 1")


def test_a_file_is_waited_for_with_its_images(solo_world, tmp_path):
    world, path = solo_world, tmp_path / "shop.json"
    world.apply(workload())
    run(world, *WAIT, "-f", "-", stdin=[workload(), resource("v1", "ConfigMap", "never-applied")])
    path.write_text(json.dumps(workload(image=V2)))
    with running(world, *WAIT, "-f", path) as wait:
        wait.says(f"should have image {V2}")
        world.apply(workload(image=V2))
        wait.ends_with(0)
    path.write_text(json.dumps(workload(image=V2 + "-unready")))
    world.apply(workload(image=V2 + "-unready"))
    with running(world, *WAIT, "-f", path) as wait:
        wait.says("RollingOut")
        world.apply(workload(image=V3))
        assert "Superseded" in wait.ends_with(4)


def test_a_file_is_waited_for_in_little_address_space(solo_world):
    solo_world.apply(workload())
    script = 'ulimit -v 500000; exec rolloutgate "$@" -f - --ready-when="self.status.readyReplicas == 1"'
    command = ["sh", "-c", script, "sh", *WAIT, "-n", solo_world.namespace]
    env = solo_world.cluster.env()
    done = subprocess.run(command, input=json.dumps(workload()), env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_service_that_selects_nothing_is_warned_of(solo_world):
    world = solo_world
    services = [
        resource("v1", "Service", name, spec={"selector": {"app": name}, "ports": [{"port": 80}]})
        for name in ("web", "other", "wbe")
    ]
    for each in (workload("Pod", "other"), workload(), *services):
        world.apply(each)
    assert run(world, *WAIT, "-f", "-", stdin=[workload(), *services]).stderr == (
        "warning: Service/wbe selects app=wbe, which matches no pod template in the input and no pod in namespace "
        f"{world.namespace}. The pods of Deployment/web have app=web\n"
    )
    assert run(world, *WAIT, "-f", "-", "--exclude=svc/wbe", stdin=[workload(), *services]).stderr == ""
    blind = world.kubeconfig_for([rule("", "services")])
    assert "pods could not be listed" in run(world, *WAIT, "-f", "-", stdin=services[1], kubeconfig=blind).stderr


def test_endpoints_may_be_required(solo_world):
    world = solo_world
    service = resource("v1", "Service", "web", spec={"selector": {"app": "web"}, "ports": [{"port": 80}]})
    alias = resource("v1", "Service", "alias", spec={"type": "ExternalName", "externalName": "example.com"})
    for each in (service, alias, workload("Pod", "other")):
        world.apply(each)
    assert "matches no pod" in run(world, *WAIT, "svc/web", "svc/alias").stdout.splitlines()[-1]
    assert "matches no pod" in run(world, "explain", "svc/web").stdout
    with running(world, *WAIT, "svc/web", "--require-endpoints") as wait:
        wait.says("no ready endpoint")
        world.apply(workload())
        wait.ends_with(0)
    output = run(world, *WAIT, "-f", "-", "--require-endpoints", stdin=[workload(), service, alias]).stdout
    assert "and a ready endpoint" in output


def test_a_custom_kind_by_its_short_name(solo_world):
    crd = custom_kind("Gizmo", "cli.example.com")
    crd["spec"]["names"]["shortNames"] = ["gzm"]
    solo_world.cluster.install_crd(crd)
    gizmo = solo_world.apply(resource("cli.example.com/v1", "Gizmo", "one", spec={}))
    with running(solo_world, *WAIT, "gzm/one") as wait:
        wait.says("NoStatus")
        solo_world.set_status(gizmo, observedGeneration=1, conditions=[{"type": "Ready", "status": "True"}])
        wait.ends_with(0)
    run(solo_world, *WAIT, "gizmos.cli.example.com/one")
    solo_world.gate({"apiVersion": "cli.example.com/v1", "kind": "Gizmo", "name": "one"})
    assert "Gizmo/one: Passed" in run(solo_world, "explain", "gate").stdout


def test_a_terminal_gets_bars_within_80_columns(solo_world):
    name = "a-deployment-with-a-name-that-is-much-too-long-for-its-column"
    solo_world.apply(workload(name=name, image=CRASH))
    output = run(solo_world, *WAIT, f"deploy/{name}", "--failure-grace=1s", code=1, env=TERMINAL).stdout
    lines = re.split(r"[\r\n]", re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", output))
    bars = [line for line in lines if "━" in line]
    assert "CrashLoop" in bars[-1]
    assert max(map(len, bars)) <= 80
    coloured_log = {**TERMINAL, "TTY_INTERACTIVE": None}
    assert "━" not in run(solo_world, *WAIT, f"deploy/{name}", "--failure-grace=0", code=1, env=coloured_log).stdout


@pytest.mark.parametrize(
    "args",
    [
        ("wait", "gate", "--timeout=1s"),
        ("wait", "deploy/web", "--timeout=1s"),
        ("status",),
        ("status", "--watch"),
        ("explain", "deploy/web"),
        ("history", "gate"),
        ("undo", "gate"),
    ],
)
def test_an_unreachable_cluster(nowhere, tmp_path, args):
    server = f"https://127.0.0.1:{free_port()}"
    kubeconfig = write_kubeconfig(tmp_path / "config", server, nowhere.cluster.api.ca_file, {"token": "none"})
    assert f"cannot reach the API server at {server}" in run(nowhere, *args, code=5, kubeconfig=kubeconfig).stderr
