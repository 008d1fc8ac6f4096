"""When a feed calls itself current, and which copy of an object the store keeps."""

import asyncio

import msgspec
import pytest

from rolloutgate.api import kinds
from rolloutgate.api.kinds import BUILT_IN, Key, Kind
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.decoding import read_page
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.gate_store import GateStore
from rolloutgate.kube.store import Store
from rolloutgate.kube.view import View

KIND = Kind("v1", "ConfigMap")
# Longer than a feed waits before it trusts a watch.
SETTLED = 0.4


def body(version, name="a", uid=None):
    return {"metadata": {"namespace": "shop", "name": name, "uid": uid or name, "resourceVersion": str(version)}}


def page(version, *items, more=""):
    metadata = {"resourceVersion": str(version), "continue": more}
    return read_page(msgspec.json.encode({"metadata": metadata, "items": items}))


class Rig:
    """A feed that the test drives, as kopf's session does."""

    def __init__(self, gates=False):
        self.sink = GateStore(lambda *_: None) if gates else Store(lambda *_: Availability(Access.READABLE))
        self.feed = Feed(kinds.GATES if gates else BUILT_IN[KIND], None, self.sink, lambda _: None)

    def list(self, version, *items):
        self.feed.begin_list()
        asyncio.run(self.feed.take_page(page(version, *items)))

    def read(self, body):
        self.sink.put_reply(body) if isinstance(self.sink, GateStore) else self.sink.put_reply(KIND, body)

    def held(self):
        if isinstance(self.sink, GateStore):
            return {gate.name: gate.version for gate in self.sink.by_name.values()}
        return {record.meta.name: record.meta.version for record in self.sink.all(KIND)}

    def current_after_a_watch(self):
        async def watch():
            self.feed.watch_opened()
            await asyncio.sleep(SETTLED)

        asyncio.run(watch())
        return self.feed.readable


@pytest.fixture(params=["objects", "gates"])
def rig(request):
    return Rig(request.param == "gates")


def test_a_watch_makes_no_feed_current_that_has_no_finished_list():
    rig = Rig()
    assert not rig.current_after_a_watch()
    rig.feed.begin_list()
    asyncio.run(rig.feed.take_page(page(5, body(1), more="next")))
    assert not rig.current_after_a_watch()
    rig.list(5)
    rig.feed.fail(ApiError(500, {}))
    assert rig.current_after_a_watch()
    rig.feed.fail(ApiError(410, {}))
    assert not rig.current_after_a_watch()


def test_a_feed_whose_sink_raised_needs_a_new_list():
    class Subscriber:
        def object_changed(self, *_, **__):
            raise ZeroDivisionError

    rig, subscriber, topics = Rig(), Subscriber(), [Key(KIND, "shop", "a")]
    rig.list(5, body(1))
    rig.sink.subscribe(subscriber, topics)
    rig.feed.take_event("MODIFIED", body(6))
    assert not rig.current_after_a_watch()
    with pytest.raises(ClusterError, match="bug"):
        rig.list(7, body(7))
    assert not rig.current_after_a_watch()
    rig.sink.unsubscribe(subscriber, topics)
    rig.list(8, body(7))
    assert rig.feed.readable


@pytest.mark.parametrize("first", [0, 1763000000000000000, 2**128])
def test_numbers_decide_which_copy_is_newer(rig, first):
    rig.list(first + 5, body(first + 1), body(first + 2, "b"))
    rig.read(body(first + 9))
    rig.feed.take_event("MODIFIED", body(first + 7))
    rig.feed.take_event("DELETED", body(first + 8, "b"))
    rig.read(body(first + 2, "b"))
    assert rig.held() == {"a": first + 9}


def test_without_numbers_the_watch_decides(rig):
    rig.list("m", body("z"), body("y", "b"), body("x", "c"))
    for version in "qp":
        rig.feed.take_event("MODIFIED", body(version))
    rig.read(body("q"))
    assert rig.held()["a"] == "p"
    rig.read(body("o"))
    rig.feed.take_event("DELETED", body("n", "b"))
    rig.read(body("y", "b"))
    assert rig.held() == {"a": "o", "c": "x"}
    rig.list("k", body("l"))
    assert rig.held() == {"a": "l"}


def test_without_numbers_a_write_is_not_undone_by_the_event_that_came_before_it():
    rig = Rig(gates=True)
    rig.list("m", body("z"))
    for version in "yx":
        rig.sink.put_reply(body(version), overwritten=rig.sink.by_name["shop", "a"])
    rig.feed.take_event("MODIFIED", body("y"))
    assert rig.held() == {"a": "x"}


@pytest.mark.parametrize("listed_at", [8, 20, 10**9], ids=["before the last list", "before the last event", "moved on"])
def test_a_list_after_a_restore_replaces_all_that_was_known(rig, listed_at):
    rig.list(10, body(1), body(2, "deleted"))
    rig.feed.take_event("DELETED", body(30, "deleted"))
    rig.feed.take_event("MODIFIED", body(40))
    rig.feed.take_event("ADDED", body(50, "later"))
    rig.list(listed_at, body(1), body(2, "deleted"))
    assert rig.held() == {"a": 1, "deleted": 2}
    rig.feed.take_event("MODIFIED", body(listed_at + 1))
    assert rig.held()["a"] == listed_at + 1


def test_one_kind_that_went_back_makes_all_list_again_once():
    async def scene():
        view, gates = View(None), Rig(gates=True).feed
        view.restores.add_feed(gates)
        feeds = [
            view.add_permanent_feed(kinds.POD, None, follow=False),
            view.add_permanent_feed(KIND, None, follow=False),
            gates,
        ]

        async def current_after_a_list(feed, version):
            feed.begin_list()
            await feed.take_page(page(version))
            return [each.readable for each in feeds]

        for feed in feeds:
            await current_after_a_list(feed, 100)
        assert await current_after_a_list(feeds[0], 90) == [True, False, False]
        assert await current_after_a_list(feeds[1], 91) == [True, True, False]

    asyncio.run(scene())


@pytest.mark.parametrize("version", [7, "text"])
def test_even_an_empty_list_overtakes_a_live_read(version):
    rig = Rig()
    before = rig.sink.list_counter(KIND, "shop")
    rig.list(version)
    assert rig.sink.list_counter(KIND, "shop") != before


def test_a_list_does_not_undo_a_read_that_overtook_it(rig):
    rig.list(10, body(1))
    rig.feed.begin_list()
    rig.read(body(30))
    rig.read(body(31, "b"))
    asyncio.run(rig.feed.take_page(page(20, body(1))))
    assert rig.held() == {"a": 30, "b": 31}
