"""Fixtures for tests that meet a real API server. A test that asks for none of them starts nothing.

CONTRIBUTING.md shows how to use them.
"""

import re
import secrets
from contextlib import ExitStack
from pathlib import Path

import pytest

from hack.cluster import Cluster, eventually
from hack.controlplane import ControlPlane
from hack.operator_process import Operator, OperatorView
from hack.processes import tail
from hack.world import World
from tests.support.shared import PRIVATE, Services

SERVICES = pytest.StashKey[Services]()
# Titles, and functions that give their text, for the report of a failed test.
EVIDENCE = pytest.StashKey[list]()


def pytest_configure(config):
    config.stash[SERVICES] = Services(getattr(config, "workerinput", {}).get("services"))


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["services"] = str(node.config.stash[SERVICES].dir)


def pytest_sessionfinish(session):
    session.config.stash[SERVICES].release()


def pytest_unconfigure(config):
    config.stash[SERVICES].close()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "alone" in item.fixturenames:
            item.add_marker("serial")
    result = yield
    items.sort(key=lambda item: ("alone" in item.fixturenames, item.get_closest_marker("serial") is not None))
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and call.when != "teardown":
        report.sections.extend((title, text()) for title, text in item.stash.get(EVIDENCE, []))
    return report


def show_on_failure(request, title, text):
    request.node.stash.setdefault(EVIDENCE, []).append((title, text))


@pytest.fixture(scope="session")
def services(pytestconfig):
    yield pytestconfig.stash[SERVICES]
    pytestconfig.stash[SERVICES].release()


@pytest.fixture(scope="session")
def cluster(services):
    """The run's control plane, with the CRD and three simulated nodes."""
    return Cluster(Path(services.get("cluster")["kubeconfig"]))


@pytest.fixture(scope="session")
def operator(services, cluster):
    """The run's operator, with default flags. It judges every gate but those of solo worlds."""
    address = services.get("operator", cluster.kubeconfig)
    return OperatorView(*address["ports"], Path(address["log"]))


@pytest.fixture(scope="session")
def gate_defaults():
    """Short clocks for `world.gate()`, since simulated pods start at once."""
    return {"stableSeconds": 1, "failureGraceSeconds": 3}


@pytest.fixture
def make_world(request, gate_defaults):
    """`make_world(cluster, solo=False)` gives a further namespace, checked and deleted after the test."""
    worlds = []

    def make(cluster, solo=False):
        stem = re.sub("[^a-z0-9]+", "-", request.node.name.lower().removeprefix("test_"))[:40].strip("-")
        namespace = f"{stem}-{secrets.token_hex(3)}"
        world = World(cluster, namespace, {PRIVATE: namespace} if solo else {}, gate_defaults)
        worlds.append(world)
        show_on_failure(request, f"gates in {namespace}", world.timeline)
        return world

    yield make
    for world in worlds:
        world.close()
    for world in worlds:
        world.check_conditions()


@pytest.fixture
def world(request, cluster, operator, make_world):
    """A namespace whose gates the shared operator judges."""
    world = make_world(cluster)
    start = len(operator.log())

    def log():
        # Lines about this namespace, and whatever is not routine.
        lines = operator.log()[start:].splitlines()
        return "\n".join([line for line in lines if world.namespace in line or "INFO" not in line.upper()][-150:])

    show_on_failure(request, "shared operator", log)
    # If it has died, say so now, and spare every later test its timeouts.
    eventually(operator.healthy, 5, lambda: f"the shared operator answers:\n{tail(operator.log_file, 50)}")
    return world


@pytest.fixture
def solo_world(cluster, make_world):
    """A namespace whose gates nobody judges, until the test calls `start_operator`."""
    return make_world(cluster, solo=True)


@pytest.fixture
def start_operator(request, make_world):
    """`start_operator(world, *flags, kubeconfig=None, env=None, wait=True)` runs an operator for this test.

    It judges only that world's gates, unless the flags hold a `--gate-selector` or `--namespace` of their own.
    If it still runs when the test ends, it must stop cleanly.
    """
    operators = []

    def start(world, *flags, wait=True, **options):
        if not any(flag.split("=")[0] in ("--gate-selector", "--namespace", "-n") for flag in flags):
            flags += tuple(f"--gate-selector={key}={value}" for key, value in world.labels.items())
        operator = Operator(world.cluster, *flags, **options)
        operators.append(operator)
        show_on_failure(request, f"operator {len(operators)}", lambda: tail(operator.log_file, 150))
        return operator.start(wait)

    yield start
    with ExitStack() as stack:
        for operator in operators:
            stack.callback(operator.close)
            stack.callback(operator.stop_cleanly)


@pytest.fixture
def alone(services):
    """The test runs last, by itself, after the shared cluster has gone. It may start a `ControlPlane` of its own."""
    with services.alone():
        yield


@pytest.fixture
def private_cluster(alone):
    """A control plane that the test may break: `stop_apiserver()`, `start_apiserver()`, `remove_crd()`."""
    with ControlPlane() as plane:
        plane.install_crd()
        yield plane


@pytest.fixture
def private_world(private_cluster, make_world):
    """A namespace on `private_cluster`, with no operator until the test calls `start_operator`."""
    return make_world(private_cluster)
