import copy
import json

import jsonschema
import pytest
import yaml

from hack.cluster import CRD_FILE
from hack.objects import GATES, V1, V2, custom_kind, expect, resource, target, workload
from tests.cli.offline import LATER, SHOP, refusal, run

CRD = yaml.load(CRD_FILE.read_text(), yaml.CSafeLoader)
SCHEMA = jsonschema.Draft4Validator(CRD["spec"]["versions"][0]["schema"]["openAPIV3Schema"])
STAMP = "rolloutgate.io/stamp"
SERVICE = resource("v1", "Service", "web")
CERTIFICATE = resource("cert-manager.io/v1", "Certificate", "web")
SECRET = resource("v1", "Secret", "key", stringData={"pin": "0644", "on": "y", "day": "2026-03-01", "pem": "a\n b\n"})


def attempt(objects, *flags):
    return run("generate", "shop", "-f", "-", *flags, stdin=objects)


def generate(objects, *flags):
    """The documents printed, of which the last is a valid gate."""
    result = attempt(objects, *flags)
    assert result.exit_code == 0, result.stderr
    documents = list(yaml.load_all(result.stdout, yaml.CSafeLoader))
    SCHEMA.validate(documents[-1])
    return documents


def targets(objects, *flags):
    return generate(objects, *flags)[-1]["spec"]["targets"]


def names(objects, *flags):
    return [f"{each['kind']}/{each['name']}" for each in targets(objects, *flags)]


def stamps(objects, *flags):
    return [each["expect"]["annotations"][STAMP] for each in targets(objects, "--stamp", *flags)]


def with_metadata(obj, **metadata):
    return {**obj, "metadata": {**obj["metadata"], **metadata}}


def test_a_gate_expects_the_images():
    setup = [{"name": "setup", "image": V2}]
    assert generate([workload(pod={"initContainers": setup}), SERVICE], "--release", "1.10") == [
        resource(
            GATES,
            "RolloutGate",
            "shop",
            spec={
                "release": "1.10",
                "targets": [target(expect={**expect(V1), "initContainers": setup}), target("Service")],
            },
        )
    ]


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [
        ("argoproj.io/v1alpha1", "Rollout"),
        ("elasticsearch.k8s.elastic.co/v1", "Elasticsearch"),
        ("gateway.networking.k8s.io/v1", "Gateway"),
        ("gateway.networking.k8s.io/v1beta1", "HTTPRoute"),
    ],
)
def test_these_custom_kinds_are_chosen_with_no_flag(api_version, kind):
    assert names([resource(api_version, kind, "web")]) == [f"{kind}/web"]


def test_every_kind_with_pods_is_expected():
    template = workload()["spec"]["template"]
    objects = [
        *(workload(kind) for kind in ("StatefulSet", "DaemonSet", "ReplicaSet", "Job", "Pod")),
        resource("batch/v1", "CronJob", "web", spec={"jobTemplate": {"spec": {"template": template}}}),
        resource("serving.knative.dev/v1", "Service", "web", spec={"template": template}),
    ]
    found = targets(objects, "--ignore-registry")
    assert [each["expect"] for each in found] == [{**expect(V1), "ignoreRegistry": True}] * len(objects)
    assert found[-1]["apiVersion"] == "serving.knative.dev/v1"


@pytest.mark.parametrize(
    ("other", "warning"),
    [
        (with_metadata(workload("Job"), annotations={"helm.sh/hook": "pre-install"}), "left out hooks"),
        (with_metadata(workload("Job"), annotations={"argocd.argoproj.io/hook": "PreSync"}), "left out hooks"),
        (with_metadata(workload("Pod"), ownerReferences=[{"uid": "1"}]), None),
        (SECRET, None),
        (resource("v1", "ConfigMap", "web"), None),
        (resource("rbac.authorization.k8s.io/v1", "ClusterRole", "web"), None),
        (resource(GATES, "RolloutGate", "other"), None),
        (CERTIFICATE, "may never report readiness: Certificate"),
        (resource("v1", "PersistentVolume", "web"), "cluster-scoped"),
        ({**workload(name="old"), "apiVersion": "extensions/v1beta1"}, "served as apps/v1"),
        ({**workload("Job"), "metadata": {"generateName": "once-"}}, "only a generateName"),
        (with_metadata(workload(), namespace="other"), "it is in namespace other"),
    ],
)
def test_what_is_left_out(other, warning):
    objects = [workload(), other]
    assert names(objects, "-n", "shop") == ["Deployment/web"]
    stamped = attempt(objects, "-n", "shop", "--stamp", "-o", "json")
    assert json.loads(stamped.stdout)["items"][1] == other
    assert warning in stamped.stderr if warning else not stamped.stderr


def test_include_and_exclude():
    objects = [workload(), workload(name="api"), SERVICE, CERTIFICATE, SECRET, custom_kind("Widget")]
    flags = ["--exclude", "svc", "--exclude", "deploy/api", "--include", "certificate", "--include", "secret"]
    assert names(objects, *flags) == [
        "Deployment/web",
        "Certificate/web",
        "CustomResourceDefinition/widgets.example.com",
    ]
    assert "--exclude ingress matches nothing" in attempt(objects, "--exclude", "ingress").stderr


def test_namespaces():
    here, there = with_metadata(workload(), namespace="a"), with_metadata(SERVICE, namespace="b")
    assert generate([here, SERVICE])[-1]["metadata"] == {"name": "shop", "namespace": "a"}
    assert "namespaces a, b. Choose the gate's with -n" in refusal(attempt([here, there]))
    assert [each.get("namespace") for each in targets([here, there], "-n", "a", "--cross-namespace")] == [None, "b"]


def test_a_stamp_adds_one_annotation_and_changes_nothing_else():
    web, secret, service, printed = generate([workload(), SECRET, SERVICE], "--stamp")
    assert printed["spec"]["targets"][0]["expect"] == {**expect(V1), "annotations": web["metadata"].pop("annotations")}
    assert [web, secret, service] == [workload(), SECRET, SERVICE]


def test_stamping_again_changes_nothing():
    objects = [workload(), workload("Job", ttlSecondsAfterFinished=0), SECRET, SERVICE]
    once = attempt(objects, "--stamp", "--release", "1e3").stdout
    twice = attempt(once, "--stamp")
    assert (twice.stdout, twice.stderr) == (once, "")
    assert generate(once) == generate(once, "--stamp")[-1:]


def test_any_change_to_a_workload_changes_its_stamp_alone():
    changes = [
        workload(),
        workload(replicas=2),
        workload(container={"env": [{"name": "A", "value": "1"}]}),
        with_metadata(workload(), labels={"a": "b"}),
        with_metadata(workload(), annotations={"a": "b"}),
    ]
    own, other = zip(*(stamps([each, workload("Job")]) for each in changes), strict=True)
    assert (len(set(own)), len(set(other))) == (len(changes), 1)
    assert stamps(yaml.safe_dump(workload(), sort_keys=True)) == [own[0]]


def test_a_job_that_deletes_itself_is_awaited_in_each_release():
    job = workload("Job", ttlSecondsAfterFinished=0)
    releases = [
        stamps([job, workload()]),
        stamps([job, workload(image=V2)]),
        stamps([job, workload()], "--release", "2"),
    ]
    assert len({each[0] for each in releases}) == 3


def test_a_stamp_does_not_leak_through_a_yaml_anchor():
    text = "{apiVersion: v1, kind: Pod, metadata: &m {name: a, annotations: {b: c}}, spec: {copy: *m}}"
    assert generate(text, "--stamp")[0]["spec"]["copy"] == {"name": "a", "annotations": {"b": "c"}}


def test_the_old_release_does_not_pass_a_stamped_gate():
    saved = yaml.load(SHOP.read_text(), yaml.CSafeLoader)["items"]
    web, printed = generate([workload(replicas=2, container={"env": [{"name": "A", "value": "1"}]})], "--stamp")
    applied = copy.deepcopy(saved)
    for each in applied:
        each["metadata"]["annotations"] = web["metadata"]["annotations"]
    before, after = (
        run("check", "-", "-n", "shop", "--now", LATER, stdin=[printed, *each]) for each in (saved, applied)
    )
    assert (before.exit_code, after.exit_code) == (3, 0)
    assert "AwaitingRelease" in before.stdout


def test_a_gate_of_the_same_name_keeps_its_settings():
    spec = {"stableSeconds": 30, "targets": [target(name="old")]}
    objects = [resource(GATES, "RolloutGate", "shop", metadata={"labels": {"team": "a"}}, spec=spec), SERVICE]
    assert generate(objects, "--stamp") == [SERVICE, {**objects[0], "spec": {**spec, "targets": [target("Service")]}}]
    assert attempt(objects).stderr.endswith("chosen from the input: Deployment/old\n")


def gate(*entries, name="shop", metadata=None, **spec):
    return resource(GATES, "RolloutGate", name, metadata=metadata or {}, spec={**spec, "targets": list(entries)})


def annotated(obj, annotations):
    return with_metadata(obj, annotations=annotations)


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


def test_the_largest_gate():
    assert len(targets([workload(name=f"w{n}") for n in range(256)])) == 256


def containers(count, length=1):
    return {"containers": [{"name": f"c{n}", "image": "i" * length} for n in range(count)]}


@pytest.mark.parametrize(
    ("objects", "cause"),
    [
        ([SECRET], "nothing that rolls out"),
        ([workload(name=f"w{n}") for n in range(257)], "257 targets, and the limit is 256"),
        ([workload(name="a b")], "not a valid name"),
        ([workload(image="i" * 513)], "length <= 512"),
        ([workload(pod=containers(129))], "at most 128 containers"),
        ([workload(name=f"w{n}", pod=containers(128, 512)) for n in range(9)], "Split the gate"),
        ([workload(), with_metadata(workload(), namespace="a")], "named twice"),
    ],
)
def test_a_gate_that_would_be_refused_is_not_printed(objects, cause):
    assert cause in refusal(attempt(objects))


@pytest.mark.parametrize("args", [("Shop",), ("a" * 254,), ("shop", "--release", "r" * 254), ("shop", "-n", "a.b")])
def test_bad_arguments(args):
    result = run("generate", *args, "-f", SHOP)
    assert (result.exit_code, result.stdout) == (2, "")
