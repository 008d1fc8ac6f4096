"""The operator's store keeps no more of an object than some gate reads."""

import pytest

from rolloutgate.api import kinds
from rolloutgate.api.kinds import Key
from rolloutgate.judge.needs import Unabridged
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.change_log import ChangeLog
from rolloutgate.kube.store import Store
from tests.kube.objects import CONFIG_MAP, body

HOOK, FEW = {"helm.sh/hook": "test"}, {"owner": "shop"}
MANY = {f"note-{number}": "x" for number in range(33)}


class Subscriber:
    def object_changed(self, record, body, *, gone):
        pass


@pytest.fixture
def store():
    return Store(lambda *_: Availability(Access.READABLE), abridged=True)


@pytest.mark.parametrize(
    ("kind", "annotations", "kept"),
    [(kinds.POD, FEW | HOOK, HOOK), (CONFIG_MAP, FEW, FEW), (CONFIG_MAP, MANY | HOOK, HOOK)],
)
def test_which_annotations_are_kept(store, kind, annotations, kept):
    store.put(kind, body(1, annotations=annotations))
    record = store.get(Key(kind, "shop", "a"))
    assert (record.meta.annotations.keys(), record.abridged) == (kept.keys(), kept != annotations)


@pytest.mark.parametrize("version", [7, "opaque"])
def test_a_live_read_of_the_same_version_completes_an_object_that_is_wanted_whole(store, version):
    key, pod = Key(kinds.POD, "shop", "a"), body(version, annotations=FEW)
    store.put(kinds.POD, pod)
    store.put_reply(kinds.POD, pod)
    assert store.get(key).abridged
    store.subscribe(Subscriber(), [Unabridged(key)])
    store.put_reply(kinds.POD, pod)
    assert (store.get(key).abridged, store.get(key).meta.annotations.keys()) == (False, FEW.keys())
    store.put(kinds.POD, body(8, annotations=MANY))
    assert store.get(key).meta.annotations.keys() == MANY.keys()


def test_the_change_log_errs_towards_a_change_once_it_has_forgotten():
    log = ChangeLog()
    log.record("shop")
    between = log.latest
    log.record("ads")
    assert [log.any_since(between, each) for each in ("shop", "ads", "other")] == [False, True, False]
    log.forget_up_to(log.latest)
    assert [log.any_since(between, each) for each in ("shop", "ads")] == [True, True]
    assert not log.any_since(log.latest, "ads")
