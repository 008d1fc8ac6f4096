"""When a feed calls itself current, and how long it waits. The test reports each step, as the kopf adapter does."""

import asyncio
import logging

import pytest

from rolloutgate.api.kinds import BUILT_IN, Key
from rolloutgate.judge import outage
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.errors import ApiError, ClusterError, UnreachableError
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.store import Store
from tests.kube.objects import CONFIG_MAP, body, deliver_list, page
from tests.support.virtual_time import in_virtual_time

# Longer than a feed waits before it trusts a watch.
CAUGHT_UP = 0.4


@pytest.fixture
def store():
    return Store(lambda *_: Availability(Access.READABLE))


@pytest.fixture
def reported():
    """The feed's access, each time that it reported a change."""
    return []


@pytest.fixture
def feed(store, reported):
    return Feed(BUILT_IN[CONFIG_MAP], None, store, lambda feed: reported.append(feed.availability.access))


async def current_after_a_watch(feed):
    feed.watch_opened()
    await asyncio.sleep(CAUGHT_UP)
    return feed.readable


@in_virtual_time
async def test_a_watch_makes_no_feed_current_that_has_no_finished_list(feed):
    assert not await current_after_a_watch(feed)
    feed.begin_list()
    await feed.take_page(page(5, body(1), more="next"))
    assert not await current_after_a_watch(feed)
    await deliver_list(feed, 5)
    feed.fail(ApiError(500, {}))
    assert await current_after_a_watch(feed)
    feed.fail(ApiError(410, {}))
    assert not await current_after_a_watch(feed)


@in_virtual_time
async def test_a_feed_whose_sink_raised_needs_a_new_list(feed, store):
    class Subscriber:
        def object_changed(self, *_, **__):
            raise ZeroDivisionError

    subscriber, topics = Subscriber(), [Key(CONFIG_MAP, "shop", "a")]
    await deliver_list(feed, 5, body(1))
    store.subscribe(subscriber, topics)
    feed.take_event("MODIFIED", body(6))
    assert not await current_after_a_watch(feed)
    with pytest.raises(ClusterError, match="bug"):
        await deliver_list(feed, 7, body(7))
    assert not await current_after_a_watch(feed)
    store.unsubscribe(subscriber, topics)
    await deliver_list(feed, 8, body(7))
    assert feed.readable


@pytest.mark.parametrize("version", [7, "text"])
@in_virtual_time
async def test_even_an_empty_list_overtakes_a_live_read(feed, store, version):
    before = store.list_counter(CONFIG_MAP, "shop")
    await deliver_list(feed, version)
    assert store.list_counter(CONFIG_MAP, "shop") != before


@pytest.mark.parametrize(("version", "overtakes"), [(7, False), ("text", True)])
@in_virtual_time
async def test_without_numbers_even_an_unfinished_list_overtakes_a_live_read(feed, store, version, overtakes):
    before = store.list_counter(CONFIG_MAP, "shop")
    feed.begin_list()
    await feed.take_page(page(version, body(version), more="next"))
    assert (store.list_counter(CONFIG_MAP, "shop") != before) == overtakes


@pytest.mark.parametrize(
    ("error", "access", "pause", "needs_list", "is_error"),
    [
        (ApiError(410, {}), Access.LOADING, 0, True, False),
        (ApiError(403, {}), Access.FORBIDDEN, 3, False, True),
        (ApiError(429, {}, retry_after=7), Access.LOADING, 7, False, True),
        (UnreachableError("no answer"), Access.LOADING, 0, False, True),
    ],
    ids=["expired", "forbidden", "throttled", "unreachable"],
)
@in_virtual_time
async def test_what_follows_an_error(feed, reported, error, access, pause, needs_list, is_error):
    await deliver_list(feed, 5)
    assert feed.fail(error) == pause
    assert (reported, feed.needs_list, feed.error is error) == ([Access.READABLE, access], needs_list, is_error)


@in_virtual_time
async def test_errors_are_reported_after_ten_seconds_and_logged_once(feed, reported, caplog):
    for seconds in (9.9, 0.2):
        feed.fail(UnreachableError("no answer"))
        assert reported == []
        await asyncio.sleep(seconds)
    feed.fail(UnreachableError("still no answer"))
    assert feed.availability == Availability(Access.FAILING, feed.resource, "still no answer")
    assert caplog.messages == ["Cannot watch configmaps: no answer"]


@in_virtual_time
async def test_a_failing_feed_gets_ten_more_seconds_when_another_recovers(feed, reported):
    for _ in range(2):
        feed.fail(ApiError(500, {}))
        await asyncio.sleep(11)
    feed.expect_recovery()
    feed.fail(ApiError(500, {}))
    assert reported == [Access.FAILING, Access.LOADING]
    await asyncio.sleep(11)
    feed.fail(ApiError(500, {}))
    assert reported[2:] == [Access.FAILING]


@pytest.mark.parametrize(("lasted", "pause"), [(4, 3), (40, 10), (3600, 30)])
@in_virtual_time
async def test_a_403_is_retried_less_often_as_it_lasts(feed, lasted, pause):
    feed.fail(ApiError(403, {}))
    await asyncio.sleep(lasted)
    assert feed.fail(ApiError(403, {})) == pytest.approx(pause)


@pytest.mark.parametrize(("before", "code", "warns"), [(False, 403, True), (True, 403, False), (True, 500, True)])
def test_a_403_that_an_earlier_feed_warned_of_is_no_new_warning(feed, caplog, before, code, warns):
    feed.forbidden_before = before
    feed.fail(ApiError(code, {}))
    assert any(record.levelno == logging.WARNING for record in caplog.records) == warns


@in_virtual_time
async def test_after_a_403_a_list_alone_is_not_enough(feed):
    feed.fail(ApiError(403, {}))
    await deliver_list(feed, 5)
    assert feed.availability.access is Access.FORBIDDEN
    assert await current_after_a_watch(feed)
    assert feed.error is None


@pytest.mark.parametrize("end", [Feed.watch_ended, lambda feed: feed.fail(ApiError(500, {}))], ids=["ends", "fails"])
@in_virtual_time
async def test_a_resumed_watch_that_stops_at_once_is_not_trusted(feed, reported, end):
    await deliver_list(feed, 5)
    feed.fail(ApiError(500, {}))
    feed.watch_opened()
    await asyncio.sleep(0.2)
    end(feed)
    await asyncio.sleep(CAUGHT_UP)
    assert reported == [Access.READABLE, Access.LOADING]


@pytest.mark.parametrize(("lives", "current"), [([0, 0], True), ([0, 0, 0], False), ([0, 0, 15, 0, 0], True)])
@in_virtual_time
async def test_three_watches_in_a_row_that_end_at_once_are_an_error(feed, lives, current):
    await deliver_list(feed, 5)
    for seconds in lives:
        feed.watch_opened()
        await asyncio.sleep(seconds)
        feed.watch_ended()
    assert feed.readable == current


@pytest.mark.parametrize(
    ("code", "seconds", "counts"), [(500, 5, True), (500, 1, False), (403, 5, False), (404, 5, False), (410, 5, False)]
)
@in_virtual_time
async def test_only_a_lasting_failure_of_the_server_is_an_outage(feed, code, seconds, counts):
    await deliver_list(feed, 5)
    feed.fail(ApiError(code, {}))
    await asyncio.sleep(seconds)
    await deliver_list(feed, 6)
    assert await current_after_a_watch(feed)
    assert (feed.last_outage != outage.NONE) == counts


@in_virtual_time
async def test_invalidating_a_feed_interrupts_its_watch(feed):
    await deliver_list(feed, 5)
    asyncio.get_running_loop().call_later(1, feed.invalidate)
    with pytest.raises(ApiError, match="410"):
        async with feed.until_invalidated():
            await asyncio.sleep(15)
