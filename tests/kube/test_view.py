"""Which feeds a view runs, on a real API server."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from hack.objects import resource, rule
from rolloutgate.api import kinds
from rolloutgate.api.kinds import Key, Kind
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.view import View
from tests.kube.objects import CONFIG_MAP
from tests.kube.virtual_client import connect, until
from tests.support.virtual_time import in_virtual_time

# Virtual time passes only once every request has its answer. So after this, each new feed has listed, or failed to.
MOMENT = 0.01
# Longer than a feed runs on without a reader.
LINGER = 2.1


class Reader:
    """Counts the times that it is told of a change."""

    told = 0

    def access_changed(self):
        self.told += 1


@asynccontextmanager
async def open_view(kubeconfig, **options):
    async with connect(kubeconfig) as client, View(client, **options) as view:
        yield view
        assert not view.broken.done()


async def read(view, *scopes):
    reader = Reader()
    view.add_reader(reader, scopes)
    await asyncio.sleep(MOMENT)
    return reader


def namespaces(view):
    return {feed.namespace for feed in view.feeds()}


def access(view, scope):
    return view.availability(*scope).access


def holds(view, scope):
    return view.store.get(Key(*scope, "settings")) is not None


@pytest.fixture
def scope(solo_world):
    """ConfigMaps in a namespace that has one called `settings`."""
    solo_world.apply(resource("v1", "ConfigMap", "settings"))
    return Scope(CONFIG_MAP, solo_world.namespace)


@in_virtual_time
async def test_readers_share_a_feed_that_stops_soon_after_the_last_has_gone(cluster, scope):
    async with open_view(cluster.kubeconfig) as view:
        assert access(view, scope) is Access.LOADING
        first, second = await read(view, scope), await read(view, scope)
        assert (access(view, scope), first.told, namespaces(view)) == (Access.READABLE, 1, {scope.namespace})
        view.remove_reader(first, [scope])
        await asyncio.sleep(LINGER)
        assert holds(view, scope)
        view.remove_reader(second, [scope])
        await asyncio.sleep(LINGER)
        assert (access(view, scope), holds(view, scope)) == (Access.LOADING, False)
        await asyncio.sleep(30)
        assert view.client.requests == [("list", 200), ("watch", 200)]


@in_virtual_time
async def test_a_reader_that_comes_back_at_once_needs_no_new_list(cluster, scope):
    async with open_view(cluster.kubeconfig) as view:
        view.remove_reader(await read(view, scope), [scope])
        await asyncio.sleep(1)
        assert namespaces(view) == set()
        await read(view, scope)
        await asyncio.sleep(LINGER)
        assert holds(view, scope)
        assert view.client.requests == [("list", 200), ("watch", 200)]


@in_virtual_time
async def test_a_permanent_feed_and_one_of_events_outlast_their_readers(cluster, scope):
    events = Scope(kinds.EVENT, scope.namespace)
    async with open_view(cluster.kubeconfig) as view:
        permanent = view.add_permanent_feed(*scope)
        view.remove_reader(await read(view, scope, events), [scope, events])
        await asyncio.sleep(LINGER)
        assert [access(view, each) for each in (scope, events)] == [Access.READABLE] * 2
        assert list(view.feeds()) == [permanent]


@pytest.mark.parametrize("all_namespaces", [False, True])
@in_virtual_time
async def test_namespaces_share_a_feed_only_if_asked(cluster, scope, all_namespaces):
    other = Scope(CONFIG_MAP, "default")
    async with open_view(cluster.kubeconfig, all_namespaces=all_namespaces) as view:
        await read(view, scope)
        reader = await read(view, other)
        assert namespaces(view) == ({None} if all_namespaces else {scope.namespace, "default"})
        view.remove_reader(reader, [other])
        await asyncio.sleep(LINGER)
        assert holds(view, scope)


@in_virtual_time
async def test_a_namespace_has_its_own_feed_while_that_of_all_is_forbidden(solo_world, scope):
    rules, other = [rule("", "configmaps")], Scope(CONFIG_MAP, "default")
    async with open_view(solo_world.kubeconfig_for(rules), all_namespaces=True) as view:
        await read(view, scope, other)
        assert [access(view, each) for each in (scope, other)] == [Access.READABLE, Access.FORBIDDEN]
        assert namespaces(view) == {scope.namespace, "default"}
        await asyncio.sleep(LINGER)
        solo_world.cluster.grant(scope.namespace, "limited", rules, cluster_wide=True)
        await asyncio.sleep(4 + LINGER)
        assert (namespaces(view), access(view, other), holds(view, scope)) == ({None}, Access.READABLE, True)


@in_virtual_time
async def test_a_forbidden_read_outweighs_a_running_watch_for_three_seconds(cluster, scope):
    async with open_view(cluster.kubeconfig) as view:
        reader = await read(view, scope)
        view.read_was_forbidden(scope)
        await asyncio.sleep(2.9)
        assert (access(view, scope), reader.told) == (Access.FORBIDDEN, 2)
        await asyncio.sleep(0.2)
        assert (access(view, scope), reader.told) == (Access.READABLE, 3)


@in_virtual_time
async def test_a_cluster_scoped_kind_gets_a_feed_only_once_it_is_asked_for_as_such(cluster):
    async with open_view(cluster.kubeconfig) as view:
        await read(view, Scope(kinds.NODE, "default"))
        assert (view.availability(kinds.NODE, "default").resource.namespaced, view.client.requests) == (False, [])
        await read(view, Scope(kinds.NODE, ""))
        assert (namespaces(view), view.store.has_any(kinds.NODE)) == ({None}, True)


@pytest.mark.parametrize(
    ("name", "expected", "feeds"),
    [("RolloutGate", Access.READABLE, {"default"}), ("Widget", Access.NOT_INSTALLED, set())],
)
@in_virtual_time
async def test_a_kind_that_is_not_built_in_is_looked_up_while_it_has_a_reader(cluster, name, expected, feeds):
    scope = Scope(Kind(kinds.GATE.api_version, name), "default")
    async with open_view(cluster.kubeconfig) as view:
        reader = await read(view, scope)
        assert (view.client.requests[0], access(view, scope), namespaces(view)) == (("get", 200), expected, feeds)
        view.remove_reader(reader, [scope])
        await asyncio.sleep(LINGER)
        view.client.requests.clear()
        await asyncio.sleep(30)
        assert view.client.requests == []


@in_virtual_time
async def test_an_exception_in_a_feed_breaks_the_view(cluster):
    class FaultyReader:
        def access_changed(self):
            raise ZeroDivisionError

    async with connect(cluster.kubeconfig) as client, View(client) as view:
        view.add_reader(FaultyReader(), [Scope(CONFIG_MAP, "default")])
        await until(view.broken.done)
        assert isinstance(view.broken.exception(), ZeroDivisionError)
