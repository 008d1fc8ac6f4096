"""The judge is paused in a long judgement, and the cluster moves on meanwhile."""

import asyncio

from hack.objects import resource, target
from rolloutgate.api.gate import read_gate
from rolloutgate.api.kinds import Key
from rolloutgate.assess.assessor import GateAssessor
from rolloutgate.assess.pacing import Pace, Pacer
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.kube.view import View
from tests.kube.objects import CONFIG_MAP
from tests.kube.virtual_client import connect, until
from tests.support.virtual_time import in_virtual_time


@in_virtual_time
async def test_a_change_in_a_pause_after_the_live_reads_stops_the_pass(solo_world):
    world = solo_world
    settings = world.apply(resource("v1", "ConfigMap", "settings", metadata={"labels": {"release": "1"}}))
    gate = read_gate(world.gate(target("ConfigMap", "settings", expect={"labels": {"release": "1"}})))
    key = Key(CONFIG_MAP, world.namespace, "settings")

    class ChangingInAPause(Pacer):
        async def run(self, steps, pace=Pace.IN_TURNS):
            result = await super().run(steps, pace)
            if ("get", 200) in client.requests and pace is not Pace.UNBROKEN:
                world.patch(settings, {"metadata": {"labels": {"release": "0"}}})
                await until(lambda: view.store.get(key).meta.labels["release"] == "0")
            return result

    async with connect(world.cluster.kubeconfig) as client, View(client) as view:
        woken = asyncio.Event()
        assessor = GateAssessor(view, Policy(), woken.set, ChangingInAPause())
        while (judgement := await assessor.gather_and_judge(gate)) is None:
            await woken.wait()
            woken.clear()
        assert judgement.status.state == "Passed"
        assert (await assessor.confirm(gate, judgement)).status.reason == "AwaitingRelease"
