"""The chart's `adoption`: the file that it makes, the rights that it adds, and the policies that it refuses."""

import json
import re
import shutil

import msgspec
import pytest
import yaml

from hack.manifests import CHART
from rolloutgate.api.config import AdoptionPolicy, Config
from rolloutgate.api.limits import MAX_SECONDS
from tests.deploy.rendering import EVERYTHING, only, render, template
from tests.deploy.test_chart_config import HELMS, config_text

BY_LABEL = {"namespaceSelector": "rolloutgate.io/adopt=true"}
BY_NAME = {"namespaces": ["shop"]}
NAMESPACED = {"rbac": {"scope": "Namespaced"}}
SHARDS = {"shards": {"a": {"namespaces": ["shop"]}, "b": {"namespaces": ["search"]}}}
CHECK = {"name": "errors", "prometheus": {"query": 'sum(errors{pod=~"$(pods)"}) < 1', "min": 1e-9, "max": 0.01}}
POLICIES = [
    {
        **BY_LABEL,
        "selector": "tier notin (batch),!legacy",
        "copyLabels": ["example.com/team"],
        "deleteAfterSeconds": MAX_SECONDS,
        "spec": {"stableSeconds": 0, "deadlineSeconds": 2000000, "checks": [CHECK]},
    },
    {"namespaces": ["shop", "123"], "deleteAfterSeconds": 0},
]


def rights(values):
    """Each is the role's namespace, or None for a ClusterRole, a resource and a verb."""
    return {
        (found["metadata"].get("namespace"), resource, verb)
        for found in render({**values, "rbac": {**values.get("rbac", {}), "aggregateToUserRoles": False}})
        for rule in found.get("rules", [])
        for resource in rule["resources"]
        for verb in rule["verbs"]
    }


def writes_gates(*namespaces):
    return {(namespace, "rolloutgates", verb) for namespace in namespaces for verb in ("create", "update", "delete")}


@pytest.mark.parametrize("helm", HELMS)
def test_policies_reach_the_file_with_whole_numbers_still_whole(helm):
    file = json.loads(config_text(render({"adoption": POLICIES}, helm=helm)))
    # As text, since 1 == 1.0.
    assert json.dumps(file, sort_keys=True) == json.dumps({"adoption": POLICIES}, sort_keys=True)
    assert [policy.delete_after_seconds for policy in msgspec.convert(file, Config).adoption] == [MAX_SECONDS, 0]


def test_the_schema_has_the_operators_keys():
    schema = json.loads((CHART / "values.schema.json").read_text())
    assert set(schema["definitions"]["policy"]["properties"]) == set(AdoptionPolicy.__struct_encode_fields__)


@pytest.mark.parametrize("helm", HELMS)
def test_a_policy_can_be_added_to_an_earlier_charts_values(helm, tmp_path):
    """`helm upgrade --reuse-values` renders with the earlier chart's values.yaml in place of this one's."""
    chart = shutil.copytree(CHART, tmp_path / "chart")
    defaults = yaml.safe_load((chart / "values.yaml").read_text())
    del defaults["adoption"], defaults["prometheusRule"]["alerts"]["RolloutGateAdoptionBlocked"]
    (chart / "values.yaml").write_text(yaml.safe_dump(defaults))
    objects = render({**EVERYTHING, "adoption": [BY_LABEL]}, helm=helm, chart=chart)
    assert json.loads(config_text(objects)) == {"adoption": [BY_LABEL]}
    assert "RolloutGateFailed" in json.dumps(only(objects, "PrometheusRule"))


@pytest.mark.parametrize(
    ("values", "policies", "added"),
    [
        ({}, [], set()),
        ({}, [BY_NAME], writes_gates(None)),
        ({}, [BY_LABEL, BY_NAME], writes_gates(None) | {(None, "namespaces", v) for v in ("get", "list", "watch")}),
        ({"allowCrossNamespaceTargets": True}, [BY_LABEL], writes_gates(None)),
        ({**NAMESPACED, **SHARDS}, [BY_NAME], writes_gates("shop", "search")),
    ],
)
def test_policies_add_only_the_rights_that_they_need(values, policies, added):
    assert rights({**values, "adoption": policies}) ^ rights(values) == added


@pytest.mark.parametrize("helm", HELMS)
def test_the_schema_refuses_bad_policies(helm):
    bad = [
        {},
        {**BY_LABEL, **BY_NAME},
        {"namespaceSelector": ""},
        {"namespaceSelector": " "},
        {"namespaceSelector": {"matchLabels": {"a": "b"}}},
        {"namespaces": []},
        {"namespaces": ["Shop"]},
        {**BY_NAME, "selectors": "a=b"},
        {**BY_NAME, "copyLabels": ["team=shop"]},
        {**BY_NAME, "deleteAfterSeconds": -1},
        {**BY_NAME, "deleteAfterSeconds": MAX_SECONDS + 1},
        {**BY_NAME, "deleteAfterSeconds": 1.5},
        {**BY_NAME, "deleteAfterSeconds": "3m"},
        {**BY_NAME, "spec": {"targets": []}},
        {**BY_NAME, "spec": {"release": "1"}},
    ]
    done = template({"adoption": [*bad, *POLICIES]}, helm=helm)
    assert {int(index) for index in re.findall(r"adoption[/.](\d+)", done.stderr)} == set(range(len(bad)))


@pytest.mark.parametrize(
    ("values", "policy", "says"),
    [
        ({**NAMESPACED, **SHARDS}, BY_LABEL, "use `namespaces`"),
        ({"watch": BY_NAME}, {"namespaces": ["shop", "pay"]}, "has pay, which no shard watches"),
        (SHARDS, {"namespaces": ["search", "pay"]}, "has pay, which no shard watches"),
    ],
)
def test_a_policy_out_of_the_operators_reach_is_refused(values, policy, says):
    done = template({**values, "adoption": [BY_NAME, policy]})
    assert done.returncode and "adoption[1]" in done.stderr and says in done.stderr


def test_a_shard_with_no_namespaces_watches_any():
    shards = {"a": {"namespaces": ["search"], "gateSelector": "team=a"}, "b": {"gateSelector": "team!=a"}}
    render({"shards": shards, "adoption": [BY_NAME]})
