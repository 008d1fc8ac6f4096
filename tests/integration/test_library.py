"""The waits of the Python API."""

import asyncio
import json
from datetime import timedelta

import pytest

import rolloutgate
from hack.objects import V1, V2, target, workload
from tests.integration.cli.releases import QUICK, release
from tests.library.examples import example


def address(world):
    return {"namespace": world.namespace, "kubeconfig": world.cluster.kubeconfig}


def test_the_documented_examples(world, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("KUBECONFIG", str(world.cluster.kubeconfig))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.yaml").write_text(json.dumps(workload()))
    release(world, "1.4.2", V1, gate="shop")
    names = {}
    for heading in ("wait_for_gate", "wait_for_objects", "From asyncio"):
        code = example(heading).replace('"prod"', repr(world.namespace))
        exec(code.replace("stable=30", "stable=0").replace("timeout=900", "timeout=90"), names)
    (verdict,) = names["result"].verdicts
    assert (verdict.namespace, verdict.name, verdict.state) == (world.namespace, "web", "Passed")
    assert capfd.readouterr() == ("", "")


def test_the_previous_releases_verdict_is_not_taken(world):
    world.apply(workload())
    world.gate(target(), **QUICK)
    assert rolloutgate.wait_for_gate("gate", timeout=90, **address(world))

    result = rolloutgate.wait_for_objects(manifests=workload(image=V2), timeout=timedelta(0), **address(world))
    assert (result.outcome, result.reason) == ("TimedOut", "AwaitingRelease")
    result = rolloutgate.wait_for_gate("gate", release="2", timeout=0, **address(world))
    assert (result.outcome, result.reason, result.verdicts) == ("TimedOut", "AwaitingRelease", ())

    world.apply(workload(image="localhost/App:2"))
    result = rolloutgate.wait_for_gate("gate", timeout=90, **address(world))
    assert (result.outcome, result.reason, result.verdicts[0].state) == ("Failed", "InvalidImage", "Failed")


def test_a_gate_that_no_operator_judges_is_an_error(solo_world):
    solo_world.gate(target())
    with pytest.raises(rolloutgate.RolloutGateError, match="No operator has judged") as raised:
        rolloutgate.wait_for_gate("gate", timeout=0, **address(solo_world))
    assert raised.value.unreachable


def test_a_cancelled_wait_leaves_no_task(solo_world):
    async def main():
        waits = asyncio.gather(
            rolloutgate.wait_for_gate_async("absent", **address(solo_world)),
            rolloutgate.wait_for_objects_async("deploy/absent", **address(solo_world)),
            return_exceptions=True,
        )
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(waits, 0.5)
        return asyncio.all_tasks() - {asyncio.current_task()}

    assert asyncio.run(main()) == set()
