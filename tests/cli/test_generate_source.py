"""`generate --repository --commit`."""

import pytest

from hack.objects import workload
from tests.cli.generating import attempt, gate, generate
from tests.support.notifications import SHA, SOURCE

COMMIT = f"--commit={SHA}"


def test_the_commit_goes_in_the_spec_only_if_asked_for():
    assert generate([workload()], "--stamp", "--repository=acme/shop", COMMIT)[-1]["spec"]["source"] == SOURCE
    assert "source" not in generate([workload()], "--stamp")[-1]["spec"]


def test_the_gate_in_the_input_can_name_the_repository():
    assert (
        generate([workload(), gate(source={"repository": "acme/shop"})], "--stamp", COMMIT)[-1]["spec"]["source"]
        == SOURCE
    )


def test_a_short_commit_of_digits_stays_text_and_gets_a_warning():
    flags = "--stamp", "--repository=acme/shop", "--commit=1234567"
    assert generate([workload()], *flags)[-1]["spec"]["source"]["commit"] == "1234567"
    assert "whole SHA" in attempt([workload()], *flags).stderr


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--repository=acme/shop", COMMIT], "--commit needs --stamp"),
        (["--stamp", COMMIT], "--commit needs --repository"),
        (["--stamp", "--repository=acme/shop"], "--repository needs --commit"),
        (["--stamp", "--repository=acme/shop", "--commit=main"], "is not a SHA"),
        (["--stamp", "--repository=acme/shop", "--commit="], "is not a SHA"),
        (["--stamp", "--repository=https://hunter2@example.com/acme/shop", COMMIT], "and not its URL"),
        (["--stamp", "--repository=acme/..", COMMIT], "such as owner/name"),
    ],
)
def test_refusals(flags, words):
    result = attempt([workload()], *flags)
    said = " ".join(result.stderr.replace("│", " ").split())
    assert (result.exit_code, words in said, "hunter2" in said) == (2, True, False)
