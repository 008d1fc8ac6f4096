"""How `wait` reads -l and --all, before it reaches a cluster."""

import pytest

from rolloutgate.releases.targets.local_gate import GateSettings
from rolloutgate.releases.wait.request import AwaitedGates, read_request
from tests.cli.offline import refusal, run


def request(*words, **flags):
    return read_request(words, (), GateSettings(), warn=pytest.fail, **flags)


@pytest.mark.parametrize("words", [(), ("rgate",), ("RolloutGate",), ("rolloutgates.rolloutgate.io,rgate",)])
def test_gates_are_selected_with_or_without_their_kind(words):
    assert request(*words, selector="a==b") == AwaitedGates({}, {"labelSelector": "a=b"}, None, False)
    assert request(*words, select_all=True, release="2") == AwaitedGates({}, {}, "2", False)


def test_a_kind_with_no_selection_is_a_gates_name():
    assert request("deploy").names == {("", "deploy"): None}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("deploy -l a=b --all", "either -l or --all"),
        ("deploy --selector=", "--selector is empty"),
        ("deploy --selector= --all", "--selector is empty"),
        ("deploy -l a=b&c", "not a valid label value"),
        ("deploy/web --all", "take no name"),
        ("deploy web -l a=b", "take no name"),
        ("deploy sts --all", "such as deploy or deploy,sts"),
        ("deploy, --all", "'deploy,' is not a list of kinds"),
        ("deploy?x --all", "is not a list of kinds"),
        ("deploy,sts", "needs -l or --all"),
        ("deploy,sts web", "needs -l or --all"),
        ("all --all", "all is not a kind"),
        ("deploy,rgate --all", "either gates or objects"),
        ("--all -f -", "in one way"),
        ("deploy -l a=b -f -", "in one way"),
        ("deploy --all --release=1", "--release needs a gate"),
        ("deploy --all --exclude=deploy/web", "--exclude goes with -f"),
        ("rgate --all --stable=1s", "A gate has its settings in its spec"),
    ],
)
def test_bad_usage(line, words, tmp_path):
    assert words in refusal(run("wait", *line.split(), "--kubeconfig", tmp_path / "absent"))
