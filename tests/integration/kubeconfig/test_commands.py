"""The real commands and the operator, with kubeconfigs and flags that decide where and as whom they act."""

from hack.cluster import eventually
from hack.objects import V1, V2, rule, target, workload
from tests.integration.kubeconfig.servers import socks_proxy


def impersonator(world):
    """The token of an account that may do nothing but act as others."""
    token = world.cluster.token(world.namespace, "actor")
    world.cluster.grant(world.namespace, "actor", [rule("", "users groups", "impersonate")], cluster_wide=True)
    return token


def ship(world, image):
    applied = world.apply(workload(image=image))
    generation = applied["metadata"]["generation"]
    eventually(lambda: world.get(applied)["status"].get("observedGeneration") == generation)
    return applied


def test_undo_writes_where_and_as_whom_kubectl_would(solo_world, rig):
    world = solo_world
    ship(world, V1)
    web = ship(world, V2)
    user = {**rig.plugin({"token": impersonator(world)}, f"echo >> {rig.dir}/runs"), "as": "ann"}
    a = rig.config(rig.front("a"), user, file="a", name="a", namespace=world.namespace)
    b = rig.config(rig.front("b"), file="b", name="b", namespace=world.namespace)
    rig.setenv("KUBECONFIG", f"{a}:{b}")

    def undo(*flags, **how):
        done, route = rig.rolloutgate("undo", "deploy/web", "--to-revision=1", "--yes", *flags, **how)
        return done, route, world.get(web)["spec"]["template"]["spec"]["containers"][0]["image"]

    done, route, image = undo()
    assert (done.returncode, route, image) == (5, {"a"}, V2), done.stderr
    assert 'User "ann" cannot' in done.stderr
    done, route, image = undo("--as-group=system:masters", under=["bash", "-c", f'"$@" --kubeconfig <(cat {a})', "-"])
    assert (done.returncode, route, image) == (0, {"a"}, V1), done.stderr
    assert (rig.dir / "runs").read_text() == "\n\n"


def test_every_command_acts_as_it_is_told(rig):
    rig.config()
    for words in (["status"], *([name, "web"] for name in ("wait", "explain", "history", "undo"))):
        done, _ = rig.rolloutgate(*words, "--as=ann", "--as-group=dev")
        assert (done.returncode, "is forbidden" in done.stderr) == (5, True), done.stderr
    for name in ("status", "run"):
        done, _ = rig.rolloutgate(name, "--as-group=dev")
        assert (done.returncode, done.stderr) == (2, "error: --as-group needs a user to act as. Add --as\n")


def test_the_operator_acts_as_another_through_a_socks_proxy(solo_world, rig, start_operator):
    world, proxy = solo_world, rig.serve(socks_proxy())
    cluster = {**rig.direct(), "proxy-url": f"socks5://127.0.0.1:{proxy.port}", "tls-server-name": "kubernetes"}
    kubeconfig = rig.config(cluster, {"token": impersonator(world), "as-groups": ["dev", "system:masters"]})
    operator = start_operator(world, f"--namespace={world.namespace}", "--as=ann", kubeconfig=kubeconfig)
    world.apply(workload())
    world.gate(target())
    world.until("Passed")
    assert set(proxy.seen) == {"socks to 127.0.0.1"}
    operator.stop()
