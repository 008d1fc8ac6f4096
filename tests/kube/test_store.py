"""What the store holds, how it finds it, and whom it tells. `test_ordering.py` has which copy it keeps."""

import pytest

from rolloutgate.api import kinds
from rolloutgate.api.kinds import Key
from rolloutgate.api.selectors import Selector
from rolloutgate.judge.needs import Scope, WithLabel
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.decoding import decode
from rolloutgate.kube.store import Store
from rolloutgate.kube.tombstones import ALL_VERSIONS, Tombstones
from tests.kube.objects import CONFIG_MAP, body

KEY, SCOPE = Key(CONFIG_MAP, "shop", "a"), Scope(CONFIG_MAP, "shop")


class Subscriber:
    """Keeps what it is told, as the version and whether the object is gone."""

    def __init__(self, store, *topics):
        self.told, self.last = [], None
        store.subscribe(self, topics)

    def object_changed(self, record, body, *, gone):
        self.told.append((record.meta.version, gone))
        self.last = record, body


@pytest.fixture
def store():
    return Store(lambda *_: Availability(Access.READABLE))


def owned(version, app="web", owner="parent", **options):
    return body(version, labels={"app": app}, ownerReferences=[{"uid": owner}], **options)


def names(records):
    return [record.meta.name for record in records]


def test_the_indexes_follow_labels_owners_and_deletions(store):
    def found(app, owner):
        selected = store.select(CONFIG_MAP, "shop", Selector(match_labels={"app": app}))
        return names(selected), names(store.children(owner))

    store.put(CONFIG_MAP, owned(1))
    store.put(CONFIG_MAP, owned(2, "db", "other", name="b"))
    assert found("web", "parent") == (["a"], ["a"])
    store.put(CONFIG_MAP, owned(3, "db", "other"))
    assert found("web", "parent") == ([], [])
    assert found("db", "other") == (["a", "b"], ["b", "a"])
    store.delete(CONFIG_MAP, owned(4, "db", "other"))
    assert found("db", "other") == (["b"], ["b"])


@pytest.mark.parametrize(
    ("topic", "twin"),
    [
        (KEY, KEY._replace(name="b")),
        (SCOPE, Scope(CONFIG_MAP, "other")),
        (SCOPE, Scope(kinds.POD, "shop")),
        ("parent", "other"),
        (WithLabel(SCOPE, "app", "web"), WithLabel(SCOPE, "app", "db")),
    ],
    ids=["object", "namespace", "kind", "owner", "label"],
)
def test_only_the_subscribers_of_an_object_are_told(store, topic, twin):
    subscriber, other = Subscriber(store, topic), Subscriber(store, twin)
    store.put(CONFIG_MAP, owned(1))
    store.put(CONFIG_MAP, owned(2))
    store.delete(CONFIG_MAP, owned(3))
    assert (subscriber.told, other.told) == ([(1, False), (2, False), (2, True)], [])


@pytest.mark.parametrize(
    ("topic", "change"), [(WithLabel(SCOPE, "app", "web"), {"app": "db"}), ("parent", {"owner": "other"})]
)
def test_a_subscriber_is_told_once_when_an_object_leaves_its_topic(store, topic, change):
    store.put(CONFIG_MAP, owned(1))
    subscriber = Subscriber(store, topic)
    store.put(CONFIG_MAP, owned(2, **change))
    store.put(CONFIG_MAP, owned(3, **change))
    assert subscriber.told == [(2, False)]


def test_a_change_is_told_once_and_only_while_subscribed(store):
    subscriber, other = Subscriber(store, KEY, SCOPE), Subscriber(store, KEY)
    store.put(CONFIG_MAP, body(1))
    store.put(CONFIG_MAP, body(1))
    store.unsubscribe(subscriber, [KEY, SCOPE])
    store.put(CONFIG_MAP, body(2))
    assert (subscriber.told, other.told) == ([(1, False)], [(1, False), (2, False)])


def test_a_first_list_tells_only_of_objects_that_were_held_before(store):
    subscriber = Subscriber(store, KEY)
    store.put(CONFIG_MAP, body(1), witnessed=False)
    store.put(CONFIG_MAP, body(2), witnessed=False)
    assert subscriber.told == [(2, False)]


@pytest.mark.parametrize("witnessed", [True, False])
def test_a_pod_is_stamped_as_ready_only_if_that_was_seen_to_happen(store, witnessed):
    store.put(
        kinds.POD, {**body(1), "status": {"conditions": [{"type": "Ready", "status": "True"}]}}, witnessed=witnessed
    )
    (pod,) = store.all(kinds.POD)
    assert (pod.seen_ready is not None) == witnessed


def test_a_job_that_finishes_as_it_is_deleted_is_told_as_finished(store):
    subscriber = Subscriber(store, Scope(kinds.JOB, "shop"))
    last = {**body(2), "status": {"conditions": [{"type": "Complete", "status": "True"}]}}
    store.put(kinds.JOB, body(1))
    store.delete(kinds.JOB, last)
    job, whole = subscriber.last
    assert (job.complete, whole, store.all(kinds.JOB)) == (True, last, [])


@pytest.mark.parametrize(("reason", "kept"), [("FailedMount", ["a"]), ("BackOff", [])])
def test_only_events_that_a_rule_reads_are_kept(store, reason, kept):
    store.put(kinds.EVENT, {**body(1), "reason": reason})
    assert names(store.all(kinds.EVENT)) == kept


def test_an_object_that_cannot_be_decoded_is_unreadable_until_it_is_mended(store):
    raw = b'{"data":1e999,"metadata":{"namespace":"shop","name":"a","resourceVersion":"1"}}'
    store.put(CONFIG_MAP, decode(raw, partial=True))
    assert store.unreadable == {KEY}
    store.put(CONFIG_MAP, body(2))
    assert store.unreadable == set()


@pytest.mark.parametrize(("uid", "left"), [("a", []), ("recreated", ["a"])])
def test_a_404_removes_only_the_object_that_was_held_when_the_read_began(store, uid, left):
    store.put(CONFIG_MAP, body(1))
    held = store.get(KEY)
    store.put(CONFIG_MAP, body(2, uid=uid))
    store.found_missing(held)
    store.put(CONFIG_MAP, body(3))
    assert names(store.all(CONFIG_MAP)) == left


def test_what_a_list_does_not_hold_is_told_as_gone(store):
    store.put(CONFIG_MAP, body(1))
    subscriber = Subscriber(store, KEY)
    store.prune(CONFIG_MAP, "shop", set(), 5)
    assert subscriber.told == [(1, True)]


@pytest.mark.parametrize(("listed", "overtakes"), [(None, True), ("shop", True), ("other", False)])
def test_a_list_overtakes_the_live_reads_of_its_own_scope(store, listed, overtakes):
    before = store.list_counter(*SCOPE)
    store.prune(CONFIG_MAP, listed, set(), 5)
    assert (store.list_counter(*SCOPE) != before) == overtakes


@pytest.mark.parametrize(
    ("deletions", "version", "deleted"),
    [
        ([], 5, False),
        ([5], 4, True),
        ([5], 5, True),
        ([5], 6, False),
        ([9, 5], 7, True),
        ([ALL_VERSIONS, 5], 10**30, True),
        (["x"], "x", True),
        (["x"], "a", False),
    ],
)
def test_a_tombstone_covers_the_copies_up_to_its_version(deletions, version, deleted):
    tombstones = Tombstones()
    for each in deletions:
        tombstones.add("uid", each)
    assert (tombstones.is_deleted("uid", version), tombstones.is_deleted("other", version)) == (deleted, False)


def test_the_oldest_tombstone_makes_room():
    tombstones = Tombstones()
    for uid in range(10_001):
        tombstones.add(str(uid), 5)
    assert [tombstones.is_deleted(uid, 5) for uid in ("0", "1", "10000")] == [False, True, True]
