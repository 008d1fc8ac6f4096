from datetime import UTC, datetime, timedelta

import pytest

from rolloutgate.api import kinds
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.outage import NONE, latest, shared
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.outage_annotation import from_text, to_text
from rolloutgate.kube.outage_tracker import OutageTracker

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


def test_the_text_is_what_other_versions_read():
    assert to_text(NONE.then(T0, 10)) == (
        "ended=2026-01-01T00:00:00+00:00 calm_until=2026-01-01T00:00:20+00:00"
        " controllers_back=2026-01-01T00:01:05+00:00"
    )


def feed_after(outage):
    feed = Feed(kinds.GATES, None, None, lambda _: None)
    feed.last_outage = outage
    return feed


def test_a_broken_watch_affects_only_its_own_objects():
    broken, sound = feed_after(NONE.then(T0, 10)), feed_after(NONE)
    tracker = OutageTracker([broken, sound])
    assert tracker.affecting([broken, sound]) == NONE.then(T0, 10)
    assert tracker.affecting([sound]) == tracker.of_whole_server() == NONE


def test_a_slow_read_affects_every_object_but_does_not_count_again_at_once():
    tracker = OutageTracker([])
    tracker.read_took(3.9)
    assert tracker.affecting([]) == NONE
    tracker.read_took(4)
    first = tracker.affecting([])
    tracker.read_took(60)
    assert tracker.affecting([]) == first != NONE
    assert tracker.of_whole_server() == NONE


@pytest.mark.parametrize(
    ("ended_after_start", "own", "inherited"),
    [(-5, NONE, True), (5, NONE, False), (5, NONE.then(datetime(2001, 1, 1, tzinfo=UTC), 10), True)],
    ids=["before this process began", "while it watched undisturbed", "when it had an outage too"],
)
def test_which_outage_of_another_replica_is_inherited(ended_after_start, own, inherited):
    tracker = OutageTracker([feed_after(own)])
    theirs = NONE.then(datetime.now(UTC) + timedelta(seconds=ended_after_start), 10)
    tracker.inherit(theirs)
    assert tracker.affecting([]) == (theirs if inherited else NONE)


@pytest.mark.parametrize(
    ("slow", "affected"),
    [
        pytest.param([(kinds.JOB, None)], ["Job in shop", "Job in ads"], id="one kind"),
        pytest.param([(kinds.JOB, "shop"), (kinds.POD, "shop")], ["Job in shop", "Pod in shop"], id="long lists"),
        pytest.param([(kinds.Kind("a.io/v1", "A"), None), (kinds.POD, None)], ["Pod in shop"], id="a custom kind too"),
        pytest.param(
            [(kinds.JOB, None), (kinds.POD, None)],
            ["Job in shop", "Job in ads", "Pod in shop", "Service in shop"],
            id="two built-in kinds",
        ),
    ],
)
def test_whom_slow_reads_affect(slow, affected):
    tracker = OutageTracker([])
    for kind, namespace in slow:
        tracker.read_took(5, kind, namespace)
    scopes = [Scope(kinds.JOB, "shop"), Scope(kinds.JOB, "ads"), Scope(kinds.POD, "shop"), Scope(kinds.SERVICE, "shop")]
    hit = [scope for scope in scopes if tracker.affecting([], [scope]) != NONE]
    assert [f"{scope.kind.name} in {scope.namespace}" for scope in hit] == affected


def test_a_slow_read_affects_every_kind_if_the_lease_timed_out_meanwhile():
    tracker = OutageTracker([])
    tracker.lease_timed_out()
    assert tracker.affecting([]) == NONE
    tracker.read_took(5, kinds.JOB, "shop")
    assert tracker.affecting([], [Scope(kinds.POD, "ads")]) != NONE
