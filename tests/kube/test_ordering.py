"""Which copy of an object is kept when lists, watches and live reads overtake each other, in both stores."""

import asyncio

import pytest

from rolloutgate.api import kinds
from rolloutgate.api.kinds import BUILT_IN
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.gate_store import GateStore
from rolloutgate.kube.store import Store
from tests.kube.objects import CONFIG_MAP, body, deliver_list, page


class Rig:
    """A store, and a feed into it that the test drives, as the kopf adapter does."""

    def __init__(self, gates):
        self.sink = GateStore(lambda *_: None) if gates else Store(lambda *_: Availability(Access.READABLE))
        self.feed = Feed(kinds.GATES if gates else BUILT_IN[CONFIG_MAP], "shop", self.sink, lambda _: None)

    def list(self, version, *items):
        asyncio.run(deliver_list(self.feed, version, *items))

    def read(self, body):
        self.sink.put_reply(body) if isinstance(self.sink, GateStore) else self.sink.put_reply(CONFIG_MAP, body)

    def held(self):
        if isinstance(self.sink, GateStore):
            return {gate.name: gate.version for gate in self.sink.by_name.values()}
        return {record.meta.name: record.meta.version for record in self.sink.all(CONFIG_MAP)}


@pytest.fixture(params=["objects", "gates"])
def rig(request):
    return Rig(gates=request.param == "gates")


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


def test_a_list_does_not_undo_a_read_that_overtook_it(rig):
    rig.list(10, body(1))
    rig.feed.begin_list()
    rig.read(body(30))
    rig.read(body(31, "b"))
    asyncio.run(rig.feed.take_page(page(20, body(1))))
    assert rig.held() == {"a": 30, "b": 31}


@pytest.mark.parametrize(
    ("older", "newer"),
    [(9, 10), (1763000000000000000, 1763000000000000001)],
    ids=["in another order as text", "equal as floats"],
)
@pytest.mark.parametrize("first", ["read", "event"])
def test_a_read_and_an_event_agree_whichever_comes_first(rig, older, newer, first):
    rig.list(5, body(1))
    deliveries = [rig.read, lambda each: rig.feed.take_event("MODIFIED", each)]
    early, late = deliveries if first == "read" else reversed(deliveries)
    early(body(newer))
    late(body(older))
    assert rig.held() == {"a": newer}


def test_a_list_removes_what_it_lacks_from_its_own_namespace_and_no_late_read_brings_that_back(rig):
    rig.list(5, body(1), body(2, "b"))
    rig.read(body(3, "elsewhere", namespace="other"))
    rig.list(9, body(1))
    rig.read(body(2, "b"))
    assert rig.held() == {"a": 1, "elsewhere": 3}


def test_nothing_is_removed_before_the_last_page(rig):
    rig.list(5, body(1), body(2, "b"), body(3, "c"))
    rig.feed.begin_list()
    asyncio.run(rig.feed.take_page(page(9, body(1), more="next")))
    assert rig.held() == {"a": 1, "b": 2, "c": 3}
    asyncio.run(rig.feed.take_page(page(9, body(2, "b"))))
    assert rig.held() == {"a": 1, "b": 2}


def test_an_event_from_before_the_list_and_a_bookmark_add_nothing(rig):
    rig.list(9)
    rig.feed.take_event("ADDED", body(8))
    rig.feed.take_event("BOOKMARK", {"metadata": {"resourceVersion": "12"}})
    assert rig.held() == {}


@pytest.mark.parametrize(("deleted_at", "recreated_at"), [(6, 7), ("q", "p")])
def test_a_late_deletion_spares_the_next_object_of_that_name(rig, deleted_at, recreated_at):
    rig.list(5, body(1))
    rig.read(body(recreated_at, uid="recreated"))
    rig.feed.take_event("DELETED", body(deleted_at))
    assert rig.held() == {"a": recreated_at}
