"""Leader election on a real API server, with the real timings, in virtual time."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import pytest

from hack.objects import resource, rule
from hack.proxy import Proxy
from rolloutgate.judge import outage
from rolloutgate.kube import outage_annotation
from rolloutgate.kube.lease import Elector
from rolloutgate.kube.outage_tracker import OutageTracker
from tests.kube.virtual_client import connect
from tests.support.virtual_time import in_virtual_time

LEASE = resource("coordination.k8s.io/v1", "Lease", "leader")
# Virtual time passes only once every request has its answer. So after this, a new replica has made its first try.
MOMENT = 0.01


class Replica:
    """A running Elector, and the number of times that it was elected."""

    def __init__(self, client, namespace, identity, outages):
        self.client, self.elections = client, 0
        self.elector = Elector(client, namespace, "leader", identity, self._elected, outages)
        self._task = asyncio.create_task(self.elector.run())

    def _elected(self):
        self.elections += 1

    async def kill(self):
        self._task.cancel()
        await asyncio.wait([self._task])
        assert self._task.cancelled()


class Replicas(AsyncExitStack):
    """Starts replicas in a namespace, and kills them at the end."""

    def __init__(self, world):
        super().__init__()
        self._world = world

    async def start(self, *identities, kubeconfig=None, outages=None):
        client = await self.enter_async_context(connect(kubeconfig or self._world.cluster.kubeconfig))
        started = [Replica(client, self._world.namespace, identity, outages) for identity in identities]
        for replica in started:
            self.push_async_callback(replica.kill)
        await asyncio.sleep(MOMENT)
        return started if len(started) > 1 else started[0]


def holder(world):
    spec = world.get(LEASE)["spec"]
    return spec["holderIdentity"], spec["leaseTransitions"]


@in_virtual_time
async def test_the_first_replica_leads_for_as_long_as_it_renews(solo_world):
    async with Replicas(solo_world) as replicas:
        leader, standby = await replicas.start("a"), await replicas.start("b")
        await asyncio.sleep(17)
        assert (leader.elector.leading, leader.elections, holder(solo_world)) == (True, 1, ("a", 1))
        assert leader.client.requests == [("get", 404), ("create", 201), *[("update", 200)] * 8]
        assert (standby.elections, standby.elector.healthy, set(standby.client.requests)) == (0, True, {("get", 200)})


@pytest.mark.parametrize("exists", [False, True], ids=["no Lease", "a released Lease"])
@in_virtual_time
async def test_of_replicas_that_try_at_once_only_one_leads(solo_world, exists):
    if exists:
        solo_world.apply({**LEASE, "spec": {"holderIdentity": ""}})
    async with Replicas(solo_world) as replicas:
        started = dict(zip("abc", await replicas.start(*"abc"), strict=True))
        assert [name for name, each in started.items() if each.elector.leading] == [holder(solo_world)[0]]
        assert all(each.elector.healthy for each in started.values())


@in_virtual_time
async def test_a_dead_leader_stops_leading_five_seconds_before_a_standby_starts(solo_world):
    async with Replicas(solo_world) as replicas:
        leader, standby = await replicas.start("a"), await replicas.start("b")
        await leader.kill()
        leading = []
        for seconds in (9.9, 0.2, 4.8, 1):
            await asyncio.sleep(seconds)
            leading.append((leader.elector.leading, standby.elector.leading))
        assert leading == [(True, False), (False, False), (False, False), (False, True)]
        assert holder(solo_world) == ("b", 2)


@pytest.mark.parametrize("written", ["2001-01-01T00:00:00.000000Z", "2201-01-01T00:00:00.000000Z"])
@in_virtual_time
async def test_a_standby_waits_the_holders_duration_whatever_the_holders_clock_says(solo_world, written):
    solo_world.apply({**LEASE, "spec": {"holderIdentity": "other", "leaseDurationSeconds": 3, "renewTime": written}})
    async with Replicas(solo_world) as replicas:
        standby = await replicas.start("b")
        await asyncio.sleep(2.9)
        assert not standby.elector.leading
        await asyncio.sleep(1)
        assert standby.elector.leading


@in_virtual_time
async def test_a_released_lease_is_taken_within_a_second_and_only_its_holder_releases_it(solo_world):
    async with Replicas(solo_world) as replicas:
        leader, standby = await replicas.start("a"), await replicas.start("b")
        await leader.kill()
        await leader.elector.release()
        assert not leader.elector.leading
        await asyncio.sleep(1)
        assert standby.elector.leading
        await leader.elector.release()
        assert holder(solo_world) == ("b", 2)


@pytest.mark.parametrize(
    ("edit", "leads", "expected"),
    [({"spec": {"holderIdentity": "other"}}, False, "other"), ({"metadata": {"labels": {"a": "b"}}}, True, "a")],
    ids=["another holder", "a label"],
)
@in_virtual_time
async def test_a_conflict_ends_the_lead_only_if_the_holder_changed(solo_world, edit, leads, expected):
    async with Replicas(solo_world) as replicas:
        leader = await replicas.start("a")
        solo_world.patch(LEASE, edit)
        await asyncio.sleep(2)
        assert (leader.client.requests[2], leader.elector.leading) == (("update", 409), leads)
        await asyncio.sleep(10)
        assert (leader.elector.leading, leader.elections, holder(solo_world)[0]) == (leads, 1, expected)


@in_virtual_time
async def test_a_leader_that_may_no_longer_write_stops_in_time_and_comes_back(solo_world, caplog):
    def grant(verbs):
        solo_world.cluster.grant(solo_world.namespace, "limited", [rule("coordination.k8s.io", "leases", verbs)])

    kubeconfig = solo_world.kubeconfig_for([rule("coordination.k8s.io", "leases", "update get create")])
    async with Replicas(solo_world) as replicas:
        leader = await replicas.start("a", kubeconfig=kubeconfig)
        # `grant` returns once the first verb is allowed, so a new one shows that the change has arrived.
        grant("list get create")
        await asyncio.sleep(9.9)
        assert (leader.elector.leading, leader.elector.healthy) == (True, False)
        await asyncio.sleep(1)
        assert not leader.elector.leading
        assert [message.split(" Lease")[0] for message in caplog.messages] == ["Cannot use", "No longer leading"]
        grant("update get create")
        await asyncio.sleep(1)
        assert (leader.elector.healthy, leader.elections, holder(solo_world)) == (True, 2, ("a", 1))


@in_virtual_time
async def test_a_renewal_whose_reply_is_lost_does_not_end_the_lead(solo_world):
    with Proxy(solo_world.cluster) as proxy:
        async with Replicas(solo_world) as replicas:
            leader = await replicas.start("a", kubeconfig=proxy.kubeconfig())
            proxy.lose_reply("update", "leases", times=1)
            await asyncio.sleep(11)
            assert ("update", 409) in leader.client.requests
            assert (leader.elector.leading, leader.elections) == (True, 1)


@pytest.mark.parametrize("seconds", [20, None], ids=["an outage", "none"])
@in_virtual_time
async def test_the_last_outage_reaches_a_replica_that_starts_after_it(solo_world, seconds):
    solo_world.apply({**LEASE, "metadata": {"name": "leader", "annotations": {"team": "shop"}}})
    last = outage.NONE.then(datetime.now(UTC) - timedelta(seconds=5), seconds) if seconds else outage.NONE
    first, second = OutageTracker([]), OutageTracker([])
    first.inherit(last)
    async with Replicas(solo_world) as replicas:
        await replicas.start("a", outages=first)
        await replicas.start("b", outages=second)
    assert second.of_whole_server() == last
    written = {"rolloutgate.io/last-outage": outage_annotation.to_text(last)} if seconds else {}
    assert solo_world.get(LEASE)["metadata"]["annotations"] == {"team": "shop", **written}
