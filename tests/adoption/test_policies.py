"""`adoption` in the configuration file."""

import pytest
from msgspec.structs import fields

from rolloutgate.api.config import AdoptedSpec
from rolloutgate.api.spec import Spec
from rolloutgate.releases.adoption.policies import parse, policies_for
from rolloutgate.releases.config import read_config
from rolloutgate.releases.errors import ReleaseError

SHOP = "namespaces: [shop], "
HOME = "name: home, httpGet: {port: 80}"


@pytest.fixture
def read(tmp_path):
    def policies(*entries, warn=pytest.fail, more="", **options):
        (path := tmp_path / "config.yaml").write_text(f"adoption: [{', '.join(f'{{{e}}}' for e in entries)}]\n{more}")
        return [parse(each) for each in read_config(str(path), warn=warn, **options).adoption]

    return policies


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("", "adoption[1]: set exactly one of namespaceSelector and namespaces"),
        (SHOP + "namespaceSelector: a=b", "set exactly one of"),
        ("namespaces: ", "set exactly one of"),
        ("namespaces: []", "adoption[1].namespaces: it is empty"),
        ("namespaces: shop", "namespaces: expected a list"),
        ("namespaceSelector: ''", "namespaceSelector: it is empty"),
        ("namespaceSelector: ' '", "namespaceSelector: it is empty"),
        ("namespaceSelector: {matchLabels: {a: b}}", "namespaceSelector: expected text, but found a mapping"),
        ("namespaceSelector: 'adopt: true'", "namespaceSelector: 'adopt: true' is not a selector term"),
        (SHOP + "selector: 'a=b c'", "adoption[1].selector: "),
        (SHOP + "copyLabels: ['team name']", "copyLabels: 'team name' is not a valid label key"),
        (SHOP + "copylabels: [team]", "Did you mean copyLabels?"),
        (SHOP + "stableSeconds: 3", "this key does not belong here"),
        (SHOP + "spec: {targets: []}", "spec.targets: adoption sets this from the workloads"),
        (SHOP + "spec: {release: a}", "spec.release: adoption sets this"),
        (SHOP + "spec: {stableSeconds: 30s}", "spec.stableSeconds: expected a whole number"),
        (SHOP + "spec: {checks: [{name: a}]}", "spec.checks: Check a: set exactly one of prometheus and httpGet"),
        (SHOP + "spec: {checks: [{" + HOME + "}]}", "HTTP checks are switched off"),
        (SHOP + "spec: {checks: [{" + HOME + ", target: job/a}]}", "its target must be a Deployment"),
        (SHOP + "spec: {checks: [{name: a, prometheus: {query: up, min: 1}}]}", "has no source default"),
        (SHOP + "spec: {checks: [{name: a, prometheus: {query: '$(pod)', min: 1}}]}", "$(pod)"),
    ],
)
def test_a_mistake_is_named_by_its_key(read, entry, words):
    with pytest.raises(ReleaseError) as refused:
        read(SHOP, entry)
    assert words in str(refused.value)


@pytest.mark.parametrize(
    "key",
    [
        "app.kubernetes.io/instance",
        "app.kubernetes.io/managed-by",
        "argocd.argoproj.io/instance",
        "kustomize.toolkit.fluxcd.io/name",
        "helm.toolkit.fluxcd.io/namespace",
        "applyset.kubernetes.io/part-of",
        "kapp.k14s.io/app",
    ],
)
def test_no_label_is_copied_by_which_a_tool_would_prune_the_gate(read, key):
    warnings = []
    (policy,) = read(f"{SHOP} copyLabels: [team, {key}, app.kubernetes.io/part-of]", warn=warnings.append)
    assert policy.copy_labels == ("team", "app.kubernetes.io/part-of")
    assert [f"{key} is not copied" in each for each in warnings] == [True]


@pytest.mark.parametrize(
    ("namespace", "labels", "covering"),
    [
        ("shop", None, [0]),
        ("shop", {"adopt": "true"}, [0, 1]),
        ("blog", {"adopt": "true", "tier": "system"}, [1]),
        ("blog", {}, [2]),
        # Its labels are not known, so not even their absence is.
        ("blog", None, []),
    ],
)
def test_which_policies_cover_a_namespace(read, namespace, labels, covering):
    policies = read(SHOP, "namespaceSelector: adopt=true", "namespaceSelector: '!adopt'")
    assert list(policies_for(policies, namespace, labels).policies) == [policies[index] for index in covering]


def test_a_preview_needs_none_of_the_operators_credentials(read):
    source = "checks: {prometheus: {default: {url: 'https://a', bearerTokenFile: /absent}}}"
    assert read(SHOP, more=source, credentials=False)
    with pytest.raises(ReleaseError, match="no such file"):
        read(SHOP, more=source)


def test_a_policy_can_set_all_that_a_gate_can():
    def settings(shape):
        of_one_release = ("targets", "release", "source")
        return {(each.name, each.type, each.default) for each in fields(shape) if each.name not in of_one_release}

    assert settings(AdoptedSpec) == settings(Spec)
