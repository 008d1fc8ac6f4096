"""The recipes for a chart that you do not own, other than adoption, with real Helm on a real kubelet."""

import pytest

from hack.objects import GATES, resource
from hack.tools import ROOT
from tests.deploy.rendering import RECIPES

CHART = ROOT / "tests/e2e/chart"
RENDERER = RECIPES / "helm-post-renderer"


def upgrade(world, helm, values, *flags, **options):
    return world.run(helm, "upgrade", "--install", "shop", CHART, f"--set={values}", *flags, **options)


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_the_post_renderer(world, helm, tmp_path):
    own_plugins = {"HELM_DATA_HOME": str(tmp_path / "helm")}
    renderer = RENDERER / "post-render.sh"
    if helm == "helm4":
        installed = world.cluster.run(helm, "plugin", "install", RENDERER, env=own_plugins)
        assert installed.returncode == 0, installed.stderr
        renderer = "rolloutgate"
    (settings := tmp_path / "gate.yaml").write_text(
        str(resource(GATES, "RolloutGate", "shop", spec={"stableSeconds": 3, "failureGraceSeconds": 10}))
    )

    def release(name, values):
        arguments = (f"--post-renderer-args={each}" for each in ("shop", f"--release={name}", f"--filename={settings}"))
        return upgrade(world, helm, values, f"--post-renderer={renderer}", *arguments, env=own_plugins)

    def verdict(name, values):
        done = release(name, values)
        assert done.returncode == 0, done.stderr
        waited = world.run("rolloutgate", "wait", "shop", f"--release={name}", "--timeout=90s")
        return waited.returncode, [each["name"] for each in world.status("shop")["targets"]]

    assert verdict("a", "worker.enabled=true") == (0, ["web", "worker"])
    assert verdict("b", "greeting=broken") == (1, ["web"])
    world.never("Passed", "shop")
    assert world.run(helm, "rollback", "shop").returncode == 0
    assert world.run("rolloutgate", "wait", "shop", "--release=a", "--timeout=90s").returncode == 0

    # Helm applies nothing after a failed pre-upgrade hook, and everything before a post-upgrade one.
    assert release("c", "failingHook=pre-upgrade").returncode == 1
    assert world.run("rolloutgate", "wait", "shop", "--timeout=5s").returncode == 0
    assert world.run("rolloutgate", "wait", "shop", "--release=c", "--timeout=2s").returncode == 3
    assert release("d", "failingHook=post-upgrade").returncode == 1
    assert world.run("rolloutgate", "wait", "shop", "--release=d", "--timeout=90s").returncode == 0

    assert world.run(helm, "uninstall", "shop").returncode == 0
    assert not world.exists(resource(GATES, "RolloutGate", "shop"))


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_waiting_for_what_helm_has_applied(solo_world, helm):
    world = solo_world

    def verdict(values):
        assert upgrade(world, helm, values).returncode == 0
        manifest = world.run(helm, "get", "manifest", "shop").stdout
        clocks = "--stable=3s", "--failure-grace=10s", "--timeout=90s"
        return world.run("rolloutgate", "wait", "-f", "-", *clocks, stdin=manifest)

    assert verdict("version=1").returncode == 0
    broken = verdict("version=1,greeting=broken")
    assert (broken.returncode, "keeps exiting with code 3" in broken.stdout) == (1, True), broken.stdout
    assert (
        world.run("rolloutgate", "wait", "-f", "-", stdin=world.run(helm, "get", "manifest", "typo").stdout).returncode
        == 2
    )


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_going_back_with_a_gate_that_is_not_in_the_chart(world, helm):
    settings = resource(GATES, "RolloutGate", "shop", spec={"stableSeconds": 3, "failureGraceSeconds": 5})

    def verdict(name, values, *flags):
        done = upgrade(world, helm, f"version={name},{values}", *flags)
        assert done.returncode == 0, done.stderr
        manifests = f"{world.run(helm, 'get', 'manifest', 'shop').stdout}\n---\n{settings}"
        gate = world.run("rolloutgate", "generate", "shop", f"--release={name}", "-f", "-", stdin=manifests).stdout
        world.kubectl("apply", "-f", "-", stdin=gate)
        return world.run("rolloutgate", "wait", "shop", f"--release={name}", "--undo-on-failure", "--timeout=90s")

    assert verdict("a", "image.tag=1").returncode == 0
    # The old pods would crash on the new ConfigMap too, so only Helm can take this release back.
    refused = verdict("b", "image.tag=2,greeting=broken")
    assert (refused.returncode, "not undone: checksum/config of Deployment/web" in refused.stdout) == (1, True)
    assert world.run(helm, "rollback", "shop").returncode == 0
    assert world.until("Failed", "CrashLoop", says="Release b was rolled back", name="shop").status["rolledBack"]

    # Helm rewrites the ConfigMap's labels, and its checksum shows that nothing else has changed.
    undone = verdict("c", "image.tag=absent")
    assert (undone.returncode, "the old revisions are healthy" in undone.stdout) == (1, True), undone.stdout
    assert "Helm manages Deployment/web" in undone.stderr
    # Helm 4 applies server-side.
    forced = ["--force-conflicts"] if helm == "helm4" else []
    assert ("unless it has --force-conflicts" in undone.stderr) == bool(forced)
    assert verdict("d", "image.tag=3", *forced).returncode == 0
