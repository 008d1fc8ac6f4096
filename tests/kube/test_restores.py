"""Which feeds list again when resourceVersions go back."""

import pytest

from rolloutgate.api import kinds
from rolloutgate.api.kinds import BUILT_IN, Kind, Resource
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.restores import RestoreHandler
from rolloutgate.kube.store import Store
from rolloutgate.kube.view import View
from tests.kube.objects import CONFIG_MAP, deliver_list
from tests.support.virtual_time import in_virtual_time

WIDGETS = Resource(Kind("example.com/v1", "Widget"), "widgets")


def new_feed(resource):
    return Feed(resource, None, Store(lambda *_: Availability(Access.READABLE)), lambda _: None)


@in_virtual_time
async def test_one_kind_that_went_back_makes_all_list_again_once():
    view, gates = View(None), new_feed(kinds.GATES)
    view.restores.add_feed(gates)
    feeds = [*(view.add_permanent_feed(kind, None, follow=False) for kind in (kinds.POD, CONFIG_MAP)), gates]

    async def current_after_a_list(feed, version):
        await deliver_list(feed, version)
        return [each.readable for each in feeds]

    for feed in feeds:
        await current_after_a_list(feed, 100)
    assert await current_after_a_list(feeds[0], 100) == [True, True, True]
    assert await current_after_a_list(feeds[0], 90) == [True, False, False]
    assert await current_after_a_list(feeds[1], 91) == [True, True, False]


@pytest.mark.parametrize(
    ("kind", "relisted"),
    [(kinds.POD, [True, True, True]), (kinds.GATE, [True, True, True]), (WIDGETS.kind, [False, False, True])],
    ids=["built in", "gate", "perhaps aggregated"],
)
@in_virtual_time
async def test_a_read_that_went_back_speaks_for_other_kinds_only_if_it_came_from_etcd(kind, relisted):
    restores, feeds = RestoreHandler(), [new_feed(each) for each in (BUILT_IN[kinds.POD], kinds.GATES, WIDGETS)]
    for feed in feeds:
        restores.add_feed(feed)
        await deliver_list(feed, 100)
    restores.read_went_backwards(kind)
    assert [feed.needs_list for feed in feeds] == relisted
