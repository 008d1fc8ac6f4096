"""One gate's trouble stays its own."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from hack.cluster import eventually
from hack.objects import resource, target
from tests.faults.releases import both_judged_rightly, first_release, release, release_both, told

# Python runs this as the operator starts.
SABOTAGE = """
import pathlib
from rolloutgate.judge import gate

sound = gate.judge_in_steps

def judge(gate, *rest):
    if gate.name == "poison" and pathlib.Path(__file__).with_name("armed").exists():
        raise ZeroDivisionError("a planted bug")
    return sound(gate, *rest)

gate.judge_in_steps = judge
"""


def test_a_gate_that_makes_the_judge_raise(solo_world, proxied, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SABOTAGE)
    world, _, operator = proxied(solo_world, env={"PYTHONPATH": str(tmp_path)})
    first_release(world, "good", "bad", "poison")
    (tmp_path / "armed").touch()
    start = time.monotonic()
    release(world, "poison", "2")
    release_both(world)
    both_judged_rightly(world)
    assert world.now("poison").state == "Unjudged"
    assert operator.ready()
    assert 0 < operator.metric("rolloutgate_reconcile_errors_total") < 15 + time.monotonic() - start
    assert operator.log().count("ZeroDivisionError: a planted bug") == 1
    told_of = eventually(
        lambda: world.items("v1", "Event", fieldSelector="reason=InternalError"), 60, "an Event says so"
    )
    assert [each["involvedObject"]["name"] for each in told_of] == ["poison"]
    (tmp_path / "armed").unlink()
    world.until("Passed", name="poison")
    told(world, "poison", "1 Passed", "2 Passed")


def test_a_target_that_changes_fifty_times_a_second(rig):
    world, proxy, operator = rig
    restless = world.apply(resource("v1", "ConfigMap", "restless", data={"n": "0"}))
    world.gate(target("ConfigMap", "restless", readyWhen="self.data.n == 'done'"), name="restless", release="1")
    first_release(world, "good", "bad")
    world.until("Progressing", "ConditionNotMet", name="restless")
    enough, numbers = threading.Event(), itertools.count(1)

    def change():
        while not enough.wait(0.07):
            world.patch(restless, {"data": {"n": str(next(numbers))}})

    start, runs = time.monotonic(), operator.metric("rolloutgate_reconcile_duration_seconds_count")
    with ThreadPoolExecutor(4) as pool:
        changers = [pool.submit(change) for _ in range(4)]
        try:
            release_both(world)
            both_judged_rightly(world)
            eventually(lambda: next(numbers) > 400, 120, "it has changed often")
        finally:
            enough.set()
    assert [each.result() for each in changers] == [None] * 4
    # It is judged at most ten times a second, after a first burst. The other two account for the rest.
    runs = operator.metric("rolloutgate_reconcile_duration_seconds_count") - runs
    assert runs < 30 + 10 * (time.monotonic() - start) + 100
    assert not [call for call in proxy.seen("patch", "rolloutgates", start) if "/restless/" in call.path]
    world.patch(restless, {"data": {"n": "done"}})
    world.until("Passed", name="restless")
    told(world, "restless", "1 Passed")
