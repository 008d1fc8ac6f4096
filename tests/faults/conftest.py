from contextlib import ExitStack
from typing import NamedTuple

import pytest

from hack.operator_process import Operator
from hack.proxy import Proxy
from hack.world import World


class Rig(NamedTuple):
    world: World
    proxy: Proxy
    operator: Operator


@pytest.fixture
def proxied(start_operator):
    """`proxied(world, *flags, user=None)` starts an operator for that namespace, behind a proxy of its own."""
    with ExitStack() as stack:

        def start(world, *flags, user=None, opaque_versions=False, **options):
            proxy = stack.enter_context(Proxy(world.cluster, opaque_versions=opaque_versions))
            kubeconfig = proxy.kubeconfig(user, world.namespace)
            operator = start_operator(world, f"--namespace={world.namespace}", *flags, kubeconfig=kubeconfig, **options)
            stack.callback(operator.stop_cleanly)  # Before its proxy goes.
            return Rig(world, proxy, operator)

        yield start


@pytest.fixture
def rig(solo_world, proxied):
    """A namespace, a proxy, and an operator behind it. The operator must outlive whatever the test does."""
    rig = proxied(solo_world)
    yield rig
    assert rig.operator.running()
    assert "Traceback" not in rig.operator.log()
