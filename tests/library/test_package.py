"""What importing the package costs, and what its lower layers leave to the caller."""

import ast
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

import rolloutgate

HEAVY = {"aiohttp", "kopf", "yaml", "typer", "rich"}


def test_names_are_imported_at_their_first_use():
    loaded = "print(*sys.modules)"
    script = f"import sys, rolloutgate; dir(rolloutgate); {loaded}; from rolloutgate import *; {loaded}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    before, after = (HEAVY & set(line.split()) for line in done.stdout.splitlines())
    assert (before, after) == (set(), {"aiohttp", "yaml"})


def test_only_the_exported_names_are_listed():
    assert [name for name in dir(rolloutgate) if not name.startswith("__")] == rolloutgate.__all__
    assert [getattr(rolloutgate, name).__name__ for name in rolloutgate.__all__] == rolloutgate.__all__
    assert not hasattr(rolloutgate, "wait")
    assert files(rolloutgate).joinpath("py.typed").is_file()


def prints_or_exits(source):
    used = {ast.unparse(node) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name | ast.Attribute)}
    return used & {"print", "input", "SystemExit", "sys.exit", "os._exit", "sys.stdout", "sys.stderr"}


@pytest.mark.parametrize("package", ["releases", "_library"])
def test_nothing_prints_or_exits(package):
    modules = list((Path(rolloutgate.__file__).parent / package).rglob("*.py"))
    assert modules
    assert {each.name: found for each in modules if (found := prints_or_exits(each.read_text()))} == {}


def test_printing_and_exiting_are_found():
    assert prints_or_exits("print(sys.stdin); sys.exit(1)") == {"print", "sys.exit"}
