"""From workloads to the gate that they should have."""

import msgspec
import pytest
from msgspec.structs import replace

from rolloutgate.api.adoption import ROLLOUT, Adoption, read_adoption
from rolloutgate.api.config import AdoptedSpec
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.selectors import parse_selector
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.releases.adoption import members, plan
from rolloutgate.releases.adoption.coverage import Coverage
from rolloutgate.releases.adoption.policies import NamespacePolicies, Policy
from tests.judge.objects import NAMESPACE, resource, selecting, stamp, target
from tests.judge.scene import gate_body, record_of

VERSION, CHART, INSTANCE = "app.kubernetes.io/version", "helm.sh/chart", "app.kubernetes.io/instance"
GATE, HELM, ARGO = "rolloutgate.io/gate", "meta.helm.sh/release-name", "argocd.argoproj.io/tracking-id"
EVERYTHING = NamespacePolicies((Policy(),))


def app(name="web", images="app:1", version=None, at=0, kind="Deployment", labels=(), **metadata):
    """`at` is when it was last written."""
    containers = [{"name": f"c{index}", "image": each} for index, each in enumerate(images.split())]
    written = [{"time": stamp(at), "fieldsV1": {"f:spec": {"f:template": {}}}}]
    metadata |= {"labels": dict(labels) | ({VERSION: version} if version else {}), "managedFields": written}
    api_version = ROLLOUT.api_version if kind == "Rollout" else "apps/v1"
    spec = {"template": {"spec": {"containers": containers}}}
    return record_of(resource(api_version, kind, name, metadata=metadata, spec=spec))


def release(*records, policies=EVERYTHING, **options):
    return plan.Release(NAMESPACE, "shop", records, policies, **options)


def planned(*records, present=None, **options):
    return plan.plan_gate(release(*records, **options), present, Snapshot(records))


def stored(gate):
    return Gate(namespace=NAMESPACE, name="shop", spec=gate.spec, labels=gate.labels_over({}), adoption=gate.adoption)


@pytest.mark.parametrize(
    ("annotations", "labels", "gate", "source"),
    [
        ({GATE: "a", HELM: "b", ARGO: "c:apps/Deployment:x/web"}, {INSTANCE: "d"}, "a", GATE),
        ({GATE: "", HELM: "b", ARGO: "c:apps/Deployment:x/web"}, {INSTANCE: "d"}, "b", HELM),
        ({ARGO: "c:apps/Deployment:x/" + "w" * 200}, {INSTANCE: "d"}, "c", ARGO),
        ({}, {INSTANCE: "d.eu"}, "d.eu", INSTANCE),
        ({}, {INSTANCE: ""}, "web", "metadata.name"),
    ],
)
def test_grouping(annotations, labels, gate, source):
    assert members.group_of(app(annotations=annotations, labels=labels).meta) == (gate, source)


def test_a_name_that_no_gate_can_have_becomes_one_of_its_own():
    odd = ["Shop_EU", "shop_eu", "shop-eu-", "商店", "../shop", "a" * 300, "a" * 301]
    names = [members.group_of(app(annotations={GATE: each}).meta).gate for each in odd]
    assert len({*names, "shop-eu"}) == len(odd) + 1
    assert names[0].startswith("shop-eu-")
    assert [members.group_of(app(annotations={GATE: each}).meta).gate for each in names] == names


OWNER = {"apiVersion": "example.com/v1", "kind": "Cache", "name": "a", "uid": "1"}


@pytest.mark.parametrize(
    ("record", "covering", "why"),
    [
        (app(), [], ""),
        (app(ownerReferences=[OWNER]), [], ""),
        (app(ownerReferences=[OWNER | {"controller": True}]), [], "it is controlled by a Cache"),
        (app(kind="Rollout", ownerReferences=[OWNER | {"controller": True}]), [], "it is controlled by a Cache"),
        (app(annotations={"rolloutgate.io/ignore": "True"}), [], "it is annotated rolloutgate.io/ignore"),
        (app(annotations={"rolloutgate.io/ignore": "false"}), [], ""),
        (app(annotations={"helm.sh/hook": "test"}), [], "it is a hook (helm.sh/hook)"),
        (app(annotations={"argocd.argoproj.io/hook": "Sync"}), [], "it is a hook (argocd.argoproj.io/hook)"),
        (app(deletionTimestamp=stamp(0)), [], "it is being deleted"),
        (app(labels={"tier": "batch"}), [], "no policy's selector matches it"),
        (app(), [target()], "gate shop already covers it"),
        (app(labels={"team": "shop"}), [selecting()], "gate shop already covers it"),
        (app(labels={"team": "blog"}), [selecting()], ""),
        (app(), [target("StatefulSet"), target("Service"), target("deploy")], ""),
        (app(), [target(namespace="other")], ""),
    ],
)
def test_why_a_workload_is_left_out(record, covering, why):
    policies = NamespacePolicies((Policy(selector=parse_selector("tier!=batch")),))
    coverage = Coverage([read_gate(gate_body(*covering))] if covering else [])
    assert plan.why_left_out(record, policies, coverage) == why


def test_a_workload_stays_covered_until_the_last_gate_lets_go():
    first = read_gate(gate_body(target()))
    second, adopted = replace(first, name="second"), replace(first, name="third", adoption=Adoption())
    coverage = Coverage([first, second, adopted])
    coverage.remove(first)
    assert coverage.gate_of(app().meta) == "second"
    coverage.remove(second)
    assert not coverage


@pytest.mark.parametrize(
    ("text", "value"),
    [("2", 2), (" 80% ", "80%"), ("MaxUnavailable", "MaxUnavailable"), ("", None), ("-1", None), ("101%", None)],
)
def test_min_ready(text, value):
    record = app(annotations={"rolloutgate.io/min-ready": text})
    assert planned(record).spec.targets[0].min_ready == value
    assert bool(members.annotation_mistake(record.meta)) == (value is None)


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ([], [app(version="1.4", labels={CHART: "shop-9"})], "1.4"),
        ([], [app(labels={CHART: "shop-9"})], "shop-9"),
        ([], [app(images="host:5000/app:7 proxy:3")], "7"),
        ([], [app(images="app@sha256:" + "ab" * 32)], "sha256:abababababab"),
        ([], [app("a", version="1", at=5), app("b", version="2")], "1"),
        # The workload that bears the release's name, and else within one second the majority.
        ([], [app("cache", version="7", at=1), app("db", version="7"), app("shop", version="1")], "1"),
        ([], [app("cache", version="7"), app("web", version="1"), app("worker", version="1")], "1"),
        ([app(version="1"), app("db", version="7")], [app(version="2"), app("db", version="7", at=5)], "2"),
        ([app(version="1"), app("db", version="7")], [app(version="2"), app("db", version="8", at=5)], "8"),
        ([app(version="1", at=1), app("db", version="7")], [app(version="1"), app("db", version="7", at=5)], "1"),
        ([app(version="1")], [app(version="1"), app("db", version="7")], "7"),
        ([app(version="1", at=1), app("db", version="7")], [app("db", version="7")], "7"),
        ([app(images="app:1 proxy:3")], [app(images="app:1 proxy:4")], "4"),
        ([app(version="1")], [app(images="app:2", version="1")], "1"),
    ],
)
def test_release_names(before, after, name):
    gate = planned(*after, present=stored(planned(*before)) if before else None)
    assert gate.spec.release == name
    assert planned(*reversed(after), present=stored(gate)).is_met_by(stored(gate)), "it would be written for ever"


def test_a_target_expects_images_and_version_labels():
    manifest = planned(app(version="1", labels={CHART: "shop-9", "team": "a"}), app("db", kind="Rollout")).manifest()
    containers = [{"name": "c0", "image": "app:1"}]
    assert manifest["spec"]["targets"] == [
        target(expect={"containers": containers, "labels": {VERSION: "1", CHART: "shop-9"}}),
        target("Rollout", "db", apiVersion=ROLLOUT.api_version, expect={"containers": containers}),
    ]
    assert manifest["metadata"] == {"name": "shop", "namespace": NAMESPACE}


def test_settings_come_from_the_first_policy_that_selects_a_member():
    home = {"httpGet": {"port": 80}}
    checks = [{"name": "all", **home}, {"name": "web", "target": "deploy/web", **home}]
    checks += [{"name": "other", "target": "sts/web", **home}]
    strict = msgspec.convert({"stableSeconds": 60, "checks": checks}, AdoptedSpec)
    policies = NamespacePolicies((Policy(selector=parse_selector("tier=gold"), spec=strict), Policy()))
    assert planned(app(), policies=policies).spec.stable_seconds == 10
    gate = planned(app(), app("db", labels={"tier": "gold"}), policies=policies)
    assert (gate.spec.stable_seconds, [each.name for each in gate.spec.checks]) == (60, ["all", "web"])
    assert gate.adoption.selectors == ()
    assert planned(app(labels={"tier": "gold"}), policies=NamespacePolicies(policies.policies[:1])).adoption.selectors


def test_copied_labels_follow_the_members_and_others_stay():
    policy = Policy(namespace_selector=parse_selector("adopt"), copy_labels=("team", "tier", "cost"))
    records = [app(name, labels={"team": team}) for name, team in zip("abc", "xyy", strict=True)]
    gate = planned(*records, policies=NamespacePolicies((policy,), {"team": "z", "cost": "7"}))
    assert gate.labels_over({"tier": "old", "own": "kept"}) == {
        "team": "y",
        "cost": "7",
        "own": "kept",
        "rolloutgate.io/adopted": "true",
    }


def test_a_kind_that_cannot_be_read_keeps_its_targets():
    present = stored(planned(app(version="1"), app("canary", version="2", kind="Rollout", at=5)))
    assert planned(app(version="1"), present=present, unread_kinds=[ROLLOUT]).is_met_by(present)
    assert [each.name for each in planned(app(version="1"), present=present).spec.targets] == ["web"]


LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


@pytest.mark.parametrize(
    ("labels", "annotations", "adopted"),
    [
        ({"team": "a"}, {"note": "b", "rolloutgate.io/adoption": "{"}, True),
        ({"rolloutgate.io/adopted": "false"}, {}, False),
        ({}, {LAST_APPLIED: '{"metadata":{"labels":{"rolloutgate.io/adopted":"true"}}}'}, True),
        ({}, {LAST_APPLIED: '{"metadata":{"name":"shop"}}'}, False),
        ({}, {ARGO: "shop:rolloutgate.io/RolloutGate:shop/shop"}, False),
        ({}, {HELM: "shop"}, False),
        ({"kustomize.toolkit.fluxcd.io/name": "shop"}, {}, False),
    ],
)
def test_a_gate_that_a_tool_has_applied_is_the_users_own(labels, annotations, adopted):
    assert (read_adoption({"rolloutgate.io/adopted": "true", **labels}, annotations) is not None) == adopted


def test_obstacles():
    assert plan.obstacle(release(app()), read_gate(gate_body(target(name="other")))).reason == "NameClash"
    many = [app(f"web-{number}") for number in range(257)]
    assert plan.obstacle(release(*many), None).reason == "TooManyWorkloads"
    assert plan.obstacle(release(*many[1:]), stored(planned(app()))) is None
