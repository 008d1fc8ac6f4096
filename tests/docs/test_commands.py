"""The manual names the command line's flags and limits, and no flag that it lacks."""

import re

import pytest
from typer.main import get_command

from hack.tools import ROOT
from rolloutgate.cli.main import build
from rolloutgate.releases.files import limits

PROGRAM = get_command(build())
PAGE = (ROOT / "docs/commands.md").read_text()


def flags_in(text):
    return set(re.findall(r"(?<![-\w])--?[a-zA-Z][-a-z]*", text))


def flags_of(command):
    return {flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")}


def section(heading):
    return PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


@pytest.mark.parametrize("name", PROGRAM.commands)
def test_every_flag_is_documented(name):
    assert flags_of(PROGRAM.commands[name]) - flags_in(section(name) + section("Flags")) == set()


def test_the_programs_own_flags_are_documented():
    assert flags_of(PROGRAM) - flags_in(section("Flags")) == set()


@pytest.mark.parametrize("name", PROGRAM.commands)
def test_every_flag_in_a_table_exists(name):
    first_cells = re.findall(r"^\| (`-[^|]*)", section(name), re.MULTILINE)
    assert flags_in(" ".join(first_cells)) - flags_of(PROGRAM.commands[name]) == set()


@pytest.mark.parametrize(
    "words", [f"{limits.MAX_BYTES // 2**20} MiB", f"{limits.MAX_DEPTH} levels", f"{limits.MAX_ALIASED:,} values"]
)
def test_the_limits_on_files_are_listed(words):
    assert f"| {words}" in (ROOT / "docs/limits.md").read_text()
