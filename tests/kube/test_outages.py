from datetime import UTC, datetime, timedelta

import pytest

from rolloutgate.judge.outage import NONE, latest, shared
from rolloutgate.kube.outage_annotation import from_text, to_text

T0 = datetime(2026, 1, 1, tzinfo=UTC)


def waits(outage):
    return [(moment - T0).total_seconds() for moment in outage]


@pytest.mark.parametrize(("seconds", "calm", "controllers"), [(2, 15, 17), (10, 20, 65), (3600, 60, 130)])
def test_the_wait_grows_with_the_outage_within_bounds(seconds, calm, controllers):
    assert waits(NONE.then(T0, seconds)) == [0, calm, controllers]


def test_a_short_outage_does_not_end_the_wait_after_a_long_one():
    long, later = NONE.then(T0, 3600), T0 + timedelta(seconds=10)
    assert waits(long.then(later, 2)) == [10, 60, 130]
    assert waits(latest([NONE.then(later, 2), NONE, long])) == [10, 60, 130]
    assert latest([NONE]) == latest([]) == NONE


def test_only_what_every_watch_has_been_through_is_an_outage_of_the_server():
    assert shared([NONE.then(T0, 10), NONE.then(T0, 3600)]) == NONE.then(T0, 10)
    assert shared([NONE.then(T0, 10), NONE]) == shared([]) == NONE


def test_an_outage_survives_as_text():
    assert from_text(to_text(NONE.then(T0, 3600)), T0) == NONE.then(T0, 3600)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ended=yesterday",
        to_text(NONE.then(T0 + timedelta(hours=1), 10)),
        to_text(NONE.then(T0, 10)._replace(calm_until=T0 + timedelta(hours=1))),
    ],
)
def test_no_text_holds_verdicts_back_for_longer_than_an_outage_would(text):
    assert from_text(text, T0) == NONE
