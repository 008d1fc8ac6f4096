"""The requests that a feed makes of a real API server."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest

from hack.objects import resource
from hack.proxy import Proxy
from rolloutgate.api.kinds import BUILT_IN
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.store import Store
from tests.kube.objects import CONFIG_MAP, body
from tests.kube.virtual_client import connect, until
from tests.support.virtual_time import in_virtual_time

LIST, WATCH = ("list", 200), ("watch", 200)


class Rig:
    """A feed of a namespace's labelled ConfigMaps, behind a proxy."""

    def __init__(self, world, proxy):
        self.world, self.proxy = world, proxy
        self.store = Store(lambda *_: Availability(Access.READABLE))
        self.feed = Feed(BUILT_IN[CONFIG_MAP], world.namespace, self.store, lambda _: None, {"labelSelector": "app"})

    def create(self, name):
        return self.world.apply(resource("v1", "ConfigMap", name, metadata={"labels": {"app": "web"}}))

    def held(self):
        return {record.meta.name for record in self.store.all(CONFIG_MAP)}

    @asynccontextmanager
    async def following(self):
        async with connect(self.proxy.kubeconfig()) as client:
            task = asyncio.create_task(self.feed.follow(client))
            try:
                yield client
            finally:
                task.cancel()
                await asyncio.wait([task])
            assert task.cancelled()


@pytest.fixture
def rig(solo_world):
    with Proxy(solo_world.cluster) as proxy:
        yield Rig(solo_world, proxy)


@in_virtual_time
async def test_it_lists_in_pages_and_then_watches(rig, monkeypatch):
    monkeypatch.setattr("rolloutgate.kube.paging.PAGE_SIZE", 2)
    first = rig.create("a")
    rig.create("b")
    rig.create("c")
    async with rig.following() as client:
        await until(lambda: rig.feed.readable)
        assert rig.held() == {"a", "b", "c"}
        rig.world.delete(first)
        rig.create("d")
        await until(lambda: rig.held() == {"b", "c", "d"})
        assert client.requests == [LIST, LIST, WATCH]


@in_virtual_time
async def test_a_page_that_is_too_large_is_asked_for_again_in_parts(rig, monkeypatch):
    monkeypatch.setattr("rolloutgate.kube.paging.PAGE_BYTES", 100)
    for name in "abc":
        rig.create(name)
    async with rig.following() as client:
        await until(lambda: ("watch", 200) in client.requests)
        assert rig.held() == {"a", "b", "c"}
        # Limits of 500, 62 and 7 are too high. One object is taken whatever its size. A last page may be empty.
        assert client.requests.count(LIST) in (3 + 3, 3 + 4)


@pytest.mark.parametrize("code", [410, 504])
@in_virtual_time
async def test_a_watch_that_cannot_resume_leads_to_a_list_that_finds_the_deletions(rig, code):
    gone = rig.create("gone")
    with rig.proxy.silence("configmaps") as silence:
        async with rig.following() as client:
            await until(lambda: silence.hits)
            rig.world.delete(gone)
            assert rig.held() == {"gone"}
            rig.proxy.error_event(code, "configmaps")
            await until(lambda: len(client.requests) == 4)
            assert (client.requests, rig.held(), rig.feed.readable) == ([LIST, WATCH, LIST, WATCH], set(), True)


@pytest.mark.parametrize("restored", [False, True])
@in_virtual_time
async def test_after_an_error_it_resumes_unless_the_servers_version_went_back(rig, restored):
    async with rig.following() as client:
        await until(lambda: WATCH in client.requests)
        # What the store would hold of an object that was made after the backup.
        rig.store.put_reply(CONFIG_MAP, body(2**63 if restored else 1, "later", namespace=rig.world.namespace))
        rig.proxy.error_event(500, "configmaps")
        await until(lambda: client.requests.count(WATCH) == 2)
        await asyncio.sleep(0.4)
        # The first list after the error is of one item, and only asks for the version.
        assert client.requests[2:] == ([LIST, LIST, WATCH] if restored else [LIST, WATCH])
        assert (rig.held(), rig.feed.readable) == (set() if restored else {"later"}, True)


@in_virtual_time
async def test_it_backs_off_to_two_seconds_and_recovers(rig, monkeypatch):
    failed_at, fail = [], rig.feed.fail
    monkeypatch.setattr(rig.feed, "fail", lambda error: failed_at.append(time.monotonic()) or fail(error))
    fault = rig.proxy.refuse(500, "list", "configmaps")
    async with rig.following():
        await asyncio.sleep(15)
        assert rig.feed.availability.access is Access.FAILING
        pauses = [later - earlier for earlier, later in pairwise(failed_at)]
        for pause, longest in zip(pauses[:8], [0.1, 0.2, 0.4, 0.8, 1.6, 2, 2, 2], strict=True):
            assert 0.69 * longest <= pause <= 1.01 * longest
        fault.lift()
        await asyncio.sleep(2.5)
        assert rig.feed.readable
