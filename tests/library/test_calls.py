"""The Python API, as far as it needs no cluster."""

import asyncio
import copy
import dataclasses
import json
import math
import os
import re
import signal
from datetime import datetime
from functools import partial, reduce

import pytest
import yaml

from hack.objects import GATES, resource, target, workload
from rolloutgate import RolloutGateError, check, wait_for_gate, wait_for_objects
from rolloutgate.releases.blocking import run_blocking
from tests.cli.offline import LATER, SAVED_AT, SHOP, run

NOW = datetime.fromisoformat(LATER)
SAVED = yaml.load(SHOP.read_text(), yaml.CSafeLoader)
MAP = resource("v1", "ConfigMap", "a")


@pytest.mark.parametrize(("now", "outcome"), [(SAVED_AT, "Progressing"), (LATER, "Failed")])
def test_check_says_what_the_command_says(now, outcome, capfd):
    result = check(SHOP, now=datetime.fromisoformat(now))
    assert capfd.readouterr() == ("", "")
    printed = json.loads(run("check", SHOP, "--now", now, "-o", "json").stdout)
    assert [dataclasses.asdict(each) for each in result.verdicts] == printed
    assert (result.outcome, result.reason, result.message) == (outcome, printed[0]["reason"], printed[0]["message"])
    assert {type(value) for each in result.verdicts for value in dataclasses.astuple(each)} == {str}


def test_dicts_are_judged_as_files_are_and_left_unchanged():
    before, expected = copy.deepcopy(SAVED), check(str(SHOP), now=NOW)
    with_datetimes = yaml.load(re.sub(r"['\"](2026-[-0-9T:]+Z)['\"]", r"\1", SHOP.read_text()), yaml.CSafeLoader)
    assert isinstance(with_datetimes["items"][0]["metadata"]["creationTimestamp"], datetime)
    for manifests in (SAVED, iter(SAVED["items"]), with_datetimes, [SHOP, SAVED]):
        assert check(manifests, now=NOW) == expected
    assert before == SAVED


def test_a_result_is_frozen_and_true_only_if_it_passed():
    passed, failed = check(MAP), check(SHOP, now=NOW)
    assert (bool(passed), passed.passed, bool(failed), failed.passed) == (True, True, False, False)
    with pytest.raises(dataclasses.FrozenInstanceError):
        failed.outcome = "Passed"


def test_warnings_are_returned(capfd):
    (warning,) = check([each for each in SAVED["items"] if each["kind"] != "ReplicaSet"]).warnings
    assert warning.startswith("without ReplicaSets")
    assert capfd.readouterr() == ("", "")


def test_a_gate_with_an_expression_is_checked_inside_an_event_loop():
    gate = resource(GATES, "RolloutGate", "shop", spec={"targets": [target("ConfigMap", "a", readyWhen="1 < 2")]})

    async def main():
        return check([gate, MAP], namespace="prod")

    (verdict,) = asyncio.run(main()).verdicts
    assert (verdict.kind, verdict.namespace, verdict.state) == ("RolloutGate", "prod", "Passed")


def circular():
    body = dict(MAP)
    body["data"] = body
    return body


def nested(levels):
    return {**MAP, "data": reduce(lambda inner, _: [inner], range(levels), [])}


BAD = {
    "manifests is empty": partial(check, []),
    "expected a path or a dict, but found None": partial(check, None),
    "expected a path or a dict, but found b'kind": partial(check, b"kind: Pod"),
    "manifests: expected text": partial(check, "a\0.yaml"),
    "absent.yaml: No such file": partial(check, "absent.yaml"),
    "<object 1>: kind is missing": partial(check, [MAP, {}]),
    "<object>: there is no Kubernetes object": partial(check, {"apiVersion": "v1", "kind": "List"}),
    "a value of type set": partial(check, {**MAP, "data": {1}}),
    "NaN is not a number": partial(check, {**MAP, "data": math.nan}),
    "Circular reference": partial(check, circular()),
    "nested deeper than the limit": partial(check, nested(201)),
    "<object 0>: it is nested deeper": partial(check, nested(20_000)),
    "has no time zone": partial(check, MAP, now=NOW.replace(tzinfo=None)),
    "now: expected a datetime": partial(check, MAP, now=LATER),
    "'A' is not a namespace": partial(check, MAP, namespace="A"),
    "'a/b' is not a namespace": partial(wait_for_gate, "shop", namespace="a/b"),
    "deploy/web is not a gate": partial(wait_for_gate, "deploy/web"),
    "release is empty": partial(wait_for_gate, "shop", release=""),
    "release: expected text": partial(wait_for_gate, "shop", release=1.4),
    "timeout: expected seconds": partial(wait_for_gate, "shop", timeout="5m"),
    "but found nan": partial(wait_for_gate, "shop", timeout=math.nan),
    "no-kubeconfig": partial(wait_for_gate, "shop"),
    "give either names": partial(wait_for_objects),
    "or manifests": partial(wait_for_objects, "deploy/web", manifests=workload()),
    "shop.yaml is not KIND/NAME": partial(wait_for_objects, "shop.yaml"),
    "names: expected text": partial(wait_for_objects, ["deploy/web"]),
    "stable: expected seconds": partial(wait_for_objects, "deploy/web", stable=-1),
}


@pytest.mark.parametrize("words", BAD)
def test_bad_input(words, tmp_path):
    options = {} if BAD[words].func is check else {"kubeconfig": tmp_path / "no-kubeconfig"}
    with pytest.raises(RolloutGateError, match=words) as raised:
        BAD[words](**options)
    assert not raised.value.unreachable


def test_ctrl_c_cancels_a_blocking_call_through_the_callers_own_handler():
    seen = []

    async def work():
        seen.append(signal.getsignal(signal.SIGINT))
        try:
            await asyncio.sleep(0.05)
            os.kill(os.getpid(), signal.SIGINT)
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            seen.append("cancelled")
            raise

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_blocking(work())
    finally:
        signal.signal(signal.SIGINT, before)
    assert seen == [signal.default_int_handler, "cancelled"]
