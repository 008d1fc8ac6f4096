"""A program written against 0.1 keeps working, through the aliases in rolloutgate/_compat.py."""

import inspect
import pkgutil
import subprocess
import sys
from inspect import Parameter
from itertools import takewhile
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "names-0.1.txt").read_text().splitlines()
RELEASED = {module: names for module, *names in (line.split() for line in LINES if not line.startswith("#"))}


def assert_takes(thing, recorded):
    """Any call that the recorded parameters allowed binds each argument to the parameter of the same name."""
    words = list(filter(None, recorded.split(",")))
    signature = inspect.signature(thing)
    stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
    variadic = {stars[each.kind] + each.name for each in signature.parameters.values() if each.kind in stars}
    assert {each for each in words if each.startswith("*")} <= {"*", *variadic}

    names = [each.rstrip("=") for each in words if not each.startswith("*")]
    positional = names[: len(list(takewhile(lambda each: not each.startswith("*"), words)))]
    bound = signature.bind(*positional, **{each: each for each in names[len(positional) :]})
    assert bound.arguments == {each: each for each in names}
    signature.bind(**{each: None for each in names if each in words})


@pytest.mark.parametrize("module", RELEASED)
def test_every_name_is_still_there_and_takes_the_same_arguments(module):
    pkgutil.resolve_name(module)
    for entry in RELEASED[module]:
        name, called, parameters = entry.removesuffix(")").partition("(")
        thing = pkgutil.resolve_name(f"{module}:{name}")
        if called:
            assert_takes(thing, parameters)


@pytest.mark.parametrize("recorded", ["a,c=", "b,a", "a,b=,*,d=", "a=", "*args"])
def test_that_check_notices_other_parameters(recorded):
    def function(a, b=None, *, c=None): ...

    assert_takes(function, "a,b=,*,c=")
    with pytest.raises((AssertionError, TypeError)):
        assert_takes(function, recorded)


PROGRAM = """
import pickle
from datetime import UTC, datetime

import rolloutgate.judge.kinds.deployment
from rolloutgate.api.gate import read_gate
from rolloutgate.cli.exits import *
from rolloutgate.cli.files import yaml_documents
from rolloutgate.judge.finding import Clock
from rolloutgate.judge.gate import judge
from rolloutgate.judge.snapshot import Snapshot
from rolloutgate.kube.lease import Elector

now = datetime(2026, 1, 1, tzinfo=UTC)
spec = {"targets": [{"kind": "Deployment", "name": "web"}]}
gate = read_gate({"metadata": {"name": "shop", "namespace": "shop", "generation": 1}, "spec": spec})
print(judge(gate, Snapshot(), now).status.reason)
print(Clock(now).reached(now, 5), CommandError("no").code is Code.BAD_INPUT)
print(yaml_documents.dump([{"a": "yes"}]).strip(), callable(rolloutgate.judge.kinds.deployment.judge))
print(Elector(None, "shop", "lease", "me", print).working)
print(pickle.loads(b"crolloutgate.cli.exits\\nCommandError\\n.") is CommandError)
"""


def test_a_program_written_against_0_1_runs_in_a_fresh_process():
    done = subprocess.run([sys.executable, "-W", "error", "-c", PROGRAM], capture_output=True, text=True)
    assert (done.stderr, done.stdout.splitlines()) == ("", ["NotFound", "False True", 'a: "yes" True', "False", "True"])


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError, match="Cases"):
        from rolloutgate.judge.rows import Cases  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import rolloutgate.judge.kinds.widget  # noqa: F401
