"""docs/python.md lists what the package exports, and its examples run. Those that wait are in tests/integration."""

import dataclasses
import inspect
import re
import shutil

import pytest

import rolloutgate
from tests.cli.offline import SHOP
from tests.library.examples import PAGE, example, section


def first_column(text):
    return {name for cell in re.findall(r"^\| ([^|]*)", text, re.MULTILINE) for name in re.findall(r"`(\w+)`", cell)}


def test_the_names_are_those_exported():
    assert first_column(PAGE.split("\n## ")[0]) == set(rolloutgate.__all__)


@pytest.mark.parametrize("name", ["check", "wait_for_gate", "wait_for_objects"])
def test_the_arguments_are_those_taken(name):
    assert first_column(section(name)) == set(inspect.signature(getattr(rolloutgate, name)).parameters)


def test_the_fields_are_those_returned():
    assert first_column(section("Results")) == {
        "passed",
        *(each.name for each in dataclasses.fields(rolloutgate.Result)),
    }


def test_the_example_of_check(tmp_path, monkeypatch, capsys):
    shutil.copy(SHOP, tmp_path / "dump.yaml")
    monkeypatch.chdir(tmp_path)
    exec(example("check"), {})
    assert capsys.readouterr().out.startswith("Failed Deployment api CrashLoop\n")


def test_the_example_of_an_error(capsys):
    exec(example("Errors"), {})
    assert f"print(error)  # {capsys.readouterr().out}" in example("Errors")
