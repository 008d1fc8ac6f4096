"""Whether one answer about all kinds bears out what is believed of a single one."""

import pytest

from rolloutgate.api.kinds import Kind, Resource
from rolloutgate.kube.api_index import read_served_kinds

V1, V2 = Kind("example.com/v1", "Widget"), Kind("example.com/v2", "Widget")
WIDGETS = Resource(V1, "widgets", True)


def document(*versions, scope="Namespaced", freshness="Current"):
    resources = [{"resource": "widgets", "responseKind": {"kind": "Widget"}, "scope": scope}]
    served = [{"version": version, "resources": resources, "freshness": freshness} for version in versions]
    return {"kind": "APIGroupDiscoveryList", "items": [{"metadata": {"name": "example.com"}, "versions": served}]}


@pytest.mark.parametrize(
    ("said", "resource", "meant", "agrees"),
    [
        pytest.param(document(), None, None, True, id="still missing"),
        pytest.param(document("v1"), None, None, False, id="installed"),
        pytest.param(document("v1"), WIDGETS, None, True, id="still served"),
        pytest.param(document(), WIDGETS, None, False, id="removed"),
        pytest.param(document("v1", scope="Cluster"), WIDGETS, None, False, id="another scope"),
        pytest.param(document("v2"), None, None, False, id="installed at another version"),
        pytest.param(document("v2"), None, V2, True, id="still at another version"),
        pytest.param(document("v1", "v2"), None, V2, False, id="now at this version too"),
        pytest.param(document("v1", freshness="Stale"), WIDGETS, None, False, id="its server is away"),
        pytest.param({"kind": "APIGroupList"}, None, None, False, id="not aggregated"),
    ],
)
def test_agreement(said, resource, meant, agrees):
    assert read_served_kinds(said).agrees(V1, resource, meant) is agrees


@pytest.mark.parametrize("name", ["widget", "widgets"])
def test_a_misspelt_kind_is_in_doubt_once_the_right_one_is_installed(name):
    served, misspelt = read_served_kinds(document("v1")), Kind(V1.api_version, name)
    assert [served.agrees(misspelt, None, meant) for meant in (None, V1)] == [False, True]
