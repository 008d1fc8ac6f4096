"""A chart with no gate in it, released again and again by real Helm, in a namespace that a policy covers."""

import pytest

from hack.cluster import eventually
from hack.objects import resource
from hack.tools import ROOT
from tests.support.adoption import config_flag, gate, history, passed_releases, targets
from tests.support.shared import PRIVATE

CHART = ROOT / "tests/e2e/chart"


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_the_life_of_a_helm_release(solo_world, start_operator, helm):
    world, clocks = solo_world, {"stableSeconds": 3, "failureGraceSeconds": 10}
    world.patch(resource("v1", "Namespace", world.namespace), {"metadata": {"labels": world.labels}})
    policy = config_flag(world, namespaceSelector=f"{PRIVATE}={world.namespace}", spec=clocks, deleteAfterSeconds=3)
    start_operator(world, f"--namespace={world.namespace}", policy)

    def after(*command, flags=()):
        """`wait` starts as soon as Helm returns, while the gate still has the last verdict."""
        done = world.run(helm, *command)
        assert done.returncode == 0, done.stderr
        code = world.run("rolloutgate", "wait", "shop", "--timeout=120s", *flags).returncode
        status = world.status("shop")
        return code, status["attempt"]["release"], status["reason"]

    def upgrade(values):
        return after("upgrade", "--install", "shop", CHART, f"--set={values}")

    assert upgrade("version=1.0.0") == (0, "1.0.0", "RolloutComplete")
    assert upgrade("version=2.0.0,image.tag=2") == (0, "2.0.0", "RolloutComplete")
    assert upgrade("version=2.0.0,image.tag=2,greeting=broken") == (1, "2.0.0", "CrashLoop")
    assert after("rollback", "shop") == (0, "2.0.0", "RolloutComplete")
    # The same version, and nothing changes in web: only the new workload tells this release from the last.
    assert upgrade("version=2.0.0,image.tag=2,worker.enabled=true,worker.broken=true") == (1, "2.0.0", "CrashLoop")
    assert targets(world) == ["web", "worker"]
    assert upgrade("version=3.0.0,image.tag=absent") == (1, "3.0.0", "ImagePull")
    assert targets(world) == ["web"]
    assert after("rollback", "shop", "1", flags=["--release=1.0.0"]) == (0, "1.0.0", "RolloutComplete")
    assert history(world) == [
        "1.0.0 Passed",
        "2.0.0 Passed",
        "2.0.0 Failed",
        "2.0.0 Passed",
        "2.0.0 Failed",
        "3.0.0 Failed",
        "1.0.0 Passed",
    ]
    assert passed_releases(world) == {"1.0.0", "2.0.0"}

    assert world.run(helm, "uninstall", "shop").returncode == 0
    eventually(lambda: not world.exists(gate()), 60, "the gate follows its release")
