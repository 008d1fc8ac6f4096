"""The Kustomize recipe under the real kustomize, and the Flux recipe's references into it."""

import json
import shutil

import pytest

from hack.objects import workload
from hack.tools import ROOT
from tests.deploy.rendering import RECIPES, container, kustomize, of_kind, only, parse, template


@pytest.fixture
def build(tmp_path):
    """Builds a copy of the production overlay, after replacing text in it and appending more."""
    overlay = shutil.copytree(RECIPES / "kustomize", tmp_path / "app") / "production/kustomization.yaml"

    def run(old="", new="", more=""):
        assert old in overlay.read_text()
        overlay.write_text(overlay.read_text().replace(old, new) + more)
        return kustomize(overlay.parent)

    return run


def target(objects):
    return only(objects, "RolloutGate")["spec"]["targets"][0]


@pytest.mark.parametrize("pin", ["newTag: 2.0.0", "digest: sha256:" + "a" * 64])
def test_an_image_bump_changes_the_gate_too(build, pin):
    objects = build("newTag: 1.4.2", pin)
    image = container(only(objects, "Deployment"))["image"]
    assert image.endswith(pin.split()[1])
    assert target(objects)["expect"]["containers"] == [{"name": "app", "image": image}]


def test_the_component_carries_a_prefix_and_suffix_to_targets(build):
    objects = build(more="nameSuffix: -eu\n")
    assert target(objects)["name"] == only(objects, "Deployment")["metadata"]["name"] == "prod-web-eu"


def test_without_the_component_the_prefix_does_not_arrive(build):
    assert target(build("components:\n  - ../component\n", ""))["name"] == "web"


def test_a_generated_configmap_of_the_same_name_does_not_capture_the_target(build):
    assert target(build(more="configMapGenerator: [{name: web, literals: [A=b]}]\n"))["name"] == "prod-web"


def test_flux_checks_the_gate_that_its_path_renders():
    shop, dependent = parse((RECIPES / "flux/kustomizations.yaml").read_text())
    gate = only(kustomize(ROOT / shop["spec"]["path"]), "RolloutGate")
    identity = {"apiVersion": gate["apiVersion"], "kind": gate["kind"], **gate["metadata"]}
    assert shop["spec"]["healthChecks"] == [identity]
    assert "wait" not in shop["spec"]
    assert dependent["spec"]["dependsOn"] == [{"name": shop["metadata"]["name"]}]


def test_flux_image_automation_finds_its_marker():
    objects = parse((RECIPES / "flux/image-automation.yaml").read_text())
    overlay = (
        ROOT / only(objects, "ImageUpdateAutomation")["spec"]["update"]["path"] / "kustomization.yaml"
    ).read_text()
    (line,) = [line for line in overlay.splitlines() if "$imagepolicy" in line]
    policy = only(objects, "ImagePolicy")
    assert json.loads(line.partition("#")[2]) == {"$imagepolicy": "{namespace}:{name}:tag".format(**policy["metadata"])}
    repository = of_kind(objects, "ImageRepository")[policy["spec"]["imageRepositoryRef"]["name"]]
    assert repository["spec"]["image"] == parse(overlay)[0]["images"][0]["name"]


def test_a_helmrelease_marks_the_workloads_as_its_gate_expects(tmp_path):
    release, gate = parse((RECIPES / "flux/helmrelease.yaml").read_text())
    chart = template(chart=ROOT / "tests/e2e/chart", release="shop").stdout
    (tmp_path / "chart.yaml").write_text(f"{chart}\n---\n{json.dumps(workload('StatefulSet', 'db'))}")
    patches = release["spec"]["postRenderers"][0]["kustomize"]
    (tmp_path / "kustomization.yaml").write_text(json.dumps({"resources": ["chart.yaml"], **patches}))
    rendered = kustomize(tmp_path)
    marks = {each["kind"]: each["metadata"].get("annotations") for each in rendered}
    expected = gate["spec"]["targets"][0]["expect"]["annotations"]
    assert marks == {"ConfigMap": None, "Deployment": expected, "StatefulSet": expected}
    assert only(rendered, "Deployment")["spec"] == only(parse(chart), "Deployment")["spec"]
