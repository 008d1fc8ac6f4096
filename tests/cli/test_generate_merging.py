"""`generate`, with a gate of the same name in its input."""

import pytest

from hack.objects import GATES, V1, V2, expect, resource, target, workload
from tests.cli.generating import CERTIFICATE, SERVICE, attempt, gate, generate, targets, with_metadata
from tests.cli.offline import refusal


def test_a_gate_of_the_same_name_keeps_its_settings():
    spec = {"stableSeconds": 30, "targets": [target(name="old")]}
    objects = [resource(GATES, "RolloutGate", "shop", metadata={"labels": {"team": "a"}}, spec=spec), SERVICE]
    assert generate(objects, "--stamp") == [SERVICE, {**objects[0], "spec": {**spec, "targets": [target("Service")]}}]
    assert attempt(objects).stderr.endswith("chosen from the input: Deployment/old\n")


def test_targets_keep_their_settings_and_get_a_new_expect():
    objects = [workload(image=V2), workload("DaemonSet", image=V2), SERVICE, workload(name="api")]
    written = [
        target("Service", requireEndpoints=True, minMatches=0),
        target("DaemonSet", ignoreNodes={"notReady": True}, updatedPods="Any", apiVersion="apps/v1"),
        target(minReady=0, waitForOldPods=True, readyWhen="true", failedWhen="false", expect=expect(V1)),
    ]
    web, agent, service, api = targets(objects, "--stamp")
    assert targets([*objects, gate(*written)], "--stamp") == [
        written[2] | web,
        written[1] | agent,
        written[0] | service,
        api,
    ]
    once = attempt([gate(*written), *objects], "--stamp")
    twice = attempt(once.stdout, "--stamp")
    assert (twice.stdout, once.stderr, twice.stderr) == (once.stdout, "", "")


KNATIVE = resource("serving.knative.dev/v1", "Service", "web")
ELSEWHERE = with_metadata(workload(), namespace="b")


@pytest.mark.parametrize(
    ("obj", "entry", "matches"),
    [
        (workload(), target(), True),
        (workload(), target(apiVersion="apps/v1", namespace="a"), True),
        (workload(), target(apiVersion="example.com/v1"), False),
        (workload(), target("StatefulSet"), False),
        (workload(), target(name="api"), False),
        (workload(), target(namespace="b"), False),
        (ELSEWHERE, target(namespace="b"), True),
        (ELSEWHERE, target(), False),
        (SERVICE, target("Service", apiVersion="v1"), True),
        (SERVICE, target("Service", apiVersion="serving.knative.dev/v1"), False),
        (KNATIVE, target("Service", apiVersion="serving.knative.dev/v1"), True),
        (KNATIVE, target("Service"), False),
        (CERTIFICATE, target("Certificate"), True),
        (CERTIFICATE, target("Certificate", apiVersion="cert-manager.io/v1beta1"), True),
        (CERTIFICATE, target("Certificate", apiVersion="example.com/v1"), False),
        (resource("v1", "PersistentVolume", "web"), target("PersistentVolume", namespace="b"), True),
    ],
)
def test_which_entry_is_about_an_object(obj, entry, matches):
    objects = [obj, gate(entry | {"readyWhen": "true"})]
    flags = ("-n", "a", "--cross-namespace", "--include", obj["kind"])
    (found,) = targets(objects, *flags)
    assert ("readyWhen" in found, "dropped targets" in attempt(objects, *flags).stderr) == (matches, not matches)


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ([{"kind": "Job", "selector": {"matchLabels": {"a": "b"}}}, target("Pod")], "Job by selector a=b, Pod/web"),
        ([{"kind": "Job", "selector": 1}], "input: Job by selector"),
        ([None, "web", {"name": "web"}], "spec.targets[2] (it has no kind)"),
        ([target(name=["web"])], "(it is malformed)"),
        ([target(apiVersion={"a": 1})], "Deployment/web (it is malformed)"),
        ({"kind": "Deployment"}, "spec.targets, which is not a list"),
        ([target(expect={"podLabels": {"v": "1"}, "ignoreRegistry": True})], "podLabels[v], ignoreRegistry of Dep"),
        ([target(expect=expect(V2))], None),
        ([target(expect="soon", minReady=None)], None),
        ([target(), target()], None),
        (None, None),
    ],
)
def test_only_what_is_lost_is_warned_of(written, warning):
    objects = [workload(), resource(GATES, "RolloutGate", "shop", spec={"targets": written})]
    assert targets(objects) == [target(expect=expect(V1))]
    lines = attempt(objects).stderr.splitlines()
    assert [warning in line for line in lines] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ([target(minReddy=1)], "the target Deployment/web is invalid: Object contains unknown field `minReddy`"),
        ([target(minReady=[1])], "the target Deployment/web is invalid"),
        ([target(ignoreNodes={"notReady": True})], "ignoreNodes applies only to a DaemonSet"),
        ([target(selector={})], "exactly one of name and selector"),
        ([target(minReady=1), target(apiVersion="apps/v1")], "Deployment/web is named twice"),
        ([target("Certificate")], "fits objects of several API groups"),
    ],
)
def test_a_mistake_in_a_kept_target_is_refused(written, cause):
    objects = [workload(), CERTIFICATE, CERTIFICATE | {"apiVersion": "example.com/v1"}, gate(*written)]
    assert cause in refusal(attempt(objects, "--include=certificate"))


def test_the_flag_for_endpoints_overrides_a_target():
    objects = [SERVICE, gate(target("Service", requireEndpoints=False))]
    assert [targets(objects, *flags)[0]["requireEndpoints"] for flags in ([], ["--require-endpoints"])] == [False, True]


def test_a_custom_kinds_version_follows_its_manifest():
    objects = [CERTIFICATE, gate(target("Certificate", apiVersion="cert-manager.io/v1beta1"))]
    assert targets(objects, "--include=certificate")[0]["apiVersion"] == "cert-manager.io/v1"


def test_another_gates_release_is_expected_only_if_it_was_before():
    def objects(release, **written):
        return [gate(target(), name="db", release=release), gate(target("RolloutGate", "db", **written))]

    flag, old = "--include=RolloutGate", {"expect": {"release": "1"}}
    assert targets(objects("2"), flag) == [target("RolloutGate", "db", apiVersion=GATES)]
    assert targets(objects("2", **old), flag)[0]["expect"] == {"release": "2"}
    once = attempt(objects("2", **old), flag, "--stamp")
    assert (attempt(once.stdout, flag, "--stamp").stdout, once.stderr) == (once.stdout, "")
    assert "expect" not in targets(objects(None, **old), flag)[0]
    assert "drops release of RolloutGate/db" in attempt(objects(None, **old), flag).stderr
    assert "is not text" in refusal(attempt(objects(2, **old), flag))
