"""`generate`, on manifests that Argo CD or Helm applies in steps."""

import pytest
import yaml

from hack.objects import custom_kind, resource, target, workload
from tests.cli.generating import SERVICE, annotated, attempt, gate, generate

WAVE, WEIGHT = "argocd.argoproj.io/sync-wave", "helm.sh/hook-weight"


@pytest.mark.parametrize(
    ("first", "second", "wave"),
    [
        ({}, {}, None),
        ({WAVE: "9"}, {WAVE: "10"}, "10"),
        ({WAVE: "-2"}, {WAVE: "-1"}, "-1"),
        ({WAVE: "-2"}, {}, None),
        ({WAVE: "+007"}, {}, "7"),
        ({WEIGHT: "3"}, {}, "3"),
        ({WAVE: "late", WEIGHT: "3"}, {}, "3"),
        ({WAVE: "0", WEIGHT: "3"}, {}, None),
        *(({WAVE: bad}, {WAVE: "-1"}, None) for bad in ("", " 2", "2\n", "1_0", "2.0", "\u0663", str(2**63), 2)),
    ],
)
def test_the_gate_is_in_the_last_wave_of_its_targets(first, second, wave):
    no_target = annotated(resource("v1", "ConfigMap", "web"), {WAVE: "99"})
    objects = [annotated(workload(), first), annotated(SERVICE, second), no_target]
    assert generate(objects)[-1]["metadata"].get("annotations") == (wave and {WAVE: wave})
    once = attempt(objects, "--stamp")
    twice = attempt(once.stdout, "--stamp")
    assert (twice.stdout, twice.stderr) == (once.stdout, "")


@pytest.mark.parametrize(
    ("own", "last", "warns"),
    [
        ({WAVE: "1"}, "2", True),
        ({WAVE: "3"}, "0", True),
        ({WAVE: "late"}, "0", True),
        ({WAVE: "2"}, "2", False),
        ({WEIGHT: "5"}, "0", False),
        ({"team": "a"}, "2", False),
    ],
)
def test_a_gate_in_another_wave_is_moved(own, last, warns):
    objects = [annotated(workload(), {WAVE: last}), gate(metadata={"annotations": own})]
    assert generate(objects)[-1]["metadata"]["annotations"] == own | {WAVE: last}
    assert ("moved the gate from sync wave" in attempt(objects).stderr) == warns


@pytest.mark.parametrize(
    ("hook", "wave"),
    [
        ({"helm.sh/hook": "pre-upgrade", WEIGHT: "5"}, "1"),
        ({"argocd.argoproj.io/hook": "PreSync", WAVE: "5"}, "1"),
        ({"argocd.argoproj.io/hook": "Sync", WAVE: "5"}, "5"),
    ],
)
def test_only_waves_of_the_sync_phase_count(hook, wave):
    objects = [annotated(workload(), {WAVE: "1"}), annotated(workload("Job"), hook)]
    assert generate(objects, "--include=job")[-1]["metadata"]["annotations"] == {WAVE: wave}


def test_nothing_leaks_from_the_gate_through_a_yaml_anchor():
    shared, entry = {"team": "a"}, target(minReady=1)
    other = gate(entry, name="other", metadata={"annotations": shared})
    objects = [other, annotated(workload(), {WAVE: "2"}), gate(entry, metadata={"annotations": shared})]
    text = yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": objects})
    assert "*id" in text
    assert generate(text, "--stamp")[0] == other


HELM, ARGO = {"helm.sh/hook": "pre-upgrade"}, {"argocd.argoproj.io/hook": "PostSync"}


@pytest.mark.parametrize(
    ("hook", "warns"),
    [
        (annotated(workload("Pod"), HELM), True),
        (annotated(resource("argoproj.io/v1alpha1", "Workflow", "web"), ARGO), True),
        (annotated(workload("Job"), {"argocd.argoproj.io/hook": "Skip, PreSync"}), True),
        (annotated(workload("Job"), {"argocd.argoproj.io/hook": "Skip"}), False),
        (annotated(workload("Job"), {"helm.sh/hook-weight": "0"}), False),
        (annotated(workload("Pod"), {"helm.sh/hook": "test"}), False),
        (annotated(workload("Job"), {"helm.sh/hook": "pre-delete"}), False),
        (annotated(workload("Job"), {"helm.sh/hook": "pre-delete,post-upgrade"}), True),
        (annotated(resource("v1", "ConfigMap", "web"), HELM), False),
        (annotated(resource("v1", "ServiceAccount", "web"), ARGO), False),
        (annotated(resource("policy/v1beta1", "PodSecurityPolicy", "web"), HELM), False),
        (annotated(custom_kind("Widget"), HELM), False),
    ],
)
def test_only_hooks_that_can_fail_are_warned_of(hook, warns):
    assert ("left out hooks" in attempt([workload(), hook]).stderr) == warns


def test_hooks_are_named_in_one_line_unless_a_flag_names_them():
    smoke = {**workload("Job"), "metadata": {"generateName": "smoke-", "annotations": ARGO}}
    objects = [workload(), annotated(workload("Job", "migrate"), HELM), smoke]
    (line,) = attempt(objects).stderr.splitlines()
    assert ": Job/migrate, Job/smoke-. " in line
    assert ": Job/smoke-. " in attempt(objects, "--include=job/migrate").stderr
    assert attempt(objects, "--include=job/migrate", "--exclude=job/smoke-").stderr == ""
    assert attempt(objects, "--exclude=job").stderr == ""
