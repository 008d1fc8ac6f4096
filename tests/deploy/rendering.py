"""Renders charts and kustomizations with the real tools, for tests that look at the result."""

import base64
import json
import subprocess

import pytest
import yaml

from hack.manifests import CHART
from hack.tools import ROOT, tool
from rolloutgate.releases.config import read_config

RECIPES = ROOT / "deploy/gitops"
EVERYTHING = {name: {"enabled": True} for name in ("serviceMonitor", "prometheusRule", "dashboard", "networkPolicy")}


def parse(text):
    return [found for found in yaml.load_all(text, yaml.CSafeLoader) if found]


def template(values=None, *, helm="helm", chart=CHART, release="rolloutgate", namespace="operators", flags=()):
    command = [tool(helm), "template", release, chart, "--namespace", namespace, "--values", "-", *flags]
    return subprocess.run(command, input=json.dumps(values or {}, ensure_ascii=False), capture_output=True, text=True)


def render(values=None, **options):
    done = template(values, **options)
    assert done.returncode == 0, done.stderr
    return parse(done.stdout)


def kustomize(folder):
    return parse(subprocess.check_output([tool("kustomize"), "build", folder], text=True))


def of_kind(objects, kind):
    return {found["metadata"]["name"]: found for found in objects if found["kind"] == kind}


def only(objects, kind):
    (found,) = [found for found in objects if found["kind"] == kind]
    return found


def container(deployment):
    return deployment["spec"]["template"]["spec"]["containers"][0]


def config_text(objects):
    (encoded,) = only(objects, "Secret")["data"].values()
    return base64.b64decode(encoded).decode()


def read_as_mounted(objects, stored, root):
    """Lays out the pod's volume under `root`, from `stored[kind, name, key]`, and reads the --config file."""
    deployment = only(objects, "Deployment")
    (volume,), (mount,) = deployment["spec"]["template"]["spec"]["volumes"], container(deployment)["volumeMounts"]
    assert mount == {"name": volume["name"], "mountPath": "/etc/rolloutgate", "readOnly": True}
    assert volume["projected"]["defaultMode"] == 0o444
    own, *credentials = volume["projected"]["sources"]
    secret = only(objects, "Secret")
    assert own == {"secret": {"name": secret["metadata"]["name"]}}
    (name,) = secret["data"]
    assert f"--config={mount['mountPath']}/{name}" in container(deployment)["args"]
    (root / name).write_text(config_text(objects).replace(mount["mountPath"], str(root)))
    for each in credentials:
        ((kind, found),) = each.items()
        for item in found["items"]:
            path = root / item["path"]
            assert not path.exists()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(stored[kind, found["name"], item["key"]])
    return read_config(str(root / name), warn=pytest.fail, notifying=True)
