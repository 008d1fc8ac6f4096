"""Which pods the checks of `wait -f` are about."""

import pytest

from hack.objects import GATES, resource, target, workload
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Target
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import read_manifests
from rolloutgate.releases.targets.local_gate import GateSettings, gate_for
from rolloutgate.releases.wait.checked_gate import with_checks
from rolloutgate.releases.wait.local_checks import CheckFlags, read_checks

HOME = {"name": "home", "httpGet": {"port": 80}}
WEB, API, ADMIN = (Target("Deployment", name=name) for name in ("web", "api", "admin"))
BY_LABEL = {"kind": "Deployment", "selector": {"matchLabels": {"app": "web"}}}


@pytest.fixture
def checked(tmp_path):
    def build(awaited, gate_targets=None, flags=(), **check):
        gate = resource(GATES, "RolloutGate", "shop", spec={"targets": gate_targets, "checks": [HOME | check]})
        (file := tmp_path / "gate.yaml").write_text(str(gate if gate_targets else [HOME | check]))
        manifests = read_manifests([workload(name=each.name or "web") for each in awaited])
        given = read_checks(CheckFlags(flags, str(file)), warn=pytest.fail)
        return with_checks(gate_for(awaited, "default", GateSettings()), given, manifests)

    return build


@pytest.mark.parametrize(
    ("awaited", "gate_targets", "meant"),
    [
        ([WEB, ADMIN], [target()], "Deployment/web"),
        ([WEB, ADMIN], [BY_LABEL], "Deployment/web"),
        ([WEB, ADMIN], [target(), target("Service", "admin")], "Deployment/web"),
        ([WEB, API], [target(), target(name="api")], ""),
        ([ADMIN], [target()], ""),
        ([WEB, ADMIN], None, ""),
    ],
)
def test_a_gates_check_stays_about_its_workloads(awaited, gate_targets, meant, checked):
    assert [each.target for each in checked(awaited, gate_targets, ["80"]).spec.checks] == [meant, ""]


def test_several_of_the_gates_workloads_among_others_need_a_target(checked):
    both = [target(), target(name="api")]
    with pytest.raises(ReleaseError, match="Deployment/admin is not known to be one"):
        checked([WEB, API, ADMIN], both)
    assert checked([WEB, API, ADMIN], both, target="deploy/api").spec.checks[0].target == "deploy/api"


def test_among_selected_workloads_a_gates_check_names_its_own(checked):
    selected = [Target("Deployment", selector=Selector(), min_matches=0)]
    assert checked(selected, [target(), target("Service")]).spec.checks[0].target == "Deployment/web"
    assert checked(selected).spec.checks[0].target == ""
    for gate_targets in ([target(), target(name="api")], [BY_LABEL]):
        with pytest.raises(ReleaseError, match="may select others"):
            checked(selected, gate_targets)
    with pytest.raises(ReleaseError, match="gate shop: there is no kind deploy"):
        checked(selected, [target("deploy")])


def test_the_gate_moves_to_the_namespace_of_the_checked_workloads(checked):
    awaited = [Target("Deployment", name="web", namespace="shop"), Target("Service", name="db")]
    gate = checked(awaited)
    assert (gate.namespace, [each.namespace for each in gate.spec.targets]) == ("shop", ["", "default"])
    with pytest.raises(ReleaseError, match="in namespaces default, shop"):
        checked([*awaited, API])
    assert checked([*awaited, API], target="deploy/api").namespace == "default"
