import pytest

from rolloutgate.api import kinds
from rolloutgate.api.gate import read_gate
from rolloutgate.api.versions import is_older, is_same_or_older, read_version
from rolloutgate.judge.objects.records import read_meta

LONG = "1763000000000000000"


@pytest.mark.parametrize("text", ["7", LONG, str(2**128), "9" * 5000, "007", "0", "-1", "1_000", "٣", "a1b2", "1.5"])
def test_a_version_goes_back_to_the_server_as_it_came(text):
    body = {"metadata": {"name": "web", "resourceVersion": text}}
    assert str(read_gate(body).version) == str(read_meta(kinds.POD, body).version) == text


@pytest.mark.parametrize(
    ("first", "second", "older", "same_or_older"),
    [
        ("9", "10", True, True),
        ("10", "9", False, False),
        ("9", "9", False, True),
        (LONG, LONG[:-1] + "1", True, True),
        ("9" * 18, LONG, True, True),
        (str(2**128), str(2**128 + 1), True, True),
        ("a", "b", False, False),
        ("a", "a", False, True),
        ("9", "a", False, False),
        ("", "9", False, False),
        ("", "", False, False),
        (None, None, False, False),
    ],
)
def test_only_numbers_have_an_order(first, second, older, same_or_older):
    first, second = read_version(first), read_version(second)
    assert (is_older(first, second), is_same_or_older(first, second)) == (older, same_or_older)
